"""The party at a glance: a card for each character, with what changes in play."""

from typing import Any

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QMenu, QSizePolicy, QWidget

from core.documents import Character, shown_name
from core.fields import Field, TextBox, Toggle
from core.games import game_of
from core.play import editing
from core.play.public import subtitle
from core.text import join, tr
from gui import theme
from gui.context import Context
from gui.events import open_roll, run_action
from gui.form.view import FormView
from gui.theme import px
from gui.widgets.avatar import Avatar
from gui.widgets.buttons import Button, add_item, pop_up
from gui.widgets.frames import Frame
from gui.widgets.inputs import commit_typing
from gui.widgets.labels import Label, describe, tooltip
from gui.widgets.layouts import STRETCH, column, discard, empty, row

_CARD_WIDTH = 196


class PartyCard(Frame):
    def __init__(self, context: Context, character: Character[Any]) -> None:
        super().__init__()
        self._context = context
        self._character: Character[Any] | None = None
        self._game = game_of(character.game)
        self._id = character.id
        self._writing_notes = False
        self._avatar = Avatar(28)
        self.name = Label(font=theme.font(bold=True))
        self._summary = Label(ink="muted", font=theme.font(11))
        self.roll_button = Button(
            tr("Roll"), lambda: open_roll(context, character.game, actor_id=character.id), "small"
        )
        self.more = Button("⋯", self._menu, "quiet")
        self.form = FormView(
            self._edit, lambda action: run_action(context, self, character.id, action), dense=True
        )
        self.notes = FormView(self._edit_own)
        top = row(
            self._avatar,
            (column(self.name, self._summary, gap=0), 1),
            row(self.roll_button, self.more, gap=0),
            gap=6,
        )
        self.setLayout(column(top, self.form, self.notes, STRETCH, gap=4, margin=9))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_character(self, character: Character[Any]) -> None:
        if character is self._character:
            return
        self._character, name = character, shown_name(character.name)
        marks = (tr("NPC") if character.npc else "", tr("Absent") if character.absent else "")
        self._avatar.show_character(character.name, self._context.picture(character.portrait))
        self.name.setText(str(name))
        self.name.setToolTip(tooltip(name))
        self._summary.tell(join((*marks, subtitle(character))))
        self.roll_button.setAccessibleName(str(tr("Roll for {name}", name=name)))
        describe(self.more, tr("More for {name}", name=name), tr("Sheet, notes, absence"))
        self.setAccessibleName(str(name))
        self.form.describe(() if character.absent else self._game.card(character.sheet))
        self._writing_notes |= bool(character.gm_notes)
        self._show_notes(character)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # On a narrow card, the name matters more.
        self._avatar.setVisible(self.width() >= px(240))

    def _show_notes(self, character: Character[Any]) -> None:
        notes = TextBox(
            path=("gm_notes",),
            label=tr("GM’s notes"),
            value=character.gm_notes,
            lines=2,
            hint=tr("For your eyes only"),
        )
        self.notes.describe((notes,) if self._writing_notes else ())
        self.notes.setVisible(self._writing_notes)

    def _edit(self, field: Field, value: Any) -> bool:
        return self._context.attempt(
            lambda: editing.edit_sheet(self._context.workspace, self._id, field, value)
        )

    def _edit_own(self, field: Field, value: Any) -> bool:
        return self._context.attempt(
            lambda: editing.edit_document(self._context.workspace, "character", self._id, field, value)
        )

    def _write_notes(self) -> None:
        self._writing_notes = True
        self._show_notes(self._context.workspace.character(self._id))
        self.notes.editor(("gm_notes",)).control.setFocus()

    def _menu(self) -> None:
        character = self._context.workspace.character(self._id)

        def toggle(menu: QMenu, field: Toggle) -> None:
            action = menu.addAction(str(field.label))
            action.setCheckable(True)
            action.setChecked(field.value)
            action.triggered.connect(lambda on: self._edit_own(field, on))

        def fill(menu: QMenu) -> None:
            add_item(menu, tr("Open the sheet"), lambda: self._context.select("character", self._id))
            add_item(menu, tr("GM’s notes"), self._write_notes)
            menu.addSeparator()
            toggle(menu, Toggle(path=("absent",), label=tr("Absent"), value=character.absent))
            toggle(menu, Toggle(path=("npc",), label=tr("NPC"), value=character.npc))

        commit_typing()
        pop_up(self, fill, self.more.mapToGlobal(self.more.rect().bottomLeft()))


class PartyGrid(QWidget):
    """Players first, then NPCs, then the absent, in as many columns as fit."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.cards: dict[str, PartyCard] = {}
        self._placed: tuple[int, list[str]] = (0, [])
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(px(8))

    def show_characters(self, characters: tuple[Character[Any], ...]) -> None:
        former, self.cards = self.cards, {}
        for character in sorted(characters, key=lambda one: (one.absent, one.npc)):
            card = former.pop(character.id) if character.id in former else PartyCard(self._context, character)
            self.cards[character.id] = card
            card.show_character(character)
        for card in former.values():
            discard(card)
        self._place()

    def _place(self) -> None:
        fitting = max(1, (self.width() + px(8)) // px(_CARD_WIDTH + 8))
        lines = max(1, -(-len(self.cards) // fitting))
        columns = min(fitting, max(3, -(-len(self.cards) // lines)))
        if self._placed != (columns, list(self.cards)):
            self._placed = (columns, list(self.cards))
            empty(self._grid, keep_widgets=True)
            for index, card in enumerate(self.cards.values()):
                self._grid.addWidget(card, *divmod(index, columns))
            for index in range(max(columns, self._grid.columnCount())):
                self._grid.setColumnStretch(index, int(index < columns))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()
