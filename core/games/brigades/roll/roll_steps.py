"""The steps of a roll, and what they cost."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from core.games.brigades.roll import odds, pool
from core.games.brigades.roll.pool import Options, Pool
from core.games.brigades.sheet import burn_fatigue, shrunk
from core.games.brigades.state import BrigadesTable
from core.games.brigades.terms import FATIGUE, FATIGUE_HINT, FOUR_R, FOUR_R_HINT, fatigue_name
from core.model.log.rolls import MAX_POOL, Roll
from core.model.text import DisplayText, join, tr
from core.rules.dice import Dice
from core.rules.roll import Step

BrigadesRoll = Roll[Options, Pool]
EXTRA_NAMES = {"four_r": FOUR_R, "fatigue": FATIGUE}
_D60 = Dice("d60", odds.D60, 1)


def _d10s(count: int) -> Dice:
    return Dice("skill", 10, count, tr("Skill"), tally="sum")


def _extra(kind: str, sides: int) -> Dice:
    return Dice(kind, sides, 1, EXTRA_NAMES[kind])


def pending(roll: BrigadesRoll) -> tuple[Dice, ...]:
    """The dice chosen for the Threshold and not thrown yet. The first step throws them all."""
    if roll.moves:
        return ()
    wanted = (
        (roll.pool.d10s, _d10s(roll.pool.d10s)),
        (roll.options.four_r, _extra("four_r", roll.pool.four_r)),
        (roll.options.fatigue, _extra("fatigue", roll.pool.fatigue)),
    )
    return tuple(dice for chosen, dice in wanted if chosen)


def known_sum(roll: BrigadesRoll) -> int:
    """All that counts toward the Threshold so far, before it is held within its limits."""
    thrown = (group for move in roll.moves for group in move.thrown if group.kind != "d60")
    return roll.pool.fixed + sum(group.total for group in thrown)


def threshold(roll: BrigadesRoll) -> int:
    return odds.clamped(known_sum(roll))


def d60(roll: BrigadesRoll) -> int | None:
    return next(iter(roll.faces("d60")), None)


def outcome(roll: BrigadesRoll) -> str | None:
    face = d60(roll)
    return None if face is None else odds.outcome_of(roll.pool.base, threshold(roll), face)


def chances(roll: BrigadesRoll, dice: Iterable[Dice]) -> dict[str, Fraction]:
    """If these dice are added to what is known, and then the d60 is thrown."""
    sides = [group.sides for group in dice for _ in range(group.count)]
    return odds.outcomes(roll.pool.base, known_sum(roll), sides)


def gain(roll: BrigadesRoll, extra: Dice) -> Fraction:
    """What the 4R or the Fatigue die adds to the chance of success, whether or not it is chosen yet."""
    others = [dice for dice in pending(roll) if dice.kind != extra.kind]
    return odds.success(chances(roll, [*others, extra])) - odds.success(chances(roll, others))


def why_useless(roll: BrigadesRoll, extra: Dice) -> DisplayText:
    others = [dice for dice in pending(roll) if dice.kind != extra.kind]
    known = known_sum(roll)
    if known + sum(dice.count for dice in others) >= odds.HIGHEST:
        return tr("The Threshold is already at 54: this die adds nothing.")
    if known + sum(dice.count * dice.sides for dice in (*others, extra)) <= odds.LOWEST:
        return tr("The Threshold would stay at 1: this die adds nothing.")
    return ""


def extras(table: BrigadesTable, roll: BrigadesRoll) -> list[tuple[Dice, DisplayText]]:
    """The 4R and Fatigue dice as the table has them now, each with why it cannot be added."""
    found = []
    for kind, sides, reason in (
        ("four_r", pool.four_r_sides(table, roll.options), pool.why_no_four_r(table)),
        ("fatigue", pool.fatigue_sides(table, roll.options), pool.why_no_fatigue(table, roll.options)),
    ):
        found.append((_extra(kind, sides), tr("Already in this roll.") if roll.thrown(kind) else reason))
    return found


def _cost(extra: Dice) -> DisplayText:
    if extra.kind == "four_r":
        return tr("uses this scene’s 4R")
    return tr("Fatigue d{sides} → {next}", sides=extra.sides, next=fatigue_name(shrunk(extra.sides)))


def steps(table: BrigadesTable, roll: BrigadesRoll) -> tuple[Step, ...]:
    if d60(roll) is not None:
        return ()
    if not roll.moves:
        return _opening(roll)
    last = Step(
        id="d60",
        label=tr("Roll the d60"),
        dice=(_D60,),
        cost=tr("{threshold} or less succeeds", threshold=threshold(roll)),
        chance=odds.success(chances(roll, ())),
        primary=True,
    )
    return (*(_extra_step(roll, dice, reason) for dice, reason in extras(table, roll)), last)


def _opening(roll: BrigadesRoll) -> tuple[Step, ...]:
    dice = pending(roll)
    chosen = [one for one in dice if one.kind in EXTRA_NAMES]
    costs = join(map(_cost, chosen), ", ")
    wasted = (
        tr("{field}: {change}", field=one.label, change=reason)
        for one in chosen
        if (reason := why_useless(roll, one))
    )
    whole = Step(
        id="all",
        label=tr("Roll all at once") if dice else tr("Roll the d60"),
        dice=(*dice, _D60),
        cost=costs,
        chance=odds.success(chances(roll, dice)),
        warning=join(wasted, "\n"),
        primary=True,
    )
    if not dice:
        return (whole,)
    first = Step(
        id="d10s",
        label=tr("The d10s first") if roll.pool.d10s else tr("The Threshold first"),
        dice=dice,
        cost=costs or tr("then decide on 4R and Fatigue"),
        warning=whole.warning,
    )
    return (first, whole)


def _extra_step(roll: BrigadesRoll, extra: Dice, reason: DisplayText) -> Step:
    if reason:
        return Step(id=extra.kind, label=extra.label, unavailable=reason)
    useless = why_useless(roll, extra)
    risk = tr("a 1 costs 1 Forme") if extra.kind == "fatigue" else ""
    return Step(
        id=extra.kind,
        label=f"{extra.label} +d{extra.sides}",
        dice=(extra,),
        hint=FATIGUE_HINT if extra.kind == "fatigue" else FOUR_R_HINT,
        cost=useless or join((_cost(extra), risk), ", "),
        chance=odds.success(chances(roll, (extra,))),
        warning=useless,
    )


def forgotten(roll: BrigadesRoll) -> tuple[Step, ...]:
    if len(roll.faces("skill")) >= MAX_POOL:
        return ()
    return (Step(id="forgotten", label=tr("A forgotten d10"), dice=(_d10s(1),)),)


def pay(table: BrigadesTable, roll: BrigadesRoll) -> BrigadesTable:
    sheet = table.sheet
    if sheet is None:
        return table
    if table.campaign is None:
        sheet = replace(sheet, level=pool.campaign_level(table, roll.options))
    for group in roll.moves[-1].thrown:
        if group.kind == "four_r":
            sheet = replace(sheet, four_r_used=True)
        elif group.kind == "fatigue":
            sheet = burn_fatigue(sheet, group.total)
    return table.with_sheet(table.actor_id, sheet)
