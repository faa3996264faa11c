"""The players' screen: a second, read-only window for a projector or a screen share."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QMouseEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from core.model.text import excerpt, join, say
from core.public.screen import ScreenView
from core.rules.game import AnyGame
from gui.games.panels import public_panel_for
from gui.style import theme
from gui.style.theme import px
from gui.table.players.page import PageDisplay
from gui.table.players.roll import RollCard
from gui.table.players.strips import ClockStrip, PartyStrip, lines_for
from gui.widgets.keys import full_screen_key
from gui.widgets.labels import Label
from gui.widgets.screens import window_room

# Lengths and fonts are given for a window of this size, and follow the real one.
_DRAWN_FOR = QSize(1366, 740)
_MARGIN, _GAP, _TITLE = 20, 14, 24
_PARTY_LINE, _CLOCK_LINE = 70, 62
# How the width is shared among those that are on show.
_PAGE_SHARE, _PANEL_SHARE, _ROLL_SHARE = 7, 8, 5
_TURNS: dict[int, int] = {Qt.Key.Key_Right: 1, Qt.Key.Key_Space: 1, Qt.Key.Key_Left: -1}
_Pictures = Callable[[str], QPixmap | None]


class PlayersScreen(QWidget):
    closed = Signal()

    def __init__(self, game: AnyGame, portrait: _Pictures, picture: _Pictures | None = None) -> None:
        """It is given public values alone, and cannot reach the library."""
        super().__init__()
        self.setProperty("public", True)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.view: ScreenView | None = None
        theme.set_game(self, game)
        self.title = Label(ink="muted")
        self.page = PageDisplay(picture or portrait)
        self.panel = public_panel_for(game)
        self.roll = RollCard()
        self.clocks = ClockStrip()
        self.party = PartyStrip(portrait)
        for part in (self.title, self.page, self.panel, self.roll, self.clocks, self.party):
            if part:
                part.setParent(self)
        self.setMinimumSize(_DRAWN_FOR * 0.4)
        self.resize(QSize(px(1200), px(700)).boundedTo(window_room(self)))

    def show_view(self, view: ScreenView, tumble: bool = False) -> None:
        """With `tumble`, dice that were just thrown turn before they settle."""
        if view == self.view:
            return
        self.view, table = view, view.table
        self.setWindowTitle(f"{excerpt(table.name)} — {say('Players’ screen')}")
        self.title.setText(str(join((excerpt(table.name), excerpt(view.scene, 120)))))
        if self.panel:
            self.panel.show_table(table.table)
        self.clocks.show_clocks(table.clocks, table.in_common)
        self.party.show_party(table.party)
        self._arrange()
        self.roll.show_roll(view, tumble)

    def _arrange(self) -> None:
        """Gives each part its room, which the part then fills as best it can."""
        if (view := self.view) is None:
            return
        scale = min(self.width() / _DRAWN_FOR.width(), self.height() / _DRAWN_FOR.height())
        # The window's size alone sets the size of the text here.
        zoom = scale * 100 / px(100)
        margin, gap = round(_MARGIN * scale), round(_GAP * scale)
        room = self.rect().adjusted(margin, gap, -margin, -gap)
        self.title.setFont(theme.font(17 * zoom, bold=True, capitals=True))
        self.title.setGeometry(room.left(), room.top(), room.width(), round(_TITLE * scale))
        room.setTop(self.title.geometry().bottom() + gap * 2 // 3)
        for strip, count, line in (
            (self.party, len(view.table.party), _PARTY_LINE),
            (self.clocks, len(view.table.clocks) + len(view.table.in_common), _CLOCK_LINE),
        ):
            height = round(line * scale * lines_for(count) ** 0.9)
            strip.largest_zoom = zoom
            strip.setGeometry(room.left(), room.bottom() + 1 - height, room.width(), height)
            strip.setVisible(count > 0)
            strip.fit()
            room.setBottom(room.bottom() - (height + gap if count else 0))
        shares: dict[QWidget, int] = {self.page: _PAGE_SHARE} if view.page else {}
        if self.panel and self.panel.in_play:
            shares[self.panel] = _PANEL_SHARE
        if view.prepared or view.table.roll or not shares:
            shares[self.roll] = _ROLL_SHARE
        self.roll.largest_zoom = zoom * (1.4 if len(shares) == 1 else 1)
        if self.panel:
            self.panel.largest_zoom = zoom
        left, width = room.left(), room.width() - margin * (len(shares) - 1)
        for part, share in shares.items():
            part.setGeometry(left, room.top(), width * share // sum(shares.values()), room.height())
            left += part.width() + margin
        self.page.show_page(view.page, zoom)
        self.page.setVisible(self.page in shares)
        for card in (self.panel, self.roll):
            if card:
                card.setVisible(card in shares)
                card.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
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
