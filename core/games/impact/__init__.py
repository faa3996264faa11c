"""IMPACT, by the book or with a table's own figures: `make_game(variant)`."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from core.games.impact import sheet, sheet_fields, state, wounds
from core.games.impact.decks import merging
from core.games.impact.people import Person, people_rules
from core.games.impact.variant import IMPACT, Variant
from core.model.text import tr
from core.rules.game import Banner, Game

if TYPE_CHECKING:
    from core.games.impact.roll.pool import Options, Pool  # noqa: F401


class ImpactGame(Game[sheet.Sheet, state.ImpactState, "Options", "Pool", Person], frozen=True, kw_only=True):
    variant: Variant


def make_game(variant: Variant) -> ImpactGame:
    """Rules that depend on the variant take it as their first argument. It is bound to them here."""
    return ImpactGame(
        variant=variant,
        id="impact",
        title="IMPACT",
        pitch=tr("Drama, twists and Challenges, in any setting. D6, D8 and D10."),
        accent=("#6247c7", "#a994f5"),
        banner=Banner("rings"),
        sheet_type=sheet.Sheet,
        state_type=state.ImpactState,
        new_sheet=sheet.new_sheet,
        sheet_sections=partial(sheet_fields.sheet_sections, variant),
        card=partial(sheet_fields.card, variant),
        summary=sheet_fields.summary,
        headline=sheet_fields.headline,
        explain_state=lambda *change: import_module(".state_text", __name__).explain_state(variant, *change),
        settle=partial(wounds.settle, variant),
        after_cancel=lambda sheet: "rework_wounds" if wounds.overstated(variant, sheet) else "",
        take_back=lambda *change: import_module(".challenge.taking_back", __name__).take_back(*change),
        after_merge=merging.one_hand_each,
        gm=tr("the Intrigueur"),
        load_sentences=lambda: import_module(".sentences", __name__).sentences(variant),
        load_actions=lambda: import_module(".actions", __name__).actions(variant),
        load_rolls=lambda: import_module(".roll.roll_rules", __name__).roll_rules(variant),
        people=people_rules(variant),
        load_guide=lambda: import_module(".creation", __name__).guide(variant),
        in_creation=lambda one: one.in_creation,
        load_at_table=lambda: import_module(".at_table", __name__).AT_TABLE,
        play_aids=lambda table: import_module(".play_aids", __name__).play_aids(variant, table),
        page_values=lambda: import_module(".page_values", __name__).page_values(variant),
        load_house_rules=lambda: import_module(".house_rules", __name__).HOUSE_RULES,
    )


GAME = make_game(IMPACT)
