"""Reads a window as a screen reader does, through QAccessible, and says what it could not speak."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractItemView, QAbstractSpinBox, QComboBox, QMenu

ROLE, TEXT = QAccessible.Role, QAccessible.Text
NAMED = (
    ROLE.Button,
    ROLE.ButtonMenu,
    ROLE.CheckBox,
    ROLE.RadioButton,
    ROLE.ComboBox,
    ROLE.EditableText,
    ROLE.Slider,
    ROLE.SpinBox,
    ROLE.List,
    ROLE.ListItem,
    ROLE.Tree,
    ROLE.TreeItem,
    ROLE.ProgressBar,
)
_MARKUP = re.compile(r"</?(qt|br|b|i|p|span|html)\b|&(amp|lt|gt);|\]\(cartable:|\[\[\w|\*\*")


def name_of(node):
    """A combo box is named by its label: on Linux, its own name is its value."""
    if node.role() != ROLE.ComboBox:
        return node.text(TEXT.Name)
    return " ".join(label.text(TEXT.Name) for label, _ in node.relations(QAccessible.RelationFlag.Label))


def spoken(widget):
    return name_of(QAccessible.queryAccessibleInterface(widget))


def _nodes(node):
    widget = node.object()
    yield node
    # What is inside these is spoken as their value.
    if isinstance(widget, QComboBox | QAbstractSpinBox):
        return
    for child in map(node.child, range(node.childCount())):
        if child is None or child.role() in (ROLE.ColumnHeader, ROLE.ScrollBar):
            continue
        shown = child.object()
        if isinstance(widget, QAbstractItemView) or not (isinstance(shown, QMenu) or child.state().invisible):
            yield from _nodes(child)


def faults(window):
    found = []
    for node in _nodes(QAccessible.queryAccessibleInterface(window)):
        widget, role, name = node.object(), node.role(), name_of(node)
        stop = widget is not None and widget.isWidgetType() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        holder = type(node.parent().object()).__name__
        where = f"{role.name} {type(widget).__name__} in {holder}: {name[:60]!r}"
        if (role in NAMED or stop or widget is window) and not any(map(str.isalnum, name)):
            found.append(f"unnamed {where}")
        if _MARKUP.search(f"{name} {node.text(TEXT.Description)}"):
            found.append(f"markup in {where}")
        if role == ROLE.Slider and widget.inherits("Gauge") and not name.endswith(f" {widget.maximum()}"):
            found.append(f"no maximum in {where}")
    return found
