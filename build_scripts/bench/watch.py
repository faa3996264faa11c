"""Watches a window from within its own process, and prints what it measures."""

import sys
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

SIZE = (1366, 740)
_IDLE_MS = 1000


def _peak_mebibytes() -> float:
    status = Path("/proc/self/status")
    if status.exists():
        return int(status.read_text(encoding="utf-8").split("VmHWM:")[1].split()[0]) / 1024
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return float("nan")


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
            print("memory", _peak_mebibytes())
            if len(sys.argv) > 1:
                from build_scripts.bench.gestures import measure

                for name, seconds in measure(self._window, _peak_mebibytes):
                    print(name, seconds)
        finally:
            QApplication.exit()


def watch_next_run() -> None:
    run = QApplication.exec

    def watched_run() -> int:
        _FirstPaint(next(window for window in QApplication.topLevelWidgets() if window.isVisible()))
        return run()

    QApplication.exec = staticmethod(watched_run)  # type: ignore[method-assign]
