"""Finds what a person could not see or use in any tree of widgets: squashed, clipped or covered parts."""

from itertools import combinations

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QComboBox,
    QLabel,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QWidget,
)

# Borders may touch, and rounding may cost a pixel.
SLACK = 2


def faults(root):
    """A line for each fault. What scrolls into view is within reach, and a shut pane is skipped."""
    return list(_faults_in(root))


def shown_in(widget, window):
    """The part of the widget that is on show without scrolling, in the window's coordinates."""
    area = QRect(widget.mapTo(window, QPoint()), widget.size())
    return area if widget is window else area & shown_in(widget.parentWidget(), window)


def _named(widget):
    own = widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton | QLabel) else "")
    name = f"{type(widget).__name__}({own[:30]})" if own else type(widget).__name__
    return name if widget.isWindow() else f"{_named(widget.parentWidget())}/{name}".replace("/QWidget", "")


def _children(parent):
    found = parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    found = [one for one in found if one.isVisible() and not one.isWindow()]
    if isinstance(parent, QSplitter):
        found = [parent.widget(index) for index, size in enumerate(parent.sizes()) if size]
    return found


def _faults_in(parent):
    if isinstance(parent, QScrollArea):
        yield from _scrolling_faults(parent)
        return
    if isinstance(parent, QAbstractScrollArea | QComboBox):
        return
    children = _children(parent)
    room = parent.rect().adjusted(-SLACK, -SLACK, SLACK, SLACK)
    for child in children:
        if lack := _squashed(child):
            yield f"squashed: {_named(child)} {lack}"
        elif not child.size().isEmpty() and not room.contains(child.geometry()):
            yield f"clipped: {_named(child)} at {child.geometry().getRect()} in {parent.size().toTuple()}"
        else:
            yield from _faults_in(child)
    for one, other in combinations(children, 2):
        shared = one.geometry() & other.geometry()
        if min(shared.width(), shared.height()) > SLACK and not _on_a_heading(other, one):
            yield f"covered: {_named(one)} and {_named(other)}"


def _on_a_heading(widget, view):
    """Whether it lies wholly on one row of a list, which cannot be picked."""
    if not isinstance(view, QAbstractItemView):
        return False
    area = widget.geometry().translated(-view.pos())
    row = view.indexAt(area.center())
    return view.visualRect(row).contains(area) and not row.flags() & Qt.ItemFlag.ItemIsEnabled


def _scrolling_faults(area):
    content, view = area.widget(), area.viewport()
    if content.width() > view.width() + SLACK:
        yield f"clipped: {_named(area)} must be scrolled sideways, by {content.width() - view.width()}"
    if content.height() > view.height() + SLACK and not area.verticalScrollBar().isVisible():
        yield f"clipped: {_named(area)} cannot be scrolled"
    yield from _faults_in(content)


def _squashed(widget):
    if isinstance(widget, QLabel) and widget.wordWrap() and widget.text():
        least = (1, widget.heightForWidth(widget.width()))
    elif isinstance(widget, QAbstractButton | QComboBox):
        hint = widget.minimumSizeHint().boundedTo(widget.maximumSize())
        # One that ignores its own hint shortens its words to fit.
        elides = widget.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Ignored
        least = (min(hint.width(), 24) if elides else max(8, hint.width()), max(8, hint.height()))
    elif widget.focusPolicy() != Qt.FocusPolicy.NoFocus or _children(widget):
        least = (8, 8)
    else:
        return ""
    small = widget.width() + SLACK < least[0] or widget.height() + SLACK < least[1]
    return f"is {widget.size().toTuple()} and needs {least}" if small else ""
