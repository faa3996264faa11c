from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from core.model.errors import Refusal
from core.rules import formula_parser
from core.rules.dice import Dice, from_entry, random_source
from core.rules.odds import sum_weights

D6 = Dice("d6", 6, 3, tally="sixes")
D10 = Dice("d10", 10, 2, tally="sum")


@pytest.mark.parametrize("typed", ["6 2 5", "6,2,5", " 625 ", "6; 2 ;5", "6+2+5"])
def test_faces_as_people_type_them(typed):
    assert from_entry(D6, typed).faces == (6, 2, 5)


def test_tallies_and_the_zero_of_a_d10():
    assert from_entry(D6, "", "2").faces.count(6) == 2
    assert from_entry(D6, "", "0").faces.count(6) == 0
    assert from_entry(D10, "0 3").total == from_entry(D10, "", "13").total == 13


@pytest.mark.parametrize(
    ("dice", "faces", "tally", "cause"),
    [
        (D6, "6 2 7", "", "A d6 cannot show 7"),
        (D6, "6 2 0", "", "A d6 cannot show 0"),
        (D6, "6 2", "", "3 faces are needed, not 2"),
        (D6, "", "", "3 faces are needed, not 0"),
        (D6, "six 2 2", "", "“six” is not"),
        (D6, "1 -2 3", "", "“-2” is not"),
        (D6, "", "4", "cannot show 4 sixes"),
        (D6, "1 2 3", "1", "not both"),
        (D10, "", "21", "between 2 and 20"),
        (D10, "", "1", "between 2 and 20"),
    ],
)
def test_wrong_dice_are_refused(dice, faces, tally, cause):
    with pytest.raises(Refusal, match=cause):
        from_entry(dice, faces, tally)


def test_a_seed_repeats_and_covers_every_face():
    dice = Dice("d", 8, 60)
    assert random_source(1)(dice) == random_source(1)(dice) != random_source(2)(dice)
    assert set(random_source(1)(dice).faces) == set(range(1, 9))


def test_sums_equal_brute_force():
    counted = Counter(map(sum, product(range(1, 5), range(1, 11), range(1, 7))))
    assert {total: ways for total, ways in enumerate(sum_weights([4, 10, 6])) if ways} == counted


def test_a_formula_and_its_odds():
    formula = formula_parser.parse(" 2D6 - d4 + 1")
    totals = [a + b - c + 1 for a, b, c in product(range(1, 7), range(1, 7), range(1, 5))]
    assert (formula.least, formula.most, formula.mean) == (-1, 12, Fraction(sum(totals), len(totals)))
    for total in range(-3, 15):
        assert formula.at_least(total) == Fraction(sum(one >= total for one in totals), len(totals))


@pytest.mark.parametrize(
    "typed", ["", "7", "d", "d1", "2d6+", "2d6 3", "61d6", "40d6+40d6", "d5000", "d6+99999", "d6;x"]
)
def test_wrong_formulas_are_refused(typed):
    with pytest.raises(Refusal):
        formula_parser.parse(typed)
