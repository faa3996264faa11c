"""What the GM's panel and the players' both draw of the Lead pool and of a contest."""

from PySide6.QtWidgets import QBoxLayout

from core.games.loop.group import contest, lead
from core.games.loop.group.contest import Contest
from core.games.loop.state import LeadPool, LoopTable
from core.model.text import DisplayText, join, tr, trn
from gui.style import theme
from gui.widgets.labels import FocusLabel, Label
from gui.widgets.layouts import STRETCH, row


def lead_line(table: LoopTable, pool: LeadPool, size: int) -> QBoxLayout:
    title = join((tr("Lead pool"), lead.leader_name(table, pool)))
    left = trn("{n} die of {size}", "{n} dice of {size}", pool.left, size=pool.dice)
    font = theme.font(size, bold=True)
    return row((Label(title, font=font, wrap=True), 1), Label(left, font=font))


def contest_summary(table: LoopTable, current: Contest, size: int) -> tuple[Label, Label]:
    """The title, and where the contest stands, in a font of that size."""
    return (
        Label(tr("Kid against Kid"), font=theme.font(size, bold=True)),
        FocusLabel(contest.explanation(table, current), font=theme.font(size - 2, bold=True), wrap=True),
    )


def score_of(current: Contest, kid: str) -> DisplayText:
    if current.awaits(kid):
        return tr("has not rolled")
    return trn("{n} success", "{n} successes", current.total(kid))


def score_line(table: LoopTable, current: Contest, kid: str, size: int) -> QBoxLayout:
    font = theme.font(size)
    result = score_of(current, kid)
    return row(Label(contest.name_of(table, kid), font=font), Label(result, "muted", font), STRETCH)
