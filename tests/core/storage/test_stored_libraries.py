"""Libraries and saved copies of formats 2 and 3. Every later release must open these very files."""

import json
import shutil
import zlib

import pytest

from core.cli.main import main as cli
from core.exchange.importing import import_file
from core.model.changes import Change, patches_of
from core.model.kinds import CHARACTER, KINDS, PAGE
from core.model.values import plain
from core.play.notebook import maps, notebook
from core.play.recovery import bin, history
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from core.play.search import search
from core.play.words import log_text
from core.public.campaign import public_campaign
from core.public.late_secrets import check_no_late_secret
from core.storage import backups, schema
from core.storage.library import LogScope
from tests.core.exchange.support import library_in
from tests.core.storage.support import sql
from tests.core.storage.test_format_1 import holds, tables_of
from tests.helpers import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
TABLES = {"character": "characters", "campaign": "campaigns", "page": "pages", "entry": "entries"}
GAMES = {2: {"loop", "brigades", "impact"}, 3: {"loop", "flood", "brigades", "impact", "own"}}


def opening(*sources):
    """Each is a format, then a library as it was left, or "saved" for what "Save everything to…" wrote."""
    return pytest.mark.parametrize(("version", "source"), sources)


GMS = [(version, source) for version in GAMES for source in ("library", "saved")]
ALL = [*GMS, (3, "player")]


@pytest.fixture
def fixtures(version):
    return FIXTURES / f"format-{version}"


@pytest.fixture
def raw(fixtures, source, tmp_path):
    name = "library" if source == "saved" else source
    return shutil.copy(fixtures / name / "library.db", tmp_path / "raw.db")


@pytest.fixture
def stored(raw, version):
    """Each document's JSON, read without Cartable."""
    tables = TABLES | ({"rulebook": "rulebooks"} if version > 2 else {})
    return {
        (kind, document_id): json.loads(body)
        for kind, table in tables.items()
        for document_id, body in sql(raw, f"SELECT id, body FROM {table}")
    }


@pytest.fixture
def old(fixtures, source, raw, tmp_path):
    folder = tmp_path / "old"
    folder.mkdir()
    if source != "saved":
        shutil.copy(raw, folder / "library.db")
    else:
        saved = fixtures / "files" / "everything.cartable-backup"
        assert cli(["--data-dir", str(folder), "restore", str(saved)]) == 0
    with library_in(folder) as workspace:
        yield workspace


def campaigns_of(workspace):
    return {header.game: workspace.campaign(header.id) for header in workspace.campaigns()}


