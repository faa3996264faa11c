import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.games.loop.sheet import Kid
from core.model.kinds import CAMPAIGN, PAGE
from core.model.markdown.links import link
from core.play.notebook import page_editing
from core.play.roster import roster
from gui.models.roster import ID, NOTEBOOK, NOTES
from gui.table.notes_card import NotesCard
from gui.widgets.editing.inputs import commit_typing
from tests.gui.driver import all_text, click, settle
from tests.gui.notebook_support import add_page, keys
from tests.gui.test_lists_to_tick import click_box
from tests.helpers import add, do


def test_a_click_below_the_campaigns_notes_writes_on_from_their_end(app):
    lake = roster.create_campaign(app.workspace, "loop", "Lake")
    card = app.select(CAMPAIGN, lake).findChild(NotesCard)
    assert card.text.editor is None
    app.activate()
    for words in ("One", " two"):
        app.window.roster.new_button.setFocus()
        click(card, QPoint(30, card.height() - 5))
        QTest.keyClicks(QApplication.focusWidget(), words)
        commit_typing()
    assert app.workspace.campaign(lake).notes == "One two"


def test_they_are_written_linked_and_ticked_like_a_page(app):
    lake = roster.create_campaign(app.workspace, "loop", "Lake")
    tower = add_page(app.workspace, lake, "place", "Tower", text="Tall.")
    card = app.select(CAMPAIGN, lake).main.notes
    app.activate()
    click(card.edit_button)
    keys(card.text.editor, "[ ] Draw [[Tower]]")
    click(card.edit_button)
    click_box(card.text.view, 0)
    assert app.workspace.campaign(lake).notes == f"- [x] Draw {link(tower, 'Tower')}"
    roster.rename(app.workspace, PAGE, tower, "Mast")
    assert card.text.view.toPlainText() == "Draw Mast"
    citing = app.select(PAGE, tower).page_view.linked.citing
    assert citing.toPlainText() == "Cited in: Campaign notes"
    citing.followed.emit(lake)
    assert card.isVisible() and app.window.roster.tree.currentIndex().data(ID) == NOTES


def test_their_row_and_a_search_bring_them_in_front_of_what_is_played(app):
    lake = roster.create_campaign(app.workspace, "loop", "Lake")
    page_editing.write_text(app.workspace, lake, "gm_text", "Buy biscuits")
    main, pane = app.select(CAMPAIGN, lake).main, app.window.roster
    add(app.workspace, "loop", "Ana", Kid(), lake)
    do(app.workspace, "trouble_start", lake)
    assert not main.notes.isVisible()
    row = pane.model.index(pane.model.locate(NOTEBOOK).row() + 1, 0)
    click(pane.tree.viewport(), pane.tree.visualRect(row).center())
    assert main.notes.isVisible() and pane.tree.currentIndex().data() == "Campaign notes"
    click(main.tabs["board"])
    pane.search.setText("biscuits")
    pane.search.returnPressed.emit()
    settle()
    assert main.notes.isVisible()


@pytest.mark.parametrize("pressed", ["Ctrl+Del", "Ctrl+D", "F2"])
def test_a_key_on_their_row_spares_the_campaign(app, pressed):
    lake = roster.create_campaign(app.workspace, "loop", "Lake")
    app.context.open_notes(lake)
    app.shortcut(pressed)
    assert [one.id for one in app.workspace.campaigns()] == [lake]
    assert "cannot be renamed, duplicated or deleted" in all_text(app.window)
