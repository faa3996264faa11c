"""Rows and columns of a table, in a page's editor."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from core.model.kinds import PAGE
from core.play.roster import roster
from gui.widgets.editing.inputs import commit_typing
from tests.gui.driver import choose, press
from tests.gui.notebook_support import add_page, keys, open_editor


def with_table(*rows):
    lines = [f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])]
    return "Before\n\n" + "\n".join(lines) + "\n\n## After"


TEXT = with_table("12", "34")


@pytest.fixture
def page(app):
    return add_page(
        app.workspace, roster.create_campaign(app.workspace, "loop", "Lake"), "note", "T", text=TEXT
    )


def text_of(app, page):
    commit_typing()
    return app.workspace.get(PAGE, page).text


def right_click(editor, words, item):
    place = editor.cursorRect(editor.document().find(words)).center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, editor.viewport().mapToGlobal(place))
    QApplication.sendEvent(editor.viewport(), event)
    choose(item)


def test_tab_goes_from_cell_to_cell_and_adds_a_row_after_the_last(app, page):
    editor = open_editor(app, page)
    editor.setTextCursor(editor.document().find("3"))
    keys(editor, "\t\t5\t6")
    press(editor, Qt.Key.Key_Backtab, Qt.KeyboardModifier.ShiftModifier)
    keys(editor, "0")
    assert text_of(app, page) == with_table("12", "34", ["50", "6"])
    for _ in range(5):
        assert editor.hasFocus()
        press(editor, Qt.Key.Key_Backtab, Qt.KeyboardModifier.ShiftModifier)
    assert not editor.hasFocus()


def test_each_item_of_the_menu_acts_on_the_cell_clicked_and_is_one_undo(app, page):
    editor = open_editor(app, page)
    for cell, item, expected in (
        ("1", "Insert a row above", with_table(["", ""], "12", "34")),
        ("1", "Insert a row below", with_table("12", ["", ""], "34")),
        ("4", "Insert a column to the left", with_table(["1", "", "2"], ["3", "", "4"])),
        ("4", "Insert a column to the right", with_table(["1", "2", ""], ["3", "4", ""])),
        ("2", "Delete the row", with_table("34")),
        ("3", "Delete the column", with_table("2", "4")),
        ("3", "Delete the table", "Before\n\n## After"),
        ("After", "Insert a table", f"{TEXT}\n\n|  |  |\n| --- | --- |\n|  |  |"),
    ):
        right_click(editor, cell, item)
        assert text_of(app, page) == expected
        app.workspace.undo()
        assert text_of(app, page) == TEXT


def test_the_table_goes_with_its_last_column(app, page):
    editor = open_editor(app, page)
    for cell in "12":
        right_click(editor, cell, "Delete the column")
    assert text_of(app, page) == "Before\n\n## After"


def test_the_menu_cuts_and_pastes(app, page):
    editor = open_editor(app, page)
    editor.setTextCursor(editor.document().find("Be"))
    right_click(editor, "B", "Cut")
    right_click(editor, "4", "Paste")
    assert text_of(app, page) == with_table("12", ["3", "4Be"]).removeprefix("Be")
