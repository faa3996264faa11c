"""A party card's button for a roll."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from core.model.text import tr
from gui.style import theme
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.labels import tooltip

_PIPS = ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1))


class RollButton(Button):
    def __init__(self, clicked: Callable[[], object]) -> None:
        super().__init__(tr("Roll"), clicked, "small")
        self.dense = True

    def set_narrow(self, narrow: bool) -> None:
        """It is then a die, which leaves its room to the name."""
        if narrow == bool(self.words):
            self.set_words("" if narrow else tr("Roll"))
            self.setToolTip(tooltip(tr("Roll the dice") if narrow else ""))

    def _paint_marks(self, painter: QPainter, area: QRectF, ink: painting.Colour) -> None:
        if not self.words:
            pitch = area.height() * 0.22
            painting.use(painter, theme.accent(self), None)
            for x, y in _PIPS:
                painter.drawEllipse(area.center() + QPointF(x, y) * pitch, pitch * 0.4, pitch * 0.4)
