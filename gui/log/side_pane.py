"""The window's right pane: the log, under whatever the page puts above it."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QMoveEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from gui.widgets.frames import Frame, scrolling
from gui.widgets.layouts import column, discard, framed

# What stands above the log scrolls rather than take more of the height than this.
_MOST_ABOVE = 0.55


class SidePane(Frame):
    # It has been shut or opened.
    placed = Signal()

    def __init__(self) -> None:
        self._column = column(gap=0)
        super().__init__("side", self._column)
        self._above: QScrollArea | None = None
        self._content: QWidget | None = None
        self._shows_above = False
        self._was_shut: bool | None = None

    def add_log(self, log: QWidget) -> None:
        self._column.addWidget(log, 1)
        log.show()

    @property
    def is_shut(self) -> bool:
        """A splitter moves a pane that it shuts out of sight."""
        return self.x() < 0 or self.width() == 0

    def set_above(self, widget: QWidget | None) -> None:
        """The pane owns the widget from now on, and deletes the one before."""
        if self._above:
            discard(self._above)
        self._above = self._content = None
        if widget:
            self._content = framed(column(widget, margin=(10, 8, 10, 0)))
            self._content.installEventFilter(self)
            self._above = scrolling(self._content)
            self._column.insertWidget(0, self._above, 0, Qt.AlignmentFlag.AlignTop)
            self._fit()

    def show_above(self, shown: bool) -> None:
        if shown != self._shows_above:
            self._shows_above = shown
            self._fit()

    def _fit(self) -> None:
        if self._above and self._content:
            self._above.setVisible(self._shows_above and not self.is_shut)
            wanted = self._content.heightForWidth(self.width())
            wanted = wanted if wanted > 0 else self._content.sizeHint().height()
            self._above.setFixedHeight(min(wanted, round(self.height() * _MOST_ABOVE)))
            # Left to Qt, a bar that has appeared would stay: it narrows the words, which then need it.
            policy = Qt.ScrollBarPolicy
            scrolls = wanted > self._above.height()
            self._above.setVerticalScrollBarPolicy(
                policy.ScrollBarAsNeeded if scrolls else policy.ScrollBarAlwaysOff
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return False

    def _follow_place(self) -> None:
        self._fit()
        if self.is_shut != self._was_shut:
            self._was_shut = self.is_shut
            # Out of sight, the log would be measured again for a width at which no one reads it.
            self._column.setEnabled(not self.is_shut)
            self._column.invalidate()
            self.placed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._follow_place()

    def moveEvent(self, event: QMoveEvent) -> None:
        self._follow_place()
