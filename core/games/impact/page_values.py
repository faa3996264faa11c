"""The figures and names that the rules page quotes."""

from core.games.impact.terms import DANGER_COLUMNS, SHORT_WOUNDS
from core.games.impact.variant import Variant
from core.model.text import DisplayText, tr, trn


def page_values(variant: Variant) -> dict[str, DisplayText | int]:
    values: dict[str, DisplayText | int] = {
        "success_faces": variant.success_faces,
        "twist_faces": variant.twist_faces,
        "most_chaos": variant.most_chaos,
        "strong_reveals": variant.strong_reveals,
        "other_reveals": variant.other_reveals,
        "starting_reactions": trn("{n} Reaction", "{n} Reactions", variant.starting_reactions),
        "starting_objectives": trn("{n} objective", "{n} objectives", variant.starting_objectives),
        "starting_traits": variant.starting_traits,
        "new_scene": tr("a new scene drops carried bonuses")
        if variant.scene_drops_bonuses
        else tr("carried bonuses are kept from scene to scene"),
    }
    for key, name in variant.intentions.items():
        values[key] = tr("{name} (not used at this table)", name=name) if key in variant.hidden else name
    for danger, row in variant.danger.items():
        for outcome, level in zip(DANGER_COLUMNS, row, strict=True):
            values[f"danger_{danger}_{outcome}"] = SHORT_WOUNDS[level]
    values |= {f"{level}_slots": count for level, count in variant.slots.items()}
    return values | {f"{kind}_cards": count for kind, count in variant.deck.items()}
