"""What lies behind the cards of the players' screen: the page's picture."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap

from gui.style import theme
from gui.widgets import painting

_SMOOTH = Qt.TransformationMode.SmoothTransformation


class Backdrop:
    """A picture is never cropped, since it may be a map. A dim blur of it fills what it leaves."""

    def __init__(self, load: Callable[[str], QPixmap | None]) -> None:
        self._load = load
        self._digest = ""
        self.picture: QPixmap | None = None
        self.picture_area, self._stage = QRect(), QRect()
        self._scaled, self._blurred = QPixmap(), QPixmap()

    def show_picture(self, digest: str) -> None:
        if digest == self._digest:
            return
        self._digest, self.picture = digest, self._load(digest) if digest else None
        self._scaled = QPixmap()
        if self.picture:
            # Enlarged in two steps, or the few pixels would show as squares.
            self._blurred = self.picture.scaled(QSize(8, 6), mode=_SMOOTH).scaled(QSize(48, 36), mode=_SMOOTH)

    def place(self, stage: QRect, room: QRect, middle: int) -> None:
        """Fits the picture in `room`, centred as near x = `middle` as it can. The blur fills `stage`."""
        self._stage, self.picture_area = stage, QRect()
        if self.picture:
            size = self.picture.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
            left = max(room.left(), min(middle - size.width() // 2, room.right() + 1 - size.width()))
            top = room.top() + (room.height() - size.height()) // 2
            self.picture_area = QRect(left, top, size.width(), size.height())

    def paint(self, painter: QPainter) -> None:
        if self.picture is None:
            return
        size = self.picture_area.size() * painter.device().devicePixelRatioF()
        if self._scaled.size() != size:
            self._scaled = self.picture.scaled(size, mode=_SMOOTH)
        painter.drawPixmap(self._stage, self._blurred)
        painting.fill(painter, self._stage, theme.faded(theme.colours().side, 0.6))
        painter.drawPixmap(self.picture_area, self._scaled)
