from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from core.games import BUILT_IN
from core.games.own.roll import paying
from core.games.own.roll.odds import chances
from core.games.own.roll.work import TooMuchWork
from core.games.own.trial import Trial, odds_by_trait
from core.model.forms.answers import Answers
from core.model.log.rolls import Thrown
from core.rules.dice import ListedFaces, random_source
from core.rules.table import Table
from tests.core.own.support import LAST, game_with, passing, sample


class NeedsDice(Exception):
    pass


def enumerated(play, most=160):
    """Plays every way in which the dice can fall. `play` takes a source of faces and returns a reader."""
    outcomes, flags, waiting, played = Counter(), Counter(), [((), Fraction(1))], 0
    while waiting:
        throws, chance = waiting.pop()
        left = iter(throws)

        def source(dice, left=left):
            if (faces := next(left, None)) is None:
                raise NeedsDice(dice)
            return Thrown(dice.kind, dice.sides, faces)

        assume((played := played + 1) + len(waiting) < most)
        try:
            reader = play(source)
        except NeedsDice as need:
            dice = need.args[0]
            assume(dice.sides**dice.count < most)
            # No formula can tell the order of a group's dice.
            every = Counter(
                tuple(sorted(one)) for one in product(range(1, dice.sides + 1), repeat=dice.count)
            )
            waiting += [((*throws, one), chance * n / dice.sides**dice.count) for one, n in every.items()]
        else:
            outcomes[reader.outcome.of.id] += chance
            flags.update({one.of.id: chance for one in reader.flags})
    return outcomes, flags


def possible(odds):
    return +Counter(odds.outcomes), +Counter(odds.flags)


@st.composite
def definitions(draw):
    # Evenly drawn: Hypothesis' own leaning to the simplest would seldom reach a step's rarer keys.
    chance = Random(draw(st.integers(0, 10**9)))

    def one(*choices):
        return chance.choice(choices)

    groups = one(["a"], ["a", "b"], ["a", "b"])

    def test_of(group, *names):
        return f"{group} {one('<', '>=', '=', '!=')} {one(2, 1, 3, 'trait', *names)}"

    def reading(*names):
        group = one(*groups)
        each = one(group, group, f"pick({group}, 2, 0, 1)", f"-{group}", f"{group} * {one(2, *names)}")
        return one(
            f"count({test_of(group, *names)})",
            f"sum({each})",
            f"highest({each})",
            f"lowest({each})",
            f"{one('highest', 'lowest')}({each}, {one(2, 0, 'trait', *names)})",
        )

    def amount(*names):
        form = one(
            "{} + {}", "{}", "{} - {}", "max({}, {})", "min({}, {})", "if(trait > 1, {}, {})", "{} / {}"
        )
        return form.format(reading(*names), reading())

    def step(name):
        made = {
            "id": name,
            "times": one(1, 2, "luck"),
            "if": one("1", "1", "not odd", "luck > 0", "v > 0", "no"),
        }
        made["cost"] = one(
            [], ["luck -= 1"], ["tick(harm)"], ["luck -= count(a = 1)", "luck -= harm"], ["heat += 1"]
        )
        rerolls = [one(test_of(group), group, test_of(group, "v")) for group in groups if one(1, 1, 0)]
        made |= {"reroll": rerolls, **one({}, {"most": 1}, {"most": "trait"})} if rerolls else {}
        return (
            made
            | one({}, {}, {"add": {one(*groups): one(1, "count(a = 1)")}})
            | one({}, {}, {"best_of": "w"})
        )

    kinds = [{"sides": 3}, {"sides": 2}, {"faces": [-1, 0, 1]}, {"faces": [2, 1, 1]}, {"sides": "trait"}]
    dice = [{"id": group, "count": one(2, 2, 1, "trait - 1"), **one(*kinds)} for group in groups]
    dice[0] |= one(*[{}] * 7, {"count": 1, "explode": True})
    fields = [
        {"id": "luck", "kind": "counter", "max": 3, "start": one(2, 1, 0)},
        {"id": "heat", "kind": "counter", "max": 1, "shared": True},
        {"id": "harm", "kind": "boxes", "choices": [{"id": "cut"}]},
    ]
    return game_with(
        fields,
        option=[{"id": "dare", "kind": "box", "start": one(False, True), "cost": ["luck -= 1"]}],
        dice=dice,
        value=[
            {"id": "v", "value": amount()},
            {
                "id": "w",
                "value": f"{one('v', amount(), amount('v', 'push'))} + {one(0, 'push', 'luck', 'dare')}",
            },
        ],
        outcome=[
            {"id": "yes", "tone": "good", "if": f"w >= {one(3, 2, 4, 1)}"},
            {"id": "ouch", "tone": one("dire", "mixed"), "if": f"{reading()} = 1 {one('and', 'or')} v < 2"},
            LAST,
        ],
        flag=[{"id": "odd", "if": f"mod({reading()}, 2)"}],
        step=[step("push"), step("again")],
    )


