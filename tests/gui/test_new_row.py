"""A list's new row is stored only once something is entered in it."""

import pytest
from PySide6.QtCore import Qt

from core.games import BUILT_IN
from core.model.forms.fields import Rows, walk
from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.roster import roster
from gui.widgets.editing.inputs import commit_typing
from tests.gui.driver import click, press, settle, type_in
from tests.helpers import add, sheet_of


def enter_then_leave(app, form, path, elsewhere):
    rows = form.editor(path)
    click(rows.add)
    type_in(app.window.focusWidget(), "#1")
    # Offscreen, a list of suggestions takes the keyboard from the window.
    settle()
    app.activate()
    press(app.window.focusWidget(), Qt.Key.Key_Return)
    assert (len(rows.field.value), len(rows.field.rows), rows.last_row_has_focus()) == (1, 2, True)
    type_in(app.window.focusWidget(), " ")
    elsewhere.setFocus()
    settle()
    assert (len(rows.field.value), len(rows.field.rows)) == (1, 1)


@pytest.mark.parametrize("game_id", ["loop", "brigades", "impact", "flood"])
def test_enter_in_any_list_of_a_sheet_leaves_no_nameless_row(app, game_id):
    game = BUILT_IN[game_id]
    character = add(app.workspace, game_id, "Ana", game.sheet_type())
    page = app.select(CHARACTER, character)
    app.activate()
    lists = [one for one in walk(game.sheet_sections(game.sheet_type())) if isinstance(one, Rows)]
    paths = [one.path for one in lists if one.most > 1 and not one.hidden]
    assert len(paths) > 1
    for path in paths:
        enter_then_leave(app, page.form, path, page.name)
        assert len(getattr(sheet_of(app.workspace, character), path[0])) == 1


def test_enter_in_a_list_of_a_campaign_leaves_no_nameless_row(app):
    campaign = roster.create_campaign(app.workspace, "brigades", "Paris")
    main = app.select(CAMPAIGN, campaign).main
    app.activate()
    click(main.tabs["settings"])
    enter_then_leave(app, main.settings, ("avatars",), main.settings.editor(("avatars",)).add)
    assert [one.name for one in app.workspace.campaign(campaign).state.avatars] == ["#1"]


def test_a_row_is_stored_as_it_is_typed_and_goes_if_it_is_erased(app):
    character = add(app.workspace, "loop", "Ana")
    form = app.select(CHARACTER, character).form
    app.activate()
    click(form.editor(("items",)).add)
    line = app.window.focusWidget()
    assert sheet_of(app.workspace, character).items == ()
    type_in(line, "Ro")
    commit_typing()
    settle()
    assert (app.window.focusWidget(), line.cursorPosition()) == (line, 2)
    assert [item.name for item in sheet_of(app.workspace, character).items] == ["Ro"]
    type_in(line, "")
    app.page.name.setFocus()
    settle()
    assert sheet_of(app.workspace, character).items == ()


def test_undoing_a_rows_first_words_removes_the_row(app):
    character = add(app.workspace, "loop", "Ana")
    click(app.select(CHARACTER, character).form.editor(("items",)).add)
    type_in(app.window.focusWidget(), "Rope")
    app.shortcut("Ctrl+Z")
    assert sheet_of(app.workspace, character).items == ()
    app.workspace.redo()
    assert [item.name for item in sheet_of(app.workspace, character).items] == ["Rope"]
