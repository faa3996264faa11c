"""What the GM's panel and the players' both draw of a Trouble, a contest and the Lead pool."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from core.games.loop.group import contest, lead, trouble
from core.games.loop.group.contest import Contest
from core.games.loop.state import LeadPool, LoopTable, Trouble
from core.games.loop.variant import Variant
from core.model.text import DisplayText, join, say, tr, trn
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.labels import FocusLabel, Label
from gui.widgets.layouts import STRETCH, row


class _Gauge(QWidget):
    """A box for each success needed. Bought ones are outlined; a line marks the half."""

    def __init__(self, shown: Trouble) -> None:
        super().__init__()
        self._trouble = shown
        self.setFixedHeight(px(24))
        self.setAccessibleName(say("{filled} of {size}", filled=shown.total, size=shown.threat))

    def paintEvent(self, event: QPaintEvent) -> None:
        shown, accent = self._trouble, theme.accent(self)
        pitch = self.width() / shown.threat
        with painting.painting(self) as painter:
            for index in range(shown.threat):
                cell = QRectF(index * pitch + 2, 4, max(1, pitch - 4), self.height() - 8)
                if shown.rolled <= index < shown.total:
                    painting.box(painter, cell, 4, theme.faded(accent, 0.3), accent, 2)
                else:
                    painting.box(painter, cell, 4, accent if index < shown.rolled else theme.colours().line)
            half = QRectF(-(-shown.threat // 2) * pitch - 1, 0, 2, self.height())
            painting.box(painter, half, 1, theme.colours().ink)


def trouble_summary(
    variant: Variant, table: LoopTable, current: Trouble, size: int
) -> tuple[QLayout, QWidget, Label]:
    """The title, the gauge, and where the Trouble stands, in a font of that size."""
    font = theme.title_font(size)
    title = Label(join((tr("Extended Trouble"), current.name)), font=font, wrap=True)
    total = Label(tr("{filled} of {size}", filled=current.total, size=current.threat), font=font)
    standing = FocusLabel(
        trouble.explanation(variant, table, current), font=theme.font(size * 0.8, bold=True), wrap=True
    )
    return row((title, 1), total, gap=size), _Gauge(current), standing


def lead_line(table: LoopTable, pool: LeadPool, size: int) -> QBoxLayout:
    title = join((tr("Lead pool"), lead.leader_name(table, pool)))
    left = trn("{n} die of {size}", "{n} dice of {size}", pool.left, size=pool.dice)
    font = theme.title_font(size)
    return row((Label(title, font=font, wrap=True), 1), Label(left, font=font), gap=size)


def contest_summary(variant: Variant, table: LoopTable, current: Contest, size: int) -> tuple[Label, Label]:
    """The title, and where the contest stands, in a font of that size."""
    return (
        Label(tr("{kid} against {kid}", kid=variant.kid), font=theme.title_font(size)),
        FocusLabel(
            contest.explanation(variant, table, current), font=theme.font(size * 0.8, bold=True), wrap=True
        ),
    )


def score_of(played: Contest | Trouble, kid: str) -> DisplayText:
    if isinstance(played, Contest):
        count = None if played.awaits(kid) else played.total(kid)
    else:
        count = share.successes if (share := played.share_of(kid)) else None
    return tr("has not rolled") if count is None else trn("{n} success", "{n} successes", count)


def score_line(played: Contest | Trouble, kid: str, name: DisplayText, size: int) -> QBoxLayout:
    font = theme.font(size)
    return row(Label(name, font=font), Label(score_of(played, kid), "muted", font), STRETCH)
