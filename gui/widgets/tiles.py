"""One option of a choice, drawn with what it is worth."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QFont, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from core.model.text import DisplayText
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.buttons import Button

_PADDING = 7


class Tile(Button):
    """A name on the left and a value on the right. A `heading` is the caption of the tiles below it."""

    def __init__(self, clicked: Callable[[], object]) -> None:
        super().__init__("", clicked, "chip")
        self.worth = ""
        self.heading = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_option(self, words: DisplayText, worth: DisplayText, heading: bool) -> None:
        self.worth, self.heading = str(worth), heading
        self.set_words(words)
        self.update()

    def _font(self) -> QFont:
        return theme.caption_font() if self.heading else theme.font(12)

    def sizeHint(self) -> QSize:
        width = painting.width_of(f"{self.words} {self.worth}", self._font()) + 2 * px(_PADDING)
        return QSize(width, px(18 if self.heading else 22))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, radius = theme.colours(), QRectF(self.rect()), px(6)
        hovered = self.isEnabled() and painting.pointed_at(self)
        ink = colours.ink if self.isEnabled() and not self.heading else colours.muted
        with painting.painting(self) as painter:
            if self.isChecked():
                fill = theme.accent(self) if self.isEnabled() else QColor(colours.muted)
                painting.box(painter, area, radius, fill)
                ink = colours.on_accent
            elif hovered:
                painting.box(painter, area, radius, colours.card, theme.accent(self))
            elif not self.heading:
                painting.box(
                    painter, area, radius, colours.card, colours.edge if self.isEnabled() else colours.line
                )
            room = area.adjusted(px(_PADDING), 0, -px(_PADDING), 0)
            figures = theme.font(12, bold=self.isChecked())
            painting.text(painter, room, self.worth, figures, ink, painting.RIGHT)
            room.setRight(room.right() - painting.width_of(self.worth, figures) - px(2))
            painting.text(painter, room, self.words, self._font(), ink)
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, radius)
