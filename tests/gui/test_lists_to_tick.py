"""Boxes tick with a click or a key, and change one character of the Markdown."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QScrollArea

from core.model.kinds import PAGE
from core.model.markdown.blocks import Block, Span
from core.model.markdown.reader import read, with_box_toggled
from core.model.markdown.writer import write
from core.play.roster import roster
from gui.printing.notebook import lay_out_notebook
from gui.printing.page_elements import Typeface
from gui.table.players.page import PageText
from gui.widgets import screen_reader
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.markdown import boxes
from tests.gui.driver import button, click, press, settle
from tests.gui.notebook_support import add_page, editor_of, keys, open_editor
from tests.gui.test_markdown import through_qt

# In each passage, @ stands for the inside of a box. The other brackets are no boxes.
PASSAGES = [
    "- [@] a\n- [@] **b** [ ]",
    "* [@] a\n    + [@] deep\n* plain",
    "7) [@] seven\n8) [@]",
    "> - [@] quoted\r\n> - [@] [link](cartable:a)",
    "-\n  [@] below its bullet",
    "```\n- [ ] code\n```",
    "    - [x] indented code",
    "- `[ ]` code\n- \\[ ] escaped\n- [x](cartable:a)\n- [ ]glued\n- # [ ] title",
    "[ ] no list",
    "- [@] first\n\n  [ ] second paragraph",
]


@settings(max_examples=40 * int(os.environ.get("CARTABLE_SEEDS", 1)), derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PASSAGES), max_size=5), st.randoms())
def test_a_tick_changes_its_own_character_and_survives_the_editor(qapp, passages, dice):
    pattern = "\n\nText\n\n".join(passages).replace("@", "{}")
    marks = [dice.choice(" xX") for _ in range(pattern.count("{}"))]
    text = pattern.format(*marks)
    for markdown in (text, through_qt(text)):
        assert [one.ticked for one in read(markdown) if one.ticked is not None] == [m != " " for m in marks]
    for number, mark in enumerate(marks):
        expected = [*marks[:number], "x" if mark == " " else " ", *marks[number + 1 :]]
        assert with_box_toggled(text, number) == pattern.format(*expected)


def test_brackets_typed_as_words_make_no_box():
    item = Block(spans=(Span("[x] marks the spot"),), lists=1, marker="-")
    assert read(write([item])) == [item]


def click_box(text, number):
    item = boxes.items_in(text.document())[number]
    centre = boxes.box_of(item).center().toPoint()
    centre.setY(centre.y() - text.verticalScrollBar().value())
    click(text.viewport(), centre)


@pytest.mark.parametrize("editing", [False, True])
def test_a_click_ticks_as_one_undo_and_nothing_scrolls(app, editing):
    text = "\n".join(f"*   [ ] _thing_ {number}" for number in range(80))
    page = add_page(
        app.workspace, roster.create_campaign(app.workspace, "loop", "Lake"), "note", "", text=text
    )
    view = app.select(PAGE, page).page_view
    shown = editor_of(view) if editing else view.text.view
    settle()
    area = next(one for one in app.page.findChildren(QScrollArea) if one.isAncestorOf(shown))
    bar = (shown if editing else area).verticalScrollBar()
    bar.setValue(place := bar.maximum() - 20)
    for number in (75, 76):
        click_box(shown, number)
    app.context.undo()
    settle()
    assert app.workspace.get(PAGE, page).text == text.replace("[ ] _thing_ 75", "[x] _thing_ 75")
    ticks = [boxes.block_of(one).ticked for one in boxes.items_in(shown.document())]
    assert ticks == [number == 75 for number in range(80)] and bar.value() == place > 0


def test_a_list_is_typed_and_ticked_by_keyboard_and_spoken(app, monkeypatch):
    spoken = []
    monkeypatch.setattr(screen_reader, "speak_as", lambda _, words: spoken.append(words))
    page = add_page(app.workspace, roster.create_campaign(app.workspace, "loop", "Lake"), "note", "To do")
    app.activate()
    editor = open_editor(app, page)
    keys(editor, "[ ] map")
    press(editor, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    keys(editor, "\ndice\n\nThen\n- [x] tea\n\n")
    click(button(app.page.page_view.text, "List to tick"))
    keys(editor, "cake")
    commit_typing()
    assert app.workspace.get(PAGE, page).text == "- [x] map\n- [ ] dice\n\nThen\n\n- [x] tea\n- [ ] cake"
    click(app.page.page_view.edit_button)
    view = app.page.page_view.text.view
    view.setFocus()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Space):
        press(view, key)
    assert app.workspace.get(PAGE, page).text == "- [x] map\n- [ ] dice\n\nThen\n\n- [ ] tea\n- [ ] cake"
    assert spoken[-1] == "Not ticked, • tea"


def test_paper_and_the_players_screen_draw_the_tick(qapp, workspace):
    lake = roster.create_campaign(workspace, "loop", "Lake")

    def drawn(text):
        page = workspace.get(PAGE, add_page(workspace, lake, "note", "Bag", text=text))
        card, paper, typeface = PageText(), QImage(300, 300, QImage.Format.Format_RGB32), Typeface()
        card.show_page(page)
        card.fit_within(QSize(400, 300), 1, compact=False)
        paper.fill("white")
        with QPainter(paper) as painter:
            lay_out_notebook(workspace, [page], "Lake", typeface, QSizeF(300, 300))[0].paint(painter)
        return card.grab().toImage(), paper

    for empty, ticked in zip(drawn("- [ ] rope"), drawn("- [x] rope"), strict=True):
        assert empty != ticked


def test_a_pasted_list_keeps_every_box(app):
    page = add_page(app.workspace, roster.create_campaign(app.workspace, "loop", "Lake"), "note", "To do")
    editor = open_editor(app, page)
    QApplication.clipboard().setText("- [x] map\n- [ ] dice")
    editor.paste()
    commit_typing()
    assert app.workspace.get(PAGE, page).text == "- [x] map\n- [ ] dice"
