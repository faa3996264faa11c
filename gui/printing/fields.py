"""How each kind of field is drawn on paper."""

from PySide6.QtGui import QColor

from core.model.forms.fields import Chips, Choice, Field, Group, Note, Number, Picker, Rating, TextBox, Toggle
from core.model.text import DisplayText, tr
from gui.printing.content import Gap, PaperList
from gui.printing.page_elements import (
    Border,
    Leader,
    Mark,
    Pip,
    Rule,
    Run,
    Sign,
    Strip,
    Style,
    Typeface,
    abreast,
    one_line,
)

LINE = 15.0
BASELINE = 11.0
GAP = 6.0
_SMALL_LINE = 7.5
_PIP = 8.6
_PIP_STEP = 11.2
_BOX = 34.0
_LEAST_TEXT = 54.0
_WIDEST_CHOICE = 90.0
# A column widens to keep a caption this short on one line, and a longer one on two.
_SHORT_CAPTION = 50.0

# Where each cell of a row starts, and its width.
Columns = dict[str | int, tuple[float, float]]


def label_of(field: Field) -> DisplayText:
    return "" if field.bare else field.caption or field.label


def _column_caption(cell: Field) -> DisplayText:
    return (cell.caption or cell.label) if cell.bare and not isinstance(cell, Toggle | Note) else ""


def _dots_width(count: int) -> float:
    return _PIP + max(0, count - 1) * _PIP_STEP


def _has_boxes(field: Field) -> bool:
    return isinstance(field, Chips) or (isinstance(field, Choice) and field.chips)


