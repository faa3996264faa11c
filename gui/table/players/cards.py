"""The small cards of the players' screen: the title, the clues just found and the clocks."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from core.model.documents import Clock, Page, shown_name
from core.model.forms.fields import Note
from core.model.text import DisplayText, excerpt, join, tr, trn
from core.public.screen import ScreenView
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.fitted import Fitted, stacked
from gui.widgets.frames import Look
from gui.widgets.icons import Icon
from gui.widgets.labels import Label, TextColour, coloured
from gui.widgets.layouts import STRETCH, column, row

_MOST_CLUES, _CLOCKS_A_COLUMN = 3, 4


def _caption_font(zoom: float) -> QFont:
    return theme.font(14 * zoom, bold=True, capitals=True)


def words(text: DisplayText, font: QFont, ink: TextColour = "normal") -> list[Label]:
    """A label that wraps, or none for no text."""
    return [Label(text, ink, font, wrap=True)] if text else []


class TitleCard(Fitted):
    """The page's name or else the scene's, under those of the campaign and the scene."""

    hugs = True

    def __init__(self) -> None:
        super().__init__()
        self._caption = self._title = ""
        self._centred = False

    def show_title(self, view: ScreenView) -> None:
        page = shown_name(view.page.name) if view.page else ""
        *above, title = filter(None, (excerpt(view.table.name), excerpt(view.scene, 120), excerpt(page, 120)))
        found = tr("Clue found") if view.page in view.table.clues else ""
        if (shown := (str(join((*above, found))), str(title))) != (self._caption, self._title):
            self._caption, self._title = shown
            self.refit()

    def set_look(self, look: Look, centred: bool) -> None:
        if (look, centred) != (self.look, self._centred):
            self.look, self._centred = look, centred
            self.refit()

    def build(self, zoom: float) -> QWidget:
        labels = [coloured(one, theme.accent(self)) for one in words(self._caption, _caption_font(zoom))]
        labels += words(self._title, theme.title_font(28 * zoom))
        for label in labels:
            label.setAlignment(painting.CENTRE if self._centred else painting.LEFT)
        return stacked(labels, zoom, gap=0)


class CluesCard(Fitted):
    hugs = True
    clues: tuple[Page, ...] = ()

    def show_clues(self, clues: tuple[Page, ...]) -> None:
        if clues[:_MOST_CLUES] != self.clues:
            self.clues = clues[:_MOST_CLUES]
            self.refit()

    def build(self, zoom: float) -> QWidget:
        found = trn("New clue", "New clues", len(self.clues))
        caption = Label(found, "muted", _caption_font(zoom))
        titles = (excerpt(shown_name(clue.name), 80) for clue in self.clues)
        names = column(caption, *words(join(titles, "\n"), theme.title_font(22 * zoom)), gap=0)
        sign = Icon("search", 30 * zoom, "accent")
        return stacked([row(sign, (names, 1), gap=round(14 * zoom))], zoom)


class _Segments(QWidget):
    def __init__(self, clock: Clock, zoom: float) -> None:
        super().__init__()
        self._clock = clock
        self.setFixedHeight(px(8 * zoom))

    def paintEvent(self, event: QPaintEvent) -> None:
        clock, height = self._clock, self.height()
        gap = min(height / 2, self.width() / clock.size / 4)
        pitch = (self.width() + gap) / clock.size
        with painting.painting(self) as painter:
            for index in range(clock.size):
                colour = theme.accent(self) if index < clock.filled else theme.colours().edge
                painting.box(painter, QRectF(index * pitch, 0, pitch - gap, height), height / 2, colour)


class ClocksCard(Fitted):
    """The public clocks, and what the party holds in common."""

    clocks: tuple[Clock, ...] = ()
    in_common: tuple[Note, ...] = ()

    @property
    def count(self) -> int:
        return len(self.clocks) + len(self.in_common)

    @property
    def columns(self) -> int:
        return min(3, -(-self.count // _CLOCKS_A_COLUMN))

    def show_clocks(self, clocks: tuple[Clock, ...], in_common: tuple[Note, ...]) -> None:
        if (clocks, in_common) != (self.clocks, self.in_common):
            self.clocks, self.in_common = clocks, in_common
            self.refit()

    def build(self, zoom: float) -> QWidget:
        cells = [*(_note(one, zoom) for one in self.in_common), *(_clock(one, zoom) for one in self.clocks)]
        grid = QGridLayout()
        grid.setHorizontalSpacing(px(28 * zoom))
        grid.setVerticalSpacing(px(12 * zoom))
        for index, cell in enumerate(cells):
            grid.addLayout(cell, *divmod(index, self.columns))
            grid.setColumnStretch(index % self.columns, 1)
        return stacked([grid], zoom)


def _note(note: Note, zoom: float) -> QLayout:
    name = words(note.label, theme.font(19 * zoom, bold=True))
    return column(*name, *words(excerpt(note.value, 200), theme.font(16 * zoom), "muted"), STRETCH, gap=0)


def _clock(clock: Clock, zoom: float) -> QLayout:
    bold = theme.font(19 * zoom, bold=True)
    name = Label(excerpt(shown_name(clock.name), 60), font=bold, wrap=True)
    filled = tr("{filled} of {size}", filled=clock.filled, size=clock.size)
    count = Label(filled, "error" if clock.full else "normal", bold)
    step = words(excerpt(clock.step(clock.filled), 110), theme.font(16 * zoom), "muted")
    return column(row((name, 1), count), _Segments(clock, zoom), *step, STRETCH, gap=round(5 * zoom))
