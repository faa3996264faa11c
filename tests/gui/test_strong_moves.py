"""The moves of a critical or a disaster take no click that could be spared."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.gui.driver import answering, button, click, press, pressing
from tests.gui.test_challenge import Table, key
from tests.gui.test_impact_cards import ClickCounter
from tests.helpers import sheet_of


@pytest.mark.parametrize(("outcome", "sparks"), [("Critical", 0), ("Disaster", 1)])
@pytest.mark.parametrize(
    ("laid", "clicked", "left"),
    [
        ((3, 3), ["hidden"], (2, 3)),
        ((3, 3), ["visible", "visible"], (3, 1)),
        ((3, 3), ["visible", "hidden"], (2, 3)),
        ((2, 3), ["Reveal 2 hidden"], (0, 5)),
        ((3, 2), ["Discard 2 visible"], (3, 0)),
        ((1, 1), ["Discard 1 visible and reveal 1 hidden"], (0, 1)),
    ],
)
def test_a_move_takes_three_clicks_or_four_with_two_cards_to_choose(
    app, outcome, sparks, laid, clicked, left
):
    table, counter = Table(app), ClickCounter()
    table.do("new", hidden=laid[0], visible=laid[1])
    QApplication.instance().installEventFilter(counter)
    with answering(pressing(f"Ysé · {outcome}")):
        click(table.panel.announce)
    for one in clicked:
        faces = [face for face in table.cards(one) if not face.picked]
        click(faces[0] if faces else button(table.panel, one))
    QApplication.instance().removeEventFilter(counter)
    assert (counter.count, table.counts, table.moves) == (2 + len(clicked), left, [])
    discarded = sum(card.place == "discarded" for card in table.state.challenge.cards)
    assert (discarded, sheet_of(app.workspace, table.yse).sparks) == (sum(laid) - sum(left), sparks)


def test_escape_puts_back_a_first_card(app):
    table = Table(app)
    table.do("new", hidden=3, visible=3)
    table.do("announce", outcome="critical")
    click(table.cards("visible")[0])
    assert table.cards("visible")[0].picked
    press(table.panel, Qt.Key.Key_Escape)
    assert not table.cards("visible")[0].picked and table.counts == (3, 3)


def test_two_cards_are_picked_by_keyboard(app):
    table = Table(app)
    table.do("new", hidden=3, visible=1)
    table.do("announce", outcome="critical")
    app.activate()
    table.panel.turn.buttons["reveal_two"].setFocus()
    for name in ("Space", "Return", "Return"):
        key(name)
    assert table.counts == (1, 3)
