from random import Random

import pytest

from core.games.rulebook.formulas import evaluate
from core.games.rulebook.parsing import parse_formula
from core.games.rulebook.usual_formulas import (
    FAILS,
    SIGNS,
    Amount,
    Change,
    Comparison,
    Condition,
    DiceRead,
    Term,
    read_amount,
    read_change,
    read_condition,
)
from core.play.rules_form import usual

ONE = Amount.of(1)


def written_again(read, text):
    """As the editor writes it from its lists. None if it has no lists for it."""
    if read is read_amount:
        return (amount := read(text)) and str(amount)
    if read is read_change:
        return usual._write_effect({"harm", "conditions"}, usual._read_effect(text))
    return (values := usual._read_test(text)) and usual._write_test(values)


@pytest.mark.parametrize(
    ("read", "text", "parts"),
    [
        (read_amount, "count(pool >= 5)", Amount.of(DiceRead("count", "pool", ">=", 5))),
        (read_amount, "count(pool < trait)", Amount.of(DiceRead("count", "pool", "<", "trait"))),
        (read_amount, "highest(d, 2)", Amount.of(DiceRead("highest", "d", keep=2))),
        (read_amount, "sum(d) + 2 * a - 1", Amount((Term(DiceRead("sum", "d")), Term("a", 2), Term(1, -1)))),
        (read_amount, "max(1, a - b / 2)", Amount((Term("a"), Term("b", -1, 2)), 1)),
        (read_amount, "0 - a / 3", Amount((Term("a", -1, 3),))),
        (read_amount, "-2", Amount.of(-2)),
        (read_condition, "a >= 1", Condition((Comparison(Amount.of("a"), ">=", ONE),))),
        (
            read_condition,
            "a or not b or c = 1",
            Condition(
                (
                    Comparison(Amount.of("a")),
                    Comparison(Amount.of("b"), FAILS),
                    Comparison(Amount.of("c"), "=", ONE),
                ),
                "or",
            ),
        ),
        (read_change, "helped.stress += 1", Change("helped.stress", "+=", ONE)),
        (read_change, "tick(harm)", Change("harm", "tick")),
    ],
)
def test_a_usual_formula_is_taken_apart_and_written_again(read, text, parts):
    assert read(text) == parts
    assert written_again(read, text) == text


@pytest.mark.parametrize("text", ["", "1 +", "a * b", "-a / 2", "if(a, 1, 2)", "a and b or c", "sum(d + 1)"])
def test_any_other_formula_is_left_whole(text):
    assert (read_amount(text), read_condition(text), read_change(f"a += {text}")) == (None, None, None)


def random_formula(chance, depth):
    if depth == 0 or chance.random() < 0.25:
        return chance.choice(["a", "b", "0", "1", "3", "-2", "sum(d)", "count(d > -1)", "lowest(d, 2)"])
    left, right = random_formula(chance, depth - 1), random_formula(chance, depth - 1)
    sign = chance.choice(["+", "+", "-", "-", "*", "/", "/", "and", "or", chance.choice(SIGNS)])
    return chance.choice(
        [f"{left} {sign} {right}", f"({left} {sign} {right})", f"max({left}, {right})", f"-{left}"]
    )


def test_what_is_written_again_has_the_same_value():
    def values(text):
        return [
            evaluate(parse_formula(text), {"a": a, "b": b}.get, lambda read: len(read.kind) + read.keep)
            for a, b in ((7, -5), (0, 1), (-3, 0))
        ]

    chance, count = Random(1), 0
    for _ in range(3000):
        text = random_formula(chance, 3)
        for read in (read_amount, read_condition):
            if again := written_again(read, text):
                count += 1
                assert values(again) == values(text), (text, again)
                assert read(again) is not None, text
    assert count > 500
