"""Headings, lists, quotes and emphasis, put on what a cursor selects."""

import re
from collections.abc import Callable, Iterator
from typing import Literal

from msgspec.structs import replace
from PySide6.QtGui import QTextBlock, QTextCursor, QTextListFormat

from core.model.markdown.blocks import Block, Span
from gui.widgets.markdown.boxes import set_ticked
from gui.widgets.markdown.document import (
    BULLETS,
    NUMBERS,
    TextLook,
    block_format,
    block_of,
    span_format,
    span_of,
)

Emphasis = Literal["bold", "italic"]
Shape = Literal["heading", "subheading", "bullets", "numbers", "boxes", "quote"]
_LEVELS = {"heading": 2, "subheading": 3}
_TYPED_SHAPES: dict[str, Shape] = {
    "#": "heading",
    "##": "heading",
    "###": "subheading",
    "-": "bullets",
    "*": "bullets",
    "1.": "numbers",
    ">": "quote",
    "[ ]": "boxes",
    "[]": "boxes",
    "[x]": "boxes",
}
_TYPED_EMPHASIS = re.compile(r"(?<![*\w\\])(\*\*?)([^*\s](?:[^*]*[^*\s])?)\1$")
_KEEP = QTextCursor.MoveMode.KeepAnchor


def length_of(text: str) -> int:
    """As Qt counts, in UTF-16 units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def text_before(cursor: QTextCursor) -> str:
    """From the start of its paragraph."""
    before = QTextCursor(cursor)
    before.clearSelection()
    before.movePosition(QTextCursor.MoveOperation.StartOfBlock, _KEEP)
    return before.selectedText()


def selecting(cursor: QTextCursor, start: int, end: int) -> QTextCursor:
    made = QTextCursor(cursor)
    made.setPosition(start)
    made.setPosition(end, _KEEP)
    return made


def _paragraphs(cursor: QTextCursor) -> Iterator[QTextBlock]:
    paragraph = cursor.document().findBlock(cursor.selectionStart())
    while paragraph.isValid() and paragraph.position() <= cursor.selectionEnd():
        yield paragraph
        paragraph = paragraph.next()


def _restyle(cursor: QTextCursor, look: TextLook, changed: Callable[[Span], Span]) -> None:
    for paragraph in _paragraphs(cursor):
        level = paragraph.blockFormat().headingLevel()
        for part in paragraph.textFormats():
            start = max(cursor.selectionStart(), paragraph.position() + part.start)
            end = min(cursor.selectionEnd(), paragraph.position() + part.start + part.length)
            if start < end:
                made = span_format(changed(span_of("", part.format)), level, look)
                selecting(cursor, start, end).setCharFormat(made)


def has_emphasis(cursor: QTextCursor, emphasis: Emphasis) -> bool:
    return bool(getattr(span_of("", cursor.charFormat()), emphasis))


def set_emphasis(cursor: QTextCursor, emphasis: Emphasis, on: bool, look: TextLook) -> None:
    """With nothing selected, it is for what is typed next."""

    def changed(span: Span) -> Span:
        return replace(span, bold=on) if emphasis == "bold" else replace(span, italic=on)

    if cursor.hasSelection():
        _restyle(cursor, look, changed)
    else:
        level = cursor.blockFormat().headingLevel()
        cursor.setCharFormat(span_format(changed(span_of("", cursor.charFormat())), level, look))


def has_shape(cursor: QTextCursor, shape: Shape) -> bool:
    block = block_of(cursor.block())
    shapes = {
        "heading": block.level in (1, 2),
        "subheading": block.level > 2,
        "bullets": block.marker == "-" and block.ticked is None,
        "boxes": block.ticked is not None,
        "numbers": block.marker not in ("", "-"),
        "quote": block.quotes > 0,
    }
    return shapes[shape]


def toggle_shape(cursor: QTextCursor, shape: Shape, look: TextLook) -> None:
    on = not has_shape(cursor, shape)
    for paragraph in _paragraphs(cursor):
        block = block_of(paragraph)
        if shape == "quote":
            block = replace(block, quotes=int(on))
        elif shape in _LEVELS:
            block = Block(level=_LEVELS[shape] * on, quotes=block.quotes)
        elif shape == "boxes" and on:
            marker, lists = block.marker or "-", max(1, block.lists)
            block = Block(quotes=block.quotes, lists=lists, marker=marker, ticked=bool(block.ticked))
        else:
            marker = ("-" if shape == "bullets" else "1.") * on
            block = Block(quotes=block.quotes, lists=max(1, block.lists) * on, marker=marker)
        reshape(paragraph, block, look)


def shift_items(cursor: QTextCursor, by: int, look: TextLook) -> None:
    """Further into a list, or out of it."""
    for paragraph in _paragraphs(cursor):
        block = block_of(paragraph)
        lists = min(block.lists + by, block_of(paragraph.previous()).lists + 1 if paragraph.position() else 1)
        if block.marker:
            block = replace(block, lists=lists)
            reshape(paragraph, block if lists else replace(block, marker="", ticked=None), look)


def reshape(paragraph: QTextBlock, block: Block, look: TextLook) -> None:
    """The paragraph keeps its words. A table's cell can hold neither a heading nor a list."""
    cursor = QTextCursor(paragraph)
    if cursor.currentTable():
        return
    if around := paragraph.textList():
        around.remove(paragraph)
    cursor.setBlockFormat(block_format(block, look))
    cursor.setBlockCharFormat(span_format(Span(""), block.level, look))
    if block.marker:
        _join_list(cursor, block)
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, _KEEP)
    _restyle(cursor, look, lambda span: span)


def _join_list(cursor: QTextCursor, block: Block) -> None:
    made = QTextListFormat()
    made.setStyle(BULLETS if block.marker == "-" else NUMBERS)
    made.setIndent(block.lists)
    above = cursor.block().previous()
    while above.isValid() and block_of(above).lists > block.lists:
        above = above.previous()
    around = above.textList() if above.isValid() else None
    if around and (around.format().style(), around.format().indent()) == (made.style(), block.lists):
        around.add(cursor.block())
    else:
        cursor.createList(made)


def apply_typed_marks(cursor: QTextCursor, look: TextLook) -> bool:
    """Markdown typed just before the cursor takes effect: "- ", "# ", "**bold**". False if there is none."""
    before, end = text_before(cursor), cursor.position()
    if cursor.currentTable() or block_of(cursor.block()).kind == "code":
        return False
    shape = _TYPED_SHAPES.get(before[:-1]) if before.endswith(" ") else None
    if shape and not has_shape(cursor, shape):
        selecting(cursor, end - len(before), end).removeSelectedText()
        toggle_shape(cursor, shape, look)
        if before == "[x] ":
            set_ticked(cursor.block(), True)
        return True
    if found := _TYPED_EMPHASIS.search(before[-200:]):
        mark, start = len(found[1]), end - length_of(found[0])
        emphasis: Emphasis = "bold" if mark == 2 else "italic"
        set_emphasis(selecting(cursor, start, end), emphasis, True, look)
        selecting(cursor, end - mark, end).removeSelectedText()
        selecting(cursor, start, start + mark).removeSelectedText()
        set_emphasis(cursor, emphasis, False, look)
    return found is not None
