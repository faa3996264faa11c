"""The Challenge on the players' screen."""

from typing import cast

from PySide6.QtWidgets import QWidget

from core.games.impact import ImpactGame
from core.games.impact.challenge import view
from core.games.impact.state import ImpactTable
from core.games.impact.terms import dice_name
from core.model.text import DisplayText, excerpt, join, percent, tr
from core.rules.game import AnyTable
from gui.games.impact.cards import CardRows
from gui.games.impact.verdict import Verdict
from gui.games.panels import PlayersPanel
from gui.style import theme
from gui.widgets.labels import Label
from gui.widgets.layouts import STRETCH, column, framed

# At a zoom of 1, how much larger the cards are than on the GM's table, and the scale of the words.
_CARD_ZOOM, _WORDS_ZOOM = 1.5, 0.85


def surpass_words(shown: view.ChallengeView) -> DisplayText:
    return join((tr("Surpass"), dice_name(shown.surpass_dice), percent(shown.surpass_chance)))


class PublicPanel(PlayersPanel):
    wide = hugs = True
    _shown: view.ChallengeView | None = None

    @property
    def rows(self) -> CardRows | None:
        return self.findChild(CardRows)

    def show_table(self, table: AnyTable) -> None:
        own = cast(ImpactTable, table)
        challenge = own.state.challenge if own.state else None
        shown = view.of_challenge(cast(ImpactGame, self.game).variant, own, challenge) if challenge else None
        if shown != self._shown:
            self._shown, self.in_play = shown, shown is not None
            self.refit()

    def build(self, zoom: float) -> QWidget:
        # As room runs short, the cards give way faster than the words around them.
        words = self.largest_zoom**0.5 * zoom**0.5 * _WORDS_ZOOM
        title = Label(font=theme.title_font(28 * words), wrap=True)
        standing = Label(ink="muted", font=theme.font(19 * words), wrap=True)
        turn = Label(font=theme.font(23 * words, bold=True), wrap=True)
        moves = Label(font=theme.font(19 * words), wrap=True)
        rows, verdict = CardRows(), Verdict(1.6 * words)
        parts = (title, standing, STRETCH, rows, STRETCH, turn, moves, verdict)
        body = framed(column(*parts, gap=round(5 * words), margin=round(20 * words)))
        if shown := self._shown:
            title.tell(excerpt(shown.title, 120))
            going = join((shown.tally, shown.standing, surpass_words(shown)))
            standing.tell(shown.standing if shown.result else going)
            rows.show_rows(shown.rows, _CARD_ZOOM * zoom, shown.columns)
            turn.tell(shown.turn.heading if shown.turn else "")
            earned = shown.turn.moves if shown.turn else ()
            moves.tell(join(str(move.label).replace(" ", "\u00a0") for move in earned))
            verdict.show_view(shown)
        return body
