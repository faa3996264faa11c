"""How to roll, the intentions and the Danger table, for the foot of a printed sheet."""

from core.games.impact.roll.consequences import MANOEUVRE_DICE
from core.games.impact.state import ImpactTable
from core.games.impact.terms import DANGER_COLUMNS, DANGERS, INTENTION_HINTS, OUTCOMES, WOUNDS, dice_name
from core.games.impact.variant import Variant
from core.model.text import DisplayText, join, tr
from core.rules.play_aid import PlayAid, on_modifiers


def _how_to_roll(variant: Variant, table: ImpactTable) -> PlayAid:
    pool = tr(
        "1 D6, +2 for an Empreinte, +1 per Marque, Backpack item or assistant. Trame: +1 D6* and +1 D8. "
        "Spark: +1 D6*, or no D8, or no D10. Chaos (DT): 0 to {most} D8. Wounds: D10.",
        most=variant.most_chaos,
    )
    reading = tr(
        "Two 6s, or a 6 on a D6*: critical, whatever else. Otherwise a {success} succeeds, "
        "unless a D10 shows 10. One D8 on {twist} adds a complication to a success, an "
        "opportunity to a failure; two make a disaster, and give a Spark.",
        success=variant.success_faces,
        twist=variant.twist_faces,
    )
    added = on_modifiers(variant.modifier_words(), "D6")
    return PlayAid(title=tr("How to roll"), icon="dices", sentences=(pool, *added, reading))


def _manoeuvre_dice(dice: int) -> DisplayText:
    outcomes = (OUTCOMES[outcome][0] for outcome, earned in MANOEUVRE_DICE.items() if earned == dice)
    return tr("+{dice}: {outcomes}.", dice=dice_name(dice), outcomes=join(outcomes, ", "))


def _intentions(variant: Variant) -> PlayAid:
    earned = map(_manoeuvre_dice, sorted(set(MANOEUVRE_DICE.values()), reverse=True))
    hints = INTENTION_HINTS | {"manoeuvre": join((INTENTION_HINTS["manoeuvre"], *earned), "\n")}
    rows = tuple((one.label, hints[str(one.id)]) for one in variant.intention_options)
    return PlayAid(title=tr("Intentions"), icon="signpost", span=6, rows=rows)


def _danger(variant: Variant) -> PlayAid:
    return PlayAid(
        title=tr("Danger"),
        icon="triangle-alert",
        span=6,
        headings=("", *DANGER_COLUMNS.values()),
        rows=tuple(
            (DANGERS[danger], *(WOUNDS.get(level, "—") for level in row))
            for danger, row in variant.danger.items()
        ),
    )


def play_aids(variant: Variant, table: ImpactTable) -> tuple[PlayAid, ...]:
    return _intentions(variant), _danger(variant), _how_to_roll(variant, table)
