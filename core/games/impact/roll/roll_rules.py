"""The parts of a roll, put together."""

from functools import partial

from core.games.impact import sheet, state, terms
from core.games.impact.roll import pool, quick_roll, roll_display, roll_steps
from core.games.impact.roll.consequences import consequences
from core.games.impact.roll.roll_form import form
from core.games.impact.terms import DICE
from core.games.impact.variant import Variant
from core.model.log.rolls import MAX_POOL
from core.rules.game import QuickKey, QuickRules, RollRules

Rolls = RollRules[sheet.Sheet, state.ImpactState, pool.Options, pool.Pool]


def roll_rules(variant: Variant) -> Rolls:
    return RollRules(
        options_type=pool.Options,
        pool_type=pool.Pool,
        outcomes=terms.OUTCOMES,
        form=partial(form, variant),
        prepare=partial(pool.prepare, variant),
        steps=partial(roll_steps.steps, variant),
        pay=roll_steps.pay,
        read=partial(roll_display.read, variant),
        odds=partial(roll_display.bars, variant),
        consequences=partial(consequences, variant),
        step_names=roll_steps.STEP_NAMES,
        dice_names={kind: name for kind, (name, _) in DICE.items()},
        expected=partial(roll_display.expected, variant),
        personal=("empreinte",),
        outside_pool=("intention", "danger"),
        uncorrectable=("announced",),
        forgotten=roll_steps.forgotten,
        remembered=("chaos", "by_factors", "factors", "danger"),
        quick=QuickRules(
            keys=(
                QuickKey("d6", range(MAX_POOL + 1)),
                QuickKey("star", range(MAX_POOL + 1)),
                QuickKey("wound", range(MAX_POOL + 1)),
                QuickKey("twist", range(MAX_POOL + 1)),
            ),
            odds=partial(quick_roll.quick_odds, variant),
            roll=partial(quick_roll.quick_roll, variant),
            facts=lambda thrown: {"spark": roll_steps.gives_spark(variant, thrown)},
        ),
    )
