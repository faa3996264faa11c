"""One option of a choice, drawn with what it is worth."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QFont, QFontMetrics, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from core.model.text import DisplayText
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.layouts import height_follows_width

_PADDING = 7


class Tile(Button):
    """A name on the left and a value on the right. A `heading` is the caption of the tiles below it."""

    def __init__(self, clicked: Callable[[], object]) -> None:
        super().__init__("", clicked, "chip")
        self.worth = ""
        self.heading = False
        # Shows a tick while it is taken, where it could pass for a button that has yet to be pressed.
        self.ticks = False
        # If set, the width that it asks for whatever its words, which are cut to one line.
        self.steady_width = 0
        # By `dense`. A board asks many times for each layout.
        self._widths: dict[bool, int] = {}
        height_follows_width(self, QSizePolicy.Policy.Ignored)

    def show_option(self, words: DisplayText, worth: DisplayText, heading: bool = False) -> None:
        if (str(words), str(worth), heading) != (self.words, self.worth, self.heading):
            self.worth, self.heading, self._widths = str(worth), heading, {}
            self.set_words(words)
            self.update()

    def _plain_font(self) -> QFont:
        return theme.font(theme.SMALL if self.dense else theme.SMALL + 1)

    def _font(self) -> QFont:
        return theme.caption_font() if self.heading else self._plain_font()

    def natural_width(self) -> int:
        if self.dense not in self._widths:
            words = painting.width_of(self.words, self._font()) + self._worth_room()
            self._widths[self.dense] = max(px(24), words + 2 * px(_PADDING - self.dense))
        return self.steady_width or self._widths[self.dense]

    def sizeHint(self) -> QSize:
        return QSize(self.natural_width(), px(18 if self.heading else 22))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _worth_room(self) -> int:
        return (
            painting.width_of(self.worth, self._plain_font()) + px(4) if self.worth else px(16) * self.ticks
        )

    def _rooms(self, width: int) -> tuple[int, int]:
        """The padding, which gives way first, and what is left for the name."""
        worth = self._worth_room()
        spare = width - worth - painting.width_of(self.words, self._font())
        padding = (
            px(_PADDING) if spare < px(4) and " " in self.words else max(px(2), min(px(_PADDING), spare // 2))
        )
        return padding, width - worth - 2 * padding

    def heightForWidth(self, width: int) -> int:
        wrapped = painting.wrapped_height(self.words, self._font(), self._rooms(width)[1])
        return px(18 if self.heading else 22) + max(0, wrapped - QFontMetrics(self._font()).height())

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, radius = theme.colours(), QRectF(self.rect()), px(theme.CONTROL_RADIUS)
        hovered = self.isEnabled() and painting.pointed_at(self)
        ink = colours.ink if self.isEnabled() and not self.heading else colours.muted
        with painting.painting(self) as painter:
            if self.isChecked():
                painting.box(painter, area, radius, theme.accent(self))
                ink = colours.on_accent
            elif hovered:
                painting.box(painter, area, radius, colours.card, theme.accent(self))
            elif not self.heading:
                painting.box(
                    painter, area, radius, colours.card, colours.edge if self.isEnabled() else colours.line
                )
            padding, room = self._rooms(self.width())
            inner = area.adjusted(padding, 0, -padding, 0)
            painting.text(painter, inner, self.worth, self._plain_font(), ink, painting.RIGHT)
            if self.ticks and not self.worth:
                if self.isChecked():
                    painting.tick(painter, QPointF(inner.left() + px(6), inner.center().y()), ink)
                inner.translate(px(16), 0)
            inner.setWidth(room)
            write = painting.paragraph if " " in self.words and not self.steady_width else painting.text
            write(
                painter,
                inner,
                self.words,
                self._font(),
                ink,
                painting.LEFT if self.worth or self.ticks else painting.CENTRE,
            )
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, radius)
