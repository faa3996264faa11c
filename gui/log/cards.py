"""Draws each log entry as a card."""

import time

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from core.model.log_entry import AnyEntry
from core.model.text import DisplayText, excerpt, join, say
from core.play.log_text import EntrySummary
from gui.models.form import Index
from gui.models.log import LOG_ENTRY, OPENS_SESSION, SUMMARY
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.dice import paint_die

_WRAPPED = int(Qt.AlignmentFlag.AlignTop) | Qt.TextFlag.TextWordWrap


def when(moment: float, always_dated: bool = False) -> str:
    # Not QLocale, which is slow to load.
    then = time.localtime(moment)
    clock = time.strftime("%H:%M", then)
    if not always_dated and then[:3] == time.localtime()[:3]:
        return clock
    year, month, day = time.strftime("%Y %m %d", then).split()
    date = say("{year}-{month}-{day}", year=year, month=month, day=day)
    return f"{date} {clock}"


class LogCards(QStyledItemDelegate):
    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view
        # By entry id: the summary and the width that a height was measured for.
        self._heights: dict[str, tuple[EntrySummary, int, int]] = {}
        view.model().modelReset.connect(self._heights.clear)

    def _width(self) -> int:
        # The scroll bar's room is always left, or its coming would change the heights that call for it.
        return self._view.width() - 10

    def _height(self, index: Index) -> int:
        entry, told, width = (
            index.data(LOG_ENTRY),
            index.data(SUMMARY),
            self._width(),
        )
        known = self._heights.get(entry.id)
        if known is None or known[0] is not told or known[1] != width:
            known = self._heights[entry.id] = (
                told,
                width,
                _content(None, QRectF(0, 0, width, 0), entry, told),
            )
        return known[2]

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(100), self._height(index) + px(8) + px(24) * index.data(OPENS_SESSION))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours = theme.colours()
        entry = index.data(LOG_ENTRY)
        area = QRectF(0, option.rect.top(), self._width(), self._height(index))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if index.data(OPENS_SESSION):
            heading = say("Game session {number}", number=entry.session)
            painting.text(
                painter,
                QRectF(2, area.top(), area.width(), px(22)),
                heading,
                theme.caption_font(),
                colours.muted,
            )
            area.translate(0, px(24))
        painting.box(
            painter,
            area,
            9,
            colours.card if entry.counts and not entry.event else None,
            colours.line if not entry.event else colours.edge,
        )
        if painting.shows_focus(self._view) and index == self._view.currentIndex():
            painting.focus_ring(painter, area, 9)
        _content(painter, area, entry, index.data(SUMMARY))
        painter.restore()


def _content(painter: QPainter | None, area: QRectF, entry: AnyEntry, told: EntrySummary) -> int:
    """Returns the card's height. With no painter it only measures."""
    colours, display = theme.colours(), told.display
    left, width, y = area.left() + px(10), int(area.width()) - px(20), area.top() + px(8)

    def paragraph(words: DisplayText, font: QFont, colour: painting.Colour) -> None:
        nonlocal y
        if words:
            text = excerpt(words, 240)
            height = QFontMetrics(font).boundingRect(0, 0, width, 0, _WRAPPED, text).height()
            if painter:
                painter.setFont(font)
                painter.setPen(QColor(colour if entry.counts else colours.muted))
                painter.drawText(QRectF(left, y, width, height), _WRAPPED, text)
            y += height + px(2)

    heading = QFont(theme.font(bold=True))
    heading.setStrikeOut(not entry.counts)
    paragraph(told.heading, heading, colours.ink)
    paragraph(join((when(entry.date), *display.tags, *told.marks)), theme.font(11), colours.muted)
    paragraph(entry.stake, theme.font(12), colours.ink)
    dice = [face for face in display.dice if face.value is not None]
    per_line = max(1, (width + px(3)) // px(24))
    if painter:
        painter.setOpacity(1 if entry.counts else 0.45)
        for number, face in enumerate(dice):
            line, place = divmod(number, per_line)
            square = QRectF(left + place * px(24), y + px(2) + line * px(24), px(21), px(21))
            paint_die(painter, square, face, theme.game_accent(entry.game))
        painter.setOpacity(1)
    y += -(-len(dice) // per_line) * px(24) + px(3) * bool(dice)
    paragraph(told.verdict, theme.font(bold=True), theme.tone_colour(display.tone))
    for change in told.changes[:8]:
        paragraph(change, theme.font(11), colours.ink)
    paragraph("…" * (len(told.changes) > 8), theme.font(11), colours.ink)
    paragraph(f"✎ {entry.note}" if entry.note else "", theme.font(11), colours.muted)
    return round(y - area.top()) + px(6)
