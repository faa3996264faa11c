from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.model.kinds import CAMPAIGN
from core.play.roster import roster
from gui.table.notes_card import NotesCard
from gui.widgets.editing.inputs import commit_typing
from tests.gui.driver import click


def test_a_click_below_the_campaigns_notes_writes_on_from_their_end(app):
    lake = roster.create_campaign(app.workspace, "loop", "Lake")
    card = app.select(CAMPAIGN, lake).findChild(NotesCard)
    app.activate()
    for words in ("One", " two"):
        app.window.roster.new_button.setFocus()
        click(card, QPoint(30, card.height() - 5))
        QTest.keyClicks(QApplication.focusWidget(), words)
        commit_typing()
    assert app.workspace.campaign(lake).notes == "One two"
