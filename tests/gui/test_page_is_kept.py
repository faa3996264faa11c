"""What stands in a page's editor is stored however the page is left, and Undo and Redo lose none of it."""

import random
import re

import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest

from core.model.kinds import CAMPAIGN, PAGE
from core.play.roster import roster
from gui.notebook import tables
from gui.widgets.markdown.view import look_of
from tests.gui.notebook_support import add_page, open_editor
from tests.secrets.test_secrets import SEEDS

KEY, PLAIN = Qt.Key, Qt.KeyboardModifier.NoModifier
MARKS = (*"*_`~#>-|\\]()<!&=: ", "**", "- ", "1. ", "> ", "# ")
PASTED = ("# _\n\n- _\n  1. _", "| _ | _ |\n|-|-|\n| _ | _ |", "> _\n>\n> - _\n\n```\n_\n```", "_\n\n_\n_")
KEYS = (KEY.Key_Return, KEY.Key_Return, KEY.Key_Backspace, KEY.Key_Delete, KEY.Key_Home)
SHAPES = ("heading", "bullets", "numbers", "quote")


def words_in(text):
    return "".join(re.findall("[\u4e00-\u8fff]", text))


class Author:
    """Each word is one letter that is used once. The last one is never committed yet."""

    def __init__(self, seed):
        self.dice, self.words = random.Random(seed), map(chr, range(0x4E00, 0x9000))

    def type(self, editor, text):
        for letter in text:
            QTest.sendKeyEvent(QTest.KeyAction.Click, editor, KEY.Key_unknown, letter, PLAIN)

    def paste(self, editor):
        data = QMimeData()
        data.setText(re.sub("_", lambda _: next(self.words), self.dice.choice(PASTED)))
        editor.insertFromMimeData(data)

    def move(self, editor):
        cursor, end = editor.textCursor(), editor.document().characterCount() - 1
        cursor.setPosition(self.dice.randint(0, end))
        if self.dice.random() < 0.3:
            cursor.setPosition(min(end, cursor.position() + 4), QTextCursor.MoveMode.KeepAnchor)
        editor.setTextCursor(cursor)

    def edit_table(self, editor):
        cursor = editor.textCursor()
        edits = [edit for group in tables.edits_at(cursor) for edit in group.values()]
        self.dice.choice(edits)(cursor, look_of(editor))
        editor.setTextCursor(cursor)
        QTest.keyClick(editor, KEY.Key_Return)
        self.type(editor, next(self.words))

    def write(self, editor):
        dice = self.dice
        actions = {
            lambda: self.type(editor, next(self.words)): 8,
            lambda: self.type(editor, dice.choice(MARKS)): 6,
            lambda: QTest.keyClick(editor, dice.choice(KEYS)): 4,
            lambda: editor.toggle_shape(dice.choice(SHAPES)): 2,
            lambda: editor.toggle_emphasis(dice.choice(("bold", "italic"))): 1,
            lambda: self.move(editor): 3,
            editor.typing.commit: 4,
            lambda: self.paste(editor): 1,
            lambda: self.edit_table(editor): 1,
        }
        for action in dice.choices(list(actions), list(actions.values()), k=25):
            action()
        self.type(editor, next(self.words))


@pytest.mark.parametrize("seed", range(2 * SEEDS))
def test_every_word_in_the_editor_is_stored_however_the_page_is_left(app, seed):
    author, campaign = Author(seed), roster.create_campaign(app.workspace, "loop", "Lake")
    page, other = (add_page(app.workspace, campaign, "note", name) for name in ("Tower", "Mill"))
    expected = {"text": "", "gm_text": ""}

    def stored(page_id):
        return {name: words_in(getattr(app.workspace.get(PAGE, page_id), name)) for name in expected}

    def undo_and_redo():
        app.shortcut("Ctrl+Z")
        while len(app.workspace.stack.done) > steps:
            app.workspace.undo()
        assert stored(page) == before
        while app.workspace.stack.undone:
            app.workspace.redo()

    ways = [
        lambda: app.select(PAGE, other),
        lambda: app.select(CAMPAIGN, campaign),
        lambda: app.page.page_view.show_page(other),
        lambda: app.page.page_view.set_editing(False),
        undo_and_redo,
        app.restart,
    ]
    for leave in author.dice.sample(ways, len(ways)):
        name = author.dice.choice(list(expected))
        editor = open_editor(app, page, name)
        assert words_in(editor.toPlainText()) == expected[name]
        steps, before = len(app.workspace.stack.done), dict(expected)
        author.write(editor)
        expected[name] = words_in(editor.toPlainText())
        assert editor.typing.pending
        leave()
        assert (stored(page), stored(other)) == (expected, dict.fromkeys(expected, ""))
