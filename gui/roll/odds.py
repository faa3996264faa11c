"""The exact odds of a roll."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from core.model.text import join
from core.rules.roll import Odds
from gui.style import theme
from gui.widgets.frames import Frame
from gui.widgets.labels import Label, caption
from gui.widgets.layouts import STRETCH, column, keep_count, row
from gui.widgets.tabletop.bars import Bars


class _Group(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = caption()
        self.alternative = Label(ink="muted", font=theme.font(11))
        self.bars = Bars()
        self.note = Label(ink="muted", font=theme.font(11), wrap=True)
        self.setLayout(column(row(self.title, STRETCH, self.alternative), self.bars, self.note, gap=3))

    def show_odds(self, odds: Odds) -> None:
        self.title.setText(str(odds.title))
        self.alternative.setText(f"→ {odds.alternative}" if odds.alternative else "")
        self.bars.show_bars(odds.bars, join((odds.title, self.alternative.text())))
        self.note.tell(odds.note)


class OddsCard(Frame):
    def __init__(self) -> None:
        super().__init__()
        self.groups: list[_Group] = []
        self._column = column(gap=8, margin=11)
        self.setLayout(self._column)

    def show_odds(self, odds: Sequence[Odds]) -> None:
        keep_count(self.groups, len(odds), lambda _: _Group(), self._column)
        for group, one in zip(self.groups, odds, strict=True):
            group.show_odds(one)
        self.setVisible(bool(odds))
