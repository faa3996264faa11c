"""Rows, columns and wrapping, and the order of Tab through them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import TypeVar

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QMainWindow,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import delete

from gui.style.theme import px
from gui.widgets.screen_reader import stops_on

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)

STRETCH = None
LayoutItem = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A widget or a layout, the same with its share of spare room, or STRETCH."""
Margin = int | tuple[int, int, int, int]
"""The same on every side, or left, top, right and bottom. Like a gap, it follows the text size."""


def _filled(layout: QBoxLayout, parts: tuple[LayoutItem, ...], gap: int, margin: Margin) -> QBoxLayout:
    layout.setSpacing(px(gap))
    layout.setContentsMargins(*map(px, [margin] * 4 if isinstance(margin, int) else margin))
    for part in parts:
        item, share = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item, share)
        else:
            layout.addLayout(item, share)
    return layout


def row(*parts: LayoutItem, gap: int = 8, margin: Margin = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margin)


def column(*parts: LayoutItem, gap: int = 8, margin: Margin = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin)


def framed(layout: QLayout) -> QWidget:
    """A widget that only holds the layout."""
    frame = QWidget()
    frame.setLayout(layout)
    return frame


def height_follows_width(widget: QWidget, across: QSizePolicy.Policy) -> None:
    """Has layouts ask the widget's `heightForWidth`. `across` is its horizontal policy."""
    policy = QSizePolicy(across, QSizePolicy.Policy.Preferred)
    policy.setHeightForWidth(True)
    widget.setSizePolicy(policy)


def keep_place(widget: QWidget) -> None:
    """Hidden, it still takes its room in its layout."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


def discard(widget: QWidget) -> None:
    """Safe from within one of the widget's own signals."""
    widget.hide()
    if (parent := widget.parentWidget()) and (layout := parent.layout()):
        layout.removeWidget(widget)
    widget.deleteLater()


def empty(layout: QLayout, keep_widgets: bool = False) -> None:
    while (item := layout.takeAt(0)) is not None:
        if (inner := item.layout()) is not None:
            empty(inner, keep_widgets)
            inner.deleteLater()
            continue
        if (widget := item.widget()) and not keep_widgets:
            discard(widget)
        # While an item lives, its widget tells it of a new size, and not the item that replaces it.
        delete(item)


def place(layout: QLayout, widgets: Iterable[QWidget]) -> None:
    """Makes the layout hold just these, in this order. No widget is deleted."""
    empty(layout, keep_widgets=True)
    for widget in widgets:
        layout.addWidget(widget)


def keep_count(widgets: list[W], count: int, make: Callable[[int], W], layout: QLayout | None = None) -> None:
    """Discards the list's last widgets, or adds `make(index)` to it and to `layout`, until it has `count`."""
    while len(widgets) > count:
        discard(widgets.pop())
    for index in range(len(widgets), count):
        widgets.append(make(index))
        if layout is not None:
            layout.addWidget(widgets[-1])


def wrapped(items: Iterable[T], room: int, width: Callable[[T], int], gap: int = 0) -> list[list[T]]:
    """The items, filling each line in turn. One that is wider than `room` has a line to itself."""
    lines: list[list[T]] = []
    left = 0
    for item in items:
        needed = width(item)
        if not lines or needed > left:
            lines.append([])
            left = room
        lines[-1].append(item)
        left -= needed + gap
    return lines


class Flow(QLayout):
    """Lays widgets out as words in a paragraph.

    With `labelled`, the first is a label: the rest stand on its right if all fit there, or else below it.
    """

    def __init__(self, gap: int = 5, labelled: bool = False) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        # Qt asks many times for one layout, and each answer would call every widget.
        self._measured: list[tuple[QLayoutItem, QSize]] | None = None
        self._heights: dict[int, int] = {}
        self._gap = px(gap)
        self._labelled = labelled
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def invalidate(self) -> None:
        self._measured, self._heights = None, {}
        super().invalidate()

    def _sizes(self) -> list[tuple[QLayoutItem, QSize]]:
        if self._measured is None:
            self._measured = [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]
        return self._measured

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._measured, self._heights = None, {}
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = max((place.bottom() + 1 for _, place in self._places(width)), default=0)
        return self._heights[width]

    def sizeHint(self) -> QSize:
        sizes = [size for _, size in self._sizes()] or [QSize(0, 0)]
        return QSize(
            sum(size.width() + self._gap for size in sizes) - self._gap, max(size.height() for size in sizes)
        )

    def minimumSize(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(px(40), px(100)))

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        sizes = self._sizes()
        line = max((size.height() for _, size in sizes), default=0)
        spare = width + self._gap - sum(size.width() + self._gap for _, size in sizes)
        places = []
        x = y = 0
        for index, (item, size) in enumerate(sizes):
            wide = min(size.width(), width)
            if self._labelled and index == 1:
                x, y = (x + spare, y) if spare >= 0 else (0, y + line)
            elif x and x + wide > width:
                x, y = 0, y + line + self._gap
            places.append((item, QRect(x, y + (line - size.height()) // 2, wide, size.height())))
            x += wide + self._gap
        return places


class TabOrder(Flow):
    """Gives their turn at Tab to widgets that their parent places itself. It takes no room."""

    def follow(self, widgets: Sequence[QWidget]) -> None:
        """Holds these, in this order. Those at the start that it holds already are left alone."""
        pairs = zip(self._items, widgets, strict=False)
        same = len(list(takewhile(lambda pair: pair[0].widget() is pair[1], pairs)))
        while item := self.takeAt(same):
            delete(item)
        for widget in widgets[same:]:
            self.addWidget(widget)

    def hasHeightForWidth(self) -> bool:
        return False

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def setGeometry(self, area: QRect) -> None:
        pass


def holders_of(widget: QWidget | None) -> list[QWidget]:
    """The widget, then each one that holds it, within its window."""
    return [widget, *holders_of(widget.parentWidget())] if widget and not widget.isWindow() else []


def tab_stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for index in range(part.count()):
            if item := part.itemAt(index):
                yield from tab_stops(item.widget() or item.layout())
    elif part is None or not part.isVisible() or not part.isEnabled():
        return
    elif isinstance(part, QMainWindow):
        yield from tab_stops(part.centralWidget())
    elif isinstance(part, QScrollArea):
        yield from tab_stops(part.widget())
    elif isinstance(part, QSplitter):
        for index, size in enumerate(part.sizes()):
            yield from tab_stops(part.widget(index) if size else None)
    elif part.focusPolicy() & Qt.FocusPolicy.TabFocus or stops_on(part):
        yield part
    else:
        yield from tab_stops(part.layout())


def tab_onward(window: QWidget, forward: bool) -> bool:
    """Moves the focus in reading order. Qt's is that of creation, and forms grow as they are used."""
    stops, focused = list(tab_stops(window)), QApplication.focusWidget() or window.focusWidget()
    if not stops or focused not in stops:
        return False
    window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
    stops[(stops.index(focused) + (1 if forward else -1)) % len(stops)].setFocus(reason)
    return True
