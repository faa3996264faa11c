"""Tales from the Loop, and the family of games that share its rules: `make_game(variant)`."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.games.loop import advice, sheet_fields
from core.games.loop.people import PEOPLE, Person, settings
from core.games.loop.sheet import Kid
from core.games.loop.state import LoopState
from core.games.loop.variant import LOOP, Variant
from core.rules.game import Game

if TYPE_CHECKING:
    from core.games.loop.roll.pool import Options, Pool  # noqa: F401


class LoopGame(Game[Kid, LoopState, "Options", "Pool", Person], frozen=True, kw_only=True):
    variant: Variant


def _carried_over(kid: Kid, new: Kid) -> Kid:
    """A Kid's ties go on into the sequel, where the points are shared out afresh."""
    return replace(new, age=max(kid.age, new.age), relationships=kid.relationships, anchor=kid.anchor)


def make_game(variant: Variant) -> LoopGame:
    """Rules that depend on the variant take it as their first argument. It is bound to them here."""
    return LoopGame(
        variant=variant,
        id=variant.id,
        title=variant.title,
        pitch=variant.pitch,
        accent=variant.accent,
        banner=variant.banner,
        sheet_type=variant.sheet_type,
        state_type=variant.state_type,
        new_sheet=variant.new_kid,
        settle=variant.settle,
        sheet_sections=partial(sheet_fields.sheet_sections, variant),
        card=partial(sheet_fields.card, variant),
        summary=partial(sheet_fields.summary, variant),
        headline=partial(sheet_fields.headline, variant),
        settings=settings,
        explain_state=lambda *change: import_module(".actions", __name__).explain_state(variant, *change),
        load_sentences=lambda: import_module(".sentences", __name__).sentences(variant),
        load_actions=lambda: import_module(".actions", __name__).actions(variant),
        load_rolls=lambda: import_module(".roll.roll_rules", __name__).roll_rules(variant),
        people=PEOPLE,
        load_guide=lambda: import_module(".creation", __name__).guide(variant),
        load_at_table=lambda: import_module(".at_table", __name__).at_table(variant),
        in_creation=lambda kid: kid.in_creation,
        unmet=advice.unmet,
        sequel=(variant.sequel, _carried_over) if variant.sequel else None,
        page_values=lambda: import_module(".page_values", __name__).page_values(variant),
        load_house_rules=lambda: import_module(".house_rules", __name__).house_rules(variant, make_game),
        figures_in_state=("strict_push",),
        play_aids=lambda table: import_module(".play_aids", __name__).play_aids(variant, table),
    )


GAME = make_game(LOOP)
