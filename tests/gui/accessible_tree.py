"""Reads a window as a screen reader does, through QAccessible, and says what it could not speak."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractItemView, QAbstractSpinBox, QComboBox, QWidget
from shiboken6 import invalidate

from core.model.kinds import CAMPAIGN
from gui.widgets.editing.gauge import Gauge
from tests.gui.driver import click, settle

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


def _read(node):
    """Its role, name and description. A combo box is named by its label: on Linux, its name is its value."""
    name = node.text(TEXT.Name)
    if node.role() == ROLE.ComboBox:
        labels = [label for label, _ in node.relations(QAccessible.RelationFlag.Label)]
        name = " ".join(label.text(TEXT.Name) for label in labels)
        for label in labels:
            invalidate(label)
    return node.role(), name, node.text(TEXT.Description)


def _nodes(widget):
    """The widget as it is read, then its rows if it has any."""
    node = QAccessible.queryAccessibleInterface(widget)
    rows = map(node.child, range(node.childCount())) if isinstance(widget, QAbstractItemView) else ()
    nodes = [node, *filter(None, rows)]
    read = [_read(one) for one in nodes]
    number = QAccessible.uniqueId(node)
    # Qt deletes these without telling PySide, which would take the next object at that address for one.
    for one in reversed(nodes):
        invalidate(one)
    if isinstance(widget, QAbstractItemView):
        # It keeps its rows, and is told that they changed only while a real screen reader listens.
        QAccessible.deleteAccessibleInterface(number)
    return read


def spoken(widget):
    return _nodes(widget)[0][1]


def faults(window):
    found = []
    for widget in (window, *window.findChildren(QWidget)):
        holder = widget.parentWidget()
        # What is inside a number or a combo box is spoken as its value.
        if not widget.isVisible() or isinstance(holder, QComboBox | QAbstractSpinBox):
            continue
        stop = widget is window or widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        for index, (role, name, description) in enumerate(_nodes(widget)):
            where = f"{role.name} {type(widget).__name__} in {type(holder).__name__}: {name[:60]!r}"
            if (role in NAMED or (stop and not index)) and not any(map(str.isalnum, name)):
                found.append(f"unnamed {where}")
            if _MARKUP.search(f"{name} {description}"):
                found.append(f"markup in {where}")
            if isinstance(widget, Gauge) and not name.endswith(f" {widget.maximum()}"):
                found.append(f"no maximum in {where}")
    return found


def start_challenge(app, campaign_id):
    """Puts the example's first Challenge on the table, and returns the board."""
    table = app.select(CAMPAIGN, campaign_id)
    click(table.main.tabs["board"])
    table.panel.do("start", challenge=app.workspace.campaign(campaign_id).state.prepared[0].id)
    settle()
    return table.panel
