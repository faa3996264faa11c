"""The roll being prepared, or else the last result."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLayout, QWidget

from core.model.text import DisplayText, excerpt, join, percent, tr
from core.public.log import PublicEntry
from core.public.screen import PreparedRoll, ScreenView
from core.public.table import PublicChoice
from core.rules.roll import Bar, RollDisplay
from gui.style import theme
from gui.table.players.cards import words
from gui.widgets import painting
from gui.widgets.fitted import Fitted, stacked
from gui.widgets.icons import Icon
from gui.widgets.labels import Label, coloured
from gui.widgets.layouts import LayoutItem, column, framed, row
from gui.widgets.tabletop.bars import ScaleLine
from gui.widgets.tabletop.dice import DiceTray
from gui.widgets.tabletop.signs import Verdict


def _with_chance(name: DisplayText, chance: Fraction | None, colour: QColor, zoom: float) -> QLayout:
    figure = Label("" if chance is None else percent(chance), font=theme.font(20 * zoom, bold=True))
    figure.setAlignment(painting.RIGHT)
    figure.setMinimumWidth(figure.sizeHint().width() + 2)
    return row((Label(name, font=theme.font(20 * zoom), wrap=True), 1), coloured(figure, colour))


def _danger(danger: DisplayText, size: float) -> QLayout:
    sign = Icon("triangle-alert", size, "bad")
    return row(sign, (Label(danger, "error", theme.font(size, bold=True), wrap=True), 1), gap=round(size / 3))


class RollCard(Fitted):
    def __init__(self) -> None:
        super().__init__()
        self.entry: PublicEntry | None = None
        self.prepared: PreparedRoll | None = None
        self.choices: tuple[PublicChoice, ...] = ()

    def show_roll(self, view: ScreenView) -> None:
        prepared = view.prepared
        entry, choices = (prepared.entry, ()) if prepared else (view.table.roll, view.table.choices)
        if (entry, prepared, choices) != (self.entry, self.prepared, self.choices):
            self.entry, self.prepared, self.choices = entry, prepared, choices
            self.refit()

    def tumble_from(self, before: PublicEntry | None) -> None:
        """Turns the dice that were thrown since `before`, if that was the same roll."""
        now = self.entry
        same_roll = before and now and (before.heading, before.stake) == (now.heading, now.stake)
        if before and same_roll and before != now and (tray := self.findChild(DiceTray)):
            tray.tumble(before.display.dice)

    def build(self, zoom: float) -> QWidget:
        if self.entry is None:
            return stacked([], zoom)
        display, stake = self.entry.display, excerpt(self.entry.stake, 200)
        heading: DisplayText = excerpt(self.entry.heading, 90)
        if self.prepared:
            who = tr("{name} is about to roll", name=excerpt(self.entry.who, 40))
            subject = excerpt(display.subject, 50)
            heading, stake = (join((who, subject)), stake) if stake else (who, subject)
        parts: list[LayoutItem] = [
            *words(heading if stake else "", theme.font(19 * zoom), "muted"),
            *words(stake or heading, theme.title_font(26 * zoom)),
        ]
        if display.danger:
            parts.append(_danger(display.danger, 19 * zoom))
        parts += self._dice(display, zoom)
        parts += self._chances(self.prepared.chances, zoom) if self.prepared else self._result(display, zoom)
        return stacked(parts, zoom)

    def _dice(self, display: RollDisplay, zoom: float) -> list[QWidget]:
        parts: list[QWidget] = []
        if display.dice:
            slots = len(display.dice) + (len({face.caption for face in display.dice}) - 1) / 3
            tray = DiceTray(round(54 * zoom))
            tray.tone = display.tone
            tray.show_dice(display.dice)
            tray.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            # The tray centres its dice, and here they start at the left like the words.
            tray.setMaximumWidth(theme.px(54 * zoom * 1.2 * slots) + 12)
            parts.append(tray)
        told = str(join((display.total, display.danger)))
        tags = (tag for tag in display.tags if self.prepared and str(tag) not in told)
        pool = join((display.total, *tags, display.detail))
        parts += words(excerpt(pool, 240), theme.font(16 * zoom), "muted")
        if display.scale and not self.prepared:
            line = ScaleLine(zoom)
            parts.append(framed(column(line)))
            line.show_scale(display.scale)
        return parts

    def _result(self, display: RollDisplay, zoom: float) -> list[LayoutItem]:
        parts: list[LayoutItem] = []
        if display.title:
            verdict = Verdict(theme.font(25 * zoom, bold=True))
            verdict.show_outcome(display.tone, display.title)
            parts.append(verdict)
        parts += words(display.story, theme.font(17 * zoom))
        small = theme.font(15 * zoom)
        # Said once, above the figures, since a roll's choices all aim at the same thing.
        aims = dict.fromkeys(str(one.chance_of) for one in self.choices if one.chance is not None)
        for aim in words(join((f"% {one}" for one in aims), ", "), small, "muted"):
            aim.setAlignment(painting.RIGHT)
            parts.append(aim)
        for choice in self.choices:
            line = _with_chance(choice.label, choice.chance, theme.accent(self), zoom)
            parts.append(column(line, *words(choice.cost, small, "muted"), gap=0))
        return parts

    def _chances(self, bars: Sequence[Bar], zoom: float) -> list[LayoutItem]:
        """Outcomes that exclude each other are listed. Of ways to succeed, the first stands out."""
        if len({bar.tone for bar in bars}) > 1:
            possible = (bar for bar in bars if bar.chance)
            lines = (
                _with_chance(bar.label, bar.chance, theme.tone_colour(bar.tone), zoom) for bar in possible
            )
            return [column(*lines, gap=0)]
        return [
            _with_chance(bar.label, bar.chance, theme.accent(self), zoom * (0.9 if index else 1.25))
            for index, bar in enumerate(bars[:3])
        ]
