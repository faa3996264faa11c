"""Dice formulas: how they are read, their odds against icepool, and what the log keeps."""

import json
from fractions import Fraction

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import Die, d

from core.cli import main
from core.games import BUILT_IN
from core.model.errors import Refusal
from core.model.log.plain_roll import PlainRoll
from core.play.rolls import plain_dice
from core.play.words.log_text import lines_of
from core.play.words.plain_display import plain_display
from core.rules.dice import ListedFaces
from core.rules.formula import Formula
from core.rules.formula_parser import parse

SPELLINGS = {
    "2d6": "2D6|2 d 6|2dés6|2 dés 6|2des6|2dé6|2de6|2 dés à 6 faces|2 dés de 6|deux dés|2D|two d6|2 dice|2d6s"
    "|/r 2d6|!roll 2d6|lance 2d6|[[2d6]]|２ｄ６|+2d6|(2d6)|2d6.",
    "2d6−1": "2d6 + -1|2d6 – 1|2d6+(-1)|-1+2d6|2d6 moins 1|2d6 minus 1|2d6-2--1",
    "1d100": "d%|1D%|d00|un dé 100",
    "d66": "d66|1D66",
    "d66+d66": "2d66",
    "4d6kh3": "4d6kh3|4d6k3|4D6 KH 3|4d6dl1|4d6dl|4d6d1|4d6-L|4d6 drop lowest|4d6 keep highest 3|4d6 keep 3"
    "|4d6 garder les 3 meilleurs|4d6 sans le plus bas|4d6, drop the lowest|4d6g3"
    "|4d6 (garder les 3 meilleurs)|4d6 best 3|4d6 les 3 meilleurs|4d6b3|4d6H3",
    "2d20kl1+3": "2d20kl+3|2d20dh1+3|d20+3 disadvantage|1d20 désavantage + 3|2d20 garde le pire + 3",
    "2d20kh1": "2d20kh|2d20H|2d20 meilleur|d20 adv|d20 avec avantage",
    "3d6×10": "3d6*10|3d6x10|3D6 × 10|10*3d6|3d6 fois 10",
    "2d6×5+30": "(2d6+6)*5|5x(2d6+6)",
    "1d6÷2": "d6/2|d6*0,5",
    "1d8+1d6": "d8+d6|1d8 et 1d6|1d8 plus 1d6",
    "4dF": "4dF|4df",
    "3d6!": "3d6!",
    "5d6≥5": "5d6>=5|5d6>4|5d6cs>=5",
}


@pytest.mark.parametrize("notation", SPELLINGS)
def test_spellings(notation):
    for typed in (*SPELLINGS[notation].split("|"), notation):
        assert (parse(typed).notation, parse(typed).words) == (notation, ""), typed


@pytest.mark.parametrize(
    ("typed", "notation", "words"),
    [
        ("1D20+4 climbing", "1d20+4", "climbing"),
        ("2d6+3 dégâts", "2d6+3", "dégâts"),
        ("2d6+3 de dégâts", "2d6+3", "de dégâts"),
        ("d20+3 d’escalade", "1d20+3", "d’escalade"),
        ("d20 - Escalade", "1d20", "Escalade"),
        ("d20 (Escalade)", "1d20", "(Escalade)"),
        ("Escalade : 1d20+2", "1d20+2", "Escalade"),
        ("2d6 feu + 1d4 froid", "2d6+1d4", "feu froid"),
        ("2d6[fire]+1", "2d6+1", "fire"),
        ("d20 climbing -2", "1d20−2", "climbing"),
        ("d6 # 1d4 + 2", "1d6", "1d4 + 2"),
        ("d20+4 vs 15", "1d20+4", "vs 15"),
        ("2d6>=7", "2d6", ">=7"),
        ("2d6 low kick", "2d6", "low kick"),
        ("2d6 kobolds", "2d6", "kobolds"),
        ("2d6 xylophones", "2d6", "xylophones"),
        ("2d6 explorer la cave", "2d6", "explorer la cave"),
    ],
)
def test_words_become_the_stake(workspace, typed, notation, words):
    entry = workspace.entry(plain_dice.throw(workspace, parse(typed)))
    assert (Formula.of(entry.plain).notation, entry.stake) == (notation, words)


