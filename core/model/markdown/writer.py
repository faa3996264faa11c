"""Writes blocks as Markdown that reads back the same, with as few backslashes as will do."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from core.model.markdown.blocks import Block, Span, Spans, joined, part_of, text_of
from core.model.markdown.escaping import escaped_inline, escaped_line_starts
from core.model.markdown.reader import BOX, passages, read

_PUNCTUATION = r"[!-/:-@\[-`{-~]"
# Tried in turn. Brackets come last, since escaping them undoes a callout or a hand-written link.
_ESCAPED = tuple(map(re.compile, ("(?!)", r"[\\*_`~]|&(?=#?\w+;)", _PUNCTUATION)))
_MARKS = (("struck", "~~"), ("bold", "**"), ("italic", "*"))
# What is left outside an emphasis. Markdown refuses one that ends in punctuation and touches a letter.
_EDGES = (r"\s", r"[\W_]")


def sources_of(markdown: str) -> dict[str, str]:
    """Each passage as `write` would put it, and as it was written. Code depends on what surrounds it."""
    return {
        write(passage.blocks): passage.source
        for passage in passages(markdown)
        if not passage.source[:1].isspace() and not re.match("```|~~~", passage.source)
    }


def write(blocks: Iterable[Block], sources: Mapping[str, str] | None = None) -> str:
    """A passage found in `sources` keeps its author's spelling, so that an edit changes no other line."""
    written = (_passage(group) for group in _grouped(blocks))
    return "\n\n".join((sources or {}).get(passage, passage) for passage in written if passage)


