"""A short message over the bottom of a window."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from core.model.text import DisplayText, say
from gui.style.theme import px
from gui.widgets.buttons import Button
from gui.widgets.frames import Frame
from gui.widgets.labels import Label
from gui.widgets.layouts import row

_MOST_LINES = 12


class Toast(Frame):
    """News goes away by itself. A warning stays until it is closed or replaced."""

    def __init__(
        self, window: QWidget, words: DisplayText, warning: bool, undo: Callable[[], object] | None
    ) -> None:
        super().__init__("alert" if warning else "toast")
        self.setParent(window)
        for older in window.findChildren(Toast):
            if older is not self and older.parent() is window:
                older.dismiss()
        self._window = window
        self.warning = warning
        self.offers_undo = undo is not None
        lines = str(words).splitlines()
        self.label = Label("\n".join(lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES)), wrap=True)
        close = Button("✕", self.dismiss, "quiet")
        close.setAccessibleName(say("Close"))
        self._row = row(
            (self.label, 1), *([Button(say("Undo"), undo, "small")] if undo else []), close, margin=10
        )
        self.setLayout(self._row)
        window.installEventFilter(self)
        self._place()
        self.show()
        self.raise_()
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, self.label.text()))
        if not warning:
            QTimer.singleShot(4000 + 50 * len(self.label.text()), self, self.dismiss)

    def dismiss(self) -> None:
        self._window.removeEventFilter(self)
        self.hide()
        self.deleteLater()

    def _place(self) -> None:
        longest = max(map(self.fontMetrics().horizontalAdvance, self.label.text().splitlines()), default=0)
        width = min(longest + px(70 + 80 * self.offers_undo), px(480), self._window.width() - px(24))
        height, spare = self._row.totalHeightForWidth(width) + 4, self._window.width() - width
        # In the main window it keeps to the log's corner, clear of the table's buttons.
        left = spare - px(12) if isinstance(self._window, QMainWindow) else spare // 2
        self.setGeometry(left, self._window.height() - height - px(56), width, height)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False
