import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.games.rulebook.formulas import BadFormula, Effect, Name, Reading, check_names, evaluate, group_of
from core.games.rulebook.parsing import parse_effect, parse_formula

NAMES = {"a": 7, "é_2": -3, "notable": 1, "2mains": 2, "max": 9}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3 - 4 - 1", 2),
        ("10 - (4 - 1)", 7),
        ("0 - a / 3", -2),
        ("-a / 3", -3),
        ("a / 0 + mod(a, 0)", 0),
        ("mod(é_2, 5) + abs(é_2)", 5),
        ("(a = 7) + (a != 7) + (a < 7) + (a <= 7) + (a > 7) + (a >= 7)", 3),
        ("a and 5", 1),
        ("0 or a", 1),
        ("1 or 1 and 0", 1),
        ("not a = 6", 1),
        ("non a ou a et notable", 1),
        ("if(a > 9, 1, 2) + si(a, 10, 20)", 12),
        ("min(a, 2mains, 5) + max(max, 1)", 11),
        ("pick(2, 5, 6, 7) * 100 + pick(0, 5, 6) * 10 + pick(a, 5, 6)", 656),
        ("1000000 * 1000000 / 1000000 - 1", 999_999),
        ("1000000 * 1000000", 1_000_000),
        ("+".join("1" * 250), 250),
        ("(" * 240 + "1" + ")" * 240, 1),
    ],
)
def test_a_formula_has_the_value_that_the_format_says(text, value):
    found = evaluate(parse_formula(text), NAMES.__getitem__)
    assert (found, type(found)) == (value, int)


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("", 1, "missing at the end"),
        ("a +", 4, "missing at the end"),
        ("(a + 1", 7, "closing bracket"),
        ("9999999**9999999", 1, "up to a million"),
        ("9**9", 3, "“*” is not expected"),
        ("1 < a < 3", 7, "“<” is not expected"),
        ("a ^ 2", 3, "“^” is not expected"),
        ("a * 1.5", 5, "whole"),
        ("1 + notabel", 5, "Did you mean “notable”?"),
        ("1 + mx(1, 2)", 5, "Did you mean “max”?"),
        ("if(a, 1)", 1, "if(test, a, b)"),
        ("sum(count(pool))", 5, "cannot hold another"),
        ("sum(a)", 1, "one group"),
        ("sum(pool + fear)", 1, "one group"),
        ("1 + pool", 5, "Dice are read by"),
        ("highest(pool, pool)", 15, "Dice are read by"),
        ("-" * 400 + "a", 1, "too deeply"),
        ("1" + " " * 500, 501, "500 characters"),
    ],
)
def test_an_error_gives_its_column_and_its_cause(text, column, cause):
    with pytest.raises(BadFormula) as error:
        check_names(parse_formula(text), NAMES, ("pool", "fear"))
    assert error.value.column == column
    assert cause in str(error.value)


def test_readings_are_left_to_the_caller_and_equal_when_written_alike():
    formula = parse_formula("highest(pool, 2) + count(pool >= a) * count( pool>=a )")
    asked = []
    assert evaluate(formula, NAMES.__getitem__, lambda reading: asked.append(reading) or 3) == 12
    assert asked[0] == Reading("highest", Name("pool"), 2)
    assert len(set(asked)) == 2
    assert group_of(asked[1], ("pool", "fear")) == "pool"


def test_effects():
    assert parse_effect("a += 2") == Effect("+=", Name("a"), 2)
    assert parse_effect("a=-1") == Effect("=", Name("a"), -1)
    assert parse_effect("helped.stress -= a") == Effect("-=", Name("helped.stress"), Name("a"))
    assert parse_effect("tick(harm)") == Effect("tick", Name("harm"))
    assert parse_effect("roll(resist)") == Effect("roll", Name("resist"))


WORDS = [*"()+-*/=<>,. \n²٣a10", "+=", "not", "et", "if(", "pick(", "sum(", "mod(", "tick(", "999999", "pool"]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.text(max_size=20) | st.lists(st.sampled_from(WORDS), max_size=9).map("".join))
def test_any_text_gives_a_value_or_a_refusal(text):
    for parse in (parse_formula, lambda text: parse_effect(f"a{text}").value):
        try:
            formula = parse(text)
            check_names(formula, NAMES, ("pool",))
        except BadFormula as error:
            assert 1 <= error.column <= len(text) + 2
        else:
            assert abs(evaluate(formula, NAMES.__getitem__)) <= 1_000_000


def test_a_joining_word_is_an_id_where_a_value_is_due_and_never_a_part_of_one():
    assert evaluate(parse_formula("or * 2 + (orb et or)"), {"or": 3, "orb": 1}.__getitem__) == 7
    with pytest.raises(BadFormula, match="“orb” is not expected"):
        parse_formula("1 orb")
