"""What can be done next, each with its cost, its chance and its key, or with why it cannot."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QKeySequence, QPainter, QPaintEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.model.text import join, percent, say
from core.rules.roll import Step, StepKey
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.layouts import keep_count, keep_place, row

# Of a row of so many cards: the narrower they are, the more their words wrap.
_HEIGHTS = (0, 46, 76, 90, 132)


def shortcut_of(key: StepKey | None) -> QKeySequence:
    return QKeySequence(f"Alt+{key.letter}" if key else "")


def key_name(key: StepKey | None) -> str:
    return shortcut_of(key).toString(QKeySequence.SequenceFormat.NativeText)


class MainButton(Button):
    """What Enter does, and says so."""

    def __init__(self, clicked: Callable[[], object]) -> None:
        super().__init__("", clicked, "primary")
        self.setFixedWidth(px(214))

    def _marks(self) -> tuple[int, int]:
        return 0, painting.width_of(say("Enter"), theme.font(10)) + px(10)

    def _paint_marks(self, painter: QPainter, area: QRectF, ink: painting.Colour) -> None:
        _, room = self._marks()
        key = QRectF(area.right() - room - px(7), (area.height() - px(16)) / 2, room, px(16))
        painting.box(painter, key, px(4), None, theme.faded(ink, 0.6))
        painting.text(painter, key, say("Enter"), theme.font(10), ink, painting.CENTRE)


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
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        keep_place(self)

    def show_step(self, step: Step, key: StepKey | None) -> None:
        self.step, self.key = step, key_name(key)
        self._shortcut.setKey(shortcut_of(key))
        self.set_words(step.label)
        told = (step.hint, step.cost, join(self._chance(), " "), step.warning, self.key)
        self.set_available(step.unavailable, join(told, "\n"))
        self.update()

    def _chance(self) -> tuple[str, str]:
        if self.step.unavailable or self.step.chance is None:
            return "", ""
        return str(percent(self.step.chance)), str(self.step.chance_of)

    def _texts(self, width: int) -> tuple[list[_Text], list[_Text]]:
        """Those of the card's top, and those of its foot. Each wraps rather than being cut."""
        colours, step, small = theme.colours(), self.step, theme.font(theme.CAPTION)
        inner = width - px(16)

        def placed(words: str, font: QFont, colour: painting.Colour, left: float, top: float) -> _Text:
            height = painting.wrapped_height(words, font, int(inner - left)) if words else 0
            return _Text(QRectF(left, top, inner - left, height), words, font, colour)

        words = self.words + ("…" if len(step.choices) > 1 and self.isEnabled() else "")
        title = placed(words, theme.font(bold=True), colours.ink if self.isEnabled() else colours.muted, 0, 0)
        key_left = inner - painting.width_of(self.key, small)
        if painting.width_of(words, title.font) + px(6) <= key_left:
            key = placed(self.key, small, colours.muted, key_left, px(2))
        else:
            key = placed(self.key, small, colours.muted, 0, title.area.bottom())
        ink = colours.bad if step.warning and self.isEnabled() else colours.muted
        cost = placed(str(step.unavailable or step.cost), small, ink, 0, _height([title, key]))
        chance, chance_of = self._chance()
        figure = placed(chance, theme.font(bold=True), colours.good if step.chance else colours.muted, 0, 0)
        beside, told = painting.width_of(chance, figure.font) + px(3), chance_of.split(" ")
        # As many words as fit go beside the figure, and the others under it.
        count = sum(
            beside + painting.width_of(" ".join(told[:end]), small) <= inner
            for end in range(1, len(told) + 1)
        )
        start = placed(" ".join(told[:count]), small, colours.muted, beside, px(3))
        rest = placed(" ".join(told[count:]), small, colours.muted, 0, figure.area.bottom())
        return [title, key, cost], [figure, start, rest] if chance else []

    def heightForWidth(self, width: int) -> int:
        return round(sum(map(_height, self._texts(width)))) + px(10)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, radius = theme.colours(), QRectF(self.rect()), px(theme.CONTROL_RADIUS)
        top, foot = self._texts(self.width())
        with painting.painting(self) as painter:
            if self.isEnabled():
                edge = theme.accent(self) if painting.pointed_at(self) else colours.edge
                painting.box(painter, area, radius, colours.card, edge)
            else:
                painting.idle_box(painter, area, radius)
            for texts, start in ((top, px(5)), (foot, area.height() - px(5) - _height(foot))):
                for text in texts:
                    room = text.area.translated(px(8), start)
                    painting.paragraph(painter, room, text.words, text.font, text.colour, painting.TOP)
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, radius)


def _height(texts: Sequence[_Text]) -> float:
    return max((text.area.bottom() for text in texts), default=0)


class StepCards(QWidget):
    """In one row. A step that is no longer offered leaves its place empty."""

    def __init__(self, taken: Callable[[StepCard], object]) -> None:
        super().__init__()
        self.cards: list[StepCard] = []
        self._places: list[StepCard] = []
        self._taken = taken
        self._row = row(gap=6)
        self.setLayout(self._row)

    def show_steps(self, steps: Sequence[Step], keys: Mapping[str, StepKey]) -> None:
        ids = [card.step.id for card in self._places]
        if not steps or any(step.id not in ids for step in steps):
            # The cards go first: a new height calls `_hold_words`.
            ids, self.cards = [step.id for step in steps], []
            keep_count(self._places, len(steps), lambda _: StepCard(self._taken), self._row)
            self.setFixedHeight(px(_HEIGHTS[min(len(steps), len(_HEIGHTS) - 1)]))
        self.cards = [self._places[ids.index(step.id)] for step in steps]
        for card, step in zip(self.cards, steps, strict=True):
            card.show_step(step, keys.get(step.id))
        for card in self._places:
            card.setVisible(card in self.cards)
        self.setVisible(bool(steps))
        self._hold_words()

    def _hold_words(self) -> None:
        """Taller than usual, where the row is too narrow for its words."""
        if self.isVisible() and self.cards:
            width = (self.width() + px(6)) // len(self._places) - px(6)
            self.setFixedHeight(
                max(self.minimumHeight(), *(card.heightForWidth(width) for card in self.cards))
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._hold_words()
