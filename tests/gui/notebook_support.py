"""Pages for the tests of the window."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.model.kinds import PAGE
from core.play.notebook import notebook, page_editing
from tests.gui.driver import click, settle


def add_page(workspace, owner_id, category, name, chapter=None, **fields):
    page = notebook.blank_page(workspace, page_editing.owner_of(workspace, owner_id), category, name, chapter)
    return notebook.add_pages(workspace, replace(page, **fields))


def editor_of(view, name="text"):
    """Clicks Edit, if need be."""
    if not view.editing:
        click(view.edit_button)
    return getattr(view, name).editor


def open_editor(app, page_id, name="text"):
    editor = editor_of(app.select(PAGE, page_id).page_view, name)
    editor.setFocus()
    return editor


def keys(editor, text):
    """Types at the caret. A list that pops up gets the keys, as it does on a desktop."""
    for letter in text:
        target = QApplication.activePopupWidget() or editor
        if letter in "\n\t":
            QTest.keyClick(target, Qt.Key.Key_Return if letter == "\n" else Qt.Key.Key_Tab)
        else:
            QTest.sendKeyEvent(
                QTest.KeyAction.Click, target, Qt.Key.Key_unknown, letter, Qt.KeyboardModifier.NoModifier
            )
    settle()
