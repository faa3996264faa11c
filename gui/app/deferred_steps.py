"""Work that takes one step at each turn of the event loop, so that the window answers meanwhile."""

from collections import deque
from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, QTimer


class DeferredSteps(QObject):
    def __init__(self, parent: QObject, *steps: Callable[[], object]) -> None:
        super().__init__(parent)
        self.left = deque(steps)
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._take_step)

    def start(self) -> None:
        if self.left:
            self._timer.start()

    def run(self, work: Iterator[None]) -> None:
        """Runs a generator to its next `yield`, and queues the rest of it."""
        for _ in work:
            self.left.append(lambda: self.run(work))
            self.start()
            return

    def _take_step(self) -> None:
        try:
            if self.left:
                self.left.popleft()()
        finally:
            self.start()

    def finish(self) -> None:
        while self.left:
            self.left.popleft()()
