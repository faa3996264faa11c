"""The ways to end a Challenge while it still has cards: conceding, defeat, and Surpassing."""

from fractions import Fraction

from msgspec.structs import replace

from core.games.impact.challenge import board
from core.games.impact.sheet import gain_spark
from core.games.impact.state import Challenge, ImpactAction, ImpactTable, Surpass
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.text import tr
from core.rules.dice import Dice, from_typed, random_source
from core.rules.game import GameAction

HIGHEST_MISS = 2


def surpass_dice(challenge: Challenge) -> Dice:
    return Dice("d6", 6, 2 * len(challenge.at("hidden")) + len(challenge.at("visible")), "D6")


def surpass_chance(challenge: Challenge) -> Fraction:
    return Fraction(6 - HIGHEST_MISS, 6) ** surpass_dice(challenge).count


def _surpass(table: ImpactTable, answers: Answers) -> ImpactTable:
    """Throws the dice, unless `faces` holds those of real ones. So it has no preview worth showing."""
    challenge, typed = board.running(table), answers.text("faces") if "faces" in answers else None
    dice = surpass_dice(challenge)
    faces = (random_source()(dice) if typed is None else from_typed(dice, typed)).faces
    challenge = replace(challenge, surpass=Surpass(faces, real=typed is not None))
    return board.put(table, board.ended(challenge, "surpassed" if min(faces) > HIGHEST_MISS else "disaster"))


def _concede(table: ImpactTable, _: Answers) -> ImpactTable:
    challenge = board.running(table)
    if table.actor_id is None or all(one.id != table.actor_id for one in board.contenders(table, challenge)):
        raise Refusal(tr("Only a player who is still in the Challenge can concede."))
    challenge = replace(challenge, conceded=(*challenge.conceded, table.actor_id))
    if not board.contenders(table, challenge):
        challenge = board.ended(challenge, "players_conceded")
    return board.put(table, challenge).update(table.actor_id, gain_spark)


def _all_concede(table: ImpactTable, _: Answers) -> ImpactTable:
    challenge = board.running(table)
    left = board.contenders(table, challenge)
    challenge = replace(challenge, conceded=(*challenge.conceded, *(one.id for one in left)))
    return board.put(table, board.ended(challenge, "players_conceded")).update_each(left, gain_spark)


def _yield(table: ImpactTable, _: Answers) -> ImpactTable:
    """Sides that compete cannot all win: their piles decide."""
    challenge = board.ended(board.running(table), "intrigueur_conceded")
    if challenge.kind == "competition" and challenge.sides:
        challenge = board.by_piles(challenge, intrigueur_competes=False)
    return board.put(table, challenge)


def _defeat(table: ImpactTable, _: Answers) -> ImpactTable:
    return board.put(table, board.ended(board.running(table), "defeated"))


ACTIONS: tuple[ImpactAction, ...] = (
    GameAction(id="challenge_concede", label=tr("Concede"), place="panel", run=_concede),
    GameAction(
        id="challenge_all_concede", label=tr("All the players concede"), place="panel", run=_all_concede
    ),
    GameAction(id="challenge_yield", label=tr("The Intrigueur concedes"), place="panel", run=_yield),
    GameAction(id="challenge_defeat", label=tr("The characters are defeated"), place="panel", run=_defeat),
    GameAction(
        id="challenge_surpass", label=tr("Surpass the Challenge"), place="panel", run=_surpass, throws=True
    ),
)
