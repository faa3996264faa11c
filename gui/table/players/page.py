"""A page's public text, on a card. A text too long for the screen is shown a part at a time.

A long text is read and laid out only as far as its parts are turned.
"""

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, QSizeF, Qt, QTimer
from PySide6.QtGui import QAbstractTextDocumentLayout, QMouseEvent, QPaintEvent, QTextDocument

from core.model.documents import Page, shown_name
from core.model.markdown import links
from core.model.markdown.blocks import Block, text_of
from core.model.markdown.display import block_text, for_reading
from core.model.text import excerpt
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.frames import Frame
from gui.widgets.markdown.boxes import paint_boxes
from gui.widgets.markdown.document import TextLook, fill

# The sizes of the text at a zoom of 1. The last can still be read across a room.
_SIZES = (30, 26, 23, 21, 19, 17)
# Over a picture or beside a board, the text is compact: it starts smaller.
_LARGEST_COMPACT = 19
# No screen holds this many characters at once, so no larger size is tried, and no more is read at first.
_LONG = 4000
TURN_MS = 40_000


def _blocks(title: str, markdown: str) -> list[Block]:
    """Without a first heading that repeats the title, which is the one largest heading."""
    blocks = for_reading(markdown)
    if blocks and blocks[0].level and text_of(blocks[0].spans) == title:
        del blocks[0]
    return [replace(block, level=2) if block.level == 1 else block for block in blocks]


class PageText(Frame):
    def __init__(self) -> None:
        super().__init__()
        self.page: Page | None = None
        self.part = 0
        self.text_area = QRect()
        self.document = QTextDocument(self)
        self.blocks: list[Block] = []
        self._markdown, self._characters_read = "", 0
        self._zoom, self._size = 1.0, _SIZES[-1]
        self._fitted_to: object = None
        # No one stands at a projector to turn the parts.
        self._turning = QTimer(self, interval=TURN_MS)
        self._turning.timeout.connect(self.turn)

    @property
    def parts(self) -> int:
        """Of what has been read."""
        return max(1, self.document.pageCount())

    @property
    def _whole(self) -> bool:
        return self._characters_read >= len(self._markdown)

    def show_page(self, page: Page | None) -> None:
        if page == self.page:
            return
        if not (page and self.page and page.id == self.page.id):
            self.part, self._characters_read = 0, _LONG
        self.page, self._fitted_to = page, None
        title = str(excerpt(shown_name(page.name), 120)) if page else ""
        # Nothing can be followed from here, so links are only words.
        self._markdown = links.without_targets(page.text).strip("\n") if page else ""
        self.setAccessibleName(title)
        self._read(self._characters_read)
        self.document.clear()

    def _read(self, characters: int) -> None:
        """So many from the start, or all if few more are left."""
        characters = characters if len(self._markdown) > 2 * characters else max(_LONG, len(self._markdown))
        self._characters_read = characters
        self.blocks = _blocks(self.accessibleName(), self._markdown[:characters])
        words = "\n".join(filter(None, map(block_text, self.blocks)))
        self.setAccessibleDescription(words + self._markdown[characters:])
        if not (self.blocks or self._whole):
            self._read(2 * characters)

    def _read_further(self, characters: int) -> None:
        """The part on show keeps its first words, though new rows may widen a table's columns."""
        size, layout = self.document.pageSize(), self.document.documentLayout()
        start = layout.hitTest(QPointF(0, self.part * size.height()), Qt.HitTestAccuracy.FuzzyHit)
        top = layout.blockBoundingRect(self.document.findBlock(start)).top()
        self._read(characters)
        self._set_text(self._size, size.toSize())
        self.document.setPageSize(size)
        moved = layout.blockBoundingRect(self.document.findBlock(start)).top() - top
        self.part = max(0, self.part + int(moved // size.height()))

    def turn(self, parts: int = 1) -> None:
        self.part += parts
        if self.part < 0 and not self._whole:
            self._read_further(len(self._markdown))
            self.part = parts
        # The last part that was read may stop in mid-sentence.
        while self._fitted_to and not self._whole and self.part >= self.parts - 1:
            self._read_further(2 * self._characters_read)
        self.part %= self.parts
        if self.parts > 1:
            self._turning.start()
        else:
            self._turning.stop()
        self.update()

    def _set_text(self, size: int, room: QSize) -> int:
        """Returns the height that the whole text takes at that width."""
        font, ink = theme.font(size * self._zoom), theme.colours().ink
        look = TextLook(font.pixelSize(), theme.accent(self), theme.faded(ink, 0.07), theme.faded(ink, 0.3))
        self._size = size
        self.document.clear()
        self.document.setDefaultFont(font)
        fill(self.document, self.blocks, look)
        self.document.setDocumentMargin(painting.accent_room("É", theme.font(1.5 * size * self._zoom, True)))
        self.document.setTextWidth(room.width())
        return round(self.document.size().height()) + 1

    def fit_within(self, room: QSize, zoom: float, compact: bool) -> None:
        """Takes the room's width, and no more of its height than it needs."""
        if (asked := (room, zoom, compact, theme.colours())) == self._fitted_to:
            return
        self._fitted_to, self._zoom = asked, zoom
        margin = px((16 if compact else 36) * zoom)
        text = QRect(QPoint(), room).adjusted(margin, margin, -margin, -margin)
        largest = _LARGEST_COMPACT if compact else _SIZES[0]
        sizes = _SIZES[-1:] if len(self.accessibleDescription()) > _LONG else _SIZES
        for size in (one for one in sizes if one <= largest):
            height = self._set_text(size, text.size())
            if height <= text.height() and self.document.size().width() <= text.width():
                break
        if height > text.height() or not self._whole:
            text.setBottom(room.height() - px(36 * zoom))
            self.document.setPageSize(QSizeF(text.size().expandedTo(QSize(60, 60))))
            self.resize(room)
        else:
            text.setHeight(height)
            self.resize(room.width(), height + 2 * margin)
        self.text_area, self.part = text, min(self.part, self.parts - 1)
        self.turn(0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.turn()
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        area = self.text_area
        with painting.painting(self) as painter:
            if self.parts > 1:
                under = QRectF(area.left(), area.bottom(), area.width(), self.height() - area.bottom())
                number = f"{self.part + 1} / {self.parts if self._whole else '…'}"
                font = theme.font(16 * self._zoom)
                painting.text(painter, under, number, font, theme.colours().muted, painting.RIGHT)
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
            paint_boxes(painter, self.document, shown.clip, theme.colours().ink, theme.accent(self))
