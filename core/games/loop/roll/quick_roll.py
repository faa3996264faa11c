"""The command line's roll."""

from collections.abc import Callable
from fractions import Fraction

from core.games.loop.roll import odds
from core.games.loop.roll.pool import Options, Pool, prepare
from core.games.loop.roll.roll_steps import LoopRoll, outcome, successes
from core.games.loop.state import LoopTable
from core.games.loop.variant import Variant
from core.model.forms.answers import Answers
from core.model.log.rolls import MAX_POOL, Roll
from core.rules.dice import FaceSource
from core.rules.game import QuickKey, QuickRules
from core.rules.roll import Step, advance
from core.rules.table import Table


def quick_rules(
    variant: Variant, steps: Callable[[LoopTable, LoopRoll], tuple[Step, ...]], **gifts: tuple[str, int]
) -> QuickRules[Options, Pool]:
    """`gifts` has, by key, each step that adds a success with no die, and how often it can be taken."""
    table: LoopTable = Table()

    def unthrown(keys: Answers) -> LoopRoll:
        options = Options(dice=keys.number("dice"), needed=keys.number("needed"))
        return Roll(options, prepare(variant, table, options))

    def thrown(keys: Answers, source: FaceSource) -> LoopRoll:
        """Uses the rerolls, then the gifts, only while failing."""
        roll = unthrown(keys)
        given = (step_id for key, (step_id, _) in gifts.items() for _ in range(keys.number(key)))
        for step_id in ("throw", *variant.rerolls[: keys.number("rerolls")], *given):
            if outcome(roll) != "success":
                step = next(step for step in steps(table, roll) if step.id == step_id)
                if not step.unavailable:
                    roll = advance(roll, step, [source(dice) for dice in step.dice])
        return roll

    def exact(keys: Answers) -> dict[str, Fraction]:
        needed = keys.number("needed") - sum(map(keys.number, gifts))
        return odds.outcomes(variant.success_from, unthrown(keys).pool.dice, needed, keys.number("rerolls"))

    return QuickRules(
        keys=(
            QuickKey("dice", range(MAX_POOL + 1)),
            QuickKey("needed", range(1, 4), default=1),
            QuickKey("rerolls", range(len(variant.rerolls) + 1)),
            *(QuickKey(key, range(most + 1)) for key, (_, most) in gifts.items()),
        ),
        odds=exact,
        roll=thrown,
        facts=lambda roll: {"successes": successes(roll)},
    )
