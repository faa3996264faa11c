"""A page's picture, title and public text. A text too long for the screen is shown a part at a time."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QRect, QRectF, QSize, QSizeF, Qt, QTimer
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QMouseEvent,
    QPainterPath,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QTextDocument,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.model.documents import Page, shown_name
from core.model.markdown import links
from core.model.markdown.blocks import Block, Span, text_of
from core.model.markdown.display import for_reading, plain_text
from core.model.text import excerpt
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.markdown.document import TextLook, fill

# The sizes of the text at a zoom of 1. The last can still be read across a room.
_SIZES = (30, 26, 23, 21, 19, 17)
# Beside a picture, the text starts smaller.
_LARGEST_WITH_PICTURE = 21
# No screen holds this many characters at once, so no larger size is tried.
_LONG = 4000
TURN_MS = 40_000


def _under_title(title: str, markdown: str) -> list[Block]:
    """The title is the one largest heading, and is not repeated."""
    blocks = for_reading(markdown)
    if blocks and blocks[0].level and text_of(blocks[0].spans) == title:
        del blocks[0]
    smaller = (replace(block, level=2) if block.level == 1 else block for block in blocks)
    return [Block("heading", (Span(title, bold=True),), 1), *smaller]


class PageDisplay(QWidget):
    def __init__(self, picture: Callable[[str], QPixmap | None]) -> None:
        super().__init__()
        self.page: Page | None = None
        self.part = 0
        self.picture_area, self.text_area = QRect(), QRect()
        self.document = QTextDocument(self)
        self._load = picture
        self._picture: QPixmap | None = None
        self._scaled = QPixmap()
        self._blocks: list[Block] = []
        self._zoom = 1.0
        # No one stands at a projector to turn the parts.
        self._turning = QTimer(self, interval=TURN_MS)
        self._turning.timeout.connect(self.turn)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def parts(self) -> int:
        return max(1, self.document.pageCount())

    def show_page(self, page: Page | None, zoom: float) -> None:
        before = self.page
        if (page, zoom) == (before, self._zoom):
            return
        self.page, self._zoom = page, zoom
        if page != before:
            if not (page and before and page.id == before.id):
                self.part = 0
            if not (page and before and page.picture == before.picture):
                self._picture = self._load(page.picture) if page else None
            title = str(excerpt(shown_name(page.name), 120)) if page else ""
            # Nothing can be followed from here, so links are only words.
            text = links.without_targets(page.text) if page else ""
            self._blocks = _under_title(title, text)
            self.setAccessibleName(title)
            self.setAccessibleDescription(plain_text(text))
        self._arrange()

    def turn(self, parts: int = 1) -> None:
        self.part = (self.part + parts) % self.parts
        if self.parts > 1:
            self._turning.start()
        else:
            self._turning.stop()
        self.update()

    def _set_text(self, size: int, room: QSize) -> int:
        """Returns the height that the whole text takes at that width."""
        font, ink = theme.font(size * self._zoom), theme.colours().ink
        look = TextLook(font.pixelSize(), theme.accent(self), theme.faded(ink, 0.07), theme.faded(ink, 0.3))
        self.document.setDefaultFont(font)
        fill(self.document, self._blocks, look)
        self.document.setDocumentMargin(painting.accent_room("É", theme.font(1.5 * size * self._zoom, True)))
        self.document.setTextWidth(room.width())
        return round(self.document.size().height()) + 1

    def _arrange(self) -> None:
        whole, gap = self.rect(), px(14 * self._zoom)
        room, beside = QRect(whole), False
        if self._picture:
            # An upright picture, or a long text on a wide screen, is better with the text beside it.
            wide = self._picture.width() / self._picture.height()
            spare = whole.width() / max(1, whole.height()) / wide
            long = len(self.accessibleDescription()) > 400
            beside = len(self._blocks) > 1 and spare > (1.1 if long else 1.6)
            if beside:
                room.setLeft(min(round(whole.height() * wide), whole.width() * 11 // 20) + 2 * gap)
            else:
                room.setTop(whole.height() * 2 // 5)
        largest = _LARGEST_WITH_PICTURE if self._picture and not beside else _SIZES[0]
        sizes = _SIZES[-1:] if len(self.accessibleDescription()) > _LONG else _SIZES
        for size in (one for one in sizes if one <= largest):
            height = self._set_text(size, room.size())
            if height <= room.height() and self.document.size().width() <= room.width():
                break
        if height > room.height():
            room.setBottom(room.bottom() - px(24 * self._zoom))
            self.document.setPageSize(QSizeF(room.size().expandedTo(QSize(60, 60))))
        elif self._picture and not beside:
            room.setTop(whole.height() - height)
        else:
            room = QRect(room.left(), (whole.height() - height) // 2, room.width(), height)
        self._place_picture(room, beside, gap)
        self.part = min(self.part, self.parts - 1)
        self.turn(0)

    def _place_picture(self, text: QRect, beside: bool, gap: int) -> None:
        self.picture_area, self.text_area, self._scaled = QRect(), text, QPixmap()
        if self._picture is None:
            return
        room = (
            QSize(text.left() - 2 * gap, self.height()) if beside else QSize(self.width(), text.top() - gap)
        )
        size = self._picture.size().scaled(room.expandedTo(QSize(1, 1)), Qt.AspectRatioMode.KeepAspectRatio)
        top = (room.height() - size.height()) // 2
        self.picture_area = QRect((room.width() - size.width()) // 2, top, size.width(), size.height())
        if not beside:
            # The text starts under the picture's left edge, unless it is the wider of the two.
            left = min(
                self.picture_area.left(), max(0, self.width() - round(self.document.idealWidth())) // 2
            )
            self.text_area = text.translated(left, -top) & self.rect()
        self._scaled = self._picture.scaled(
            size * self.devicePixelRatioF(), mode=Qt.TransformationMode.SmoothTransformation
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._arrange()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.turn()
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        corners, area = QPainterPath(), self.text_area
        corners.addRoundedRect(QRectF(self.picture_area), 9, 9)
        with painting.painting(self) as painter:
            if self.parts > 1:
                under = QRectF(self.rect().adjusted(0, self.height() - px(24 * self._zoom), 0, 0))
                number, font = f"{self.part + 1} / {self.parts}", theme.font(16 * self._zoom)
                painting.text(
                    painter, under, number, font, theme.colours().muted, Qt.AlignmentFlag.AlignRight
                )
            painter.setClipPath(corners)
            painter.drawPixmap(self.picture_area, self._scaled)
            painter.setClipRect(area)
            painter.translate(area.topLeft())
            # A table of many columns cannot wrap, and is drawn smaller.
            shrunk = min(1, self.document.textWidth() / max(1, self.document.size().width()))
            painter.scale(shrunk, shrunk)
            height = self.document.pageSize().height() if self.parts > 1 else self.document.size().height()
            painter.translate(0, -self.part * height)
            shown = QAbstractTextDocumentLayout.PaintContext()
            shown.palette = self.palette()
            shown.clip = QRectF(0, self.part * height, self.document.size().width(), height)
            painter.setClipRect(shown.clip, Qt.ClipOperation.IntersectClip)
            self.document.documentLayout().draw(painter, shown)
