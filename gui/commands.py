"""What the menus and buttons of the main window do. Most import what they need on first use."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, QTimer

from core.play import roster
from core.text import join, tr
from gui import theme
from gui.events import open_roll

if TYPE_CHECKING:
    from gui.window import MainWindow


def _attempted(command: Callable[..., None]) -> Callable[..., None]:
    """Commits what is being typed first, and shows a Refusal."""

    @wraps(command)
    def attempt(self: "Commands", *arguments: Any) -> None:
        self._context.attempt(lambda: command(self, *arguments))

    return attempt


class Commands:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._context = window.context
        self._workspace = window.context.workspace

    @property
    def _id(self) -> str:
        return self._window.selection[1]

    @property
    def _game_id(self) -> str | None:
        return self._window.document.game if self._window.document else None

    @property
    def _character_id(self) -> str | None:
        return self._id if self._window.document and self._window.selection[0] == "character" else None

    def _create(self, kind: str) -> None:
        from gui.roster.dialogs import CreateDialog

        CreateDialog(self._context, self._window, kind, self._game_id, self._window.scope.campaign).run()

    @_attempted
    def new_character(self) -> None:
        self._create("character")

    @_attempted
    def new_campaign(self) -> None:
        self._create("campaign")

    @_attempted
    def add_examples(self) -> None:
        known = set(self._workspace.campaigns())
        first = roster.add_examples(self._workspace)
        self._window.roster.model.unfolded.update(
            head.id for head in self._workspace.campaigns() if head not in known
        )
        self._context.select("character", first)

    @_attempted
    def rename(self) -> None:
        from gui.roster.dialogs import rename

        rename(self._context, self._window, *self._window.selection)

    @_attempted
    def duplicate(self) -> None:
        self._context.select(
            self._window.selection[0], roster.duplicate(self._workspace, *self._window.selection)
        )

    @_attempted
    def move_to(self, campaign_id: str | None) -> None:
        roster.move_character(self._workspace, self._id, campaign_id)

    @_attempted
    def delete(self) -> None:
        from gui.roster.dialogs import delete

        delete(self._context, self._window, *self._window.selection)

    @_attempted
    def roll(self) -> None:
        if self._game_id:
            open_roll(self._context, self._game_id, self._window.scope.campaign, self._character_id)

    @_attempted
    def quick_roll(self, game_id: str | None = None) -> None:
        game_id = game_id or self._game_id
        if game_id:
            open_roll(
                self._context, game_id, self._window.scope.campaign if game_id == self._game_id else None
            )

    @_attempted
    def plain_dice(self) -> None:
        from gui.roll.plain import PlainDiceDialog

        dialog = PlainDiceDialog(self._context, self._window, self._window.scope.campaign, self._character_id)
        theme.set_game(dialog, self._game_id or "")
        dialog.run()

    @_attempted
    def show_players_screen(self, campaign_id: str | None = None) -> None:
        from gui.table.players import PlayersScreen

        window = self._window
        campaign_id = campaign_id or window.scope.campaign
        if window.players_screen and window.players_screen.campaign_id != campaign_id:
            window.players_screen.close()
        if window.players_screen is None and campaign_id:
            window.players_screen = screen = PlayersScreen(self._context, campaign_id)
            screen.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            screen.closed.connect(lambda: setattr(window, "players_screen", None))
        if window.players_screen:
            window.players_screen.show()
            window.players_screen.raise_()

    @_attempted
    def show_fortunes(self) -> None:
        from gui.log.chart import show_fortunes

        if self._game_id:
            show_fortunes(self._context, self._window, self._game_id, self._window.scope)

    @_attempted
    def choose_files(self) -> None:
        from gui.files.importing import choose_and_import

        choose_and_import(self._context, self._window)

    @_attempted
    def import_files(self, paths: Sequence[Path]) -> None:
        from gui.files.importing import import_files

        import_files(self._context, self._window, list(paths))

    def take_dropped(self, paths: Sequence[Path]) -> None:
        """One picture dropped on a sheet is its portrait. Anything else is imported."""
        from gui.sheet.portrait import SUFFIXES, use_portrait

        if self._character_id and len(paths) == 1 and paths[0].suffix.lower() in SUFFIXES:
            use_portrait(self._context, self._character_id, paths[0])
        else:
            # Later, so that the program that the files came from is not kept waiting on our dialogs.
            QTimer.singleShot(0, self._window, lambda: self.import_files(paths))

    @_attempted
    def export(self, what: str) -> None:
        from gui.files import exporting

        context, window, scope = self._context, self._window, self._window.scope
        if what == "log":
            owner = self._workspace.campaign(scope.campaign) if scope.campaign else window.document
            exporting.export_log(context, window, scope, owner.name if owner else "")
        elif what in ("character", "markdown"):
            (exporting.export_character if what == "character" else exporting.export_markdown)(
                context, window, self._id
            )
        elif scope.campaign:
            (exporting.export_campaign if what == "campaign" else exporting.export_players)(
                context, window, scope.campaign
            )

    @_attempted
    def print_sheets(self) -> None:
        from gui.printing.dialog import show_print

        show_print(self._context, self._window, self._character_id, self._window.scope.campaign)

    @_attempted
    def show_history(self) -> None:
        from gui.safety.history import show_history

        show_history(self._context, self._window, self._id)

    @_attempted
    def show_bin(self) -> None:
        from gui.safety.bin import show_bin

        show_bin(self._context, self._window)

    @_attempted
    def show_backups(self) -> None:
        from gui.safety.backups import show_backups

        show_backups(self._context, self._window)

    def may_quit(self) -> bool:
        """Never silently over a write that has failed."""
        from gui.widgets.dialogs import ask

        while not self._workspace.flush():
            message = join(
                (
                    str(self._workspace.problem),
                    tr("If you quit now, your latest changes are lost."),
                ),
                "\n\n",
            )
            answer = ask(
                self._window,
                tr("Not saved"),
                message,
                (tr("Quit anyway"), tr("Export them…"), tr("Try again")),
            )
            if answer in (None, 0):
                return answer == 0
            if answer == 1:
                from gui.files.exporting import rescue_unsaved

                if rescue_unsaved(self._context, self._window):
                    return True
        return True