@opening((3, "library"), (3, "player"))
def test_every_table_has_rows(raw):
    names = [name for (name,) in sql(raw, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    assert {"rulebooks", "rule_versions", "folder_links"} < set(names)
    assert [name for name in names if not sql(raw, f"SELECT 1 FROM {name} LIMIT 1")] == []


@opening(*ALL)
def test_it_opens_whole(old, stored, raw, workspace):
    assert {kind for kind, _ in stored} >= TABLES.keys()
    for key, then in stored.items():
        assert holds(plain(old.find_by_key(key)), then), key
    pictures = sql(raw, "SELECT id, image FROM pictures")
    assert pictures
    assert [(digest, old.picture(digest)) for digest, _ in pictures] == pictures
    assert not backups.take(old.library.folder).backup.flawed
    assert tables_of(old.library.path) == tables_of(workspace.library.path)


@opening(*GMS)
def test_the_bin_is_as_it_was(old):
    assert [item.header.name for item in bin.contents(old)] == ["Brouillon", "Valentin"]


@opening(*ALL)
def test_load_save_load_gives_the_same(old, stored, workspace):
    documents = [old.find_by_key(key) for key in stored]
    workspace.apply(Change("", patches_of((None, document) for document in documents)))
    assert [workspace.library.load(KINDS[kind], one) for kind, one in stored] == documents


@opening(*GMS)
def test_every_version_is_in_the_history(old, raw, stored):
    kept = {}
    for kind, document_id, body in sql(raw, "SELECT kind, document, body FROM history ORDER BY id DESC"):
        kept.setdefault((kind, document_id), []).append(json.loads(zlib.decompress(body)))
    edited = {kind for kind, _ in stored} - {"entry"}
    assert {kind for (kind, _), bodies in kept.items() if len(bodies) > 1} == edited
    for (kind, document_id), bodies in kept.items():
        versions = history.versions(old, KINDS[kind], document_id)
        assert holds([plain(one.snapshot.document) for one in versions], bodies)


@opening(*GMS)
def test_each_campaign_has_its_notebook_its_log_and_its_secrets(old, stored, version):
    campaigns = campaigns_of(old)
    assert campaigns.keys() == GAMES[version]
    for campaign in campaigns.values():
        check_campaign(old, stored, campaign, version)


def check_campaign(old, stored, campaign, version):
    pages = {page.name: page for page in old.pages(campaign.id)}
    categories = {"chapter", "note", "place", "person", "clue"} | ({"map", "table"} if version > 2 else set())
    assert {page.category for page in pages.values()} == categories
    lighthouse = pages["Le vieux phare"]
    assert campaign.shown_page == lighthouse.id
    assert old.get(PAGE, lighthouse.id) in search(old, "lampe tourne")

    members = old.table(campaign.id).characters
    assert all(old.game_of(member).sheet_sections(member.sheet) for member in members)
    [diary] = (page for member in members for page in old.pages(member.id) if page.name != "Carnet")
    assert notebook.linked_pages(old, diary) == [lighthouse]
    [tide] = (clock for clock in campaign.clocks if clock.name == "Marée")
    assert tide.step(tide.filled) == "La digue cède"

    log = list(old.whole_log(LogScope(campaign.id)))
    assert {entry.id for entry in log} == {
        one for (kind, one), then in stored.items() if kind == "entry" and then.get("campaign") == campaign.id
    }
    for part in ("roll", "plain", "event", "page", "people", "secret", "cancelled"):
        assert any(getattr(entry, part) for entry in log), part
    assert all(log_text.lines_of(old.games, entry) for entry in log)

    # Every secret text of the fixture starts with this word.
    assert "SECRET" in lighthouse.gm_text
    known = str(public_campaign(old, campaign.id, log))
    assert "Sa lampe" in known
    assert "SECRET" not in known


@opening(*GMS[:2])
def test_what_was_under_way_in_format_2_still_is(old):
    campaigns = campaigns_of(old)
    loop, impact = campaigns["loop"].state, campaigns["impact"].state
    assert loop.trouble.name == "Arrêter le robot"
    assert all((loop.lead_pools, loop.scores))
    assert (impact.challenge.name, len(impact.challenge.on_table), len(impact.hand)) == ("Fuite", 5, 1)
    assert impact.challenge.earned
    assert len(old.character(old.search("Orso")[0].id).sheet.cards) == 3

    log = list(old.whole_log(LogScope(campaigns["brigades"].id)))
    assert any(entry.event == "downtime" and entry.deeds for entry in log)


@opening(*GMS)
def test_an_unfinished_roll_can_be_finished(old):
    log = old.whole_log(LogScope(campaigns_of(old)["brigades"].id))
    [unfinished] = (entry for entry in log if not entry.finished)
    ActiveRoll.resume(old, unfinished.id).finish()
    assert old.entry(unfinished.id).finished


@opening(*GMS)
def test_a_later_file_merges_from_the_version_that_was_last_shared(old, fixtures, version):
    [kid] = old.search("eloise" if version == 2 else "solene")
    assert old.get(CHARACTER, kid.id).sheet.notes == "À la table\nAu départ\nÀ la maison"
    imported = import_file(old, fixtures / "files" / "loop-character-from-home.cartable", merge=True)
    assert imported.notes == ()
    assert old.get(CHARACTER, kid.id).sheet.notes == "À la table\nAu départ\nÀ la maison\nPlus tard"


@opening(*GMS)
def test_waiting_entries_are_found_by_their_index_in_an_old_library_as_in_a_new_one(old, workspace):
    plan = f"EXPLAIN QUERY PLAN SELECT id FROM entries WHERE campaign = '' AND {schema.IS_WAITING}"
    for library in (old.library, workspace.library):
        assert "entries_waiting" in sql(library.path, plan)[0][-1]


@opening(*ALL[2:])
def test_each_roll_reads_by_the_rules_that_it_was_played_by(old, raw, stored):
    versions = {key: json.loads(body) for key, body in sql(raw, "SELECT id, body FROM rule_versions")}
    played = {
        one: then["rules"] for (kind, one), then in stored.items() if kind == "entry" and then.get("rules")
    }
    for entry_id, digest in played.items():
        game = old.game_of(old.entry(entry_id))
        assert (game.version, plain(game.definition)) == (digest, versions[digest])
    rolls = {entry.stake: entry for entry in map(old.entry, played)}
    assert [versions[rolls[f"{verb} à la nage"].rules]["set"] for verb in ("Traverser", "Revenir")] == [
        {"luck_base": 16},
        {"luck_base": 16, "success_from": 5},
    ]


@opening(*GMS[2:])
def test_pins_recaps_links_and_waiting_effects_still_work(old):
    loop = campaigns_of(old)["loop"]
    pages = {page.name: page for page in old.pages(loop.id)}
    pinned = {(pin.x, pin.y, page.known) for pin, page in maps.pins_of(old, pages["La côte"])}
    assert pinned == {(0.25, 0.5, True), (0.75, 0.125, False)}
    [recap] = (page for page in pages.values() if page.recap_sentences)
    # It refuses a recap whose digests no longer match the log.
    check_no_late_secret(old, recap)
    [eloise] = (one for one in old.table(loop.id).characters if one.name == "Éloïse")
    assert eloise.sheet.relationships[0].link == pages["Dr Thelin"].id

    [entry] = (one for one in old.whole_log(LogScope(loop.id)) if one.stake == "SECRET : l’embuscade")
    before = old.character(entry.character).sheet
    assert corrections.apply_waiting(old, entry.id) == []
    after = old.character(entry.character).sheet
    assert (after.luck, len(after.conditions)) == (before.luck - 1, len(before.conditions) + 1)
