"""IMPACT's decks, hands and announced outcomes, through the real window."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QWidget

from core.games.impact.sheet import Sheet, Wound
from core.model.forms.fields import find
from core.model.kinds import CHARACTER
from gui.printing import content
from tests.core.games.test_impact_corrections import BURDENED, announce
from tests.gui.driver import all_text, answering, button, choose, choose_from, click, pressing
from tests.gui.test_challenge import Table, filling
from tests.helpers import add, sheet_of


@pytest.fixture
def table(app):
    return Table(app)


class ClickCounter(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.MouseButtonPress and isinstance(watched, QWidget)
        return False


@pytest.mark.parametrize(
    ("outcome", "picked", "left"),
    [
        ("Success", "visible", (2, 1)),
        ("Success", "hidden", (1, 3)),
        ("Success » Complication", "visible", (2, 1)),
        ("Failure", "hidden", (1, 3)),
    ],
)
def test_an_announced_move_takes_three_clicks(table, outcome, picked, left):
    lior = add(table.app.workspace, "impact", "Lior", BURDENED, table.id)
    table.do("new", hidden=2, visible=2)
    counter = ClickCounter()
    QApplication.instance().installEventFilter(counter)
    with answering(pressing(f"Lior · {outcome}")):
        click(table.panel.announce)
    click(table.cards(picked)[0])
    QApplication.instance().removeEventFilter(counter)
    sheet = sheet_of(table.app.workspace, lior)
    assert (counter.count, table.counts, table.moves) == (3, left, [])
    assert (sheet.bonuses, sheet.contusion, sheet.light[0].fresh) == (BURDENED.bonuses[:1], False, False)


def test_an_announced_outcome_that_wounds_opens_its_consequences(table):
    def fail(dialog):
        click(button(dialog, "NORMAL"))
        click(button(dialog, "Ysé · Failure"))

    table.do("new")
    with answering(fail):
        click(table.panel.announce)
    assert "Ysé suffers" in all_text(table.app.roll)
    click(table.app.roll.main)
    assert (len(sheet_of(table.app.workspace, table.yse).serious), table.moves) == (1, ["Reveal 1 hidden"])


def test_a_deck_is_pasted_dealt_played_from_and_its_discards_browsed(table):
    def take_back(dialog):
        (card,) = dialog.spread.cards
        click(card)
        choose("Back in hand: The Intrigueur")

    bar = table.panel.decks
    with answering(filling(lines="12 x Texture : <b>Rain : It pours")):
        choose_from(bar.decks["impact"], "Edit or paste the cards…")
    with answering(filling()):
        click(bar.deal)
    click(bar.holders[table.yse])
    assert [card.accessibleName() for card in bar.spread.cards] == ["Texture · <b>Rain"] * 3
    click(bar.spread.cards[0])
    with answering(filling(story="The roof leaks")):
        choose("Play…")
    assert (len(bar.spread.cards), bar.decks["impact"].words) == (3, "Impact · 2")
    with answering(take_back):
        choose_from(bar.decks["impact"], "Discards (1)…")
    assert bar.holders["intrigueur"].words == "The Intrigueur · 4"


def test_a_lone_sheet_draws_and_discards(app):
    maya = add(app.workspace, "impact", "Maya", Sheet())
    page = app.select(CHARACTER, maya)
    click(button(page, "Draw a card"))
    (card,) = page.form.editor(("faces",)).spread.cards
    click(card)
    choose("Discard")
    assert sheet_of(app.workspace, maya).cards == ()


def test_an_unnamed_wound_is_not_printed_as_a_free_slot(workspace):
    maya = workspace.character(add(workspace, "impact", "Maya", Sheet(serious=(Wound(),))))
    sections = content.of_character(workspace, maya).sections
    slots = [find(sections, (level,)).rows[0].fields[0].value for level in ("serious", "critical")]
    assert slots == ["Unnamed", ""]


def test_cancelling_a_wound_names_those_stacked_on_it(app):
    def accept(dialog):
        assert "Arm · Critical wound → Serious wound" in all_text(dialog)
        click(button(dialog, "Apply"))

    maya = add(app.workspace, "impact", "Maya", Sheet())
    app.select(CHARACTER, maya)
    for name in ("Leg", "Arm"):
        announce(app.workspace, maya, "failure", name, danger="normal")
    with answering(pressing("Cancel this roll"), accept):
        app.open_entry(1)
    sheet = sheet_of(app.workspace, maya)
    assert ([wound.name for wound in sheet.serious], sheet.critical) == (["Arm"], ())
