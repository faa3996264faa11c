"""IMPACT's cards, dealt in two libraries that are then merged."""

import pytest
from msgspec.structs import replace

from core.exchange.importing import import_file
from core.model.kinds import CAMPAIGN
from core.play.roster import roster
from tests.core.exchange.support import change, library_in, send
from tests.helpers import add


@pytest.fixture
def other(tmp_path):
    with library_in(tmp_path / "other") as workspace:
        yield workspace


@pytest.mark.parametrize("rival", ["character", "intrigueur"])
def test_a_card_dealt_in_two_libraries_ends_in_one_hand(workspace, other, tmp_path, rival):
    campaign = roster.create_campaign(workspace, "impact", "Été")
    ids = [add(workspace, "impact", name, campaign=campaign) for name in ("Zoé", "Malik")]
    import_file(other, send(workspace, campaign, tmp_path / "a"))
    state = workspace.campaign(campaign).state
    dealt, second = state.decks.impact.cards[:2]
    change(workspace, ids[0], sheet=replace(workspace.character(ids[0]).sheet, cards=(dealt,)))
    if rival == "character":
        change(other, ids[1], sheet=replace(other.character(ids[1]).sheet, cards=(dealt, second)))
    else:
        change(other, campaign, CAMPAIGN, state=replace(state, hand=(dealt, second)))
    notes = import_file(workspace, send(other, campaign, tmp_path / "b"), merge=True).notes
    assert "gives back" in str(notes[0])
    import_file(other, send(workspace, campaign, tmp_path / "c"), merge=True)
    for library in (workspace, other):
        hands = [library.character(one).sheet.cards for one in ids]
        assert (hands[0], hands[1] + library.campaign(campaign).state.hand) == ((dealt,), (second,))
