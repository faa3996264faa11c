"""A name that leads somewhere. Far quicker to make than a text view that holds one link."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFont, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.layouts import height_follows_width


class LinkButton(Button):
    """Its words wrap."""

    def __init__(self, words: str, clicked: Callable[[], object]) -> None:
        super().__init__(words, clicked, "quiet")
        height_follows_width(self, QSizePolicy.Policy.Expanding)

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
            painting.paragraph(painter, QRectF(self.rect()), self.words, self._font(), theme.accent(self))
            if painting.shows_focus(self):
                painting.focus_ring(painter, QRectF(self.rect()), px(4))
