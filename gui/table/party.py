"""The party at a glance: a card for each character, with what changes in play."""

from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from core.games import game_of
from core.model.documents import AnyCharacter, shown_name
from core.model.fields import Field, FieldValue, TextBox, Toggle
from core.model.kinds import CHARACTER
from core.model.text import join, tr
from core.play import editing
from core.public.table import subtitle
from gui.actions.running import open_roll, press_button
from gui.context import Context
from gui.form.view import FormView
from gui.models.table import ITEM, PartyModel
from gui.style import theme
from gui.table.row_widgets import RowWidgets
from gui.widgets.avatar import Avatar
from gui.widgets.buttons import Button, add_item, pop_up
from gui.widgets.even_grid import EvenGrid
from gui.widgets.frames import Frame
from gui.widgets.inputs import commit_typing
from gui.widgets.labels import Label, set_name_and_hint, tooltip
from gui.widgets.layouts import STRETCH, column, empty, row

_CARD_WIDTH = 204


class PartyCard(Frame):
    def __init__(self, context: Context, character: AnyCharacter) -> None:
        super().__init__()
        self._context = context
        self._game = game_of(character.game)
        self.character_id = character.id
        self._writing_notes = False
        self._avatar = Avatar(26)
        self.name = Label(font=theme.font(bold=True))
        self._summary = Label(ink="muted", font=theme.font(11))
        self.roll_button = Button(
            tr("Roll"), lambda: open_roll(context, character.game, actor_id=character.id), "small"
        )
        self.more = Button("⋯", self._menu, "quiet")
        self.form = FormView(
            self._edit, lambda action: press_button(context, self, character.id, action), dense=True
        )
        self.notes = FormView(self._edit_own)
        top = row(
            self._avatar,
            (column(self.name, self._summary, gap=0), 1),
            row(self.roll_button, self.more, gap=0),
            gap=4,
        )
        self.setLayout(column(top, self.form, self.notes, STRETCH, gap=4, margin=9))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_character(self, character: AnyCharacter) -> None:
        name = shown_name(character.name)
        marks = (tr("NPC") if character.npc else "", tr("Absent") if character.absent else "")
        self._avatar.show_character(
            character.name, self._context.picture(character.portrait), self._context.colour(character.id)
        )
        self.name.setText(str(name))
        self.name.setToolTip(tooltip(name))
        self._summary.tell(join((*marks, subtitle(character))))
        self.roll_button.setAccessibleName(str(tr("Roll for {name}", name=name)))
        set_name_and_hint(self.more, tr("More for {name}", name=name), tr("Sheet, notes, absence"))
        self.setAccessibleName(str(name))
        self.form.show_parts(() if character.absent else self._game.card(character.sheet))
        self._writing_notes |= bool(character.gm_notes)
        self._show_notes(character)

    def _show_notes(self, character: AnyCharacter) -> None:
        notes = TextBox(
            path=("gm_notes",),
            label=tr("GM’s notes"),
            value=character.gm_notes,
            lines=2,
            hint=tr("For your eyes only"),
        )
        self.notes.show_parts((notes,) if self._writing_notes else ())
        self.notes.setVisible(self._writing_notes)

    def _edit(self, field: Field, value: FieldValue) -> bool:
        return self._context.attempt(
            lambda: editing.edit_sheet(self._context.workspace, self.character_id, field, value)
        )

    def _edit_own(self, field: Field, value: FieldValue) -> bool:
        return self._context.attempt(
            lambda: editing.edit_document(self._context.workspace, CHARACTER, self.character_id, field, value)
        )

    def _write_notes(self) -> None:
        self._writing_notes = True
        self._show_notes(self._context.workspace.character(self.character_id))
        self.notes.editor(("gm_notes",)).control.setFocus()

    def _menu(self) -> None:
        character = self._context.workspace.character(self.character_id)

        def toggle(menu: QMenu, field: Toggle) -> None:
            add_item(menu, field.label, lambda: self._edit_own(field, not field.value), ticked=field.value)

        def fill(menu: QMenu) -> None:
            add_item(menu, tr("Open the sheet"), lambda: self._context.select(CHARACTER, self.character_id))
            add_item(menu, tr("GM’s notes"), self._write_notes)
            menu.addSeparator()
            toggle(menu, Toggle(path=("absent",), label=tr("Absent"), value=character.absent))
            toggle(menu, Toggle(path=("npc",), label=tr("NPC"), value=character.npc))

        commit_typing()
        pop_up(self, fill, self.more.mapToGlobal(self.more.rect().bottomLeft()))


class PartyGrid(QWidget):
    """A card for each row of the model, in as many columns as fit."""

    def __init__(self, context: Context, model: PartyModel) -> None:
        super().__init__()
        self._rows: RowWidgets[PartyCard] = RowWidgets(
            model,
            lambda index: PartyCard(context, index.data(ITEM)),
            lambda card, index: card.show_character(index.data(ITEM)),
        )
        self._rows.rearranged.connect(self._place)
        self._grid = EvenGrid(_CARD_WIDTH)
        self.setLayout(self._grid)

    @property
    def cards(self) -> dict[str, PartyCard]:
        return {card.character_id: card for card in self._rows.widgets}

    def _place(self) -> None:
        empty(self._grid, keep_widgets=True)
        for card in self._rows.widgets:
            self._grid.addWidget(card)
