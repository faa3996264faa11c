"""The party, what it holds in common and the clocks, along the bottom of the players' screen."""

from collections.abc import Callable, Sequence
from math import ceil

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from core.model.documents import Clock, shown_name
from core.model.forms.fields import Note
from core.model.text import DisplayText, excerpt, join, tr
from core.public.table import PublicCard
from gui.style import theme
from gui.widgets.fitted import Fitted
from gui.widgets.frames import Frame
from gui.widgets.labels import Label
from gui.widgets.layouts import STRETCH, LayoutItem, column, framed, height_follows_width, row
from gui.widgets.pictures.avatar import Portrait
from gui.widgets.tabletop.pie import Pie

_A_LINE, _MOST_LINES = 5, 3


def lines_for(count: int) -> int:
    return min(_MOST_LINES, ceil(count / _A_LINE))


def _in_lines(cells: Sequence[QWidget], zoom: float) -> QWidget:
    """Cells of one width, a third of the line at most, with each line centred."""
    each = ceil(len(cells) / max(1, lines_for(len(cells)))) or 1
    lines: list[LayoutItem] = []
    for start in range(0, len(cells), each):
        line = row(gap=round(8 * zoom))
        for cell in cells[start : start + each]:
            height_follows_width(cell, QSizePolicy.Policy.Ignored)
            line.addWidget(cell, 2)
        if missing := max(each, 3) - line.count():
            line.insertStretch(0, missing)
            line.addStretch(missing)
        lines.append((line, 1))
    return framed(column(*lines, gap=round(8 * zoom)))


def _named(name: DisplayText, below: Label, zoom: float) -> QLayout:
    return column(STRETCH, Label(name, font=theme.font(19 * zoom, bold=True)), below, STRETCH, gap=0)


class PartyStrip(Fitted):
    def __init__(self, picture: Callable[[str], QPixmap | None]) -> None:
        super().__init__("bare")
        self._picture = picture
        self.party: tuple[PublicCard, ...] = ()

    def show_party(self, party: tuple[PublicCard, ...]) -> None:
        if party != self.party:
            self.party = party
            self.refit()

    def build(self, zoom: float) -> QWidget:
        return _in_lines([self._character(one, zoom) for one in self.party], zoom)

    def _character(self, character: PublicCard, zoom: float) -> QWidget:
        avatar = Portrait(round(46 * zoom))
        avatar.show_character(str(character.name), self._picture(character.portrait), character.colour)
        words = excerpt(join(character.lines) or character.summary, 110)
        state = Label(words, "error" if character.ailing else "normal", theme.font(15 * zoom), wrap=True)
        line = row(avatar, (_named(excerpt(character.name, 60), state, zoom), 1), gap=round(9 * zoom))
        line.setContentsMargins(*(theme.px(side * zoom) for side in (10, 4, 8, 4)))
        return Frame("card", line)


class ClockStrip(Fitted):
    def __init__(self) -> None:
        super().__init__("bare")
        self.clocks: tuple[Clock, ...] = ()
        self.in_common: tuple[Note, ...] = ()

    def show_clocks(self, clocks: tuple[Clock, ...], in_common: tuple[Note, ...]) -> None:
        if (clocks, in_common) != (self.clocks, self.in_common):
            self.clocks, self.in_common = clocks, in_common
            self.refit()

    def build(self, zoom: float) -> QWidget:
        notes = [self._note(one, zoom) for one in self.in_common]
        return _in_lines([*notes, *(self._clock(one, zoom) for one in self.clocks)], zoom)

    def _note(self, note: Note, zoom: float) -> QWidget:
        words = Label(excerpt(note.value, 200), "muted", theme.font(16 * zoom), wrap=True)
        return framed(_named(note.label, words, zoom))

    def _clock(self, clock: Clock, zoom: float) -> QWidget:
        name = excerpt(shown_name(clock.name), 60)
        pie = Pie(round(58 * zoom))
        pie.show_clock(clock.filled, clock.size)
        pie.setAccessibleName(str(shown_name(clock.name)))
        count = tr("{filled} of {size}", filled=clock.filled, size=clock.size)
        standing = join((count, excerpt(clock.step(clock.filled), 110)))
        progress = Label(standing, "error" if clock.full else "muted", theme.font(16 * zoom), wrap=True)
        return framed(row(pie, (_named(name, progress, zoom), 1), gap=round(10 * zoom)))
