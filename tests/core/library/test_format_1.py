"""A library as the first release wrote it. It is never made again: every later release must open it."""

import json
import shutil
from contextlib import closing

import pytest

from core.change import Change, patches_of
from core.games import game_of
from core.library import backups
from core.library.schema import TABLE_OF
from core.library.store import Library, LogScope
from core.play import bin, history, journal
from core.values import plain
from core.workspace import Workspace
from tests.core.library.support import sql
from tests.helpers import ROOT

FIXTURE = ROOT / "tests" / "fixtures" / "format-1" / "library"


@pytest.fixture
def stored(tmp_path):
    """Each document's JSON, read without Cartable."""
    path = shutil.copy(FIXTURE / "library.db", tmp_path / "raw.db")
    return {
        (kind, document_id): json.loads(body)
        for kind, table in TABLE_OF.items()
        for document_id, body in sql(path, f"SELECT id, body FROM {table}")
    }


@pytest.fixture
def old(tmp_path):
    with closing(Library(shutil.copytree(FIXTURE, tmp_path / "old"))) as library:
        yield Workspace(library)


def holds(now, then):
    """A later release may add fields, and lose none."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_it_opens_whole(old, stored):
    for key, then in stored.items():
        assert holds(plain(old.find(*key)), then), key
    assert not backups.take(old.library.folder).backup.flawed

    campaigns = {head.game: old.campaign(head.id) for head in old.campaigns()}
    assert set(campaigns) == {"loop", "brigades", "impact"}
    assert campaigns["impact"].state.challenge.earned
    assert campaigns["loop"].state.trouble.name == "Arrêter le robot"
    for game, campaign in campaigns.items():
        log = list(old.whole_log(LogScope(campaign.id)))
        assert len(log) == sum(
            then.get("campaign") == campaign.id for key, then in stored.items() if key[0] == "entry"
        )
        assert all(any(getattr(entry, part) for entry in log) for part in ("roll", "event", "cancelled"))
        assert all(journal.lines_of(entry) for entry in log)
        for member in old.table(campaign.id).characters:
            assert game_of(game).describe(member.sheet)
            assert history.is_current(old, history.versions(old, member.id)[0])

    [eloise] = old.search("eloise coeur")
    assert old.portrait(old.character(eloise.id).portrait).startswith(b"\x89PNG")
    assert [one.snapshot.character.sheet.xp for one in history.versions(old, eloise.id)] == [5, 2, 0, 0]
    undone, dice = old.log(LogScope(character=eloise.id))
    assert (undone.undone, dice.plain.total) == (True, 6 + 3 + 1)
    assert [item.head.name for item in bin.contents(old)] == ["Valentin"]


def test_load_save_load_gives_the_same(old, stored, workspace):
    documents = [old.find(*key) for key in stored]
    workspace.apply(Change("", patches_of((None, document) for document in documents)))
    assert [workspace.library.load(*key) for key in stored] == documents
