"""Works a formula out for many cases at once. A column has a number for each case, or one for them all."""

import operator
from collections.abc import Callable, Iterable
from itertools import repeat

from core.games.own.roll.work import Budget
from core.games.rulebook.formulas import FUNCTIONS, TESTS, Call, Name, Node, Reading
from core.model.definition import MAX_NUMBER

Column = int | list[int]
# The same as in `FUNCTIONS`, for two values, and with no call to Python code.
_PAIRWISE: dict[str, Callable[[int, int], int]] = {"+": operator.add, "min": min, "max": max}


def cells(column: Column) -> Iterable[int]:
    return repeat(column) if isinstance(column, int) else column


def worked_out(
    formula: Node, name: Callable[[str], Column], reading: Callable[[Reading], Column], budget: Budget
) -> Column:
    """As `formulas.evaluate` would for each case."""

    def applied(function: Callable[..., int], *columns: Column) -> Column:
        for column in columns:
            if not isinstance(column, int):
                budget.spend(20 + len(column) * len(columns) // 2)
                return list(map(function, *map(cells, columns)))
        budget.spend(20)
        return function(*columns)

    def value(node: Node) -> Column:
        if isinstance(node, Name):
            return name(node.id)
        if not isinstance(node, Call):
            return node if isinstance(node, int) else reading(node)
        first, *others = map(value, node.arguments)
        if node.function not in _PAIRWISE:
            return applied(FUNCTIONS[node.function], first, *others)
        for other in others:
            first = applied(_PAIRWISE[node.function], first, other)
        return first

    result = value(formula)
    if isinstance(formula, Call) and formula.function in TESTS:
        return result
    if isinstance(result, int):
        return max(-MAX_NUMBER, min(MAX_NUMBER, result))
    if result and not (min(result) >= -MAX_NUMBER and max(result) <= MAX_NUMBER):
        return [max(-MAX_NUMBER, min(MAX_NUMBER, one)) for one in result]
    return result
