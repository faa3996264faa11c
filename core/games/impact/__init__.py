"""IMPACT."""

from typing import TYPE_CHECKING

from core.games.impact import (
    pool,
    quick_roll,
    roll_display,
    roll_steps,
    sheet,
    sheet_actions,
    sheet_fields,
    state,
    state_text,
    terms,
    time_actions,
    wounds,
)
from core.games.impact.challenge import endings, gm_actions, player_actions
from core.games.impact.consequences import consequences
from core.games.impact.decks import deck_actions, hand_actions, merging
from core.games.impact.example import example
from core.games.impact.people import PEOPLE
from core.games.impact.roll_form import form
from core.games.impact.terms import DICE
from core.model.rolls import MAX_POOL
from core.model.text import tr
from core.rules.at_table import AtTable
from core.rules.game import Game, QuickKey, QuickRules, RollRules

if TYPE_CHECKING:
    from core.rules.guide import Guide
    from core.rules.outline import ChapterOutline


def _load_guide() -> "Guide[sheet.Sheet]":
    from core.games.impact.creation import GUIDE

    return GUIDE


def _load_at_table() -> AtTable[sheet.Sheet, state.ImpactState]:
    from core.games.impact.at_table import AT_TABLE

    return AT_TABLE


def _load_outline() -> "ChapterOutline":
    from core.games.impact.outline import outline

    return outline()


GAME = Game(
    id="impact",
    title="IMPACT",
    pitch=tr("Drama, twists and Challenges, in any setting. D6, D8 and D10."),
    accent=("#6247c7", "#a994f5"),
    sheet_type=sheet.Sheet,
    state_type=state.ImpactState,
    new_sheet=sheet.new_sheet,
    sheet_sections=sheet_fields.sheet_sections,
    card=sheet_fields.card,
    summary=sheet_fields.summary,
    headline=sheet_fields.headline,
    explain_state=state_text.explain_state,
    settle=wounds.settle,
    after_cancel=lambda sheet: "rework_wounds" if wounds.overstated(sheet) else "",
    public_state=state.public_state,
    after_merge=merging.one_hand_each,
    actions=(
        *time_actions.ACTIONS,
        *sheet_actions.ACTIONS,
        *deck_actions.ACTIONS,
        *hand_actions.ACTIONS,
        *gm_actions.ACTIONS,
        *player_actions.ACTIONS,
        *endings.ACTIONS,
    ),
    people=PEOPLE,
    example=example,
    load_guide=_load_guide,
    in_creation=lambda one: one.in_creation,
    load_at_table=_load_at_table,
    load_outline=_load_outline,
    roll_reminder=(
        tr(
            "1 D6, +2 for an Empreinte, +1 per Marque, Backpack item or assistant. Trame: +1 "
            "D6* and +1 D8. Spark: +1 D6*, or no D8, or no D10. Chaos: 0 to 3 D8. Wounds: "
            "D10."
        ),
        tr(
            "Two 6s, or a 6 on a D6*: critical, whatever else. Otherwise a 5 or 6 succeeds, "
            "unless a D10 shows 10. One D8 on 7 or 8 adds a complication to a success, an "
            "opportunity to a failure; two make a disaster, and give a Spark."
        ),
    ),
    rolls=RollRules(
        options_type=pool.Options,
        pool_type=pool.Pool,
        outcomes=terms.OUTCOMES,
        form=form,
        prepare=pool.prepare,
        steps=roll_steps.steps,
        pay=roll_steps.pay,
        read=roll_display.read,
        odds=roll_display.bars,
        consequences=consequences,
        step_names=roll_steps.STEP_NAMES,
        dice_names={kind: name for kind, (name, _) in DICE.items()},
        expected=roll_display.expected,
        personal=("empreinte",),
        correctable=("intention", "danger"),
        forgotten=roll_steps.forgotten,
        remembered=("chaos", "by_factors", "factors", "danger"),
        quick=QuickRules(
            keys=(
                QuickKey("d6", range(MAX_POOL + 1)),
                QuickKey("star", range(MAX_POOL + 1)),
                QuickKey("wound", range(MAX_POOL + 1)),
                QuickKey("twist", range(MAX_POOL + 1)),
            ),
            odds=quick_roll.quick_odds,
            roll=quick_roll.quick_roll,
            facts=lambda thrown: {"spark": roll_steps.gives_spark(thrown)},
        ),
    ),
)
