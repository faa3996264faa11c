"""What a Brigades roll costs and says so, which way it moves clocks, and the obstacles that it faces."""

import pytest
from msgspec.structs import replace

from core.games import BUILT_IN
from core.games.brigades.sheet import Bases, Brigadiste, Tool, burn_fatigue
from core.model.documents import Clock
from core.model.log.rolls import Decision
from core.play.roster import editing, roster
from core.play.words.log_text import lines_of, summarise
from tests.helpers import add, sheet_of, start_roll, take

NADIA = Brigadiste(bases=Bases(exp=20), tools=(Tool("Van", 3),), forme=4, max_forme=4, fatigue=4)
# With a base of 20 and a modifier of 10.
D60 = {"major": 5, "partial": 25, "failure": 50, "catastrophe": 58}


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "brigades", "Docks")


@pytest.fixture
def nadia(workspace, campaign):
    return add(workspace, "brigades", "Nadia", NADIA, campaign)


def rolled(workspace, character, outcome, *before, **options):
    rolling = start_roll(workspace, character, modifier=10, **options)
    take(rolling, "all", [*before, D60[outcome]])
    assert rolling.display().outcome == outcome
    return rolling


def offered(rolling):
    return {one.id: one for one, _ in rolling.consequences()}


@pytest.mark.parametrize("sides", [20, 12, 10, 8, 6, 4])
def test_only_a_1_on_the_fatigue_die_costs_forme(sides):
    left = [burn_fatigue(replace(NADIA, fatigue=sides), face).forme for face in range(1, sides + 1)]
    assert left == [3] + [4] * (sides - 1)


@pytest.mark.parametrize("outcome", D60)
def test_each_cost_paid_is_shown_and_not_offered_again(workspace, nadia, outcome):
    rolling = rolled(workspace, nadia, outcome, 2, 1, four_r=True, fatigue=True)
    assert str(rolling.display().story).endswith(
        "Cost: this scene’s 4R · Fatigue d4 → Exhausted · 1 Forme lost, for the 1 on the Fatigue die."
    )
    about_forme = [str(one.label) for one in offered(rolling).values() if "Forme" in str(one.label)]
    assert about_forme == ["A serious wound: lose 1 more Forme"] * (outcome == "catastrophe")
    rolling.finish()
    assert sheet_of(workspace, nadia).forme == 3


def test_a_cost_is_shown_before_the_d60_and_a_2_costs_no_forme(workspace, nadia):
    rolling = start_roll(workspace, nadia, fatigue=True)
    take(rolling, "d10s", [2])
    assert str(rolling.display().story) == "Cost: Fatigue d4 → Exhausted."
    assert sheet_of(workspace, nadia).forme == 4


def test_no_obstacle_goes_on_to_another_roll(workspace, campaign, nadia):
    other = add(workspace, "brigades", "Maëlle", NADIA, campaign)
    rolling = rolled(workspace, nadia, "failure", obstacle="high", avatar_name="V", second_obstacle="n1")
    rolling.finish()
    for following in (start_roll(workspace, other), start_roll(workspace, nadia), rolling.successor(other)):
        assert following.roll.pool.fixed == 20


@pytest.mark.parametrize(
    ("options", "tags"),
    [
        ({"obstacle": "high"}, ["avatar (−15)"]),
        ({"obstacle": "n1", "second_obstacle": "n3"}, ["obstacle (−5)", "obstacle (−10)"]),
        ({"obstacle": "high", "avatar_name": "Valmont"}, ["against Valmont (−15)"]),
    ],
)
def test_the_log_lists_each_obstacle(workspace, nadia, options, tags):
    entry = rolled(workspace, nadia, "failure", **options).entry
    assert list(map(str, summarise(BUILT_IN, entry).display.tags[1:])) == tags


@pytest.mark.parametrize(
    ("side", "filled", "outcome", "left"),
    [
        ("opposition", 0, "major", None),
        ("opposition", 3, "major", 1),
        ("players", 0, "major", 2),
        ("players", 6, "major", None),
        ("", 0, "major", None),
        ("", 3, "major", 1),
        ("opposition", 3, "partial", 4),
        ("opposition", 6, "failure", None),
        ("players", 3, "partial", 2),
        ("players", 0, "failure", None),
        ("", 3, "partial", 4),
    ],
)
def test_a_clock_moves_only_for_the_side_that_earned_it(
    workspace, campaign, nadia, side, filled, outcome, left
):
    editing.put_clock(workspace, campaign, Clock("c", "Clock", 6, filled, side=side))
    rolling = rolled(workspace, nadia, outcome)
    moves = [one for key, one in offered(rolling).items() if key.startswith("clock")]
    assert sum(len(one.choices) for one in moves) == (left is not None)
    for one in moves:
        rolling.decide(one.id, replace(one.default, ticked=True))
    rolling.finish()
    assert workspace.campaign(campaign).clocks[0].filled == (filled if left is None else left)


@pytest.mark.parametrize(
    ("outcome", "prices"),
    [
        ("partial", ["clock", "tool", "used_up", "strained", "incomplete", "delay", "note"]),
        ("failure", ["clock", "worse_now", "worse_later", "note"]),
        ("catastrophe", ["forme", "tool", "destroyed", "exposed", "alliance", "note"]),
    ],
)
def test_each_setback_offers_its_own_prices_unticked(workspace, campaign, nadia, outcome, prices):
    editing.put_clock(workspace, campaign, Clock("c", "Clock", 6, 2))
    rolling = rolled(workspace, nadia, outcome)
    assert [(one.id, decision.ticked) for one, decision in rolling.consequences()] == [
        (key, False) for key in prices
    ]


def test_the_log_keeps_the_prices_that_were_ticked(workspace, nadia):
    rolling = rolled(workspace, nadia, "partial")
    rolling.decide("delay", Decision(words="until dawn"))
    rolling.decide("strained", Decision())
    rolling.decide("incomplete", Decision(False, words="dropped"))
    rolling.finish()
    assert list(map(str, summarise(BUILT_IN, rolling.entry).changes)) == [
        "A relationship is strained.",
        "It causes a delay: until dawn.",
    ]
    assert "dropped" not in str(lines_of(BUILT_IN, rolling.entry))


def test_the_example_has_a_clock_on_each_side(workspace):
    roster.add_examples(workspace)
    [header] = [one for one in workspace.campaigns() if one.game == "brigades"]
    assert [clock.side for clock in workspace.campaign(header.id).clocks[:2]] == ["opposition", "players"]
