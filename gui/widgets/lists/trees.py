"""A tree whose rows open as they are reached."""

from collections.abc import Callable

from PySide6.QtCore import (
    QEvent,
    QItemSelectionModel,
    QMetaMethod,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QTreeView

from gui.widgets import screen_reader
from gui.widgets.frames import plain_scrolling

_BROWSING_KEYS = (
    Qt.Key.Key_Up,
    Qt.Key.Key_Down,
    Qt.Key.Key_Left,
    Qt.Key.Key_Right,
    Qt.Key.Key_Home,
    Qt.Key.Key_End,
    Qt.Key.Key_PageUp,
    Qt.Key.Key_PageDown,
)


class _Waiting(QObject):
    """Calls `end` at the first key that does not browse, or when the watched tree loses the focus."""

    def __init__(self, tree: QTreeView, end: Callable[[], object]) -> None:
        super().__init__(tree)
        self._end = end

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Every key is first a ShortcutOverride, even a shortcut or Tab, which must find the row open.
        other_key = (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.key() not in _BROWSING_KEYS
        )
        if other_key or event.type() == QEvent.Type.FocusOut:
            self._end()
        return False


class PaneTree(QTreeView):
    """Its rows are dragged, and a subclass draws them whole, with their arrows.

    Opening a row sends Orca hundreds of events, among which it loses the row's name. So with Orca, a row
    reached by an arrow is `picked` only at the next other key, or when the focus leaves.
    """

    # Carries the row that has become current.
    picked = Signal(QModelIndex)

    def __init__(self) -> None:
        super().__init__()
        plain_scrolling(self)
        self.setHeaderHidden(True)
        # As its scroll bar comes or goes, the view would paint a second time for its column's new width.
        header = self.header()
        QObject.disconnect(header, QMetaMethod.fromSignal(header.sectionResized), self, QMetaMethod())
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
        self._browsing = False
        # Whether a pressed row waits for the button's release, so that dragging it opens nothing.
        self.picks_on_release = False
        # Meanwhile, the row that was current.
        self._before_press: QPersistentModelIndex | None = None
        self._waiting = _Waiting(self, self._pick_current)

    def currentChanged(
        self, current: QModelIndex | QPersistentModelIndex, previous: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().currentChanged(current, previous)
        if self._browsing:
            self.installEventFilter(self._waiting)
        elif self._before_press is None:
            self._pick_current()

    def _pick_current(self) -> None:
        self.removeEventFilter(self._waiting)
        self.picked.emit(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._browsing = event.key() in _BROWSING_KEYS and screen_reader.switched_on()
        try:
            super().keyPressEvent(event)
        finally:
            self._browsing = False

    def setSelection(self, rect: QRect, command: QItemSelectionModel.SelectionFlag) -> None:
        """Opening a row can move the rows, so that the one now under the pointer is another."""
        self.selectionModel().select(self.currentIndex(), command)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        waits = self.picks_on_release and event.button() == Qt.MouseButton.LeftButton
        self._before_press = QPersistentModelIndex(self.currentIndex()) if waits else None
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._before_press is not None:
            self._before_press = None
            self._pick_current()
        super().mouseReleaseEvent(event)

    def startDrag(self, actions: Qt.DropAction) -> None:
        super().startDrag(actions)
        if self._before_press is not None and self._before_press.isValid():
            self.setCurrentIndex(self._before_press)
        self._before_press = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        # From a row that cannot be dragged, the view would open each row that the pointer meets.
        if not event.buttons() or self.currentIndex().flags() & Qt.ItemFlag.ItemIsDragEnabled:
            super().mouseMoveEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Given the keyboard by anything but the mouse, a tree with no current row would open its first.
        super().focusInEvent(QFocusEvent(event.type(), Qt.FocusReason.MouseFocusReason))
