from fractions import Fraction
from math import sqrt

import icepool
import pytest

from core.games import BUILT_IN
from core.games.loop import GAME
from core.games.loop.advice import creation_advice
from core.games.loop.roll import odds
from core.games.loop.sheet import Attributes, Item, Kid, Skills
from core.games.loop.time.awards import questions
from core.games.loop.variant import LOOP
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.kinds import CAMPAIGN
from core.model.log.rolls import Decision
from core.play.roster import editing, roster
from core.play.words.log_text import lines_of
from core.rules.dice import ListedFaces, random_source
from core.rules.table import SOMEONE_ELSE
from tests.helpers import add, cases, do, edit, reopened, sheet_of, start_roll, step_of, take

QUICK = GAME.rolls.quick
KEYS = {"dice": 0, "needed": 1, "rerolls": 0, "pride": 0}
MILD = ("upset", "scared", "exhausted", "injured")


def kid(**fields):
    return Kid(**{"attributes": Attributes(body=2, tech=4), "skills": Skills(sneak=1, program=3), **fields})


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "Summer")


@pytest.mark.parametrize("case", cases("odds", "loop"))
def test_odds_cases(case):
    assert QUICK.odds(Answers(KEYS | case["options"])) == {
        key: Fraction(x) for key, x in case["outcomes"].items()
    }


@pytest.mark.parametrize("case", cases("rolls", "loop"), ids=lambda case: case["why"])
def test_roll_cases(case):
    faces = ListedFaces(case["faces"])
    roll = QUICK.roll(Answers(KEYS | case["options"]), faces)
    faces.check_all_used()
    assert {"outcome": GAME.rolls.read(roll).outcome, **QUICK.facts(roll)} == case["expect"]


@pytest.mark.parametrize("dice", [1, 2, 3, 5, 8, 14])
@pytest.mark.parametrize("rerolls", [0, 1, 2])
def test_odds_equal_icepool(dice, rerolls):
    six = icepool.d6.map(lambda face: int(face == 6))
    sixes = dice @ six
    for _ in range(rerolls):
        sixes = sixes.map(lambda kept: kept + (dice - kept) @ six)
    for needed in (1, 2, 3):
        for pride in (0, 1):
            keys = {"dice": dice, "needed": needed, "rerolls": rerolls, "pride": pride}
            assert QUICK.odds(Answers(keys))["success"] == (sixes + pride).probability(">=", needed)


def test_odds_round_to_the_books_unpushed_column():
    assert [round(100 * odds.chance(6, n, 1)) for n in range(1, 11)] == [
        17,
        31,
        42,
        52,
        60,
        67,
        72,
        77,
        81,
        84,
    ]


def test_seeded_frequencies_fit_the_odds():
    source, rolls = random_source(7), 3000
    keys = KEYS | {"dice": 3, "needed": 2, "rerolls": 1}
    wins = sum(GAME.rolls.read(QUICK.roll(Answers(keys), source)).outcome == "success" for _ in range(rolls))
    each = 11 / 36
    chance = 3 * each**2 * (1 - each) + each**3
    assert abs(wins - rolls * chance) < 4 * sqrt(rolls * chance * (1 - chance))


def test_the_one_die_minimum_comes_last(workspace):
    weak = add(workspace, "loop", "A", Kid(conditions=MILD[:3], items=(Item("Rope", 2),)))
    assert step_of(start_roll(workspace, weak, trait="body", item="1:Rope"), "throw").dice[0].count == 1
    edit(workspace, weak, ("conditions",), MILD[:2])
    assert step_of(start_roll(workspace, weak, trait="body", item="1:Rope"), "throw").dice[0].count == 1


def test_what_is_shown_is_thrown_and_each_modifier_is_logged(workspace, campaign):
    roller = add(workspace, "loop", "A", kid(conditions=("scared",), iconic_item="Laptop"), campaign)
    helper = add(workspace, "loop", "Bo", kid(), campaign)
    roll = start_roll(workspace, roller, trait="program", item="iconic", helper=helper, modifier=-2)
    assert len(roll.display().dice) == 4 + 3 + 2 + 1 - 2 - 1
    assert roll.odds()[0].bars[0].chance == 1 - Fraction(5, 6) ** 7
    roll.take("throw")
    assert len(roll.entry.roll.faces("d6")) == 7
    breakdown = "Tech 4 + Program 3 + Laptop 2 + help from Bo 1 − modifier 2 − Scared 1 = 7 dice"
    assert breakdown in [line.replace("\u00a0", " ") for line in lines_of(BUILT_IN, roll.entry)]


