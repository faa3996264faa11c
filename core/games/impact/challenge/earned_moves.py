"""From an outcome, rolled or announced, to a move that waits on the board."""

from msgspec.structs import replace

from core.games.impact.challenge import board, moves
from core.games.impact.state import Earned, ImpactTable
from core.games.impact.terms import Outcome
from core.games.impact.variant import Variant
from core.model.documents import new_id
from core.model.text import DisplayText, tr


def earned_by(variant: Variant, table: ImpactTable, intention: str, outcome: Outcome) -> Earned | None:
    """What the actor's outcome earns, if anything."""
    challenge, actor = board.under_way(table), table.actor
    if challenge is None:
        return None
    side = challenge.side_of(table.actor_id)
    if actor and ((actor.npc and not side) or actor.id in challenge.conceded):
        return None
    if intention == "resist" and not moves.is_intrigueurs(challenge, outcome):
        return None
    manoeuvre = intention == "manoeuvre" and not moves.is_intrigueurs(challenge, outcome)
    earned = Earned(
        id=new_id(),
        character=table.actor_id,
        outcome=outcome,
        manoeuvre=manoeuvre,
        reveals=variant.reveals(outcome) if manoeuvre else None,
        side=side.id if side else None,
        entry=table.entry_id,
    )
    # Moves that wait before this one can still give it something to do.
    return earned if challenge.earned or moves.offered(challenge, earned) else None


def promise(table: ImpactTable, earned: Earned) -> DisplayText:
    if moves.is_intrigueurs(board.running(table), earned.outcome):
        return tr("The Intrigueur moves in the Challenge")
    if earned.manoeuvre:
        if earned.reveals == 2:
            return tr("Reveal 2 cards of the Challenge")
        return tr("Reveal 1 card of the Challenge")
    return tr("A move in the Challenge")


def earn(variant: Variant, table: ImpactTable, intention: str, outcome: Outcome) -> ImpactTable:
    if (earned := earned_by(variant, table, intention, outcome)) is None:
        return table
    challenge = board.running(table)
    return board.put(table, replace(challenge, earned=(*challenge.earned, earned)))
