"""The Challenge on the players' screen."""

from collections.abc import Sequence
from math import ceil

from core.games.impact import GAME
from core.games.impact.challenge import view
from core.games.impact.terms import dice_name
from core.model.text import DisplayText, join, percent, tr
from core.rules.game import AnyTable
from gui.games.impact.cards import CardRows
from gui.games.impact.verdict import Verdict
from gui.games.panels import PlayersPanel
from gui.style import theme
from gui.widgets.labels import Label
from gui.widgets.layouts import STRETCH, column

_WIDEST = 600
_CARDS_A_LINE = 5


def _zoom(rows: Sequence[view.RowView], columns: bool) -> float:
    """No one scrolls a projector: the more lines of cards, the smaller they are."""
    if columns:
        return 1.15 if len(rows) <= 3 and max(len(row.cards) for row in rows) <= 3 else 0.8
    lines = sum(ceil(len(row.cards) / _CARDS_A_LINE) for row in rows)
    return 1.15 if lines <= 1 else 1 if lines == 2 else 0.8


def surpass_words(shown: view.ChallengeView) -> DisplayText:
    return join((tr("Surpass"), dice_name(shown.surpass_dice), percent(shown.surpass_chance)))


class PublicPanel(PlayersPanel):
    def __init__(self) -> None:
        super().__init__()
        theme.set_game(self, "impact")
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

    def show_table(self, table: AnyTable) -> None:
        own = GAME.own(table)
        challenge = own.state.challenge if own.state else None
        shown = view.of_challenge(own, challenge) if challenge else None
        self.setVisible(shown is not None)
        self.title.tell(shown.title if shown else "")
        rows = shown.rows if shown else ()
        columns = shown is not None and shown.columns
        self.rows.show_rows(rows, _zoom(rows, columns), columns)
        turn = shown.turn if shown else None
        self.turn.tell(turn.heading if turn else "")
        self.moves.tell(join(str(move.label).replace(" ", "\u00a0") for move in turn.moves) if turn else "")
        if shown:
            going = join((join((shown.tally, shown.standing)), surpass_words(shown)), "\n")
            self.standing.tell(shown.standing if shown.result else going)
            self.verdict.show_view(shown)
        else:
            self.standing.tell("")
