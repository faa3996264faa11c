"""Lays a graph out on the black squares of a chessboard, one node a square.

Nodes are placed in turn, each beside those that it is linked with, and later moved only to undo a tangle.
A node that comes last therefore leaves the others where they were. Whole numbers alone are used, and no
font is measured, so that every machine gives the same picture.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import count, islice
from math import inf, isqrt

Square = tuple[int, int]
# The squares of its two ends.
Line = tuple[int, int, int, int]
# What a line costs for crossing another, and for passing under a box. The shortest line costs 2.
_CROSSING, _UNDER_A_BOX = 60, 90
# For each row or column beyond the frame, which has these many for up to `_FRAMED` nodes.
_OVERFLOW, _COLUMNS, _ROWS, _FRAMED = 7, 6, 4, 12
# A line longer than this, in squares, has a flat cost: counting its crossings would not take linear time.
_LONGEST_CHECKED, _TOO_LONG = 8, 300
# How many lines may be tried while untangling, less so many a node: a large graph would gain little.
_EFFORT, _LESS_A_NODE = 3000, 25
_SQUARES_TRIED = 12


def _spiral() -> Iterator[Square]:
    """Every black square, in ever larger frames around the origin."""
    yield 0, 0
    for ring in count(1):
        sides = {
            (x, y)
            for one in range(-ring, ring + 1)
            for end in (-ring, ring)
            for x, y in ((one, end), (end, one))
        }
        yield from sorted(
            (one for one in sides if sum(one) % 2 == 0), key=lambda one: (_length(*one), -one[1], -one[0])
        )


def _length(across: int, down: int) -> int:
    return across * across + down * down


_AROUND = tuple(islice(_spiral(), 41))


@cache
def _trail(across: int, down: int) -> tuple[tuple[Square, ...], tuple[Square, ...]]:
    """For a line from the origin: the squares that it comes near, and those whose box it would pass under."""
    if max(abs(across), abs(down)) > _LONGEST_CHECKED:
        return (), ()
    xs, ys = range(min(0, across), max(0, across) + 1), range(min(0, down), max(0, down) + 1)
    # A square's distance from the line, times the line's length.
    away = {(x, y): abs(x * down - y * across) for x in xs for y in ys}
    near = tuple(one for one in away if 2 * away[one] <= abs(across) + abs(down))
    # A box reaches 0.7 of a square to each side, and 0.3 up and down.
    boxes = (one for one in away if sum(one) % 2 == 0 and 10 * away[one] <= 7 * abs(down) + 3 * abs(across))
    return near, tuple(one for one in boxes if one not in ((0, 0), (across, down)))


def _crossed(line: Line, others: Iterable[Line]) -> int:
    """How many of the others it crosses: each of the two then has the other's ends on opposite sides."""
    x, y, end_x, end_y = line
    across, down, found = end_x - x, end_y - y, 0
    for a, b, c, d in others:
        if ((a - x) * down - (b - y) * across) * ((c - x) * down - (d - y) * across) < 0:
            start_side = (x - a) * (d - b) - (y - b) * (c - a)
            found += start_side * ((end_x - a) * (d - b) - (end_y - b) * (c - a)) < 0
    return found


