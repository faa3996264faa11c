"""The parts of a roll, put together."""

from functools import partial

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
from core.games.loop.variant import Variant
from core.model.text import tr
from core.rules.game import RollRules
from core.rules.roll import StepKey

Rolls = RollRules[sheet.Kid, state.LoopState, pool.Options, pool.Pool]


def roll_rules(variant: Variant) -> Rolls:
    return RollRules(
        options_type=pool.Options,
        pool_type=pool.Pool,
        outcomes=roll_display.OUTCOMES,
        form=partial(roll_form.form, variant),
        prepare=partial(pool.prepare, variant),
        steps=partial(roll_steps.steps, variant),
        pay=partial(roll_steps.pay, variant),
        read=partial(roll_display.read, variant),
        odds=partial(roll_odds.bars, variant),
        consequences=partial(consequences.consequences, variant),
        read_decisions=consequences.read_decisions,
        suggest=partial(roll_suggestions.suggest, variant),
        step_names=roll_display.step_names(variant),
        expected=roll_display.expected,
        step_keys={
            "push": StepKey("P", tr("Push")),
            "luck": StepKey("C", tr("Luck")),
            "pride": StepKey("I", variant.pride),
        },
        personal=("trait",),
        outside_pool=("needed", "special", "threat", "deadly", "rival_dice", "more", "suggested_for"),
        forgotten=roll_steps.forgotten,
        quick=quick_roll.quick_rules(variant, partial(roll_steps.steps, variant), pride=("pride", 1)),
    )