STEPS = st.sampled_from([["push"], ["push", "again"], ["again", "push"], ["push", "push"]])


@settings(max_examples=50)
@given(definitions(), st.sampled_from([2, 3, 1, 0]), STEPS)
def test_odds_equal_a_plain_enumeration_of_the_same_rolls(definition, trait, steps):
    trial = Trial(definition, given={"trait": trait})
    played = enumerated(lambda source: trial.standing(trial.roll(source, steps)).reader)
    assert possible(trial.odds(steps)) == played


@settings(max_examples=150)
@given(definitions(), st.sampled_from([2, 3, 1]), st.integers(0, 99), st.sampled_from([[], ["again"]]))
def test_the_odds_on_a_steps_card_equal_those_of_taking_it(definition, trait, seed, before):
    trial = Trial(definition, given={"trait": trait})
    roll = trial.roll(random_source(seed), before)
    purse = paying.purse_now(trial.plan, Table(), roll)
    for index, step in enumerate(trial.offered(roll)):
        if not step.unavailable:
            played = enumerated(
                lambda source, step=step: trial.standing(trial.taken(roll, step, source)).reader
            )
            assert possible(chances(trial.standing(roll), [index], purse)) == played


def numbers(*ids):
    return [{"id": one, "kind": "number"} for one in ids]


LOOP = game_with(
    option=numbers("size", "needed"),
    dice=[{"id": "pool", "count": "max(1, size)", "sides": 6}],
    outcome=[{"id": "success", "if": "count(pool = 6) + pride >= needed"}, {"id": "failure", "tone": "bad"}],
    step=[{"id": "push", "reroll": ["pool < 6"], "times": 2}, {"id": "pride"}],
)
BRIGADES = game_with(
    option=numbers("base", "skill", "four_r", "fatigue", "modifier"),
    dice=[
        {"id": "skills", "count": "skill", "sides": 10},
        {"id": "r", "sides": "four_r"},
        {"id": "tired", "sides": "fatigue"},
        {"id": "d60", "sides": 60},
    ],
    value=[
        {"id": "threshold", "value": "max(1, min(54, base + modifier + sum(skills) + sum(r) + sum(tired)))"},
        {"id": "face", "value": "sum(d60)"},
    ],
    outcome=[
        {"id": "catastrophe", "if": "face >= 55"},
        {"id": "failure", "if": "face > threshold"},
        {"id": "major", "if": "face <= base / 2"},
        {"id": "strong", "if": "face <= base"},
        {"id": "partial"},
    ],
)
IMPACT = game_with(
    option=numbers("d6", "star", "wound", "twist"),
    dice=[
        {"id": "plain", "count": "d6", "sides": 6},
        {"id": "stars", "count": "star", "sides": 6},
        {"id": "wounds", "count": "wound", "sides": 10},
        {"id": "chaos", "count": "twist", "sides": 8},
    ],
    value=[
        {"id": "hit", "value": "max(highest(plain), highest(stars)) >= 5 and not count(wounds = 10)"},
        {"id": "twists", "value": "count(chaos >= 7)"},
    ],
    outcome=[
        {"id": "critical", "if": "count(plain = 6) >= 2 or count(stars = 6)"},
        {"id": "disaster", "if": "twists >= 2"},
        {"id": "complication", "if": "hit and twists"},
        {"id": "success", "if": "hit"},
        {"id": "opportunity", "if": "twists"},
        {"id": "failure"},
    ],
)


def agrees(game_id, keys, trial, steps=()):
    rules = BUILT_IN[game_id].rolls
    assert trial.odds(steps).outcomes == rules.quick.odds(Answers(keys))
    for seed in range(8):
        theirs = rules.quick.roll(Answers(keys), random_source(seed))
        by_sides = [group for move in theirs.moves for group in move.thrown]

        def same_faces(dice, left=by_sides):
            found = next(one for one in left if (one.sides, len(one.faces)) == (dice.sides, dice.count))
            left.remove(found)
            return Thrown(dice.kind, dice.sides, found.faces)

        assert (
            trial.standing(trial.roll(same_faces, steps)).reader.outcome.of.id == rules.read(theirs).outcome
        )


