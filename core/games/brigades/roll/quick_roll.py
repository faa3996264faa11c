"""The command line's roll."""

from fractions import Fraction
from functools import partial

from core.games.brigades.roll.pool import SLOTS, Options, Pool, prepare
from core.games.brigades.roll.roll_steps import BrigadesRoll, chances, pending, steps, threshold
from core.games.brigades.variant import Variant
from core.model.forms.answers import Answer, Answers
from core.model.log.rolls import MAX_POOL, Roll
from core.model.values import typed
from core.rules.dice import FaceSource
from core.rules.game import QuickKey, QuickRules
from core.rules.roll import advance
from core.rules.table import Table


def _prepared(variant: Variant, keys: Answers) -> BrigadesRoll:
    levels = {amount: f"n{level}" for level, amount in variant.amounts.items()}
    campaign_levels = {int(sides): key for key, sides in variant.four_r.items()}
    chosen: dict[str, Answer] = {
        "quick_base": keys.number("base"),
        "quick_dice": keys.number("skill"),
        "four_r": bool(keys.number("four_r")),
        "level": campaign_levels.get(keys.number("four_r"), ""),
        "fatigue": bool(keys.number("fatigue")),
        "quick_fatigue": keys.number("fatigue") or variant.fatigue_die,
        "spends": tuple(
            key for place, key in enumerate(variant.spends, 1) if place in keys.numbers("spends")
        ),
    }
    for key in ("tool", "obstacle"):
        chosen |= {
            slot + key: levels[amount] for slot, amount in zip(SLOTS, keys.numbers(f"{key}s"), strict=False)
        }
    options = typed(chosen, Options)
    return Roll(options, prepare(variant, Table(), options))


def _odds(variant: Variant, keys: Answers) -> dict[str, Fraction]:
    roll = _prepared(variant, keys)
    return chances(variant, roll, pending(roll))


def _roll(variant: Variant, keys: Answers, source: FaceSource) -> BrigadesRoll:
    roll = _prepared(variant, keys)
    step = next(step for step in steps(variant, Table(), roll) if step.primary)
    return advance(roll, step, [source(dice) for dice in step.dice])


def quick_rules(variant: Variant) -> QuickRules[Options, Pool]:
    amounts, count = tuple(sorted(set(variant.amounts.values()))), len(variant.spends)
    # Each use of Liberté goes by its place in the rulebook, from 1.
    spends = (QuickKey("spends", range(1, count + 1), listed=count),) if count else ()
    return QuickRules(
        keys=(
            QuickKey("base", range(variant.max_base + 1)),
            QuickKey("skill", range(MAX_POOL + 1)),
            QuickKey("tools", amounts, listed=variant.most_tools),
            QuickKey("obstacles", amounts, listed=variant.most_obstacles),
            QuickKey("four_r", (0, *sorted(set(variant.four_r.values())))),
            QuickKey("fatigue", tuple(sorted(variant.fatigue_ladder))),
            *spends,
        ),
        odds=partial(_odds, variant),
        roll=partial(_roll, variant),
        facts=lambda roll: {"threshold": threshold(variant, roll)},
    )
