"""The guide's side panes: its steps, and the character so far."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from core.model.documents import shown_name
from core.model.text import DisplayText, join, say, tr, trn
from core.play.roster.creation import Creation
from gui.context import Context
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.frames import Frame, card, scrolling
from gui.widgets.labels import Label, caption, heading
from gui.widgets.layouts import STRETCH, column, empty, framed, row
from gui.widgets.pictures.avatar import Portrait


class StepButton(Button):
    def __init__(self, number: int, clicked: Callable[[], object]) -> None:
        super().__init__("", clicked)
        self._number = number
        self._current = self.done = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def present(self, name: DisplayText, current: bool, done: bool) -> None:
        self._current, self.done = current, done
        self.set_words(name)
        self.setAccessibleDescription(str(join((say("Current step") * current, say("Step done") * done))))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(180), px(34))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, font = theme.colours(), QRectF(self.rect()), theme.font(bold=self._current)
        with painting.painting(self) as painter:
            if self._current:
                painting.box(painter, area, px(theme.CONTROL_RADIUS), colours.card)
                painting.box(
                    painter, QRectF(0, px(5), px(3), area.height() - px(10)), 1.5, theme.accent(self)
                )
            elif painting.pointed_at(self):
                painting.box(painter, area, px(theme.CONTROL_RADIUS), theme.faded(colours.ink, 0.06))
            if self.done:
                painting.tick(painter, QPointF(px(16), area.center().y()), colours.good)
            else:
                place = QRectF(px(4), 0, px(24), area.height())
                painting.text(painter, place, str(self._number), font, colours.muted, painting.CENTRE)
            room = area.adjusted(px(30), 0, -px(4), 0)
            # Bold is wider, and a whole name matters more.
            fits = painting.width_of(self.words, font) <= room.width()
            painting.text(painter, room, self.words, font if fits else theme.font(), colours.ink)
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, px(theme.CONTROL_RADIUS))


class StepList(Frame):
    def __init__(self, count: int, go_to: Callable[[int], object], tools: Sequence[Button]) -> None:
        super().__init__("side")
        self.buttons = [StepButton(index + 1, partial(go_to, index)) for index in range(count)]
        title = caption(trn("Creation in {n} step", "Creation in {n} steps", count))
        title.setContentsMargins(px(8), px(8), 0, px(4))
        for tool in tools:
            tool.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        steps = scrolling(framed(column(title, *self.buttons, STRETCH, gap=4)))
        self.setLayout(column((steps, 1), *tools, gap=5, margin=theme.PADDING))
        self.setFixedWidth(px(235))


class CharacterSummary(Frame):
    def __init__(self, context: Context, creation: Creation) -> None:
        super().__init__("side")
        self._context = context
        self._creation = creation
        self._avatar = Portrait(46)
        self._avatar.setAccessibleName(say("Portrait"))
        self._name = heading()
        self._headline = Label(ink="muted", wrap=True)
        self._terms = column(gap=3)
        self._shown_terms: list[str] = []
        self._aside_title = caption()
        self._aside = card(self._aside_title, self._terms)
        self._left_title = caption()
        self.left = Label(wrap=True)
        title = caption(creation.game.title)
        title.setContentsMargins(0, px(8), 0, 0)
        who = card(row(self._avatar, (column(STRETCH, self._name, self._headline, STRETCH, gap=1), 1)))
        cards = column(title, who, card(self._left_title, self.left), self._aside, STRETCH)
        self.setLayout(column(scrolling(framed(cards)), margin=theme.PADDING))
        self.setFixedWidth(px(280))

    def present(self, left: Sequence[DisplayText]) -> None:
        character = self._creation.character
        self._avatar.show_character(
            character.name, self._context.picture(character.portrait), self._context.colour(character.id)
        )
        self._name.setText(str(shown_name(character.name)))
        self._headline.setText(str(self._creation.game.headline(character.sheet)))
        self._left_title.setText(say("Left to do") if left else say("All done"))
        self.left.setText(str(join(left, "\n") or tr("This character is complete.")))
        title, terms = self._creation.guide.aside(character.sheet)
        self._aside_title.setText(str(title))
        self._aside.setVisible(bool(terms))
        if (shown := [str(words) for pair in terms for words in pair]) != self._shown_terms:
            self._shown_terms = shown
            empty(self._terms)
            for term, line in terms:
                if term:
                    self._terms.addWidget(Label(term, font=theme.font(bold=True)))
                explanation = Label(line, wrap=True)
                explanation.setContentsMargins(0, 0, 0, px(4))
                self._terms.addWidget(explanation)
