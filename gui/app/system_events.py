"""What the system asks of the app: to end, to be ready for a shutdown, to open files."""

import signal
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent

_ENDING_SIGNALS = [one for one in signal.Signals if one.name in ("SIGTERM", "SIGINT", "SIGHUP")]
# Files opened together come as one event each.
_TOGETHER_MS = 100


def on_ending_signals(owner: QObject, end: Callable[[], object]) -> None:
    """Python runs a handler only between its own instructions: the library's poll gives it one a second."""
    for number in _ENDING_SIGNALS:
        # Started under nohup, say.
        if signal.getsignal(number) != signal.SIG_IGN:
            # From the event loop, since a handler can run in the middle of a write.
            signal.signal(number, lambda *_: QTimer.singleShot(0, owner, end))


class OpenedFiles(QObject):
    """On macOS, files opened from the Finder come as events. They are passed on together, once each."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._files: dict[Path, None] = {}
        self._take: Callable[[Sequence[Path]], object] | None = None
        self._timer = QTimer(self, singleShot=True, interval=_TOGETHER_MS)
        self._timer.timeout.connect(self._pass_on)

    def start(self, take: Callable[[Sequence[Path]], object], given: Sequence[Path]) -> None:
        """`given` are the files of the command line. Those that came before this call have been kept."""
        self._take = take
        self._add(given)

    def _add(self, files: Sequence[Path]) -> None:
        self._files |= dict.fromkeys(path.absolute() for path in files)
        self._timer.start()

    def _pass_on(self) -> None:
        if self._take and self._files:
            files, self._files = list(self._files), {}
            self._take(files)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._add([Path(event.file())])
        return False
