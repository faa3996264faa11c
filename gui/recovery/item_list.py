"""The list of two-line rows that the history, the bin and the backups share."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import Any, Generic, TypeVar

from msgspec import Struct
from PySide6.QtCore import (
    QAbstractListModel,
    QDate,
    QItemSelection,
    QLocale,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from core.model.text import DisplayText, excerpt, join, language, tr
from core.rules.game import AnyGame
from gui.style import style_sheets, theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.labels import tooltip
from gui.widgets.pictures.avatar import paint_avatar

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex


def _day_and_time(moment: float) -> tuple[int, str, str]:
    """Also how many days ago that was."""
    then = datetime.fromtimestamp(moment)
    day = QLocale(language()).toString(QDate(then.year, then.month, then.day), "d MMMM yyyy")
    return (date.today() - then.date()).days, day, f"{then:%H:%M}"


def shown_moment(moment: float) -> DisplayText:
    """Reads well in the middle of a sentence."""
    ago, day, time = _day_and_time(moment)
    near = {0: tr("today at {time}", time=time), 1: tr("yesterday at {time}", time=time)}
    return near.get(ago, tr("on {day} at {time}", day=day, time=time))


def moment_title(moment: float) -> DisplayText:
    ago, day, time = _day_and_time(moment)
    return (
        str(shown_moment(moment)).capitalize() if ago in (0, 1) else tr("{day} at {time}", day=day, time=time)
    )


class ListRow(Struct, frozen=True):
    title: DisplayText
    detail: DisplayText
    badge: DisplayText = ""
    # With a game, the title's initial is drawn in its colour.
    game: AnyGame | None = None
    indented: bool = False


_ROW = Qt.ItemDataRole.UserRole


class _Model(QAbstractListModel, Generic[T]):
    """A line is worked out only when it is first shown."""

    def __init__(self, row_for: Callable[[T], ListRow], parent: QListView) -> None:
        super().__init__(parent)
        self.items: Sequence[T] = ()
        self._row_for = row_for
        self._lines: dict[int, ListRow] = {}

    def fill(self, items: Sequence[T]) -> None:
        self.beginResetModel()
        self.items, self._lines = items, {}
        self.endResetModel()

    def _row(self, row: int) -> ListRow:
        if row not in self._lines:
            self._lines[row] = self._row_for(self.items[row])
        return self._lines[row]

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.items)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid() or role not in (
            Qt.ItemDataRole.DisplayRole,
            Qt.ItemDataRole.ToolTipRole,
            _ROW,
        ):
            return None
        line = self._row(index.row())
        if role == _ROW:
            return line
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(line.detail)
        return str(join((line.title, line.badge, line.detail)))


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(100), px(50))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line: ListRow = index.data(_ROW)
        colours, accent = theme.colours(), theme.accent(self._view)
        area = QRectF(option.rect).adjusted(0, 1, 0, -1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            edge = accent if self._view.hasFocus() else None
            painting.box(painter, area, px(theme.CONTROL_RADIUS), theme.faded(accent, 0.13), edge)
        elif option.state & QStyle.StateFlag.State_MouseOver:
            painting.box(painter, area, px(theme.CONTROL_RADIUS), theme.faded(colours.ink, 0.05))
        area.adjust(px(10 + 26 * line.indented), px(5), -px(10), -px(5))
        if line.game:
            circle = QRectF(area.left(), area.center().y() - px(15), px(30), px(30))
            paint_avatar(painter, circle, str(line.title), None, theme.game_accent(line.game))
            area.setLeft(circle.right() + px(10))
        top = area.adjusted(0, 0, 0, -area.height() / 2)
        if badge := str(line.badge):
            painting.text(painter, top, badge, theme.caption_font(), accent, painting.RIGHT)
            top.setRight(top.right() - painting.width_of(badge, theme.caption_font()) - px(10))
        painting.text(painter, top, excerpt(line.title, 200), theme.font(bold=True), colours.ink)
        bottom = area.adjusted(0, area.height() / 2, 0, 0)
        painting.text(
            painter, bottom, str(line.detail).replace("\n", " "), theme.font(theme.SMALL), colours.muted
        )
        painter.restore()


class ItemList(QListView, Generic[T]):
    picked = Signal()

    def __init__(self, name: DisplayText, row_for: Callable[[T], ListRow], when_empty: DisplayText) -> None:
        super().__init__()
        self._model = _Model(row_for, self)
        self._when_empty = when_empty
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(str(name))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        style_sheets.set_style(self, style_sheets.framed_view)

    @property
    def items(self) -> Sequence[T]:
        return self._model.items

    @property
    def chosen(self) -> T | None:
        selected = self.selectedIndexes()
        return self.items[selected[0].row()] if selected else None

    def fill(self, items: Sequence[T], row: int = 0) -> None:
        """Picks that row, or the last if there are fewer."""
        self._model.fill(items)
        if items:
            self.setCurrentIndex(self._model.index(max(0, min(row, len(items) - 1))))
        else:
            self.picked.emit()

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        self.picked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.items:
            with painting.painting(self.viewport()) as painter:
                area = QRectF(self.viewport().rect())
                painting.text(
                    painter, area, str(self._when_empty), self.font(), theme.colours().muted, painting.CENTRE
                )
