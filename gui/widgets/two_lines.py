"""A label that takes a second line before it is cut."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent

from gui.widgets import painting
from gui.widgets.labels import Label


class TwoLineLabel(Label):
    """With `setWordWrap`, it takes as many lines as it needs."""

    def lines(self, width: int) -> list[str]:
        """The first ends on a whole word, unless a single word fills it. The second holds the rest."""
        words, font = self.text().split(" "), self.font()
        if painting.width_of(self.text(), font) <= width:
            return [self.text()]
        count = 1
        while count < len(words) and painting.width_of(" ".join(words[: count + 1]), font) <= width:
            count += 1
        first, rest = " ".join(words[:count]), " ".join(words[count:])
        return [first.removesuffix(" ·"), rest.removeprefix("· ")] if rest else [first]

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if self.wordWrap():
            return super().heightForWidth(width)
        return len(self.lines(width)) * self.fontMetrics().height()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.wordWrap():
            super().paintEvent(event)
            return
        colour, height = self.palette().color(self.foregroundRole()), self.fontMetrics().height()
        with painting.painting(self) as painter:
            for number, line in enumerate(self.lines(self.width())):
                area = QRectF(0, number * height, self.width(), height)
                painting.text(painter, area, line, self.font(), colour)
