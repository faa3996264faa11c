"""A move being put together on the board, one card at a time. Nothing has moved until it is complete."""

from msgspec import Struct
from msgspec.structs import replace

from core.games.impact.challenge import moves
from core.games.impact.challenge.moves import Move
from core.games.impact.state import Challenge
from core.model.text import DisplayText, join, tr, trn


class Picking(Struct, frozen=True):
    challenge: Challenge
    # The moves that the oldest waiting outcome allows.
    offered: tuple[Move, ...] = ()
    move: Move | None = None
    cards: tuple[str, ...] = ()
    # The card to pick is that of a Péripétie, and the waiting move is put off.
    peripetie: bool = False

    @classmethod
    def start(cls, challenge: Challenge) -> "Picking":
        """With no card picked. Where only one move is allowed and it takes cards, it is chosen."""
        waiting = challenge.earned and not challenge.result
        offered = moves.offered(challenge, challenge.earned[0]) if waiting else ()
        return cls(challenge, offered, offered[0] if len(offered) == 1 and offered[0].shifts else None)

    def _implied(self) -> dict[str, Move | None]:
        return {} if self.move else moves.implied(self.challenge, self.offered, self.cards)

    @property
    def pickable(self) -> tuple[str, ...] | None:
        """The ids of the cards that can be picked next. None when no card is asked for."""
        if self.peripetie:
            return moves.pickable(self.challenge, moves.REVEAL_ONE)
        if self.move:
            return moves.pickable(self.challenge, self.move, self.cards)
        return tuple(self._implied()) or None

    @property
    def complete(self) -> bool:
        return self.move is not None and not self.pickable

    def with_move(self, move: Move) -> "Picking":
        """Takes its cards too, if it leaves no choice. Choosing the chosen move again drops it."""
        cards = moves.only_cards(self.challenge, move)
        if move == self.move and not cards:
            return self.start(self.challenge)
        return Picking(self.challenge, self.offered, move, tuple(cards))

    def with_card(self, card_id: str) -> "Picking":
        """Chooses the move too, if this card settles it."""
        return replace(self, move=self._implied().get(card_id, self.move), cards=(*self.cards, card_id))

    @property
    def advice(self) -> DisplayText:
        """What to do next."""
        if self.peripetie:
            return tr("Pick the hidden card that it reveals.")
        advice = tr("Choose a move.") if self.offered else tr("No move is left for this outcome.")
        if self.move or self.cards:
            advice = tr("Pick the second card.") if self.cards else tr("Pick a card.")
        elif moves.DISCARD_HIDDEN in (implied := self._implied()).values():
            advice = tr(
                "A click on a hidden card discards it. "
                "For another move, start with a visible card, or choose the move."
            )
        elif implied:
            advice = tr("Pick a card, or choose a move first.")
        elif self.offered == (moves.BONUS_DIE,):
            advice = tr("No card can be discarded: the complication stays, and gives a die.")
        queued = len(self.challenge.earned) - 1
        more = trn("{n} more move is waiting.", "{n} more moves are waiting.", queued)
        return join((advice, more if queued else ""), " ")
