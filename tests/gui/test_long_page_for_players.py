"""A long page is read only as far as its parts are turned, and players can still reach every word."""

import re

import pytest
from PySide6.QtCore import QPointF, QSize, Qt

from core.model.documents import Page
from gui.table.players.page import PageText

SHAPES = {
    "paragraphs": "".join(f"The **w{n}** waits by the door.\n\n" for n in range(600)),
    "paragraph": "".join(f"The *w{n}* waits by the door. " for n in range(600)),
    "list": "".join(f"- [ ] w{n} waits by the door\n" for n in range(600)),
    # Its later rows take the room of the first column.
    "table": "| a | b |\n|-|-|\n"
    + "".join(f"| w{n} by the old door | {'wide ' * 30 * (n > 280)} |\n" for n in range(300)),
}


def shown(text):
    card = PageText()
    card.show_page(Page(id="a", game="loop", name="Town", text=text))
    card.fit_within(QSize(700, 640), 1, compact=False)
    return card


def words_on_show(card):
    layout, size = card.document.documentLayout(), card.document.pageSize()
    corners = (
        QPointF(0, card.part * size.height()),
        QPointF(size.width(), (card.part + 1) * size.height() - 1),
    )
    start, end = (layout.hitTest(one, Qt.HitTestAccuracy.FuzzyHit) for one in corners)
    return set(re.findall(r"w\d+", card.document.toRawText()[start:end]))


@pytest.mark.parametrize("shape", SHAPES)
def test_turning_the_parts_shows_every_word(qapp, shape):
    card, words = shown(SHAPES[shape]), set(re.findall(r"w\d+", SHAPES[shape]))
    assert card.document.characterCount() < len(SHAPES[shape]) / 2
    assert set(re.findall(r"w\d+", card.accessibleDescription())) == words
    seen = words_on_show(card)
    card.turn()
    while card.part:
        seen |= words_on_show(card)
        card.turn()
    assert seen == words


def test_turning_back_from_the_first_part_gives_the_last(qapp):
    card = shown(SHAPES["list"])
    card.turn(-1)
    assert "w599" in words_on_show(card)
