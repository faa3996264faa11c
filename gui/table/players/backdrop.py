"""What lies behind the cards of the players' screen: the page's picture, and a map's pins."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from gui.style import theme
from gui.widgets import painting
from gui.widgets.pictures.picture_view import blurred
from gui.widgets.pictures.pins import Pill

_SMOOTH = Qt.TransformationMode.SmoothTransformation


class Backdrop:
    """A picture is never cropped, since it may be a map. A dim blur of it fills what it leaves."""

    def __init__(self, load: Callable[[str], QPixmap | None]) -> None:
        self._load = load
        self._digest = ""
        self.picture: QPixmap | None = None
        self.picture_area, self._stage = QRect(), QRect()
        self._scaled, self._blurred = QPixmap(), QPixmap()
        self.pills: list[Pill] = []
        self.pill_zoom = 1.0

    def show_picture(self, digest: str) -> None:
        if digest == self._digest:
            return
        self._digest, self.picture = digest, self._load(digest) if digest else None
        self._scaled = QPixmap()
        if self.picture:
            self._blurred = blurred(self.picture)

    def place(self, stage: QRect, room: QRect, middle: int) -> None:
        """Fits the picture in `room`, centred as near x = `middle` as it can. The blur fills `stage`."""
        self._stage, self.picture_area = stage, QRect()
        if self.picture:
            size = self.picture.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
            left = max(room.left(), min(middle - size.width() // 2, room.right() + 1 - size.width()))
            top = room.top() + (room.height() - size.height()) // 2
            self.picture_area = QRect(left, top, size.width(), size.height())

    def has_pin_under(self, card: QRect) -> bool:
        areas = (pill.area(QRectF(self.picture_area), self.pill_zoom) for pill in self.pills)
        return self.picture is not None and any(area.intersects(card) for area in areas)

    def best_beside(self, card: QRect, room: QRect) -> QRect:
        """The part of `room`, clear of `card`, in which the picture is the largest."""
        left, right, above, below = (QRect(room) for _ in range(4))
        left.setRight(card.left())
        right.setLeft(card.right())
        above.setBottom(card.top())
        below.setTop(card.bottom())
        size, keep = self.picture_area.size(), Qt.AspectRatioMode.KeepAspectRatio
        parts = (one & room for one in (left, right, above, below) if one.isValid())
        return max(parts, key=lambda part: size.scaled(part.size(), keep).width(), default=room)

    def paint(self, painter: QPainter) -> None:
        if self.picture is None:
            return
        size = self.picture_area.size() * painter.device().devicePixelRatioF()
        if self._scaled.size() != size:
            self._scaled = self.picture.scaled(size, mode=_SMOOTH)
        painter.drawPixmap(self._stage, self._blurred)
        painting.fill(painter, self._stage, theme.faded(theme.colours().side, 0.6))
        painter.drawPixmap(self.picture_area, self._scaled)
        for pill in self.pills:
            pill.paint(painter, QRectF(self.picture_area), self.pill_zoom)
