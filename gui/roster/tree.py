"""How the roster is drawn, folded and rearranged."""

from PySide6.QtCore import QModelIndex, QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QCursor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeView,
)

from core.errors import Refusal
from core.games import game_of
from core.text import join, say, tr
from gui import theme
from gui.context import Context
from gui.models.form import Index
from gui.models.roster import GAME, ID, KIND, RosterModel
from gui.theme import px
from gui.widgets import painting
from gui.widgets.avatar import paint_avatar
from gui.widgets.frames import plain_scrolling


class _Rows(QStyledItemDelegate):
    def __init__(self, context: Context, tree: "RosterTree") -> None:
        super().__init__(tree)
        self._context = context
        self._tree = tree

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(100), px(42))

    def draw(self, painter: QPainter, index: Index) -> None:
        tree, colours = self._tree, theme.colours()
        area = QRectF(tree.visualRect(index)).adjusted(0, 1, 0, -1)
        pointed_at = tree.underMouse() and area.contains(tree.viewport().mapFromGlobal(QCursor.pos()))
        is_character = index.data(KIND) == "character"
        if not is_character:
            area.setTop(area.top() + px(10))
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if tree.selectionModel().isSelected(index):
            painting.box(painter, area, 7, theme.game_accent(index.data(GAME)))
            painting.box(painter, area.adjusted(3, 0, 0, 0), 6, colours.card)
        elif pointed_at and index.data(ID):
            painting.box(painter, area, 7, theme.faded(colours.ink, 0.05))
        if (
            tree.hasFocus() and tree.by_keyboard and index == tree.currentIndex()
        ) or index == tree.drop_target:
            painting.focus_ring(painter, area, 7)
        if is_character:
            self._paint_character(painter, area, index)
        else:
            if index.data(ID):
                unfolded = self._tree.roster.is_open(index.data(ID))
                painting.chevron(
                    painter, QPointF(area.left() + px(13), area.center().y()), colours.muted, unfolded
                )
            room = area.adjusted(px(24 if index.data(ID) else 8), 0, -4, 0)
            painting.text(painter, room, index.data(), theme.caption_font(), colours.muted)
        painter.restore()

    def _paint_character(self, painter: QPainter, area: QRectF, index: Index) -> None:
        colours, picture = theme.colours(), None
        try:
            character = self._context.workspace.character(index.data(ID))
            marks = (tr("NPC") if character.npc else "", tr("Absent") if character.absent else "")
            summary = str(
                join(
                    (*(marks if character.campaign else ()), game_of(character.game).summary(character.sheet))
                )
            )
            picture = self._context.picture(character.portrait)
        except Refusal:
            summary = say("⚠ Cannot be read")
        circle = QRectF(area.left() + px(9), area.center().y() - px(14), px(28), px(28))
        paint_avatar(painter, circle, index.data(), picture, theme.game_accent(index.data(GAME)))
        room = QRectF(
            circle.right() + px(9), area.top() + px(3), area.right() - circle.right() - px(13), px(18)
        )
        painting.text(painter, room, index.data(), theme.font(), colours.ink)
        painting.text(painter, room.translated(0, px(16)), summary, theme.font(11), colours.muted)


class RosterTree(QTreeView):
    fold_asked = Signal(str, bool)
    # A character's id, and that of the group it was dragged to.
    dropped = Signal(str, str)

    def __init__(self, context: Context, model: RosterModel) -> None:
        super().__init__()
        self.roster = model
        self.by_keyboard = False
        self.drop_target = QModelIndex()
        self._dragged: tuple[str, QPoint] | None = None
        self.setAccessibleName(say("Campaigns and characters"))
        plain_scrolling(self)
        self.setHeaderHidden(True)
        self.setIndentation(0)
        self.setUniformRowHeights(True)
        self.setItemsExpandable(False)
        self.setMouseTracking(True)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._rows = _Rows(context, self)
        self.setItemDelegate(self._rows)
        self.setModel(model)

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """The style would paint its own highlight under ours."""
        self._rows.draw(painter, index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.by_keyboard = True
        index = self.currentIndex()
        if index.data(KIND) == "campaign" and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.fold_asked.emit(index.data(ID), event.key() == Qt.Key.Key_Right)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.by_keyboard = False
        index = self.indexAt(event.position().toPoint())
        kind, document_id = index.data(KIND), index.data(ID)
        left = event.button() == Qt.MouseButton.LeftButton
        self._dragged = (document_id, event.position().toPoint()) if left and kind == "character" else None
        if left and kind == "campaign" and event.position().x() < px(24):
            self.fold_asked.emit(document_id, not self.roster.is_open(document_id))
        elif document_id:
            super().mousePressEvent(event)
            if left and kind == "campaign":
                self.fold_asked.emit(document_id, True)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.by_keyboard |= event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        super().focusInEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position().toPoint()
        if not event.buttons():
            super().mouseMoveEvent(event)
        elif (
            self._dragged
            and (position - self._dragged[1]).manhattanLength() > 2 * QApplication.startDragDistance()
        ):
            index = self.indexAt(position)
            self.drop_target = index.parent() if index.parent().isValid() else index
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, target = self._dragged, self.drop_target
        self._dragged, self.drop_target = None, QModelIndex()
        self.viewport().unsetCursor()
        self.viewport().update()
        super().mouseReleaseEvent(event)
        if dragged and target.isValid():
            self.dropped.emit(dragged[0], target.data(ID))