@pytest.mark.parametrize(
    "typed",
    [
        "2d6r1",
        "2d6 r1",
        "3d6!!",
        "3d6!kh2",
        "2d6kh3",
        "2d6dl2",
        "d6*d6",
        "d6/0",
        "2d6+force",
        "2d6 puis 1d4",
        "(2d6",
        "d6*99999",
        "31d66",
        "2d6 +",
        "d20+2²",
        "4d6+1 kh3",
        "4d6+1 best 3",
        "best three of 4d6",
    ],
)
def test_what_is_not_understood_is_refused(typed):
    with pytest.raises(Refusal):
        parse(typed)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*"d2610%+-*/()!<>=k#x ,", "kh", "dl", "dés", "adv", "d6", "six"]), max_size=9)
)
def test_any_text_is_refused_or_reads_back_the_same(pieces):
    try:
        formula = parse("".join(pieces))
    except Refusal:
        return
    again = parse(formula.notation)
    assert (again.least, again.most) == (formula.least, formula.most)


@pytest.mark.parametrize(
    ("typed", "die"),
    [
        ("d66", d(6) * 10 + d(6)),
        ("d666", d(6) * 100 + d(6) * 10 + d(6)),
        ("d%", d(100)),
        ("4d6kh3", d(6).highest(4, 3)),
        ("7d10kl4-2", d(10).lowest(7, 4) - 2),
        ("3d4kh3", 3 @ d(4)),
        ("d8-2d20kh", d(8) - d(20).highest(2, 1)),
        ("(2d6+6)*5-d4", (2 @ d(6) + 6) * 5 - d(4)),
        ("(2d6-9)/2", (2 @ d(6) - 9) // 2),
        ("4dF+1", 4 @ Die([-1, 0, 1]) + 1),
        ("2d4!", 2 @ d(4).explode(depth=9)),
        ("5d6>=5", 5 @ Die([0, 0, 1])),
        ("3d10<4", 3 @ Die({1: 3, 0: 7})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_odds_equal_icepools(typed, die):
    formula = parse(typed)
    assert (formula.least, formula.most, formula.mean) == (die.min_outcome(), die.max_outcome(), die.mean())
    weights = formula.weights()
    assert {total: Fraction(ways, sum(weights.values())) for total, ways in weights.items()} == {
        total: die.probability(total) for total in die.outcomes()
    }


def test_a_formula_too_long_for_odds_still_rolls():
    formula = parse("60d1000kh30")
    assert (formula.mean, formula.at_least(5)) == (None, None)
    assert formula.roll(ListedFaces(range(1, 61))).total == sum(range(31, 61))


@pytest.mark.parametrize(
    ("words", "faces", "total"),
    [
        (["d66"], [4, 2], 42),
        (["4d6kh3"], [1, 5, 3, 6], 14),
        (["2d6", "+", "-1", "climbing"], [4, 2], 5),
        (["-d4+2d6"], [1, 6, 5], 10),
        (["2d6!"], [6, 2, 6, 1], 15),
        (["4dF"], [1, 1, 2, 3], -1),
        (["5d6>=5"], [5, 6, 1, 4, 2], 2),
        (["d6/2"], [5], 2),
    ],
)
def test_the_command(capsys, words, faces, total):
    assert main(["dice", *words, "--faces", ",".join(map(str, faces)), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"total": total, "faces": faces}


def test_the_command_repeats_a_seed_and_refuses_bad_input(capsys):
    for _ in range(2):
        main(["dice", "--seed", "7", "9d20"])
    first, second = capsys.readouterr().out.split("9d20\n")[1:]
    assert first == second
    assert [
        main(["dice", *words]) for words in ([], ["x"], ["d66", "--faces", "7,1"], ["d6", "--faces", "1,2"])
    ] == [2] * 4


def test_the_log_shows_what_was_kept(workspace):
    formula = parse("4d6kh3")
    entry = workspace.entry(plain_dice.throw(workspace, formula, source=ListedFaces([1, 5, 3, 6])))
    assert lines_of(BUILT_IN, entry) == ["4d6kh3", "4d6kh3: d6 [1 5 3 6]", "Total: 14"]
    assert [face.lit for face in plain_display(entry.plain).dice] == [False, True, True, True]


def test_an_old_die_of_66_sides_reads_as_it_did():
    stored = b'{"added": [{"kind": "plain", "sides": 66, "faces": [9]}], "modifier": 1}'
    roll = msgspec.json.decode(stored, type=PlainRoll)
    assert (Formula.of(roll).notation, roll.total, Formula.of(roll).dice[0].sides) == ("1d66+1", 10, 66)
