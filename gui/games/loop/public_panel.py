"""The Extended Trouble, a contest and the Lead pool, on the players' screen."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from core.games.loop import LoopGame
from core.games.loop.group import contest, lead, trouble
from core.games.loop.group.contest import Contest
from core.games.loop.state import LoopTable, Trouble
from core.model.text import DisplayText, join, tr
from core.rules.game import AnyTable
from gui.games.loop.shared_play import contest_summary, lead_line, score_of, trouble_summary
from gui.games.panels import PlayersPanel
from gui.style import theme
from gui.style.theme import px
from gui.widgets.fitted import stacked
from gui.widgets.labels import Label
from gui.widgets.layouts import STRETCH, LayoutItem, column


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
        own, size, small, gap = self._table, round(19 * zoom), theme.font(16 * zoom), round(5 * zoom)

        def scores(played: Contest | Trouble, names: Mapping[str, DisplayText]) -> Label:
            """A line for each score, with all those who have it."""
            by_score: dict[str, list[DisplayText]] = {}
            for kid, name in names.items():
                rolled = not played.awaits(kid) if isinstance(played, Contest) else played.share_of(kid)
                by_score.setdefault(str(score_of(played, kid) if rolled else tr("Still to roll")), []).append(
                    name
                )
            lines = (
                tr("{field}: {change}", field=score, change=join(who, ", "))
                for score, who in by_score.items()
            )
            return Label(join(lines, "\n"), "muted", small, wrap=True)

        if own and (current := trouble.on_screen(own)):
            title, gauge, standing = trouble_summary(variant, own, current, size)
            gauge.setFixedHeight(px(20 * zoom))
            standing.setFont(small)
            parts.append(
                column(title, gauge, standing, scores(current, trouble.named_kids(own, current)), gap=gap)
            )
        if own and (duel := contest.current(own)):
            heading, verdict = contest_summary(variant, own, duel, size)
            verdict.setFont(small)
            names = {kid: contest.name_of(variant, own, kid) for kid in duel.kids}
            parts.append(column(heading, verdict, scores(duel, names), gap=gap))
        if own and (pool := lead.on_screen(own)):
            parts.append(lead_line(own, pool, size))
        return stacked([STRETCH, *parts, STRETCH], zoom, gap=15)
