"""The players' screen: a second, read-only window for a projector or a screen share."""

from collections.abc import Callable, Sequence
from functools import reduce

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QStyle, QWidget

from core.model.text import excerpt, say
from core.public.screen import ScreenView
from core.rules.game import AnyGame
from gui.games.panels import public_panel_for
from gui.models.pills import pill_of
from gui.style import theme
from gui.style.theme import px
from gui.table.players.backdrop import Backdrop
from gui.table.players.cards import ClocksCard, CluesCard, TitleCard
from gui.table.players.own_theme import OwnTheme
from gui.table.players.page import PageText
from gui.table.players.party import PartyStrip
from gui.table.players.roll import RollCard
from gui.widgets import painting
from gui.widgets.fitted import Fitted
from gui.widgets.keys import full_screen_key
from gui.widgets.screens import window_room

# Lengths and fonts are given for a window of this size, and follow the real one.
_DRAWN_FOR = QSize(1366, 740)
_MARGIN, _GAP = 18, 12
# The widths of a card at the side, of a card in the middle, and of a page of text.
_SIDE, _MIDDLE, _TEXT = 390, 640, 1000
_PIN_ZOOM = 1.35
_TURNS: dict[int, int] = {Qt.Key.Key_Right: 1, Qt.Key.Key_Space: 1, Qt.Key.Key_Left: -1}
_Pictures = Callable[[str], QPixmap | None]
_TOP, _BOTTOM = Qt.AlignmentFlag.AlignTop, Qt.AlignmentFlag.AlignBottom
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_ACROSS = Qt.AlignmentFlag.AlignHCenter


def _align(card: QWidget, room: QRect, side: Qt.AlignmentFlag) -> None:
    card.setGeometry(QStyle.alignedRect(Qt.LayoutDirection.LeftToRight, side, card.size(), room))


