"""Brigades."""

from typing import TYPE_CHECKING

from core.games.brigades import (
    pool,
    roll_display,
    roll_form,
    roll_steps,
    sheet,
    sheet_actions,
    sheet_fields,
    state,
    state_fields,
    time_actions,
)
from core.games.brigades.consequences import consequences, read_decisions
from core.games.brigades.downtime import DOWNTIME
from core.games.brigades.example import example
from core.games.brigades.people import PEOPLE
from core.games.brigades.quick_roll import QUICK
from core.games.brigades.terms import FATIGUE_LADDER
from core.model.text import tr
from core.rules.at_table import AtTable
from core.rules.game import Game, RollRules
from core.rules.roll import StepKey

if TYPE_CHECKING:
    from core.rules.guide import Guide
    from core.rules.outline import ChapterOutline


def _load_guide() -> "Guide[sheet.Brigadiste]":
    from core.games.brigades.creation import GUIDE

    return GUIDE


def _load_at_table() -> AtTable[sheet.Brigadiste, state.BrigadesState]:
    from core.games.brigades.at_table import AT_TABLE

    return AT_TABLE


def _load_outline() -> "ChapterOutline":
    from core.games.brigades.outline import outline

    return outline()


GAME = Game(
    id="brigades",
    title="Brigades",
    pitch=tr("Brigadistes against the Autorité. A d60 under a Threshold."),
    accent=("#b0232d", "#f58f94"),
    sheet_type=sheet.Brigadiste,
    state_type=state.BrigadesState,
    new_sheet=lambda: sheet.Brigadiste(in_creation=True),
    settle=sheet.settle,
    sheet_sections=sheet_fields.sheet_sections,
    card=sheet_fields.card,
    summary=sheet_fields.summary,
    headline=sheet_fields.headline,
    settings=state_fields.settings,
    public_state=lambda whole, _: state.without_secrets(whole),
    ladders={("fatigue",): FATIGUE_LADDER},
    actions=(*time_actions.ACTIONS, DOWNTIME, sheet_actions.BUY),
    people=PEOPLE,
    example=example,
    load_guide=_load_guide,
    in_creation=lambda one: one.in_creation,
    load_at_table=_load_at_table,
    load_outline=_load_outline,
    roll_reminder=(
        tr(
            "Threshold (1 to 54) = base + the skill’s d10s + tools − obstacles + 4R die + "
            "Fatigue die. N1 to N7: 5, 6, 10, 12, 15, 20, 30. The Fatigue die then shrinks; "
            "on a 1, lose 1 Forme."
        ),
        tr(
            "Roll a d60, and read in order: 55 or more, catastrophe; above the Threshold, "
            "failure; up to half the base, major success; up to the base, strong success "
            "(either gives 1 Liberté); otherwise, partial success."
        ),
    ),
    rolls=RollRules(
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
        remembered=("obstacle", "avatar_name", "second_obstacle", "second_avatar_name", "level"),
        quick=QUICK,
    ),
)
