"""Brigades."""

from core.game import Game, RollRules
from core.games.brigades import buying, description, form, passing_time, pool, reading, roll, sheet, state
from core.games.brigades.consequences import consequences
from core.games.brigades.example import example
from core.games.brigades.quick import QUICK
from core.games.brigades.terms import FATIGUE_LADDER
from core.text import tr

GAME = Game(
    id="brigades",
    title="Brigades",
    pitch=tr("Brigadistes against the Autorité. A d60 under a Threshold."),
    accent=("#b0232d", "#f58f94"),
    sheet_type=sheet.Brigadiste,
    state_type=state.BrigadesState,
    new_sheet=sheet.Brigadiste,
    settle=sheet.settle,
    describe=description.describe,
    card=description.card,
    summary=description.summary,
    headline=description.headline,
    settings=state.settings,
    ladders={("fatigue",): FATIGUE_LADDER},
    verbs=(*passing_time.VERBS, buying.BUY),
    example=example,
    rolls=RollRules(
        options_type=pool.Options,
        pool_type=pool.Pool,
        outcomes=reading.OUTCOMES,
        form=form.form,
        suggest=form.suggest,
        prepare=pool.prepare,
        steps=roll.steps,
        pay=roll.pay,
        read=reading.read,
        odds=reading.bars,
        consequences=consequences,
        step_names=reading.STEP_NAMES,
        dice_names=roll.EXTRA_NAMES,
        expected=reading.expected,
        forgotten=roll.forgotten,
        remembered=("obstacle", "second_obstacle", "level"),
        quick=QUICK,
    ),
)
