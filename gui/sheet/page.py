"""A character's sheet. One page serves every character of its game, so switching rebuilds little."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from core.model.documents import AnyCharacter
from core.model.forms.fields import Field, FieldValue, Section, TextBox
from core.model.kinds import CAMPAIGN, CHARACTER
from core.model.text import agreeing, join, tr
from core.play.roster import editing, roster
from core.play.roster.unfinished import sections_of
from core.play.rulebooks import rules_title
from core.rules.game import AnyGame
from core.storage.library import LogScope
from core.workspace import ChangeNotice
from gui.actions.running import fill_time_menu, open_roll, press_button
from gui.context import Context
from gui.form.view import FormView, lines_of
from gui.sheet import unfinished
from gui.sheet.edits import edit_document, edit_sheet
from gui.sheet.gm_notes import GmNotes
from gui.sheet.header import BandButton, BandLine, SheetHeader
from gui.sheet.linking_text import LinkingText
from gui.sheet.newcomers import NewcomersOffer
from gui.style import theme
from gui.style.theme import GAP, MARGIN
from gui.widgets import banner
from gui.widgets.buttons import Button, add_item, give_menu
from gui.widgets.frames import scrolling
from gui.widgets.labels import set_name_and_hint
from gui.widgets.layouts import STRETCH, column, framed, row


class SheetPage(QWidget):
    def __init__(
        self,
        context: Context,
        game: AnyGame,
        print_sheet: Callable[[], object],
        show_rules: Callable[[], object],
    ) -> None:
        super().__init__()
        theme.set_game(self, game)
        self._context = context
        self._workspace = context.workspace
        # As the character on show plays it.
        self._game = game
        self.character_id = ""
        # Only the first cards are there.
        self._partial = False
        self.name = BandLine(self._rename, tr("Name"), banner.INK)
        self.player = BandLine(self._set_player, tr("Player’s name…"), banner.MUTED)
        self.time_button = BandButton(game, "hourglass", tr("Time passes"))
        give_menu(self.time_button, self._fill_time)
        self.roll_button = BandButton(game, "dices", tr("Roll the dice"), self.roll)
        self.agreement_button = BandButton(game, "languages", editing.agreement_field("neutral").label)
        give_menu(self.agreement_button, self._fill_agreement)
        self.send_button = BandButton(
            game, "send", tr("Export this character…"), lambda: context.attempt(self._send)
        )
        buttons = (
            self.agreement_button,
            self.time_button,
            BandButton(game, "printer", tr("Print"), print_sheet),
            self.send_button,
            self.roll_button,
        )
        self.header = SheetHeader(game, self.name, self.player, buttons)
        self.avatar = self.header.avatar
        self.avatar.clicked.connect(self._portrait_clicked)
        self.form = FormView(
            self._edit, lambda action: press_button(context, self, self.character_id, action)
        )
        self.form.suggest = lambda field: editing.suggestions(self._workspace, self.character_id, field)
        self.form.editors = {TextBox: partial(LinkingText, context, lambda: self.character_id)}
        self.form.blank_row = lambda field: editing.blank_row(
            self._game.sheet_sections, self._workspace.character(self.character_id).sheet, field
        )

        self._resume = unfinished.ResumeOffer(context)
        self._newcomers = NewcomersOffer(context)
        self.gm_notes: GmNotes | None = None
        self.rules_button = Button(rules_title(game.id), show_rules, "quiet", "scale")
        self._cards = column(
            self._resume, self._newcomers, self.form, row(STRETCH, self.rules_button), gap=GAP
        )
        # The scroll bar makes up the right margin.
        body = column(self._cards, STRETCH, gap=0, margin=(MARGIN, GAP + 2, 4, MARGIN))
        self.scroll_area = scrolling(framed(body))
        # Always there, so that the sheet is not laid out a second time for it.
        self.scroll_area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setLayout(column(self.header, (self.scroll_area, 1), gap=0))
        context.changed.connect(self._changed)

    def show_character(self, character_id: str) -> None:
        # From one sheet straight to another, the place is kept, so that they can be compared.
        if character_id != self.character_id and self.isHidden():
            self.scroll_area.verticalScrollBar().setValue(0)
        self.character_id = character_id
        self._refresh()

    def _changed(self, notice: ChangeNotice) -> None:
        if self.isHidden() or not self.character_id:
            return
        # A computed field may read one that the table shares.
        if notice.touches(CHARACTER, self.character_id) or (self._game.in_state and notice.touches(CAMPAIGN)):
            self._refresh()

    def _refresh(self) -> None:
        if (character := self._workspace.find(CHARACTER, self.character_id)) is None:
            return
        self._game = self._workspace.game_of(character)
        self.avatar.show_character(
            character.name, self._context.picture(character.portrait), self._context.colour(character.id)
        )
        self.name.show_text(character.name)
        self.player.show_text(character.player)
        played_by = tr("played by") if character.player else ""
        with agreeing(character.agreement):
            headline = self._game.headline(character.sheet)
            self.header.headline.show_words(self._game.title, headline, played_by)
        self.time_button.setHidden(character.campaign is not None)
        self.rules_button.setHidden(character.campaign is not None)
        for_gm = tr("Send to {gm}…", gm=self._game.gm)
        sending = for_gm if self._in_players_copy() else tr("Export this character…")
        set_name_and_hint(self.send_button, sending, sending)
        self._resume.show_character(character)
        self._newcomers.show_character(character)
        self._show_gm_notes(character)
        self.form.agree_with(character.agreement)
        campaign = self._workspace.rules_holder(character)
        sections = sections_of(self._game, character, campaign.state if CAMPAIGN.holds(campaign) else None)
        if self.window().isVisible() or self.form.cards:
            self._partial = False
            self.form.show_parts(sections)
        else:
            self._show_first_screen(sections)

    def _show_first_screen(self, sections: Sequence[Section]) -> None:
        """At launch, the cards that are out of sight wait until the window has been painted."""
        self._partial = True
        for count in accumulate(map(len, lines_of(sections))):
            self.form.show_parts(sections[:count])
            if self.header.height() + self.form.sizeHint().height() >= self.window().height():
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._partial:
            self._partial = False
            QTimer.singleShot(0, self, self._refresh)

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

    def _fill_agreement(self, menu: QMenu) -> None:
        field = editing.agreement_field(self._workspace.character(self.character_id).agreement)
        for option in field.options:
            choose = partial(edit_document, self._context, CHARACTER, self.character_id, field, option.id)
            add_item(menu, join((option.label, option.hint)), choose, ticked=option.id == field.value)

    def _in_players_copy(self) -> bool:
        holder = self._workspace.rules_holder(self._workspace.character(self.character_id))
        return CAMPAIGN.holds(holder) and holder.for_players

    def _send(self) -> None:
        from gui.files.exporting import export_character, send_to_gm

        if self._in_players_copy():
            send_to_gm(self._context, self.window(), LogScope(character=self.character_id))
        else:
            export_character(self._context, self.window(), self.character_id)

    def _portrait_clicked(self) -> None:
        from gui.sheet.portrait import change_portrait

        change_portrait(self._context, self.avatar, self.character_id)
