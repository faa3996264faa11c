"""Takes a formula of a usual shape apart, so that it can be shown as lists or as words.

Each `read_` function gives None for any other formula, a broken one included.
`str` of an amount is its formula.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from core.games.rulebook.formulas import BadFormula, Call, Name, Node, Reading
from core.games.rulebook.parsing import parse_effect, parse_formula

V = TypeVar("V")
SIGNS = (">=", ">", "=", "!=", "<", "<=")
# The signs of a test that has no right side: `panic`, `not panic`.
HOLDS, FAILS = "holds", "fails"


@dataclass(frozen=True)
class DiceRead:
    """`count(pool >= 5)`, `sum(pool)`, `highest(pool)` or `lowest(pool, 2)`."""

    kind: str
    group: str
    # Of a count: one of `SIGNS`, and a number or an id.
    sign: str = ">="
    face: int | str = 6
    # How many of the highest or lowest are added up.
    keep: int = 1

    def __str__(self) -> str:
        if self.kind == "count":
            return f"count({self.group} {self.sign} {self.face})"
        kept = "" if self.kind == "sum" or self.keep == 1 else f", {self.keep}"
        return f"{self.kind}({self.group}{kept})"


@dataclass(frozen=True)
class Term:
    """`times * (what / over)`. `what` is a number from 0, an id or a reading; `times` bears the sign."""

    what: int | str | DiceRead
    times: int = 1
    over: int = 1

    def unsigned(self) -> str:
        divided = str(self.what) if self.over == 1 else f"{self.what} / {self.over}"
        if abs(self.times) == 1:
            return divided
        return f"{abs(self.times)} * {divided if self.over == 1 else f'({divided})'}"


@dataclass(frozen=True)
class Amount:
    """A sum, such as `sum(d) + trait - 1`. With `least`, `max(1, trait + help)`."""

    terms: tuple[Term, ...] = ()
    least: int | None = None

    @staticmethod
    def of(what: int | str | DiceRead) -> "Amount":
        return Amount((Term(-what, -1) if isinstance(what, int) and what < 0 else Term(what),))

    @property
    def single(self) -> int | str | DiceRead | None:
        """The number, id or reading that is the whole of it, if one is."""
        match self:
            case Amount((Term(int(number), times, 1),), None):
                return number * times
            case Amount((Term(what, 1, 1),), None):
                return what
        return None

    def __str__(self) -> str:
        written = " ".join(f"{'-' if one.times < 0 else '+'} {one.unsigned()}" for one in self.terms)
        if written.startswith("-"):
            # `-a / 2` would round the other way.
            written = f"-{written[2:]}" if self.terms[0].over == 1 else f"0 {written}"
        written = written.removeprefix("+ ") or "0"
        return written if self.least is None else f"max({self.least}, {written})"


@dataclass(frozen=True)
class Comparison:
    """`result >= 10`, `panic` or `not panic`. In a step's `reroll`, `pool < 6` or `pool`."""

    left: Amount
    # One of `SIGNS`, `HOLDS` or `FAILS`.
    sign: str = HOLDS
    right: Amount = Amount()


@dataclass(frozen=True)
class Condition:
    """Comparisons, all joined by "and" or all by "or"."""

    comparisons: tuple[Comparison, ...]
    joiner: str = "and"


@dataclass(frozen=True)
class Change:
    """An effect or a cost: `stress += 1`, `helped.stress += 1`, `tick(harm)` or `roll(resist)`."""

    target: str
    # "+=", "-=" or "=", with an `amount`; "tick" or "roll", without.
    verb: str = "+="
    amount: Amount = Amount()


def read_amount(formula: str | int) -> Amount | None:
    return _read(formula, amount_in)


def read_condition(formula: str | int) -> Condition | None:
    return _read(formula, condition_in)


def read_change(effect: str) -> Change | None:
    try:
        parsed = parse_effect(effect)
    except BadFormula:
        return None
    if parsed.verb in ("tick", "roll"):
        return Change(parsed.target.id, parsed.verb)
    amount = amount_in(parsed.value)
    return Change(parsed.target.id, parsed.verb, amount) if amount else None


def _read(formula: str | int, take_apart: Callable[[Node], V | None]) -> V | None:
    try:
        return take_apart(parse_formula(formula))
    except BadFormula:
        return None


def amount_in(node: Node) -> Amount | None:
    least: int | None = None
    match node:
        case Call("max", (int(floor), rest)) | Call("max", (rest, int(floor))):
            node, least = rest, floor
    parts = node.arguments if isinstance(node, Call) and node.function == "+" else (node,)
    terms = [term for part in parts if (term := _term(part))]
    if len(terms) < len(parts):
        return None
    leading_zero = terms[1:] and terms[0] == Term(0) and terms[1].times < 0
    return Amount(tuple(terms[1:] if leading_zero else terms), least)


def _term(node: Node) -> Term | None:
    match node:
        case int(number):
            return Amount.of(number).terms[0]
        case Name(key):
            return Term(key)
        case Reading("count", Call(sign, (Name(group), int(face) | Name(face)))) if sign in SIGNS:
            return Term(DiceRead("count", group, sign, face))
        case Reading(kind, Name(group), int(keep)) if kind != "count" and keep > 0:
            return Term(DiceRead(kind, group, keep=keep))
        case Call("-", (rest,)):
            return _multiplied(rest, -1)
        case Call("*", (int(times), rest)) | Call("*", (rest, int(times))):
            return _multiplied(rest, times)
        case Call("/", (rest, int(over))) if over > 0 and (term := _term(rest)) and term == Term(term.what):
            return Term(term.what, over=over)
    return None


def _multiplied(node: Node, times: int) -> Term | None:
    term = _term(node)
    # Two factors could make a number that no formula may hold.
    if term is None or 1 not in (abs(times), abs(term.times)):
        return None
    return Term(term.what, term.times * times, term.over)


def condition_in(node: Node) -> Condition | None:
    joiner = "or" if isinstance(node, Call) and node.function == "or" else "and"
    parts: list[Node] = []
    while isinstance(node, Call) and node.function == joiner:
        node, last = node.arguments
        parts.insert(0, last)
    comparisons = [one for part in (node, *parts) if (one := _comparison(part))]
    return Condition(tuple(comparisons), joiner) if len(comparisons) > len(parts) else None


def _comparison(node: Node) -> Comparison | None:
    match node:
        case Name(key):
            return Comparison(Amount.of(key))
        case Call("not", (Name(key),)):
            return Comparison(Amount.of(key), FAILS)
        case Call(sign, (first, second)) if sign in SIGNS:
            left, right = amount_in(first), amount_in(second)
            return Comparison(left, sign, right) if left and right else None
    return None
