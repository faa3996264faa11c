"""The line under a character's name."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent

from core.model.text import DisplayText, join
from gui.widgets.labels import Label, set_hint

_INDENT = 5


class Headline(Label):
    """Where room is short, the game's title gives way to what is said of the character."""

    def __init__(self) -> None:
        super().__init__(ink="muted")
        self.setContentsMargins(_INDENT, 0, 0, 0)
        self._whole = self._short = ""

    def show_words(self, title: DisplayText, headline: DisplayText) -> None:
        self._whole, self._short = f"{join((title, headline))} ·", str(headline) or str(title)
        set_hint(self, join((title, headline)))
        self._fit()
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().size(0, self._whole).width() + _INDENT + 1
        return QSize(width, super().sizeHint().height())

    def _fit(self) -> None:
        self.setText(self._whole if self.width() >= self.sizeHint().width() else self._short)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
