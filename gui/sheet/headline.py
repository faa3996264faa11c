"""The line under a character's name."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from core.model.text import DisplayText, join
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.labels import Label, set_hint
from gui.widgets.layouts import row

_INDENT, _GAP = 5, 4


class Headline(QWidget):
    """Where room is short, the game's title gives way, then the last things said of the character."""

    def __init__(self, player: QWidget) -> None:
        """`player` follows the words."""
        super().__init__()
        self.words = Label(ink="muted")
        self.words.setContentsMargins(_INDENT, 0, 0, 0)
        self._player = player
        self._longest_first = [""]
        self.setLayout(row(self.words, (player, 1), gap=_GAP))

    def show_words(self, title: DisplayText, headline: DisplayText) -> None:
        parts = str(headline).split(" · ") if str(headline) else []
        shorter = (join(parts[:count]) for count in range(len(parts), 0, -1))
        self._longest_first = [f"{words} ·" for words in (join((title, headline)), *shorter)]
        set_hint(self.words, join((title, headline)))
        self._fit()

    def _fit(self) -> None:
        room = self.width() - self._player.minimumWidth() - px(_GAP) - _INDENT
        fitting = (one for one in self._longest_first if painting.width_of(one, self.words.font()) <= room)
        self.words.setText(next(fitting, self._longest_first[-1]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
