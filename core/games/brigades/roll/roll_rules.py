"""The parts of a roll, put together."""

from core.games.brigades import sheet, state
from core.games.brigades.roll import pool, roll_display, roll_form, roll_steps
from core.games.brigades.roll.consequences import consequences, read_decisions
from core.games.brigades.roll.quick_roll import QUICK
from core.model.text import tr
from core.rules.game import RollRules
from core.rules.roll import StepKey

Rolls = RollRules[sheet.Brigadiste, state.BrigadesState, pool.Options, pool.Pool]
ROLLS: Rolls = RollRules(
    options_type=pool.Options,
    pool_type=pool.Pool,
    outcomes=roll_display.OUTCOMES,
    form=roll_form.form,
    suggest=roll_form.suggest,
    prepare=pool.prepare,
    steps=roll_steps.steps,
    pay=roll_steps.pay,
    read=roll_display.read,
    odds=roll_display.bars,
    consequences=consequences,
    read_decisions=read_decisions,
    step_names=roll_display.STEP_NAMES,
    dice_names=roll_steps.EXTRA_NAMES,
    expected=roll_display.expected,
    step_keys={
        "d10s": StepKey("U", tr("The Threshold first")),
        "four_r": StepKey("R", roll_steps.EXTRA_NAMES["four_r"]),
        "fatigue": StepKey("G", roll_steps.EXTRA_NAMES["fatigue"]),
    },
    personal=("base", "skill"),
    forgotten=roll_steps.forgotten,
    remembered=("level",),
    outside_pool=("gesture",),
    # 4R and Fatigue are never chosen, nor taken back, once their faces or the d60 are seen.
    uncorrectable=("four_r", "fatigue", "level", "quick_fatigue"),
    quick=QUICK,
)
