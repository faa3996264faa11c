"""Of a character's lines on the players' screen, only what ails them is marked."""

import pytest

from core.games.brigades.sheet import Brigadiste
from core.games.impact.sheet import Sheet, Wound
from core.games.loop.sheet import Kid
from core.play.roster import roster
from core.public.table import public_table
from tests.helpers import add


@pytest.mark.parametrize(
    ("game", "sheet", "marked", "calm"),
    [
        ("impact", Sheet(sparks=2, serious=(Wound(name="Cut"),)), "Serious", "Sparks"),
        ("loop", Kid(conditions=("upset",), pride_used=True), "Upset", "Pride"),
        ("brigades", Brigadiste(forme=1, max_forme=10, liberte=2), "Forme", "Liberté"),
    ],
)
def test_resources_are_no_ailment(workspace, game, sheet, marked, calm):
    campaign = roster.create_campaign(workspace, game, "Winter")
    add(workspace, game, "Ana", sheet, campaign)
    (card,) = public_table(workspace, campaign).party
    ailments = " ".join(map(str, card.ailments))
    assert marked in ailments and calm not in ailments
    assert calm in " ".join(map(str, card.lines)) and all(one in card.lines for one in card.ailments)