class FieldDrafter:
    """`roomy` leaves every line that a text asks for; without it, only those that it fills."""

    def __init__(self, typeface: Typeface, accent: QColor, roomy: bool) -> None:
        self.typeface = typeface
        self.accent = accent
        self.roomy = roomy

    def strips(self, field: Field, x: float, width: float) -> list[Strip]:
        if isinstance(field, PaperList):
            return self._list(field, x, width)
        if isinstance(field, Group):
            cells = self._cells(field)
            return self._row(cells, self._columns([cells], x, width), x, width)
        if isinstance(field, Rating):
            return self._dots(field, x, width)
        if isinstance(field, Number | Gap):
            return self._number(field, x, width)
        if isinstance(field, Toggle):
            return self._boxes("", [(field.caption or field.label, field.value)], False, x, width)
        if isinstance(field, Picker) and _has_boxes(field):
            return self._boxes(label_of(field), self._options(field), isinstance(field, Choice), x, width)
        if isinstance(field, Note):
            style = Style.STRONG if field.strong else Style.BODY
            return self.text(label_of(field), field.value, x, width, style=style)
        room = field.lines if isinstance(field, TextBox) and self.roomy else 1
        return self.text(label_of(field), field.shown(), x, width, ruled=room)

    def filler(self, field: Field, x: float, width: float) -> list[Strip]:
        """What can be repeated after the field to use up spare room, if anything."""
        if isinstance(field, PaperList) and field.spare:
            columns = self._columns(self._table(field), x, width)
            return self._row(self._cells(field.spare), columns, x, width)
        if isinstance(field, TextBox) and field.lines > 1:
            return self.text("", "", x, width, ruled=1)
        return []

    def natural_width(self, field: Field) -> float | None:
        """None for what takes any room that it is given."""
        label = self.typeface.width(label_of(field), Style.LABEL if isinstance(field, Picker) else Style.BODY)
        label += GAP if label else 0
        if isinstance(field, Rating):
            return label + _dots_width(field.most)
        if isinstance(field, Number | Gap):
            return label + _BOX
        if isinstance(field, Toggle):
            return self._box_width(field.caption or field.label)
        if isinstance(field, Picker) and _has_boxes(field):
            return label + sum(self._box_width(option.label) + GAP for option in field.options)
        if isinstance(field, Picker):
            widest = max((self.typeface.width(option.label) for option in field.options), default=0)
            return label + min(max(widest, 22), _WIDEST_CHOICE)
        if isinstance(field, Note):
            return label + self.typeface.width(field.value, Style.STRONG if field.strong else Style.BODY)
        return None

    def text(
        self,
        label: DisplayText,
        value: DisplayText,
        x: float,
        width: float,
        ruled: int = 0,
        style: Style = Style.BODY,
    ) -> list[Strip]:
        """The label runs into the first line. At least `ruled` lines are drawn to write on."""
        indent = self.typeface.width(label, Style.LABEL) + 4 if label else 0
        if label and indent > width * 0.6:
            return self._heading(label, x, width) + self.text("", value, x, width, ruled, style)
        lines = self.typeface.wrap(value, style, width, indent)
        lines += [""] * (max(ruled, bool(label)) - len(lines))
        strips = []
        for index, line in enumerate(lines):
            start = 0 if index else indent
            marks: list[Mark] = [Run(x, BASELINE, one_line(label), Style.LABEL)] if start else []
            if line:
                marks.append(Run(x + start, BASELINE, line, style))
            if ruled:
                marks.append(Rule(x + start, LINE - 1.2, width - start))
            strips.append(Strip(LINE, tuple(marks)))
        return strips

    def _small_print(self, words: DisplayText, x: float, width: float) -> list[Strip]:
        lines = self.typeface.wrap(words, Style.CAPTION, width)
        return [Strip(_SMALL_LINE + 1, (Run(x, _SMALL_LINE - 0.5, line, Style.CAPTION),)) for line in lines]

    def _pip(self, x: float, marked: bool, round_: bool) -> Pip:
        return Pip(x, BASELINE - 7.5, _PIP, "dot" if round_ else "box", marked, self.accent)

    def _heading(self, label: DisplayText, x: float, width: float) -> list[Strip]:
        lines = self.typeface.wrap(label, Style.LABEL, width)
        return [Strip(LINE, (Run(x, BASELINE, line, Style.LABEL),), leads=True) for line in lines]

    def _labelled(self, field: Field, x: float, width: float, taken: float) -> tuple[list[Strip], float]:
        """The label's lines, and where a value that takes this much room starts: flush right of them."""
        label = label_of(field)
        if not label:
            return [], x
        room = width - taken - GAP + 0.01
        lines = self.text("", label, x, room)
        used = self.typeface.width(label) + 3
        if field.icon and room - used > _PIP:
            sign = Sign(x + used + _PIP / 2, BASELINE - 3.2, field.icon, _PIP, self.accent)
            lines, used = abreast([lines, [Strip(LINE, (sign,))]]), used + _PIP + 3
        if room - used > LINE:
            lines = abreast([lines, [Strip(LINE, (Leader(x + used, BASELINE - 0.4, room - used),))]])
        return lines, x + width - taken

    def _dots(self, field: Rating, x: float, width: float) -> list[Strip]:
        label = label_of(field)
        room = width - min(self.typeface.width(label) + GAP, width / 2) if label else width
        across = max(1, min(field.most, int((room - _PIP + 0.01) // _PIP_STEP) + 1))
        lines, start = self._labelled(field, x, width, _dots_width(across))
        dots: list[Strip] = []
        filled = field.most - field.value if field.spendable else field.value
        for first in range(0, field.most, across):
            places = range(min(across, field.most - first))
            pips = (
                self._pip(start + place * _PIP_STEP, first + place < filled, not field.spendable)
                for place in places
            )
            dots.append(Strip(LINE, tuple(pips)))
        if dots and field.spendable:
            dots += self._small_print(tr("Tick when spent"), start, x + width - start)
        return abreast([lines, dots or self.text("", "—", start, _PIP_STEP)])

    def _number(self, field: Number | Gap, x: float, width: float) -> list[Strip]:
        lines, start = self._labelled(field, x, width, _BOX)
        marks: list[Mark] = [Border(start, 1.4, _BOX, LINE - 2.2, radius=2.5)]
        if value := one_line(field.shown()):
            # To the left of its box, which leaves room for the next value in pencil.
            marks.append(Run(start + 3.5, BASELINE, value, Style.STRONG))
        return abreast([lines, [Strip(LINE, tuple(marks))]])

    @staticmethod
    def _options(field: Picker) -> list[tuple[DisplayText, bool]]:
        chosen = field.value if isinstance(field, Chips) else (getattr(field, "value", None),)
        return [(option.label, option.id in chosen) for option in field.options]

    def _box_width(self, label: DisplayText) -> float:
        return _PIP + 3 + self.typeface.width(label)

    def _boxes(
        self,
        label: DisplayText,
        options: list[tuple[DisplayText, bool]],
        round_: bool,
        x: float,
        width: float,
    ) -> list[Strip]:
        used = self.typeface.width(label, Style.LABEL) + GAP if label else 0
        widths = [self._box_width(words) for words, _ in options]
        spare = width - used - sum(widths)
        if label and spare < GAP * (len(options) - 1):
            return self._heading(label, x, width) + self._boxes("", options, round_, x, width)
        gap = min(GAP if label and round_ else 2 * GAP, spare / max(1, len(options) - 1))
        gap = gap if gap >= GAP / 2 else 1.5 * GAP
        if label and round_:
            # Flush right, as dots are, so that the rows of a card line up.
            used = width - sum(widths) - gap * (len(options) - 1)
        strips: list[Strip] = []
        line = [self._heading(label, x, width)] if label else []
        for (words, marked), needed in zip(options, widths, strict=True):
            if used and used + needed > width + 0.01:
                strips += abreast(line)
                line, used = [], 0
            line.append([Strip(LINE, (self._pip(x + used, marked, round_),))])
            line.append(self.text("", words, x + used + _PIP + 3, width - used - _PIP - 3))
            used += needed + gap
        return strips + abreast(line)

    @staticmethod
    def _cells(group: Group) -> list[Field]:
        label = label_of(group)
        return [*([Note(path=("",), label=label, bare=True, value=label)] if label else []), *group.fields]

    def _table(self, field: PaperList) -> list[list[Field]]:
        return [self._cells(row) for row in (*field.rows, *([field.spare] if field.spare else []))]

    def _columns(self, rows: list[list[Field]], x: float, width: float) -> Columns:
        """Empty if the cells do not fit side by side."""
        fixed: dict[str | int, float] = {}
        shares: dict[str | int, float] = {}
        for cell in (cell for row in rows for cell in row):
            key, natural = cell.path[-1], self.natural_width(cell)
            caption = self._caption_width(cell) if natural else 0
            fixed[key] = max(fixed.get(key, 0), natural or 0, caption)
            if natural is None:
                shares[key] = 2.2 if isinstance(cell, TextBox) and cell.lines > 1 else 1
        spare = width - sum(fixed.values()) - GAP * (len(fixed) - 1)
        if spare < _LEAST_TEXT * len(shares):
            return {}
        columns = {}
        for key, own in fixed.items():
            own += spare * shares[key] / sum(shares.values()) if key in shares else 0
            columns[key] = (x, own)
            x += own + GAP
        return columns

    def _row(self, cells: list[Field], columns: Columns, x: float, width: float) -> list[Strip]:
        # In a row, spare room is another row, not a taller one.
        tight = FieldDrafter(self.typeface, self.accent, roomy=False)
        if columns:
            return abreast([tight.strips(cell, *columns[cell.path[-1]]) for cell in cells])
        if len(cells) == 1:
            return tight.strips(cells[0], x, width)
        half = len(cells) // 2
        parts = (cells[:half], cells[half:])
        return [
            strip for part in parts for strip in self._row(part, self._columns([part], x, width), x, width)
        ]

    def _list(self, field: PaperList, x: float, width: float) -> list[Strip]:
        table = self._table(field)
        columns = self._columns(table, x, width)
        strips = self._heading(label_of(field), x, width) + self._captions(table, columns)
        for row in field.rows:
            strips += self._row(self._cells(row), columns, x, width)
        if self.roomy or not field.rows:
            strips += self.filler(field, x, width)
        return strips

    def _caption_width(self, cell: Field) -> float:
        caption = one_line(_column_caption(cell))
        if (whole := self.typeface.width(caption, Style.CAPTION)) <= _SHORT_CAPTION:
            return whole
        words = caption.split()
        halves = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words)))
        return min(max(self.typeface.width(half, Style.CAPTION) for half in two) for two in halves)

    def _captions(self, table: list[list[Field]], columns: Columns) -> list[Strip]:
        """Says what goes in each column, which a row left empty could not."""
        cells = {cell.path[-1]: cell for row in table for cell in row}
        captions = [
            (x, self.typeface.wrap(_column_caption(cells[key]), Style.CAPTION, width + GAP / 2))
            for key, (x, width) in columns.items()
        ]
        depth = max((len(lines) for _, lines in captions), default=0)
        # A lone caption would only repeat the title.
        if sum(bool(lines) for _, lines in captions) < 2:
            return []
        marks = (
            Run(x, 1.5 + _SMALL_LINE * row, line, Style.CAPTION)
            for x, lines in captions
            for row, line in enumerate(lines, depth - len(lines) + 1)
        )
        return [Strip(2.5 + _SMALL_LINE * depth, tuple(marks), leads=True)]
