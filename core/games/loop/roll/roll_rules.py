"""The parts of a roll, put together."""

from core.games.loop import sheet, state
from core.games.loop.roll import (
    consequences,
    pool,
    quick_roll,
    roll_display,
    roll_form,
    roll_odds,
    roll_steps,
    roll_suggestions,
)
from core.model.log.rolls import MAX_POOL
from core.model.text import tr
from core.rules.game import QuickKey, QuickRules, RollRules
from core.rules.roll import StepKey

Rolls = RollRules[sheet.Kid, state.LoopState, pool.Options, pool.Pool]
ROLLS: Rolls = RollRules(
    options_type=pool.Options,
    pool_type=pool.Pool,
    outcomes=roll_display.OUTCOMES,
    form=roll_form.form,
    prepare=pool.prepare,
    steps=roll_steps.steps,
    pay=roll_steps.pay,
    read=roll_display.read,
    odds=roll_odds.bars,
    consequences=consequences.consequences,
    read_decisions=consequences.read_decisions,
    suggest=roll_suggestions.suggest,
    step_names=roll_display.STEP_NAMES,
    expected=roll_display.expected,
    step_keys={
        "push": StepKey("P", tr("Push")),
        "luck": StepKey("C", tr("Luck")),
        "pride": StepKey("I", tr("Pride")),
    },
    personal=("trait",),
    outside_pool=("needed", "special", "threat", "rival_dice", "more", "suggested_for"),
    forgotten=roll_steps.forgotten,
    quick=QuickRules(
        keys=(
            QuickKey("dice", range(MAX_POOL + 1)),
            QuickKey("needed", range(1, 4), default=1),
            QuickKey("rerolls", range(3)),
            QuickKey("pride", range(2)),
        ),
        odds=quick_roll.quick_odds,
        roll=quick_roll.quick_roll,
        facts=lambda thrown: {"successes": roll_steps.successes(thrown)},
    ),
)
