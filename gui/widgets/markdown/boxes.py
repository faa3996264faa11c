"""The boxes of a list to tick. They stand in the margin of their items, and are no part of the text."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTextBlock, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextEdit

from core.model.markdown.blocks import Block
from core.model.text import DisplayText, trc
from gui.style import theme
from gui.widgets import painting
from gui.widgets.markdown.document import TICKED, block_of
from gui.widgets.painting import Colour

# The corners of a tick, in fractions of its box.
_TICK = ((0.25, 0.52), (0.43, 0.7), (0.76, 0.32))


def has_box(paragraph: QTextBlock) -> bool:
    return paragraph.blockFormat().hasProperty(TICKED) and paragraph.textList() is not None


def items_in(document: QTextDocument) -> list[QTextBlock]:
    """The paragraphs that have a box, in order."""
    return list(filter(has_box, map(document.findBlockByNumber, range(document.blockCount()))))


def in_words(ticked: bool | None) -> DisplayText:
    """For a screen reader."""
    return "" if ticked is None else trc("box", "Ticked") if ticked else trc("box", "Not ticked")


def set_ticked(paragraph: QTextBlock, ticked: bool) -> None:
    made = paragraph.blockFormat()
    if made.boolProperty(TICKED) != ticked:
        made.setProperty(TICKED, ticked)
        QTextCursor(paragraph).setBlockFormat(made)


def show_ticks(document: QTextDocument, former: Sequence[Block], blocks: Sequence[Block]) -> bool:
    """Follows a change of ticks in place, so that nothing scrolls. False if the blocks differ otherwise."""
    if len(former) != len(blocks) or any(
        old != (new if new.ticked is None else replace(new, ticked=bool(old.ticked)))
        for old, new in zip(former, blocks, strict=True)
    ):
        return False
    ticks = (block.ticked for block in blocks if block.ticked is not None)
    for paragraph, ticked in zip(items_in(document), ticks, strict=False):
        set_ticked(paragraph, ticked)
    return True


def box_of(paragraph: QTextBlock) -> QRectF:
    """In its document's coordinates."""
    document = paragraph.document()
    corner = document.documentLayout().blockBoundingRect(paragraph).topLeft()
    side, line = document.indentWidth() * 0.62, paragraph.layout().lineAt(0)
    left, middle = corner.x() + line.x() - side * 1.45, corner.y() + line.y() + line.height() / 2
    return QRectF(round(left), round(middle - side / 2), round(side), round(side))


def _items_within(document: QTextDocument, area: QRectF) -> Iterator[QTextBlock]:
    layout = document.documentLayout()
    paragraph = document.findBlock(layout.hitTest(area.topLeft(), Qt.HitTestAccuracy.FuzzyHit))
    while paragraph.isValid() and layout.blockBoundingRect(paragraph).top() <= area.bottom():
        if has_box(paragraph):
            yield paragraph
        paragraph = paragraph.next()


def paint_boxes(painter: QPainter, document: QTextDocument, area: QRectF, ink: Colour, fill: QColor) -> None:
    """Those in that area of the document. A ticked one is filled with `fill`."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(document.defaultFont())
    for paragraph in _items_within(document, area):
        box, block = box_of(paragraph), block_of(paragraph)
        side = box.width()
        painter.setPen(QColor(ink))
        if block.marker != "-":
            painter.drawText(box.adjusted(-4 * side, -side, -1.3 * side, side), painting.RIGHT, block.marker)
        painter.setPen(QPen(fill if block.ticked else theme.faded(ink, 0.65), side / 11))
        painter.setBrush(fill if block.ticked else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), side / 4, side / 4)
        if block.ticked:
            light = fill.lightnessF() > 0.55
            pen = QPen(QColor("black" if light else "white"), side / 8)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.setPen(pen)
            painter.drawPolyline([box.topLeft() + QPointF(x, y) * side for x, y in _TICK])
    painter.restore()


def _scrolled(text: QTextEdit) -> QPointF:
    return QPointF(text.horizontalScrollBar().value(), text.verticalScrollBar().value())


def paint_over(text: QTextEdit, area: QRect, focused: QTextBlock | None = None) -> None:
    """Paints the boxes in that area of a text widget, with a ring around that of `focused`."""
    shown = QRectF(area).translated(_scrolled(text))
    if any(_items_within(text.document(), shown)):
        with painting.painting(text.viewport()) as painter:
            painter.translate(-_scrolled(text))
            paint_boxes(painter, text.document(), shown, theme.colours().ink, theme.accent(text))
            if focused and has_box(focused):
                painting.focus_ring(painter, box_of(focused).adjusted(-3, -2, 3, 3), theme.px(6))


def item_at(text: QTextEdit, point: QPointF) -> QTextBlock | None:
    """The item whose box is at that point of a text widget, or just beside it."""
    paragraph = text.cursorForPosition(point.toPoint()).block()
    near = has_box(paragraph) and box_of(paragraph).adjusted(-6, -4, 4, 4).contains(point + _scrolled(text))
    return paragraph if near else None
