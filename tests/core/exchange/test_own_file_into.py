"""`import --into` takes the file that a GM exported for one player."""

import pytest

from core.cli import main
from core.exchange.for_players import export_for_players
from core.play.roster import roster
from core.storage.library import Library
from core.workspace import Workspace
from tests.helpers import add, edit, reopened


@pytest.fixture
def own_file(workspace, tmp_path):
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    maja = add(workspace, "loop", "Maja", campaign=campaign)
    edit(workspace, maja, ("pride",), "I never lie")
    export_for_players(workspace, workspace.character(maja), tmp_path / "maja.cartable")
    return tmp_path / "maja.cartable"


def run(folder, *arguments):
    return main(
        ["--data-dir", str(folder), "--lang", "en", "import", "--merge", "--into", *map(str, arguments)]
    )


def test_into_another_campaign_only_the_character_comes(own_file, tmp_path):
    library = Library(tmp_path / "other")
    woods = roster.create_campaign(Workspace(library), "loop", "Woods")
    assert [run(tmp_path / "other", "Woods", own_file) for _ in range(2)] == [0, 0]
    fresh = Workspace(library)
    assert [one.name for one in fresh.campaigns()] == ["Woods"]
    assert [(one.name, one.sheet.pride) for one in fresh.table(woods).characters] == [("Maja", "I never lie")]
    library.close()


def test_into_its_own_campaign_it_is_merged(workspace, own_file):
    (lake,), (maja,) = workspace.campaigns(), workspace.search()
    edit(workspace, maja.id, ("xp",), 3)
    assert run(workspace.library.folder, "Lake", own_file) == 0
    with reopened(workspace) as fresh:
        assert [(one.id, one.sheet.xp) for one in fresh.table(lake.id).characters] == [(maja.id, 3)]
        assert not fresh.campaign(lake.id).for_players
