"""Reads Markdown into blocks. HTML, pictures and outside addresses stay text, and no word is dropped."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from core.model.markdown.blocks import Block, Span, Spans, joined, part_of, text_of
from core.model.markdown.parser import parse

if TYPE_CHECKING:
    from markdown_it.token import Token

# Or a sign that Markdown has no use for, such as a tick.
_WORD = re.compile(r"[^\W_]+|[^\x00-\x7f\s]")
_EMPHASES = {"strong": "bold", "em": "italic", "s": "struck"}
# What opens an item to tick.
BOX = re.compile(r"\[([ xX])\](?:[ \t]+|$)", re.MULTILINE)


class Passage(Struct, frozen=True):
    """What stands at the top level of a text: a paragraph, a whole list, a whole quote, a table…"""

    source: str
    blocks: tuple[Block, ...]
    # The numbers of the lines of the whole text on which its boxes stand.
    box_lines: tuple[int, ...] = ()


# An editor and a tick each read one text several times.
@lru_cache(maxsize=4)
def passages(markdown: str) -> tuple[Passage, ...]:
    lines = re.split(r"\r\n?|\n", markdown)
    groups: list[list[Token]] = []
    for token in parse(markdown):
        if token.level == 0 and token.nesting >= 0:
            groups.append([])
        groups[-1].append(token)
    starts = [tokens[0].map[0] if tokens[0].map else 0 for tokens in groups]
    found = []
    for tokens, start, end in zip(groups, starts, [*starts[1:], len(lines)], strict=False):
        source = "\n".join(lines[start:end]).rstrip()
        read = " ".join(f"{token.content} {token.info}" for token in tokens)
        # The parser drops a row's extra cells, and what is nested very deep.
        whole = Counter(_WORD.findall(source)) <= Counter(_WORD.findall(read))
        box_lines: list[int] = []
        blocks = tuple(_blocks(tokens, box_lines)) if whole else (Block("code", (Span(source),)),)
        found.append(Passage(source, blocks, tuple(box_lines)))
    return tuple(found)


def with_box_toggled(markdown: str, number: int) -> str:
    """The text with that box, counted from 0, ticked or cleared. No other character changes."""
    lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", markdown)
    box_lines = [line for passage in passages(markdown) for line in passage.box_lines]
    for line in box_lines[number : number + 1]:
        before, _, rest = lines[line].partition("[")
        lines[line] = f"{before}[{'x' if rest[0] == ' ' else ' '}{rest[1:]}"
    return "".join(lines)


def read(markdown: str) -> list[Block]:
    """An empty paragraph keeps two quotes apart."""
    blocks: list[Block] = []
    for passage in passages(markdown):
        if blocks and blocks[-1].quotes and passage.blocks and passage.blocks[0].quotes:
            blocks.append(Block())
        blocks += passage.blocks
    return blocks


def _blocks(tokens: Sequence["Token"], box_lines: list[int]) -> Iterator[Block]:
    """Adds the line of each box to `box_lines`."""
    quotes, level, marker = 0, 0, ""
    # For each open list, its next number, or None if it has bullets.
    numbers: list[int | None] = []
    rows: list[list[Spans]] | None = None
    for token in tokens:
        block = None
        match token.type:
            case "blockquote_open" | "blockquote_close":
                quotes += token.nesting
            case "bullet_list_open" | "ordered_list_open":
                if marker:
                    yield Block(quotes=quotes, lists=len(numbers), marker=marker)
                numbers.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
            case "bullet_list_close" | "ordered_list_close":
                numbers.pop()
            case "list_item_open":
                marker = "-" if numbers[-1] is None else f"{numbers[-1]}."
                numbers[-1] = None if numbers[-1] is None else numbers[-1] + 1
            case "list_item_close" if marker:
                block = Block()
            case "heading_open" | "heading_close":
                level = int(token.tag[1]) if token.nesting > 0 else 0
            case "table_open":
                rows = []
            case "tr_open" if rows is not None:
                rows.append([])
            case "inline" if rows:
                rows[-1].append(_spans(token))
            case "table_close" if rows:
                block, rows = Block("table", rows=tuple(map(tuple, rows))), None
            case "inline" if marker and not level and token.map and (box := BOX.match(token.content)):
                spans = _spans(token)
                words = len(text_of(spans)[3:].lstrip())
                block = Block(spans=part_of(spans, len(text_of(spans)) - words), ticked=box[1] != " ")
                box_lines.append(token.map[0])
            case "inline":
                block = Block("heading" if level else "paragraph", _spans(token), level)
            case "fence" | "code_block":
                block = Block("code", joined([Span(token.content.removesuffix("\n"))]), language=token.info)
            case "hr":
                block = Block("rule")
        if block:
            yield replace(block, quotes=quotes, lists=len(numbers), marker=marker)
            marker = ""


def _spans(inline: "Token") -> Spans:
    spans, address = [], ""
    depths = dict.fromkeys(_EMPHASES.values(), 0)
    for token in inline.children or ():
        if token.tag in _EMPHASES:
            depths[_EMPHASES[token.tag]] += token.nesting
        elif token.tag == "a":
            address = str(token.attrs.get("href", ""))
            if title := token.attrs.get("title"):
                spans.append(Span(f"{title} "))
        else:
            text = "\n" if token.tag == "br" else token.content
            bold, italic, struck = (depth > 0 for depth in depths.values())
            spans.append(Span(text, bold, italic, struck, token.type == "code_inline", address))
    return joined(spans)
