"""The GM's screen on paper: the party's values in a grid, beside the clocks and the rules' reminders."""

from collections.abc import Iterator, Sequence
from itertools import product, zip_longest
from math import ceil

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPen

from core.model.documents import Clock, shown_name
from core.model.text import DisplayText, join, say, tr
from core.play.table.gm_screen import Cell, GmScreen, Line
from gui.printing.cards import GUTTER, SIDE, PrintedSection, aid_card, heading
from gui.printing.fields import LINE, FieldDrafter
from gui.printing.page_elements import (
    MUTED,
    Mark,
    Masthead,
    Pip,
    Rule,
    Run,
    Sign,
    Strip,
    Style,
    Typeface,
    accent_of,
    footer,
    paragraphs,
)
from gui.printing.pages import FOOTER, MARGIN, Flow, PrintedPage
from gui.style.theme import CHARACTER_COLOURS, faded

_HEADER, _WIDEST_LABEL, _LEADING, _PIE = 44.0, 80.0, 8.2, 22.0
# The share of the page's width that the clocks and the reminders take. The second is tried before shrinking.
_ASIDES = (0.27, 0.18)
# A larger party goes on over more pages.
_MOST_COLUMNS = 8
# The most spare room that a line of the grid takes.
_MOST_AIR = 10
# Tried in turn to hold it on one page: a scale, and the most lines for a cell of story.
_FITS = (
    (1.15, 12),
    (1.0, 12),
    (0.92, 8),
    (0.92, 5),
    (0.85, 5),
    (0.85, 3),
    (0.78, 3),
    (0.78, 2),
    (0.72, 2),
)


class _Shade(Mark, frozen=True):
    width: float
    height: float
    colour: QColor

    def paint(self, painter: QPainter, typeface: Typeface) -> None:
        painter.fillRect(QRectF(self.x, self.y, self.width, self.height), self.colour)


class _Pie(Mark, frozen=True):
    clock: Clock
    colour: QColor

    def paint(self, painter: QPainter, typeface: Typeface) -> None:
        angle = 360 * 16 / self.clock.size
        painter.setPen(QPen(self.colour, 0.6))
        for index in range(self.clock.size):
            painter.setBrush(faded(self.colour, 0.55 if index < self.clock.filled else 0))
            painter.drawPie(QRectF(self.x, self.y, _PIE, _PIE), round(90 * 16 - index * angle), -round(angle))


def _label_style(line: Line) -> Style:
    return Style.SMALL_TITLE if line.head else Style.SMALL_STRONG


