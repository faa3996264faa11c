"""Where the one open roll is shown: in a dialog, or beside the GM's table."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget
from shiboken6 import isValid

from gui.context import Context
from gui.style.theme import px
from gui.widgets.layouts import holders_of

if TYPE_CHECKING:
    from core.play.rolls.active_roll import ActiveRoll
    from gui.roll.dialog import RollDialog
    from gui.roll.panel import RollPanel

# A roll beside the table: its width, and the least before it opens in a dialog instead.
_WIDTH, _LEAST = 896, 780
# In a window of this height, the dice and the odds are drawn larger.
_TALL = 900
# What the table needs next to a roll: to stay usable, and to keep four cards on a line beside another pane.
_TABLE_LEAST, _TABLE_EASY = 460, 700
# Qt's QWIDGETSIZE_MAX.
_NO_LIMIT = 2**24 - 1


def _width_in(room: int) -> int:
    return max(px(_LEAST), min(px(_WIDTH), room - px(_TABLE_LEAST)))


class RollHost(QObject):
    def __init__(self, context: Context, window: QWidget, splitter: QSplitter) -> None:
        """The splitter holds the roster, the pages and the log."""
        super().__init__(window)
        self._context = context
        self._window = window
        self._splitter = splitter
        # One for each game, kept: it opens sooner, and where the user left it.
        self._dialogs: dict[str, RollDialog] = {}
        # The same beside the table, by game and by whether the window is tall.
        self._panels: dict[tuple[str, bool], RollPanel] = {}
        # While a roll is beside the table: the panes' widths before it.
        self._sizes: list[int] = []
        # What had the keyboard before a roll opened beside the table, then each widget that holds it.
        self._focused: list[QWidget] = []
        self.panel: RollPanel | None = None
        context.roll_closing.connect(self.close)

    def open(self, rolling: "ActiveRoll", beside_table: bool) -> None:
        self.close()
        if beside_table and self._splitter.width() >= px(_LEAST + _TABLE_LEAST):
            self.panel = self._open_beside(rolling)
        else:
            dialog = self.dialog_for(rolling)
            self.panel = dialog.panel
            self.panel.show_roll(rolling)
            # Undo and Redo work from the dialog too.
            dialog.addActions(self._window.actions())
            dialog.show()
            dialog.activateWindow()
        self.panel.setFocus()

    def dialog_for(self, rolling: "ActiveRoll") -> "RollDialog":
        from gui.roll.dialog import RollDialog

        if rolling.game.id not in self._dialogs:
            self._dialogs[rolling.game.id] = dialog = RollDialog(self._context, self._window, rolling)
            dialog.panel.closed.connect(self._closed)
        return self._dialogs[rolling.game.id]

    def panel_for(self, rolling: "ActiveRoll") -> "RollPanel":
        """The one for beside the table. It is hidden, and has the size at which it opens."""
        from gui.roll.panel import RollPanel

        key = (rolling.game.id, self._window.height() >= px(_TALL))
        if key not in self._panels:
            self._panels[key] = RollPanel(self._context, rolling, beside_table=True, tall=key[1])
            self._panels[key].closed.connect(self._closed)
            self._panels[key].setParent(self._window)
            # Or the splitter shows it at once, and lays the table out for a width that it will not keep.
            self._panels[key].hide()
        # Its final size from the start, so that its options are placed only once.
        self._panels[key].setFixedSize(_width_in(sum(self._splitter.sizes())), self._splitter.height())
        return self._panels[key]

    def _open_beside(self, rolling: "ActiveRoll") -> "RollPanel":
        self._focused, self._sizes = holders_of(self._window.focusWidget()), self._splitter.sizes()
        panel = self.panel_for(rolling)
        panel.show_roll(rolling)
        pages = self._splitter.widget(1)
        layout = pages.layout() if pages else None
        assert layout is not None
        # The table waits until the log is shut too, or it would be laid out for each in turn.
        layout.setEnabled(False)
        self._splitter.insertWidget(2, panel)
        panel.show()
        self._splitter.setCollapsible(2, False)
        self._share(sum(self._sizes))
        layout.setEnabled(True)
        layout.invalidate()
        layout.activate()
        panel.setMinimumSize(0, 0)
        panel.setMaximumSize(_NO_LIMIT, _NO_LIMIT)
        self._splitter.installEventFilter(self)
        return panel

    def _share(self, room: int) -> None:
        """In a small window the roll takes the log's place, and the roster's too."""
        width = _width_in(room)
        spare = room - width - px(_TABLE_EASY)
        log = self._sizes[2] if spare >= self._sizes[2] else 0
        roster = self._sizes[0] if spare >= self._sizes[2] + self._sizes[0] else 0
        self._splitter.setSizes([roster, max(1, room - roster - width - log), width, log])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent) and event.size().width() != event.oldSize().width():
            self._share(event.size().width())
        return False

    def close(self) -> None:
        if self.panel:
            self.panel.leave()

    def hand_over(self) -> "ActiveRoll | None":
        """Puts the roll away as it stands, for another window to go on with."""
        rolling = self.panel.rolling if self.panel else None
        if self.panel:
            self.panel.put_away()
        return rolling

    def _closed(self) -> None:
        from PySide6.QtWidgets import QListView  # Slow to load, so not at start-up.

        panel, self.panel = self.panel, None
        if panel and self._sizes:
            self._splitter.removeEventFilter(self)
            panel.hide()
            panel.setParent(self._window)
            self._splitter.setSizes(self._sizes)
            self._sizes = []
            # Qt would give the keyboard to a search box; in the log, one more Enter would open an entry.
            # A game's panel replaces its buttons as a roll ends, and then takes the keyboard in their place.
            back = next((one for one in self._focused if isValid(one) and one.isVisible()), None)
            (back if back and not isinstance(back, QListView) else self._splitter).setFocus()
        elif panel:
            panel.window().hide()
