"""Splits an editor's text in two: what is selected, and the rest."""

from msgspec.structs import replace
from PySide6.QtGui import QTextCursor, QTextTable

from core.model.markdown.blocks import Block, joined, part_of
from gui.notebook import formatting
from gui.widgets.markdown.document import block_of, table_of


def split_at(cursor: QTextCursor) -> tuple[list[Block], list[Block]]:
    """The blocks that stay, and those of the selection. With none, the caret's paragraph or row is taken."""
    document, start, end = cursor.document(), cursor.selectionStart(), cursor.selectionEnd()
    if start == end:
        start, end = cursor.block().position(), cursor.block().position() + cursor.block().length() - 1
    left: list[Block] = []
    taken: list[Block] = []
    paragraph = document.begin()
    while paragraph.isValid():
        first, last = paragraph.position(), paragraph.position() + paragraph.length() - 1
        if table := QTextCursor(paragraph).currentTable():
            stays, goes = _split_table(table, start, end)
            paragraph = document.findBlock(table.lastPosition())
        elif start <= first and last <= end:
            stays, goes = [], [block_of(paragraph)]
        elif end <= first or last <= start:
            stays, goes = [block_of(paragraph)], []
        else:
            before = len(formatting.selecting(cursor, first, max(first, start)).selectedText())
            through = len(formatting.selecting(cursor, first, min(last, end)).selectedText())
            stays, goes = _split_words(block_of(paragraph), before, through)
        left += stays
        taken += goes
        paragraph = paragraph.next()
    return left, taken


def _split_words(block: Block, start: int, end: int) -> tuple[list[Block], list[Block]]:
    before, after = part_of(block.spans, 0, start), part_of(block.spans, end)
    if before and after and before[-1].text.endswith(" ") and after[0].text.startswith(" "):
        after = part_of(after, 1)
    words = Block(spans=part_of(block.spans, start, end))
    return [replace(block, spans=joined((*before, *after)))], [words]


def _split_table(table: QTextTable, start: int, end: int) -> tuple[list[Block], list[Block]]:
    """Whole rows go, and both parts have the heading. The heading alone stands for the whole table."""
    block, last_column = table_of(table), table.columns() - 1
    touched = [
        start <= table.cellAt(row, last_column).lastPosition() and table.cellAt(row, 0).firstPosition() <= end
        for row in range(table.rows())
    ]
    if not any(touched[1:]):
        return ([], [block]) if touched[0] else ([block], [])
    heading, *body = block.rows
    stay, go = (
        [row for row, one in zip(body, touched[1:], strict=True) if one == goes] for goes in (False, True)
    )
    return [replace(block, rows=(heading, *stay))] if stay else [], [replace(block, rows=(heading, *go))]
