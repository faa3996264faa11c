"""A rulebook's formulas, as small trees, and their values. `parsing` makes the trees from text."""

import operator
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from core.games.rulebook.faults import unknown_name
from core.model.definition import MAX_NUMBER
from core.model.errors import Refusal
from core.model.text import DisplayText, tr


class BadFormula(Refusal):
    def __init__(self, column: int, cause: DisplayText) -> None:
        super().__init__(tr("column {column}: {cause}", column=column, cause=cause))
        # From 1.
        self.column = column
        self.cause = cause


@dataclass(frozen=True, slots=True)
class Name:
    # A helper's field is one name: "helped.stress".
    id: str
    column: int = field(default=1, compare=False)


class Call(Struct, frozen=True, gc=False):
    # A key of `FUNCTIONS`.
    function: str
    arguments: tuple["Node", ...]


@dataclass(frozen=True)
class Reading:
    """Of one group of dice. Two that are written alike are equal, wherever they stand."""

    # "count", "sum", "highest" or "lowest".
    kind: str
    # What is read of each die, for which the group's id stands.
    each: "Node"
    # How many of the highest or lowest are added up.
    keep: "Node" = 1
    column: int = field(default=1, compare=False)


Node = int | Name | Call | Reading


@dataclass(frozen=True)
class Effect:
    # "+=", "-=" or "=", with a `value`; "tick" or "roll", without.
    verb: str
    target: Name
    value: Node = 0


FUNCTIONS: dict[str, Callable[..., int]] = {
    # `a - b` is the sum of a and -b, so that a long sum is not a deep tree.
    "+": lambda *terms: sum(terms),
    "-": operator.neg,
    "*": operator.mul,
    "/": lambda a, b: a // b if b else 0,
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "and": lambda a, b: bool(a and b),
    "or": lambda a, b: bool(a or b),
    "not": operator.not_,
    "if": lambda test, a, b: a if test else b,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "abs": abs,
    "mod": lambda a, b: a % b if b else 0,
    "pick": lambda n, *values: values[max(1, min(len(values), n)) - 1],
}
TESTS = frozenset(("=", "!=", "<", "<=", ">", ">=", "and", "or", "not"))
"""The functions that give 0 or 1."""


def evaluate(
    formula: Node, name: Callable[[str], int], reading: Callable[[Reading], int] = lambda reading: 0
) -> int:
    """The result is held within ± a million, so that formulas which feed each other cannot blow up."""

    def value(node: Node) -> int:
        if isinstance(node, Call):
            return int(FUNCTIONS[node.function](*map(value, node.arguments)))
        if isinstance(node, Name):
            return name(node.id)
        return reading(node) if isinstance(node, Reading) else node

    return max(-MAX_NUMBER, min(MAX_NUMBER, value(formula)))


def parts_of(node: Node) -> tuple[Node, ...]:
    if isinstance(node, Reading):
        return node.each, node.keep
    return node.arguments if isinstance(node, Call) else ()


def walk(formula: Node) -> Iterator[Node]:
    """Every node, from left to right."""
    waiting = [formula]
    while waiting:
        yield (node := waiting.pop())
        if type(node) is Call:
            waiting += node.arguments[::-1]
        elif type(node) is Reading:
            waiting += node.keep, node.each


def names_in(formula: Node) -> list[Name]:
    return [node for node in walk(formula) if type(node) is Name]


def group_of(reading: Reading, groups: Collection[str]) -> str:
    """The id of the group of dice that it reads. Raises `BadFormula` unless there is just one."""
    named = {name.id for name in names_in(reading.each) if name.id in groups}
    if len(named) != 1:
        raise BadFormula(reading.column, tr("“{name}” must read one group of dice.", name=reading.kind))
    return named.pop()


def check_names(formula: Node, names: Collection[str], groups: Collection[str] = ()) -> None:
    """Raises `BadFormula` for an unknown name, a reading of no group, or a group outside a reading."""
    if isinstance(formula, Reading):
        if not groups:
            raise BadFormula(formula.column, tr("There are no dice to read here."))
        for name in names_in(formula.each):
            if name.id not in names and name.id not in groups:
                raise BadFormula(name.column, unknown_name(name.id, (*names, *groups)))
        group_of(formula, groups)
        check_names(formula.keep, names, groups)
    elif isinstance(formula, Name) and formula.id in groups:
        raise BadFormula(formula.column, tr("Dice are read by count, sum, highest or lowest."))
    elif isinstance(formula, Name) and formula.id not in names:
        raise BadFormula(formula.column, unknown_name(formula.id, names))
    elif isinstance(formula, Call):
        for part in formula.arguments:
            if type(part) is not int:
                check_names(part, names, groups)
