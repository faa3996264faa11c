"""Draws each log entry as a card."""

import time

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QListView, QStyleOptionViewItem

from core.model.documents import shown_name
from core.model.log.entry import WRITTEN, AnyEntry
from core.model.text import DisplayText, excerpt, join, say
from core.play.words.log_text import EntrySummary
from gui.models.form import Index
from gui.models.log import COLOUR, DIVIDERS, LOG_ENTRY, SUMMARY
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.lists.named_rows import NamedRows
from gui.widgets.tabletop.dice import paint_die

_DIVIDER = 21
_BUTTON = 26


def when(moment: float, always_dated: bool = False) -> str:
    # Not QLocale, which is slow to load.
    then = time.localtime(moment)
    clock = time.strftime("%H:%M", then)
    if not always_dated and then[:3] == time.localtime()[:3]:
        return clock
    year, month, day = time.strftime("%Y %m %d", then).split()
    date = say("{year}-{month}-{day}", year=year, month=month, day=day)
    return f"{date} {clock}"


def dividers_height(index: Index) -> int:
    return px(_DIVIDER) * len(index.data(DIVIDERS))


def apply_button(card: QRectF) -> QRectF:
    """Where the card of an entry that has something waiting shows its button."""
    return card.adjusted(px(10), card.height() - px(_BUTTON + 8), -px(10), -px(8))


class LogCards(NamedRows):
    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view
        # By entry id: the summary and the width that a height was measured for.
        self._heights: dict[str, tuple[EntrySummary, int, int]] = {}
        view.model().modelReset.connect(self._heights.clear)

    def names(self, index: Index) -> list[str]:
        return list(index.data(DIVIDERS))

    def _width(self) -> int:
        # The scroll bar's room is always left, or its coming would change the heights that call for it.
        return self._view.width() - 10

    def _height(self, index: Index) -> int:
        entry, summary, width = index.data(LOG_ENTRY), index.data(SUMMARY), self._width()
        known = self._heights.get(entry.id)
        if known is None or known[0] is not summary or known[1] != width:
            height = _content(None, QRectF(0, 0, width, 0), entry, summary, QColor())
            known = self._heights[entry.id] = (summary, width, height)
        return known[2]

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(100), self._height(index) + px(8) + dividers_height(index))

    def card_area(self, index: Index) -> QRectF:
        top = self._view.visualRect(index).top() + dividers_height(index)
        return QRectF(0, top, self._width(), self._height(index))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours = theme.colours()
        entry = index.data(LOG_ENTRY)
        area = QRectF(0, option.rect.top(), self._width(), self._height(index))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for heading in index.data(DIVIDERS):
            room = QRectF(2, area.top(), area.width(), px(_DIVIDER - 2))
            self.paint_name(painter, room, heading, theme.caption_font(), colours.muted)
            area.translate(0, px(_DIVIDER))
        solid = bool(entry.page) or entry.event in ("", WRITTEN)
        fill = colours.card if entry.counts and solid else None
        painting.box(painter, area, 9, fill, colours.line if solid else colours.edge)
        if (colour := index.data(COLOUR)) is not None:
            stripe = QRectF(area.left() + 2, area.top() + px(9), 4, area.height() - px(18))
            painting.box(painter, stripe, 2, theme.character_colour(colour, theme.accent(self._view)))
        if painting.shows_focus(self._view) and index == self._view.currentIndex():
            painting.focus_ring(painter, area, 9)
        _content(painter, area, entry, index.data(SUMMARY), theme.accent(self._view))
        painter.restore()


def _content(
    painter: QPainter | None, area: QRectF, entry: AnyEntry, summary: EntrySummary, accent: QColor
) -> int:
    """Returns the card's height. With no painter it only measures."""
    colours, display = theme.colours(), summary.display
    left, width, y = area.left() + px(10), int(area.width()) - px(20), area.top() + px(8)

    def paragraph(words: DisplayText, font: QFont, colour: painting.Colour) -> None:
        nonlocal y
        if words:
            text = excerpt(words, 240)
            height = painting.wrapped_height(text, font, width)
            if painter:
                ink = colour if entry.counts else colours.muted
                painting.paragraph(painter, QRectF(left, y, width, height), text, font, ink, painting.TOP)
            y += height + px(2)

    heading = QFont(theme.font(bold=True))
    heading.setStrikeOut(not entry.counts)
    small_print = join((when(entry.date), *display.tags, *summary.marks))
    if entry.event == WRITTEN:
        words = QFont(theme.font())
        words.setStrikeOut(not entry.counts)
        paragraph(entry.stake, words, colours.ink)
        paragraph(small_print, theme.font(11), colours.muted)
    elif entry.page:
        link = QFont(theme.font())
        link.setUnderline(True)
        paragraph(join((summary.heading, small_print)), theme.font(11), colours.muted)
        paragraph(shown_name(entry.stake), link, accent)
    else:
        paragraph(summary.heading, heading, colours.ink)
        paragraph(small_print, theme.font(11), colours.muted)
        paragraph(entry.stake, theme.font(12), colours.ink)
    dice = [face for face in display.dice if face.value is not None]
    per_line = max(1, (width + px(3)) // px(24))
    if painter:
        painter.setOpacity(1 if entry.counts else 0.45)
        for number, face in enumerate(dice):
            line, place = divmod(number, per_line)
            square = QRectF(left + place * px(24), y + px(2) + line * px(24), px(21), px(21))
            paint_die(painter, square, face, accent)
        painter.setOpacity(1)
    y += -(-len(dice) // per_line) * px(24) + px(3) * bool(dice)
    paragraph(summary.verdict, theme.font(bold=True), theme.tone_colour(display.tone))
    for change in summary.changes[:8]:
        paragraph(change, theme.font(11), colours.ink)
    paragraph("…" * (len(summary.changes) > 8), theme.font(11), colours.ink)
    paragraph(f"✎ {entry.note}" if entry.note else "", theme.font(11), colours.muted)
    if entry.waiting:
        for change in summary.waiting[:8]:
            paragraph(change, theme.font(11, bold=True), accent)
        y += px(_BUTTON + 4)
        if painter:
            button = apply_button(area)
            painting.box(painter, button, 6, None, accent)
            painting.text(painter, button, say("Apply"), theme.font(12, bold=True), accent, painting.CENTRE)
    return round(y - area.top()) + px(6)
