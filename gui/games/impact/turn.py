"""The strip under the cards: whose move it is, the moves allowed, and what to do next."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from core.games.impact.challenge.moves import Move
from core.model.text import DisplayText, join
from gui.style import theme
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.labels import FocusLabel, small
from gui.widgets.layouts import Flow, column, empty, row
from gui.widgets.screen_reader import add_tab_stop


class TurnStrip(QWidget):
    def __init__(self, choose: Callable[[Move], object], leave: Callable[[], object]) -> None:
        super().__init__()
        self._choose = choose
        self._moves: tuple[Move, ...] = ()
        self.buttons: dict[str, Button] = {}
        self.heading = FocusLabel(font=theme.font(bold=True), wrap=True)
        self.advice = small()
        self.leave = Button("", leave, "quiet")
        self._flow = Flow(gap=6)
        self.setLayout(column(row((self.heading, 1), self.leave), self._flow, self.advice, gap=5, margin=9))

    def show_turn(
        self, heading: DisplayText, moves: tuple[Move, ...], chosen: Move | None, advice: DisplayText
    ) -> None:
        self.heading.setText(str(heading))
        self.advice.setText(str(advice))
        self.heading.setAccessibleName(
            str(join((heading, join((move.label for move in moves), ", "), advice), ". "))
        )
        add_tab_stop(self.heading)
        if moves != self._moves:
            empty(self._flow)
            self._moves = moves
            self.buttons = {move.id: Button(move.label, partial(self._choose, move)) for move in moves}
            for button in self.buttons.values():
                button.setCheckable(True)
                self._flow.addWidget(button)
        for move in moves:
            self.buttons[move.id].setChecked(move == chosen)

    def paintEvent(self, event: QPaintEvent) -> None:
        accent = theme.accent(self)
        with painting.painting(self) as painter:
            painting.box(
                painter,
                QRectF(self.rect()),
                theme.px(theme.CONTROL_RADIUS),
                theme.faded(accent, 0.08),
                theme.faded(accent, 0.6),
            )
