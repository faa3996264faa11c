"""A library as the first release wrote it. It is never made again: every later release must open it."""

import json
import shutil
from contextlib import closing

import pytest
from msgspec.structs import replace

from core.games import BUILT_IN
from core.model.changes import Change, Patch, patches_between, patches_of
from core.model.kinds import CAMPAIGN, CHARACTER, KINDS
from core.model.values import plain
from core.play.recovery import bin, history
from core.play.rolls import corrections
from core.play.roster import roster
from core.play.words import log_text
from core.storage import backup_files, backups, recovery, schema
from core.storage.library import Library, LogScope
from core.workspace import Workspace
from tests.core.storage.support import dump, sql
from tests.helpers import ROOT

FIXTURE = ROOT / "tests" / "fixtures" / "format-1" / "library"


@pytest.fixture
def stored(tmp_path):
    """Each document's JSON, read without Cartable."""
    path = shutil.copy(FIXTURE / "library.db", tmp_path / "raw.db")
    return {
        (kind, document_id): json.loads(body)
        for kind, table in {"character": "characters", "campaign": "campaigns", "entry": "entries"}.items()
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
        assert holds(plain(old.find_by_key(key)), then), key
    assert not backups.take(old.library.folder).backup.flawed

    campaigns = {header.game: old.campaign(header.id) for header in old.campaigns()}
    assert set(campaigns) == {"loop", "brigades", "impact"}
    assert campaigns["impact"].state.challenge.earned
    assert campaigns["loop"].state.trouble.name == "Arrêter le robot"
    for game, campaign in campaigns.items():
        log = list(old.whole_log(LogScope(campaign.id)))
        assert len(log) == sum(
            then.get("campaign") == campaign.id for key, then in stored.items() if key[0] == "entry"
        )
        assert all(any(getattr(entry, part) for entry in log) for part in ("roll", "event", "cancelled"))
        assert all(log_text.lines_of(BUILT_IN, entry) for entry in log)
        for member in old.table(campaign.id).characters:
            assert BUILT_IN[game].sheet_sections(member.sheet)
            assert history.is_current(old, history.versions(old, CHARACTER, member.id)[0])

    [eloise] = old.search("eloise coeur")
    assert old.picture(old.character(eloise.id).portrait).startswith(b"\x89PNG")
    assert [one.snapshot.document.sheet.xp for one in history.versions(old, CHARACTER, eloise.id)] == [
        5,
        2,
        0,
        0,
    ]
    undone, dice = old.log(LogScope(character=eloise.id))
    assert (undone.undone, dice.plain.total) == (True, 6 + 3 + 1)
    assert [item.header.name for item in bin.contents(old)] == ["Valentin"]


def test_load_save_load_gives_the_same(old, stored, workspace):
    documents = [old.find_by_key(key) for key in stored]
    workspace.apply(Change("", patches_of((None, document) for document in documents)))
    assert [workspace.library.load(KINDS[kind], one) for kind, one in stored] == documents


def tables_of(path):
    names = sql(path, "SELECT type, name FROM sqlite_master ORDER BY name")
    return {
        name: sql(path, f"PRAGMA {'table_xinfo' if kind == 'table' else 'index_xinfo'}('{name}')")
        for kind, name in names
        if not name.startswith("sqlite_")
    }


def test_migrating_gives_the_tables_of_a_new_library_and_keeps_the_old_file(old, workspace):
    assert tables_of(old.library.path) == tables_of(workspace.library.path)
    assert sql(old.library.path, "PRAGMA user_version") == [(schema.VERSION,)]
    [backup] = backup_files.listed(old.library.folder)
    assert (backup.reason, dump(backup.path)) == (
        "migration",
        dump(shutil.copy(FIXTURE / "library.db", workspace.library.folder / "copy.db")),
    )


def test_a_backup_of_format_1_is_restored_and_migrated(old, stored):
    [backup] = backup_files.listed(old.library.folder)
    roster.create_character(old, "loop", "Later")
    recovery.restore(old.library.folder, backup)
    old.start_over()
    assert old.search("Later") == []
    assert all(holds(plain(old.find_by_key(key)), then) for key, then in stored.items())


def test_a_campaign_of_format_1_starts_its_history_with_what_it_held(old):
    campaign = old.campaign(old.campaigns()[0].id)
    roster.rename(old, CAMPAIGN, campaign.id, "Renamed")
    history.restore(old, history.versions(old, CAMPAIGN, campaign.id)[-1])
    assert old.campaign(campaign.id) == campaign


def test_a_roll_of_format_1_is_taken_out_of_rows_that_have_gained_a_field(old):
    [campaign] = (one.id for one in old.campaigns() if one.game == "loop")
    kid = old.campaign(campaign).state.trouble.kids[0]
    share = {"character": kid, "successes": 2}
    shares = plain(old.campaign(campaign).state.trouble.shares)
    written = Patch("campaign", campaign, ("state", "trouble", "shares"), shares, [*shares, share])
    entry = replace(
        old.log(LogScope(campaign))[0], id="as format 1 wrote it", event="", at=old.now(), effects=(written,)
    )
    old.apply(Change("", (written, *patches_between(None, entry))))
    assert corrections.cancel(old, entry.id) == []
    assert plain(old.campaign(campaign).state.trouble.shares) == shares
