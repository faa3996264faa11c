"""The exact odds of a roll."""

from collections.abc import Sequence

from PySide6.QtWidgets import QSizePolicy, QWidget

from core.model.text import join, percent
from core.rules.roll import Odds
from gui.style import theme
from gui.widgets import painting
from gui.widgets.frames import Frame
from gui.widgets.labels import Label, caption, set_hint
from gui.widgets.layouts import column, framed, keep_count, row
from gui.widgets.tabletop.bars import Bars

_LINE_HEIGHT = 24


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
    """Its groups stand side by side, in a fixed height. Short of room, it is one line of figures."""

    def __init__(self, height: int) -> None:
        super().__init__()
        self.groups: list[_Group] = []
        self._row = row(gap=theme.PADDING, margin=(0, 7, 0, 7))
        self._in_full = framed(self._row)
        self.line = Label(ink="muted", font=theme.font(theme.CAPTION))
        self.line.hide()
        self._figures: list[str] = []
        self.setLayout(column(self._in_full, self.line, gap=0, margin=(10, 0, 10, 0)))
        self._height = theme.px(height)
        self.setFixedHeight(self._height)

    def start_afresh(self) -> None:
        self.setFixedHeight(self._height)
        self._fold(False)

    def _fold(self, folded: bool) -> None:
        self._in_full.setVisible(not folded)
        self.line.setVisible(folded)
        self._write_line()

    def _write_line(self) -> None:
        """The first figures, as many as fit. Its hint has them all."""
        if not self.line.isHidden():
            lines = (" · ".join(self._figures[:count]) for count in range(len(self._figures), 0, -1))
            room = self.width() - theme.px(24)
            fitting = (one for one in lines if painting.width_of(one, self.line.font()) <= room)
            self.line.setText(next(fitting, ""))
            set_hint(self.line, "\n".join(self._figures))

    def give_way(self, room: int) -> None:
        """Shrinks to the `room` left to it, or to one line if its bars could not be read there."""
        if room < self.maximumHeight():
            least = max(
                (group.least_height(self.width() // len(self.groups)) for group in self.groups), default=0
            )
            folded = room < least + theme.px(14)
            self.setFixedHeight(theme.px(_LINE_HEIGHT) if folded else room)
            self._fold(folded)

    def show_odds(self, odds: Sequence[Odds]) -> None:
        possible = (bar for one in odds[:1] for bar in one.bars if bar.chance)
        self._figures = [str(join((bar.label, percent(bar.chance)), " ")) for bar in possible]
        self._write_line()
        keep_count(self.groups, len(odds), lambda _: _Group(), self._row)
        for index, (group, one) in enumerate(zip(self.groups, odds, strict=True)):
            group.bars.pitch = theme.px(29 if len(odds) == 1 else 20)
            group.show_odds(one, index == 0)
            self._row.setStretch(index, max(theme.px(150), group.bars.width_needed(theme.CAPTION)))
