"""Automatic backups, taken in a thread while the window is open."""

import threading
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from shiboken6 import isValid

from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.text import DisplayText, excerpt, join, tr
from core.storage import backups
from core.storage.errors import Damaged
from core.storage.transactions import Progress
from gui.context import Context
from gui.widgets.progress import Cancelled

INTERVAL_MS = 10 * 60 * 1000
# A larger library would delay quitting: it is backed up after the next start.
QUICK_BYTES = 20_000_000

# Held by any backup or restore, so that one never finds the library locked by another.
busy = threading.Lock()


def unreadable_warning(names: tuple[str, ...]) -> DisplayText:
    shown = [excerpt(shown_name(name), 30) for name in names[:5]] + ["…"] * (len(names) > 5)
    warning = tr(
        "The backup is made, but this could not be read: {names}. "
        "A character’s history, or an older backup, can bring it back.",
        names=join(shown, ", "),
    )
    return warning if names else ""


def _back_up(folder: Path, progress: Progress | None = None) -> DisplayText:
    """Returns what the user should be warned of."""
    try:
        with busy:
            if backups.is_due(folder):
                return unreadable_warning(backups.take(folder, "automatic", progress).unreadable)
    except Damaged as damaged:
        advice = tr("No backup is being made. Open “Backups” to go back to a good one.")
        rescue = tr(
            "There is no good backup: export your characters and campaigns now, while they still open."
        )
        return join((damaged.fact, advice if damaged.backup else rescue), " ")
    except Refusal as refusal:
        return refusal.reason
    return ""


class AutoBackup(QObject):
    """Looks for something to back up at once, then every ten minutes, and when it is stopped."""

    # Carries the warning of a round that is over; empty when there is none.
    checked = Signal(object)

    def __init__(self, context: Context, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._context = context
        self._folder = context.workspace.library.folder
        self._stopping = threading.Event()
        self._worker: threading.Thread | None = None
        self._last_warning = ""
        self.checked.connect(self._report)
        self.timer = QTimer(self, interval=INTERVAL_MS)
        self.timer.timeout.connect(self.check)
        self.timer.start()
        self.check()

    def check(self) -> None:
        if self._context.workspace.library.missing():
            # The window already says so, and how to put it back.
            return
        if not self._stopping.is_set() and not (self._worker and self._worker.is_alive()):
            self._worker = threading.Thread(target=self._work)
            self._worker.start()

    def _work(self) -> None:
        def progress(done: int, total: int) -> None:
            if self._stopping.is_set():
                raise Cancelled

        with suppress(Cancelled):
            warning = _back_up(self._folder, progress)
            if isValid(self):
                self.checked.emit(warning)

    def _report(self, warning: DisplayText) -> None:
        # Said once, not every ten minutes.
        if warning and str(warning) != self._last_warning and not self._stopping.is_set():
            self._context.warn(warning)
        self._last_warning = str(warning)

    def stop(self) -> None:
        """Whatever is not backed up here is after the next start, which also reports any failure."""
        if self._stopping.is_set():
            return
        self._stopping.set()
        self.timer.stop()
        if self._worker:
            self._worker.join()
        workspace = self._context.workspace
        with suppress(OSError):
            if workspace.saved and workspace.library.path.stat().st_size <= QUICK_BYTES:
                _back_up(self._folder)
