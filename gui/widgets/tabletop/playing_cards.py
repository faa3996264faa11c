"""The face of a playing card, and cards laid side by side."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget

from core.model.forms.card_fields import CardPicture
from core.model.forms.fields import ActionButton
from core.model.text import excerpt, join
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.buttons import ENTER_KEYS, add_item, pop_up
from gui.widgets.icons import paint_icon
from gui.widgets.labels import set_name_and_hint
from gui.widgets.layouts import Flow, empty

_WRAPPED = Qt.AlignmentFlag.AlignHCenter.value | Qt.TextFlag.TextWordWrap.value


def paint_words(
    painter: QPainter, room: QRectF, words: str, size: float, colour: str, bold: bool = False
) -> None:
    """Writes from the top of `room`, smaller and then cut if it must, and leaves `room` what is below."""

    def fits() -> bool:
        return needed.width() <= room.width() and needed.height() <= room.height()

    for smaller in range(4):
        font = theme.font(max(9, size - smaller), bold)
        needed = QFontMetrics(font).boundingRect(room.toRect(), _WRAPPED, words)
        if fits():
            break
    while len(words) > 2 and not fits():
        words = excerpt(words, len(words) * 7 // 8)
        needed = QFontMetrics(font).boundingRect(room.toRect(), _WRAPPED, words)
    if fits():
        painting.paragraph(painter, room, words, font, colour, Qt.AlignmentFlag.AlignHCenter)
        room.setTop(room.top() + needed.height() + 2)


def paint_face(
    painter: QPainter, area: QRectF, picture: CardPicture, zoom: float = 1, explained: bool = False
) -> None:
    """Its kind on a band, then its name and its text. Its symbol takes any room that is left.

    An `explained` card that has no text says what its kind does.
    """
    colours, radius, kind = theme.colours(), px(7 * zoom), str(picture.kind)
    colour = QColor(picture.colour)
    for fill in (colours.card, theme.faded(colour, 0.22 if colours.dark else 0.07)):
        painting.box(painter, area, radius, fill, colour, 1.2)
    band = QRectF(area.left(), area.top(), area.width(), px(18 * zoom))
    painting.box(painter, band, radius, colour)
    painter.drawRect(band.adjusted(0, radius, 0, 0))
    painting.text(painter, band, kind, theme.font(10 * zoom, bold=True), "#ffffff", painting.CENTRE)
    room = area.adjusted(4, band.height() + px(4), -4, -3)
    if (name := excerpt(picture.name, 80)) and name != kind:
        paint_words(painter, room, name, 12 * zoom, colours.ink, bold=True)
    if text := excerpt(picture.text, 200):
        paint_words(painter, room, text, 11 * zoom, colours.ink)
    elif explained and (not name or name == kind):
        below = room.adjusted(0, px(30), 0, 0)
        room.setHeight(px(30))
        paint_words(painter, below, str(picture.hint), 11 * zoom, colours.muted)
    if room.height() >= px(20):
        ink = colour.lighter(170) if colours.dark else colour
        paint_icon(painter, picture.symbol, room.center(), ink, min(px(28 * zoom), room.height() * 0.75))


class CardButton(QAbstractButton):
    """Enter clicks it, as Space does."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)


class HandCard(CardButton):
    def __init__(self, picture: CardPicture) -> None:
        super().__init__()
        self.picture = picture
        set_name_and_hint(self, picture.title, join((picture.title, picture.text, picture.hint), "\n"))
        self.setFixedSize(px(112), px(140))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        outer, picture = QRectF(self.rect()), self.picture
        area = outer.adjusted(3, 3, -3, -3)
        with painting.painting(self) as painter:
            if painting.pointed_at(self):
                painting.box(painter, outer, px(10), theme.faded(picture.colour, 0.4))
            paint_face(painter, area, picture, explained=True)
            if painting.shows_focus(self):
                painting.focus_ring(painter, outer, px(10))


class CardSpread(QWidget):
    """Clicking a card opens the menu of its actions."""

    def __init__(self, act: Callable[[ActionButton], object]) -> None:
        super().__init__()
        self._act = act
        self._shown: Sequence[CardPicture] = ()
        self.cards: list[HandCard] = []
        self._flow = Flow(gap=2)
        self.setLayout(self._flow)

    def show_cards(self, pictures: Sequence[CardPicture]) -> None:
        if pictures == self._shown:
            return
        # Not `hasFocus`, which is false while the dialog that plays a card is open.
        had_focus = self.window().focusWidget() in self.cards
        empty(self._flow)
        self._shown, self.cards = pictures, list(map(self._add, pictures))
        if had_focus and self.cards:
            self.cards[0].show()
            self.cards[0].setFocus()

    def _add(self, picture: CardPicture) -> HandCard:
        def fill(menu: QMenu) -> None:
            for action in picture.actions:
                add_item(menu, action.label, partial(self._act, action), action.disabled, action.hint)

        card = HandCard(picture)
        # The menu is not the card's, because what it does can remove the card.
        card.clicked.connect(lambda: pop_up(self, fill, card.mapToGlobal(card.rect().center())))
        self._flow.addWidget(card)
        return card


def cards_in_sight(window: QWidget) -> dict[str, CardPicture]:
    """Those of the hands that the window shows, by id."""
    spreads = (spread for spread in window.findChildren(CardSpread) if spread.isVisible())
    return {card.picture.id: card.picture for spread in spreads for card in spread.cards}
