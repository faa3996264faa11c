"""What a text shows to a reader in place of the marks that only its editor needs."""

import re

from msgspec.structs import replace

from core.model.markdown.blocks import Block, Span, Spans, joined, text_of
from core.model.markdown.escaping import escaped
from core.model.markdown.reader import read
from core.model.text import trc

_CALLOUT = re.compile(r"\[!([^\]\n]+)\][+-]? *")
# Obsidian's types of callout are English words, whatever the language of the note.
_CALLOUT_TYPES = {
    "abstract": trc("callout", "Abstract"),
    "caution": trc("callout", "Caution"),
    "example": trc("callout", "Example"),
    "failure": trc("callout", "Failure"),
    "gm": trc("callout", "GM"),
    "hint": trc("callout", "Hint"),
    "mj": trc("callout", "GM"),
    "quote": trc("callout", "Quote"),
    "success": trc("callout", "Success"),
    "summary": trc("callout", "Summary"),
    "tip": trc("callout", "Tip"),
    "todo": trc("callout", "Todo"),
    "warning": trc("callout", "Warning"),
}
_REPLACED = (
    (re.compile(r"!?\[\[([^\[\]\n]+)\]\]"), r"\1"),
    (re.compile(r"!?\[([^\[\]\n]+)\]\(([^()\n]+)\)"), r"\1 (\2)"),
    # Obsidian's footnotes, and the name that it gives a paragraph which is linked to.
    (re.compile(r"\[\^([^\[\]\s]+)\](?::(?= ))?"), r"[\1]"),
    (re.compile(r" \^[A-Za-z0-9-]{5,}$", re.MULTILINE), ""),
)
_MAY_BE_MARKED = re.compile(r"[\[^=]")
_HIGHLIGHT = re.compile(r"(?<![=\w])==(?=[^\s=])([^=\n]+)(?<=\S)==(?![=\w])")
_BOXES = {None: "", False: "☐ ", True: "☑ "}
# Where an invisible word joiner keeps each of those marks from being recognised.
_INSIDE_A_MARK = re.compile(r"(?<=\[)(?=[\[^])|(?<=\])(?=\()|(?<==)(?==)|(?<= \^)")


def verbatim(text: str) -> str:
    """Markdown that is shown as that very text. It is only for showing, never for storing."""
    return escaped(_INSIDE_A_MARK.sub("\u2060", text))


def for_reading(markdown: str) -> list[Block]:
    return [_readable(block) for block in read(markdown)]


def plain_text(markdown: str) -> str:
    """Its words, with a line for each paragraph, item and row."""
    return "\n".join(filter(None, map(block_text, for_reading(markdown))))


def block_text(block: Block) -> str:
    rows = "\n".join(" | ".join(map(text_of, row)) for row in block.rows)
    return rows or f"{block.marker.replace('-', '•')} {_BOXES[block.ticked]}{text_of(block.spans)}".strip()


def _readable(block: Block) -> Block:
    if block.kind == "code":
        return block
    spans = _unmarked(block.spans)
    if spans and block.quotes and (callout := _CALLOUT.match(spans[0].text)):
        title, newline, rest = spans[0].text[callout.end() :].partition("\n")
        untitled = not title and (newline or len(spans) == 1)
        kind = str(_CALLOUT_TYPES.get(callout[1].lower(), callout[1].capitalize()))
        heading = Span(kind if untitled or title == kind else f"{kind} · {title}", bold=True)
        spans = joined((heading, replace(spans[0], text=newline + rest), *spans[1:]))
    return replace(block, spans=spans, rows=tuple(tuple(map(_unmarked, row)) for row in block.rows))


def _unmarked(spans: Spans) -> Spans:
    if not _MAY_BE_MARKED.search(text_of(spans)):
        return spans
    for pattern, words in _REPLACED:
        spans = tuple(
            span if span.code else replace(span, text=pattern.sub(words, span.text)) for span in spans
        )
    return tuple(part for span in spans for part in _highlighted(span))


def _highlighted(span: Span) -> Spans:
    """`==Words==` are shown in bold."""
    if span.code or "==" not in span.text:
        return (span,)
    parts = enumerate(_HIGHLIGHT.split(span.text))
    return joined(replace(span, text=text, bold=span.bold or index % 2 == 1) for index, text in parts)
