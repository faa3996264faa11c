"""What a character's card unfolds: all that changes in play, reminders, and the GM's notes."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.model.documents import AnyCharacter, shown_name
from core.model.forms.fields import TextBox, Toggle
from core.model.kinds import CHARACTER
from core.model.text import excerpt, join, tr
from core.play.roster.players_copy import runs_campaign
from core.public.table import subtitle
from gui.actions.running import press_button
from gui.context import Context
from gui.form.view import FormView
from gui.sheet.edits import edit_document, edit_sheet
from gui.style import theme
from gui.widgets.buttons import Button
from gui.widgets.even_grid import EvenGrid
from gui.widgets.labels import Label, caption, heading
from gui.widgets.layouts import STRETCH, column, empty, framed, row


class CardDetails(QWidget):
    def __init__(self, context: Context, character: AnyCharacter) -> None:
        super().__init__()
        self._context = context
        self._game = context.workspace.game_of(character)
        self.character_id = character.id
        self._name = heading()
        self._summary = Label(ink="muted")
        edit = partial(edit_sheet, context, character.id, named=True)
        self.form = FormView(edit, partial(press_button, context, self, character.id), dense=True)
        self.notes = FormView(partial(edit_document, context, CHARACTER, character.id))
        self._reminders = column(gap=1)
        self._told: list[str] = []
        sheet = Button(tr("Open the sheet"), lambda: context.select(CHARACTER, character.id), "small")
        parts = EvenGrid(230, 18, least_columns=1)
        for part in (self.form, self._reminders, self.notes):
            parts.addWidget(framed(column(part, STRETCH)))
        header = row(self._name, (self._summary, 1), sheet)
        self.setLayout(column(header, parts, STRETCH, margin=theme.PADDING))
        self.show_character(character)

    def show_character(self, character: AnyCharacter) -> None:
        for form in (self.form, self.notes):
            form.agree_with(character.agreement)
        self._name.setText(str(shown_name(character.name)))
        self.setAccessibleName(self._name.text())
        self._summary.setText(str(subtitle(self._game, character)))
        self.form.show_parts(self._game.card(character.sheet))
        self.notes.setVisible(runs_campaign(self._context.workspace, character.campaign))
        self.notes.show_parts(
            (
                Toggle(path=("absent",), label=tr("Absent"), value=character.absent),
                Toggle(path=("npc",), label=tr("NPC"), value=character.npc),
                TextBox(
                    path=("gm_notes",),
                    label=tr("Notes for {gm}", gm=self._game.gm),
                    value=character.gm_notes,
                    lines=2,
                    hint=tr("For your eyes only"),
                ),
            )
        )
        reminders = [one for one in self._game.at_table.glance(character.sheet).reminders if not one.bare]
        if self._told != (told := [str(join((one.label, one.value))) for one in reminders]):
            self._told = told
            empty(self._reminders)
            for one in reminders:
                self._reminders.addWidget(caption(one.label))
                self._reminders.addWidget(Label(excerpt(one.value, 2000), wrap=True))
                self._reminders.addSpacing(theme.px(theme.GAP))
