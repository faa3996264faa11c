"""Puts Markdown's blocks into a QTextDocument, and reads them back.

Qt's own reader would load pictures, and its writer rewraps lines and drops words.
"""

from collections.abc import Iterable, Iterator
from itertools import product

from msgspec import Struct
from PySide6.QtGui import (
    QColor,
    QFont,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextList,
    QTextListFormat,
    QTextTable,
    QTextTableFormat,
)

from core.model.markdown.blocks import Block, Span, Spans, joined
from gui.style.fonts import TITLE_FAMILY

_PROPERTY = QTextFormat.Property
QUOTES = _PROPERTY.BlockQuoteLevel
TICKED = _PROPERTY.UserProperty
_LANGUAGE = _PROPERTY.BlockCodeLanguage
_RULE = _PROPERTY.BlockTrailingHorizontalRulerWidth
_PROPORTIONAL = QTextBlockFormat.LineHeightTypes.ProportionalHeight.value
_LINE_BREAK = "\u2028"
_HEADING_SCALES = (1.35, 1.2, 1.07, 1, 1, 1)
_MONOSPACE = ["Consolas", "Menlo", "DejaVu Sans Mono", "monospace"]
BULLETS, NUMBERS = QTextListFormat.Style.ListDisc, QTextListFormat.Style.ListDecimal


class TextLook(Struct, frozen=True):
    # The size of ordinary text, in pixels.
    size: int
    link: QColor
    # Behind quotes, code and a table's heading.
    shade: QColor
    line: QColor
    # From one line to the next, as a percentage of the font's own.
    leading: int = 100


def block_format(block: Block, look: TextLook) -> QTextBlockFormat:
    made = QTextBlockFormat()
    made.setHeadingLevel(block.level)
    made.setTopMargin(look.size * 0.6 if block.level else 0)
    made.setBottomMargin(look.size * (0.15 if block.lists else 0.3 if block.level else 0.5))
    made.setLineHeight(100 if block.level else look.leading, _PROPORTIONAL)
    made.setIndent(0 if block.marker else block.lists)
    if block.quotes:
        made.setProperty(QUOTES, block.quotes)
        made.setLeftMargin(look.size * block.quotes)
    if block.ticked is not None:
        made.setProperty(TICKED, block.ticked)
        # `boxes.py` draws its box, and its number, in place of Qt's marker.
        made.setProperty(_PROPERTY.ListStyle, 0)
        made.setLeftMargin(look.size * (block.quotes + 1.5 * (block.marker != "-")))
    if block.kind == "code":
        made.setProperty(_LANGUAGE, block.language)
    if block.kind == "rule":
        made.setProperty(_RULE, 1)
    if block.quotes or block.kind == "code":
        made.setBackground(look.shade)
    return made


def span_format(span: Span, level: int, look: TextLook) -> QTextCharFormat:
    made = QTextCharFormat()
    # A heading's weight is not that of bold, so that the two can be told apart when read back.
    weight = QFont.Weight.Bold if span.bold else QFont.Weight.DemiBold if level else QFont.Weight.Normal
    made.setFontWeight(weight)
    made.setFontItalic(span.italic)
    made.setFontStrikeOut(span.struck)
    if level:
        made.setFontFamilies([TITLE_FAMILY])
        made.setProperty(_PROPERTY.FontPixelSize, round(look.size * _HEADING_SCALES[level - 1]))
    if span.code:
        made.setFontFixedPitch(True)
        made.setFontFamilies(_MONOSPACE)
    if span.address:
        made.setAnchor(True)
        made.setAnchorHref(span.address)
        made.setForeground(look.link)
        made.setFontUnderline(True)
    return made


def span_of(text: str, made: QTextCharFormat) -> Span:
    return Span(
        text.replace(_LINE_BREAK, "\n"),
        made.fontWeight() >= QFont.Weight.Bold,
        made.fontItalic(),
        made.fontStrikeOut(),
        made.fontFixedPitch(),
        made.anchorHref(),
    )


def fill(document: QTextDocument, blocks: Iterable[Block], look: TextLook) -> None:
    document.clear()
    document.setIndentWidth(look.size * 1.7)
    document.setUndoRedoEnabled(False)
    insert(QTextCursor(document), blocks, look)
    document.setUndoRedoEnabled(True)


