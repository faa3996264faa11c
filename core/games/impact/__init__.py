"""IMPACT."""

from core.dice import MAX_POOL
from core.game import Game, QuickKey, QuickRules, RollRules
from core.games.impact import description, pool, reading, roll, sheet, state, terms, verbs
from core.games.impact.challenge import endings, play, setup, telling
from core.games.impact.consequences import consequences
from core.games.impact.example import example
from core.games.impact.form import form
from core.games.impact.terms import DICE
from core.text import tr

GAME = Game(
    id="impact",
    title="IMPACT",
    pitch=tr("Drama, twists and Challenges, in any setting. D6, D8 and D10."),
    accent=("#6247c7", "#a994f5"),
    sheet_type=sheet.Sheet,
    state_type=state.ImpactState,
    new_sheet=sheet.new_sheet,
    describe=description.describe,
    card=description.card,
    summary=description.summary,
    headline=description.headline,
    explain_state=telling.explain_state,
    verbs=(*verbs.VERBS, *setup.VERBS, *play.VERBS, *endings.VERBS),
    example=example,
    rolls=RollRules(
        options_type=pool.Options,
        pool_type=pool.Pool,
        outcomes=terms.OUTCOMES,
        form=form,
        prepare=pool.prepare,
        steps=roll.steps,
        pay=roll.pay,
        read=reading.read,
        odds=reading.bars,
        consequences=consequences,
        step_names=roll.STEP_NAMES,
        dice_names={kind: name for kind, (name, _) in DICE.items()},
        expected=reading.expected,
        forgotten=roll.forgotten,
        remembered=("chaos", "by_factors", "factors", "danger"),
        quick=QuickRules(
            keys=(
                QuickKey("d6", range(MAX_POOL + 1)),
                QuickKey("star", range(MAX_POOL + 1)),
                QuickKey("wound", range(MAX_POOL + 1)),
                QuickKey("twist", range(MAX_POOL + 1)),
            ),
            odds=roll.quick_odds,
            roll=roll.quick_roll,
            facts=lambda thrown: {"spark": roll.gives_spark(thrown)},
        ),
    ),
)
