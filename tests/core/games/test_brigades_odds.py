import json
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cli.dice_commands import read_keys
from core.cli.main import main
from core.games.brigades import GAME
from core.games.brigades.roll import odds
from core.rules.dice import ListedFaces, random_source
from tests.helpers import cases

RULES = GAME.rolls
AMOUNTS = (5, 6, 10, 12, 15, 20, 30)


def by_the_book(base, total, face):
    threshold = min(54, max(1, total))
    if face >= 55:
        return "catastrophe"
    if face > threshold:
        return "failure"
    if 2 * face <= base:
        return "major"
    return "strong" if face <= base else "partial"


def pairs(options):
    return [f"{k}={','.join(map(str, v)) if isinstance(v, list) else v}" for k, v in options.items()]


def keys(**options):
    return read_keys(GAME, pairs(options))


def printed(capsys, *words):
    assert main([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("case", cases("odds", "brigades"))
def test_odds_cases(case, capsys):
    assert printed(capsys, "odds", "brigades", *pairs(case["options"]))["outcomes"] == case["outcomes"]


@pytest.mark.parametrize("case", cases("rolls", "brigades"), ids=lambda case: case["why"])
def test_roll_cases(case, capsys):
    faces = ",".join(map(str, case["faces"]))
    told = printed(capsys, "roll", "brigades", *pairs(case["options"]), "--faces", faces)
    assert told == case["expect"] | {"faces": case["faces"]}


@given(
    base=st.integers(0, 60),
    skill=st.integers(0, 12),
    tools=st.lists(st.sampled_from(AMOUNTS), max_size=2),
    obstacles=st.lists(st.sampled_from(AMOUNTS), max_size=2),
    four_r=st.sampled_from((0, 4, 6, 8, 12)),
    fatigue=st.sampled_from((0, 4, 6, 8, 10, 12, 20)),
)
def test_odds_equal_icepools(base, skill, tools, obstacles, four_r, fatigue):
    total = skill @ icepool.d10 + base + sum(tools) - sum(obstacles)
    for sides in filter(None, (four_r, fatigue)):
        total += icepool.d(sides)
    die = icepool.map(lambda total, face: by_the_book(base, total, face), total, icepool.d(60))
    ours = RULES.quick.odds(
        keys(base=base, skill=skill, tools=tools, obstacles=obstacles, four_r=four_r, fatigue=fatigue)
    )
    assert ours == {name: Fraction(die.quantity(name), die.denominator()) for name in RULES.outcomes}


def test_bands_for_every_base_threshold_and_d60():
    for base, threshold in product(range(61), range(1, 55)):
        book = [by_the_book(base, threshold, face) for face in range(1, 61)]
        assert [odds.outcome_of(base, threshold, face, 54) for face in range(1, 61)] == book
        assert [name for name, band in odds.bands(base, threshold, 54).items() for _ in band] == book
        assert odds.outcomes(base, threshold, (), 54) == {
            n: Fraction(book.count(n), 60) for n in RULES.outcomes
        }


def test_seeded_frequencies_follow_the_odds():
    chosen = keys(base=21, skill=3, tools=[10], obstacles=[12], four_r=6, fatigue=8)
    source, rolls = random_source(60), 2000
    seen = Counter(RULES.read(RULES.quick.roll(chosen, source)).outcome for _ in range(rolls))
    for name, chance in RULES.quick.odds(chosen).items():
        assert abs(seen[name] - rolls * chance) < 4 * (rolls * chance * (1 - chance)) ** 0.5


@pytest.mark.parametrize(("dice", "mean"), [(1, 5.5), (2, 11), (3, 16.5), (4, 22)])
def test_the_texts_average_for_each_pool(dice, mean):
    assert odds.success(RULES.quick.odds(keys(base=10, skill=dice))) * 60 - 10 == mean


def test_a_crushed_threshold_keeps_one_chance_in_sixty():
    assert odds.success(RULES.quick.odds(keys(base=5, skill=1, obstacles=[30, 30]))) == Fraction(1, 60)


@pytest.mark.parametrize(
    ("options", "faces", "bands"),
    [
        ({"base": 21, "skill": 1}, [5, 30], [(1, 10), (11, 21), (22, 26), (27, 54), (55, 60)]),
        ({"base": 20, "skill": 1, "obstacles": [20]}, [3, 30], [(1, 3), (4, 54), (55, 60)]),
        ({"base": 60}, [30], [(1, 30), (31, 54), (55, 60)]),
    ],
)
def test_the_scale_leaves_out_empty_bands(options, faces, bands):
    scale = RULES.read(RULES.quick.roll(keys(**options), ListedFaces(faces))).scale
    assert [(band.first, band.last) for band in scale.bands] == bands
    assert scale.mark == 30


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["tools=5,6,10"], "2 values at most"),
        (["obstacles=7"], "one of 5, 6, 10"),
        (["base=61"], "0 to 60"),
        (["four_r=10"], "one of 0, 4, 6, 8, 12"),
        (["four_r=6", "--faces", "7,30"], "A d6 cannot show 7"),
        (["--faces", "61"], "A d60 cannot show 61"),
    ],
)
def test_wrong_keys_are_refused(words, cause, capsys):
    assert main(["--lang", "en", "roll", "brigades", *words]) == 2
    assert cause in capsys.readouterr().err
