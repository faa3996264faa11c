"""A short message in a window, where it covers nothing."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRect, QTimer
from PySide6.QtWidgets import QDialog, QMenuBar, QWidget

from core.model.text import DisplayText, join, tr
from gui.style.theme import px
from gui.widgets import screen_reader
from gui.widgets.buttons import Button, close_button
from gui.widgets.frames import Frame
from gui.widgets.icons import Icon
from gui.widgets.labels import Label
from gui.widgets.layouts import row
from gui.widgets.screens import window_room

# In a dialog, which is narrow, a warning wraps up to this height.
_TALLEST = 140


class Toast(Frame):
    """One line beside the menus. A window that has none clears a strip for it at the bottom.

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
        self._words = words
        # A dash parts two lines, unless the first ends as a sentence does.
        line = re.sub(r"(?<=[.!?…])\n+", " ", str(words))
        self.label = Label(join(line.splitlines(), " — "), wrap=warning and isinstance(window, QDialog))
        # Later, since this message may go while its details are being read.
        self.details = Button(tr("Details…"), lambda: QTimer.singleShot(0, window, self._explain), "quiet")
        undoing = [Button(tr("Undo"), undo, "accent", "undo-2")] if undo else []
        buttons = [self.details, *undoing, close_button(self.dismiss)]
        for button in buttons:
            button.setFixedHeight(px(21))
        sign = Icon("triangle-alert" if warning else "info", 14)
        self._row = row(sign, (self.label, 1), *buttons, gap=6, margin=(10, 2, 4, 2))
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
        screen_reader.speak(window, str(words))
        QTimer.singleShot(4000 + 50 * min(300, len(self.label.text())), self, self._reading_time_ended)

    def _explain(self) -> None:
        from gui.widgets.windows.dialogs import inform

        inform(self._window, tr("Details"), self._words)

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

    def _place(self) -> None:
        if self._gone:
            return
        window, bar = self._window, self._window.findChild(QMenuBar)
        self.details.hide()
        wanted = self._row.sizeHint().width() + px(4)
        if bar and bar.isVisible():
            taken = max((bar.actionGeometry(action).right() for action in bar.actions()), default=0)
            width = min(wanted, bar.width() - taken - px(24))
            place = QRect(bar.x() + bar.width() - width - px(6), bar.y() + 1, width, bar.height() - 3)
            self._strip = 0
        else:
            width = window.width() - px(12)
            needed = self._row.totalHeightForWidth(width) if self.label.wordWrap() else px(22)
            height = min(needed + px(8), px(_TALLEST))
            place = QRect(px(6), window.height() - height - px(4), width, height)
            self._strip = height + px(8)
        self.details.setVisible(place.height() == px(_TALLEST) if self.label.wordWrap() else wanted > width)
        window.setContentsMargins(0, 0, 0, self._strip)
        self.setGeometry(place)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            # The menu bar has its new width only once the window is laid out.
            QTimer.singleShot(0, self, self._place)
        return False
