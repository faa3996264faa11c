"""Countdowns, and the colours of a party."""

import random

import pytest
from msgspec.structs import replace

from core.games import BUILT_IN
from core.model.colours import party_colours
from core.model.documents import COLOURS, Clock
from core.model.errors import Refusal
from core.model.kinds import CHARACTER
from core.play.roster import editing, roster
from core.play.table import clocks
from core.play.words.log_text import summarise
from core.public.log import public_log
from core.public.table import public_table
from core.storage.library import LogScope


def countdown(workspace, secret):
    campaign = roster.create_campaign(workspace, "loop", "Summer")
    editing.put_clock(workspace, campaign, Clock("c", "Doom", 3, 0, secret, "Birds\nCats\nTower"))
    return campaign


def told_to_players(workspace, campaign):
    log = public_log(workspace, workspace.whole_log(LogScope(campaign)))
    return repr((public_table(workspace, campaign), [one.lines() for one in log]))


def test_a_move_is_logged_with_its_steps_and_a_full_clock_says_so(workspace):
    campaign = countdown(workspace, secret=True)
    for filled in (1, 1, 3):
        clocks.move_clock(workspace, campaign, "c", filled)
    lines = [str(summarise(BUILT_IN, entry).changes[0]) for entry in workspace.log(LogScope(campaign))]
    assert lines == ["The clock “Doom” is full: Cats. Tower.", "The clock “Doom” moves to 1 of 3: Birds."]
    assert list(public_log(workspace, workspace.whole_log(LogScope(campaign)))) == []
    workspace.undo()
    assert workspace.campaign(campaign).clocks[0].filled == 1


def test_players_read_only_the_steps_that_stand_reached(workspace):
    campaign = countdown(workspace, secret=False)
    for filled, known in ((1, ["Birds"]), (3, ["Birds", "Cats", "Tower"]), (2, ["Birds", "Cats"])):
        clocks.move_clock(workspace, campaign, "c", filled)
        told = told_to_players(workspace, campaign)
        assert [step for step in ("Birds", "Cats", "Tower") if step in told] == known
        assert public_table(workspace, campaign).clocks[0].steps == tuple(known)


def test_a_clock_grows_for_its_steps_up_to_the_limit():
    assert clocks.with_steps(Clock("c", size=2), "a\n\nc\n\n").size == 3
    with pytest.raises(Refusal, match="at most 24"):
        clocks.with_steps(Clock("c"), "step\n" * 25)


@pytest.mark.parametrize("seed", range(3))
def test_colours_differ_in_a_party_and_stay_as_others_come_and_go(workspace, seed):
    dice = random.Random(seed)
    campaigns = [roster.create_campaign(workspace, "loop", name) for name in "AB"]
    before = {}
    for number in range(30):
        here, there = dice.sample(campaigns, 2)
        party, others = (workspace.table(one).characters for one in (here, there))
        deed = dice.choice(("create", "copy", "move", "delete")) if party else "create"
        if deed == "delete":
            roster.delete(workspace, CHARACTER, dice.choice(party).id)
        elif deed == "move" and len(others) < COLOURS:
            roster.move_character(workspace, dice.choice(party).id, there)
        elif deed == "copy" and len(party) < COLOURS:
            roster.duplicate(workspace, CHARACTER, dice.choice(party).id)
        elif len(party) < COLOURS:
            roster.create_character(workspace, "loop", f"Kid {dice.random()} {number}", here)
        now = {}
        for campaign in campaigns:
            colours = party_colours(workspace.table(campaign).characters)
            assert [card.colour for card in public_table(workspace, campaign).party] == [
                colours[one.id] for one in workspace.table(campaign).characters
            ]
            assert len(set(colours.values())) == len(colours)
            now |= {(campaign, one): colour for one, colour in colours.items()}
        assert all(now[key] == before[key] for key in now.keys() & before.keys())
        before = now


@pytest.mark.parametrize("stored", [None, 3])
def test_a_party_with_no_colours_or_the_same_ones_is_still_told_apart(workspace, stored):
    one = workspace.character(roster.create_character(workspace, "loop", "Ana"))
    party = [replace(one, id=f"kid{number}", colour=stored) for number in range(COLOURS)]
    assert sorted(party_colours(party).values()) == list(range(COLOURS))
    assert party_colours(party) == party_colours(party[::-1])
