"""Brigades."""

from importlib import import_module

from core.games.brigades import sheet, sheet_fields, state, state_fields
from core.games.brigades.people import PEOPLE
from core.games.brigades.terms import CLOCK_SIDES, FATIGUE_LADDER
from core.model.text import tr
from core.rules.game import Banner, Game

GAME = Game(
    id="brigades",
    title="Brigades",
    pitch=tr("Brigadistes against the Autorité. A d60 under a Threshold."),
    accent=("#b0232d", "#f58f94"),
    banner=Banner("rays", "#2a1517", ("#6e1a21", "#b0232d", "#e8c9a0")),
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
    gm=tr("the PP"),
    load_sentences=lambda: import_module(".sentences", __name__).SENTENCES,
    load_actions=lambda: import_module(".actions", __name__).ACTIONS,
    load_rolls=lambda: import_module(".roll.roll_rules", __name__).ROLLS,
    people=PEOPLE,
    load_guide=lambda: import_module(".creation", __name__).GUIDE,
    in_creation=lambda one: one.in_creation,
    load_at_table=lambda: import_module(".at_table", __name__).AT_TABLE,
    play_aids=lambda table: import_module(".play_aids", __name__).play_aids(table),
)
