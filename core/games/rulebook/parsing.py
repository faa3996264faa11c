"""From the text of a formula or an effect to its tree. Nothing in it is ever run as code."""

from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from core.games.rulebook.faults import unknown_name
from core.games.rulebook.formulas import BadFormula, Call, Effect, Name, Node, Reading, parts_of, walk
from core.model.definition import MAX_FORMULA, MAX_NUMBER
from core.model.text import excerpt, tr

KEYWORDS = ("and", "or", "not", "et", "ou", "non")
MAX_DEPTH = 100

_GRAMMAR = r"""
effect: WORD (CHANGE | EQUAL) formula -> change
      | WORD "(" WORD ")" -> order
?formula: both | formula _OR both -> either
?both: denial | both _AND denial
?denial: test | ("not" | "non") denial -> deny
?test: sum | sum (COMPARE | EQUAL) sum -> binary
?sum: product | sum (PLUS | MINUS) product -> add
?product: signed | product TIMES signed -> binary
?signed: atom | MINUS signed -> negate | PLUS signed -> keep
?atom: WORD -> word | WORD "(" [formula ("," formula)*] ")" -> call | "(" formula ")"
WORD: /\w+(\.\w+)?/
_OR: /(or|ou)\b/
_AND: /(and|et)\b/
CHANGE: "+=" | "-="
COMPARE: "!=" | "<=" | ">=" | "<" | ">"
EQUAL: "="
PLUS: "+"
MINUS: "-"
TIMES: "*" | "/"
%ignore /\s+/
"""
_READINGS = ("count", "sum", "highest", "lowest")
# By function: the fewest and the most values that it takes, and how it is written.
_CALLS = {
    "if": (3, 3, "if(test, a, b)"),
    "si": (3, 3, "si(test, a, b)"),
    "min": (1, MAX_FORMULA, "min(a, b, …)"),
    "max": (1, MAX_FORMULA, "max(a, b, …)"),
    "abs": (1, 1, "abs(a)"),
    "mod": (2, 2, "mod(a, b)"),
    "pick": (2, MAX_FORMULA, "pick(n, a, b, …)"),
    "count": (1, 1, "count(test)"),
    "sum": (1, 1, "sum(x)"),
    "highest": (1, 2, "highest(x), highest(x, k)"),
    "lowest": (1, 2, "lowest(x), lowest(x, k)"),
}


def _column(token: Token) -> int:
    """Counted from the start, even in a formula of several lines."""
    return (token.start_pos or 0) + 1


@v_args(inline=True)
class _Trees(Transformer[Token, Node | Effect]):
    def change(self, target: Token, verb: Token, value: Node) -> Effect:
        return Effect(str(verb), Name(str(target), _column(target)), value)

    def order(self, verb: Token, target: Token) -> Effect:
        if verb not in ("tick", "roll"):
            raise BadFormula(_column(verb), unknown_name(verb, ("tick", "roll")))
        return Effect(str(verb), Name(str(target), _column(target)))

    def either(self, left: Node, right: Node) -> Node:
        return Call("or", (left, right))

    def both(self, left: Node, right: Node) -> Node:
        return Call("and", (left, right))

    def deny(self, test: Node) -> Node:
        return Call("not", (test,))

    def binary(self, left: Node, sign: Token, right: Node) -> Node:
        return Call(str(sign), (left, right))

    def add(self, left: Node, sign: Token, right: Node) -> Node:
        terms = left.arguments if isinstance(left, Call) and left.function == "+" else (left,)
        return Call("+", (*terms, right if sign == "+" else self.negate(sign, right)))

    def negate(self, _: Token, value: Node) -> Node:
        return -value if isinstance(value, int) else Call("-", (value,))

    def keep(self, _: Token, value: Node) -> Node:
        return value

    def word(self, word: Token) -> Node:
        if not word.replace(".", "").isdecimal():
            return Name(str(word), _column(word))
        if "." in word or int(word) > MAX_NUMBER:
            raise BadFormula(_column(word), tr("Numbers are whole, and go up to a million."))
        return int(word)

    def call(self, word: Token, *given: Node | None) -> Node:
        name, column = str(word), _column(word)
        arguments = tuple(one for one in given if one is not None)
        if name not in _CALLS:
            raise BadFormula(column, unknown_name(name, _CALLS))
        fewest, most, written = _CALLS[name]
        if not fewest <= len(arguments) <= most:
            raise BadFormula(column, tr("Write it as {form}.", form=written))
        if name not in _READINGS:
            return Call("if" if name == "si" else name, arguments)
        for inner in (node for one in arguments for node in walk(one) if isinstance(node, Reading)):
            raise BadFormula(inner.column, tr("A reading of dice cannot hold another."))
        return Reading(name, arguments[0], arguments[1] if arguments[1:] else 1, column)


@cache
def _parser() -> Lark:
    """Where a value is due, the contextual lexer reads `or` as an id: it is French for gold."""
    return Lark(
        _GRAMMAR, parser="lalr", lexer="contextual", start=["formula", "effect"], transformer=_Trees()
    )


# Room for all the formulas of the largest file, so that none is parsed again by a later check or an edit.
@lru_cache(maxsize=2**17)
def _parsed(text: str, start: str) -> object:
    if len(text) > MAX_FORMULA:
        raise BadFormula(MAX_FORMULA + 1, tr("A formula holds {most} characters at most.", most=MAX_FORMULA))
    try:
        parsed: Any = _parser().parse(text, start)
        if len(text) >= MAX_DEPTH:
            _check_depth(parsed.value if isinstance(parsed, Effect) else parsed)
        return parsed
    except UnexpectedCharacters as error:
        column, found = (error.pos_in_stream or 0) + 1, error.char
    except UnexpectedToken as error:
        column, found = _column(error.token), str(error.token)
    if found:
        raise BadFormula(column, tr("“{text}” is not expected here.", text=excerpt(found)))
    if text.count("(") > text.count(")"):
        raise BadFormula(len(text) + 1, tr("A closing bracket is missing."))
    raise BadFormula(len(text) + 1, tr("Something is missing at the end."))


def _check_depth(formula: Node) -> None:
    level = [formula]
    for _ in range(MAX_DEPTH):
        if not (level := [part for node in level if type(node) is not int for part in parts_of(node)]):
            return
    raise BadFormula(1, tr("This formula is nested too deeply."))


def parse_formula(text: str | int) -> Node:
    """A number is its own formula. Raises `BadFormula`. `check_names` checks what it names."""
    formula = text if isinstance(text, int) else _parsed(text, "formula")
    assert isinstance(formula, Node)
    return formula


def parse_effect(text: str) -> Effect:
    """Raises `BadFormula`."""
    effect = _parsed(text, "effect")
    assert isinstance(effect, Effect)
    return effect
