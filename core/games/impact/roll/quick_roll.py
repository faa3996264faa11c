"""The command line's roll."""

from fractions import Fraction

from core.games.impact.roll import odds, pool
from core.games.impact.roll.pool import Options, Pool, Term
from core.games.impact.roll.roll_steps import ImpactRoll, steps
from core.games.impact.variant import Variant
from core.model.forms.answers import Answers
from core.model.log.rolls import Roll
from core.rules.dice import FaceSource
from core.rules.roll import advance
from core.rules.table import Table


def _quick_pool(variant: Variant, keys: Answers) -> Pool:
    dice: tuple[pool.Die, ...] = ("d6", "star", "wound", "twist")
    return pool.checked(
        [*(Term(die, "dice", keys.number(die)) for die in dice), *pool.modifier_terms(variant, Table())]
    )


def quick_roll(variant: Variant, keys: Answers, source: FaceSource) -> ImpactRoll:
    roll = Roll(Options(), _quick_pool(variant, keys))
    (step,) = steps(variant, Table(), roll)
    return advance(roll, step, [source(dice) for dice in step.dice])


def quick_odds(variant: Variant, keys: Answers) -> dict[str, Fraction]:
    return odds.outcomes(variant, **_quick_pool(variant, keys).counts)
