"""The list of the log's entries."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFocusEvent, QMouseEvent
from PySide6.QtWidgets import QListView


class LogView(QListView):
    # Where the last click began, in the viewport.
    pressed_at = QPointF()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed_at = event.position()
        super().mousePressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Tab lands on the newest entry. Coming back from an entry's dialog keeps the place."""
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.setCurrentIndex(self.model().index(0, 0))
        super().focusInEvent(event)
