"""The players' screen: a second, read-only window for a projector or a screen share."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QMouseEvent, QPixmap
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from core.model.documents import Clock, shown_name
from core.model.text import excerpt, join, say, tr
from core.public.table import PublicCard, PublicTable
from gui.games.panels import public_panel_for
from gui.roll.display import RollDisplayView
from gui.style import theme
from gui.style.theme import px
from gui.widgets.avatar import Avatar
from gui.widgets.frames import Frame, scrolling
from gui.widgets.keys import full_screen_key
from gui.widgets.labels import Label
from gui.widgets.layouts import STRETCH, Flow, column, empty, framed, row
from gui.widgets.pie import Pie
from gui.widgets.screens import window_room


class PlayersScreen(QWidget):
    closed = Signal()

    def __init__(self, game_id: str, picture: Callable[[str], QPixmap | None]) -> None:
        """It is given public values alone, and cannot reach the library."""
        super().__init__()
        self.setProperty("public", True)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._picture = picture
        self._shown: PublicTable | None = None
        theme.set_game(self, game_id)
        self._title = Label(ink="muted", font=theme.font(15, bold=True, capitals=True))
        self.heading = Label(font=theme.font(28, bold=True))
        self.stake = Label(ink="muted", font=theme.font(19), wrap=True)
        self.stage = RollDisplayView(1.5)
        self._party = QGridLayout()
        self._party.setSpacing(px(10))
        self._clocks = Flow(14)
        self.panel = public_panel_for(game_id)
        last_roll = column(self.heading, self.stake, (self.stage, 1), gap=6)
        middle = row((last_roll, 5), *([(self.panel, 4)] if self.panel else []), gap=16)
        page = column(self._title, (middle, 1), self._clocks, self._party, gap=10, margin=16)
        self.setLayout(column(scrolling(framed(page))))
        self.resize(QSize(px(1200), px(700)).boundedTo(window_room(self)))

    def show_table(self, table: PublicTable) -> None:
        if table == self._shown:
            return
        self._shown = table
        self.setWindowTitle(f"{excerpt(table.name)} — {say('Players’ screen')}")
        self._title.setText(str(table.name))
        self.heading.tell(table.roll.heading if table.roll else "")
        self.stake.tell(excerpt(table.roll.stake, 200) if table.roll else "")
        if table.roll:
            self.stage.show_roll(replace(table.roll.display, breakdown="", tags=()))
        else:
            self.stage.show_message(tr("No one has rolled yet."))
        if self.panel:
            self.panel.show_table(table.table)
        empty(self._party)
        for index, character in enumerate(table.party):
            self._party.addWidget(self._character(character, len(table.party) > 4), *divmod(index, 4))
        empty(self._clocks)
        for clock in table.clocks:
            self._clocks.addWidget(self._clock(clock))

    def _character(self, character: PublicCard, crowded: bool) -> QWidget:
        """No one scrolls a projector, so a large party gets smaller cards."""
        avatar = Avatar(26 if crowded else 44)
        avatar.show_character(str(character.name), self._picture(character.portrait))
        names = column(Label(character.name, font=theme.font(16 if crowded else 18, bold=True)), gap=0)
        if character.summary and not crowded:
            names.addWidget(Label(character.summary, "muted"))
        state = Label(join(character.lines), font=theme.font(14 if crowded else 16), wrap=True)
        made = Frame(
            "card", column(row(avatar, (names, 1)), state, STRETCH, gap=3, margin=8 if crowded else 12)
        )
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        return made

    def _clock(self, clock: Clock) -> QWidget:
        pie = Pie(60)
        pie.show_clock(clock.filled, clock.size)
        pie.setAccessibleName(str(shown_name(clock.name)))
        name = Label(excerpt(shown_name(clock.name), 40), font=theme.font(17, bold=True))
        progress = Label(
            tr("{filled} of {size}", filled=clock.filled, size=clock.size), "muted", theme.font(15)
        )
        return framed(row(pie, (column(STRETCH, name, progress, STRETCH, gap=0), 1), gap=12))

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
