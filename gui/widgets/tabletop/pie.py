"""A clock drawn as a pie."""

from collections.abc import Callable
from math import atan2, tau

from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent, QPaintEvent

from gui.style import theme
from gui.widgets import painting
from gui.widgets.editing.gauge import Gauge


class Pie(Gauge):
    def __init__(self, side: int, edited: Callable[[int], object]) -> None:
        super().__init__(edited)
        self.setFixedSize(theme.px(side), theme.px(side))

    def show_clock(self, filled: int, size: int) -> None:
        self.show_number(filled, 0, size)

    def _step_at(self, event: QMouseEvent) -> int:
        offset = event.position() - QRectF(self.rect()).center()
        return int(atan2(offset.x(), -offset.y()) % tau / tau * self.maximum()) + 1

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area = theme.colours(), QRectF(self.rect())
        angle = 360 * 16 / max(1, self.maximum())
        with painting.painting(self) as painter:
            for index in range(self.maximum()):
                painting.use(
                    painter, theme.accent(self) if index < self.value() else colours.line, colours.card, 2
                )
                painter.drawPie(area.adjusted(2, 2, -2, -2), round(90 * 16 - index * angle), -round(angle))
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, area.width() / 2)
