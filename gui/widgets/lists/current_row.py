"""Has a screen reader name the current row of a view that takes the focus."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QAbstractItemView, QApplication

from gui.widgets.screen_reader import application, on_linux


class CurrentRowSpeaker(QObject):
    """When a list or a tree takes the focus, Qt names the view alone. This names its current row too."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        application().focusChanged.connect(self._focus_moved)

    def _focus_moved(self) -> None:
        if on_linux():
            QTimer.singleShot(0, self, self._name_row)

    def _name_row(self) -> None:
        view = QApplication.focusWidget()
        if not isinstance(view, QAbstractItemView) or QApplication.activePopupWidget():
            return
        if view.currentIndex().isValid():
            # As when the row changes, which is when Qt names it.
            view.currentChanged(view.currentIndex(), view.currentIndex())
