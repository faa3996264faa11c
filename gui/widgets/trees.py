"""What the trees of the left pane share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QTreeView


def focus_without_picking(tree: QTreeView, event: QFocusEvent) -> None:
    """Given the keyboard by anything but the mouse, a tree with no current row would open its first."""
    QTreeView.focusInEvent(tree, QFocusEvent(event.type(), Qt.FocusReason.MouseFocusReason))
