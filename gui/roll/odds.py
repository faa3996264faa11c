"""The exact odds of a roll."""

from collections.abc import Sequence

from PySide6.QtWidgets import QSizePolicy, QWidget

from core.model.text import join
from core.rules.roll import Odds
from gui.style import theme
from gui.widgets.frames import Frame
from gui.widgets.labels import Label, caption
from gui.widgets.layouts import column, keep_count, row
from gui.widgets.tabletop.bars import Bars


class _Group(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = caption()
        self.title.setWordWrap(True)
        self.alternative = Label(ink="muted", font=theme.font(theme.CAPTION))
        self.bars = Bars()
        self.bars.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.note = Label(ink="muted", font=theme.font(theme.CAPTION), wrap=True)
        self.setLayout(column(row((self.title, 1), self.alternative), (self.bars, 1), self.note, gap=1))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_odds(self, odds: Odds, first: bool) -> None:
        """Only the `first` group writes what its second figures assume."""
        alternative = f"→ {odds.alternative}" if odds.alternative else ""
        self.title.setText(str(odds.title))
        self.alternative.tell(alternative if first else "")
        self.bars.show_bars(odds.bars, join((odds.title, alternative)))
        self.note.tell(odds.note)

    def least_height(self, width: int) -> int:
        rows = self.bars.heightForWidth(width - theme.px(20)) // self.bars.pitch
        return theme.px(17) * (rows + 1 + bool(self.note.text()))


class OddsCard(Frame):
    """Its groups stand side by side, in a fixed height."""

    def __init__(self, height: int) -> None:
        super().__init__()
        self.groups: list[_Group] = []
        self._row = row(gap=theme.PADDING, margin=(10, 7, 10, 7))
        self.setLayout(self._row)
        self._height = theme.px(height)
        self.setFixedHeight(self._height)

    def start_afresh(self) -> None:
        self.setFixedHeight(self._height)
        self.show()

    def give_way(self, room: int) -> None:
        """Shrinks to the `room` left to it, or hides if it could not be read there."""
        if room < self.maximumHeight():
            least = max(
                (group.least_height(self.width() // len(self.groups)) for group in self.groups), default=0
            )
            self.setFixedHeight(max(0, room))
            self.setVisible(room >= least + theme.px(14))

    def show_odds(self, odds: Sequence[Odds]) -> None:
        keep_count(self.groups, len(odds), lambda _: _Group(), self._row)
        for index, (group, one) in enumerate(zip(self.groups, odds, strict=True)):
            group.bars.pitch = theme.px(29 if len(odds) == 1 else 20)
            group.show_odds(one, index == 0)
            self._row.setStretch(index, max(theme.px(150), group.bars.width_needed(theme.CAPTION)))
