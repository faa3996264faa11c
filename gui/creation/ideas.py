"""Ideas to take with one click, in as many columns as fit."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from core.model.text import join
from core.model.values import Stored
from core.rules.guide import Idea
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.layouts import discard

# An idea of no more letters than this fits a narrow column.
_SHORT = 32


def _height(words: str, font: QFont, width: float) -> int:
    return painting.wrapped_height(words, font, int(width)) if words else 0


class IdeaButton(Button):
    """Its words wrap. With a pitch, it is a tile."""

    def __init__(self, clicked: Callable[[], object]) -> None:
        super().__init__("", clicked)
        self._pitch = self._detail = ""
        self.setCheckable(True)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def present(self, idea: Idea[Stored]) -> None:
        self._pitch, self._detail = str(idea.pitch), str(idea.detail)
        self.set_words(str(idea.label)[:300])
        self.setChecked(idea.chosen)
        self.setAccessibleDescription(str(join((idea.pitch, idea.detail))))
        self.update()

    def _texts(self) -> list[tuple[str, QFont]]:
        title = theme.title_font(16) if self._pitch else theme.font()
        return [(self.words, title), (self._pitch, theme.font()), (self._detail, theme.font(theme.SMALL))]

    def _room(self, width: int, height: int) -> QRectF:
        margin = px(10 if self._pitch else 6)
        # The tick has its own room, so that choosing moves no word.
        return QRectF(0, 0, width, height).adjusted(px(11), margin, -px(10 if self._pitch else 22), -margin)

    def heightForWidth(self, width: int) -> int:
        room = self._room(width, 0)
        heights = [_height(words, font, room.width()) for words, font in self._texts() if words]
        return sum(heights) + px(5) * (len(heights) - 1) + round(2 * room.top())

    def sizeHint(self) -> QSize:
        return QSize(px(180), px(28))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, accent, area = theme.colours(), theme.accent(self), QRectF(self.rect())
        room, radius = (
            self._room(self.width(), self.height()),
            px(theme.CARD_RADIUS if self._pitch else theme.CONTROL_RADIUS),
        )
        lit = self.isChecked() or painting.pointed_at(self)
        texts, pitch, align = self._texts(), self._pitch, Qt.AlignmentFlag
        below = room.adjusted(0, _height(*texts[0], room.width()) + px(4), 0, 0)
        edges = (align.AlignTop if pitch else align.AlignVCenter, align.AlignTop, align.AlignBottom)
        inks = (QColor(colours.ink), QColor(colours.ink), accent)
        with painting.painting(self) as painter:
            fill = colours.card if pitch else colours.page
            painting.box(painter, area, radius, fill, accent if lit else colours.line)
            if self.isChecked():
                painting.box(painter, area, radius, theme.faded(accent, 0.1), accent, 2)
                corner = QPointF(area.right() - px(14), px(20) if pitch else area.center().y())
                painting.tick(painter, corner, accent)
            for (words, font), place, edge, ink in zip(texts, (room, below, room), edges, inks, strict=True):
                painting.paragraph(painter, place, words, font, ink, edge)
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, radius)


class IdeaGrid(QWidget):
    def __init__(self, take: Callable[[int], object]) -> None:
        super().__init__()
        self._take = take
        self.buttons: list[IdeaButton] = []
        self._least_width = 1
        self._columns = 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)

    def present(self, ideas: Sequence[Idea[Stored]]) -> None:
        resized = len(ideas) != len(self.buttons)
        for index in range(len(self.buttons), len(ideas)):
            self.buttons.append(IdeaButton(partial(self._take, index)))
        while len(self.buttons) > len(ideas):
            discard(self.buttons.pop())
        for button, idea in zip(self.buttons, ideas, strict=True):
            button.present(idea)
        tiles = any(idea.pitch for idea in ideas)
        longest = max((len(button.words) for button in self.buttons), default=0)
        self._least_width = px(180 if tiles else 170 if longest <= _SHORT else 290)
        self._grid.setSpacing(px(theme.GAP if tiles else 5))
        self.setVisible(bool(ideas))
        self._arrange(resized)

    def _arrange(self, anew: bool) -> None:
        fitting = max(1, self.width() // self._least_width)
        # The fewest columns that need no more lines: six ideas make three and three, not four and two.
        lines = -(-len(self.buttons) // fitting)
        columns = -(-len(self.buttons) // lines) if lines > 1 else max(len(self.buttons), min(fitting, 2))
        if not anew and columns == self._columns:
            return
        for column in range(max(columns, self._columns)):
            self._grid.setColumnStretch(column, column < columns)
        self._columns = columns
        for button in self.buttons:
            self._grid.removeWidget(button)
        for index, button in enumerate(self.buttons):
            self._grid.addWidget(button, *divmod(index, columns))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(anew=False)
