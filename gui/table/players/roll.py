"""The roll being prepared, or else the last result."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from core.model.text import DisplayText, excerpt, join, percent, tr
from core.public.log import PublicEntry
from core.public.screen import PreparedRoll, ScreenView
from core.rules.roll import TONE_SIGNS, Bar, RollDisplay
from gui.style import theme
from gui.style.theme import px
from gui.widgets.fitted import Fitted
from gui.widgets.labels import Label, TextColour
from gui.widgets.layouts import STRETCH, LayoutItem, column, framed, row
from gui.widgets.tabletop.bars import ScaleLine
from gui.widgets.tabletop.dice import DiceTray


def _centred(words: DisplayText, font: QFont, ink: TextColour = "normal") -> list[Label]:
    """No label for no words."""
    if not words:
        return []
    label = Label(words, ink, font, wrap=True)
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return [label]


def _coloured(label: Label, colour: QColor) -> Label:
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.WindowText, colour)
    label.setPalette(palette)
    return label


def _outcomes(bars: Sequence[Bar], zoom: float) -> QLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(px(14 * zoom))
    grid.setVerticalSpacing(0)
    for index, bar in enumerate(bars):
        chance = Label(percent(bar.chance), font=theme.font(24 * zoom, bold=True))
        chance.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        name = Label(bar.label, font=theme.font(19 * zoom))
        for place, label in enumerate((_coloured(chance, theme.tone_colour(bar.tone)), name)):
            label.setMinimumWidth(label.sizeHint().width() + 2)
            grid.addWidget(label, index, place)
    return row(STRETCH, grid, STRETCH, gap=0)


class RollCard(Fitted):
    def __init__(self) -> None:
        super().__init__()
        self.entry: PublicEntry | None = None
        self.prepared: PreparedRoll | None = None
        self.choices: tuple[DisplayText, ...] = ()

    def show_roll(self, view: ScreenView, tumble: bool) -> None:
        prepared = view.prepared
        entry, choices = (prepared.entry, ()) if prepared else (view.table.roll, view.choices)
        if (entry, prepared, choices) == (self.entry, self.prepared, self.choices):
            return
        before = self.entry
        self.entry, self.prepared, self.choices = entry, prepared, choices
        self.refit()
        same_roll = before and entry and (before.heading, before.stake) == (entry.heading, entry.stake)
        if tumble and before and same_roll and (tray := self.findChild(DiceTray)):
            tray.tumble(before.display.dice)

    def build(self, zoom: float) -> QWidget:
        parts: list[LayoutItem] = []
        if self.entry is None:
            parts += _centred(tr("No roll is under way."), theme.font(22 * zoom), "muted")
        else:
            display, stake = self.entry.display, excerpt(self.entry.stake, 200)
            heading: DisplayText = excerpt(self.entry.heading, 90)
            if self.prepared:
                who = tr("{name} is about to roll", name=excerpt(self.entry.who, 40))
                subject = excerpt(display.subject, 50)
                heading, stake = (join((who, subject)), stake) if stake else (who, subject)
            large, small = theme.font(32 * zoom, bold=True), theme.font(17 * zoom, bold=True, capitals=True)
            parts += _centred(heading, small, "muted") if stake else _centred(heading, large)
            parts += _centred(stake, large)
            parts += self._dice(display, zoom)
            parts += self._chances(self.prepared, zoom) if self.prepared else self._result(display, zoom)
        return framed(column(STRETCH, *parts, STRETCH, gap=round(9 * zoom), margin=round(18 * zoom)))

    def _dice(self, display: RollDisplay, zoom: float) -> list[QWidget]:
        tray = DiceTray(round(66 * zoom))
        tray.show_dice(display.dice)
        tray.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        tags = (tag for tag in display.tags if self.prepared and str(tag) not in str(display.total))
        pool = join((display.total, *tags, display.detail if self.prepared else ""))
        parts: list[QWidget] = [tray] if display.dice else []
        parts += _centred(excerpt(pool, 160), theme.font(19 * zoom))
        if display.scale and not self.prepared:
            line = ScaleLine(1.3 * zoom)
            parts.append(framed(column(line)))
            line.show_scale(display.scale)
        return parts

    def _result(self, display: RollDisplay, zoom: float) -> list[LayoutItem]:
        title = join((TONE_SIGNS[display.tone], display.title), "\u00a0") if display.title else ""
        verdict = _centred(title, theme.font(42 * zoom, bold=True))
        return [
            *(_coloured(label, theme.tone_colour(display.tone)) for label in verdict),
            *_centred(display.detail, theme.font(19 * zoom)),
            *_centred(display.story, theme.font(18 * zoom), "muted"),
            *_centred(join(self.choices, "\n"), theme.font(20 * zoom, bold=True)),
        ]

    def _chances(self, prepared: PreparedRoll, zoom: float) -> list[LayoutItem]:
        """Outcomes that exclude each other are listed. Of ways to succeed, the first stands out."""
        bars = prepared.chances
        if not bars:
            return []
        if len({bar.tone for bar in bars}) > 1:
            return [_outcomes([bar for bar in bars if bar.chance], zoom)]
        (first,) = _centred(percent(bars[0].chance), theme.font(58 * zoom, bold=True))
        others = (tr("{field}: {change}", field=bar.label, change=percent(bar.chance)) for bar in bars[1:3])
        return [
            column(
                _coloured(first, theme.accent(self)), *_centred(bars[0].label, theme.font(18 * zoom)), gap=0
            ),
            *_centred(join(others, "\n"), theme.font(18 * zoom), "muted"),
        ]
