"""An unexpected error is shown and written to a log file, and the app goes on."""

import sys
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from core import __version__
from core.model.errors import Refusal
from core.model.text import excerpt, join, tr
from gui.app.system_needs import missing_library
from gui.context import Context

LOG_NAME = "errors.log"
_MOST_BYTES = 1_000_000


class CrashReporter:
    """Stands in for `sys.excepthook`, which Qt calls for an error in any slot."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / LOG_NAME
        self.context: Context | None = None
        self._showing = False

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        from PySide6.QtCore import QTimer

        if isinstance(error, Refusal) and self.context:
            self.context.warn(error.reason)
            return
        written = self.write(error)
        if not self._showing:
            self._showing = True
            # Not now: the error may have come from the middle of painting.
            QTimer.singleShot(0, lambda: self.show(error, written))

    def write(self, error: BaseException) -> bool:
        import time
        import traceback

        report = f"{time.strftime('%Y-%m-%d %H:%M:%S')} Cartable {__version__} on {sys.platform}\n"
        report += "".join(traceback.format_exception(error))
        if sys.stderr:
            with suppress(OSError, UnicodeError):
                sys.stderr.write(report)
        try:
            if self.path.exists() and self.path.stat().st_size > _MOST_BYTES:
                self.path.replace(self.path.with_suffix(".old.log"))
            with self.path.open("a", encoding="utf-8", errors="backslashreplace") as log:
                log.write(report + "\n")
        except OSError:
            return False
        return True

    def show(self, error: BaseException, written: bool) -> None:
        from gui.widgets.windows.dialogs import inform

        lacking = missing_library(error) if isinstance(error, ImportError) else None
        message = (
            tr("Cartable met an error that it did not expect. What was saved is safe."),
            lacking.reason if lacking else excerpt(f"{type(error).__name__}: {error}", 300),
            tr("The details are in {path}.", path=self.path) if written else "",
        )
        try:
            inform(
                self.context.window if self.context else None,
                tr("Something went wrong"),
                join(message, "\n\n"),
            )
        finally:
            self._showing = False
