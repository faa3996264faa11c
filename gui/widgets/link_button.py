"""A name that leads somewhere. Far quicker to make than a text view that holds one link."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.buttons import Button

_WRAPPED = int(painting.LEFT) | Qt.TextFlag.TextWordWrap


class LinkButton(Button):
    """Its words wrap."""

    def __init__(self, words: str, clicked: Callable[[], object]) -> None:
        super().__init__(words, clicked, "quiet")
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def _font(self) -> QFont:
        font = QFont(theme.font())
        font.setUnderline(True)
        return font

    def sizeHint(self) -> QSize:
        return QSize(painting.width_of(self.words, theme.font()), px(20))

    def heightForWidth(self, width: int) -> int:
        return max(px(20), painting.wrapped_height(self.words, theme.font(), width) + px(4))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.painting(self) as painter:
            painter.setFont(self._font())
            painter.setPen(theme.accent(self))
            painter.drawText(QRectF(self.rect()), _WRAPPED, self.words)
            if painting.shows_focus(self):
                painting.focus_ring(painter, QRectF(self.rect()), px(4))
