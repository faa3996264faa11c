"""Brigades."""

from typing import TYPE_CHECKING

from core.games.brigades import sheet, sheet_fields, state, state_fields
from core.games.brigades.people import PEOPLE
from core.games.brigades.terms import CLOCK_SIDES, FATIGUE_LADDER
from core.model.text import tr
from core.rules.at_table import AtTable
from core.rules.game import Example, Game, GameAction

if TYPE_CHECKING:
    from core.games.brigades.roll.roll_rules import Rolls
    from core.rules.guide import Guide
    from core.rules.outline import ChapterOutline


def _load_rolls() -> "Rolls":
    from core.games.brigades.roll.roll_rules import ROLLS

    return ROLLS


def _load_actions() -> tuple[GameAction[sheet.Brigadiste, state.BrigadesState], ...]:
    from core.games.brigades.actions import ACTIONS

    return ACTIONS


def _example() -> Example[sheet.Brigadiste, state.BrigadesState]:
    from core.games.brigades.example import example

    return example()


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
    clock_sides=CLOCK_SIDES,
    ladders={("fatigue",): FATIGUE_LADDER},
    load_actions=_load_actions,
    load_rolls=_load_rolls,
    people=PEOPLE,
    example=_example,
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
)
