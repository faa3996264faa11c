"""IMPACT."""

from importlib import import_module

from core.games.impact import sheet, sheet_fields, state, wounds
from core.games.impact.decks import merging
from core.games.impact.people import PEOPLE
from core.model.text import tr
from core.rules.game import Banner, Game

GAME = Game(
    id="impact",
    title="IMPACT",
    pitch=tr("Drama, twists and Challenges, in any setting. D6, D8 and D10."),
    accent=("#6247c7", "#a994f5"),
    banner=Banner("rings"),
    sheet_type=sheet.Sheet,
    state_type=state.ImpactState,
    new_sheet=sheet.new_sheet,
    sheet_sections=sheet_fields.sheet_sections,
    card=sheet_fields.card,
    summary=sheet_fields.summary,
    headline=sheet_fields.headline,
    explain_state=lambda *change: import_module(".state_text", __name__).explain_state(*change),
    settle=wounds.settle,
    after_cancel=lambda sheet: "rework_wounds" if wounds.overstated(sheet) else "",
    take_back=lambda *change: import_module(".challenge.taking_back", __name__).take_back(*change),
    after_merge=merging.one_hand_each,
    gm=tr("the Intrigueur"),
    load_sentences=lambda: import_module(".sentences", __name__).SENTENCES,
    load_actions=lambda: import_module(".actions", __name__).ACTIONS,
    load_rolls=lambda: import_module(".roll.roll_rules", __name__).ROLLS,
    people=PEOPLE,
    load_guide=lambda: import_module(".creation", __name__).GUIDE,
    in_creation=lambda one: one.in_creation,
    load_at_table=lambda: import_module(".at_table", __name__).AT_TABLE,
    play_aids=lambda table: import_module(".play_aids", __name__).play_aids(),
)
