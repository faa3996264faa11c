"""Moving through a table in a page's text, and adding or removing its rows and columns."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QTextCursor, QTextTable

from core.model.markdown.blocks import Block
from core.model.text import DisplayText, tr
from gui.widgets.markdown.document import TextLook, block_of, insert_table, shade_heading

TableEdit = Callable[[QTextCursor, TextLook], None]
"""Leaves the cursor where the user will type next."""


def _enter(cursor: QTextCursor, table: QTextTable, row: int, column: int) -> None:
    cell = table.cellAt(min(row, table.rows() - 1), min(column, table.columns() - 1))
    cursor.setPosition(cell.lastPosition())


def in_first_cell(cursor: QTextCursor) -> bool:
    cell = cursor.currentTable().cellAt(cursor)
    return (cell.row(), cell.column()) == (0, 0)


def step(by: int, cursor: QTextCursor, look: TextLook) -> None:
    """To the next cell, or the previous. After the last, a row is added."""
    table = cursor.currentTable()
    cell = table.cellAt(cursor)
    row, column = divmod(cell.row() * table.columns() + cell.column() + by, table.columns())
    if row == table.rows():
        table.appendRows(1)
        shade_heading(table, look)
    _enter(cursor, table, row, column)


def _add_row(below: bool, cursor: QTextCursor, look: TextLook) -> None:
    table = cursor.currentTable()
    row = table.cellAt(cursor).row() + below
    table.insertRows(row, 1)
    shade_heading(table, look)
    _enter(cursor, table, row, 0)


def _add_column(after: bool, cursor: QTextCursor, look: TextLook) -> None:
    table = cursor.currentTable()
    column = table.cellAt(cursor).column() + after
    table.insertColumns(column, 1)
    shade_heading(table, look)
    _enter(cursor, table, 0, column)


def _remove_table(cursor: QTextCursor, look: TextLook) -> None:
    """The paragraphs on either side stay apart."""
    table = cursor.currentTable()
    start, end = table.firstPosition() - 1, table.lastPosition() + 1
    after = cursor.document().findBlock(end)
    block, letters = after.blockFormat(), after.charFormat()
    cursor.setPosition(end)
    if after.text():
        cursor.insertBlock(block, letters)
    cursor.setPosition(start)
    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
    cursor.removeSelectedText()


def _remove(rows: bool, cursor: QTextCursor, look: TextLook) -> None:
    """The rows, or the columns, that the selection touches."""
    table = cursor.currentTable()
    ends = [cell for at in (cursor.anchor(), cursor.position()) if (cell := table.cellAt(at)).isValid()]
    row, column = ends[-1].row(), ends[-1].column()
    touched = [cell.row() if rows else cell.column() for cell in ends]
    first, count = min(touched), max(touched) - min(touched) + 1
    if count == (table.rows() if rows else table.columns()):
        _remove_table(cursor, look)
        return
    cursor.clearSelection()
    (table.removeRows if rows else table.removeColumns)(first, count)
    shade_heading(table, look)
    _enter(cursor, table, *((first, column) if rows else (row, first)))


def _add_table(cursor: QTextCursor, look: TextLook) -> None:
    """After the paragraph."""
    cursor.clearSelection()
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
    empty = Block("table", quotes=block_of(cursor.block()).quotes, rows=(((), ()), ((), ())))
    _enter(cursor, insert_table(cursor, empty, look), 0, 0)


def edits_at(cursor: QTextCursor) -> Iterator[dict[DisplayText, TableEdit]]:
    """In the groups of a menu."""
    if not cursor.currentTable():
        yield {tr("Insert a table"): _add_table}
        return
    yield {
        tr("Insert a row above"): partial(_add_row, False),
        tr("Insert a row below"): partial(_add_row, True),
        tr("Insert a column to the left"): partial(_add_column, False),
        tr("Insert a column to the right"): partial(_add_column, True),
    }
    yield {
        tr("Delete the row"): partial(_remove, True),
        tr("Delete the column"): partial(_remove, False),
        tr("Delete the table"): _remove_table,
    }
