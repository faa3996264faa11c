"""One library can play the same game in two ways, since a game is asked of a document."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.model.definition import Definition
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import roster
from core.play.roster.creation import create_random
from core.play.rulebooks import apply_rules
from tests.helpers import add, do, sheet_of

GENEROUS = Definition(id="generous", based_on="loop", figures={"success_from": 5, "luck_base": 20})


@pytest.fixture
def campaigns(workspace):
    usual, varied = (roster.create_campaign(workspace, "loop", name) for name in ("Usual", "Varied"))
    apply_rules(workspace, workspace.campaign(varied), GENEROUS)
    return usual, varied


def test_a_roll_follows_its_own_table(workspace, campaigns):
    for campaign, miss in zip(campaigns, (Fraction(5, 6), Fraction(4, 6)), strict=True):
        kid = add(workspace, "loop", "Kim", campaign=campaign)
        for rolling in (ActiveRoll(workspace, "loop", campaign), ActiveRoll(workspace, "loop", actor_id=kid)):
            assert rolling.odds()[0].bars[0].chance == 1 - miss**rolling.roll.pool.dice


def test_a_new_kid_and_time_passing_follow_their_own_table(workspace, campaigns):
    for campaign, base in zip(campaigns, (15, 20), strict=True):
        made = sheet_of(workspace, create_random(workspace, "loop", campaign_id=campaign, seed=1))
        unlucky = add(workspace, "loop", "Kim", replace(made, luck=0), campaign)
        do(workspace, "new_session", campaign)
        assert made.luck == sheet_of(workspace, unlucky).luck == base - made.age
