"""What can be done next, each with its cost, its chance and its key, or with why it cannot."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QKeySequence, QPaintEvent, QShortcut
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.model.text import join, percent, say
from core.rules.roll import Step, StepKey
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.layouts import discard, row

_WRAPPED = int(Qt.AlignmentFlag.AlignTop) | Qt.TextFlag.TextWordWrap


def shortcut_of(key: StepKey | None) -> QKeySequence:
    return QKeySequence(f"Alt+{key.letter}" if key else "")


def key_name(key: StepKey | None) -> str:
    return shortcut_of(key).toString(QKeySequence.SequenceFormat.NativeText)


class MainButton(Button):
    """What Enter does, and says so."""

    def __init__(self, clicked: Callable[[], object]) -> None:
        super().__init__("", clicked, "primary")

    def _key_room(self) -> int:
        return painting.width_of(say("Enter"), theme.font(10)) + px(10)

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(self._key_room(), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, room = theme.colours(), QRectF(self.rect()), self._key_room()
        ink = colours.on_accent if self.isEnabled() else colours.muted
        key = QRectF(area.right() - room - px(7), (area.height() - px(16)) / 2, room, px(16))
        with painting.painting(self) as painter:
            if self.isEnabled():
                fill = theme.accent(self).darker(112 if painting.pointed_at(self) else 100)
                painting.box(painter, area, px(6), fill)
            else:
                painting.idle_box(painter, area, px(6))
            painting.text(
                painter, area.adjusted(0, 0, -room, 0), self.words, self._font(), ink, painting.CENTRE
            )
            painting.box(painter, key, px(4), None, theme.faded(ink, 0.6))
            painting.text(painter, key, say("Enter"), theme.font(10), ink, painting.CENTRE)
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, px(6))


class _Text(Struct, frozen=True):
    area: QRectF
    words: str
    font: QFont
    colour: painting.Colour


class StepCard(Button):
    def __init__(self, taken: Callable[["StepCard"], object]) -> None:
        super().__init__("", lambda: taken(self))
        self.step = Step(id="", label="")
        self.key = ""
        self._shortcut = QShortcut(self)
        self._shortcut.setAutoRepeat(False)
        self._shortcut.activated.connect(self.click)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_step(self, step: Step, key: StepKey | None) -> None:
        self.step, self.key = step, key_name(key)
        self._shortcut.setKey(shortcut_of(key))
        self.set_words(step.label)
        told = (step.hint, step.cost, join(self._chance(), " "), step.warning, self.key)
        self.set_available(step.unavailable, join(told, "\n"))
        self.update()

    def _chance(self) -> tuple[str, str]:
        step = self.step
        return (
            ("", "")
            if step.unavailable or step.chance is None
            else (str(percent(step.chance)), str(step.chance_of))
        )

    def _texts(self, width: int) -> tuple[list[_Text], list[_Text]]:
        """Those of the card's top, and those of its foot. Each wraps rather than being cut."""
        colours, step, small = theme.colours(), self.step, theme.font(11)
        inner = width - px(22)

        def placed(words: str, font: QFont, colour: painting.Colour, left: float, top: float) -> _Text:
            height = painting.wrapped_height(words, font, int(inner - left)) if words else 0
            return _Text(QRectF(left, top, inner - left, height), words, font, colour)

        words = self.words + ("\u00a0▾" if len(step.choices) > 1 and self.isEnabled() else "")
        title = placed(words, theme.font(bold=True), colours.ink if self.isEnabled() else colours.muted, 0, 0)
        key_left = inner - painting.width_of(self.key, small)
        if painting.width_of(words, title.font) + px(6) <= key_left:
            key = placed(self.key, small, colours.muted, key_left, px(2))
        else:
            key = placed(self.key, small, colours.muted, 0, title.area.bottom())
        cost = placed(
            str(step.unavailable or step.cost),
            small,
            colours.bad if step.warning and self.isEnabled() else colours.muted,
            0,
            max(title.area.bottom(), key.area.bottom()) + px(2),
        )
        chance, chance_of = self._chance()
        figure = placed(chance, theme.font(17, bold=True), theme.accent(self), 0, 0)
        beside = painting.width_of(chance, figure.font) + px(4)
        fits = beside + painting.width_of(chance_of, small) <= inner
        of_what = placed(
            chance_of, small, colours.muted, *((beside, px(6)) if fits else (0, figure.area.bottom()))
        )
        return [title, key, cost], [figure, of_what] if chance else []

    def heightForWidth(self, width: int) -> int:
        return round(sum(map(_height, self._texts(width)))) + px(18)

    def sizeHint(self) -> QSize:
        return QSize(px(120), px(74))

    def minimumSizeHint(self) -> QSize:
        # A wide card with no chance to show needs two lines only.
        return QSize(px(60), min(px(74), self.heightForWidth(max(self.width(), px(120)))))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area = theme.colours(), QRectF(self.rect())
        top, foot = self._texts(self.width())
        with painting.painting(self) as painter:
            if self.isEnabled():
                edge = theme.accent(self) if painting.pointed_at(self) else colours.edge
                painting.box(painter, area, 9, colours.card, edge)
            else:
                painting.idle_box(painter, area, 9)
            for texts, start in ((top, px(8)), (foot, area.height() - px(8) - _height(foot))):
                for text in texts:
                    painter.setFont(text.font)
                    painter.setPen(QColor(text.colour))
                    painter.drawText(text.area.translated(px(11), start), _WRAPPED, text.words)
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, 9)


def _height(texts: Sequence[_Text]) -> float:
    return max((text.area.bottom() for text in texts), default=0)


class StepCards(QWidget):
    def __init__(self, taken: Callable[[StepCard], object]) -> None:
        super().__init__()
        self.cards: list[StepCard] = []
        self._taken = taken
        self._row = row()
        self.setLayout(self._row)

    def show_steps(self, steps: Sequence[Step], keys: Mapping[str, StepKey]) -> None:
        while len(self.cards) > len(steps):
            discard(self.cards.pop())
        while len(self.cards) < len(steps):
            self.cards.append(StepCard(self._taken))
            self._row.addWidget(self.cards[-1], 1)
        for card, step in zip(self.cards, steps, strict=True):
            card.show_step(step, keys.get(step.id))
        self.setVisible(bool(steps))
