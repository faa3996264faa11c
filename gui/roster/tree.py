"""How the roster is drawn, folded and rearranged."""

from PySide6.QtCore import QModelIndex, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QCursor, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QStyleOptionViewItem

from core.model.kinds import CAMPAIGN, CHARACTER
from core.model.text import say
from gui.models.form import Index
from gui.models.roster import COLOUR, GAME, ID, IS_NPC, KIND, PICTURE, SUMMARY, RosterModel
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.lists.named_rows import NamedRows
from gui.widgets.lists.trees import PaneTree
from gui.widgets.pictures.avatar import paint_avatar


class _Rows(NamedRows):
    def __init__(self, tree: "RosterTree") -> None:
        super().__init__(tree)
        self._tree = tree

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(100), self._tree.row_height)

    def names(self, index: Index) -> tuple[str, ...]:
        return index.data(), index.data(SUMMARY)

    def draw(self, painter: QPainter, index: Index) -> None:
        tree, colours = self._tree, theme.colours()
        area = QRectF(tree.visualRect(index)).adjusted(0, 1, 0, -1)
        pointed_at = tree.underMouse() and area.contains(tree.viewport().mapFromGlobal(QCursor.pos()))
        is_character = index.data(KIND) == CHARACTER.name
        if not (is_character or tree.compact):
            area.setTop(area.top() + px(10))
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if tree.selectionModel().isSelected(index):
            painting.box(painter, area, 7, theme.game_accent(index.data(GAME)))
            painting.box(painter, area.adjusted(3, 0, 0, 0), 6, colours.card)
        elif pointed_at and index.data(ID):
            painting.box(painter, area, 7, theme.faded(colours.ink, 0.05))
        if index == tree.drop_target or (index == tree.currentIndex() and painting.shows_focus(tree)):
            painting.focus_ring(painter, area, 7)
        if is_character:
            self._paint_character(painter, area, index)
        else:
            if index.data(ID):
                unfolded = tree.isExpanded(index)
                painting.chevron(
                    painter, QPointF(area.left() + px(13), area.center().y()), colours.muted, unfolded
                )
            room = area.adjusted(px(24 if index.data(ID) else 8), 0, -4, 0)
            self.paint_name(painter, room, index.data(), theme.caption_font(), colours.muted)
        painter.restore()

    def _paint_character(self, painter: QPainter, area: QRectF, index: Index) -> None:
        colours = theme.colours()
        side = px(20 if self._tree.compact else 28)
        circle = QRectF(area.left() + px(9), area.center().y() - side / 2, side, side)
        colour = theme.character_colour(index.data(COLOUR), theme.game_accent(index.data(GAME)))
        paint_avatar(painter, circle, index.data(), index.data(PICTURE), colour)
        room = QRectF(
            circle.right() + px(9), area.top() + px(3), area.right() - circle.right() - px(13), px(18)
        )
        if self._tree.compact and index.data(IS_NPC):
            # The summary, which says so, has no line here.
            mark, font = say("NPC"), theme.font(11)
            painting.text(painter, room.adjusted(0, 0, -px(4), 0), mark, font, colours.muted, painting.RIGHT)
            room.setRight(room.right() - painting.width_of(mark, font) - px(10))
        self.paint_name(painter, room, index.data(), theme.font(), colours.ink)
        if not self._tree.compact:
            below = room.translated(0, px(16))
            self.paint_name(painter, below, index.data(SUMMARY), theme.font(11), colours.muted)


class RosterTree(PaneTree):
    def __init__(self, model: RosterModel) -> None:
        super().__init__()
        self.compact = False
        self.drop_target = QModelIndex()
        self.setAccessibleName(say("Campaigns and characters"))
        self._rows = _Rows(self)
        self.setItemDelegate(self._rows)
        self.setModel(model)

    @property
    def row_height(self) -> int:
        return px(27 if self.compact else 42)

    def set_compact(self, compact: bool) -> None:
        """Each character on one line."""
        if compact != self.compact:
            self.compact = compact
            self.doItemsLayout()

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """The style would paint its own highlight under ours."""
        self._rows.draw(painter, index)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        on_campaign = event.button() == Qt.MouseButton.LeftButton and index.data(KIND) == CAMPAIGN.name
        # The arrow is drawn inside the row, where the view does not look for it.
        if on_campaign and event.position().x() < px(24):
            self.setExpanded(index, not self.isExpanded(index))
        elif index.data(ID):
            # Unfolding can scroll another row under the pointer, so it comes last.
            super().mousePressEvent(event)
            if on_campaign:
                self.expand(self.currentIndex())

    def _mark_target(self, index: QModelIndex) -> None:
        self.drop_target = index.parent() if index.parent().isValid() else index
        self.viewport().update()

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)
        self._mark_target(self.indexAt(event.position().toPoint()) if event.isAccepted() else QModelIndex())

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._mark_target(QModelIndex())

    def dropEvent(self, event: QDropEvent) -> None:
        self._mark_target(QModelIndex())
        super().dropEvent(event)
