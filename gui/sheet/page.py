"""A character's sheet. One page serves every character of its game, so switching rebuilds little."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from core.model.documents import AnyCharacter
from core.model.forms.fields import Field, FieldValue, TextBox
from core.model.kinds import CHARACTER
from core.model.text import tr
from core.play.roster import editing, roster
from core.play.roster.unfinished import sections_of
from core.rules.game import AnyGame
from core.workspace import ChangeNotice
from gui.actions.running import fill_time_menu, open_roll, press_button
from gui.context import Context
from gui.form.view import FormView
from gui.recovery.save_state import SaveState
from gui.sheet import unfinished
from gui.sheet.edits import edit_document, edit_sheet
from gui.sheet.gm_notes import GmNotes
from gui.sheet.headline import Headline
from gui.sheet.newcomers import NewcomersOffer
from gui.style import theme
from gui.style.theme import px
from gui.widgets.buttons import Button, menu_button
from gui.widgets.editing.inputs import LineEdit
from gui.widgets.frames import scrolling
from gui.widgets.labels import set_name_and_hint
from gui.widgets.layouts import STRETCH, Header, column, framed, row
from gui.widgets.pictures.avatar import Portrait


class SheetPage(QWidget):
    def __init__(self, context: Context, game: AnyGame, print_sheet: Callable[[], object]) -> None:
        super().__init__()
        theme.set_game(self, game)
        self._context = context
        self._workspace = context.workspace
        self._game = game
        self.character_id = ""
        self.avatar = Portrait(62)
        self.avatar.setEnabled(True)
        self.avatar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.avatar.setCursor(Qt.CursorShape.PointingHandCursor)
        self.avatar.clicked.connect(self._portrait_clicked)
        set_name_and_hint(self.avatar, tr("Portrait"), tr("Choose a portrait"))
        self.name = LineEdit(self._rename, flat=True, name=tr("Name"))
        self.name.setFont(theme.font(24, bold=True))
        self.player = LineEdit(self._set_player, flat=True, name=tr("Player’s name…"))
        self.player.setMinimumWidth(px(125))
        self._headline = Headline(self.player)
        self.save_state = SaveState(context)
        self.time_button = menu_button(tr("Time passes"), self._fill_time)
        self.roll_button = Button(tr("Roll the dice"), self.roll, "primary")
        self.form = FormView(
            self._edit, lambda action: press_button(context, self, self.character_id, action)
        )
        self.form.suggest = lambda field: editing.suggestions(self._workspace, self.character_id, field)
        self.form.blank_row = lambda field: editing.blank_row(
            game.sheet_sections, self._workspace.character(self.character_id).sheet, field
        )

        who = row(self.avatar, (column(self.name, self._headline, gap=0), 1))
        print_button = Button(tr("Print"), print_sheet)
        header = Header(who, row(STRETCH, self.save_state, self.time_button, print_button, self.roll_button))
        self._resume = unfinished.ResumeOffer(context)
        self._newcomers = NewcomersOffer(context)
        self.gm_notes: GmNotes | None = None
        self._cards = column(self._resume, self._newcomers, self.form, gap=10)
        body = column(self._cards, STRETCH, gap=0, margin=(14, 0, 14, 14))
        self.scroll_area = scrolling(framed(body))
        # Always there, so that the sheet is not laid out a second time for it.
        self.scroll_area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setLayout(column(header, (self.scroll_area, 1), gap=0))
        context.changed.connect(self._changed)

    def show_character(self, character_id: str) -> None:
        # From one sheet straight to another, the place is kept, so that they can be compared.
        if character_id != self.character_id and self.isHidden():
            self.scroll_area.verticalScrollBar().setValue(0)
        self.character_id = character_id
        self._refresh()

    def _changed(self, notice: ChangeNotice) -> None:
        if not self.isHidden() and self.character_id and notice.touches(CHARACTER, self.character_id):
            self._refresh()

    def _refresh(self) -> None:
        if (character := self._workspace.find(CHARACTER, self.character_id)) is None:
            return
        self.avatar.show_character(
            character.name, self._context.picture(character.portrait), self._context.colour(character.id)
        )
        self.name.show_text(character.name)
        self.player.show_text(character.player)
        self._headline.show_words(self._game.title, self._game.headline(character.sheet))
        self.time_button.setHidden(character.campaign is not None)
        self._resume.show_character(character)
        self._newcomers.show_character(character)
        self._show_gm_notes(character)
        self.form.show_parts(sections_of(self._game, character))

    def _show_gm_notes(self, character: AnyCharacter) -> None:
        if self.gm_notes is None and character.gm_notes and character.campaign is None:
            self.gm_notes = GmNotes(self._context)
            self._cards.insertWidget(0, self.gm_notes)
        if self.gm_notes:
            self.gm_notes.show_character(character)

    def _edit(self, field: Field, value: FieldValue) -> bool:
        character = self._workspace.find(CHARACTER, self.character_id)
        quietly = character is not None and unfinished.in_creation(self._context, character)
        return edit_sheet(self._context, self.character_id, field, value, quietly)

    def _rename(self, name: str) -> None:
        if not self._context.attempt(
            lambda: roster.rename(self._workspace, CHARACTER, self.character_id, name)
        ):
            self._refresh()

    def _set_player(self, player: str) -> None:
        field = TextBox(path=("player",), label=tr("Player"), value="")
        if not edit_document(self._context, CHARACTER, self.character_id, field, player):
            self._refresh()

    def roll(self) -> None:
        open_roll(self._context, self._game.id, actor_id=self.character_id)

    def _fill_time(self, menu: QMenu) -> None:
        fill_time_menu(menu, self._context, self, self._game.id, None, self.character_id)

    def _portrait_clicked(self) -> None:
        from gui.sheet.portrait import change_portrait

        change_portrait(self._context, self.avatar, self.character_id)
