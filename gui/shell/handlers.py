"""What each command does. Most import what they need on first use."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, Literal, ParamSpec

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMenu, QWidget
from shiboken6 import isValid

from core.model.documents import Rulebook, shown_name
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE, EditedKind
from core.model.text import excerpt, tr
from core.play.roster import roster
from core.storage.library import LogScope
from gui import preferences
from gui.actions.running import open_roll
from gui.context import Context
from gui.sheet import unfinished
from gui.shell.guide_host import GuideHost
from gui.shell.panes import Panes
from gui.shell.rules_host import RulesHost
from gui.shell.selection import Selection
from gui.style import theme
from gui.widgets.buttons import add_item

if TYPE_CHECKING:
    from core.exchange.cartable.format import FileContents
    from gui.shell.help_window import HelpWindow
    from gui.table.players_feed import PlayersFeed

A = ParamSpec("A")


def _attempted(
    handler: Callable[Concatenate["Handlers", A], None],
) -> Callable[Concatenate["Handlers", A], None]:
    """Commits what is being typed first, and shows a Refusal."""

    @wraps(handler)
    def attempt(self: "Handlers", /, *arguments: A.args, **named: A.kwargs) -> None:
        self.context.attempt(lambda: handler(self, *arguments, **named))

    return attempt


class Handlers:
    def __init__(self, context: Context, window: QWidget, panes: Panes, selection: Selection) -> None:
        self.context = context
        self.window = window
        self.panes = panes
        self.selection = selection
        self.players: PlayersFeed | None = None
        self._workspace = context.workspace
        self.guide = GuideHost(context, panes, selection)
        self.rules = RulesHost(context, panes, selection)
        self._help: HelpWindow | None = None

    def undo_or_redo(self, redo: bool) -> None:
        """While the rules are being edited, the draft's own edits come first."""
        if not (self.rules.page and self.rules.page.step(redo)):
            (self.context.redo if redo else self.context.undo)()

    @_attempted
    def show_house_rules(self) -> None:
        self.rules.open()

    @property
    def _book(self) -> Rulebook | None:
        """The rulebook of what is selected, if its game is a table's own and cannot do without it."""
        document = self.selection.document
        with suppress(Refusal):
            if document and document.game not in self._workspace.games.ids:
                return document if isinstance(document, Rulebook) else self._workspace.rulebook_of(document)
        return None

    def _create(self, kind: EditedKind) -> None:
        from gui.roster.dialogs import CreateDialog

        dialog = CreateDialog(
            self.context, self.window, kind, self.selection.game_id, self.selection.scope.campaign, self._book
        )
        if dialog.run() and dialog.unfinished:
            # Even if the guide is skipped, the sheet offers it.
            unfinished.remember_step(self.context, dialog.unfinished, 0)
            if dialog.wants_guide:
                self.context.guide_asked.emit(dialog.unfinished)
            else:
                self.context.select(CHARACTER, dialog.unfinished)

    @_attempted
    def new_character(self) -> None:
        self._create(CHARACTER)

    @_attempted
    def new_random_character(self) -> None:
        from core.play.roster.creation import create_random

        if game_id := self.selection.game_id:
            campaign_id = self.selection.scope.campaign
            made = create_random(self._workspace, game_id, campaign_id=campaign_id, rules=self._book)
            self.context.select(CHARACTER, made)

    @_attempted
    def show_guide(self) -> None:
        if character_id := self.selection.character_id:
            self.context.guide_asked.emit(character_id)

    @_attempted
    def new_campaign(self) -> None:
        self._create(CAMPAIGN)

    @_attempted
    def new_page(self) -> None:
        """A note, in the open character's diary or else in the campaign's notebook."""
        from gui.notebook.menus import new_page

        if owner_id := self.selection.diary_owner or self.selection.scope.campaign:
            new_page(self.context, owner_id, "note", self.selection.page_id)

    @_attempted
    def add_examples(self) -> None:
        from core.play.examples import add_played_examples

        self.context.select(CHARACTER, add_played_examples(self._workspace))

    def _whole_kind(self) -> EditedKind | None:
        """Of what is selected. Refuses the row of the notes, whose selection is their whole campaign."""
        if self.panes.roster.listing.on_notes:
            raise Refusal(tr("The campaign’s notes cannot be renamed, duplicated or deleted."))
        return self.selection.kind

    @_attempted
    def rename(self) -> None:
        from gui.roster.dialogs import rename

        if page_id := self.selection.page_id:
            from gui.notebook import menus

            menus.rename(self.context, self.window, page_id)
        elif kind := self._whole_kind():
            rename(self.context, self.window, kind, self.selection.id)

    @_attempted
    def duplicate(self) -> None:
        if page_id := self.selection.page_id:
            from core.play.notebook.page_editing import duplicate_page

            self.context.select(PAGE, duplicate_page(self._workspace, page_id))
        elif kind := self._whole_kind():
            self.context.select(kind, roster.duplicate(self._workspace, kind, self.selection.id))

    def fill_campaigns(self, menu: QMenu) -> None:
        """Where the open character may be moved."""
        character = self._workspace.character(self.selection.id)
        campaigns = [one for one in self._workspace.campaigns() if one.game == character.game]
        places = ((None, tr("No campaign")), *((one.id, shown_name(one.name)) for one in campaigns))
        for campaign_id, name in places:
            there = tr("Already there.") if campaign_id == character.campaign else ""
            add_item(menu, excerpt(name), partial(self.move_to, campaign_id), there)

    @_attempted
    def move_to(self, campaign_id: str | None) -> None:
        from gui.roster.dialogs import move

        move(self.context, self.window, self.selection.id, campaign_id)

    @_attempted
    def delete(self) -> None:
        from gui.roster.dialogs import delete

        if page_id := self.selection.page_id:
            from gui.notebook import menus

            menus.delete(self.context, self.window, page_id)
        elif kind := self._whole_kind():
            delete(self.context, self.window, kind, self.selection.id)

    @_attempted
    def roll(self) -> None:
        if game_id := self.selection.game_id:
            open_roll(self.context, game_id, self.selection.scope.campaign, self.selection.diary_owner)

    @_attempted
    def quick_roll(self, game_id: str | None = None) -> None:
        if game_id := game_id or self.selection.game_id:
            campaign_id = self.selection.scope.campaign if game_id == self.selection.game_id else None
            # With no campaign, only its character holds a table's own game.
            alone = not campaign_id and game_id not in self._workspace.games.ids
            open_roll(self.context, game_id, campaign_id, self.selection.diary_owner if alone else None)

    @_attempted
    def plain_dice(self) -> None:
        from gui.roll.plain import PlainDiceDialog

        dialog = PlainDiceDialog(
            self.context, self.window, self.selection.scope.campaign, self.selection.diary_owner
        )
        theme.set_game(dialog, self.selection.game)
        dialog.run()

    @_attempted
    def repeat_last_result(self) -> None:
        from gui.roll.last_result import repeat_last_result

        repeat_last_result(self.context, self.selection.scope)

    @_attempted
    def show_players_screen(self, campaign_id: str | None = None) -> None:
        from gui.table.players_feed import PlayersFeed

        if campaign_id := campaign_id or self.selection.scope.campaign:
            self.players = self.players or PlayersFeed(self.context, self.window)
            self.players.open(campaign_id)

    @_attempted
    def show_outcome_counts(self) -> None:
        from gui.log.chart import show_outcome_counts

        if self.selection.game_id:
            show_outcome_counts(self.context, self.window, self.selection.game_id, self.selection.scope)

    def write_in_log(self) -> None:
        self.panes.open(self.panes.log)
        self.panes.log.writer.line.setFocus()

    @_attempted
    def edit_titles(self) -> None:
        from gui.log.titles import edit_titles

        if campaign_id := self.selection.scope.campaign:
            edit_titles(self.context, self.window, campaign_id)

    @_attempted
    def show_recap(self, session: int = 0) -> None:
        """With no `session`, of the one that the log offers."""
        from gui.notebook.recap import RecapDialog

        RecapDialog(self.context, self.window, self.selection.scope, session or self.panes.log.recapped).run()

    @_attempted
    def choose_files(self) -> None:
        from gui.files.file_dialogs import files_to_open

        self.import_files(files_to_open(self.context, self.window))

    @_attempted
    def import_files(self, paths: Sequence[Path]) -> None:
        from gui.files.importing import import_files
        from gui.recovery.library_file import restore_any_backup

        others = restore_any_backup(self.context, self.window, paths)
        import_files(self.context, self.window, others, self.selection.scope.campaign, self._join_table)

    @_attempted
    def _join_table(self, invitation: "FileContents") -> None:
        from gui.sharing.joining import join_table

        join_table(self.context, self.window, invitation)

    @_attempted
    def show_sharing(self) -> None:
        from gui.sharing.dialog import show_sharing

        if campaign_id := self.selection.scope.campaign:
            show_sharing(self.context, self.window, campaign_id)

    def take_dropped(self, paths: Sequence[Path]) -> None:
        """One picture becomes that of the open sheet or page. Anything else is imported."""
        from gui.sheet.portrait import SUFFIXES, use_portrait

        one_picture = len(paths) == 1 and paths[0].suffix.lower() in SUFFIXES
        if self.selection.page_id and one_picture:
            from gui.notebook.picture import use_file

            use_file(self.context, self.selection.page_id, paths[0])
        elif self.selection.character_id and one_picture:
            use_portrait(self.context, self.selection.character_id, paths[0])
        else:
            # Later, so that the program that the files came from is not kept waiting on our dialogs.
            QTimer.singleShot(0, self.window, lambda: self.import_files(paths))

    @_attempted
    def export(
        self, what: Literal["character", "markdown", "phone", "campaign", "table", "players", "log"]
    ) -> None:
        from core.exchange.exporting import HTML
        from gui.files import exporting, for_players

        context, window, campaign_id = self.context, self.window, self.selection.campaign_id
        scope = LogScope(campaign_id) if campaign_id else self.selection.scope
        if what == "log":
            exporting.export_log(context, window, scope)
        elif what == "character":
            exporting.export_character(context, window, self.selection.id)
        elif what == "markdown":
            exporting.export_markdown(context, window, self.selection.id)
        elif what == "phone":
            for_players.export_as(context, window, "", self.selection.id, HTML)
        elif what == "table" and scope.campaign:
            for_players.export(context, window, scope.campaign)
        elif what == "players" and scope.campaign:
            exporting.export_players(context, window, scope.campaign)
        elif scope.campaign:
            exporting.export_campaign(context, window, scope.campaign)

    @_attempted
    def send_to_gm(self) -> None:
        from gui.files.exporting import send_to_gm

        send_to_gm(
            self.context, self.window, LogScope(self.selection.scope.campaign, self.selection.diary_owner)
        )

    @_attempted
    def print_sheets(self) -> None:
        if self.selection.page_id:
            self._print_pages(every_page=False)
        else:
            self._print()

    def _print(self, rules_of: str = "") -> None:
        from gui.printing.dialog import show_print

        selection = self.selection
        show_print(self.context, self.window, selection.character_id, selection.scope.campaign, rules_of)

    @_attempted
    def print_notebook(self) -> None:
        self._print_pages(every_page=True)

    def _print_pages(self, every_page: bool) -> None:
        from gui.printing.notebook_dialog import NotebookPrintDialog

        selection = self.selection
        diary_id = selection.diary_owner
        in_diary = diary_id and (self._workspace.owned(PAGE, diary_id) or not selection.scope.campaign)
        if owner_id := diary_id if in_diary else selection.scope.campaign:
            NotebookPrintDialog(self.context, self.window, owner_id, selection.page_id, every_page).run()

    @_attempted
    def show_history(self) -> None:
        from gui.recovery.history import show_history

        if kind := self.selection.kind:
            show_history(self.context, self.window, kind, self.selection.id)

    @_attempted
    def show_bin(self) -> None:
        from gui.recovery.bin import show_bin

        show_bin(self.context, self.window)

    @_attempted
    def show_backups(self) -> None:
        from gui.recovery.backups import show_backups

        show_backups(self.context, self.window)

    @_attempted
    def save_everything(self) -> None:
        from gui.recovery.library_file import save_everything

        save_everything(self.context, self.window)

    @_attempted
    def restore_from_file(self) -> None:
        from gui.recovery.library_file import choose_and_restore

        choose_and_restore(self.context, self.window)

    def show_help(self, subject_id: str = "") -> None:
        """By default, on what the user is doing."""
        from gui.shell.help_window import HelpWindow, page_at_hand

        shown = self._help if self._help and isValid(self._help) else None
        if not subject_id:
            if shown and shown.isActiveWindow():
                return
            subject_id = page_at_hand(self.panes.pages, self.selection, self.rules.page is not None)
        if shown:
            shown.close()
            shown.deleteLater()
        # A modal dialog blocks every window but its own children.
        parent = QApplication.activeModalWidget() or self.window
        self._help = HelpWindow(parent, self._workspace.games, self.selection.game, self._print)
        self._help.show()
        self._help.go_to(subject_id)
        self._help.page.setFocus()

    def show_rules(self) -> None:
        from core.play.manual import RULES

        game = self.selection.game
        self.show_help(RULES + (game.id if game else self._workspace.games.ids[0]))

    def follow_rules(self) -> None:
        if self._help and isValid(self._help) and self._help.isVisible():
            self._help.follow(self.selection.game)

    def show_about(self) -> None:
        from gui.shell.about import show_about

        show_about(self.context, self.window)

    def open_library_folder(self) -> None:
        from gui.shell.about import open_library_folder

        open_library_folder(self.context)

    def open_table(self) -> None:
        self.context.select(CAMPAIGN, self.selection.scope.campaign or "")

    def prefer(self, key: str, value: str) -> None:
        self.context.settings.setValue(key, value)
        # That one is read at each throw, and needs no new window.
        if key != preferences.TUMBLE:
            self.context.preference_changed.emit(key)

    def resize_text(self, by: int) -> None:
        size = int(preferences.read(self.context.settings, preferences.TEXT_SIZE))
        if 0 <= (index := theme.TEXT_SIZES.index(size) + by) < len(theme.TEXT_SIZES):
            self.prefer(preferences.TEXT_SIZE, str(theme.TEXT_SIZES[index]))
