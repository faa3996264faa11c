"""Long work, with a progress bar and a Cancel button."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from core.model.progress import Progress
from core.model.text import DisplayText, tr
from gui.style import style_sheets
from gui.widgets.windows.dialogs import Dialog

R = TypeVar("R")

# Work that is over by then shows no dialog.
_UNNOTICED_SECONDS = 0.15
_REFRESH_MS = 40


class Cancelled(Exception):
    """What the progress of work raises once the user has stopped it."""


class ProgressDialog(Dialog):
    def __init__(self, parent: QWidget | None, title: DisplayText) -> None:
        super().__init__(parent, title)
        self.setProperty("working", True)
        self.cancelled = threading.Event()
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        style_sheets.set_style(self.bar, style_sheets.progress_bar)
        self.bar.setAccessibleName(str(title))
        self.body.addWidget(self.bar)
        self._cancel = self.add_button(tr("Cancel"), self.reject)

    def show_progress(self, done: int, total: int) -> None:
        self.bar.setRange(0, 1000 if total else 0)
        self.bar.setValue(1000 * done // max(1, total))

    def reject(self) -> None:
        """The dialog stays until the work has really stopped."""
        self.cancelled.set()
        self._cancel.setEnabled(False)


def run_in_steps(parent: QWidget | None, title: DisplayText, work: Callable[[Progress], R]) -> R | None:
    """`run_with_progress`, for work that needs this thread. Each call of its progress lets events in."""
    dialog: ProgressDialog | None = None
    due = time.monotonic() + _UNNOTICED_SECONDS

    def progress(done: int, total: int) -> None:
        nonlocal dialog, due
        if time.monotonic() < due:
            return
        if dialog is None:
            dialog = ProgressDialog(parent, title)
            dialog.setModal(True)
            dialog.show()
        dialog.show_progress(done, total)
        QApplication.processEvents()
        due = time.monotonic() + _REFRESH_MS / 1000
        if dialog.cancelled.is_set():
            raise Cancelled

    try:
        return work(progress)
    except Cancelled:
        return None
    finally:
        if dialog:
            had_keyboard = dialog.isActiveWindow()
            dialog.accept()
            dialog.deleteLater()
            if parent and had_keyboard:
                parent.activateWindow()
                # What follows may move the focus, or tell the active window something.
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


def run_with_progress(parent: QWidget | None, title: DisplayText, work: Callable[[Progress], R]) -> R | None:
    """Returns what `work` returns, or None if it was cancelled, and raises what it raises.

    `work` runs in another thread: it touches no widget, and opens the library for itself.
    """
    dialog = ProgressDialog(parent, title)
    reached = [0, 0]

    def progress(done: int, total: int) -> None:
        reached[:] = done, total
        if dialog.cancelled.is_set():
            raise Cancelled

    def watch() -> None:
        dialog.show_progress(*reached)
        if outcome.done():
            dialog.accept()

    with ThreadPoolExecutor() as worker:
        outcome = worker.submit(work, progress)
        if wait([outcome], _UNNOTICED_SECONDS).not_done:
            timer = QTimer(dialog, interval=_REFRESH_MS)
            timer.timeout.connect(watch)
            timer.start()
            dialog.exec()
            timer.stop()
    dialog.deleteLater()
    try:
        return outcome.result()
    except Cancelled:
        return None
