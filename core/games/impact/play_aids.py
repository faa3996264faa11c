"""How to roll, the intentions and the Danger table, for the foot of a printed sheet."""

from core.games.impact.roll.consequences import MANOEUVRE_DICE
from core.games.impact.roll.pool import MAX_CHAOS
from core.games.impact.terms import DANGERS, INTENTION_HINTS, INTENTIONS, OUTCOMES, WOUNDS, dice_name
from core.games.impact.wounds import dealt
from core.model.text import DisplayText, join, tr
from core.rules.play_aid import PlayAid

# Failure » Opportunity wounds as a failure does, and the other outcomes never wound.
_WOUNDING = ("complication", "failure", "disaster")


def _how_to_roll() -> PlayAid:
    pool = tr(
        "1 D6, +2 for an Empreinte, +1 per Marque, Backpack item or assistant. Trame: +1 D6* and +1 D8. "
        "Spark: +1 D6*, or no D8, or no D10. Chaos (DT): 0 to {most} D8. Wounds: D10.",
        most=MAX_CHAOS,
    )
    reading = tr(
        "Two 6s, or a 6 on a D6*: critical, whatever else. Otherwise a 5 or 6 succeeds, "
        "unless a D10 shows 10. One D8 on 7 or 8 adds a complication to a success, an "
        "opportunity to a failure; two make a disaster, and give a Spark."
    )
    return PlayAid(title=tr("How to roll"), icon="dices", sentences=(pool, reading))


def _manoeuvre_dice(dice: int) -> DisplayText:
    outcomes = (OUTCOMES[outcome][0] for outcome, earned in MANOEUVRE_DICE.items() if earned == dice)
    return tr("+{dice}: {outcomes}.", dice=dice_name(dice), outcomes=join(outcomes, ", "))


def _intentions() -> PlayAid:
    earned = map(_manoeuvre_dice, sorted(set(MANOEUVRE_DICE.values()), reverse=True))
    hints = INTENTION_HINTS | {"manoeuvre": join((INTENTION_HINTS["manoeuvre"], *earned), "\n")}
    rows = tuple((name, hints[intention]) for intention, name in INTENTIONS.items())
    return PlayAid(title=tr("Intentions"), icon="signpost", span=6, rows=rows)


def _danger() -> PlayAid:
    return PlayAid(
        title=tr("Danger"),
        icon="triangle-alert",
        span=6,
        headings=("", OUTCOMES["complication"][0], tr("Either failure"), OUTCOMES["disaster"][0]),
        rows=tuple(
            (name, *(WOUNDS.get(dealt(danger, "act", outcome), "—") for outcome in _WOUNDING))
            for danger, name in DANGERS.items()
            if danger != "none"
        ),
    )


def play_aids() -> tuple[PlayAid, ...]:
    return _intentions(), _danger(), _how_to_roll()
