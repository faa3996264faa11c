"""The blocks of a text, and the spans of a block."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

BlockKind = Literal["paragraph", "heading", "code", "rule", "table"]


class Span(Struct, frozen=True):
    """Words that share one look. A line break is a newline."""

    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False
    code: bool = False
    # Only ever one of `core.model.markdown.links`. Any other link is left as the text that it was written in.
    address: str = ""


Spans = tuple[Span, ...]


class Block(Struct, frozen=True):
    kind: BlockKind = "paragraph"
    spans: Spans = ()
    # Of a heading, from 1 to 6.
    level: int = 0
    # How many quotes, and then how many lists, it is inside.
    quotes: int = 0
    lists: int = 0
    # On the first block of a list's item: "-", or a number and a full stop.
    marker: str = ""
    # Of a table, its heading first.
    rows: tuple[tuple[Spans, ...], ...] = ()
    # What follows the opening fence of code.
    language: str = ""
    # On the first paragraph of an item that has a box.
    ticked: bool | None = None


def joined(spans: Iterable[Span]) -> Spans:
    """Neighbours that look alike become one span."""
    alike = groupby((span for span in spans if span.text), lambda span: replace(span, text=""))
    return tuple(replace(look, text=text_of(group)) for look, group in alike)


def text_of(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def part_of(spans: Spans, start: int, end: int | None = None) -> Spans:
    """The characters from `start` to `end`, with their looks."""
    parts, at = [], 0
    for span in spans:
        stop = None if end is None else max(0, end - at)
        parts.append(replace(span, text=span.text[max(0, start - at) : stop]))
        at += len(span.text)
    return joined(parts)
