"""The Extended Trouble on the players' screen."""

from core.games.loop import GAME, trouble
from core.rules.game import AnyTable
from gui.games.loop.trouble import kid_line, summary
from gui.games.panels import PlayersPanel
from gui.widgets.layouts import STRETCH, column, empty


class PublicPanel(PlayersPanel):
    def __init__(self) -> None:
        super().__init__()
        self._body = column(gap=6, margin=12)
        self.setLayout(self._body)

    def show_table(self, table: AnyTable) -> None:
        own = GAME.own(table)
        current = trouble.current(own)
        empty(self._body)
        self.setVisible(current is not None)
        if current:
            title, gauge, standing = summary(own, current, 20)
            lines = (kid_line(current, kid, 17) for kid in own.characters if kid.id in current.kids)
            self._body.addLayout(column(title, gauge, *lines, standing, STRETCH, gap=6))
