"""The command line's roll."""

from fractions import Fraction

from core.games.brigades.roll.pool import Options, Pool, prepare
from core.games.brigades.roll.roll_steps import BrigadesRoll, chances, pending, steps, threshold
from core.games.brigades.sheet import FRESH, MAX_BASE
from core.games.brigades.terms import AMOUNTS, CAMPAIGN_LEVELS, FATIGUE_LADDER
from core.model.forms.answers import Answer, Answers
from core.model.log.rolls import MAX_POOL, Roll
from core.model.values import typed
from core.rules.dice import FaceSource
from core.rules.game import QuickKey, QuickRules
from core.rules.roll import advance
from core.rules.table import Table

_LEVEL_IDS = {amount: f"n{level}" for level, amount in AMOUNTS.items()}
_CAMPAIGN_LEVEL_IDS = {int(sides): str(key) for key, (_, sides) in CAMPAIGN_LEVELS.items()}


def _prepared(keys: Answers) -> BrigadesRoll:
    chosen: dict[str, Answer] = {
        "quick_base": keys.number("base"),
        "quick_dice": keys.number("skill"),
        "four_r": bool(keys.number("four_r")),
        "level": _CAMPAIGN_LEVEL_IDS.get(keys.number("four_r"), ""),
        "fatigue": bool(keys.number("fatigue")),
        "quick_fatigue": keys.number("fatigue") or FRESH,
    }
    for key, slots in (("tools", ("tool", "second_tool")), ("obstacles", ("obstacle", "second_obstacle"))):
        chosen |= {slot: _LEVEL_IDS[amount] for slot, amount in zip(slots, keys.numbers(key), strict=False)}
    options = typed(chosen, Options)
    return Roll(options, prepare(Table(), options))


def _odds(keys: Answers) -> dict[str, Fraction]:
    roll = _prepared(keys)
    return chances(roll, pending(roll))


def _roll(keys: Answers, source: FaceSource) -> BrigadesRoll:
    roll = _prepared(keys)
    step = next(step for step in steps(Table(), roll) if step.primary)
    return advance(roll, step, [source(dice) for dice in step.dice])


QUICK: QuickRules[Options, Pool] = QuickRules(
    keys=(
        QuickKey("base", range(MAX_BASE + 1)),
        QuickKey("skill", range(MAX_POOL + 1)),
        QuickKey("tools", tuple(_LEVEL_IDS), listed=2),
        QuickKey("obstacles", tuple(_LEVEL_IDS), listed=2),
        QuickKey("four_r", (0, *_CAMPAIGN_LEVEL_IDS)),
        QuickKey("fatigue", tuple(sorted(FATIGUE_LADDER))),
    ),
    odds=_odds,
    roll=_roll,
    facts=lambda roll: {"threshold": threshold(roll)},
)
