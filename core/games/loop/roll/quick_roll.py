"""The command line's roll."""

from fractions import Fraction

from core.games.loop.roll import odds
from core.games.loop.roll.pool import Options, prepare
from core.games.loop.roll.roll_steps import LoopRoll, outcome, steps
from core.games.loop.state import LoopTable
from core.games.loop.variant import Variant
from core.model.forms.answers import Answers
from core.model.log.rolls import Roll
from core.rules.dice import FaceSource
from core.rules.roll import advance
from core.rules.table import Table


def quick_roll(variant: Variant, keys: Answers, source: FaceSource) -> LoopRoll:
    """Uses the rerolls, then Pride, only while failing."""
    table: LoopTable = Table()
    options = Options(dice=keys.number("dice"), needed=keys.number("needed"))
    roll = Roll(options, prepare(variant, table, options))
    for step_id in ("throw", *variant.rerolls[: keys.number("rerolls")], *("pride",) * keys.number("pride")):
        if outcome(roll) != "success":
            step = next(step for step in steps(variant, table, roll) if step.id == step_id)
            if not step.unavailable:
                roll = advance(roll, step, [source(dice) for dice in step.dice])
    return roll


def quick_odds(variant: Variant, keys: Answers) -> dict[str, Fraction]:
    return odds.outcomes(
        variant.success_from,
        prepare(variant, Table(), Options(dice=keys.number("dice"))).dice,
        keys.number("needed") - keys.number("pride"),
        keys.number("rerolls"),
    )
