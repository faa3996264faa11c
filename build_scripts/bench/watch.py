"""Watches a window from within its own process, and prints what it measures."""

import sys
from time import perf_counter

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from build_scripts.bench.memory import peak_mebibytes

SIZE = (1366, 740)
# Long enough for what is prepared while the user is idle, which counts in the memory.
_IDLE_MS = 1500


class _FirstPaint(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            self._window.removeEventFilter(self)
            # Runs once the whole window is painted and the event loop is free.
            QTimer.singleShot(0, self._painted)
        return False

    def _painted(self) -> None:
        print("painted", flush=True)
        self._painted_at = perf_counter()
        self._wait_for_panes()
        QTimer.singleShot(_IDLE_MS, self._finish)

    def _wait_for_panes(self) -> None:
        if any(getattr(child, "left", None) for child in self._window.children()):
            QTimer.singleShot(0, self._wait_for_panes)
        else:
            QApplication.processEvents()
            print("panes", perf_counter() - self._painted_at)

    def _finish(self) -> None:
        try:
            assert self._window.size().toTuple() == SIZE, "The display is too small for the benchmark."
            print("memory", peak_mebibytes())
            if len(sys.argv) > 1:
                from build_scripts.bench.gestures import measure

                for name, seconds in measure(self._window, peak_mebibytes):
                    print(name, seconds)
        finally:
            QApplication.exit()


def watch_next_run() -> None:
    run = QApplication.exec

    def watched_run() -> int:
        _FirstPaint(next(window for window in QApplication.topLevelWidgets() if window.isVisible()))
        return run()

    QApplication.exec = staticmethod(watched_run)  # type: ignore[method-assign]
