"""A library and a saved copy as Cartable 2.0 wrote them. Every later release must open these very files."""

import json
import shutil
import zlib

import pytest

from core.cli.main import main as cli
from core.exchange.importing import import_file
from core.games import BUILT_IN
from core.model.changes import Change, patches_of
from core.model.kinds import CHARACTER, KINDS, PAGE
from core.model.values import plain
from core.play.notebook import notebook
from core.play.recovery import bin, history
from core.play.rolls.active_roll import ActiveRoll
from core.play.search import search
from core.play.words import log_text
from core.public.campaign import public_campaign
from core.storage import backups, schema
from core.storage.library import LogScope
from tests.core.exchange.support import library_in
from tests.core.storage.support import sql
from tests.core.storage.test_format_1 import holds, tables_of
from tests.helpers import ROOT

FIXTURES = ROOT / "tests" / "fixtures" / "format-2"
LIBRARY = FIXTURES / "library" / "library.db"
TABLES = {"character": "characters", "campaign": "campaigns", "page": "pages", "entry": "entries"}


@pytest.fixture
def raw(tmp_path):
    return shutil.copy(LIBRARY, tmp_path / "raw.db")


@pytest.fixture
def stored(raw):
    """Each document's JSON, read without Cartable."""
    return {
        (kind, document_id): json.loads(body)
        for kind, table in TABLES.items()
        for document_id, body in sql(raw, f"SELECT id, body FROM {table}")
    }


@pytest.fixture(params=["opened", "restored"])
def old(request, tmp_path):
    """The library as it was left, then as "Save everything to…" wrote it."""
    folder = tmp_path / "old"
    folder.mkdir()
    if request.param == "opened":
        shutil.copy(LIBRARY, folder)
    else:
        saved = FIXTURES / "files" / "everything.cartable-backup"
        assert cli(["--data-dir", str(folder), "restore", str(saved)]) == 0
    with library_in(folder) as workspace:
        yield workspace


def campaigns_of(workspace):
    return {header.game: workspace.campaign(header.id) for header in workspace.campaigns()}


def test_it_opens_whole(old, stored, raw, workspace):
    assert {kind for kind, _ in stored} == TABLES.keys()
    for key, then in stored.items():
        assert holds(plain(old.find_by_key(key)), then), key
    pictures = sql(raw, "SELECT id, image FROM pictures")
    assert pictures
    assert [(digest, old.picture(digest)) for digest, _ in pictures] == pictures
    assert not backups.take(old.library.folder).backup.flawed
    assert tables_of(old.library.path) == tables_of(workspace.library.path)
    assert [item.header.name for item in bin.contents(old)] == ["Brouillon", "Valentin"]


def test_load_save_load_gives_the_same(old, stored, workspace):
    documents = [old.find_by_key(key) for key in stored]
    workspace.apply(Change("", patches_of((None, document) for document in documents)))
    assert [workspace.library.load(KINDS[kind], one) for kind, one in stored] == documents


def test_every_version_is_in_the_history(old, raw):
    kept = {}
    for kind, document_id, body in sql(raw, "SELECT kind, document, body FROM history ORDER BY id DESC"):
        kept.setdefault((kind, document_id), []).append(json.loads(zlib.decompress(body)))
    assert {kind for (kind, _), bodies in kept.items() if len(bodies) > 1} == TABLES.keys() - {"entry"}
    for (kind, document_id), bodies in kept.items():
        versions = history.versions(old, KINDS[kind], document_id)
        assert holds([plain(one.snapshot.document) for one in versions], bodies)


@pytest.mark.parametrize("game", ["loop", "brigades", "impact"])
def test_a_campaign_has_its_notebook_its_log_and_its_secrets(old, stored, game):
    campaign = campaigns_of(old)[game]
    pages = {page.name: page for page in old.pages(campaign.id)}
    assert {page.category for page in pages.values()} == {"chapter", "note", "place", "person", "clue"}
    lighthouse = pages["Le vieux phare"]
    assert campaign.shown_page == lighthouse.id
    assert old.get(PAGE, lighthouse.id) in search(old, "lampe tourne")

    members = old.table(campaign.id).characters
    assert all(BUILT_IN[game].sheet_sections(member.sheet) for member in members)
    [diary] = (page for member in members for page in old.pages(member.id))
    assert notebook.linked_pages(old, diary) == [lighthouse]
    [tide] = (clock for clock in campaign.clocks if clock.name == "Marée")
    assert tide.step(tide.filled) == "La digue cède"

    log = list(old.whole_log(LogScope(campaign.id)))
    assert {entry.id for entry in log} == {
        one for (kind, one), then in stored.items() if kind == "entry" and then.get("campaign") == campaign.id
    }
    for part in ("roll", "plain", "event", "page", "people", "secret", "cancelled"):
        assert any(getattr(entry, part) for entry in log), part
    assert all(log_text.lines_of(BUILT_IN, entry) for entry in log)

    # Every secret text of the fixture starts with this word.
    assert "SECRET" in lighthouse.gm_text
    known = str(public_campaign(old, campaign.id, log))
    assert "Sa lampe" in known
    assert "SECRET" not in known


def test_what_was_under_way_still_is(old):
    campaigns = campaigns_of(old)
    loop, impact = campaigns["loop"].state, campaigns["impact"].state
    assert loop.trouble.name == "Arrêter le robot"
    assert all((loop.lead_pools, loop.scores))
    assert (impact.challenge.name, len(impact.challenge.on_table), len(impact.hand)) == ("Fuite", 5, 1)
    assert impact.challenge.earned
    assert len(old.character(old.search("Orso")[0].id).sheet.cards) == 3

    log = list(old.whole_log(LogScope(campaigns["brigades"].id)))
    assert any(entry.event == "downtime" and entry.deeds for entry in log)
    [unfinished] = (entry for entry in log if not entry.finished)
    ActiveRoll.resume(old, unfinished.id).finish()
    assert old.entry(unfinished.id).finished


def test_a_later_file_merges_from_the_version_that_was_last_shared(old):
    [eloise] = old.search("eloise")
    assert old.get(CHARACTER, eloise.id).sheet.notes == "À la table\nAu départ\nÀ la maison"
    imported = import_file(old, FIXTURES / "files" / "loop-character-from-home.cartable", merge=True)
    assert imported.notes == ()
    assert old.get(CHARACTER, eloise.id).sheet.notes == "À la table\nAu départ\nÀ la maison\nPlus tard"


def test_waiting_entries_are_found_by_their_index_in_an_old_library_as_in_a_new_one(old, workspace):
    plan = f"EXPLAIN QUERY PLAN SELECT id FROM entries WHERE campaign = '' AND {schema.IS_WAITING}"
    for library in (old.library, workspace.library):
        assert "entries_waiting" in sql(library.path, plan)[0][-1]
