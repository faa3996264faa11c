"""Edits house rules in the real window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from core.model.kinds import CAMPAIGN
from gui.widgets.editing.inputs import commit_typing
from tests.gui.driver import all_text, answering, button, click, press, settle, type_in


def open_rules(app, campaign):
    """Clicks the row under The table."""
    app.select(CAMPAIGN, campaign)
    tree = app.window.roster.tree
    click(tree.viewport(), tree.visualRect(tree.model().index(1, 0)).center())
    return app.window.handlers.rules.page


def go_to(page, title):
    click(button(page.parts, title))


def go_to_key(page, *path):
    """Opens the part that edits that key of the file."""
    click(next(one for one in page.parts.buttons if path in one.part.paths))


def control(page, *path):
    return page.form.editor(path).control


def write(page, text, *path):
    found = control(page, *path)
    type_in(getattr(found, "spin", found), text)
    commit_typing()
    settle()


def add_named(page, words, name):
    def answer(dialog):
        line = dialog.findChild(QLineEdit)
        type_in(line, name)
        press(line, Qt.Key.Key_Return)

    with answering(answer):
        click(button(page.form, words))
    page.window().activateWindow()
    settle()


def apply(app, page):
    """Returns what the dialog said would change."""
    told = []

    def answer(dialog):
        told.append(all_text(dialog))
        click(button(dialog, "Apply"))

    with answering(answer):
        click(page.apply_button)
    app.activate()
    return told[0]
