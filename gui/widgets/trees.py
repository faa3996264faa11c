"""What the trees of the left pane share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QAbstractItemView, QTreeView

from gui.widgets.frames import plain_scrolling


class PaneTree(QTreeView):
    """Its rows are dragged, and a subclass draws them whole, with their arrows."""

    def __init__(self) -> None:
        super().__init__()
        plain_scrolling(self)
        self.setHeaderHidden(True)
        self.setIndentation(0)
        self.setUniformRowHeights(True)
        self.setExpandsOnDoubleClick(False)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setDefaultDropAction(Qt.DropAction.MoveAction)
        self.setMouseTracking(True)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Given the keyboard by anything but the mouse, a tree with no current row would open its first.
        super().focusInEvent(QFocusEvent(event.type(), Qt.FocusReason.MouseFocusReason))
