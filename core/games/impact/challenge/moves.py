"""The moves that each outcome allows, and the cards that each can take."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from core.games.impact.challenge import board
from core.games.impact.state import Card, Challenge, Earned, Place
from core.games.impact.terms import SUCCESSES
from core.games.impact.variant import IMPACT
from core.model.errors import Refusal
from core.model.text import DisplayText, excerpt, tr

Shift = tuple[Place, Place]
_REVEAL: Shift = ("hidden", "visible")
_DISCARD: Shift = ("visible", "discarded")
_FOR_SIDE: Shift = ("visible", "side")


class Move(Struct, frozen=True):
    id: str
    label: DisplayText
    # One for each card: where it is taken from, and where it goes.
    shifts: tuple[Shift, ...] = ()
    # The id of the side that gets the card.
    side: str = ""


DISCARD_HIDDEN = Move("discard_hidden", tr("Discard 1 hidden"), (("hidden", "discarded"),))
DISCARD_ONE = Move("discard_one", tr("Discard 1 visible"), (_DISCARD,))
DISCARD_TWO = Move("discard_two", tr("Discard 2 visible"), (_DISCARD, _DISCARD))
REVEAL_ONE = Move("reveal_one", tr("Reveal 1 hidden"), (_REVEAL,))
REVEAL_TWO = Move("reveal_two", tr("Reveal 2 hidden"), (_REVEAL, _REVEAL))
DISCARD_AND_REVEAL = Move(
    "discard_and_reveal", tr("Discard 1 visible and reveal 1 hidden"), (_DISCARD, _REVEAL)
)
BONUS_DIE = Move("bonus_die", tr("+1 D6 on the next roll"))
TAKE = Move("take", tr("Take 1 visible"), (("visible", "players"),))
HIDE = Move("hide", tr("The Intrigueur hides 1 visible"), (("visible", "hidden"),))
SEIZE = Move("seize", tr("The Intrigueur takes 1 hidden"), (("hidden", "intrigueur"),))

_STRONG = (DISCARD_HIDDEN, DISCARD_TWO, REVEAL_TWO, DISCARD_AND_REVEAL)
_BY_OUTCOME = {
    "critical": _STRONG,
    "success": (DISCARD_ONE, REVEAL_ONE),
    "complication": (DISCARD_ONE,),
    "opportunity": (REVEAL_ONE,),
    "failure": (REVEAL_ONE,),
    "disaster": _STRONG,
}


def is_intrigueurs(challenge: Challenge, outcome: str) -> bool:
    return challenge.kind == "competition" and outcome not in SUCCESSES


def _takes(challenge: Challenge, earned: Earned) -> list[Move]:
    """For the mover's side. Someone who is on none, or has no sheet here, says which side they play for."""
    sides = [side for side in challenge.sides if side.id == earned.side] or challenge.sides
    return [
        Move(
            f"take:{side.id}",
            tr("Take 1 visible for {side}", side=excerpt(side.name, 30)),
            (_FOR_SIDE,),
            side.id,
        )
        for side in sides
    ] or [TAKE]


def offered(challenge: Challenge, earned: Earned) -> tuple[Move, ...]:
    """The legal moves. One that would do nothing is left out."""
    moves: tuple[Move, ...]
    if is_intrigueurs(challenge, earned.outcome):
        moves = (HIDE if challenge.at("visible") else SEIZE,)
    elif earned.manoeuvre:
        moves = (REVEAL_TWO if (earned.reveals or IMPACT.reveals(earned.outcome)) == 2 else REVEAL_ONE,)
    elif challenge.kind == "competition":
        moves = (*_takes(challenge, earned), REVEAL_ONE)
    elif earned.outcome == "complication" and not pickable(challenge, DISCARD_ONE):
        return (BONUS_DIE,)
    else:
        moves = _BY_OUTCOME[earned.outcome]
    distinct: dict[tuple[DisplayText, str], Move] = {}
    for move in moves:
        if pickable(challenge, move):
            label = _label(challenge, move)
            distinct.setdefault((label, move.side), replace(move, label=label))
    return tuple(distinct.values())


def _label(challenge: Challenge, move: Move) -> DisplayText:
    """A move of two cards that can only take one says so."""
    first = pickable(challenge, move)
    if len(move.shifts) == 1 or any(pickable(challenge, move, [card_id]) for card_id in first):
        return move.label
    return (DISCARD_ONE if board.card_of(challenge, first[0]).place == "visible" else REVEAL_ONE).label


def implied(
    challenge: Challenge, among: Sequence[Move], picked: Sequence[str] = ()
) -> dict[str, Move | None]:
    """The move that picking each card would choose, or None where the card after it decides.

    Of several moves that can take a card, it chooses the one that takes no more cards than are then picked.
    """
    takers: dict[str, list[Move]] = {}
    for move in among:
        if all(one in pickable(challenge, move, picked[:index]) for index, one in enumerate(picked)):
            for card_id in pickable(challenge, move, picked):
                takers.setdefault(card_id, []).append(move)
    found: dict[str, Move | None] = {}
    for card_id, able in takers.items():
        whole = able if len(able) == 1 else [move for move in able if len(move.shifts) == len(picked) + 1]
        if len(whole) == 1:
            found[card_id] = whole[0]
        elif not whole and any(pickable(challenge, move, [*picked, card_id]) for move in able):
            found[card_id] = None
    return found


def only_cards(challenge: Challenge, move: Move) -> list[str]:
    """The two cards of a move that can take no others. Empty for any other move."""
    pairs = [[one, other] for one in pickable(challenge, move) for other in pickable(challenge, move, [one])]
    return pairs[0] if len(set(map(frozenset, pairs))) == 1 else []


def _after(challenge: Challenge, move: Move, picked: Sequence[str]) -> tuple[Challenge, list[Shift]]:
    """The Challenge once these cards have moved, in this order, and what is left of the move."""
    left = list(move.shifts)
    for index, card_id in enumerate(picked):
        card = board.card_of(challenge, card_id)
        shift = next((one for one in left if one[0] == card.place), None)
        if shift is None or card_id in picked[:index]:
            raise Refusal(tr("This move cannot take that card."))
        if reason := _why_locked(challenge, card, shift):
            raise Refusal(reason)
        left.remove(shift)
        challenge = board.moved(challenge, card, shift[1])
    return challenge, left


def _why_locked(challenge: Challenge, card: Card, shift: Shift) -> DisplayText:
    return "" if shift[1] in ("hidden", "visible") else board.why_stays(challenge, card)


def pickable(challenge: Challenge, move: Move, picked: Sequence[str] = ()) -> tuple[str, ...]:
    """The cards that can be picked next. With none, the move has done all that it can."""
    now, left = _after(challenge, move, picked)
    return tuple(
        card.id
        for card in now.on_table
        if card.id not in picked
        and any(shift[0] == card.place and not _why_locked(now, card, shift) for shift in left)
    )


def made(challenge: Challenge, move: Move, picked: Sequence[str]) -> Challenge:
    if pickable(challenge, move, picked):
        raise Refusal(tr("This move takes another card."))
    sides = (
        replace(side, cards=(*side.cards, *picked)) if side.id == move.side else side
        for side in challenge.sides
    )
    return replace(_after(challenge, move, picked)[0], sides=tuple(sides))
