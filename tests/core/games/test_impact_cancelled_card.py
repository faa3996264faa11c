"""Cancelling a roll gives its Opportunity back, unless the card has been dealt again."""

import pytest

from core.games.impact.cards import Deck, DeckCard, Decks
from core.games.impact.decks import hands
from core.games.impact.sheet import Sheet
from core.games.impact.state import ImpactState
from core.games.impact.variant import IMPACT
from core.model.changes import Change
from core.play.rolls import corrections
from core.play.roster import roster
from tests.core.games.test_impact_corrections import announce
from tests.helpers import add

CARD = DeckCard(id="only", kind="opportunity")


@pytest.mark.parametrize("drawer", ["nobody", "Lior", "Ysé", "Intrigueur"])
def test_the_card_ends_in_one_hand(workspace, drawer):
    campaign = roster.create_campaign(workspace, "impact", "Lower Town")
    ids = {name: add(workspace, "impact", name, Sheet(), campaign) for name in ("Lior", "Ysé")}
    ids["Intrigueur"] = None

    def change(rule):
        table = workspace.table(campaign)
        workspace.apply(Change("", table.patches_to(rule(table))))

    change(lambda table: table.with_state(ImpactState(decks=Decks(impact=Deck(cards=(CARD,))))))
    change(lambda table: hands.draw_for(IMPACT, table, ids["Lior"], "impact"))
    entry = announce(workspace, ids["Lior"], "success", opportunity="hand")
    assert hands.hand_of(workspace.table(campaign), ids["Lior"]) == ()
    if drawer in ids:
        change(lambda table: hands.draw_for(IMPACT, table, ids[drawer], "impact"))
    left = corrections.cancel(workspace, entry.id)
    holders = [name for name, one in ids.items() for _ in hands.hand_of(workspace.table(campaign), one)]
    assert holders == [drawer if drawer in ids else "Lior"]
    assert bool(left) == (drawer in ids)
