"""The first sheet is painted before the side panes, and other games' sheets are built while idle."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint

from core.games import BUILT_IN
from core.model.kinds import CHARACTER
from core.play.roster import roster
from gui.app import warming_up
from gui.models.roster import ID
from gui.shell.window import MainWindow
from tests.gui.driver import settle, type_in
from tests.gui.sweeps import PANEL_GAMES
from tests.helpers import add


def example_of(app, game_id):
    roster.add_examples(app.workspace)
    campaign = next(head for head in app.workspace.campaigns() if head.game == game_id)
    return app.workspace.members(campaign.id)[0].id


def in_sight(sheet):
    height = sheet.scroll_area.viewport().height()
    places = {
        card.section.id: (card.mapTo(sheet.scroll_area, QPoint()), card.size()) for card in sheet.form.cards
    }
    return {name: place for name, place in places.items() if place[0].y() < height}


def whole(app, sheet):
    character = app.workspace.character(sheet.character_id)
    return [card.section for card in sheet.form.cards] == list(
        BUILT_IN.of(character).sheet_sections(character.sheet)
    )


@pytest.mark.parametrize("size", [(1366, 740), (1000, 500)])
@pytest.mark.parametrize("game_id", PANEL_GAMES)
def test_what_is_in_sight_takes_input_and_does_not_move(app, game_id, size):
    character_id = example_of(app, game_id)
    app.select(CHARACTER, character_id)
    window = MainWindow(app.window.context)
    app.qtbot.addWidget(window)
    window.showNormal()
    window.resize(*size)
    window.panes.setSizes([220, size[0] - 472, 250])
    # Wrapped texts take a second pass after a resize.
    settle()
    settle()
    sheet = window.page
    first = in_sight(sheet)
    assert first
    assert whole(app, sheet)
    type_in(sheet.player, "Sam")
    window.fill_roster()
    window.menus.fill()
    settle()
    assert whole(app, sheet)
    assert in_sight(sheet) == first
    window.hand_over()
    assert app.workspace.character(character_id).player.endswith("Sam")


def test_a_window_that_opens_on_the_same_sheet_does_not_write_the_settings(app):
    app.select(CHARACTER, add(app.workspace, "loop", "Maja"))
    settings = app.window.context.settings
    settings.sync()
    file = Path(settings.fileName())
    # Qt drops comments when it writes.
    file.write_bytes(file.read_bytes() + b"; untouched\n")
    app.qtbot.addWidget(window := MainWindow(app.window.context))
    settings.sync()
    assert file.read_bytes().endswith(b"; untouched\n")
    window.hand_over()


def test_a_sheet_is_whole_once_started(app):
    app.select(CHARACTER, example_of(app, "brigades"))
    app.restart()
    assert whole(app, app.page)


def test_only_the_games_in_the_library_are_prepared_and_none_is_shown(app):
    page = app.select(CHARACTER, add(app.workspace, "loop", "Maja"))
    add(app.workspace, "impact", "Iris")
    list(warming_up.prepare_sheets(app.window))
    assert (app.page, set(app.window.sheets)) == (page, {"loop", "impact"})
    assert whole(app, app.window.sheets["impact"]) and not app.window.sheets["impact"].isVisible()


@pytest.mark.parametrize("pieces", [1, 2, 4])
def test_a_sheet_opened_while_it_is_prepared_is_whole_and_stays_the_users(app, pieces):
    app.select(CHARACTER, add(app.workspace, "loop", "Maja"))
    add(app.workspace, "impact", "Iris")
    wanted = add(app.workspace, "impact", "Zoe")
    work = warming_up.prepare_sheets(app.window)
    for _ in range(pieces):
        next(work)
    page = app.select(CHARACTER, wanted)
    assert whole(app, page)
    list(work)
    assert (page.character_id, page.name.text(), whole(app, page)) == (wanted, "Zoe", True)


def test_the_roster_marks_the_first_sheet_once_it_is_filled(app):
    character_id = example_of(app, "impact")
    app.select(CHARACTER, character_id)
    app.restart()
    assert [row.data(ID) for row in app.window.roster.tree.selectedIndexes()] == [character_id]


def test_a_choice_made_before_the_side_panes_are_there_shows_in_them(app):
    app.select(CHARACTER, example_of(app, "loop"))
    wanted = add(app.workspace, "impact", "Iris")
    window = MainWindow(app.window.context)
    app.qtbot.addWidget(window)
    window.select(CHARACTER, wanted)
    window.fill_roster()
    assert [row.data(ID) for row in window.roster.tree.selectedIndexes()] == [wanted]
    assert window.log.model.scope.character == wanted
    window.hand_over()