def test_push_takes_the_condition_first_and_loses_no_die(workspace):
    one = add(workspace, "loop", "A", kid())
    roll = start_roll(workspace, one, trait="sneak", needed=2)
    take(roll, "throw", [6, 2, 3])
    assert step_of(roll, "push").chance == Fraction(11, 36)
    take(roll, "push", [1, 6], "injured")
    assert [face.value for face in roll.display().dice] == [6, 1, 6]
    assert roll.display().outcome == "success"
    assert "only once" in str(step_of(roll, "push").unavailable)
    with reopened(workspace) as later:
        assert sheet_of(later, one).conditions == ("injured",)


def test_push_needs_a_free_condition(workspace):
    roll = start_roll(workspace, add(workspace, "loop", "A", kid(conditions=("upset",))), trait="sneak")
    take(roll, "throw", [1, 1])
    for wrong in ("", "upset", "broken"):
        with pytest.raises(Refusal):
            take(roll, "push", [1, 1], wrong)
    assert len(roll.roll.moves) == 1


def test_pushing_with_four_conditions_warns_then_breaks_from_the_next_roll(workspace):
    one = add(workspace, "loop", "A", kid(conditions=MILD))
    roll = start_roll(workspace, one, trait="program")
    take(roll, "throw", [1, 2, 3])
    assert "Broken" in str(step_of(roll, "push").warning)
    take(roll, "push", [1, 2, 3], "broken")
    take(roll, "luck", [6, 1, 1])
    assert sheet_of(workspace, one).broken
    assert roll.display().outcome == "success"


def test_the_strict_reading_forbids_that_push(workspace, campaign):
    setting = GAME.settings(workspace.campaign(campaign).state)[0]
    editing.edit_document(workspace, CAMPAIGN, campaign, setting, True, ("state",))
    roll = start_roll(workspace, add(workspace, "loop", "A", kid(conditions=MILD), campaign), trait="body")
    take(roll, "throw", [1])
    with pytest.raises(Refusal, match="cannot push"):
        take(roll, "push", [6], "broken")


def test_a_broken_kid_fails_without_dice_or_recourse(workspace):
    roll = start_roll(workspace, add(workspace, "loop", "A", kid(conditions=("broken",))), trait="program")
    assert [bar.chance for bar in roll.odds()[0].bars] == [0, 0, 0, 0]
    take(roll, "throw")
    assert roll.display().outcome == "failure"
    assert all("Broken" in str(step.unavailable) for step in roll.steps())


def test_luck_and_pride_are_spent_once_even_on_a_success(workspace):
    one = add(workspace, "loop", "A", kid(luck=1))
    roll = start_roll(workspace, one, trait="sneak")
    take(roll, "throw", [6, 1, 1])
    take(roll, "pride")
    take(roll, "luck", [6, 2])
    assert "2 to spare" in str(roll.display().detail)
    assert (sheet_of(workspace, one).luck, sheet_of(workspace, one).pride_used) == (0, True)
    roll.finish()
    second = start_roll(workspace, one, trait="sneak")
    take(second, "throw", [1, 1, 1])
    assert [str(step.unavailable) for step in second.steps()] == [
        "",
        "No Luck left.",
        "Pride is already used.",
    ]


def test_no_reroll_when_every_die_shows_six(workspace):
    roll = start_roll(workspace, add(workspace, "loop", "A", kid()), trait="body", needed=3)
    take(roll, "throw", [6, 6])
    assert [step.id for step in roll.steps() if not step.unavailable] == ["pride"]


def test_a_threat_gives_a_second_condition_and_one_to_the_helper(workspace, campaign):
    one = add(workspace, "loop", "A", kid(), campaign)
    helper = add(workspace, "loop", "B", kid(conditions=MILD), campaign)
    roll = start_roll(workspace, one, trait="body", helper=helper, threat=True)
    take(roll, "throw", [1, 2, 3])
    take(roll, "push", [1, 2, 3], "upset")
    roll.decide("condition", Decision(choice="injured"))
    roll.finish()
    assert sheet_of(workspace, one).conditions == ("upset", "injured")
    assert sheet_of(workspace, helper).conditions == (*MILD, "broken")
    workspace.undo()
    assert (sheet_of(workspace, one).conditions, sheet_of(workspace, helper).conditions) == ((), MILD)


def test_consequences_meet_the_sheet_as_it_is_at_the_end(workspace):
    one = add(workspace, "loop", "A", kid())
    roll = start_roll(workspace, one, trait="body", threat=True, helper=SOMEONE_ELSE, helper_name="Lou")
    take(roll, "throw", [1, 2, 3])
    assert "Lou takes a condition too" in str(roll.consequences()[1][0].label)
    roll.decide("condition", Decision(choice="scared"))
    edit(workspace, one, ("conditions",), MILD)
    roll.finish()
    assert sheet_of(workspace, one).broken


