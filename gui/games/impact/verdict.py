"""How a Challenge ended, with the dice of a Surpass."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from core.games.impact.challenge.endings import HIGHEST_MISS
from core.games.impact.challenge.view import ChallengeView
from core.rules.roll import Face, Tone
from gui.style import theme
from gui.widgets import painting
from gui.widgets.layouts import column
from gui.widgets.tabletop import signs
from gui.widgets.tabletop.dice import DiceTray


class Verdict(QWidget):
    def __init__(self, zoom: float = 1) -> None:
        super().__init__()
        self._tone: Tone = "open"
        self.words = signs.Verdict(theme.font(15 * zoom, bold=True))
        self.words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.dice = DiceTray(round(30 * zoom))
        self.setLayout(column(self.words, self.dice, gap=4, margin=10))

    def show_view(self, view: ChallengeView) -> None:
        self.setVisible(view.result is not None)
        if view.result:
            words, self._tone = view.result
            self.words.show_outcome(self._tone, words)
            faces = view.surpass.faces if view.surpass else ()
            self.dice.tone = self._tone
            self.dice.show_dice(
                tuple(
                    Face(6, face, True, "harm") if face <= HIGHEST_MISS else Face(6, face) for face in faces
                ),
                words,
            )
            self.dice.setVisible(bool(faces))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = theme.tone_colour(self._tone)
        with painting.painting(self) as painter:
            painting.box(
                painter,
                QRectF(self.rect()),
                theme.px(theme.CONTROL_RADIUS),
                theme.faded(colour, 0.12),
                colour,
            )
