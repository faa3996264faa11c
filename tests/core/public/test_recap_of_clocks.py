"""A recap tells a clock's moves as sentences."""

from msgspec.structs import replace

from core.model.changes import Change, patches_between
from core.model.documents import Clock
from core.play.roster import roster
from core.play.table.clocks import move_clock
from core.public.recap import written_recap
from core.storage.library import LogScope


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
