"""The board's sides, its locked cards, and the dialogs that announce an outcome and Surpass."""

import pytest
from PySide6.QtWidgets import QApplication

from core.games.impact.sheet import Bonus
from core.play.rolls import corrections
from core.storage.library import LogScope
from gui.roll.panel import REAL_DICE
from gui.widgets.labels import Label
from tests.gui.driver import answering, button, choose_from, click, settle, type_in
from tests.gui.test_challenge import Table, filling
from tests.helpers import edit, sheet_of


@pytest.fixture
def table(app):
    return Table(app)


def test_each_side_of_a_competition_takes_its_own_cards(table):
    table.do("new", kind="competition", one_each=True, hidden=0, visible=2)
    with answering(filling(name0="Reds")):
        choose_from(table.panel.manage, "Sides…")
    table.announce("Orso", "✓ Success")
    click(table.cards("visible")[0])
    table.announce("Someone else", "✓ Success")
    click(button(table.panel, "Take 1 visible for Reds"))
    click(table.cards("visible")[0])
    assert table.panel.standing.text() == "Reds: 2 cards · Ysé: 0 cards · Intrigueur: 0 cards"
    verdict = table.panel.verdict.words
    assert (verdict.tone, verdict.text()) == ("good", "The Compétition goes to Reds")


def test_the_board_shows_a_move_taken_back(table):
    table.do("new", hidden=2, visible=1)
    table.announce("Ysé", "★ Critical")
    (entry,) = table.app.workspace.log(LogScope(table.id), limit=1)
    click(table.cards("hidden")[0])
    assert table.counts == (1, 1)
    corrections.cancel(table.app.workspace, entry.id)
    settle()
    assert (table.counts, table.moves) == ((2, 1), [])


@pytest.mark.parametrize("outcome", ["critical", "success", "complication"])
def test_a_locked_rows_last_card_gives_the_reason(table, outcome):
    table.do("new", hidden=2, visible=0)
    table.do("add_row", hidden=0, visible=1)
    table.do("announce", table.yse, outcome=outcome)
    click(table.cards("visible")[0])
    assert (QApplication.activePopupWidget(), "last card stays" in table.app.toast()) == (None, True)


@pytest.mark.parametrize("linked", [False, True])
def test_announcing_spends_a_manoeuvres_bonus_only_on_a_linked_roll(table, linked):
    ambush = Bonus(origin="Ambush", dice=2)
    edit(table.app.workspace, table.yse, ("bonuses",), (ambush, Bonus(scope="next")))
    table.do("new")

    def announce(dialog):
        if linked:
            click(button(dialog, "+2\xa0D6 · Ambush"))
        click(button(dialog, "Ysé · Success"))

    with answering(announce):
        click(table.panel.announce)
    assert sheet_of(table.app.workspace, table.yse).bonuses == (() if linked else (ambush,))


def test_surpass_takes_real_dice_when_they_are_on(table):
    table.app.context.settings.setValue(REAL_DICE, True)
    table.do("new", hidden=1, visible=1)

    def throw(dialog):
        assert dialog.findChild(Label).wordWrap()
        assert dialog.focusWidget() is dialog.faces
        type_in(dialog.faces, "3 4 6")
        click(dialog.confirm)

    with answering(throw):
        click(table.panel.surpass)
    surpass = table.state.challenge.surpass
    assert (surpass.faces, surpass.real) == ((3, 4, 6), True)
