"""How the left pane's list is drawn and folded."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QCursor, QFont, QFontMetrics, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QStyleOptionViewItem

from core.model.text import say
from core.play.notebook.contents import PAGE_ICONS
from gui.models.form import Index
from gui.models.notebook import FINISHED, HEADING, HELD_BACK, MEMBER, RULES, TABLE, TALLY
from gui.models.roster import CATEGORY, COLOUR, GAME, ID, MARK, NOTES, PICTURE, STATE, SUMMARY, RosterModel
from gui.style import theme
from gui.style.theme import CONTROL_RADIUS, GAP, ICON, SMALL, px
from gui.widgets import painting
from gui.widgets.frames import keep_room_for_scroll_bar
from gui.widgets.icons import paint_icon
from gui.widgets.lists.named_rows import NamedRows
from gui.widgets.lists.trees import PaneTree
from gui.widgets.pictures.avatar import paint_avatar

_ROW, _TALL_ROW, _AVATAR, _LINE = 28, 38, 22, 13
# The room of a sign at the end of a row, and the step for each chapter around a row.
_SIGN, _STEP, _MOST_STEPS = 20, 12, 5
_ICONS = {TABLE: "layout-dashboard", RULES: "scale", NOTES: "list-checks"} | {
    str(key): icon for key, icon in PAGE_ICONS.items()
}


def _indent(index: Index) -> int:
    steps = 0
    while steps < _MOST_STEPS and (index := index.parent()).isValid():
        steps += 1
    return steps * _STEP


def _first_line(name: str, font: QFont, width: float) -> str:
    """As many of its first words as fit."""
    start = QFontMetrics(font).elidedText(name, Qt.TextElideMode.ElideRight, int(width))
    return name if start == name else start.rpartition(" ")[0]


class _Rows(NamedRows):
    def __init__(self, tree: "RosterTree") -> None:
        super().__init__(tree)
        self._tree = tree

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(100), self._tree.row_height)

    def hint(self, index: Index) -> str:
        if index.data(CATEGORY) == "table":
            return say("Click the dice to draw from this table.")
        return str(index.data(SUMMARY) or index.data(MARK) or "")

    def paint_title(self, painter: QPainter, room: QRectF, name: str, bold: bool, ink: str) -> None:
        """One that is too long for a line takes two, in smaller letters."""
        font, small = theme.font(bold=bold), theme.font(SMALL, bold)
        first = name if painting.width_of(name, font) <= room.width() else ""
        font = font if first else small
        first = first or _first_line(name, small, room.width())
        if first in ("", name):
            self.paint_name(painter, room, name, font, ink)
            return
        half = px(_LINE) / 2
        painting.text(painter, room.translated(0, -half), first, font, ink)
        self.note_cut(
            name, painting.text(painter, room.translated(0, half), name[len(first) + 1 :], font, ink)
        )


class RosterTree(PaneTree):
    # Its rows may stand elsewhere on the screen.
    shifted = Signal()
    # The die of a random table was clicked. Carries the page's id.
    draw_asked = Signal(str)

    def __init__(self, model: RosterModel) -> None:
        super().__init__()
        self.compact = True
        self._keeps_in_sight = False
        self.setAccessibleName(say("Characters and pages"))
        self.setAutoExpandDelay(700)
        keep_room_for_scroll_bar(self)
        self._rows = _Rows(self)
        self.setItemDelegate(self._rows)
        self.setModel(model)
        self.expanded.connect(model.fill)
        self.verticalScrollBar().actionTriggered.connect(self._let_go)
        self.verticalScrollBar().valueChanged.connect(self.shifted)

    @property
    def row_height(self) -> int:
        return px(_ROW if self.compact else _TALL_ROW)

    def set_compact(self, compact: bool) -> None:
        """Otherwise a character has a second line, which says who they are."""
        if compact != self.compact:
            self.compact = compact
            self.scheduleDelayedItemsLayout()

    def keep_current_in_sight(self) -> None:
        """Until the user scrolls or clicks, since a new or hidden tree has yet to get its height."""
        self._keeps_in_sight = True
        self._scroll_to_current()

    def _scroll_to_current(self) -> None:
        self.scrollTo(self.currentIndex())
        # Going down, Qt stops a pixel short.
        if self.visualRect(self.currentIndex()).bottom() == self.viewport().height():
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + 1)

    def _let_go(self) -> None:
        self._keeps_in_sight = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._keeps_in_sight and event.size().height() != event.oldSize().height():
            self._scroll_to_current()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.shifted.emit()

    def minimumSizeHint(self) -> QSize:
        return QSize(px(100), self.row_height)

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """The style would paint its own highlight under ours."""
        area, category = QRectF(self.visualRect(index)), index.data(CATEGORY)
        room = area.adjusted(px(GAP + _indent(index)), 0, -px(4), 0)
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if category in (HEADING, TALLY):
            room.setTop(room.bottom() - px(22))
            font = theme.caption_font() if category == HEADING else theme.font(SMALL)
            self._rows.paint_name(painter, room, index.data(), font, theme.colours().muted)
        elif category:
            selected = self.selectionModel().isSelected(index)
            self._paint_ground(painter, area, index, selected)
            (self._paint_character if category == MEMBER else self._paint_page)(
                painter, room, index, selected
            )
        painter.restore()

    def _paint_ground(self, painter: QPainter, area: QRectF, index: Index, selected: bool) -> None:
        colours, radius = theme.colours(), px(CONTROL_RADIUS)
        if selected:
            game = index.data(GAME) or theme.game_around(self)
            painting.box(painter, area.adjusted(0, 0, -radius, 0), radius, theme.game_accent(game))
            painting.box(painter, area.adjusted(3, 0, 0, 0), radius - 1, colours.card)
        elif self.underMouse() and area.contains(self.viewport().mapFromGlobal(QCursor.pos())):
            painting.box(painter, area, radius, theme.faded(colours.ink, 0.05))
        if index == self.currentIndex() and painting.shows_focus(self):
            painting.focus_ring(painter, area, radius)

    def _paint_character(self, painter: QPainter, room: QRectF, index: Index, selected: bool) -> None:
        colours, side, small = theme.colours(), px(_AVATAR), theme.font(theme.CAPTION)
        circle = QRectF(room.left(), room.center().y() - side / 2, side, side)
        accent = theme.game_accent(index.data(GAME))
        colour = theme.character_colour(index.data(COLOUR), accent)
        paint_avatar(painter, circle, index.data(), index.data(PICTURE), colour)
        room.setLeft(circle.right() + px(GAP))
        if not self.compact:
            font = theme.font(bold=selected)
            self._rows.paint_name(painter, room.translated(0, -px(7)), index.data(), font, colours.ink)
            painting.text(painter, room.translated(0, px(9)), index.data(SUMMARY), small, colours.muted)
            return
        if mark := index.data(MARK):
            painting.text(painter, room.adjusted(0, 0, -px(4), 0), mark, small, colours.muted, painting.RIGHT)
            room.setRight(room.right() - painting.width_of(mark, small) - px(GAP))
        self._rows.paint_title(painter, room, index.data(), selected, colours.ink)

    def _paint_page(self, painter: QPainter, room: QRectF, index: Index, selected: bool) -> None:
        """Or a campaign's table, or its rules."""
        colours, category, state = theme.colours(), index.data(CATEGORY), index.data(STATE)
        middle, finished = room.center().y(), state == FINISHED
        ink = colours.muted if finished and not selected else colours.ink
        start = QPointF(room.left() + px(ICON) / 2, middle)
        paint_icon(painter, _ICONS[category], start, ink if selected else colours.muted)
        room.setLeft(room.left() + px(ICON + GAP))
        if self.model().hasChildren(index):
            room.setRight(room.right() - px(_SIGN))
            arrow = QPointF(room.right() + px(_SIGN) / 2, middle)
            painting.chevron(painter, arrow, colours.muted, self.isExpanded(index))
        if category == "table":
            room.setRight(room.right() - px(_SIGN))
            paint_icon(painter, "dices", QPointF(room.right() + px(_SIGN) / 2, middle), theme.accent(self))
        if state:
            room.setRight(room.right() - px(_SIGN))
            sign = "check" if finished else "eye-off" if state == HELD_BACK else "eye"
            paint_icon(painter, sign, QPointF(room.right() + px(_SIGN) / 2, middle), colours.muted, px(14))
        self._rows.paint_title(painter, room, index.data(), selected, ink)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._let_go()
        index = self.indexAt(event.position().toPoint())
        clicked = index.data(CATEGORY) if event.button() == Qt.MouseButton.LeftButton else None
        on_chapter = clicked == "chapter"
        on_arrow = event.position().x() >= self.viewport().width() - px(_SIGN + GAP)
        # The arrow is drawn inside the row, where the view does not look for it.
        if on_chapter and on_arrow and self.model().hasChildren(index):
            self.setExpanded(index, not self.isExpanded(index))
        elif clicked == "table" and on_arrow:
            self.draw_asked.emit(index.data(ID))
        elif index.flags() & Qt.ItemFlag.ItemIsSelectable:
            if on_chapter:
                self.expand(index)
            super().mousePressEvent(event)
