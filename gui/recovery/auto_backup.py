"""Automatic backups, taken in a thread while the window is open."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from core.games import Games
from core.model.errors import Refusal
from core.model.progress import Progress
from core.model.text import DisplayText, join, tr
from core.storage import backups, second_folder
from core.storage.errors import Damaged
from gui.context import Context
from gui.recovery.second_folder import SecondFolder
from gui.widgets.windows.progress import Cancelled, run_with_progress

R = TypeVar("R")
INTERVAL_MS = 10 * 60 * 1000
_DIALOG_POLL_MS = 300
# The window's thread may itself be waiting for the backup.
_MOST_WAIT_SECONDS = 0.2
# A larger library would delay quitting: it is backed up after the next start.
QUICK_BYTES = 20_000_000

# Held by any backup or restore, so that one never finds the library locked by another.
busy = threading.Lock()


def run_alone(parent: QWidget | None, title: DisplayText, work: Callable[[Progress], R]) -> R | None:
    """As `run_with_progress`, once no backup or restore is under way."""

    def alone(progress: Progress) -> R:
        with busy:
            return work(progress)

    return run_with_progress(parent, title, alone)


def _back_up(games: Games, folder: Path, progress: Progress | None = None) -> DisplayText:
    """Returns what the user should be warned of."""
    try:
        with busy:
            if backups.is_due(folder):
                taken = backups.take(folder, "automatic", progress, games=games)
                return backups.unreadable_warning(taken.unreadable)
    except Damaged as damaged:
        advice = tr("No backup is being made. Open “Backups” to go back to a good one.")
        rescue = tr(
            "There is no good backup: export your characters and campaigns now, while they still open."
        )
        return join((damaged.fact, advice if damaged.backup else rescue), " ")
    except Refusal as refusal:
        return refusal.reason
    return ""


def _copy_backups(folder: Path, place: Path, progress: Progress | None = None) -> bool:
    """False if the second folder is away. Raises Refusal."""
    with busy:
        return second_folder.copy_backups(folder, place, progress)


class AutoBackup(QObject):
    """Looks for something to back up at once, then every ten minutes, and when it is stopped."""

    # Carries the warning of a round that is over; empty when there is none.
    checked = Signal(object)
    # From the worker. `checked` follows in the window's thread, so it is never sent before anyone listens.
    _round_over = Signal(object)
    # Whether the second folder was there.
    _copied = Signal(bool)
    # From the worker, before each step.
    _turn_asked = Signal()

    def __init__(self, context: Context, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._context = context
        self._folder, self._games = context.workspace.library.folder, context.workspace.games
        self._stopping, self._window_free = threading.Event(), threading.Event()
        self._worker: threading.Thread | None = None
        self._last_warning = ""
        self._second = SecondFolder(context.settings)
        self._absence_mentioned = False
        self._round_over.connect(self.checked, Qt.ConnectionType.QueuedConnection)
        self.checked.connect(self._report)
        self._copied.connect(self._follow_second_folder)
        self._turn_asked.connect(self._give_turn, Qt.ConnectionType.QueuedConnection)
        self.timer = QTimer(self, interval=INTERVAL_MS)
        self.timer.timeout.connect(self.check)
        self.timer.start()
        self.check()

    def check(self) -> None:
        if self._context.workspace.library.missing():
            # The window already says so, and how to put it back.
            return
        if (modal := QApplication.activeModalWidget()) and modal.property("working"):
            # A long task of our own may hold the library.
            return
        if not self._stopping.is_set() and not (self._worker and self._worker.is_alive()):
            self._worker = threading.Thread(target=self._work, args=(self._second.place,))
            self._worker.start()

    def _wait_for_turn(self, done: int, total: int) -> None:
        """Python runs one thread at a time, so a backup that went on would slow what the user is doing."""
        self._window_free.clear()
        if not self._stopping.is_set() and isValid(self):
            self._turn_asked.emit()
            self._window_free.wait(_MOST_WAIT_SECONDS)
        if self._stopping.is_set():
            raise Cancelled

    def _give_turn(self) -> None:
        self._window_free.set()

    def _work(self, place: Path | None) -> None:
        with suppress(Cancelled):
            warning = _back_up(self._games, self._folder, self._wait_for_turn)
            try:
                there = place is not None and _copy_backups(self._folder, place, self._wait_for_turn)
                if isValid(self):
                    self._copied.emit(there)
            except Refusal as refusal:
                warning = warning or refusal.reason
            if isValid(self):
                self._round_over.emit(warning)

    def _follow_second_folder(self, there: bool) -> None:
        if there:
            self._second.mark_seen()
        elif not self._absence_mentioned and (words := self._second.long_absence()):
            self._absence_mentioned = True
            self._warn(words)

    def _report(self, warning: DisplayText) -> None:
        # Said once, not every ten minutes.
        if warning and str(warning) != self._last_warning:
            self._warn(warning)
        self._last_warning = str(warning)

    def _warn(self, words: DisplayText) -> None:
        """Waits for any dialog to close: it is said only once, and would go with that dialog."""
        if self._stopping.is_set():
            return
        if QApplication.activeModalWidget():
            QTimer.singleShot(_DIALOG_POLL_MS, self, lambda: self._warn(words))
        else:
            self._context.warn(words)

    def stop(self) -> None:
        """Whatever is not backed up here is after the next start, which also reports any failure."""
        if self._stopping.is_set():
            return
        self._stopping.set()
        self._window_free.set()
        self.timer.stop()
        if self._worker:
            self._worker.join()
        workspace = self._context.workspace
        with suppress(OSError, Refusal):
            if workspace.saved and workspace.library.path.stat().st_size <= QUICK_BYTES:
                _back_up(self._games, self._folder)
                if (place := self._second.place) and _copy_backups(self._folder, place):
                    self._second.mark_seen()
