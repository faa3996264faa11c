"""Rows of a list or a tree whose names can be too long for them."""

from collections.abc import Iterable

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QRectF
from PySide6.QtGui import QFont, QHelpEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from gui.widgets import painting
from gui.widgets.labels import tooltip


class NamedRows(QStyledItemDelegate):
    """Hovering a row gives whole those of its names that `paint_name` had to cut."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._cut: set[str] = set()

    def names(self, index: QModelIndex | QPersistentModelIndex) -> Iterable[str]:
        return (index.data(),)

    def hint(self, index: QModelIndex | QPersistentModelIndex) -> str:
        """What hovering the row always tells."""
        return ""

    def paint_name(
        self, painter: QPainter, room: QRectF, name: str, font: QFont, colour: painting.Colour
    ) -> None:
        self.note_cut(name, painting.text(painter, room, name, font, colour))

    def note_cut(self, name: str, cut: bool) -> None:
        (self._cut.add if cut else self._cut.discard)(name)

    def helpEvent(
        self,
        event: QHelpEvent,
        view: QAbstractItemView,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> bool:
        cut = [name for name in self.names(index) if name in self._cut] if index.isValid() else []
        told = "\n".join(filter(None, (*cut, self.hint(index))))
        # An empty text hides the tooltip of the row before.
        QToolTip.showText(event.globalPos(), tooltip(told), view.viewport(), option.rect)
        return bool(told)
