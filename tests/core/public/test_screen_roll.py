"""Which roll the players' screen shows, and when."""

from fractions import Fraction

import pytest

from core.games.loop.sheet import Kid
from core.play.notebook import notebook
from core.play.rolls import corrections
from core.play.roster import roster
from core.play.table import showing
from core.public.log import public_entry
from core.public.screen import screen_view
from tests.helpers import add, do, start_roll, take


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "Lake")


@pytest.fixture
def maja(workspace, campaign):
    return add(workspace, "loop", "Maja", Kid(luck=0, pride_used=True), campaign)


def thrown(workspace, character, face, secret=False, **options):
    rolling = start_roll(workspace, character, **options)
    rolling.set_stake("", secret)
    take(rolling, "throw", [face] * rolling.roll.pool.dice)
    return rolling


def test_nothing_shows_before_the_throw_unless_the_gm_shows_this_roll(workspace, campaign, maja):
    before, rolling = screen_view(workspace, campaign), start_roll(workspace, maja)
    rolling.set_stake("Is the teacher a robot?", False)
    assert screen_view(workspace, campaign, rolling) == before
    rolling.shown_early = True
    assert screen_view(workspace, campaign, rolling).prepared.entry.stake == "Is the teacher a robot?"
    assert screen_view(workspace, campaign, rolling.successor(maja)) == before


def test_a_failure_is_open_while_there_is_a_choice_left(workspace, campaign, maja):
    rolling = thrown(workspace, maja, 1)
    view = screen_view(workspace, campaign, rolling)
    assert (str(view.table.roll.verdict).strip(), view.table.roll.display.story) == (
        "The roll is still open",
        "",
    )
    (push,) = view.table.choices
    assert (str(push.label), str(push.cost).partition(",")[0]) == ("Push", "take a condition")
    assert push.chance == 1 - Fraction(5, 6) ** rolling.roll.pool.dice
    take(rolling, "push", [1] * rolling.roll.pool.dice, "upset")
    view = screen_view(workspace, campaign, rolling)
    assert (str(view.table.roll.verdict), view.table.choices) == ("✕ Failure", ())


def test_a_failure_that_is_accepted_is_a_failure(workspace, campaign, maja):
    thrown(workspace, maja, 1).finish()
    view = screen_view(workspace, campaign)
    assert (str(view.table.roll.verdict), view.table.choices) == ("✕ Failure", ())


@pytest.mark.parametrize("action", ["trouble_end", "new_scene", "new_session"])
def test_the_old_roll_leaves_the_screen(workspace, campaign, maja, action):
    do(workspace, "trouble_start", campaign, kids=(maja,), factor=2)
    thrown(workspace, maja, 6).finish()
    assert screen_view(workspace, campaign).table.roll.who == "Maja"
    do(workspace, action, campaign)
    assert screen_view(workspace, campaign).table.roll is None
    workspace.undo()
    assert screen_view(workspace, campaign).table.roll.who == "Maja"


def test_a_bought_success_does_not_tell_that_a_secret_roll_was_a_tie(workspace, campaign, maja):
    olle = add(workspace, "loop", "Olle", Kid(), campaign)
    hidden = thrown(workspace, olle, 1, secret=True, rival=maja)
    hidden.finish()
    thrown(workspace, maja, 1, rival=olle).finish()
    bought = do(workspace, "contest_buy", campaign, maja, condition="upset")

    def scores():
        return [
            (one.character, one.bought) for one in screen_view(workspace, campaign).table.table.state.scores
        ]

    assert scores() == [(maja, False)]
    assert "against the other Kid" not in str(public_entry(workspace, bought).lines())
    corrections.set_secret(workspace, hidden.entry.id, False)
    assert scores() == [(olle, False), (maja, False), (maja, True)]


def test_a_clue_shows_from_its_finding_to_the_next_public_roll(workspace, campaign, maja):
    badge, tape = (
        notebook.add_pages(
            workspace, notebook.blank_page(workspace, workspace.campaign(campaign), "clue", name)
        )
        for name in ("Badge", "Tape")
    )

    def clues():
        return [clue.name for clue in screen_view(workspace, campaign).table.clues]

    thrown(workspace, maja, 6).finish()
    assert clues() == []
    for clue in (badge, tape):
        showing.reveal(workspace, clue, on_screen=False)
    assert clues() == ["Tape", "Badge"] and screen_view(workspace, campaign).table.roll.who == "Maja"
    showing.take_back(workspace, tape)
    thrown(workspace, maja, 6, secret=True).finish()
    assert clues() == ["Badge"]
    thrown(workspace, maja, 6).finish()
    assert clues() == []


def test_the_odds_of_a_choice_do_not_depend_on_a_rivals_secret_roll(workspace, campaign, maja):
    olle, offered = add(workspace, "loop", "Olle", Kid(), campaign), []
    for rivals_face in (1, 6):
        thrown(workspace, olle, rivals_face, secret=True, rival=maja).finish()
        answer = thrown(workspace, maja, 1, rival=olle)
        offered.append(screen_view(workspace, campaign).table.choices)
        answer.finish()
        do(workspace, "new_scene", campaign)
    assert offered[0] and offered[0] == offered[1]
