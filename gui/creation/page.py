"""The guide, one step at a time. It writes straight to the sheet, so it can be left at any point."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from core.model.text import agreeing, join, say, tr
from core.model.values import Stored
from core.play.roster.creation import Creation
from core.rules.guide import Question
from gui.context import Context
from gui.creation.questions import NameCard, QuestionCard
from gui.creation.sides import CharacterSummary, StepList
from gui.sheet import unfinished
from gui.sheet.header import Band, band_label
from gui.style import theme
from gui.style.theme import GAP, MARGIN, PADDING, px
from gui.widgets import banner
from gui.widgets.buttons import ENTER_KEYS, Button
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.frames import scrolling
from gui.widgets.labels import Label
from gui.widgets.layouts import STRETCH, column, empty, framed, row
from gui.widgets.screen_reader import give_focus

# Below this width, the summary gives its room to the questions.
_NARROW = 980
_WIDEST = 940
# What the step's title leaves to the game's motif.
_MOTIF_ROOM = 150


class GuidePage(QWidget):
    def __init__(self, context: Context, character_id: str, leave: Callable[[], object]) -> None:
        super().__init__()
        self._context = context
        self._leave = leave
        self.creation = Creation(context.workspace, character_id)
        theme.set_game(self, self.creation.game)
        self._last = len(self.creation.steps()) - 1
        self.cards: list[QuestionCard] = []
        self.name_card: NameCard | None = None

        tools = (
            Button(tr("Draw it all at random"), self._draw_all, icon="shuffle"),
            Button(tr("Go to the sheet"), leave),
        )
        self.steps = StepList(self._last + 1, self.go_to, tools)
        self.summary = CharacterSummary(context, self.creation)
        self.title = band_label(banner.INK, theme.title_font(theme.TITLE), wrap=True)
        # It takes the keyboard at each step, so that a screen reader says where we are.
        self.title.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._explanation = band_label(banner.MUTED, theme.font(), wrap=True)
        self._questions = column(gap=GAP)
        body = column(self._questions, STRETCH, gap=0)
        body.setContentsMargins(0, 0, px(4), 0)
        self._scroll = scrolling(framed(body))
        self._draw = Button(tr("This step at random"), self._draw_step, icon="shuffle")
        self._back = Button(tr("Previous"), lambda: self.go_to(self.index - 1))
        self.next_button = Button("", self._next, "primary")
        self.budget = Label(ink="advice", font=theme.font(bold=True), wrap=True)
        self.budget.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._scroll.verticalScrollBar().valueChanged.connect(self._show_budget)
        buttons = row(self._draw, (self.budget, 1), self._back, self.next_button)
        centred = framed(column((self._scroll, 1), buttons, gap=PADDING, margin=MARGIN))
        centred.setMaximumWidth(px(_WIDEST))
        band = Band(self.creation.game, self.title)
        self._words = column(STRETCH, self.title, self._explanation, STRETCH, gap=3)
        band.setLayout(self._words)
        band.setMinimumHeight(px(100))
        middle = column(band, (row(STRETCH, (centred, 1000), STRETCH, gap=0), 1), gap=0)
        self.setLayout(row(self.steps, (middle, 1), self.summary, gap=0))
        self.index = 0
        self.go_to(min(unfinished.step_reached(context, character_id) or 0, self._last))

    def go_to(self, index: int) -> None:
        commit_typing()
        self.index, had_focus = index, self.title.hasFocus()
        unfinished.remember_step(self._context, self.creation.character_id, index)
        self._lay_out(self.creation.steps()[index].questions)
        self._scroll.verticalScrollBar().setValue(0)
        self.refresh()
        give_focus(self.title, had_focus)

    def _lay_out(self, questions: Sequence[Question[Stored]]) -> None:
        empty(self._questions)
        self.name_card = NameCard(self._context, self.creation) if self.index == self._last else None
        if self.name_card:
            self._questions.addWidget(self.name_card)
        alone = len(questions) == 1 and not self.name_card
        self.cards = [QuestionCard(self._context, self.creation, one, alone) for one in questions]
        half_full: QBoxLayout | None = None
        for card in self.cards:
            if half_full and card.question.half:
                half_full.addWidget(card, 1)
                half_full = None
            else:
                self._questions.addLayout(line := row((card, 1), gap=GAP))
                half_full = line if card.question.half else None

    def refresh(self) -> None:
        with agreeing(self.creation.character.agreement):
            self._present()

    def _present(self) -> None:
        steps, left = self.creation.steps(), self.creation.left()
        step = steps[self.index]
        self.title.setText(str(step.title))
        # In its name, since Orca does not speak the description of a label.
        place = tr("Step {number} of {count}", number=self.index + 1, count=len(steps))
        self.title.setAccessibleName(str(join((place, step.title, step.explanation))))
        self._explanation.tell(step.explanation)
        if [card.question.id for card in self.cards] != [question.id for question in step.questions]:
            self._lay_out(step.questions)
        for card, question in zip(self.cards, step.questions, strict=True):
            card.present(question)
        if self.name_card:
            self.name_card.refresh()
        named = bool(self.creation.character.name.strip())
        for index, (button, one) in enumerate(zip(self.steps.buttons, steps, strict=True)):
            done = all(question.settled for question in one.questions) and (named or index < self._last)
            button.present(one.name, index == self.index, done)
        self.summary.present(left)
        self._show_budget()
        self._draw.setVisible(bool(self.name_card) or any(question.draw for question in step.questions))
        self._back.setEnabled(self.index > 0)
        finish = say("Finish as it is") if left else say("Finish creation")
        self.next_button.set_words(finish if self.name_card else say("Next"))

    def _show_budget(self) -> None:
        """With no summary, the points left stay in sight once their own line has scrolled away."""
        needed = self.summary.isHidden() and self._scroll.verticalScrollBar().value() > 0
        left = (words for card in self.cards for words in card.question.budget)
        self.budget.setText(str(next(left, "")) if needed else "")

    def _next(self) -> None:
        if self.index < self._last:
            self.go_to(self.index + 1)
        elif self._context.attempt(self.creation.finish):
            unfinished.forget_step(self._context, self.creation.character_id)
            self._leave()

    def _draw_step(self) -> None:
        questions = [card.question for card in self.cards]
        self._context.attempt(lambda: self.creation.draw(questions, with_name=self.index == self._last))

    def _draw_all(self) -> None:
        if self._context.attempt(self.creation.draw_all):
            self.go_to(self._last)
            self._context.tell(tr("Everything was drawn at random. Change whatever you like."), undoable=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._leave()
        elif event.key() in ENTER_KEYS and not event.isAutoRepeat():
            # Enter in a text moves on to the next control: the step may have more to ask.
            (self._next if self.focusWidget() is self.title else self.focusNextChild)()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.summary.setVisible(self.width() >= px(_NARROW))
        # The title starts where the questions do.
        room = self.width() - self.steps.width() - self.summary.width() * (not self.summary.isHidden())
        left = px(MARGIN) + max(0, room - px(_WIDEST)) // 2
        self._words.setContentsMargins(left, px(GAP), px(_MOTIF_ROOM), px(GAP))
        self._show_budget()
