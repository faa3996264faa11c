"""A rating as a row of dots."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.editing.gauge import Gauge

_PITCH = 16


class Dots(Gauge):
    """A slider to screen readers and to the arrow keys."""

    def __init__(self, edited: Callable[[int], object]) -> None:
        super().__init__(edited)
        self._hovered = 0
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setMouseTracking(True)

    def sizeHint(self) -> QSize:
        return QSize(px(_PITCH) * max(1, self.maximum()) + 6, px(22))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(px(_PITCH) * 6 + 6, px(22)))

    def _pitch(self) -> float:
        return min(px(_PITCH), (self.width() - 6) / max(1, self.maximum()))

    def centre_of(self, dot: int) -> QPointF:
        return QPointF(3 + self._pitch() * (dot - 0.5), self.height() / 2)

    def _step_at(self, event: QMouseEvent) -> int:
        return max(1, min(self.maximum(), int((event.position().x() - 3) // self._pitch()) + 1))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hovered = self._step_at(event)
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = 0
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal():
            self.setValue(int(event.text()))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = theme.accent(self) if self.isEnabled() else theme.colours().muted
        radius = self._pitch() * 0.37
        with painting.painting(self) as painter:
            for dot in range(1, self.maximum() + 1):
                hinted = theme.faded(colour, 0.25) if dot <= self._hovered else None
                painting.use(painter, colour if dot <= self.value() else hinted, colour, 1.2)
                painter.drawEllipse(self.centre_of(dot), radius, radius)
            if not self.maximum():
                painting.text(
                    painter, QRectF(self.rect()), "—", self.font(), theme.colours().muted, painting.CENTRE
                )
            if painting.shows_focus(self):
                painting.focus_ring(painter, QRectF(self.rect()), self.height() / 2)