class PlayersScreen(QWidget):
    """The page's picture has the screen, above a strip for the party. The rest are cards over it."""

    closed = Signal()

    def __init__(self, game: AnyGame, portrait: _Pictures, picture: _Pictures | None = None) -> None:
        """It is given public values alone, and cannot reach the library."""
        super().__init__()
        self.setProperty("public", True)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.view: ScreenView | None = None
        self._scale = 1.0
        theme.set_game(self, game)
        self._theme = OwnTheme(self, theme.DARK)
        self.backdrop = Backdrop(picture or portrait)
        self.title = TitleCard()
        self.clues = CluesCard()
        self.page = PageText()
        self.clocks = ClocksCard()
        self.panel = public_panel_for(game)
        self.roll = RollCard()
        self.party = PartyStrip(portrait)
        for part in (self.title, self.clues, self.page, self.clocks, self.panel, self.roll, self.party):
            if part:
                part.setParent(self)
        self.setMinimumSize(_DRAWN_FOR * 0.4)
        self.resize(QSize(px(1200), px(700)).boundedTo(window_room(self)))

    def set_colours(self, colours: theme.Colours) -> None:
        self._theme.set_colours(colours)
        for card in self.findChildren(Fitted):
            card.refit()
        self._arrange()

    def show_view(self, view: ScreenView, tumble: bool = False) -> None:
        """With `tumble`, dice that were just thrown turn before they settle."""
        if view == self.view:
            return
        self.view, table, roll_before = view, view.table, self.roll.entry
        self.setWindowTitle(f"{excerpt(table.name)} — {say('Players’ screen')}")
        self.backdrop.show_picture(view.page.picture if view.page else "")
        self.backdrop.pills = [pill_of(pin, page) for pin, page in view.pins]
        self.setAccessibleDescription(", ".join(pill.name for pill in self.backdrop.pills))
        self.title.show_title(view)
        self.clues.show_clues(tuple(clue for clue in table.clues if clue != view.page))
        self.page.show_page(view.page)
        self.clocks.show_clocks(table.clocks, table.in_common)
        if self.panel:
            self.panel.show_table(table.table)
        self.roll.show_roll(view)
        self.party.show_party(table.party)
        self._arrange()
        if tumble:
            self.roll.tumble_from(roll_before)

    @property
    def _zoom(self) -> float:
        """The window's size alone sets the size of the text here."""
        return self._scale * 100 / px(100)

    def _length(self, drawn: float) -> int:
        return round(drawn * self._scale)

    def _place(
        self,
        card: Fitted,
        room: QRect,
        side: Qt.AlignmentFlag,
        width: float,
        share: float = 1,
        zoom: float = 1,
    ) -> None:
        """At that side of `room`, within that share of its height. Takes that height out of `room`."""
        size = QSize(min(room.width(), self._length(width)), round(room.height() * share))
        card.fit_within(size.expandedTo(QSize(20, 20)), self._zoom * zoom)
        _align(card, room, side)
        if side & _TOP:
            room.setTop(card.geometry().bottom() + self._length(_GAP))
        elif side & _BOTTOM:
            room.setBottom(card.y() - self._length(_GAP))

    def _arrange(self) -> None:
        if self.view is None or not self.isVisible():
            return
        self._scale = min(self.width() / _DRAWN_FOR.width(), self.height() / _DRAWN_FOR.height())
        table, board = self.view.table, self.panel if self.panel and self.panel.in_play else None
        self.party.setVisible(bool(table.party))
        self.clocks.setVisible(self.clocks.count > 0)
        self.clues.setVisible(bool(self.clues.clues))
        self.page.setVisible(bool(self.page.blocks))
        self.roll.setVisible(self.roll.entry is not None)
        if self.panel:
            self.panel.setVisible(self.panel.in_play)
        stage, margin = self.rect(), self._length(_MARGIN)
        with theme.using(self._theme.colours):
            if table.party:
                self.party.fit_within(QSize(self.width(), self.height() // 5), self._zoom)
                _align(self.party, stage, _BOTTOM)
                stage.setBottom(self.party.y() - 1)
            # What has the middle: the page, a board of cards, or else whatever is under way.
            central = board if board and (board.wide or not self.view.page) else None
            lone = self.roll if self.roll.entry and not (central or self.view.page) else central
            free = stage.adjusted(margin, margin, -margin, -margin)
            self._fill_side(free, [card for card in (self.roll, board) if card and card is not lone])
            self._fill_middle(stage, free, lone)
        self.update()

    def _fill_side(self, free: QRect, cards: list[Fitted]) -> None:
        """The clocks hang from the top right corner and `cards` stand on the bottom one, out of `free`."""
        cards, side = [card for card in cards if card.isVisible()], QRect(free)
        if self.clocks.count:
            width = _SIDE * (2.2 if self.clocks.columns > 1 else 1)
            self._place(self.clocks, side, _TOP | _RIGHT, width, 0.3 if cards or width > _SIDE else 1)
        for card in cards:
            self._place(card, side, _BOTTOM | _RIGHT, _SIDE, 1 if card is cards[-1] else 0.7)
        if cards or (self.clocks.count and self.clocks.columns == 1):
            free.setRight(free.right() - self._length(_SIDE + _MARGIN))

    def _fill_middle(self, stage: QRect, free: QRect, lone: Fitted | None) -> None:
        """The title and the clues hang from the top left corner. The page and `lone` share what is left."""
        pictured, corner = self.backdrop.picture is not None, QRect(free)
        if self.clocks.count:
            corner.setRight(min(free.right(), self.clocks.x() - self._length(_GAP)))
        words_alone = not (lone or pictured)
        self.title.set_look("card" if pictured else "bare", centred=words_alone)
        if not words_alone:
            self._place(self.title, corner, _TOP | _LEFT, _MIDDLE, 0.25)
        if self.clues.clues:
            self._place(self.clues, corner, _TOP | _LEFT, _SIDE, 0.3)
        under_clocks = self.clocks.geometry().bottom() + self._length(_GAP) if self.clocks.columns > 1 else 0
        free.setTop(max(corner.top(), under_clocks))
        if words_alone:
            self._place_words(stage, free)
        elif lone and not (pictured or self.page.blocks):
            self._place(lone, free, painting.CENTRE, _DRAWN_FOR.width() if lone.wide else _MIDDLE, zoom=1.4)
            self._centre([lone], stage)
        else:
            self._place_page(QRect(free), lone, pictured)
        self._place_picture(stage, free)

    def _place_words(self, stage: QRect, free: QRect) -> None:
        """A large title, and under it the page's text if there is one."""
        room, text = QRect(free), bool(self.page.blocks)
        self._place(self.title, room, _TOP | _ACROSS, _TEXT, 0.25 if text else 1, 1.5 if text else 2.2)
        if text:
            self.page.fit_within(
                room.size().boundedTo(QSize(self._length(_TEXT), room.height())), self._zoom, compact=False
            )
            _align(self.page, room, _TOP | _ACROSS)
        for area in (free, stage):
            self._centre([self.title, self.page] if text else [self.title], area)

    def _place_page(self, room: QRect, board: Fitted | None, pictured: bool) -> None:
        """The board stands at the bottom left, and the page's text beside it."""
        if board:
            width = room.width() / self._scale * (0.62 if self.page.blocks else 1)
            self._place(board, QRect(room), _BOTTOM | _LEFT, width, 0.8 if pictured else 1)
            room.setLeft(board.geometry().right() + self._length(_GAP))
        if self.page.blocks:
            width = min(room.width(), self._length(_SIDE if pictured else _TEXT))
            self.page.fit_within(QSize(width, room.height()), self._zoom, compact=True)
            _align(self.page, room, _BOTTOM | _LEFT)

    def _centre(self, cards: Sequence[QWidget], area: QRect) -> None:
        """Moves them together to the middle of the area, unless another card is in the way."""
        around = reduce(QRect.united, (card.geometry() for card in cards))
        shift = area.center() - around.center()
        others = (one for one in self.children() if isinstance(one, QWidget) and one not in cards)
        if not any(one.isVisible() and one.geometry().intersects(around.translated(shift)) for one in others):
            for card in cards:
                card.move(card.pos() + shift)

    def _place_picture(self, stage: QRect, free: QRect) -> None:
        """Small cards lie over it, but not a long text nor a full side. It leans away from the side."""
        room = QRect(stage)
        side = (one for one in (self.clocks, self.panel, self.roll) if one and one.isVisible())
        if sum(one.height() for one in side if one.x() > free.right()) > stage.height() * 0.8:
            room.setRight(free.right())
        if self.page.blocks and self.page.height() > stage.height() // 3 and self.page.x() == free.left():
            room.setLeft(self.page.geometry().right() + self._length(_MARGIN))
        middle = (room.left() + free.right() + self._length(_MARGIN)) // 2
        self.backdrop.pill_zoom = self._zoom * _PIN_ZOOM
        self.backdrop.place(stage, room, middle)
        # No card hides a pin: the map steps aside, the way that leaves it the largest.
        cards = [one.geometry() for one in self.children() if isinstance(one, QWidget) and one.isVisible()]
        while card := next(filter(self.backdrop.has_pin_under, cards), None):
            cards.remove(card)
            room = self.backdrop.best_beside(card, room)
            self.backdrop.place(stage, room, middle)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.painting(self) as painter:
            painting.fill(painter, self.rect(), theme.colours().page)
            self.backdrop.paint(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        asked = QKeySequence(event.keyCombination()) == full_screen_key()
        if asked or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._toggle_full_screen()
        elif turn := _TURNS.get(event.key()):
            self.page.turn(turn)
