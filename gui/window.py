"""The main window: the roster, the page of what is selected, and the log."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from core.errors import Refusal
from core.games import game_of
from core.library.store import LogScope
from core.play import roster
from core.play.rolling import Rolling
from core.text import Words, tr
from core.workspace import Notice
from gui.chores import Chores
from gui.commands import Commands
from gui.context import Context
from gui.log.panel import LogPanel
from gui.menus import Menus
from gui.roll.host import RollHost
from gui.roster.panel import RosterPanel
from gui.saving import SaveAlert
from gui.sheet.page import SheetPage
from gui.theme import px
from gui.widgets.frames import Splitter
from gui.widgets.inputs import commit_typing
from gui.widgets.layouts import column, discard, framed, tab_onward

NOTHING = ("", "")


def _message_page(
    title: Words, message: Words, choices: Sequence[tuple[Words, Callable[[], object]]]
) -> QWidget:
    from gui.welcome import MessagePage

    return MessagePage(title, message, choices)


class MainWindow(QMainWindow):
    # Carries the key of the setting.
    preference_changed = Signal(str)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        context.window = self
        self.selection = NOTHING
        self.players_screen: Any = None
        self._vanished = NOTHING
        self._sheets: dict[str, SheetPage] = {}
        self._handing_over = self._shows_message = False
        self.commands = Commands(self)
        self.menus = Menus(self)
        self.roster = RosterPanel(context, self.commands.new_character, self.menus.fill_selection)
        self.pages = QStackedWidget()
        self.log = LogPanel(context, self.menus.fill_log)
        self.alert = SaveAlert(context)
        self.splitter = Splitter()
        for part in (self.roster, self.pages, self.log):
            self.splitter.addWidget(part)
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setCollapsible(1, False)
        self.rolls = RollHost(context, self, self.splitter)
        self.setCentralWidget(framed(column(self.alert, (self.splitter, 1), gap=0)))
        self.alert.refresh()
        self.setAcceptDrops(True)
        self._restore()
        context.changed.connect(self._changed)
        context.selection_asked.connect(self.select)
        context.roll_asked.connect(self.open_roll)
        self.chores = Chores(self, self.roster.fill, self.menus.fill, self.log.fill)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.chores.start()

    def _restore(self) -> None:
        settings = self.context.settings
        geometry, panes = settings.value("window/geometry"), settings.value("window/panes")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(QSize(px(1366), px(740)).boundedTo(self.screen().availableSize()))
        if not (isinstance(panes, QByteArray) and self.splitter.restoreState(panes)):
            sides = (
                min(px(220), self.width() // 4),
                min(px(250), self.width() // 5) if self.width() >= px(900) else 0,
            )
            self.splitter.setSizes([sides[0], self.width() - sum(sides), sides[1]])
        kind, _, document_id = str(settings.value("window/selection", "")).partition(":")
        self.select(*((kind, document_id) if self._exists(kind, document_id) else self._fallback()))
        (self.roster.tree if self.selection != NOTHING else self.page).setFocus()

    def _remember(self) -> None:
        settings = self.context.settings
        settings.setValue("window/geometry", self.saveGeometry())
        settings.setValue("window/panes", self.splitter.saveState())
        self.roster.remember()
        settings.sync()

    @property
    def page(self) -> Any:
        return self.pages.currentWidget()

    @property
    def document(self) -> Any:
        """The character or the campaign shown; None if there is none, or it cannot be read."""
        try:
            return self.context.workspace.find(*self.selection) if self.selection != NOTHING else None
        except Refusal:
            return None

    @property
    def scope(self) -> LogScope:
        document = self.document
        if document is None:
            return LogScope()
        campaign_id = document.id if document.kind == "campaign" else document.campaign
        return LogScope(campaign_id) if campaign_id else LogScope(character=document.id)

    def _exists(self, kind: str, document_id: str) -> bool:
        try:
            document = (
                self.context.workspace.find(kind, document_id) if kind in ("character", "campaign") else None
            )
        except Refusal:
            return True
        return document is not None and document.deleted is None

    def _fallback(self) -> tuple[str, str]:
        workspace, campaign_id = self.context.workspace, self.log.model.scope.campaign
        if campaign_id and self._exists("campaign", campaign_id):
            return "campaign", campaign_id
        if characters := workspace.members(None):
            return "character", characters[0].id
        return ("campaign", campaigns[0].id) if (campaigns := workspace.campaigns()) else NOTHING

    def select(self, kind: str, document_id: str) -> None:
        commit_typing()
        if kind == "campaign" and self.selection != (kind, document_id):
            self.roster.model.unfolded.add(document_id)
        self.selection, self._vanished = (kind, document_id), NOTHING
        former, page = self.page, self._page_for(kind, document_id)
        if self.pages.indexOf(page) < 0:
            self.pages.addWidget(page)
        focused = self.focusWidget()
        self.pages.setCurrentWidget(page)
        if former is not page and focused and self.pages.isAncestorOf(focused):
            # Qt would put the keyboard in the name, where a stray key renames.
            page.setFocus()
        self._shows_message = self.document is None
        if former not in (None, page) and not isinstance(former, SheetPage):
            discard(former)
        self.context.settings.setValue("window/selection", f"{kind}:{document_id}")
        self._show_place()

    def _show_place(self) -> None:
        self.roster.show_selection(*self.selection, self.scope.campaign)
        self.log.show_scope(self.scope)
        self.setWindowTitle(f"{roster.named(self.document)} — Cartable" if self.document else "Cartable")
        self.menus.refresh()

    def _page_for(self, kind: str, document_id: str) -> QWidget:
        commands = self.commands
        if not kind:
            message = tr(
                "Keep your characters and roll their dice, for Tales from the Loop, Brigades and IMPACT. "
                "Everything stays on this computer, and is saved as you go."
            )
            choices = (
                (tr("New character"), commands.new_character),
                (tr("Open the examples"), commands.add_examples),
                (tr("Import a file…"), commands.choose_files),
            )
            return _message_page(tr("Welcome to Cartable"), message, choices)
        try:
            if kind == "campaign":
                from gui.table.page import TablePage

                return TablePage(
                    self.context, document_id, commands.new_character, commands.show_players_screen
                )
            game = game_of(self.context.workspace.character(document_id).game)
        except Refusal as refusal:
            ways_back = [(tr("History…"), commands.show_history)] if kind == "character" else []
            return _message_page(
                tr("This cannot be opened"),
                refusal.reason,
                [*ways_back, (tr("Backups…"), commands.show_backups)],
            )
        if game.id not in self._sheets:
            self._sheets[game.id] = SheetPage(self.context, game, commands.print_sheets)
        self._sheets[game.id].show_character(document_id)
        return self._sheets[game.id]

    def _changed(self, notice: Notice) -> None:
        if self._vanished != NOTHING and notice.touches(*self._vanished) and self._exists(*self._vanished):
            self.select(*self._vanished)
        elif self.selection != NOTHING and not self._exists(*self.selection):
            # An Undo that brings it back shows it again.
            vanished = self.selection
            self.select(*self._fallback())
            self._vanished = vanished
        elif self.roster.model.moved_by(notice) or notice.touches(*self.selection):
            if self.selection == NOTHING and self._fallback() != NOTHING:
                self.select(*self._fallback())
            elif self.selection != NOTHING and self._shows_message != (self.document is None):
                self.select(*self.selection)
            elif self.roster.model.moved_by(notice):
                self._show_place()
        self.menus.refresh()

    def refresh_menus(self) -> None:
        self.menus.refresh()

    def open_roll(self, rolling: Rolling) -> None:
        self.rolls.open(rolling, beside_table=self.selection[0] == "campaign")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.commands.take_dropped(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_onward(self, forward) or super().focusNextPrevChild(forward)

    def hand_over(self) -> None:
        """Closes, leaving whatever is unsaved to the window that follows."""
        self._handing_over = True
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        commit_typing()
        self.rolls.close()
        if not (self._handing_over or self.commands.may_quit()):
            event.ignore()
            return
        self._remember()
        if self.players_screen:
            self.players_screen.close()