class _Board:
    def __init__(self, neighbours: Sequence[Sequence[int]]) -> None:
        self.neighbours = neighbours
        self.squares: dict[int, Square] = {}
        self.effort = 0
        self._taken: set[Square] = set()
        self._lines_near: defaultdict[Square, set[Line]] = defaultdict(set)
        self._lines_over: Counter[Square] = Counter()
        self._far = (one for one in _spiral() if one not in self._taken)
        self._left = self._right = self._top = self._bottom = 0

    def _mark(self, node: int, step: int) -> None:
        """Adds the node's lines with a step of 1, and takes them off with -1."""
        for end in self._ends(node):
            x, y, to_x, to_y = line = (*min(end, self.squares[node]), *max(end, self.squares[node]))
            near, over = _trail(to_x - x, to_y - y)
            for across, down in near:
                self._lines_near[x + across, y + down] ^= {line}
            for across, down in over:
                self._lines_over[x + across, y + down] += step

    def put(self, node: int, square: Square) -> None:
        self.squares[node] = x, y = square
        self._taken.add(square)
        self._left, self._right = min(self._left, x), max(self._right, x)
        self._top, self._bottom = min(self._top, y), max(self._bottom, y)
        self._mark(node, 1)

    def lift(self, node: int) -> Square:
        self._mark(node, -1)
        self._taken.remove(self.squares[node])
        return self.squares.pop(node)

    def _ends(self, node: int) -> list[Square]:
        return [self.squares[one] for one in self.neighbours[node] if one in self.squares]

    def tangle(self, node: int, square: Square, enough: float = inf) -> int:
        """What the crossings would cost, with the node on that square. It stops counting at `enough`."""
        cost, (x, y) = _UNDER_A_BOX * self._lines_over.get(square, 0), square
        for end_x, end_y in self._ends(node):
            if cost >= enough:
                break
            self.effort += 1
            near, over = _trail(end_x - x, end_y - y)
            cost += (
                _UNDER_A_BOX * len([1 for a, b in over if (x + a, y + b) in self._taken])
                if near
                else _TOO_LONG
            )
            lines = set[Line]().union(*[self._lines_near[x + a, y + b] for a, b in near])
            cost += _CROSSING * _crossed((x, y, end_x, end_y), lines)
        return cost

    def best_square(self, node: int, most_tried: int) -> tuple[int, Square]:
        """For a node that is off the board: the cost of the cheapest square, and that square."""
        ends = self._ends(node)
        # In percent. Past the first nodes, each is given three times the room.
        growth = isqrt(10_000 * max(_FRAMED, 3 * len(self.squares) - 2 * _FRAMED) // _FRAMED)
        columns, rows = _COLUMNS * growth // 100, _ROWS * growth // 100
        middle_x = sum(x for x, _ in ends) // len(ends) if ends else (self._left + self._right) // 2
        middle_y = sum(y for _, y in ends) // len(ends) if ends else min(self._bottom, self._top + rows)
        middle_x += (middle_x + middle_y) % 2

        def spread(square: Square) -> tuple[int, Square]:
            x, y = square
            beyond = max(0, x - self._left - columns, self._right - x - columns)
            beyond += max(0, y - self._top - rows, self._bottom - y - rows)
            lengths = (
                len(ends) * _length(x - middle_x, y - middle_y)
                if len(ends) > 4
                else sum(_length(x - a, y - b) for a, b in ends)
            )
            return lengths + _OVERFLOW * beyond, square

        free = (one for x, y in _AROUND if (one := (middle_x + x, middle_y + y)) not in self._taken)
        tried = sorted(map(spread, islice(free, 2 * most_tried)), key=lambda one: one[0]) or [
            spread(next(self._far))
        ]
        best = None
        for cost, square in tried[:most_tried]:
            if best and cost >= best[0]:
                break
            cost += self.tangle(node, square, best[0] - cost if best else inf)
            best = (cost, square) if best is None or cost < best[0] else best
        assert best is not None
        return best

    def untangle(self, effort: int) -> int:
        """Moves nodes out of tangles while that helps and the effort lasts. Returns what the rest cost."""
        self.effort, moved, left = 0, True, 0
        while moved:
            moved, left = False, 0
            for node in sorted(self.squares, reverse=True):
                if self.effort > effort:
                    return _UNDER_A_BOX * len(self.squares) ** 2
                square = self.lift(node)
                if cost := self.tangle(node, square):
                    other = self.best_square(node, len(_AROUND))[1]
                    if (less := self.tangle(node, other, cost)) < cost:
                        square, cost, moved = other, less, True
                self.put(node, square)
                left += cost
        return left


def _in_turn(neighbours: Sequence[Sequence[int]], first: int) -> Iterator[int]:
    """From `first`, always the earliest node that is linked with one already given. Lone ones come last."""
    seen = set()
    for root in (first, *sorted(range(len(neighbours)), key=lambda node: not neighbours[node])):
        waiting = [root]
        while waiting:
            if (node := heappop(waiting)) not in seen:
                seen.add(node)
                yield node
                for other in neighbours[node]:
                    heappush(waiting, other)


def lay_out(ids: Sequence[str], pairs: Iterable[tuple[str, str]]) -> dict[str, Square]:
    """By id, a column and a row from 0. Two nodes of one row are at least two columns apart."""
    numbers = {one: number for number, one in enumerate(ids)}
    neighbours: list[list[int]] = [[] for _ in ids]
    for start, end in pairs:
        neighbours[numbers[start]].append(numbers[end])
        neighbours[numbers[end]].append(numbers[start])
    tries: list[tuple[int, dict[int, Square]]] = []
    effort = _EFFORT - _LESS_A_NODE * len(ids)
    # While a tangle is left, it starts again from another node.
    for first in sorted(range(len(ids)), key=lambda node: not neighbours[node]):
        board = _Board(neighbours)
        for node in _in_turn(neighbours, first):
            board.put(node, board.best_square(node, _SQUARES_TRIED)[1])
        effort -= board.effort
        tries.append((board.untangle(effort), board.squares))
        effort -= board.effort
        if not tries[-1][0] or effort <= 0:
            break
    squares = min(tries, key=lambda one: one[0])[1] if tries else {}
    left, top = (min((square[axis] for square in squares.values()), default=0) for axis in (0, 1))
    return {one: (squares[number][0] - left, squares[number][1] - top) for one, number in numbers.items()}