@pytest.mark.parametrize(
    ("dice", "needed", "rerolls", "pride"), [(1, 1, 0, 0), (5, 2, 1, 0), (14, 3, 2, 1), (60, 3, 2, 0)]
)
def test_the_loop_in_the_format(dice, needed, rerolls, pride):
    keys = {"dice": dice, "needed": needed, "rerolls": rerolls, "pride": pride}
    trial = Trial(LOOP, given={"size": dice, "needed": needed})
    agrees("loop", keys, trial, ["push"] * rerolls + ["pride"] * pride)


@pytest.mark.parametrize(
    ("base", "skill", "four_r", "fatigue"), [(20, 0, 0, 0), (7, 3, 6, 0), (21, 7, 12, 20)]
)
def test_brigades_in_the_format(base, skill, four_r, fatigue):
    keys = {"base": base, "skill": skill, "four_r": four_r, "fatigue": fatigue}
    agrees("brigades", keys | {"obstacles": (30,)}, Trial(BRIGADES, given=keys | {"modifier": -30}))


@pytest.mark.parametrize("counts", [(1, 0, 0, 0), (3, 1, 1, 2), (10, 2, 2, 4)])
def test_impact_in_the_format(counts):
    keys = dict(zip(("d6", "star", "wound", "twist"), counts, strict=True))
    agrees("impact", keys, Trial(IMPACT, given=keys))


def test_exploding_dice_and_the_best_of_two_throws_agree_with_icepool():
    dice = [{"id": "a", "sides": 12, "explode": True}, {"id": "b", "sides": 6, "explode": True}]
    game = game_with(
        dice=dice,
        value=[{"id": "best", "value": "max(sum(a), sum(b))"}],
        outcome=[{"id": "feat", "tone": "great", "if": "best >= 14"}, *passing("best >= 9")],
        step=[{"id": "retry", "reroll": ["a", "b"], "best_of": "best"}],
    )
    best = icepool.highest(icepool.d12.explode(depth=9), icepool.d6.explode(depth=9))
    final = best.map(lambda first: first if first >= 9 else icepool.highest(best, first))
    assert Trial(game).odds(["retry"]).outcomes["feat"] == final.probability(">=", 14)


def test_a_die_explodes_nine_times_at_most():
    trial = Trial(game_with(dice=[{"id": "a", "sides": 2, "explode": True}], outcome=passing("sum(a) = 20")))
    assert trial.odds().outcomes["yes"] == Fraction(1, 2**10)
    assert trial.standing(trial.roll(ListedFaces([2] * 10))).reader.outcome.of.id == "yes"


@pytest.mark.parametrize("test", ["sum(a) > 9", "highest(a, 30) > 9", "count(a = best) > 1"])
def test_past_the_budget_the_dice_still_roll(test):
    dice = [{"id": "a", "count": 60, "sides": 1000, "explode": True}]
    trial = Trial(game_with(dice=dice, value=[{"id": "best", "value": "highest(a)"}], outcome=passing(test)))
    with pytest.raises(TooMuchWork):
        trial.odds()
    assert trial.standing(trial.roll(random_source(1))).settled


def test_a_chart_covers_the_range_of_the_traits():
    assert list(odds_by_trait(sample("dread"))) == list(range(2, 11))
    chart = odds_by_trait(sample("heist"))
    assert {trait: odds.outcomes["failure"] for trait, odds in chart.items()} == {
        0: Fraction(3, 4),
        **{trait: Fraction(1, 2**trait) for trait in range(1, 5)},
    }


@pytest.mark.parametrize(("count", "keep", "explode"), [(10, 5, False), (4, 2, True)])
def test_keeping_the_best_few_agrees_with_icepool(count, keep, explode):
    dice = [{"id": "a", "count": count, "sides": 10, "explode": explode}]
    game = game_with(dice=dice, outcome=passing(f"highest(a, {keep}) >= 31"))
    die = icepool.d10.explode(depth=9 * explode)
    assert Trial(game).odds().outcomes["yes"] == die.highest(count, keep).probability(">=", 31)


def test_keeping_the_worst_few_beside_a_count():
    dice = [{"id": "a", "count": 4, "faces": [1, 2, 2, 5]}, {"id": "b", "sides": 2}]
    trial = Trial(game_with(dice=dice, outcome=passing("lowest(a, 2) + count(a = 5) > 2 + highest(b)")))
    every = list(product((1, 2, 2, 5), repeat=4))
    passes = sum(sum(sorted(one)[:2]) + one.count(5) > 2 + b for one in every for b in (1, 2))
    assert trial.odds().outcomes["yes"] == Fraction(passes, 2 * len(every))
