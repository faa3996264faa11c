"""Turns a spreadsheet's cells, pasted or saved as text, into Markdown."""

import csv
import io
import re
from itertools import pairwise
from pathlib import PurePath

from core.model.errors import Refusal
from core.model.markdown.blocks import Block, Span, joined
from core.model.markdown.writer import write
from core.model.text import fold, tr
from core.model.values import MAX_TEXT
from core.play.random_tables.ranges import read_range

_Cells = list[list[str]]
# As `fold` writes them.
_COLUMN_NAMES = re.compile("(result|resultat|name|first name|surname|nom|prenom)s?")


def _cells(text: str, separator: str) -> _Cells:
    """Without empty rows and columns. A column of ranges under the name of its dice comes first."""
    try:
        read = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
        rows = list(read)
    except csv.Error:
        # Its quotes are then the author's own, as in a line of dialogue.
        rows = [line.split(separator) for line in text.split("\n")]
    rows = [cells for row in rows if any(cells := [" ".join(cell.split()) for cell in row])]
    used = sorted({place for row in rows for place, cell in enumerate(row) if cell})
    for heading, below in pairwise(rows[:6]):
        for place, (name, cell) in enumerate(zip(heading, below, strict=False)):
            if re.fullmatch("[0-9]*[dD][0-9%]+", name) and read_range(cell) and not read_range(below[0]):
                used.sort(key=place.__ne__)
    return [[row[place] for place in used if place < len(row)] for row in rows]


def _ranged(rows: _Cells) -> list[int]:
    """The places of the rows that start with a range. Empty unless they are half of them at least."""
    places = [place for place, row in enumerate(rows) if row[1:] and read_range(row[0])]
    return places if 2 * len(places) >= sum(len(list(filter(None, row))) > 1 for row in rows) else []


def _titles(rows: _Cells) -> int:
    """How many rows, at the top, have only a first cell."""
    return next((place for place, row in enumerate(rows) if any(row[1:])), 0)


def _is_grid(rows: _Cells) -> bool:
    titles = _titles(rows)
    widths = set(map(len, rows[titles:]))
    return len(rows) > 2 * titles + 1 and len(widths) == 1 and widths != {1}


def _table(rows: _Cells, separator: str) -> str:
    """What stands above the heading, such as a title, becomes paragraphs."""
    ranged = _ranged(rows)
    start = min(_titles(rows), max(0, ranged[0] - 1)) if ranged else _titles(rows) * _is_grid(rows)
    titles, rows = rows[:start], rows[start:]
    if ranged and ranged[0] == 0:
        rows = [[""] * min(len(rows[place]) for place in ranged), *rows]
    # A comma that was typed in the last column, with no quotes, starts no other.
    last, glue = max(2, len(rows[0])) - 1, f"{separator} ".lstrip()
    rows = [[*(*row, *[""] * last)[:last], glue.join(filter(None, row[last:]))] for row in rows]
    table = Block("table", rows=tuple(tuple(joined([Span(cell)]) for cell in row) for row in rows))
    return write([*(Block(spans=(Span(" ".join(row).strip()),)) for row in titles), table])


def _heading(lines: list[str], title: str) -> list[Block]:
    """The top of a single column: down to "Result" or "Name", or else "d20", "Weather:" or its own title."""
    if len(lines) < 3:
        return []
    title, *top = (" ".join(fold(one).replace("_", " ").split()) for one in (title, *lines[:-1][:5]))
    # Dice above "1-2 Rats" are read with their ranges, and above other dice they are a result.
    is_dice = re.fullmatch("d[0-9%]+", top[0]) and not re.match("d?[0-9]", top[1])
    is_title = top[0].endswith(":") or top[0].removesuffix("s") == title.removesuffix("s")
    named = (place for place, line in enumerate(top, 1) if _COLUMN_NAMES.fullmatch(line))
    count = next(named, 1 if is_dice or is_title else 0)
    return [Block("heading", (Span(line),), level=2) for line in lines[:count]]


def pasted(text: str, table_title: str | None = None) -> str:
    """Cells set apart by tabs make a table. In a random table, a single column keeps its heading apart.

    Any other text stays as it is.
    """
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if table_title is not None and lines and "\t" not in text and (heading := _heading(lines, table_title)):
        return "\n\n".join((write(heading), *lines[len(heading) :]))
    rows = _cells(text, "\t") if "\t" in text else []
    # A word processor puts a tab after the bullet or the number of a list's item.
    if all(re.fullmatch(r"\W|\w{1,3}[.)]", row[0]) for row in rows):
        return text
    return _table(rows, "\t") if _is_grid(rows) or len(_ranged(rows)) > 1 else text


def from_file(text: str, path: PurePath) -> str:
    """Refuses what one page cannot hold: split in two, it would give other chances."""
    if len(text) > MAX_TEXT or len(markdown := _table_or_list(text, path)) > MAX_TEXT:
        raise Refusal(tr("a random table holds {most} characters at most", most=MAX_TEXT))
    return markdown


def _table_or_list(text: str, path: PurePath) -> str:
    """A single column is a list. Only after a range does a comma or a semicolon split a `.txt` file."""
    text = re.sub(r"\Asep=.\n|(?m:^```\w*$)", "", text)
    by_separator = {separator: _cells(text, separator) for separator in "\t;,"}
    best = max(by_separator, key=lambda separator: len(_ranged(by_separator[separator])))
    if _ranged(by_separator[best]):
        return _table(by_separator[best], best)
    separators = "\t;," if path.suffix.lower() == ".csv" else "\t"
    for separator in separators:
        if _is_grid(by_separator[separator]):
            return _table(by_separator[separator], separator)
    # A single column may still have the separators of empty ones.
    bare = "\n".join(line.strip(separators + " ") for line in text.split("\n"))
    lines = _cells(bare, "\t")
    if not lines:
        raise Refusal(tr("it holds no row"))
    items = [" · ".join(filter(None, row)) for row in lines]
    heading = _heading(items, path.stem)
    words = (re.sub(r"^[-*•] ", "", item) for item in items[len(heading) :])
    return write([*heading, *(Block(spans=(Span(one),), lists=1, marker="-") for one in words)])
