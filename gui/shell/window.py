"""The main window: the roster, the page of what is selected, and the log."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, EDITED_KINDS, PAGE, RULEBOOK, EditedKind, kind_of
from core.model.text import DisplayText, tr
from core.play.roster import roster
from core.rules.game import AnyGame
from core.workspace import ChangeNotice
from gui.context import Context
from gui.recovery.save_state import SaveAlert
from gui.roll.host import RollHost
from gui.sheet.page import SheetPage
from gui.shell.handlers import Handlers
from gui.shell.menus import Menus
from gui.shell.panes import Panes
from gui.shell.quitting import may_quit
from gui.shell.selection import NOTHING, Place, Selection
from gui.shell.table_host import TableHost
from gui.shell.welcome import MessagePage
from gui.style.theme import px, set_game
from gui.widgets import screen_reader
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.layouts import column, discard, framed, tab_onward
from gui.widgets.screens import window_room

if TYPE_CHECKING:
    from core.play.rolls.active_roll import ActiveRoll
    from gui.log.panel import LogPanel
    from gui.shell.left_pane.panel import RosterPanel


class MainWindow(QMainWindow):
    painted = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        context.window = self
        self.selection = Selection(context.workspace)
        self._vanished = NOTHING
        # The id of the character whose diary is shown.
        self._diary_id = ""
        # By game.
        self.sheets: dict[str, SheetPage] = {}
        self._handing_over = self._shows_message = False
        # What is selected could not be opened. It is tried again when the library has been read afresh.
        self._refused = False
        self._starting = True
        # The version of the rules for which the page was made.
        self._rules_shown = ""
        # The id of the campaign around what was last shown.
        self._campaign_id: str | None = None

        self.panes = Panes(self._make_roster, self._make_log)
        self.pages = self.panes.pages
        # They take the keyboard when a page that covered them closes.
        self.windowTitleChanged.connect(self.panes.setAccessibleName)
        self.handlers: Handlers = Handlers(context, self, self.panes, self.selection)
        self.menus: Menus = Menus(self.menuBar(), self.handlers)
        self.tables = TableHost(context, self.handlers, self.menus.fill_selection)
        self.alert = SaveAlert(context)
        self.rolls = RollHost(context, self, self.panes)
        self.setCentralWidget(framed(column(self.alert, (self.panes, 1), gap=0)))
        self.alert.refresh()
        self.setAcceptDrops(True)
        self._restore()
        self._starting = False

        context.changed.connect(self._changed)
        context.selection_asked.connect(self.select)
        context.roll_asked.connect(self.open_roll)
        context.long_undo_asked.connect(self._undo_long_step)

    @property
    def roster(self) -> "RosterPanel":
        return self.panes.roster

    @property
    def log(self) -> "LogPanel":
        return self.panes.log

    @property
    def _game(self) -> AnyGame | None:
        return self.selection.game

    def _make_roster(self) -> "RosterPanel":
        from gui.shell.left_pane.panel import RosterPanel

        panel = RosterPanel(self.handlers, self.menus.fill_selection)
        panel.entry_picked.connect(lambda entry: self.log.open_entry(entry))
        return panel

    def _make_log(self) -> "LogPanel":
        from gui.log.panel import LogPanel

        panel = LogPanel(self.context, self.selection.scope, self.menus.fill_log)
        set_game(panel, self._game)
        panel.recap_asked.connect(self.handlers.show_recap)
        return panel

    def fill_roster(self) -> None:
        """It takes the keyboard, unless the user has put that somewhere."""
        self.roster.show_selection()
        if self.focusWidget() is self.panes:
            self.roster.tree.setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.painted.emit()

    def _restore(self) -> None:
        settings = self.context.settings
        geometry = settings.value("window/geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            wanted = QSize(px(1366), px(740))
            self.resize(wanted.boundedTo(window_room(self)))
            if self.size() != wanted:
                # Only the desktop knows exactly how much room there is.
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.panes.restore(settings, self.width())
        name, _, document_id = str(settings.value("window/selection", "")).partition(":")
        last = (EDITED_KINDS.get(name), document_id)
        self.select(*(last if self.selection.exists(*last) else self._fallback()))
        (self.panes if self.selection.kind else self.page).setFocus()

    def _remember(self) -> None:
        settings = self.context.settings
        settings.setValue("window/geometry", self.saveGeometry())
        self.panes.remember(settings)
        settings.sync()

    @property
    def page(self) -> QWidget:
        page = self.pages.currentWidget()
        assert page is not None
        return page

    @property
    def players_screen(self) -> QWidget | None:
        return self.handlers.players.screen if self.handlers.players else None

    def _fallback(self) -> Place:
        return self.selection.fallback(self._campaign_id, self._diary_id)

    def select(self, kind: EditedKind | None, document_id: str) -> None:
        commit_typing()
        if kind is RULEBOOK and (owner := self.handlers.rules.owner_of(document_id)):
            self.select(kind_of(owner), owner.id)
            self.handlers.show_house_rules()
            return
        self.selection.kind, self.selection.id, self._vanished = kind, document_id, NOTHING
        former, page = self.pages.currentWidget(), self._page_for(kind, document_id)
        if self.pages.indexOf(page) < 0:
            self.pages.addWidget(page)
        focused = self.focusWidget()
        self.pages.setCurrentWidget(page)
        takes_focus = former is not page and focused is not None and self.pages.isAncestorOf(focused)
        if takes_focus:
            # Qt would put the keyboard in the name, where a stray key renames.
            page.setFocus()
        self._shows_message, self._rules_shown = self.selection.document is None, self._rules_played()
        self.tables.follow_page()
        if former not in (None, page, self.tables.table) and not isinstance(former, SheetPage):
            discard(former)
        settings, place = self.context.settings, f"{kind.name}:{document_id}" if kind else ""
        # Qt would write the file again and wait for the disk, even for the same value.
        if settings.value("window/selection") != place:
            settings.setValue("window/selection", place)
        self._show_place()
        self.handlers.rules.tell_trouble()
        if takes_focus and page.hasFocus() and screen_reader.listening():
            screen_reader.speak_as(page, self.windowTitle())

    def _rules_played(self) -> str:
        return game.version if (game := self._game) else ""

    def _show_place(self) -> None:
        self._campaign_id = self.selection.scope.campaign
        if not self._starting:
            self.roster.show_selection()
            self.log.show_scope(self.selection.scope)
            set_game(self.log, self._game)
            self.handlers.follow_rules()
        document = self.selection.document
        self.setWindowTitle(f"{roster.named(document)} — Cartable" if document else "Cartable")
        self.menus.refresh()

    def _page_for(self, kind: EditedKind | None, document_id: str) -> QWidget:
        handlers, self._diary_id, self._refused = self.handlers, "", False
        if not kind:
            message = tr(
                "Keep your characters and roll their dice, for Tales from the Loop, Things from the Flood, "
                "Brigades and IMPACT. Everything stays on this computer, and is saved as you go."
            )
            choices = (
                (tr("New character"), "plus", handlers.new_character),
                (tr("New campaign"), "layout-dashboard", handlers.new_campaign),
                (tr("Open the examples"), "book-open", handlers.add_examples),
                (tr("Import a file…"), "folder-open", handlers.choose_files),
                (tr("Restore from a file…"), "archive-restore", handlers.restore_from_file),
            )
            return MessagePage(tr("Welcome to Cartable"), message, choices)
        try:
            if kind is CAMPAIGN:
                return self._table(document_id, None)
            if kind is RULEBOOK:
                return handlers.rules.offer(self.context.workspace.get(RULEBOOK, document_id))
            if kind is PAGE:
                page = self.context.workspace.get(PAGE, document_id)
                if page.campaign:
                    return self._table(page.campaign, page.id)
                return self._diary(page.character or "", page.id)
            game = self.context.workspace.game_of(self.context.workspace.character(document_id))
        except Refusal as refusal:
            self._refused = True
            ways_out: list[tuple[DisplayText, str, Callable[[], object]]] = [
                (tr("History…"), "rotate-ccw", handlers.show_history),
                (tr("Backups…"), "archive-restore", handlers.show_backups),
            ]
            if kind is CAMPAIGN:
                ways_out.append((tr("Export…"), "send", lambda: handlers.export("campaign")))
            return MessagePage(tr("This cannot be opened"), refusal.reason, ways_out)
        sheet = self.sheet_for(game)
        sheet.show_character(document_id)
        return sheet

    def sheet_for(self, game: AnyGame) -> SheetPage:
        # A page's header is painted in its game's colour, which a rulebook can give.
        key = (
            game.id
            if game.accent == self.context.workspace.games[game.id].accent
            else f"{game.id}{game.accent}"
        )
        if key not in self.sheets:
            self.sheets[key] = SheetPage(
                self.context, game, self.handlers.print_sheets, self.handlers.show_house_rules
            )
            self.pages.addWidget(self.sheets[key])
        return self.sheets[key]

    def _table(self, campaign_id: str, page_id: str | None) -> QWidget:
        table = self.tables.table_of(campaign_id)
        table.show_page(page_id)
        return table

    def _diary(self, character_id: str, page_id: str) -> QWidget:
        from gui.notebook.diary_page import DiaryPage

        diary = self.pages.currentWidget()
        if not (isinstance(diary, DiaryPage) and diary.character_id == character_id):
            diary = DiaryPage(self.context, character_id, self.menus.fill_selection)
        diary.show_page(page_id)
        self._diary_id = character_id
        return diary

    def _changed(self, notice: ChangeNotice) -> None:
        selection, moved = self.selection, self.roster.model.moved_by(notice)
        if notice.everything:
            # Its campaign may no longer be readable.
            self.tables.drop_if_hidden()
        kind, vanished_id = self._vanished
        if kind and notice.touches(kind, vanished_id) and selection.exists(kind, vanished_id):
            self.select(kind, vanished_id)
        elif selection.kind is None:
            if moved and self._fallback() != NOTHING:
                self.select(*self._fallback())
        elif not selection.exists(*selection.place):
            # An Undo that brings it back shows it again.
            vanished = selection.place
            self.select(*self._fallback())
            self._vanished = vanished
        elif (
            self._shows_message != (selection.document is None)
            or (notice.everything and self._refused)
            or self._rules_played() != self._rules_shown
        ):
            self.select(*selection.place)
        elif moved:
            self._show_place()
        self.menus.refresh()

    def open_roll(self, rolling: "ActiveRoll") -> None:
        if self.selection.kind is PAGE:
            rolling.choices.open_page = self.selection.id
        self.rolls.open(rolling, beside_table=self.selection.at_table and not self.panes.isHidden())

    def _undo_long_step(self, redo: bool) -> None:
        from gui.files.long_undo import undo_or_redo

        self.context.attempt(lambda: undo_or_redo(self.context, redo))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.handlers.take_dropped(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def focusNextPrevChild(self, forward: bool) -> bool:
        from gui.widgets.windows.hint_line import explain_focus

        if central := self.centralWidget():
            explain_focus(central)
        return tab_onward(self, forward) or super().focusNextPrevChild(forward)

    def hand_over(self) -> None:
        """Closes, leaving whatever is unsaved to the window that follows."""
        self._handing_over = True
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        commit_typing()
        self.rolls.close()
        if not (self._handing_over or may_quit(self.context, self)):
            event.ignore()
            return
        self._remember()
        if self.players_screen:
            self.players_screen.close()
