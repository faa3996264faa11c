"""The parts of a roll, put together."""

from functools import partial

from core.games.brigades import sheet, state
from core.games.brigades.roll import pool, roll_display, roll_form, roll_steps
from core.games.brigades.roll.consequences import consequences, read_decisions
from core.games.brigades.roll.quick_roll import quick_rules
from core.games.brigades.terms import LIBERTE
from core.games.brigades.variant import Variant
from core.model.text import tr
from core.rules.game import RollRules
from core.rules.roll import StepKey

Rolls = RollRules[sheet.Brigadiste, state.BrigadesState, pool.Options, pool.Pool]


def roll_rules(variant: Variant) -> Rolls:
    spend_key = {"spend": StepKey("L", LIBERTE)} if variant.spends else {}
    return RollRules(
        options_type=pool.Options,
        pool_type=pool.Pool,
        outcomes=roll_display.OUTCOMES,
        form=partial(roll_form.form, variant),
        suggest=partial(roll_form.suggest, variant),
        prepare=partial(pool.prepare, variant),
        steps=partial(roll_steps.steps, variant),
        pay=partial(roll_steps.pay, variant),
        read=partial(roll_display.read, variant),
        odds=partial(roll_display.bars, variant),
        consequences=partial(consequences, variant),
        read_decisions=partial(read_decisions, variant),
        step_names=roll_display.STEP_NAMES,
        dice_names=roll_steps.EXTRA_NAMES,
        expected=partial(roll_display.expected, variant),
        step_keys={
            "d10s": StepKey("U", tr("The Threshold first")),
            "four_r": StepKey("R", roll_steps.EXTRA_NAMES["four_r"]),
            "fatigue": StepKey("G", roll_steps.EXTRA_NAMES["fatigue"]),
            **spend_key,
        },
        personal=("base", "skill"),
        forgotten=roll_steps.forgotten,
        remembered=("level",),
        outside_pool=("gesture",),
        # 4R, Fatigue and Liberté are never chosen, nor taken back, once their faces or the d60 are seen.
        uncorrectable=("four_r", "fatigue", "spends", "level", "quick_fatigue"),
        quick=quick_rules(variant),
    )