class _Draft:
    """The screen at one scale."""

    def __init__(
        self, screen: GmScreen, typeface: Typeface, size: QSizeF, fit: tuple[float, int], aside: float
    ) -> None:
        self.screen, self.typeface, self.size = screen, typeface, size
        self.scale, self.most_lines = fit
        self.accent = accent_of(screen.game)
        self.drafter = FieldDrafter(typeface, self.accent, roomy=False)
        self.width = (size.width() - 2 * MARGIN) / self.scale
        self.height = (size.height() - 2 * MARGIN - FOOTER) / self.scale
        self.grid_width = self.width * (1 - aside) - GUTTER
        labels = (typeface.width(str(line.label), _label_style(line)) for line in screen.lines)
        self.label_width = min(max(labels, default=0), _WIDEST_LABEL) + 5

    def _runs(self, words: DisplayText, style: Style, x: float, width: float, most: int = 30) -> list[Run]:
        """Centred in `width`, from the top of a line of the grid."""
        runs: list[Run] = []
        y, room = 0.4, width - 4
        for paragraph in paragraphs(words):
            for line in self.typeface.wrap(paragraph, style, room):
                if len(runs) == most:
                    cut = self.typeface.elided(f"{runs[-1].text}…", style, room)
                    return [*runs[:-1], replace(runs[-1], text=cut)]
                y += _LEADING
                runs.append(Run(x + (width - self.typeface.width(line, style) + 1) / 2, y, line, style))
            # Tells a list's next row from the rest of a row that wraps.
            y += 2.5
        return runs

    def _cell(self, cell: Cell, strong: bool, x: float, width: float) -> Sequence[Mark]:
        if cell.look == "tick":
            return [Pip(x + width / 2 - 3.5, 2.4, 7, "box", bool(cell.words), self.accent)]
        if cell.look != "number":
            return self._runs(
                cell.words, Style.SMALL, x, width, self.most_lines if cell.look == "story" else 30
            )
        style = Style.STRONG if strong else Style.BODY
        half = self.typeface.width(cell.words, style) / 2
        number = Run(x + width / 2 - half + 0.5, 9, cell.words, style, MUTED if cell.words == "0" else None)
        return (
            [number, Sign(x + width / 2 + half + 5, 5.8, cell.icon, 6, self.accent)]
            if cell.icon
            else [number]
        )

    def _cells(self, line: Line, members: range) -> Strip:
        width = (self.grid_width - 2 * SIDE - self.label_width) / len(members)
        style, colour = _label_style(line), self.accent if line.head else None
        labels = self.typeface.wrap(line.label, style, self.label_width - 4)[:4]
        marks: list[Mark] = [
            Run(SIDE + 2, 0.4 + _LEADING * row, one, style, colour) for row, one in enumerate(labels, 1)
        ]
        for column, member in enumerate(members):
            marks += self._cell(
                line.cells[member], line.head, SIDE + self.label_width + column * width, width
            )
        return Strip(max([9, *(mark.y for mark in marks)]) + 2.5, tuple(marks))

    def _ruled(self, cells: Strip, line: Line, starts_section: bool, air: float) -> Strip:
        """The cells under their rule, with that much `air` shared above and below them."""
        inside, height = self.grid_width - 2 * SIDE, cells.height + air
        shade = [_Shade(SIDE, 0, inside, height, faded(self.accent, 0.08))] if line.head else []
        rule = Rule(SIDE, 0, inside, 0.6 if starts_section else 0.2)
        return Strip(height, (*shade, rule, *(replace(mark, y=mark.y + air / 2) for mark in cells.marks)))

    def _grid(self, members: range) -> PrintedSection:
        width = (self.grid_width - 2 * SIDE - self.label_width) / len(members)
        names: list[Run] = []
        players: list[Mark] = []
        for column, member in enumerate(members):
            (character, colour), x = self.screen.party[member], SIDE + self.label_width + column * width
            names += self._runs(shown_name(character.name), Style.SMALL_TITLE, x, width, 3)
            players += self._runs(character.player, Style.CAPTION, x, width, 1)
            players.append(Rule(x + 3, 12, width - 6, 2, QColor(CHARACTER_COLOURS[colour][0])))
        top = [Strip(max(run.y for run in names) + 1, tuple(names), True), Strip(15, tuple(players), True)]
        lines = self.screen.lines
        starts = [index == 0 or line.section != lines[index - 1].section for index, line in enumerate(lines)]
        cells = [self._cells(line, members) for line in lines]
        spare = self.height - _HEADER - PrintedSection(0, 0, [*top, *cells], {}, []).height - 0.1
        air = max(0, min(_MOST_AIR, spare / max(1, len(lines))))
        strips = [self._ruled(*one, air) for one in zip(cells, lines, starts, strict=True)]
        return PrintedSection(0, self.grid_width, [*top, *strips], {}, top)

    def _fill_with_notes(self, flow: Flow, x: float, width: float) -> None:
        """Spare room at the foot of a column is ruled for a pencil."""
        if flow.room > 4 * LINE:
            inside = x + SIDE, width - 2 * SIDE
            title = [Strip(-2), *heading(tr("Notes"), "pencil", Style.SMALL_TITLE, self.drafter, *inside)]
            ruled = self.drafter.text("", "", *inside, ruled=1)
            flow.place([PrintedSection(x, width, title, {len(title): ruled}, [])], flow.room)

    def _clock(self, clock: Clock, x: float, width: float) -> Strip:
        left, room = x + _PIE + 6, width - _PIE - 6
        state = join((f"{clock.filled}/{clock.size}", tr("secret") if clock.secret else ""))
        following = clock.step(clock.filled + 1)
        texts = (
            (shown_name(clock.name), Style.SMALL_STRONG),
            (state, Style.CAPTION),
            (following and tr("Next: {step}", step=following), Style.SMALL),
        )
        lines = [
            (line, style) for words, style in texts for line in self.typeface.wrap(words, style, room)[:4]
        ]
        marks: list[Mark] = [Run(left, 3 + _LEADING * row, *line) for row, line in enumerate(lines, 1)]
        if clock.secret:
            run = next(one for one in marks if isinstance(one, Run) and one.style is Style.CAPTION)
            marks.append(
                Sign(left + self.typeface.width(state, Style.CAPTION) + 5, run.y - 2.3, "eye-off", 7, MUTED)
            )
        return Strip(max(_PIE, _LEADING * len(lines)) + 5, (_Pie(x, 2.5, clock, self.accent), *marks))

    def _aside(self, x: float, width: float) -> Iterator[PrintedSection]:
        if self.screen.clocks:
            inside = x + SIDE, width - 2 * SIDE
            title = [Strip(-2), *heading(tr("Clocks"), "clock", Style.SMALL_TITLE, self.drafter, *inside)]
            clocks = [self._clock(clock, *inside) for clock in self.screen.clocks]
            yield PrintedSection(x, width, [*title, *clocks], {}, title)
        yield from (aid_card(aid, self.drafter, x, width) for aid in self.screen.aids)

    def _header(self) -> Strip:
        game, room = self.screen.game, self.width * 0.7
        title = self.typeface.elided(join((tr("GM’s screen"), game.title)), Style.LABEL, room)
        name = self.typeface.elided(self.screen.name, Style.LONG_NAME, room * 0.6)
        x = self.typeface.width(name, Style.LONG_NAME) + 18
        marks = (
            Masthead(0, 0, self.width, _HEADER - 10, game),
            Run(0, 8, title, Style.LABEL, self.accent),
            Run(0, 26, name, Style.LONG_NAME),
            Sign(x, 23.4, "eye-off", 8, MUTED),
            Run(x + 7, 26, say("For you alone: it holds secrets."), Style.CAPTION),
        )
        return Strip(_HEADER, marks)

    def pages(self, groups: Sequence[range]) -> list[PrintedPage]:
        grid, aside = Flow(self.height - _HEADER), Flow(self.height - _HEADER)
        for members in groups:
            if members.start:
                grid.turn()
            grid.add_band([self._grid(members)])
            self._fill_with_notes(grid, 0, self.grid_width)
        x, width = self.grid_width + GUTTER, self.width - self.grid_width - GUTTER
        for card in self._aside(x, width):
            aside.add_band([card])
        self._fill_with_notes(aside, x, width)
        sheets = [[*left, *right] for left, right in zip_longest(grid.pages, aside.pages, fillvalue=())]
        owner = self.typeface.elided(
            join((self.screen.name, tr("GM’s screen"))), Style.CAPTION, self.width / 2
        )
        foot = QRectF(0, self.height, self.width, FOOTER)
        pages = []
        for number, sheet in enumerate(sheets, 1):
            strips = [(0.0, self._header()), *((y + _HEADER, strip) for y, strip in sheet)]
            strips.append(footer(self.typeface, owner, number, len(sheets), foot))
            pages.append(PrintedPage(self.size, self.scale, self.typeface, strips))
        return pages


def lay_out_screen(screen: GmScreen, paper: QSizeF) -> list[PrintedPage]:
    """In landscape: one page for each eight characters. What no scale holds there flows on to more."""
    typeface, size, count = Typeface(), paper.transposed(), len(screen.party)
    parts = ceil(count / _MOST_COLUMNS)
    groups = [range(count * part // parts, count * (part + 1) // parts) for part in range(parts)]
    tried = []
    for fit, aside in product(_FITS, _ASIDES):
        tried.append(_Draft(screen, typeface, size, fit, aside).pages(groups))
        if len(tried[-1]) <= max(1, parts):
            break
    return min(tried, key=len)
