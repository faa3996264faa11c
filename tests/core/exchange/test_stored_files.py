"""Files of formats 2 and 3. Every later release must open these very files."""

import json
import tomllib

import pytest

from core.exchange.exporting import export_rules
from core.exchange.importing import import_file
from core.play import rulebooks
from core.play.log.roll_statistics import outcome_counts
from core.play.words.log_text import lines_of
from core.storage.library import LogScope
from tests.core.exchange.support import send
from tests.core.exchange.test_round_trips import holds
from tests.helpers import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
GAMES = {2: ("loop", "brigades", "impact"), 3: ("loop", "flood", "brigades", "impact", "own")}


def stored_file(version, name, suffix=".cartable"):
    return FIXTURES / f"format-{version}" / "files" / f"{name}{suffix}"


def contents_of(path):
    """Without what each export writes afresh."""
    stored = json.loads(path.read_bytes())
    for owner in (stored, *stored.get("characters", ())):
        for part in (owner, *owner["pages"], owner.get("rulebook", {})):
            for key in ("version", "updated", "ancestors", "lineage"):
                part.pop(key, None)
    return stored


def imported_whole(workspace, path, kind, tmp_path):
    imported = import_file(workspace, path)
    assert (imported.kind.name, imported.outcome, imported.notes) == (kind, "added", ())
    stored = contents_of(path)
    assert any(page["picture"] for page in stored["pages"])
    # The library notes which entries came from the GM.
    for entry in stored["log"] if stored.get("for_players") else ():
        entry["from_gm"] = True
    assert holds(stored, contents_of(send(workspace, stored["id"], tmp_path / "again.cartable")))
    assert import_file(workspace, path).outcome == "identical"
    return stored


@pytest.mark.parametrize(
    ("version", "game"), [(version, game) for version in GAMES for game in GAMES[version]]
)
@pytest.mark.parametrize("kind", ["character", "campaign"])
def test_stored_files_open_whole(version, game, kind, workspace, tmp_path):
    stored = imported_whole(workspace, stored_file(version, f"{game}-{kind}"), kind, tmp_path)
    if kind == "campaign":
        log = list(workspace.whole_log(LogScope(stored["id"])))
        assert len(log) == len(stored["log"]) > 8
        assert all(lines_of(workspace.games, entry) for entry in log)
        assert outcome_counts(workspace.games, log)


@pytest.mark.parametrize(
    ("version", "name", "kind", "sheets"),
    [
        (2, "loop-for-the-table", "campaign", []),
        (2, "impact-for-a-player", "character", ["Orso"]),
        (3, "loop-for-the-table", "campaign", []),
        (3, "own-for-a-player", "character", ["Corneille"]),
    ],
)
def test_stored_files_for_the_players_open_whole(version, name, kind, sheets, workspace, tmp_path):
    stored = imported_whole(workspace, stored_file(version, name), kind, tmp_path)
    assert workspace.campaign(stored["id"]).for_players
    assert [member.name for member in workspace.members(stored["id"])] == sheets
    log = list(workspace.whole_log(LogScope(stored["id"])))
    assert len(log) == len(stored["log"]) > 8
    assert all(lines_of(workspace.games, entry) for entry in log)


@pytest.mark.parametrize("game", ["loop", "own"])
def test_stored_rulebooks_open_whole(game, workspace, tmp_path):
    path, again = stored_file(3, f"{game}-rules", ".toml"), tmp_path / "again.toml"
    assert import_file(workspace, path).notes == ()
    [rulebook] = rulebooks.rulebooks(workspace, game)
    export_rules(workspace, rulebook.rules, again)
    then, now = (tomllib.loads(one.read_text("utf-8")) | {"version": 0} for one in (path, again))
    assert holds(then, now)
