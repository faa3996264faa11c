"""Where the one open roll is shown: in a dialog, or beside the GM's table."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QSplitter, QWidget

from core.play.rolling import Rolling
from gui.context import Context
from gui.theme import px

if TYPE_CHECKING:
    from gui.roll.panel import RollPanel

_SIDE_WIDTH = 440
# What the table needs to stay usable next to a roll.
_TABLE_WIDTH = 460


class RollHost(QObject):
    def __init__(self, context: Context, window: QWidget, splitter: QSplitter) -> None:
        """The splitter holds the roster, the pages and the log."""
        super().__init__(window)
        self._context = context
        self._window = window
        self._splitter = splitter
        self._frame: QWidget | None = None
        self._sizes: list[int] = []
        self.panel: RollPanel | None = None
        context.roll_closing.connect(self.close)

    def open(self, rolling: Rolling, beside_table: bool) -> None:
        from gui.roll.dialog import RollDialog
        from gui.roll.panel import RollPanel

        self.close()
        sizes = self._splitter.sizes()
        if beside_table and sum(sizes) - sizes[0] >= px(_SIDE_WIDTH + _TABLE_WIDTH):
            self._sizes = sizes
            self._frame = self.panel = RollPanel(self._context, rolling, narrow=True)
            self._splitter.addWidget(self.panel)
            self._splitter.setCollapsible(3, False)
            self._splitter.setSizes([sizes[0], sum(sizes) - sizes[0] - px(_SIDE_WIDTH), 0, px(_SIDE_WIDTH)])
        else:
            self._frame = dialog = RollDialog(self._context, self._window, rolling)
            self.panel = dialog.panel
            # Undo and Redo work from the dialog too.
            dialog.addActions(self._window.actions())
            dialog.show()
            dialog.activateWindow()
        self.panel.closed.connect(self._closed)
        self.panel.setFocus()

    def close(self) -> None:
        if self.panel:
            self.panel.leave()

    def _closed(self) -> None:
        frame, self._frame, self.panel = self._frame, None, None
        if frame:
            frame.hide()
            if self._sizes:
                frame.setParent(self._window)
                self._splitter.setSizes(self._sizes)
                self._sizes = []
            frame.deleteLater()
