"""Draws the log: a roll as a card, and an event as a line beside an icon."""

import time

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QHelpEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyleOptionViewItem, QToolTip

from core.model.log.entry import AnyEntry
from core.model.text import DisplayText, excerpt, join, say
from core.play.words.log_text import EntrySummary
from core.rules.roll import Face
from gui.models.form import Index
from gui.models.log import COLOUR, DIVIDERS, LOG_ENTRY, SECRET, SUMMARY
from gui.style import theme
from gui.style.theme import BODY, CAPTION, CARD_RADIUS, CONTROL_RADIUS, GAP, PADDING, SMALL, px
from gui.widgets import painting
from gui.widgets.icons import paint_icon
from gui.widgets.labels import tooltip
from gui.widgets.lists.named_rows import NamedRows
from gui.widgets.tabletop.dice import paint_die
from gui.widgets.tabletop.signs import paint_outcome, sign_room

_DIVIDER, _BUTTON, _DIE = 22, 26, 22
# Where the words of an event start, after its icon.
_INDENT = 26
_MOST_CHANGES = 8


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
    return card.adjusted(px(PADDING), card.height() - px(_BUTTON + GAP), -px(PADDING), -px(GAP))


class LogCards(NamedRows):
    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view
        # By entry id: the summary and the width that a height was measured for.
        self._heights: dict[str, tuple[EntrySummary, int, int]] = {}
        view.model().modelReset.connect(self._heights.clear)

    def names(self, index: Index) -> list[str]:
        return list(index.data(DIVIDERS))

    def helpEvent(
        self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        if index.isValid() and not super().helpEvent(event, view, option, index):
            moment = when(index.data(LOG_ENTRY).date)
            QToolTip.showText(event.globalPos(), tooltip(moment), view.viewport(), option.rect)
        return index.isValid()

    def _width(self) -> int:
        # The scroll bar's room is always left, or its coming would change the heights that call for it.
        return self._view.width() - 10

    def _height(self, index: Index) -> int:
        entry, summary, width = index.data(LOG_ENTRY), index.data(SUMMARY), self._width()
        known = self._heights.get(entry.id)
        if known is None or known[0] is not summary or known[1] != width:
            height = _Writer(None, QRectF(0, 0, width, 0), index, QColor()).write()
            known = self._heights[entry.id] = (summary, width, height)
        return known[2]

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(100), self._height(index) + px(5) + dividers_height(index))

    def card_area(self, index: Index) -> QRectF:
        top = self._view.visualRect(index).top() + dividers_height(index)
        return QRectF(0, top, self._width(), self._height(index))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours = theme.colours()
        accent, radius = theme.accent(self._view), px(CARD_RADIUS)
        area = QRectF(0, option.rect.top(), self._width(), self._height(index))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for heading in index.data(DIVIDERS):
            room = QRectF(0, area.top(), area.width(), px(_DIVIDER - 2))
            self.paint_name(painter, room, heading, theme.caption_font(), colours.muted)
            area.translate(0, px(_DIVIDER))
        if not index.data(SUMMARY).is_event:
            counts = index.data(LOG_ENTRY).counts
            painting.box(painter, area, radius, colours.card if counts else None, colours.line)
            if counts and (colour := index.data(COLOUR)) is not None:
                painter.save()
                painter.setClipRect(
                    area.adjusted(0, 0, px(4) - area.width(), 0), Qt.ClipOperation.IntersectClip
                )
                painting.box(painter, area, radius, theme.character_colour(colour, accent))
                painter.restore()
        if painting.shows_focus(self._view) and index == self._view.currentIndex():
            painting.focus_ring(painter, area, radius)
        _Writer(painter, area, index, accent).write()
        painter.restore()


