"""A deck pasted from a spreadsheet, and written back for editing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.games.impact.cards import DeckCard
from core.games.impact.decks import deck_text
from core.model.errors import Refusal


@pytest.mark.parametrize(
    ("pasted", "cards"),
    [
        (
            '2\tTempête\t"Le vent se lève.\nPerdez un dé."\n',
            [("Tempête", "Le vent se lève.\nPerdez un dé.")] * 2,
        ),
        (
            'Acte 1 : fuite\t"Dites ""non"".\r\nCourez."\t\r\n\t\t\r\n',
            [("Acte 1 : fuite", 'Dites "non".\nCourez.')],
        ),
        ("\tBrume\tRègle : rien\nPont", [("Brume", "Règle : rien"), ("Pont", "")]),
        (
            '"Fuyez !" : criez\n"Halte\nPont\t"Stop", dit-il',
            [('"Fuyez !"', "criez"), ('"Halte', ""), ("Pont", '"Stop", dit-il')],
        ),
    ],
)
def test_a_cell_is_read_whole(pasted, cards):
    assert [(card.name, card.text) for card in deck_text.read("challenge", pasted)] == cards


def test_a_refusal_counts_the_lines_inside_cells():
    with pytest.raises(Refusal, match="Line 3"):
        deck_text.read("impact", 'Joker\tA\t"one\ntwo"\nDragon')


WORDS = st.text('a2 x×:"\t\n', max_size=8).map(str.strip)


@settings(max_examples=200)
@given(st.sampled_from([("impact", "seed"), ("bonus", "bonus")]), st.dictionaries(WORDS, WORDS, max_size=3))
def test_what_is_written_reads_back(deck, wordings):
    deck_id, kind = deck
    cards = [DeckCard(id="", kind=kind, name=name, text=text) for name, text in wordings.items()]
    assert deck_text.read(deck_id, deck_text.write(deck_id, cards)) == cards
