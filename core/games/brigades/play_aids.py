"""How to roll, and the size of the 4R die, for the foot of a printed sheet."""

from core.games.brigades.roll.odds import HIGHEST
from core.games.brigades.roll.pool import Options, four_r_sides
from core.games.brigades.state import BrigadesTable
from core.games.brigades.terms import AMOUNTS, CAMPAIGN_LEVELS, FOUR_R_HINT
from core.model.text import join, tr
from core.rules.play_aid import PlayAid


def play_aids(table: BrigadesTable) -> tuple[PlayAid, ...]:
    threshold = tr(
        "Threshold (1 to {highest}) = base + the skill’s d10s + tools − obstacles + 4R die + Fatigue die. "
        "N1 to N{last}: {amounts}. The Fatigue die then shrinks; on a 1, lose 1 Forme.",
        highest=HIGHEST,
        last=max(AMOUNTS),
        amounts=join(map(str, AMOUNTS.values()), ", "),
    )
    reading = tr(
        "Roll a d60, and read in order: {catastrophe} or more, catastrophe; above the Threshold, failure; "
        "up to half the base, major success; up to the base, strong success (either gives 1 Liberté); "
        "otherwise, partial success.",
        catastrophe=HIGHEST + 1,
    )
    # A blank sheet belongs to no campaign yet.
    own_die = f"d{four_r_sides(table, Options())}" if table.sheet else ""
    return (
        PlayAid(title=tr("How to roll"), icon="dices", span=8, sentences=(threshold, reading)),
        PlayAid(
            title=join((tr("4R die"), own_die)),
            icon="megaphone",
            span=4,
            headings=tuple(name for name, _ in CAMPAIGN_LEVELS.values()),
            rows=(tuple(f"d{sides}" for _, sides in CAMPAIGN_LEVELS.values()),),
            sentences=(FOUR_R_HINT,),
        ),
    )
