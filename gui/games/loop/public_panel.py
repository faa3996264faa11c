"""The Extended Trouble, a contest and the Lead pool, on the players' screen."""

from PySide6.QtWidgets import QWidget

from core.games.loop import LoopGame
from core.games.loop.group import contest, lead, trouble
from core.games.loop.state import LoopTable
from core.rules.game import AnyTable
from gui.games.loop.shared_play import contest_summary, lead_line, score_line, trouble_summary
from gui.games.panels import PlayersPanel
from gui.style.theme import px
from gui.widgets.layouts import STRETCH, LayoutItem, column, framed


class PublicPanel(PlayersPanel):
    game: LoopGame  # type: ignore[assignment]
    _table: LoopTable | None = None

    def show_table(self, table: AnyTable) -> None:
        own = self.game.own(table)
        if own != self._table:
            self._table = own
            self.in_play = any((trouble.on_screen(own), contest.current(own), lead.on_screen(own)))
            self.refit()

    def build(self, zoom: float) -> QWidget:
        parts: list[LayoutItem] = []
        variant = self.game.variant
        own, large, small, gap = self._table, round(30 * zoom), round(24 * zoom), round(8 * zoom)
        if own and (current := trouble.on_screen(own)):
            title, gauge, standing = trouble_summary(variant, own, current, large)
            gauge.setFixedHeight(px(44 * zoom))
            kids = trouble.named_kids(own, current).items()
            lines = (score_line(current, kid, name, small) for kid, name in kids)
            parts.append(column(title, gauge, *lines, standing, gap=gap))
        if own and (duel := contest.current(own)):
            heading, verdict = contest_summary(variant, own, duel, large)
            scores = (score_line(duel, kid, contest.name_of(variant, own, kid), small) for kid in duel.kids)
            parts.append(column(heading, *scores, verdict, gap=gap))
        if own and (pool := lead.on_screen(own)):
            parts.append(lead_line(own, pool, large))
        return framed(column(STRETCH, *parts, STRETCH, gap=3 * gap, margin=round(22 * zoom)))
