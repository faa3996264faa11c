"""Work that waits until the window is painted, then takes one piece at each turn of the event loop."""

from collections import deque
from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, QTimer


class DeferredSteps(QObject):
    def __init__(self, parent: QObject, *steps: Callable[[], object]) -> None:
        super().__init__(parent)
        self.left = deque(steps)
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._do_one)

    def start(self) -> None:
        if self.left:
            self._timer.start()

    def add_pieces(self, work: Iterator[None]) -> None:
        """Each `yield` of the work ends a step. It starts them."""

        def advance() -> None:
            for _ in work:
                self.left.appendleft(advance)
                return

        self.left.append(advance)
        self.start()

    def _do_one(self) -> None:
        try:
            if self.left:
                self.left.popleft()()
        finally:
            self.start()

    def finish(self) -> None:
        while self.left:
            self.left.popleft()()