class _Writer:
    """Writes an entry from the top of `area` down. With no painter it only measures."""

    def __init__(self, painter: QPainter | None, area: QRectF, index: Index, accent: QColor) -> None:
        self._painter, self._area, self._accent = painter, area, accent
        self._entry: AnyEntry = index.data(LOG_ENTRY)
        self._summary: EntrySummary = index.data(SUMMARY)
        self._secret: bool = index.data(SECRET)
        left, top, right = (_INDENT, 2, 2) if self._summary.is_event else (PADDING, GAP, GAP)
        self._left, self._y = area.left() + px(left), area.top() + px(top)
        self._width = int(area.width()) - px(left) - px(right)

    def write(self) -> int:
        """Returns the entry's height."""
        entry, summary, muted = self._entry, self._summary, theme.colours().muted
        if summary.is_event:
            self._event()
        else:
            self._roll()
        self._paragraph(entry.note, theme.font(SMALL), muted, "pencil")
        marks = join((*summary.marks, *summary.display.tags))
        self._paragraph(marks, theme.font(CAPTION), muted, "eye-off" if self._secret else "")
        if entry.waiting:
            for change in summary.waiting[:_MOST_CHANGES]:
                self._paragraph(change, theme.font(SMALL, bold=True), self._accent)
            self._y += px(_BUTTON + 4 + (GAP if summary.is_event else 0))
            if self._painter:
                button, font = apply_button(self._area), theme.font(SMALL, bold=True)
                painting.box(self._painter, button, px(CONTROL_RADIUS), None, self._accent)
                painting.text(self._painter, button, say("Apply"), font, self._accent, painting.CENTRE)
        return round(self._y - self._area.top()) + (0 if summary.is_event else px(6))

    def _main_font(self, size: int, bold: bool) -> QFont:
        """Struck through once the entry no longer counts."""
        font = QFont(theme.font(size, bold))
        font.setStrikeOut(not self._entry.counts)
        return font

    def _event(self) -> None:
        colours, font = theme.colours(), self._main_font(SMALL + 1, bold=False)
        if self._painter:
            centre = QPointF(self._left - px(_INDENT / 2 + 2), self._y + px(8))
            # One that is about a page leads there. In a red accent, its words would read as bad news.
            ink = self._accent if self._entry.page else colours.muted
            paint_icon(self._painter, self._summary.icon, centre, ink, px(14))
        self._paragraph(self._summary.line, font, colours.ink)

    def _roll(self) -> None:
        summary, display, ink = self._summary, self._summary.display, theme.colours().ink
        self._paragraph(summary.heading, self._main_font(BODY, bold=True), ink)
        self._paragraph(self._entry.stake, theme.font(SMALL + 1), ink)
        self._dice([face for face in display.dice if face.value is not None])
        tone, font = display.tone if self._entry.counts else "open", theme.font(bold=True)
        if title := str(display.title):
            height = painting.wrapped_height(title, font, self._width - sign_room(tone, font))
            if self._painter:
                paint_outcome(
                    self._painter, QRectF(self._left, self._y, self._width, height), tone, title, font
                )
            self._y += height + px(2)
        for change in summary.changes[:_MOST_CHANGES]:
            self._paragraph(change, theme.font(SMALL), ink)
        self._paragraph("…" * (len(summary.changes) > _MOST_CHANGES), theme.font(SMALL), ink)

    def _dice(self, dice: list[Face]) -> None:
        pitch = px(_DIE + 3)
        per_line = max(1, (self._width + px(3)) // pitch)
        if self._painter:
            self._painter.setOpacity(1 if self._entry.counts else 0.45)
            for number, face in enumerate(dice):
                line, place = divmod(number, per_line)
                square = QRectF(
                    self._left + place * pitch, self._y + px(2) + line * pitch, px(_DIE), px(_DIE)
                )
                paint_die(self._painter, square, face, theme.tone_colour(self._summary.display.tone))
            self._painter.setOpacity(1)
        self._y += -(-len(dice) // per_line) * pitch + px(3) * bool(dice)

    def _paragraph(self, words: DisplayText, font: QFont, colour: painting.Colour, icon: str = "") -> None:
        if not words:
            return
        text, side = excerpt(words, 320), font.pixelSize()
        indent = side + px(4) if icon else 0
        height = painting.wrapped_height(text, font, self._width - indent)
        if self._painter:
            ink = colour if self._entry.counts else theme.colours().muted
            room = QRectF(self._left + indent, self._y, self._width - indent, height)
            painting.paragraph(self._painter, room, text, font, ink, painting.TOP)
            if icon:
                paint_icon(
                    self._painter, icon, QPointF(self._left + side / 2, self._y + side * 0.62), ink, side
                )
        self._y += height + px(2)
