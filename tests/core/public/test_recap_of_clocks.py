"""A recap tells a clock's moves as sentences."""

import pytest
from msgspec.structs import replace

from core.model.changes import Change, patches_between
from core.model.documents import Clock
from core.play.roster import editing, roster
from core.play.table.clocks import move_clock
from core.public.late_secrets import late_secrets
from core.public.recap import written_recap
from core.storage.library import LogScope
from tests.core.games.test_brigades_costs import D60, NADIA, offered
from tests.helpers import add, start_roll, take


def recap_after(workspace, clock, *moves):
    campaign = workspace.campaign(roster.create_campaign(workspace, "loop", "Summer"))
    workspace.apply(Change("Add a clock", patches_between(campaign, replace(campaign, clocks=(clock,)))))
    for filled in moves:
        move_clock(workspace, campaign.id, clock.id, filled)
    return written_recap(workspace, LogScope(campaign.id), 1)


def tide(secret=False):
    return Clock(id="tide", name="Tide", size=3, secret=secret, steps_text="Wet quays\nA flood!\nAll is lost")


def test_each_move_is_told_with_the_steps_that_it_reaches(workspace):
    assert recap_after(workspace, tide(), 1, 3).text.strip().split("\n\n")[1] == (
        "The clock “Tide” moves to 1 of 3: Wet quays. The clock “Tide” is full: A flood! All is lost."
    )


def test_a_step_that_was_turned_back_is_not_told(workspace):
    assert recap_after(workspace, tide(), 2, 1).text.strip().split("\n\n")[1] == (
        "The clock “Tide” moves to 2 of 3: Wet quays. The clock “Tide” moves to 1 of 3."
    )


def test_a_secret_clock_is_told_to_the_gm_alone(workspace):
    page = recap_after(workspace, tide(secret=True), 1)
    assert not page.text and "The clock “Tide” moves to 1 of 3: Wet quays." in page.gm_text


def recap_of_a_roll(workspace, clock, stake):
    campaign = roster.create_campaign(workspace, "brigades", "Docks")
    editing.put_clock(workspace, campaign, clock)
    rolling = start_roll(workspace, add(workspace, "brigades", "Nadia", NADIA, campaign), modifier=10)
    rolling.stake = stake
    take(rolling, "all", [D60["partial"]])
    rolling.decide("clock", replace(offered(rolling)["clock"].default, ticked=True))
    rolling.finish()
    return written_recap(workspace, LogScope(campaign), 1)


@pytest.mark.parametrize("stake", ["", "Hide"])
@pytest.mark.parametrize("secret", [False, True])
def test_a_move_that_a_roll_made_is_told_to_those_who_see_the_clock(workspace, secret, stake):
    page = recap_of_a_roll(workspace, tide(secret), stake)
    told, other = (page.gm_text, page.text) if secret else (page.text, page.gm_text)
    assert "The clock “Tide” moves to 1 of 3: Wet quays." in told and "Tide" not in other
    assert (stake in page.text, "Hide" in page.gm_text) == (True, False)
    assert late_secrets(workspace, page) == []


def test_a_rolls_move_holds_back_a_recap_only_if_that_told_it(workspace):
    page = recap_of_a_roll(workspace, tide(), "Hide")
    [roll] = [one for one in page.recap_sentences if "Hide" in one.words]
    assert roll.words == "Hide? Nadia manages it, but pays the price."
    roll = replace(roll, words="Nadia tries “Hide”, and it goes only half well.")
    format_2 = replace(page, recap_sentences=(replace(roll, sources=dict.fromkeys(roll.sources, ())),))
    assert late_secrets(workspace, format_2) == []
    editing.put_clock(workspace, page.campaign, replace(tide(secret=True), filled=1))
    assert any("Tide" in one.words for one in late_secrets(workspace, page))
    assert late_secrets(workspace, format_2) == []
