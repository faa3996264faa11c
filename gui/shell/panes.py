"""The window's three panes: the roster, the page of what is selected, and the log."""

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QStackedWidget

from gui.log.panel import LogPanel
from gui.log.side_pane import SidePane
from gui.roster.panel import RosterPanel
from gui.style.theme import px
from gui.widgets.frames import Splitter
from gui.widgets.screen_reader import CurrentRowSpeaker


class Panes(Splitter):
    def __init__(self, roster: RosterPanel, log: LogPanel) -> None:
        super().__init__()
        self.roster, self.pages, self.log = roster, QStackedWidget(), log
        self.side = SidePane(log)
        for pane in (roster, self.pages, self.side):
            self.addWidget(pane)
        self.setStretchFactor(1, 1)
        self.setCollapsible(1, False)
        CurrentRowSpeaker(self)

    def restore(self, settings: QSettings, width: int) -> None:
        saved = settings.value("window/panes")
        if not (isinstance(saved, QByteArray) and self.restoreState(saved)):
            left, right = min(px(220), width // 4), min(px(250), width // 5) if width >= px(900) else 0
            self.setSizes([left, width - left - right, right])

    def remember(self, settings: QSettings) -> None:
        settings.setValue("window/panes", self.saveState())
        self.roster.remember()

    def _index_of(self, pane: RosterPanel | LogPanel) -> int:
        return self.indexOf(self.side if pane is self.log else pane)

    def toggle(self, pane: RosterPanel | LogPanel) -> None:
        sizes, index = self.sizes(), self._index_of(pane)
        wanted = 0 if sizes[index] else px(230)
        sizes[1] += sizes[index] - wanted
        sizes[index] = wanted
        self.setSizes(sizes)

    def focus_search(self, pane: RosterPanel | LogPanel) -> None:
        if not self.sizes()[self._index_of(pane)]:
            self.toggle(pane)
        pane.search.setFocus()
        pane.search.selectAll()
