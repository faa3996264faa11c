"""Tales from the Loop."""

from importlib import import_module

from core.games.loop import sheet, sheet_fields, state
from core.games.loop.people import PEOPLE
from core.model.text import tr
from core.rules.game import Game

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
    explain_state=lambda *change: import_module(".state_text", __name__).explain_state(*change),
    load_actions=lambda: import_module(".actions", __name__).ACTIONS,
    load_rolls=lambda: import_module(".roll.roll_rules", __name__).ROLLS,
    people=PEOPLE,
    load_guide=lambda: import_module(".creation", __name__).GUIDE,
    load_at_table=lambda: import_module(".at_table", __name__).AT_TABLE,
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
