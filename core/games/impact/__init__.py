"""IMPACT."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from core.games.impact import sheet, sheet_fields, state, wounds
from core.games.impact.decks import merging
from core.games.impact.people import PEOPLE
from core.model.changes import Patch
from core.model.text import DisplayText, tr
from core.model.values import Json, Path
from core.rules.at_table import AtTable
from core.rules.game import Example, Game, GameAction

if TYPE_CHECKING:
    from core.games.impact.roll.roll_rules import Rolls
    from core.rules.guide import Guide
    from core.rules.outline import ChapterOutline


def _load_rolls() -> "Rolls":
    from core.games.impact.roll.roll_rules import ROLLS

    return ROLLS


def _load_actions() -> tuple[GameAction[sheet.Sheet, state.ImpactState], ...]:
    from core.games.impact.actions import ACTIONS

    return ACTIONS


def _example() -> Example[sheet.Sheet, state.ImpactState]:
    from core.games.impact.example import example

    return example()


def _explain_state(path: Path, before: Json, after: Json) -> DisplayText:
    from core.games.impact.state_text import explain_state

    return explain_state(path, before, after)


def _take_back(
    table: state.ImpactTable, patches: Sequence[Patch]
) -> tuple[state.ImpactTable, tuple[Patch, ...]]:
    from core.games.impact.challenge.taking_back import take_back

    return take_back(table, patches)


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
    explain_state=_explain_state,
    settle=wounds.settle,
    after_cancel=lambda sheet: "rework_wounds" if wounds.overstated(sheet) else "",
    take_back=_take_back,
    after_merge=merging.one_hand_each,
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
)
