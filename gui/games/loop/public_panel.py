"""The Extended Trouble, a contest and the Lead pool, on the players' screen."""

from core.games.loop import GAME, contest, lead, trouble
from core.rules.game import AnyTable
from gui.games.loop.shared_play import contest_summary, lead_line, score_line
from gui.games.loop.trouble import kid_line, summary
from gui.games.panels import PlayersPanel
from gui.widgets.layouts import column, empty


class PublicPanel(PlayersPanel):
    def __init__(self) -> None:
        super().__init__()
        self._body = column(gap=18, margin=12)
        self.setLayout(self._body)

    def show_table(self, table: AnyTable) -> None:
        own = GAME.own(table)
        current, duel, pool = trouble.current(own), contest.current(own), lead.current(own)
        empty(self._body)
        self.setVisible(any((current, duel, pool)))
        if current:
            title, gauge, standing = summary(own, current, 20)
            lines = (kid_line(current, kid, 17) for kid in own.characters if kid.id in current.kids)
            self._body.addLayout(column(title, gauge, *lines, standing, gap=6))
        if duel:
            heading, verdict = contest_summary(own, duel, 20)
            scores = (score_line(own, duel, kid, 17) for kid in duel.kids)
            self._body.addLayout(column(heading, *scores, verdict, gap=6))
        if pool:
            self._body.addLayout(lead_line(own, pool, 20))
        self._body.addStretch(1)
