"""What can be done next, each with its cost and its chance, or with why it cannot."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.model.text import join, percent
from core.rules.roll import Step
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.layouts import discard, row

_WRAPPED = int(Qt.AlignmentFlag.AlignTop) | Qt.TextFlag.TextWordWrap


class StepCard(Button):
    def __init__(self, step: Step, taken: Callable[["StepCard"], object]) -> None:
        super().__init__("", lambda: taken(self))
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.show_step(step)

    def show_step(self, step: Step) -> None:
        self.step = step
        self.set_words(step.label)
        self.set_available(step.unavailable, join((step.cost, join(self._chance(), " "), step.warning), "\n"))
        self.update()

    def _chance(self) -> tuple[str, str]:
        step = self.step
        return (
            ("", "")
            if step.unavailable or step.chance is None
            else (str(percent(step.chance)), str(step.chance_of))
        )

    def _small_print(self) -> str:
        return str(self.step.unavailable or self.step.cost)

    def _chance_wraps(self, width: float) -> bool:
        figure, words = self._chance()
        return (
            painting.width_of(figure, theme.font(17, bold=True))
            + painting.width_of(words, theme.font(11))
            + px(28)
            > width
        )

    def heightForWidth(self, width: int) -> int:
        wrapped = QFontMetrics(theme.font(11)).boundingRect(
            0, 0, width - px(22), 0, _WRAPPED, self._small_print()
        )
        return px(60 + 14 * self._chance_wraps(width) if self._chance()[0] else 38) + wrapped.height()

    def sizeHint(self) -> QSize:
        return QSize(px(120), px(74))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, accent = theme.colours(), QRectF(self.rect()), theme.accent(self)
        room = area.adjusted(px(11), px(7), -px(11), -px(7))
        figure, words = self._chance()
        with painting.painting(self) as painter:
            if self.isEnabled():
                painting.box(
                    painter, area, 9, colours.card, accent if painting.pointed_at(self) else colours.edge
                )
            else:
                painting.idle_box(painter, area, 9)
            title = self.words + (" ▾" if len(self.step.choices) > 1 and self.isEnabled() else "")
            ink = colours.ink if self.isEnabled() else colours.muted
            painting.text(
                painter, QRectF(room.x(), room.y(), room.width(), px(20)), title, theme.font(bold=True), ink
            )
            painter.setFont(theme.font(11))
            painter.setPen(QColor(colours.bad if self.step.warning and self.isEnabled() else colours.muted))
            painter.drawText(room.adjusted(0, px(21), 0, 0), _WRAPPED, self._small_print())
            wraps = self._chance_wraps(area.width())
            last = QRectF(room.x(), room.bottom() - px(22 + 14 * wraps), room.width(), px(22))
            painting.text(painter, last, figure, theme.font(17, bold=True), accent)
            beside = painting.width_of(figure, theme.font(17, bold=True)) + px(4)
            painting.text(
                painter,
                last.translated(0, px(17)) if wraps else last.adjusted(beside, px(4), 0, 0),
                words,
                theme.font(11),
                colours.muted,
            )
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, 9)


class StepCards(QWidget):
    def __init__(self, taken: Callable[[StepCard], object]) -> None:
        super().__init__()
        self.cards: list[StepCard] = []
        self._taken = taken
        self._row = row()
        self.setLayout(self._row)

    def show_steps(self, steps: Sequence[Step]) -> None:
        while len(self.cards) > len(steps):
            discard(self.cards.pop())
        for card, step in zip(self.cards, steps, strict=False):
            card.show_step(step)
        for step in steps[len(self.cards) :]:
            self.cards.append(StepCard(step, self._taken))
            self._row.addWidget(self.cards[-1], 1)
        self.setVisible(bool(steps))
