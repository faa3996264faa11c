"""Files as Cartable 2.0 wrote them. Every later release must open these very files."""

import json

import pytest

from core.exchange.importing import import_file
from core.games import BUILT_IN
from core.play.log.roll_statistics import outcome_counts
from core.play.words.log_text import lines_of
from core.storage.library import LogScope
from tests.core.exchange.support import send
from tests.core.exchange.test_round_trips import holds
from tests.helpers import ROOT

FIXTURES = ROOT / "tests" / "fixtures" / "format-2" / "files"


def contents_of(path):
    """Without what each export writes afresh."""
    stored = json.loads(path.read_bytes())
    for owner in (stored, *stored.get("characters", ())):
        for part in (owner, *owner["pages"]):
            for key in ("version", "updated", "ancestors", "lineage"):
                part.pop(key, None)
    return stored


def imported_whole(workspace, path, kind, tmp_path):
    imported = import_file(workspace, path)
    assert (imported.kind.name, imported.outcome, imported.notes) == (kind, "added", ())
    stored = contents_of(path)
    assert any(page["picture"] for page in stored["pages"])
    assert holds(stored, contents_of(send(workspace, stored["id"], tmp_path / "again.cartable")))
    assert import_file(workspace, path).outcome == "identical"
    return stored


@pytest.mark.parametrize("game", ["loop", "brigades", "impact"])
@pytest.mark.parametrize("kind", ["character", "campaign"])
def test_stored_files_of_format_2_open_whole(game, kind, workspace, tmp_path):
    stored = imported_whole(workspace, FIXTURES / f"{game}-{kind}.cartable", kind, tmp_path)
    if kind == "campaign":
        log = list(workspace.whole_log(LogScope(stored["id"])))
        assert len(log) == len(stored["log"]) > 8
        assert all(lines_of(BUILT_IN, entry) for entry in log)
        assert outcome_counts(BUILT_IN, log)


@pytest.mark.parametrize(
    ("name", "kind", "sheets"),
    [("loop-for-the-table", "campaign", []), ("impact-for-a-player", "character", ["Orso"])],
)
def test_stored_files_for_the_players_open_whole(name, kind, sheets, workspace, tmp_path):
    stored = imported_whole(workspace, FIXTURES / f"{name}.cartable", kind, tmp_path)
    assert workspace.campaign(stored["id"]).for_players
    assert [member.name for member in workspace.members(stored["id"])] == sheets
    log = list(workspace.whole_log(LogScope(stored["id"])))
    assert len(log) == len(stored["log"]) > 8
    assert all(lines_of(BUILT_IN, entry) for entry in log)
