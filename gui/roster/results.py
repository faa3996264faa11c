"""What a search finds in the texts: pages, sheets and log entries, each with an excerpt."""

from PySide6.QtCore import QModelIndex, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QTextCharFormat, QTextLayout, QTextLine
from PySide6.QtWidgets import QApplication, QListView, QStyle, QStyleOptionViewItem

from core.model.kinds import CAMPAIGN
from core.model.text import say
from core.play.search import Excerpt
from gui.context import Context
from gui.models.form import Index
from gui.models.search import EXCERPT, PLACE, SIGN, SearchModel
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.frames import plain_scrolling
from gui.widgets.icons import paint_icon
from gui.widgets.lists.named_rows import NamedRows

_EXCERPT_LINES = 2


def _units(text: str) -> int:
    """Qt counts in UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2


def _paint_excerpt(painter: QPainter, area: QRectF, excerpt: Excerpt) -> None:
    layout = QTextLayout(str(excerpt), theme.font(theme.CAPTION))
    found, bold = QTextLayout.FormatRange(), QTextCharFormat()
    bold.setFont(theme.font(theme.CAPTION, bold=True))
    found.start, found.length, found.format = _units(excerpt.before), _units(excerpt.word), bold
    layout.setFormats([found])
    layout.beginLayout()
    lines: list[QTextLine] = []
    while len(lines) < _EXCERPT_LINES and (line := layout.createLine()).isValid():
        line.setLineWidth(area.width())
        lines.append(line)
    layout.endLayout()
    painter.setPen(theme.colours().ink)
    for number, line in enumerate(lines):
        line.draw(painter, area.translated(0, number * px(15)).topLeft())


class _Rows(NamedRows):
    def names(self, index: Index) -> tuple[str, ...]:
        return index.data(), index.data(PLACE)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(100), px(44 + 15 * _EXCERPT_LINES))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, area = theme.colours(), QRectF(option.rect).adjusted(0, 0, 0, -px(3))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
            painting.box(painter, area, px(theme.CONTROL_RADIUS), colours.card)
        if option.state & QStyle.StateFlag.State_HasFocus and painting.shows_focus(option.widget):
            painting.focus_ring(painter, area, px(theme.CONTROL_RADIUS))
        line = QRectF(area.left() + px(7), area.top() + px(3), area.width() - px(12), px(18))
        centre = QPointF(line.left() + px(theme.ICON) / 2, line.center().y())
        paint_icon(painter, index.data(SIGN), centre, colours.muted)
        self.paint_name(
            painter,
            line.adjusted(px(theme.ICON + 6), 0, 0, 0),
            index.data(),
            theme.font(bold=True),
            colours.ink,
        )
        self.paint_name(
            painter, line.translated(0, px(18)), index.data(PLACE), theme.font(theme.CAPTION), colours.muted
        )
        painter.setClipRect(area)
        _paint_excerpt(painter, line.translated(0, px(35)), index.data(EXCERPT))
        painter.restore()


class SearchResults(QListView):
    # Carries the log entry to open.
    entry_picked = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.found = SearchModel(context.workspace, self)
        plain_scrolling(self)
        self.setAccessibleName(say("Found in the texts"))
        self.setModel(self.found)
        self.setItemDelegate(_Rows(self))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self.open)
        self.activated.connect(self.open)

    def open(self, index: QModelIndex) -> None:
        """A log entry opens over the table or the sheet that it belongs to."""
        if index.isValid() and not QApplication.activeModalWidget():
            place, entry = self.found.target(index.row())
            if place and place[0] is CAMPAIGN and not entry:
                self._context.open_notes(place[1])
            elif place:
                self._context.select(*place)
            if entry:
                self.entry_picked.emit(entry)
