"""IMPACT's reading of the dice and its odds, against the shared cases, icepool and plain counting."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from core.cli.dice_commands import read_keys
from core.games.impact import GAME
from core.model.errors import Refusal
from core.rules.dice import ListedFaces, random_source
from tests.helpers import cases

QUICK = GAME.rolls.quick


def keys(**options):
    return read_keys(GAME, [f"{key}={value}" for key, value in options.items()])


def thrown(faces, **options):
    source = ListedFaces(faces)
    roll = QUICK.roll(keys(**options), source)
    source.check_all_used()
    return roll


def icepool_odds(d6, star, wound, twist, success_from=5, twist_from=7):
    def judge(sixes_and_hits, starred, tens, twists):
        sixes, hits = sixes_and_hits
        if sixes >= 2 or starred == 6:
            return "critical"
        succeeded = (hits or starred >= success_from) and not tens
        rows = {True: ("success", "complication", "disaster"), False: ("failure", "opportunity", "disaster")}
        return rows[bool(succeeded)][min(twists, 2)]

    tallied = icepool.d6.map(lambda face: icepool.Vector((int(face == 6), int(face >= success_from))))
    plain = d6 @ tallied if d6 else icepool.Die([icepool.Vector((0, 0))])
    starred = icepool.d6.highest(star) if star else 0
    tens, twists = wound @ (icepool.d10 == 10), twist @ (icepool.d8 >= twist_from)
    result = icepool.map(judge, plain, starred, tens, twists, star=False)
    return {outcome: result.probability(outcome) for outcome in GAME.rolls.outcomes}


@pytest.mark.parametrize("case", cases("odds", "impact"), ids=lambda case: str(case["options"]))
def test_odds_cases(case):
    assert QUICK.odds(keys(**case["options"])) == {k: Fraction(v) for k, v in case["outcomes"].items()}


@pytest.mark.parametrize("case", cases("rolls", "impact"), ids=lambda case: case["why"])
def test_roll_cases(case):
    roll = thrown(case["faces"], **case["options"])
    assert {"outcome": GAME.rolls.read(roll).outcome, **QUICK.facts(roll)} == case["expect"]


@pytest.mark.parametrize("d6", [0, 1, 2, 3, 6, 11, 20])
def test_odds_equal_icepools(d6):
    for star, wound, twist in product(range(0 if d6 else 1, 3), range(3), range(5)):
        ours = QUICK.odds(keys(d6=d6, star=star, wound=wound, twist=twist))
        assert ours == icepool_odds(d6, star, wound, twist)


def test_reading_every_throw_gives_the_odds():
    pool = {"d6": 2, "star": 1, "wound": 1, "twist": 2}
    # Faces that read alike are thrown once, and weighted.
    six, ten, eight = {1: 4, 5: 1, 6: 1}, {9: 9, 10: 1}, {6: 6, 7: 1, 8: 1}
    dice = (six, six, six, ten, eight, eight)
    seen = Counter()
    for faces in product(*dice):
        weight = Fraction(1, 6**3 * 10 * 8**2)
        for die, face in zip(dice, faces, strict=True):
            weight *= die[face]
        seen[GAME.rolls.read(thrown(faces, **pool)).outcome] += weight
    assert seen == icepool_odds(**pool)


def test_seeded_frequencies_follow_the_odds():
    pool, source, throws = {"d6": 3, "star": 1, "wound": 1, "twist": 3}, random_source(7), 4000
    given = keys(**pool)
    seen = Counter(GAME.rolls.expected(QUICK.roll(given, source))[0] for _ in range(throws))
    for outcome, chance in icepool_odds(**pool).items():
        assert abs(seen[outcome] - throws * chance) < 4 * float(throws * chance * (1 - chance)) ** 0.5


@pytest.mark.parametrize(
    ("faces", "lit", "why"),
    [
        ([5, 2, 1, 3, 1, 1], [0], "The best die, a 5, succeeds"),
        ([4, 2, 1, 10, 7, 1], [4], "The best die, a 4, fails · 1 twist"),
        ([2, 6, 1, 0, 1, 1], [1, 3], "The 6 would succeed, but a wound die shows 10"),
        ([6, 6, 1, 10, 7, 1], [0, 1], "Two 6s or more · no D10 or twist changes that"),
        ([1, 1, 6, 1, 7, 8], [2, 4, 5], "A 6 on a D6* · 2 twists change nothing, but give a Spark"),
        ([6, 1, 1, 1, 7, 8], [4, 5], "2 twists: a disaster whatever the best die, and a Spark"),
    ],
)
def test_the_deciding_dice_stand_out(faces, lit, why):
    display = GAME.rolls.read(thrown(faces, d6=2, star=1, wound=1, twist=2))
    assert [face.style for face in display.dice] == ["plain", "plain", "star", "harm", "twist", "twist"]
    assert [index for index, face in enumerate(display.dice) if face.lit] == lit
    assert str(display.detail) == why


@pytest.mark.parametrize(
    ("faces", "pool", "cause"),
    [
        ([7], {"d6": 1}, "cannot show 7"),
        ([1], {"twist": 1}, "one D6"),
        ([], {"d6": 58, "twist": 3}, "60 dice"),
    ],
)
def test_impossible_throws_are_refused(faces, pool, cause):
    with pytest.raises(Refusal, match=cause):
        thrown(faces, **pool)
