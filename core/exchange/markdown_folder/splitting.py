"""Cuts a note that is too long for one page into parts, at its headings."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from core.exchange.markdown_folder.note import MarkdownNote
from core.exchange.markdown_folder.sides import Line
from core.model.markdown.display import plain_text

_MOST_CUTS = 100
_LONGEST_TITLE = 200

Lines = tuple[Line, ...]


def heading_of(line: Line) -> str:
    return plain_text(re.sub(r"\[\[[^\[\]|]*\|", "[[", line.text))


def parts_of(note: MarkdownNote, fits: Callable[[MarkdownNote], bool]) -> list[MarkdownNote]:
    """The note alone, if it `fits` a page. Otherwise a chapter that holds its start, then its other parts."""
    start, *others = _pieces(note.lines, lambda lines: fits(replace(note, lines=lines)), first=True)
    if not others:
        return [note]
    parts = [replace(note, lines=start, category="chapter")]
    category = "note" if note.category == "chapter" else note.category
    title, number = note.title, 1
    for lines in others:
        heading = heading_of(lines[0]) if lines[0].level else ""
        if 0 < len(heading) <= _LONGEST_TITLE:
            title, number = heading, 1
            # A heading that holds a link stays, so that the link does.
            if "[" not in lines[0].text:
                lines = lines[1 if lines[0].text.lstrip().startswith("#") else 2 :]
        else:
            number += 1
        name = title if number == 1 else f"{title} ({number})"
        parts.append(replace(note, title=name, lines=lines, category=category, picture=""))
    return parts


def _pieces(lines: Lines, fits: Callable[[Lines], bool], first: bool = False) -> Iterator[Lines]:
    """The `first` piece keeps the note's title, so a heading at its very start is cut at too."""
    if fits(lines):
        yield lines
        return
    levels = {index: line.level for index, line in enumerate(lines) if line.level and (index or first)}
    if levels:
        top = min(levels.values())
        cuts = [index for index, level in levels.items() if level == top]
        cuts = cuts[:: 1 + len(cuts) // _MOST_CUTS]
        pieces = [lines[start:end] for start, end in pairwise((0, *cuts, len(lines)))]
    else:
        pieces = _halves(lines)
    for index, piece in enumerate(pieces):
        yield from _pieces(piece, fits, first and index == 0)


def _halves(lines: Lines) -> list[Lines]:
    """Cut near the middle: between two paragraphs if possible, or else two lines, or else two words."""
    middle, start = sum(len(line.text) + 1 for line in lines) // 2, 0
    distances = {}
    for index, line in enumerate(lines):
        if index and abs(start - middle) <= middle // 2:
            distances[index] = (bool(lines[index - 1].text.strip()), abs(start - middle))
        start += len(line.text) + 1
    if distances:
        index = min(distances, key=distances.__getitem__)
        return [lines[:index], lines[index:]]
    # One line then covers the middle half.
    index = max(range(len(lines)), key=lambda one: len(lines[one].text))
    text, for_players, _ = lines[index]
    cut = text.rfind(" ", len(text) // 4, len(text) // 2) + 1 or len(text) // 2
    return [
        (*lines[:index], Line(text[:cut], for_players)),
        (Line(text[cut:], for_players), *lines[index + 1 :]),
    ]
