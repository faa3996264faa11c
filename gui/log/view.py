"""The list of the log's entries."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QListView


class LogView(QListView):
    def focusInEvent(self, event: QFocusEvent) -> None:
        """Tab lands on the newest entry. Coming back from an entry's dialog keeps the place."""
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.setCurrentIndex(self.model().index(0, 0))
        super().focusInEvent(event)
