"""A widget whose contents are drawn as large as its room allows, so that nothing scrolls."""

from bisect import bisect_left
from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget
from shiboken6 import delete

from gui.widgets.frames import Frame, Look
from gui.widgets.layouts import LayoutItem, column, framed

# The shares of the largest zoom that may be used. Few, so that a small change seldom resizes every word.
_SHARES = tuple(0.93**step for step in range(28))


def stacked(parts: Sequence[LayoutItem], zoom: float, gap: int = 6) -> QWidget:
    """The usual body of a `Fitted` card: its parts in a column, within its margins."""
    across, down = round(18 * zoom), round(14 * zoom)
    return framed(column(*parts, gap=round(gap * zoom), margin=(across, down, across, down)))


def _height(body: QWidget, width: int) -> int:
    return body.heightForWidth(width) if body.hasHeightForWidth() else body.minimumSizeHint().height()


def _least_width(body: QWidget, most: int) -> int:
    """The narrowest at which it is no taller than at `most`."""
    widths, height = range(min(most, body.sizeHint().width()), most), _height(body, most)
    return widths.start + bisect_left(widths, True, key=lambda width: _height(body, width) <= height)


class Fitted(Frame):
    """A subclass gives `build`, and calls `refit` when what it shows has changed."""

    # It is worth the whole width of a window, as a board of cards is.
    wide = False
    # In `fit_within`, it also gives up the width that it does not need.
    hugs = False

    def __init__(self, look: Look = "card") -> None:
        super().__init__(look)
        self.zoom = 1.0
        self.largest_zoom = 1.0
        self._room: QSize | None = None
        self._body: QWidget | None = None
        self._fitted_to: tuple[QSize, float] | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def build(self, zoom: float) -> QWidget:
        """A new widget that has a layout, with its lengths and fonts multiplied by `zoom`."""
        raise NotImplementedError

    def refit(self) -> None:
        self._fitted_to = None
        if self._body:
            delete(self._body)
            self._body = None
        if self._room is None:
            # Otherwise `fit_within` follows, perhaps with another room.
            self.fit()

    def fit_within(self, room: QSize, largest_zoom: float) -> None:
        """Takes the room's width, and no more of its height than it needs."""
        self._room, self.largest_zoom = room, largest_zoom
        self.fit()

    def fit(self) -> None:
        """Does nothing if it already suits its room."""
        room = self._room or self.size()
        if not self.isVisible() or self._fitted_to == (room, self.largest_zoom):
            return
        self._fitted_to = (room, self.largest_zoom)
        if self._body:
            delete(self._body)
        self._body = self._largest_body(room)
        if self._room:
            width = _least_width(self._body, room.width()) if self.hugs else room.width()
            self.resize(width, min(room.height(), _height(self._body, width)))
        self._body.setParent(self)
        self._body.setGeometry(self.rect())
        self._body.show()

    def _largest_body(self, room: QSize) -> QWidget:
        """Tries the largest zoom first, since it usually fits, then halves the range."""
        low, high, step = 0, len(_SHARES) - 1, 0
        best: QWidget | None = None
        while low < high:
            trial = self.build(self.largest_zoom * _SHARES[step])
            narrow = trial.minimumSizeHint().width() <= room.width()
            if narrow and _height(trial, room.width()) <= room.height():
                high, best, beaten = step, trial, best
            else:
                low, beaten = step + 1, trial
            if beaten:
                delete(beaten)
            step = (low + high) // 2
        self.zoom = self.largest_zoom * _SHARES[low]
        return best or self.build(self.zoom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._room is None:
            self.fit()

    def showEvent(self, event: QShowEvent) -> None:
        if self._room is None:
            self.fit()
