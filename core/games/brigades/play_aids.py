"""How to roll, and the size of the 4R die, for the foot of a printed sheet."""

from core.games.brigades.roll.pool import Options, four_r_sides
from core.games.brigades.state import BrigadesTable
from core.games.brigades.terms import CAMPAIGN_LEVELS, FOUR_R_HINT
from core.games.brigades.variant import Variant
from core.model.text import join, tr
from core.rules.play_aid import PlayAid, on_modifiers


def play_aids(variant: Variant, table: BrigadesTable) -> tuple[PlayAid, ...]:
    threshold = tr(
        "Threshold (1 to {highest}) = base + the skill’s d10s + tools − obstacles + 4R die + Fatigue die. "
        "N1 to N{last}: {amounts}. The Fatigue die then shrinks; on a 1, lose 1 Forme.",
        highest=variant.highest,
        last=max(variant.amounts),
        amounts=join(map(str, variant.amounts.values()), ", "),
    )
    reading = tr(
        "Roll a d60, and read in order: {catastrophe} or more, catastrophe; above the Threshold, failure; "
        "up to half the base, major success; up to the base, strong success (either gives 1 Liberté); "
        "otherwise, partial success.",
        catastrophe=variant.catastrophe_from,
    )
    added = on_modifiers(variant.modifier_words(), tr("Threshold"))
    sentences = tuple(filter(None, (threshold, *added, variant.uses_of_liberte, reading)))
    # A blank sheet belongs to no campaign yet.
    own_die = f"d{four_r_sides(variant, table, Options())}" if table.sheet else ""
    return (
        PlayAid(title=tr("How to roll"), icon="dices", span=8, sentences=sentences),
        PlayAid(
            title=join((tr("4R die"), own_die)),
            icon="megaphone",
            span=4,
            headings=tuple(CAMPAIGN_LEVELS.values()),
            rows=(tuple(f"d{sides}" for sides in variant.four_r.values()),),
            sentences=(FOUR_R_HINT,),
        ),
    )
