"""What a recap says of the sheets."""

import pytest
from msgspec.structs import replace

from core.games.loop.sheet import Item, Kid
from core.model.changes import Change, patches_between
from core.play.log import remembering
from core.play.roster import roster
from core.public.recap import written_recap
from core.storage.library import LogScope
from tests.helpers import add, edit


def opened(workspace, game):
    scope = LogScope(roster.create_campaign(workspace, game, "Summer"))
    remembering.write_line(workspace, scope, "It begins")
    return scope


def change_sheet(workspace, character_id, cause="edit", **values):
    before = workspace.character(character_id)
    after = replace(before, sheet=replace(before.sheet, **values))
    workspace.apply(Change("", patches_between(before, after), cause=cause))


@pytest.mark.parametrize("game", ["loop", "brigades", "impact", "flood"])
def test_making_a_character_is_no_news(workspace, game):
    scope = opened(workspace, game)
    ana = roster.create_character(workspace, game, "Ana", scope.campaign)
    change_sheet(workspace, ana, notes="Tall")
    change_sheet(workspace, ana, notes="Short", in_creation=False)
    page = written_recap(workspace, scope, 1)
    assert "Ana" not in page.text + page.gm_text
    change_sheet(workspace, ana, notes="Wounded")
    assert "Ana rewrites the section “Notes”." in written_recap(workspace, scope, 1).text


def test_a_row_goes_by_the_name_that_it_has_now(workspace):
    scope = opened(workspace, "loop")
    ana = add(workspace, "loop", "Ana", Kid(items=(Item("Walkie-talkie"),)), scope.campaign)
    edit(workspace, ana, ("items", 0, "bonus"), 3)
    [item] = workspace.character(ana).sheet.items
    change_sheet(workspace, ana, "import", items=(replace(item, name="CB radio"),))
    text = written_recap(workspace, scope, 1).text
    assert "Ana now has the item “CB radio” (+3)." in text and "Walkie" not in text
