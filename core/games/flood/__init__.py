"""Things from the Flood: a game of the Loop's family, with Teens and their Scars."""

from functools import partial
from importlib import import_module

from msgspec.structs import replace

from core.games import loop
from core.games.flood import sheet_fields
from core.games.flood.variant import FLOOD, FloodVariant


def make_game(variant: FloodVariant) -> loop.LoopGame:
    part = partial(import_module, package=__name__)
    return replace(
        loop.make_game(variant),
        sheet_sections=partial(sheet_fields.sheet_sections, variant),
        card=partial(sheet_fields.card, variant),
        summary=partial(sheet_fields.summary, variant),
        headline=partial(sheet_fields.headline, variant),
        load_sentences=lambda: part(".sentences").sentences(variant),
        load_actions=lambda: part(".actions").actions(variant),
        load_rolls=lambda: part(".roll").rolls(variant),
        load_at_table=lambda: part(".at_table").at_table(variant),
        load_house_rules=lambda: part(".house_rules").rules(variant, make_game),
        page_values=lambda: part(".house_rules").values(variant),
        play_aids=lambda table: part(".house_rules").aids(variant, table),
    )


GAME = make_game(FLOOD)
