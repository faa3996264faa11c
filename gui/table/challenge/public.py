"""The Challenge on the players' screen. It is drawn from a view that holds no secret."""

from collections.abc import Sequence
from math import ceil

from core.games.impact.challenge import view
from core.games.impact.terms import dice_name
from core.library.store import LogScope
from core.text import Words, join, percent, tr
from core.workspace import Notice
from gui import theme
from gui.context import Context
from gui.table.challenge.cards import CardRows
from gui.table.challenge.verdict import Verdict
from gui.widgets.frames import Frame
from gui.widgets.labels import Label
from gui.widgets.layouts import STRETCH, column

_WIDEST = 600
_CARDS_A_LINE = 5


def _zoom(rows: Sequence[view.RowView]) -> float:
    """No one scrolls a projector: the more lines of cards, the smaller they are."""
    lines = sum(ceil(len(row.cards) / _CARDS_A_LINE) for row in rows)
    return 1.15 if lines <= 1 else 1 if lines == 2 else 0.8


def surpass_words(shown: view.View) -> Words:
    return join((tr("Surpass"), dice_name(shown.surpass_dice), percent(shown.surpass_chance)))


class PublicPanel(Frame):
    def __init__(self, context: Context, campaign_id: str) -> None:
        super().__init__()
        theme.set_game(self, "impact")
        self._context, self._campaign_id = context, campaign_id
        self.title = Label(font=theme.font(20, bold=True), wrap=True)
        self.standing = Label(ink="muted", font=theme.font(15), wrap=True)
        self.rows = CardRows()
        self.turn = Label(font=theme.font(18, bold=True), wrap=True)
        self.moves = Label(font=theme.font(15), wrap=True)
        self.verdict = Verdict(1.2)
        self.setMaximumWidth(theme.px(_WIDEST))
        self.setLayout(
            column(
                self.title,
                self.standing,
                self.rows,
                self.turn,
                self.moves,
                self.verdict,
                STRETCH,
                gap=5,
                margin=14,
            )
        )
        context.changed.connect(self._changed)
        self._refresh()

    def _changed(self, notice: Notice) -> None:
        if notice.patches or notice.everything:
            self._refresh()

    def _refresh(self) -> None:
        workspace, shown = self._context.workspace, None
        if workspace.find("campaign", self._campaign_id):
            shown = view.public(
                workspace.table(self._campaign_id), workspace.whole_log(LogScope(self._campaign_id))
            )
        # Shown before it has a parent, it would be a window of its own.
        if shown is None or self.parentWidget():
            self.setVisible(shown is not None)
        self.title.tell(shown.title if shown else "")
        rows = shown.rows if shown else ()
        self.rows.show_rows(rows, _zoom(rows))
        turn = shown.turn if shown else None
        self.turn.tell(turn.heading if turn else "")
        self.moves.tell(join(str(move.label).replace(" ", "\u00a0") for move in turn.moves) if turn else "")
        if shown:
            going = join((join((shown.tally, shown.standing)), surpass_words(shown)), "\n")
            self.standing.tell(shown.standing if shown.result else going)
            self.verdict.show_view(shown)
