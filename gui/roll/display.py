"""What a roll shows: its breakdown, its dice, its outcome and why."""

from collections.abc import Sequence

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QBoxLayout, QSizePolicy

from core.model.text import DisplayText, join, tr
from core.rules.roll import Face, RollDisplay
from gui import preferences
from gui.style import theme
from gui.widgets.frames import Frame
from gui.widgets.labels import Label
from gui.widgets.layouts import STRETCH, LayoutItem, column, row
from gui.widgets.screen_reader import give_focus
from gui.widgets.tabletop.bars import ScaleLine
from gui.widgets.tabletop.dice import DiceTray
from gui.widgets.tabletop.signs import Verdict

_STEADY_HEIGHT = 222


def _at_least(height: float, *parts: LayoutItem) -> QBoxLayout:
    """A column that keeps that height while it holds less."""
    holder = row(column(*parts, gap=0), gap=0)
    holder.addStrut(theme.px(height))
    return holder


class RollDisplayView(Frame):
    def __init__(self, zoom: float = 1, steady: bool = False) -> None:
        """A `steady` one has a fixed height, in which the dice shrink when the words need more room."""
        super().__init__()
        small = theme.font((theme.SMALL if steady else theme.SMALL + 1) * zoom)
        self.breakdown = Label(ink="muted", font=small, wrap=True)
        self.total = Label(font=theme.font(theme.BODY * zoom, bold=True), wrap=True)
        self.tray = DiceTray(round(54 * zoom))
        self.verdict = Verdict(theme.title_font(theme.TITLE * zoom))
        self.scale = ScaleLine(zoom)
        self.detail = Label(font=small, wrap=True)
        self.story = Label(ink="muted", font=small, wrap=True)
        for label in (self.breakdown, self.total, self.verdict, self.detail, self.story):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        above, below = (self.breakdown, self.total), (self.verdict, self.scale, self.detail, self.story)
        if steady:
            self.setFixedHeight(theme.px(_STEADY_HEIGHT * zoom))
            self.tray.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            top, foot = _at_least(34 * zoom, STRETCH, *above), _at_least(78 * zoom, *below, STRETCH)
            self.setLayout(column(top, (self.tray, 1), foot, gap=0, margin=(12, 8, 12, 6)))
        else:
            self.setLayout(column(STRETCH, *above, self.tray, *below, STRETCH, gap=3, margin=10))

    def show_roll(self, display: RollDisplay, provisional: bool = False, sequel: DisplayText = "") -> None:
        """`sequel` is spoken after the dice: what can be done next."""
        title = tr("{outcome}, for now", outcome=display.title) if provisional else display.title
        self.breakdown.tell(display.breakdown)
        self.total.tell(display.total)
        reading = join((title if display.title else "", str(display.detail).rstrip("."), display.total), ". ")
        self.tray.show_dice(display.dice, reading, sequel)
        self.scale.show_scale(display.scale)
        self.tray.tone = display.tone
        self.verdict.show_outcome(display.tone, title if display.title else "")
        self.detail.tell(display.detail)
        self.story.tell("" if provisional else display.story)

    def announce(self, settings: QSettings, had_focus: bool, before: Sequence[Face] = ()) -> None:
        """After a throw. The dice take the focus, which is what makes a screen reader speak them."""
        give_focus(self.tray, had_focus)
        if preferences.read(settings, preferences.TUMBLE) == "on":
            self.tray.tumble(before)

    def show_message(self, message: DisplayText) -> None:
        self.show_roll(RollDisplay(subject="", breakdown="", total="", dice=(), detail=message))
