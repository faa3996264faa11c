"""Tales from the Loop."""

from core.dice import MAX_POOL
from core.game import Game, QuickKey, QuickRules, RollRules
from core.games.loop import description, growth, passing_time, pool, reading, roll, sheet, state, trouble
from core.games.loop.example import example
from core.text import tr

GAME = Game(
    id="loop",
    title="Tales from the Loop",
    pitch=tr("Kids, mysteries and machines in the 1980s. A pool of d6."),
    accent=("#ab470b", "#f2a065"),
    sheet_type=sheet.Kid,
    state_type=state.LoopState,
    new_sheet=sheet.new_kid,
    settle=sheet.settle,
    describe=description.describe,
    card=description.card,
    summary=description.summary,
    headline=description.headline,
    settings=state.settings,
    explain_state=trouble.explain_state,
    verbs=(*passing_time.VERBS, *growth.VERBS, *trouble.VERBS),
    example=example,
    rolls=RollRules(
        options_type=pool.Options,
        pool_type=pool.Pool,
        outcomes=reading.OUTCOMES,
        form=pool.form,
        prepare=pool.prepare,
        steps=roll.steps,
        pay=roll.pay,
        read=reading.read,
        odds=reading.bars,
        consequences=roll.consequences,
        step_names=reading.STEP_NAMES,
        expected=reading.expected,
        forgotten=roll.forgotten,
        quick=QuickRules(
            keys=(
                QuickKey("dice", range(MAX_POOL + 1)),
                QuickKey("needed", range(1, 4), default=1),
                QuickKey("rerolls", range(3)),
                QuickKey("pride", range(2)),
            ),
            odds=roll.quick_odds,
            roll=roll.quick_roll,
            facts=lambda thrown: {"successes": roll.successes(thrown)},
        ),
    ),
)
