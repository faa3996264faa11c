"""Takes out of a Challenge what a cancelled roll and its move did, wherever that Challenge now is."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.games.impact.challenge import board, dealing
from core.games.impact.decks import piles
from core.games.impact.state import MAX_CARDS, Card, Challenge, Earned, ImpactTable
from core.model.changes import Patch
from core.model.errors import Refusal
from core.model.values import plain, typed

_CARDS = ("state", "challenge", "cards")
_EARNED = ("state", "challenge", "earned")


def take_back(table: ImpactTable, patches: Sequence[Patch]) -> tuple[ImpactTable, tuple[Patch, ...]]:
    """Returns the table without these patches, and what of them still stands.

    The piles and the result follow from the cards, so their own patches are not read.
    """
    left: list[Patch] = []
    earning: dict[str, Patch] = {}
    played: set[str] = set()
    for patch in reversed(patches):
        try:
            if patch.path == _CARDS:
                table, standing = _cards_back(table, patch)
                left += standing
            elif patch.path == _EARNED:
                before, after = (
                    {one.id for one in typed(rows, tuple[Earned, ...])}
                    for rows in (patch.before, patch.after)
                )
                earning |= dict.fromkeys(after - before, patch)
                played |= before - after
        except Refusal:
            # The patches of an imported log entry can hold anything.
            left.append(patch)
    for earned_id, patch in earning.items():
        waiting_in = [
            one for one in table.own_state.challenges if any(move.id == earned_id for move in one.earned)
        ]
        for challenge in waiting_in:
            kept = tuple(move for move in challenge.earned if move.id != earned_id)
            table = dealing.store(table, replace(challenge, earned=kept))
        # A move that stands, even in part, must not be earned again when its roll is reopened.
        if not waiting_in and (left or earned_id not in played):
            left.append(patch)
    return table, tuple(left)


def _cards_back(table: ImpactTable, patch: Patch) -> tuple[ImpactTable, list[Patch]]:
    """Puts back each card that the patch moved. The patch that comes back holds those that stay."""
    before, after = (
        {card.id: card for card in typed(rows, tuple[Card, ...])} for rows in (patch.before, patch.after)
    )
    staying = []
    for card in after.values():
        if (was := before.get(card.id, card)).place == card.place:
            continue
        if challenge := _with_card_back(table, was, card):
            table = dealing.store(table, challenge)
        else:
            staying.append(card)
    standing = replace(patch, before=[plain(before[card.id]) for card in staying], after=plain(staying))
    return table, [standing] if staying else []


def _with_card_back(table: ImpactTable, was: Card, moved: Card) -> Challenge | None:
    """None if the card has moved again, if its place is gone, or if the Challenge was ended another way."""
    for challenge in table.own_state.challenges:
        card = next((one for one in challenge.cards if (one.id, one.place) == (moved.id, moved.place)), None)
        if card is None or (challenge.result and challenge.on_table):
            continue
        no_room = len(challenge.on_table) >= MAX_CARDS or all(row.id != card.row for row in challenge.rows)
        drawn_since = card.place == "discarded" and card.source and card.source in piles.in_play(table)
        if not card.on_table and (no_room or drawn_since):
            return None
        sides = tuple(
            replace(side, cards=tuple(one for one in side.cards if one != card.id))
            for side in challenge.sides
        )
        return board.moved(replace(challenge, sides=sides, result="", winner=""), card, was.place)
    return None
