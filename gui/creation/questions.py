"""One question of the guide, and the one that every game asks: the name and the portrait."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from core.model.forms.fields import Field, FieldValue, Section, TextBox
from core.model.kinds import CHARACTER
from core.model.text import DisplayText, agreeing, join, say, tr
from core.model.values import Stored
from core.play.roster import editing, roster
from core.play.roster.creation import Creation
from core.rules.guide import Idea, Question
from gui.context import Context
from gui.creation.ideas import IdeaGrid
from gui.form.view import FormView
from gui.sheet.edits import edit_document
from gui.sheet.portrait import choose_portrait
from gui.style import theme
from gui.style.theme import GAP, PADDING
from gui.widgets.buttons import Button
from gui.widgets.editing.inputs import LineEdit, commit_typing
from gui.widgets.frames import Frame
from gui.widgets.labels import Label, heading, set_name_and_hint, small
from gui.widgets.layouts import STRETCH, column, row
from gui.widgets.pictures.avatar import Portrait


def _name_draw_button(button: Button, title: DisplayText) -> None:
    button.setAccessibleName(str(join((title, button.words))))


class QuestionCard(Frame):
    def __init__(self, context: Context, creation: Creation, question: Question[Stored], alone: bool) -> None:
        """`alone` in its step, it leaves its title and its draw to the step."""
        super().__init__()
        self._context = context
        self._creation = creation
        self._alone = alone
        # Tiles and sections are cards already.
        self._framed = not (
            any(idea.pitch for idea in question.ideas)
            or any(isinstance(one, Section) for one in question.parts)
        )
        self._title = heading()
        self._explanation = small()
        self._budget = Label(ink="advice", font=theme.font(bold=True), wrap=True)
        self.draw_button = Button(tr("At random"), self._draw, "small", "shuffle")
        self.ideas = IdeaGrid(self._take)
        self.form = FormView(self._edit, boxed=True)
        self.form.suggest = lambda field: editing.suggestions(context.workspace, creation.character_id, field)
        self.form.blank_row = lambda field: editing.blank_row(
            creation.game.sheet_sections, creation.character.sheet, field
        )
        head = row((self._title, 1), self.draw_button)
        # A text comes before its ideas. A list comes after, since it would push them down as it grew.
        text_first = self._framed and any(isinstance(one, TextBox) for one in question.parts)
        answers = (self.form, self.ideas) if text_first else (self.ideas, self.form)
        parts = (head, self._explanation, self._budget, *answers, STRETCH)
        self.setLayout(column(*parts, gap=GAP, margin=PADDING * self._framed))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.present(question)

    def present(self, question: Question[Stored]) -> None:
        self.question = question
        self._title.tell("" if self._alone else question.title)
        self._explanation.tell(question.explanation)
        # Once there, the line stays, so that the last point spent moves nothing under the pointer.
        if question.budget or self._budget.text():
            self._budget.set_colour("advice" if question.budget else "muted")
        self._budget.tell(
            join(question.budget) or (tr("Nothing left to place") if self._budget.text() else "")
        )
        self.draw_button.setHidden(self._alone or question.draw is None)
        _name_draw_button(self.draw_button, question.title)
        self.ideas.present(question.ideas)
        self.form.agree_with(self._creation.character.agreement)
        self.form.show_parts(question.parts)

    def _edit(self, field: Field, value: FieldValue) -> bool:
        return self._context.attempt(lambda: self._creation.edit(self.question, field, value))

    def _take(self, index: int) -> None:
        self._context.attempt(lambda: self._creation.take(self.question, self.question.ideas[index]))
        # A click that changed nothing must not leave its button toggled.
        with agreeing(self._creation.character.agreement):
            self.present(self.question)

    def _draw(self) -> None:
        self._context.attempt(lambda: self._creation.draw([self.question]))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._framed:
            super().paintEvent(event)


class NameCard(Frame):
    def __init__(self, context: Context, creation: Creation) -> None:
        super().__init__()
        self._context = context
        self._creation = creation
        self.name = LineEdit(self._rename)
        self.name.setFont(theme.title_font())
        self.name.setAccessibleName(say("Name"))
        self.name.setPlaceholderText(say("Name"))
        self._avatar = Portrait(62)
        self._avatar.setEnabled(True)
        self._avatar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._avatar.clicked.connect(self._choose_portrait)
        set_name_and_hint(self._avatar, tr("Portrait"), tr("Choose a portrait"))
        self.ideas = IdeaGrid(self._take)
        draw = Button(tr("At random"), lambda: context.attempt(creation.draw_name), "small", "shuffle")
        _name_draw_button(draw, tr("Name"))
        head = row((heading(tr("Name")), 1), draw)
        portrait = Button(tr("Choose a portrait"), self._choose_portrait)
        self.agreement = FormView(
            lambda field, value: edit_document(context, CHARACTER, creation.character_id, field, value),
            boxed=True,
        )
        who = row(self._avatar, (self.name, 1), portrait)
        self.setLayout(column(head, who, self.ideas, self.agreement, gap=GAP, margin=PADDING))

    def refresh(self) -> None:
        character = self._creation.character
        self.name.show_text(character.name)
        self._avatar.show_character(
            character.name, self._context.picture(character.portrait), self._context.colour(character.id)
        )
        self.agreement.show_parts((replace(editing.agreement_field(character.agreement), chips=True),))
        names = self._creation.name_ideas
        self.ideas.present([Idea(label=name, chosen=name == character.name) for name in names])

    def _rename(self, name: str) -> None:
        workspace, character_id = self._context.workspace, self._creation.character_id
        self._context.attempt(lambda: roster.rename(workspace, CHARACTER, character_id, name))
        self.refresh()

    def _take(self, index: int) -> None:
        commit_typing()
        self._rename(self._creation.name_ideas[index])

    def _choose_portrait(self) -> None:
        choose_portrait(self._context, self, self._creation.character_id)
