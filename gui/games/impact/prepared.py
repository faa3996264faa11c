"""What the panel shows with no Challenge on the table: those prepared, and a way to make one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.games.impact.challenge import gm_actions, log_text
from core.games.impact.state import ImpactTable
from core.model.text import join, tr
from gui.games.impact.menus import Do
from gui.style import theme
from gui.widgets.buttons import Button
from gui.widgets.frames import card
from gui.widgets.labels import Label, heading, small
from gui.widgets.layouts import STRETCH, column, empty, row


class PreparedChallenges(QWidget):
    def __init__(self, do: Do, show: Callable[[str], object]) -> None:
        super().__init__()
        self._do, self._show = do, show
        self._shown: object = None
        self.new = Button(tr("New Challenge…"), partial(do, "new"), icon="plus")
        self._about = small(
            tr(
                "An obstacle, a fight or a race that takes more than one roll. "
                "Lay its cards now, or ahead of the game."
            )
        )
        self._list = column(gap=8)
        self.setLayout(
            column(row(heading(tr("Challenges")), STRETCH, self.new), self._about, self._list, STRETCH)
        )

    def show_table(self, table: ImpactTable) -> None:
        prepared = table.own_state.prepared
        self._about.setVisible(not prepared)
        if prepared == self._shown:
            return
        self._shown = prepared
        empty(self._list)
        for one in prepared:
            title = log_text.title(one)
            view = Button(tr("See the cards"), partial(self._show, one.id))
            start = Button(tr("Put on the table"), partial(self._do, "start", challenge=one.id), "primary")
            start.set_available(gm_actions.why_no_start(table, one))
            for button in (view, start):
                button.setAccessibleName(str(join((button.words, title))))
            words = column(
                Label(title, font=theme.font(bold=True), wrap=True), small(log_text.tally(one)), gap=1
            )
            self._list.addWidget(card(row((words, 1), view, start)))
