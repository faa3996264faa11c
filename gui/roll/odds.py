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


class OddsCard(Frame):
    """Its groups stand side by side, in a fixed height."""

    def __init__(self, height: int) -> None:
        super().__init__()
        self.groups: list[_Group] = []
        self._row = row(gap=theme.PADDING, margin=(10, 7, 10, 7))
        self.setLayout(self._row)
        self.setFixedHeight(theme.px(height))

    def show_odds(self, odds: Sequence[Odds]) -> None:
        keep_count(self.groups, len(odds), lambda _: _Group(), self._row)
        for index, (group, one) in enumerate(zip(self.groups, odds, strict=True)):
            group.show_odds(one, index == 0)
            self._row.setStretch(index, max(theme.px(150), group.bars.width_needed(theme.CAPTION)))
