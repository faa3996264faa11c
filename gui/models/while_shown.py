"""Spares a widget that is out of sight the work of following each change."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from core.workspace import ChangeNotice
from gui.context import Context


class WhileShown(QObject):
    """Calls `changed` at each change while the widget shows, and once as it comes back if it missed any."""

    def __init__(self, context: Context, widget: QWidget, changed: Callable[[ChangeNotice], None]) -> None:
        super().__init__(widget)
        self._widget, self._changed = widget, changed
        context.changed.connect(self._pass_on)

    def _pass_on(self, notice: ChangeNotice) -> None:
        if self._widget.isVisible():
            self._changed(notice)
        elif notice.patches or notice.everything:
            self._widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._widget.removeEventFilter(self)
            self._changed(ChangeNotice(everything=True))
        return False
