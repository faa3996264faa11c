"""Tales from the Loop."""

from typing import TYPE_CHECKING

from core.games.loop import sheet, sheet_fields, state
from core.games.loop.people import PEOPLE
from core.model.text import DisplayText, tr
from core.model.values import Json, Path
from core.rules.at_table import AtTable
from core.rules.game import Example, Game, GameAction

if TYPE_CHECKING:
    from core.games.loop.roll.roll_rules import Rolls
    from core.rules.guide import Guide
    from core.rules.outline import ChapterOutline


def _load_rolls() -> "Rolls":
    from core.games.loop.roll.roll_rules import ROLLS

    return ROLLS


def _load_actions() -> tuple[GameAction[sheet.Kid, state.LoopState], ...]:
    from core.games.loop.actions import ACTIONS

    return ACTIONS


def _example() -> Example[sheet.Kid, state.LoopState]:
    from core.games.loop.example import example

    return example()


def _explain_state(path: Path, before: Json, after: Json) -> DisplayText:
    from core.games.loop.state_text import explain_state

    return explain_state(path, before, after)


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
    explain_state=_explain_state,
    load_actions=_load_actions,
    load_rolls=_load_rolls,
    people=PEOPLE,
    example=_example,
    load_guide=_load_guide,
    load_at_table=_load_at_table,
    load_outline=_load_outline,
    in_creation=lambda kid: kid.in_creation,
    unmet=sheet.unmet,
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
)
