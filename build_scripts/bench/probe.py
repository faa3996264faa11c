"""One launch: of a bare window, or of Cartable with the arguments given. It prints what it measures.

Both are started the same way, and nothing of Cartable's is imported before its own `main`.
"""

import sys

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow, QWidget

SIZE = (1366, 740)
_IDLE_MS = 1000


def _peak_mebibytes() -> float:
    from pathlib import Path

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
        QTimer.singleShot(_IDLE_MS, self._finish)

    def _finish(self) -> None:
        try:
            assert self._window.size().toTuple() == SIZE, "The display is too small for the benchmark."
            print("memory", _peak_mebibytes())
            if len(sys.argv) > 1:
                from build_scripts.bench.gestures import measure

                for name, seconds in measure(self._window):
                    print(name, seconds)
        finally:
            QApplication.exit()


def main() -> int:
    run = QApplication.exec

    def watched_run() -> int:
        _FirstPaint(next(window for window in QApplication.topLevelWidgets() if window.isVisible()))
        return run()

    QApplication.exec = staticmethod(watched_run)  # type: ignore[method-assign]
    if len(sys.argv) > 1:
        import gui.main

        return gui.main.main()
    application = QApplication([])
    window = QMainWindow()
    window.setCentralWidget(QLabel("Hello"))
    window.resize(*SIZE)
    window.show()
    return application.exec()


if __name__ == "__main__":
    sys.exit(main())
