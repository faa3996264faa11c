"""A widget whose contents are drawn as large as its room allows, so that nothing scrolls."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget
from shiboken6 import delete

from gui.widgets.frames import Frame, Look

# The shares of the largest zoom that may be used. Few, so that a small change seldom resizes every word.
_SHARES = tuple(0.93**step for step in range(28))


class Fitted(Frame):
    """A subclass gives `build`, and calls `refit` when what it shows has changed."""

    def __init__(self, look: Look = "card") -> None:
        super().__init__(look)
        self.zoom = 1.0
        self.largest_zoom = 1.0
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
        self.fit()

    def fit(self) -> None:
        """Does nothing if it already suits its size."""
        if not self.isVisible() or self._fitted_to == (self.size(), self.largest_zoom):
            return
        self._fitted_to = (self.size(), self.largest_zoom)
        low, high, step = 0, len(_SHARES) - 1, 0
        while low < high:
            low, high = (low, step) if self._fits(self.largest_zoom * _SHARES[step]) else (step + 1, high)
            step = (low + high) // 2
        if self._body:
            delete(self._body)
        self.zoom = self.largest_zoom * _SHARES[low]
        self._body = self.build(self.zoom)
        self._body.setParent(self)
        self._body.setGeometry(self.rect())
        self._body.show()

    def _fits(self, zoom: float) -> bool:
        trial = self.build(zoom)
        least = trial.minimumSizeHint()
        height = trial.heightForWidth(self.width()) if trial.hasHeightForWidth() else least.height()
        delete(trial)
        return least.width() <= self.width() and height <= self.height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def showEvent(self, event: QShowEvent) -> None:
        self.fit()