def insert(cursor: QTextCursor, blocks: Iterable[Block], look: TextLook) -> None:
    """The cursor is in an empty block, which becomes the first."""
    cursor.beginEditBlock()
    lists: dict[int, QTextList] = {}
    unused = True
    for block in blocks:
        if block.kind == "table":
            insert_table(cursor, block, look)
            lists, unused = {}, True
            continue
        made, letters = block_format(block, look), span_format(Span(""), block.level, look)
        if lists and not (block.lists or block.level):
            # Items stand closer to each other than to what follows them.
            made.setTopMargin(look.size * 0.5)
        if unused:
            made.setTopMargin(0)
            cursor.setBlockFormat(made)
            cursor.setBlockCharFormat(letters)
        else:
            cursor.insertBlock(made, letters)
        unused = False
        lists = {depth: one for depth, one in lists.items() if depth <= block.lists}
        if block.marker:
            _add_to_list(cursor, block, lists)
        code = block.kind == "code"
        _insert_spans(
            cursor, [Span(one.text, code=True) if code else one for one in block.spans], block, look
        )
    cursor.endEditBlock()


def _add_to_list(cursor: QTextCursor, block: Block, lists: dict[int, QTextList]) -> None:
    style = BULLETS if block.marker == "-" else NUMBERS
    if (current := lists.get(block.lists)) and current.format().style() == style:
        current.add(cursor.block())
        return
    made = QTextListFormat()
    made.setStyle(style)
    made.setIndent(block.lists)
    made.setStart(1 if style == BULLETS else int(block.marker[:-1]))
    lists[block.lists] = cursor.createList(made)


def _insert_spans(cursor: QTextCursor, spans: Iterable[Span], block: Block, look: TextLook) -> None:
    for span in spans:
        cursor.insertText(span.text.replace("\n", _LINE_BREAK), span_format(span, block.level, look))


def insert_table(cursor: QTextCursor, block: Block, look: TextLook) -> QTextTable:
    made = QTextTableFormat()
    made.setBorder(max(1, look.size // 20))
    made.setBorderCollapse(True)
    made.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    made.setBorderBrush(look.line)
    made.setCellPadding(look.size * 0.3)
    made.setHeaderRowCount(1)
    made.setBottomMargin(look.size * 0.6)
    made.setLeftMargin(look.size * block.quotes)
    made.setProperty(QUOTES, block.quotes)
    table = cursor.insertTable(len(block.rows), len(block.rows[0]), made)
    shade_heading(table, look)
    for row, cells in enumerate(block.rows):
        for column, spans in enumerate(cells):
            _insert_spans(table.cellAt(row, column).firstCursorPosition(), spans, block, look)
    cursor.setPosition(table.lastPosition() + 1)
    return table


def shade_heading(table: QTextTable, look: TextLook) -> None:
    """The second row is cleared, since it may have been the first, or be a copy of it."""
    for row, column in product(range(min(2, table.rows())), range(table.columns())):
        cell = table.cellAt(row, column)
        made = cell.format()
        if row:
            made.clearBackground()
        else:
            made.setBackground(look.shade)
        cell.setFormat(made)


def blocks_in(document: QTextDocument) -> Iterator[Block]:
    paragraph = document.begin()
    while paragraph.isValid():
        if table := QTextCursor(paragraph).currentTable():
            yield table_of(table)
            paragraph = document.findBlock(table.lastPosition())
        else:
            yield block_of(paragraph)
        paragraph = paragraph.next()


def block_of(paragraph: QTextBlock) -> Block:
    made, spans = paragraph.blockFormat(), _spans_in(paragraph)
    lists, marker = made.indent(), ""
    if around := paragraph.textList():
        lists, number = around.format().indent(), around.format().start() + around.itemNumber(paragraph)
        marker = f"{number}." if around.format().style() == NUMBERS else "-"
    quotes, level = made.intProperty(QUOTES), made.headingLevel()
    if made.hasProperty(_LANGUAGE):
        return Block("code", spans, 0, quotes, lists, marker, language=made.stringProperty(_LANGUAGE))
    if made.hasProperty(_RULE) and not spans:
        return Block("rule", (), 0, quotes, lists, marker)
    ticked = made.boolProperty(TICKED) if marker and made.hasProperty(TICKED) else None
    return Block("heading" if level else "paragraph", spans, level, quotes, lists, marker, ticked=ticked)


def _spans_in(paragraph: QTextBlock) -> Spans:
    # Qt counts in UTF-16 units.
    units = paragraph.text().encode("utf-16-le", "surrogatepass")
    return joined(
        span_of(units[2 * part.start : 2 * (part.start + part.length)].decode("utf-16-le", "replace"), look)
        for part in paragraph.textFormats()
        for look in [part.format]
    )


def table_of(table: QTextTable) -> Block:
    def cell_at(row: int, column: int) -> Spans:
        cell, spans = table.cellAt(row, column), []
        paragraph = cell.firstCursorPosition().block()
        while paragraph.isValid() and paragraph.position() <= cell.lastPosition():
            spans += [Span("\n"), *_spans_in(paragraph)]
            paragraph = paragraph.next()
        return joined(spans[1:])

    columns = range(table.columns())
    rows = tuple(tuple(cell_at(row, column) for column in columns) for row in range(table.rows()))
    return Block("table", quotes=table.format().intProperty(QUOTES), rows=rows)
