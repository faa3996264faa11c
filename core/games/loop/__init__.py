"""Tales from the Loop."""

from typing import TYPE_CHECKING

from core.games.loop import (
    consequences,
    contest,
    lead,
    pool,
    quick_roll,
    roll_display,
    roll_form,
    roll_odds,
    roll_steps,
    roll_suggestions,
    sheet,
    sheet_actions,
    sheet_fields,
    state,
    state_text,
    time_actions,
    trouble,
)
from core.games.loop.example import example
from core.games.loop.people import PEOPLE
from core.model.rolls import MAX_POOL
from core.model.text import tr
from core.rules.at_table import AtTable
from core.rules.game import Game, QuickKey, QuickRules, RollRules
from core.rules.roll import StepKey

if TYPE_CHECKING:
    from core.rules.guide import Guide
    from core.rules.outline import ChapterOutline


def _load_guide() -> "Guide[sheet.Kid]":
    from core.games.loop.creation import GUIDE

    return GUIDE


def _load_at_table() -> AtTable[sheet.Kid, state.LoopState]:
    from core.games.loop.at_table import AT_TABLE

    return AT_TABLE


def _load_outline() -> "ChapterOutline":
    from core.games.loop.outline import outline

    return outline()


GAME = Game(
    id="loop",
    title="Tales from the Loop",
    pitch=tr("Kids, mysteries and machines in the 1980s. A pool of d6."),
    accent=("#ab470b", "#f2a065"),
    sheet_type=sheet.Kid,
    state_type=state.LoopState,
    new_sheet=sheet.new_kid,
    settle=sheet.settle,
    sheet_sections=sheet_fields.sheet_sections,
    card=sheet_fields.card,
    summary=sheet_fields.summary,
    headline=sheet_fields.headline,
    settings=state.settings,
    explain_state=state_text.explain_state,
    public_state=state.public_state,
    actions=(
        *time_actions.ACTIONS,
        *sheet_actions.ACTIONS,
        *trouble.ACTIONS,
        *lead.ACTIONS,
        *contest.ACTIONS,
    ),
    people=PEOPLE,
    example=example,
    load_guide=_load_guide,
    load_at_table=_load_at_table,
    load_outline=_load_outline,
    in_creation=lambda kid: kid.in_creation,
    roll_reminder=(
        tr(
            "Roll attribute + skill + one item + one helper’s die − conditions, in d6 (one at"
            " least). Each 6 is a success; one is usually enough. Broken: you fail."
        ),
        tr(
            "Then, once each: push (take a condition) or spend 1 Luck, to reroll all but the "
            "6s; use your Pride, for one more success."
        ),
    ),
    rolls=RollRules(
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
        correctable=("needed",),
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
    ),
)
