"""How a notebook's tree is drawn, folded and rearranged."""

from PySide6.QtCore import QModelIndex, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QCursor, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QStyleOptionViewItem

from gui.models.form import Index
from gui.models.notebook import CATEGORY, FINISHED, GROUP, MARK, NotebookModel
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.lists.named_rows import NamedRows
from gui.widgets.lists.trees import PaneTree

ROW_HEIGHT = 26
_ARROW = 22
_STEP, _MOST_STEPS = 13, 6


def _indent(index: Index) -> int:
    """A step for each chapter around the row, while that leaves room for its title."""
    steps = 0
    while steps < _MOST_STEPS and (index := index.parent()).isValid():
        steps += 1
    return steps * _STEP


class _Rows(NamedRows):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(100), px(ROW_HEIGHT))


class NotebookTree(PaneTree):
    def __init__(self, model: NotebookModel) -> None:
        super().__init__()
        self.setAutoExpandDelay(700)
        self._rows = _Rows(self)
        self.setItemDelegate(self._rows)
        self.setModel(model)
        self.expanded.connect(model.fill)
        self._keeps_in_sight = False
        self.verticalScrollBar().actionTriggered.connect(self._let_go)

    def keep_current_in_sight(self) -> None:
        """Until the user scrolls or clicks, since a new or hidden tree has yet to get its height."""
        self._keeps_in_sight = True
        self.scrollTo(self.currentIndex())

    def _let_go(self) -> None:
        self._keeps_in_sight = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._keeps_in_sight and event.size().height() != event.oldSize().height():
            self.scrollTo(self.currentIndex())

    def minimumSizeHint(self) -> QSize:
        return QSize(px(100), px(ROW_HEIGHT))

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """The style would paint its own highlight under ours."""
        colours, category = theme.colours(), index.data(CATEGORY)
        area = QRectF(self.visualRect(index)).adjusted(0, 1, 0, -1)
        selected = self.selectionModel().isSelected(index)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected:
            painting.box(painter, area, 7, theme.accent(self))
            painting.box(painter, area.adjusted(3, 0, 0, 0), 6, colours.card)
        elif (
            category != GROUP
            and self.underMouse()
            and area.contains(self.viewport().mapFromGlobal(QCursor.pos()))
        ):
            painting.box(painter, area, 7, theme.faded(colours.ink, 0.05))
        if index == self.currentIndex() and painting.shows_focus(self):
            painting.focus_ring(painter, area, 7)
        start = _ARROW if category == "chapter" else 9 + 8 * (category in ("place", "person", "clue"))
        room = area.adjusted(px(_indent(index) + start), 0, -px(7), 0)
        self._paint_words(painter, room, index, selected)
        if category == "chapter":
            arrow = QPointF(area.left() + px(_indent(index) + 12), area.center().y())
            painting.chevron(painter, arrow, colours.muted, self.isExpanded(index))
        painter.restore()

    def _paint_words(self, painter: QPainter, room: QRectF, index: Index, selected: bool) -> None:
        colours, category, mark = theme.colours(), index.data(CATEGORY), index.data(MARK)
        if mark == FINISHED:
            painting.tick(painter, QPointF(room.right() - px(6), room.center().y()), colours.muted)
            room.setRight(room.right() - px(16))
        elif mark:
            font = theme.font(11, bold=True)
            painting.text(painter, room, mark, font, colours.good, painting.RIGHT)
            room.setRight(room.right() - painting.width_of(mark, font) - px(6))
        quiet = category == GROUP or (mark == FINISHED and not selected)
        font = theme.font(12 if category == GROUP else 13, selected or (category == "chapter" and not quiet))
        self._rows.paint_name(painter, room, index.data(), font, colours.muted if quiet else colours.ink)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._let_go()
        index: QModelIndex = self.indexAt(event.position().toPoint())
        on_chapter = event.button() == Qt.MouseButton.LeftButton and index.data(CATEGORY) == "chapter"
        # The arrow is drawn inside the row, where the view does not look for it.
        if on_chapter and event.position().x() < px(_indent(index) + _ARROW):
            self.setExpanded(index, not self.isExpanded(index))
        elif index.flags() & Qt.ItemFlag.ItemIsSelectable:
            if on_chapter:
                self.expand(index)
            super().mousePressEvent(event)
