"""One run of the app over an open library: its window, and what goes on behind it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from core.model.errors import Refusal
from core.storage.library import Library
from core.workspace import ChangeNotice, Workspace
from gui import preferences
from gui.app.deferred_steps import DeferredSteps
from gui.context import Context
from gui.shell.quitting import keep_unasked, may_quit
from gui.shell.window import MainWindow
from gui.widgets.editing.inputs import commit_typing, typing_watch

if TYPE_CHECKING:
    from PySide6.QtGui import QSessionManager

    from gui.recovery.auto_backup import AutoBackup

# How long a write waits for a lock before it is queued instead: short enough not to feel like a freeze.
PATIENCE = 0.25
_POLL_MS = 1000
_FIRST_BACKUP_MS = 3000
_FIRST_EXCHANGE_MS = 500


class AppSession(QObject):
    def __init__(self, library: Library, settings: QSettings) -> None:
        super().__init__()
        self.context = Context(Workspace(library), settings)
        # The roster is shown later, but damage to it must be met now, while recovery can be offered.
        self.context.workspace.campaigns()
        self.context.workspace.members(None)
        self._backups: AutoBackup | None = None
        self.window = self._new_window()
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._poll_library)
        self._poll.start()
        self._first_backup = QTimer(self, singleShot=True, interval=_FIRST_BACKUP_MS)
        self._first_backup.timeout.connect(self._start_auto_backup)
        self._first_backup.start()
        self._first_exchange = QTimer(self, singleShot=True, interval=_FIRST_EXCHANGE_MS)
        self._first_exchange.timeout.connect(self._start_exchanges)
        self._first_exchange.start()
        self.context.changed.connect(self._follow_sharing)
        # Queued: the menu that asked is about to be deleted.
        self.context.preference_changed.connect(self._preference_changed, Qt.ConnectionType.QueuedConnection)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_look)

    def _new_window(self) -> MainWindow:
        window = MainWindow(self.context)
        # Only the middle of the window is painted first.
        self.deferred = DeferredSteps(window, window.fill_roster, window.menus.fill, lambda: window.log)
        window.painted.connect(self.deferred.start)
        window.show()
        return window

    def warm_up(self) -> None:
        from gui.app import warming_up

        warming_up.start(self.window)

    def _poll_library(self) -> None:
        # A long task of our own may hold the library. Keys just typed go first, to be merged with what came.
        modal = QApplication.activeModalWidget()
        if not (modal and modal.property("working")) and not typing_watch.pending:
            self.context.workspace.poll()

    def _follow_sharing(self, notice: ChangeNotice) -> None:
        """The command line, or a backup that is restored, can share a campaign."""
        if notice.everything:
            self._first_exchange.start()

    def _start_exchanges(self) -> None:
        with suppress(Refusal):
            if self.context.workspace.library.folder_links():
                from gui.sharing.exchanges import exchanges_of

                exchanges_of(self.context).look_now()

    def _start_auto_backup(self) -> None:
        from gui.recovery.auto_backup import AutoBackup

        self._backups = AutoBackup(self.context, self)

    def _apply_look(self) -> None:
        preferences.apply_look(self.context.settings)

    def _preference_changed(self, key: str) -> None:
        self._apply_look()
        if key in (preferences.THEME, preferences.PLAYERS_THEME):
            return
        if key == preferences.LANGUAGE:
            preferences.apply_language(preferences.read(self.context.settings, key))
        former, feed = self.window, self.window.handlers.players
        projected = (feed.campaign_id, feed.screen.saveGeometry()) if feed and feed.screen else None
        commit_typing()
        rolling = former.rolls.hand_over()
        former.hand_over()
        former.deleteLater()
        if key == preferences.TEXT_SIZE:
            self.context.settings.remove("window/panes")
        self.window = self._new_window()
        self.deferred.finish()
        self._start_exchanges()
        if rolling:
            self.window.open_roll(rolling)
        if projected:
            self.window.handlers.show_players_screen(projected[0])
            if screen := self.window.players_screen:
                screen.restoreGeometry(projected[1])

    def bring_forward(self, files: Sequence[Path]) -> None:
        """Comes to the front, with the files that another start or the system handed over."""
        self.window.setWindowState(self.window.windowState() & ~Qt.WindowState.WindowMinimized)
        self.window.raise_()
        self.window.activateWindow()
        if files:
            self._import_when_free(files)

    def _import_when_free(self, files: Sequence[Path]) -> None:
        if QApplication.activeModalWidget():
            QTimer.singleShot(300, self, lambda: self._import_when_free(files))
        else:
            self.window.handlers.import_files(files)

    def prepare_for_shutdown(self, manager: "QSessionManager") -> None:
        """The system may end the app right after this, without closing its window."""
        commit_typing()
        if self.context.workspace.flush():
            return
        if not manager.allowsInteraction():
            keep_unasked(self.context.workspace)
        elif may_quit(self.context, self.window):
            manager.release()
        else:
            manager.cancel()

    def end(self) -> None:
        """Quits with no question, as a signal asks."""
        self.window.hand_over()
        keep_unasked(self.context.workspace)
        QApplication.exit(0)

    def stop(self) -> None:
        self._poll.stop()
        self._first_backup.stop()
        self._first_exchange.stop()
        if self._backups:
            self._backups.stop()
        self.context.close()
        self.context.workspace.library.close()
