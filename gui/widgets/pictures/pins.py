"""A map's pin, as the window, the players' screen and paper all draw it."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPixmap

from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.icons import paint_icon

_HEIGHT, _ICON, _PADDING, _LONGEST_NAME = 26, 15, 10, 190
# From the pill's left end to its name.
_INDENT = 25
# Room for its shadow.
_AROUND = 4


class Pill(NamedTuple):
    """Light in both themes, as the picture under it does not follow them."""

    name: str
    icon: str
    # Its middle, in fractions of the picture's width and height.
    x: float
    y: float
    # False draws it dashed, and marked as hidden from the players.
    known: bool = True

    def _font(self, zoom: float) -> QFont:
        return theme.font(theme.BODY * zoom, bold=self.known)

    def area(self, picture: QRectF, zoom: float = 1) -> QRectF:
        """Where it lies when the picture is drawn in `picture`. It never sticks out of it."""
        name = min(painting.width_of(self.name, self._font(zoom)), px(_LONGEST_NAME * zoom))
        width, height = name + px((_INDENT + _PADDING) * zoom), px(_HEIGHT * zoom)
        left = min(self.x * picture.width() - width / 2, picture.width() - width)
        top = min(self.y * picture.height() - height / 2, picture.height() - height)
        return QRectF(round(picture.x() + max(0, left)), round(picture.y() + max(0, top)), width, height)

    def paint(self, painter: QPainter, picture: QRectF, zoom: float = 1, ring: QColor | None = None) -> None:
        """`zoom` scales the window's size of pill. `ring` outlines one that is chosen."""
        area = self.area(picture, zoom)
        self.paint_blank(painter, area, zoom)
        painting.box(painter, area.adjusted(-2, -2, 2, 2), area.height() / 2 + 2, None, ring, 2)
        self._paint_name(painter, area, zoom)

    def stamp(self, painter: QPainter, area: QRectF) -> None:
        """In its `area`, for a screen with many: its two ends are cut from one that is drawn already."""
        ratio = painter.device().devicePixelRatioF()
        blank = _blank(self.icon, self.known, px(_LONGEST_NAME + 2 * _INDENT), area.height(), ratio)
        x, y = area.x() - _AROUND, area.y() - _AROUND
        start, end = area.width() + _AROUND - px(_HEIGHT / 2), (px(_HEIGHT / 2) + _AROUND) * ratio
        # Or a seam shows where the two meet between pixels.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawPixmap(QPointF(x, y), blank, QRectF(0, 0, start * ratio, blank.height()))
        painter.drawPixmap(QPointF(x + start, y), blank, QRectF(blank.width() - end, 0, end, blank.height()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_name(painter, area, 1)

    def paint_blank(self, painter: QPainter, area: QRectF, zoom: float) -> None:
        radius, light = area.height() / 2, theme.LIGHT
        if self.known:
            shadow = area.adjusted(-zoom, -zoom / 2, zoom, 2 * zoom)
            painting.box(painter, shadow, shadow.height() / 2, theme.faded(light.ink, 0.22))
        painting.use(painter, light.card if self.known else light.page, None)
        if not self.known:
            painter.setPen(QPen(QColor(light.muted), zoom, Qt.PenStyle.DashLine))
        painter.drawRoundedRect(area, radius, radius)
        icon = self.icon if self.known else "eye-off"
        paint_icon(
            painter, icon, QPointF(area.x() + radius + zoom, area.center().y()), light.ink, px(_ICON * zoom)
        )

    def _paint_name(self, painter: QPainter, area: QRectF, zoom: float) -> None:
        words = area.adjusted(px(_INDENT * zoom), 0, -px(_PADDING * zoom), 0)
        painting.text(painter, words, self.name, self._font(zoom), theme.LIGHT.ink)


@lru_cache(maxsize=32)
def _blank(icon: str, known: bool, width: int, height: float, ratio: float) -> QPixmap:
    blank = QPixmap(round((width + 2 * _AROUND) * ratio), round((height + 2 * _AROUND) * ratio))
    blank.setDevicePixelRatio(ratio)
    blank.fill(Qt.GlobalColor.transparent)
    with painting.painting(blank) as painter:
        Pill("", icon, 0, 0, known).paint_blank(painter, QRectF(_AROUND, _AROUND, width, height), 1)
    return blank
