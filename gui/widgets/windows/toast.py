"""A short message in a window, where it covers nothing."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRect, QTimer
from PySide6.QtWidgets import QDialog, QMenuBar, QWidget

from core.model.text import DisplayText, say
from gui.style.theme import px
from gui.widgets import screen_reader
from gui.widgets.buttons import Button, close_button
from gui.widgets.frames import Frame
from gui.widgets.labels import Label, set_hint
from gui.widgets.layouts import row
from gui.widgets.screens import window_room

_MOST_LINES = 6


class Toast(Frame):
    """It stands beside the menus if it fits there. Otherwise the window clears a strip for it at the bottom.

    News goes away by itself. A warning waits until the user closes it or moves on.
    """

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
        self._awaited, self._read, self._gone = warning, False, False
        # The height of the strip, and how much a dialog grew to make room for it.
        self._strip = self._growth = 0
        lines = str(words).splitlines()
        self._lines = lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES)
        self.label = Label("\n".join(self._lines), wrap=True)
        if len(lines) > _MOST_LINES:
            set_hint(self.label, words)
        close = close_button(self.dismiss)
        buttons = [*([Button(say("Undo"), undo, "small")] if undo else []), close]
        for button in buttons:
            button.setFixedHeight(px(21))
        self._buttons_width = sum(button.sizeHint().width() + px(8) for button in buttons)
        self._row = row((self.label, 1), *buttons, margin=(10, 3, 4, 3))
        self.setLayout(self._row)
        height = window.height()
        self._place()
        if isinstance(window, QDialog) and not window.isMaximized():
            # So that its buttons stay under the pointer.
            window.resize(
                window.width(), max(height, min(height + self._strip, window_room(window).height()))
            )
            self._growth = window.height() - height
            self._place()
        window.installEventFilter(self)
        self.show()
        screen_reader.speak(window, self.label.text())
        QTimer.singleShot(4000 + 50 * len(self.label.text()), self, self._reading_time_ended)

    def _reading_time_ended(self) -> None:
        self._read = True
        if not self._awaited:
            self.dismiss()

    def outdate(self) -> None:
        """The user has moved on: it goes once there has been time to read it."""
        self._awaited = False
        if self._read:
            self.dismiss()

    def dismiss(self) -> None:
        if self._gone:
            return
        self._gone, window = True, self._window
        window.removeEventFilter(self)
        self.hide()
        window.setContentsMargins(0, 0, 0, 0)
        if self._growth:
            window.resize(window.width(), window.height() - self._growth)
        self.deleteLater()

    def _beside_menus(self) -> QRect | None:
        bar = self._window.findChild(QMenuBar)
        if bar is None or not bar.isVisible() or len(self._lines) > 2:
            return None
        self.label.setText(" — ".join(self._lines))
        taken = max((bar.actionGeometry(action).right() for action in bar.actions()), default=0)
        width = self.label.fontMetrics().horizontalAdvance(self.label.text()) + self._buttons_width + px(22)
        if taken + width + px(24) > bar.width() or self._row.totalHeightForWidth(width) > bar.height():
            return None
        return QRect(bar.x() + bar.width() - width - px(6), bar.y(), width, bar.height())

    def _place(self) -> None:
        if self._gone:
            return
        window, place, self._strip = self._window, self._beside_menus(), 0
        if place is None:
            self.label.setText("\n".join(self._lines))
            width = window.width() - px(12)
            height = min(self._row.totalHeightForWidth(width) + px(8), px(140))
            place = QRect(px(6), window.height() - height - px(4), width, height)
            self._strip = height + px(8)
        window.setContentsMargins(0, 0, 0, self._strip)
        self.setGeometry(place)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            # The menu bar has its new width only once the window is laid out.
            QTimer.singleShot(0, self, self._place)
        return False
