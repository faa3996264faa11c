"""Brigades, by the book or with other figures: `make_game(variant)`."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from core.games.brigades import sheet, sheet_fields, state, state_fields
from core.games.brigades.people import Person, people
from core.games.brigades.terms import CLOCK_SIDES
from core.games.brigades.variant import BOOK, Variant
from core.model.text import tr
from core.rules.game import Banner, Game

if TYPE_CHECKING:
    from core.games.brigades.roll.pool import Options, Pool


def make_game(variant: Variant) -> "Game[sheet.Brigadiste, state.BrigadesState, Options, Pool, Person]":
    """Rules that depend on the variant take it as their first argument. It is bound to them here."""
    return Game(
        id="brigades",
        title="Brigades",
        pitch=tr("Brigadistes against the Autorité. A d60 under a Threshold."),
        accent=("#b0232d", "#f58f94"),
        banner=Banner("rays", "#2a1517", ("#6e1a21", "#b0232d", "#e8c9a0")),
        sheet_type=sheet.Brigadiste,
        state_type=state.BrigadesState,
        new_sheet=variant.new_sheet,
        settle=sheet.settle,
        sheet_sections=partial(sheet_fields.sheet_sections, variant),
        card=partial(sheet_fields.card, variant),
        summary=sheet_fields.summary,
        headline=partial(sheet_fields.headline, variant),
        settings=partial(state_fields.settings, variant),
        clock_sides=CLOCK_SIDES,
        ladders={("fatigue",): variant.fatigue_ladder},
        gm=tr("the PP"),
        load_sentences=lambda: import_module(".sentences", __name__).sentences(variant),
        load_actions=lambda: import_module(".actions", __name__).actions(variant),
        load_rolls=lambda: import_module(".roll.roll_rules", __name__).roll_rules(variant),
        people=people(variant),
        load_guide=lambda: import_module(".creation", __name__).guide(variant),
        in_creation=lambda one: one.in_creation,
        load_at_table=lambda: import_module(".at_table", __name__).at_table(variant),
        play_aids=lambda table: import_module(".play_aids", __name__).play_aids(variant, table),
        page_values=lambda: import_module(".page_values", __name__).page_values(variant),
        load_house_rules=lambda: import_module(".house_rules", __name__).HOUSE_RULES,
    )


GAME = make_game(BOOK)