def test_a_lost_iconic_item_and_a_broken_helper_give_nothing(workspace, campaign):
    one = add(workspace, "loop", "A", kid(iconic_item="Bike", iconic_lost=True), campaign)
    helper = add(workspace, "loop", "B", kid(conditions=("broken",)), campaign)
    assert len(start_roll(workspace, one, trait="body", item="iconic", helper=helper).display().dice) == 2


def test_creation_advice():
    made = kid(type="geek", age=12, skills=Skills(program=4, sneak=2, calculate=2))
    assert list(map(str, creation_advice(LOOP, made))) == [
        "4 attribute points left",
        "2 skill points left",
        "Sneak starts at 1 at most",
        "Program starts at 3 at most",
    ]
    assert all(creation_advice(LOOP, example) == [] for example in GAME.example().sheets.values())


def test_luck_follows_age(workspace):
    one = add(workspace, "loop", "A")
    edit(workspace, one, ("age",), 10)
    assert sheet_of(workspace, one).luck == 5
    do(workspace, "finish_creation", actor=one)
    do(workspace, "birthday", actor=one, attribute="mind")
    older = sheet_of(workspace, one)
    assert (older.age, older.luck, older.attributes.mind) == (11, 4, 2)
    edit(workspace, one, ("age",), 17)
    assert sheet_of(workspace, one).luck == 0


def test_five_xp_buys_a_level(workspace):
    one = add(workspace, "loop", "A", kid(xp=9))
    do(workspace, "train", actor=one, skill="program")
    assert (sheet_of(workspace, one).xp, sheet_of(workspace, one).skills.program) == (4, 4)
    with pytest.raises(Refusal, match="costs 5 XP"):
        do(workspace, "train", actor=one, skill="program")


def test_a_fifth_condition_outside_a_roll_is_broken(workspace):
    one = add(workspace, "loop", "A", kid(conditions=MILD))
    do(workspace, "take_condition", actor=one)
    assert sheet_of(workspace, one).broken


def test_time_passing(workspace, campaign):
    worn = kid(luck=0, pride_used=True, iconic_lost=True, conditions=("upset",), items=(Item("Rope"),), xp=8)
    a, b = (add(workspace, "loop", name, worn, campaign) for name in "AB")
    away = add(workspace, "loop", "C", worn, campaign, absent=True)
    do(workspace, "anchor_scene", campaign, kid=b)
    assert [sheet_of(workspace, one).conditions for one in (a, b)] == [("upset",), ()]
    with pytest.raises(Refusal, match="two Kids"):
        do(workspace, "hideout_scene", campaign, kids=(a,))
    do(
        workspace,
        "end_session",
        campaign,
        same=False,
        **{f"{question}_kids": (a,) for question in questions(LOOP)},
    )
    assert [sheet_of(workspace, one).xp for one in (a, b, away)] == [13, 8, 8]
    do(workspace, "new_mystery", campaign, drop_items=True, **{a: "A new Pride"})
    fresh = sheet_of(workspace, a)
    assert (fresh.luck, fresh.pride, fresh.pride_used, fresh.iconic_lost) == (0, "A new Pride", False, False)
    assert fresh.conditions == fresh.items == ()
    do(workspace, "new_session", campaign)
    assert [sheet_of(workspace, one).luck for one in (a, b, away)] == [3, 3, 3]
    assert workspace.campaign(campaign).session == 2
    workspace.undo()
    assert (sheet_of(workspace, a).luck, workspace.campaign(campaign).session) == (0, 1)


def test_time_passes_for_a_lone_kid_alone(workspace):
    mine, other = (add(workspace, "loop", name, kid(luck=0, conditions=("upset",))) for name in "AB")
    do(workspace, "new_session", actor=mine)
    do(workspace, "hideout_scene", actor=mine)
    assert (sheet_of(workspace, mine).luck, sheet_of(workspace, mine).conditions) == (3, ())
    assert (sheet_of(workspace, other).luck, sheet_of(workspace, other).conditions) == (0, ("upset",))
    assert workspace.character(mine).session == 2


def test_the_log_tells_the_luck_that_a_young_kid_spent(workspace):
    roll = start_roll(workspace, add(workspace, "loop", "A", kid(age=10, luck=5)), trait="body")
    take(roll, "throw", [1, 1])
    take(roll, "luck", [1, 1])
    roll.finish()
    assert any("A is down to 4 Luck points." in line for line in lines_of(BUILT_IN, roll.entry))