def _grouped(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    group: list[Block] = []
    for block in blocks:
        if group and not _continues(group[0], block):
            yield group
            group = []
        group.append(block)
    if group:
        yield group


def _continues(first: Block, block: Block) -> bool:
    if first.quotes or block.quotes:
        return bool(first.quotes and block.quotes)
    other_list = block.lists == 1 and block.marker and (block.marker == "-") != (first.marker == "-")
    return bool(first.lists and block.lists and not other_list)


def _passage(blocks: Sequence[Block]) -> str:
    lines: list[str] = []
    # The width of the marker of each open list.
    widths: list[int] = []
    former = None
    for block in blocks:
        if not (text := _block(block)):
            continue
        if former and former.quotes != block.quotes:
            widths = []
        # Only a list that starts at 1 may follow a line of text directly.
        follows = widths and (block.marker in ("-", "1.") or (block.marker and block.lists <= len(widths)))
        if former and not (follows and former.kind == "paragraph"):
            lines.append(("> " * min(former.quotes, block.quotes)).rstrip())
        del widths[block.lists - bool(block.marker) :]
        first = " " * sum(widths) + (f"{block.marker} " if block.marker else "")
        if block.marker:
            widths.append(len(block.marker) + 1)
        for index, line in enumerate(text.split("\n")):
            start = "> " * block.quotes + (" " * sum(widths) if index else first)
            lines.append(start + line if line else start.rstrip())
        former = block
    return "\n".join(lines)


def _block(block: Block) -> str:
    match block.kind:
        case "rule":
            return "___" if block.lists else "---"
        case "code":
            code = text_of(block.spans)
            fence = _fence(code, "~" if "`" in block.language else "`", 3)
            return f"{fence}{block.language}\n{code}\n{fence}" if (code + block.language).strip() else ""
        case "table":
            rows = [[_cell(cell) for cell in row] for row in block.rows]
            rows.insert(1, ["---"] * len(rows[0]))
            return "\n".join(f"| {' | '.join(row)} |" for row in rows)
        case "heading":
            # A heading drops the number signs that end it.
            line = re.sub(r"(^|\s)(#+)$", r"\1\\\2", _line(block.spans))
            return f"{'#' * block.level} {line}" if line else ""
    # Dashes alone after a bullet would be a rule.
    text = re.sub(r"^(?=-[- \t]*(\n|$))", r"\\", _inline(block.spans))
    if block.ticked is not None:
        return f"[{'x' if block.ticked else ' '}] {text}".rstrip()
    return f"\\{text}" if block.marker and BOX.match(text) else text


def _fence(code: str, mark: str, least: int) -> str:
    return mark * max([least, *(len(run) + 1 for run in re.findall(f"{mark}+", code))])


def _line(spans: Spans) -> str:
    return _inline(tuple(replace(span, text=span.text.replace("\n", " ")) for span in spans))


def _cell(spans: Spans) -> str:
    """A row is one line, so a line break is written as its character reference. Code cannot hold one."""
    spans = tuple(replace(one, text=one.text.replace("\n", " ")) if one.code else one for one in spans)
    return _inline(spans).replace("\n", "&#10;").replace("|", r"\|")


@lru_cache(maxsize=4096)
def _inline(spans: Spans) -> str:
    """The first spelling that reads back as it should. Failing that, the words without their look."""
    spans = _without_blank_lines(spans)
    if not spans:
        return ""
    bare = joined(Span(span.text, address=span.address) for span in spans)
    for wanted in (*(_emphasis_within(spans, edge) for edge in _EDGES), bare):
        for escaped in _ESCAPED:
            written = _spelled(wanted, escaped)
            if read(written) == [Block(spans=wanted)]:
                return written
    return _spelled((Span(text_of(spans)),), _ESCAPED[-1])


def _without_blank_lines(spans: Spans) -> Spans:
    """Markdown holds neither an empty line in a paragraph, nor spaces at the ends of a line."""
    text = text_of(spans)
    dropped: set[int] = set()
    for found in re.finditer(r"\s+", text):
        at_an_end = found.start() == 0 or found.end() == len(text)
        if at_an_end or "\n" in found[0]:
            dropped |= set(range(*found.span())) - (set() if at_an_end else {text.index("\n", found.start())})
    kept, start = [], 0
    for span in spans:
        letters = (letter for index, letter in enumerate(span.text, start) if index not in dropped)
        kept.append(replace(span, text="".join(letters)))
        start += len(span.text)
    return joined(kept)


def _emphasis_within(spans: Spans, edge: str) -> Spans:
    """Each emphasis, less the `edge` characters at its two ends. A link has one look throughout."""
    evened: list[Span] = []
    for address, group in groupby(spans, lambda span: span.address):
        parts = list(group)
        evened += [replace(parts[0], text=text_of(parts))] if address else parts
    for name, _ in _MARKS:
        trimmed: list[Span] = []
        for marked, group in groupby(evened, attrgetter(name)):
            run = tuple(group)
            trimmed += _trimmed(run, name, edge) if marked else run
        evened = trimmed
    return joined(evened)


def _trimmed(spans: Spans, name: str, edge: str) -> list[Span]:
    # Links and code are not cut.
    text = "".join("x" * len(span.text) if span.address or span.code else span.text for span in spans)
    inner = [index for index, letter in enumerate(text) if not re.match(edge, letter)]
    first, end = (inner[0], inner[-1] + 1) if inner else (0, 0)
    outside = (part_of(spans, 0, first), part_of(spans, end))
    before, after = ([replace(span, **{name: False}) for span in part] for part in outside)
    return [*before, *part_of(spans, first, end), *after]


def _spelled(spans: Spans, escaped: re.Pattern[str]) -> str:
    written = ""
    opened: list[tuple[str, str]] = []
    for index, span in enumerate((*spans, Span(""))):
        while any(not getattr(span, name) for name, _ in opened):
            written += opened.pop()[1]
        opening = [mark for mark in _MARKS if getattr(span, mark[0]) and mark not in opened]
        # The one that lasts longest goes outside.
        for mark in sorted(opening, key=lambda mark: -_lasting(spans[index:], mark[0])):
            opened.append(mark)
            written += mark[1]
        written += _span(span, escaped)
    return written if escaped is _ESCAPED[0] else escaped_line_starts(written)


def _lasting(spans: Spans, name: str) -> int:
    return next((index for index, span in enumerate(spans) if not getattr(span, name)), len(spans))


def _span(span: Span, escaped: re.Pattern[str]) -> str:
    if span.code:
        fence, space = _fence(span.text, "`", 1), " " * ("`" in span.text)
        text = f"{fence}{space}{span.text}{space}{fence}"
    elif span.address:
        text = escaped_inline(span.text)
    else:
        text = escaped.sub(r"\\\g<0>", span.text)
    return f"[{text}]({span.address})" if span.address else text
