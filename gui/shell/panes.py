"""The window's three panes: the roster, the page of what is selected, and the log."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QWidget

from gui.log.side_pane import SidePane
from gui.style.theme import px
from gui.widgets.frames import Frame, Splitter
from gui.widgets.layouts import column

if TYPE_CHECKING:
    from gui.log.panel import LogPanel
    from gui.shell.left_pane.panel import RosterPanel


class Panes(Splitter):
    """The roster and the log are made on first use, so that the first paint does not wait for them."""

    def __init__(self, make_roster: Callable[[], "RosterPanel"], make_log: Callable[[], "LogPanel"]) -> None:
        super().__init__()
        self._make_roster, self._make_log = make_roster, make_log
        self._left_column = column(gap=0)
        self._left, self.pages, self.side = Frame("side", self._left_column), QStackedWidget(), SidePane()
        self._left.setMinimumWidth(px(150))
        self.side.setMinimumWidth(px(170))
        for pane in (self._left, self.pages, self.side):
            self.addWidget(pane)
        self.setStretchFactor(1, 1)
        self.setCollapsible(1, False)

    @cached_property
    def roster(self) -> "RosterPanel":
        from gui.widgets.lists.current_row import CurrentRowSpeaker

        CurrentRowSpeaker(self)
        roster = self._make_roster()
        self._left_column.addWidget(roster)
        roster.show()
        return roster

    @cached_property
    def log(self) -> "LogPanel":
        log = self._make_log()
        self.side.add_log(log)
        return log

    def give_way_to(self, page: QWidget) -> None:
        """Hides the panes, and shows that page in their place."""
        around = self.parentWidget()
        layout = around.layout() if around else None
        assert isinstance(layout, QBoxLayout)
        self.hide()
        layout.insertWidget(layout.indexOf(self), page)
        page.show()

    def come_back(self) -> None:
        self.show()
        # Qt would put the keyboard in the name, where a stray key renames.
        self.setFocus()

    def restore(self, settings: QSettings, width: int) -> None:
        saved = settings.value("window/panes")
        if not (isinstance(saved, QByteArray) and self.restoreState(saved)):
            left, right = min(px(220), width // 4), min(px(250), width // 5) if width >= px(900) else 0
            self.setSizes([left, width - left - right, right])

    def remember(self, settings: QSettings) -> None:
        settings.setValue("window/panes", self.saveState())

    def _index_of(self, pane: "RosterPanel | LogPanel") -> int:
        return self.indexOf(self.side if pane is self.log else self._left)

    def toggle(self, pane: "RosterPanel | LogPanel") -> None:
        sizes, index = self.sizes(), self._index_of(pane)
        wanted = 0 if sizes[index] else px(230)
        sizes[1] += sizes[index] - wanted
        sizes[index] = wanted
        self.setSizes(sizes)

    def open(self, pane: "RosterPanel | LogPanel") -> None:
        if not self.sizes()[self._index_of(pane)]:
            self.toggle(pane)

    def focus_search(self, pane: "RosterPanel | LogPanel") -> None:
        self.open(pane)
        pane.search.setFocus()
        pane.search.selectAll()
