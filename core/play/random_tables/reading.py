"""Reads a page's texts as a random table: its rows, their exact chances, and what is amiss."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import groupby, pairwise

from msgspec import Struct

from core.model.errors import Refusal
from core.model.markdown.blocks import Block, Span, Spans, joined, part_of, text_of
from core.model.markdown.links import titles_in
from core.model.markdown.reader import read
from core.model.text import DisplayText, excerpt, join, tr
from core.play.random_tables.ranges import Range, dice_for, even_dice, read_range
from core.rules.formula import Formula, Weights
from core.rules.formula_parser import parse

# The widest spread of totals that a heading's dice may have.
_MOST_TOTALS = 2000
_NAMES_DICE = re.compile(r"(?<![^\W\d])d[0-9%]", re.IGNORECASE)
_LEADING_RANGE = re.compile(r"([0-9]+(?: ?[-–—à] ?[0-9]+|\+)?)\s*[.):]?\s+")
# A row's range as it is written, and its words.
_Line = tuple[str, Spans]


class Row(Struct, frozen=True):
    # Its range as it is written, or its number in a list.
    label: str
    spans: Spans
    chance: Fraction


class RandomTable(Struct, frozen=True):
    rows: tuple[Row, ...] = ()
    # None when no row can be drawn.
    dice: Formula | None = None
    # The row that each total gives. The dice are thrown again on any other total.
    by_total: dict[int, Row] = {}
    # Its heading names no dice, so they follow from its ranges.
    dice_inferred: bool = False
    # Each says what is amiss, and what a draw does about it.
    remarks: tuple[DisplayText, ...] = ()


@lru_cache(maxsize=32)
def read_table(text: str, gm_text: str = "") -> RandomTable:
    """Its rows are those of its table with ranges; or else its lists and tables; or else its lines."""
    sides = read(text), read(gm_text)
    blocks = [*sides[0], *sides[1]]
    if ranged := [block for block in blocks if _has_ranges(block)]:
        return _with_ranges(ranged)
    items = _items(blocks) or list(_lines(sides[1])) or list(_lines(sides[0]))
    if ranged := _typed_with_ranges(items):
        return _with_ranges(ranged)
    lines = [(str(number), spans) for number, spans in enumerate(items, 1)]
    ranges = [Range(number, number) for number in range(1, len(items) + 1)]
    return _weighed(lines, ranges, even_dice(1, len(items)))[0] if items else RandomTable()


def unknown_titles(table: RandomTable) -> list[DisplayText]:
    """A remark for each `[[Title]]` in its rows that has not become a link."""
    words = (span.text for row in table.rows for span in row.spans if not span.code)
    return [
        tr("No page is titled “{title}”, so nothing is drawn from it.", title=excerpt(title, 60))
        for title in dict.fromkeys(title for text in words for title in titles_in(text))
    ]


def is_only_rows(text: str, table: RandomTable) -> bool:
    """Whether the text holds all the rows of that table, and nothing else."""
    blocks = read(text)
    shapes = {(block.kind, bool(block.lists)) for block in blocks}
    widths = [len(block.rows[0]) for block in blocks if block.rows]
    # The list has no title for further columns, and a second table may have been left out.
    says_more = len(widths) > 1 or sum(widths) > 2
    return len(shapes) == 1 and not says_more and read_table("", text).rows == table.rows


def _together(cells: Sequence[Spans]) -> Spans:
    return joined([span for cell in cells if cell for span in (Span(" · "), *cell)][1:])


def _items(blocks: Sequence[Block]) -> list[Spans]:
    """What is indented under an item of a list is part of it."""
    items: list[list[Spans]] = []
    for block in blocks:
        if block.lists == 1 and block.marker:
            items.append([block.spans])
        elif block.lists and items:
            items[-1].append(block.spans)
        else:
            items += map(list, block.rows[1:])
    return list(filter(None, map(_together, items)))


def _lines(blocks: Sequence[Block]) -> Iterator[Spans]:
    for block in blocks:
        if block.kind == "paragraph":
            for line in re.finditer(r"\S.*", text_of(block.spans)):
                yield part_of(block.spans, *line.span())


def _typed_with_ranges(items: Sequence[Spans]) -> list[Block]:
    """Lines such as "1-2 Rats", as a table. Unless the ranges follow on, they count things: "2-5 wolves"."""
    has_heading = bool(items and re.match(r"[0-9]*[dD][0-9%]", text_of(items[0])))
    rows: list[tuple[Spans, ...]] = [(items[0] if has_heading else (), ())]
    ranges: list[Range] = []
    for spans in items[has_heading:]:
        found = _LEADING_RANGE.match(text_of(spans))
        if not (found and (bounds := read_range(found[1]))) or (ranges and bounds.low <= ranges[-1].low):
            return []
        ranges.append(bounds)
        rows.append(((Span(found[1]),), part_of(spans, found.end())))
    follow_on = sum(after.low - before.high == 1 for before, after in pairwise(ranges))
    is_table = 2 * follow_on >= len(ranges) and (has_heading or any(one.low < one.high for one in ranges))
    return [Block("table", rows=tuple(rows))] if ranges and is_table else []


def _has_ranges(block: Block) -> bool:
    if not block.rows or len(block.rows[0]) < 2:
        return False
    heading, *cells = (text_of(row[0]) for row in block.rows)
    readable = sum(read_range(cell) is not None for cell in cells)
    return readable > 0 and (2 * readable >= sum(map(bool, cells)) or bool(_NAMES_DICE.search(heading)))


def _named_dice(heading: str) -> Formula | None:
    with suppress(Refusal):
        dice = parse(heading)
        if dice.most - dice.least <= _MOST_TOTALS and dice.weights():
            return dice
    return None


def _with_ranges(tables: Sequence[Block]) -> RandomTable:
    """Tables that follow one another are one, unless they name other dice."""
    headings = [text_of(table.rows[0][0]) for table in tables]
    named, lines, remarks = _named_dice(headings[0]), list[_Line](), list[DisplayText]()
    if not named and _NAMES_DICE.search(headings[0]):
        remarks.append(tr("The dice of “{heading}” cannot be used.", heading=excerpt(headings[0])))
    for heading, table in zip(headings, tables, strict=True):
        own = _named_dice(heading)
        if own and not (named and own.notation == named.notation):
            remarks.append(
                tr("The table “{heading}” is left out: give it a page of its own.", heading=excerpt(heading))
            )
        else:
            # Cells that were pasted with no heading start on the first row.
            rows = table.rows if read_range(heading) else table.rows[1:]
            lines += [(text_of(row[0]), _together(row[1:])) for row in rows if any(row)]
    ranges = [read_range(label) for label, _ in lines]
    read_as, faults = _weighed(lines, ranges, named or dice_for(list(filter(None, ranges))))
    return RandomTable(read_as.rows, read_as.dice, read_as.by_total, not named, (*remarks, *faults))


def _weighed(
    lines: Sequence[_Line], ranges: Sequence[Range | None], dice: Formula
) -> tuple[RandomTable, list[DisplayText]]:
    """The first row that holds a total gets it. Also returns what is amiss with the ranges."""
    weights: Weights = dice.weights() or dict.fromkeys(range(dice.least, dice.most + 1), 1)
    totals, owners, faults = sorted(weights), dict[int, int](), list[DisplayText]()
    zero_is_top = dice.notation in ("1d10", "1d100", "1d1000")
    ways = [0] * len(lines)
    for index, ((label, spans), bounds) in enumerate(zip(lines, ranges, strict=True)):
        name = excerpt(label or text_of(spans), 30)
        if bounds is None:
            faults.append(tr("“{row}” is not a range: its row is never drawn.", row=name))
            continue
        held = totals[bisect_left(totals, bounds.low) : bisect_right(totals, bounds.high)]
        held += [dice.most] * (zero_is_top and bounds.low == 0 and dice.most not in held)
        if not held:
            faults.append(
                tr("{dice} cannot give “{row}”: its row is never drawn.", dice=dice.notation, row=name)
            )
        elif taken := [total for total in held if total in owners]:
            faults.append(
                tr("“{row}” overlaps an earlier row, which keeps {totals}.", row=name, totals=_runs(taken))
            )
        ways[index] = sum(weights[total] for total in held if total not in owners)
        owners.update({total: index for total in held if total not in owners})
    if gaps := [total for total in totals if total not in owners]:
        faults.insert(0, tr("No row has {totals}: the dice are then thrown again.", totals=_runs(gaps)))
    whole = sum(ways) or 1
    rows = tuple(Row(*line, Fraction(own, whole)) for line, own in zip(lines, ways, strict=True))
    by_total = {total: rows[index] for total, index in owners.items()}
    return RandomTable(rows, dice if owners else None, by_total), faults


def _runs(totals: Sequence[int]) -> str:
    """As "4, 7–9"."""
    groups = groupby(enumerate(totals), lambda pair: pair[1] - pair[0])
    runs = ([total for _, total in group] for _, group in groups)
    return excerpt(join((str(Range(run[0], run[-1])) for run in runs), ", "), 200)
