"""What a roll shows: its breakdown, its dice, its outcome and why."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSettings, Qt
from PySide6.QtGui import QPaintEvent

from core.model.text import DisplayText, join, tr
from core.rules.roll import TONE_SIGNS, Face, RollDisplay, Tone
from gui import preferences
from gui.style import theme
from gui.widgets import painting
from gui.widgets.frames import Frame
from gui.widgets.labels import Label
from gui.widgets.layouts import STRETCH, column
from gui.widgets.screen_reader import give_focus
from gui.widgets.tabletop.bars import ScaleLine
from gui.widgets.tabletop.dice import DiceTray


class _Verdict(Label):
    tone: Tone = "open"

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.painting(self) as painter:
            colour = theme.tone_colour(self.tone)
            painting.paragraph(
                painter, QRectF(self.rect()), self.text(), self.font(), colour, painting.CENTRE
            )


class RollDisplayView(Frame):
    def __init__(self, zoom: float = 1) -> None:
        super().__init__()
        self.breakdown = Label(ink="muted", font=theme.font(13 * zoom), wrap=True)
        self.total = Label(font=theme.font(14 * zoom, bold=True), wrap=True)
        self.tray = DiceTray(round(50 * zoom))
        self.scale = ScaleLine()
        self.verdict = _Verdict(font=theme.font(24 * zoom, bold=True), wrap=True)
        self.detail = Label(font=theme.font(13 * zoom), wrap=True)
        self.story = Label(ink="muted", font=theme.font(13 * zoom), wrap=True)
        for label in (self.breakdown, self.total, self.verdict, self.detail, self.story):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        parts = (self.breakdown, self.total, self.tray, self.scale, self.verdict, self.detail, self.story)
        self.setLayout(column(STRETCH, *parts, STRETCH, gap=3, margin=10))

    def show_roll(self, display: RollDisplay, provisional: bool = False, sequel: DisplayText = "") -> None:
        """`sequel` is spoken after the dice: what can be done next."""
        title = tr("{outcome}, for now", outcome=display.title) if provisional else display.title
        self.breakdown.tell(display.breakdown)
        self.total.tell(display.total)
        reading = join((title if display.title else "", str(display.detail).rstrip("."), display.total), ". ")
        self.tray.show_dice(display.dice, reading, sequel)
        self.scale.show_scale(display.scale)
        self.verdict.tone = display.tone
        self.verdict.tell(join((TONE_SIGNS[display.tone], title), " ") if display.title else "")
        self.detail.tell(display.detail)
        self.story.tell("" if provisional else display.story)

    def announce(self, settings: QSettings, had_focus: bool, before: Sequence[Face] = ()) -> None:
        """After a throw. The dice take the focus, which is what makes a screen reader speak them."""
        give_focus(self.tray, had_focus)
        if preferences.read(settings, preferences.TUMBLE) == "on":
            self.tray.tumble(before)

    def show_message(self, message: DisplayText) -> None:
        self.show_roll(RollDisplay(subject="", breakdown="", total="", dice=(), detail=message))
