"""The steps of a roll, and what they cost."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec.structs import replace

from core.games.brigades.roll import odds, pool
from core.games.brigades.roll.pool import Options, Pool
from core.games.brigades.sheet import burn_fatigue, shrunk
from core.games.brigades.state import BrigadesTable
from core.games.brigades.terms import (
    FATIGUE,
    FATIGUE_HINT,
    FOUR_R,
    FOUR_R_HINT,
    LIBERTE,
    fatigue_name,
    liberte_points,
)
from core.games.brigades.variant import Spend, Variant
from core.model.forms.fields import Option
from core.model.log.rolls import MAX_POOL, Roll
from core.model.text import DisplayText, excerpt, join, percent, signed, tr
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


def _chosen(roll: BrigadesRoll) -> list[str]:
    return [*roll.options.spends, *(move.choice for move in roll.moves if move.step == "spend")]


def spent(variant: Variant, roll: BrigadesRoll) -> dict[str, Spend]:
    """The uses of Liberté in this roll, whether they were chosen before it or as a step."""
    return {key: variant.spends[key] for key in _chosen(roll) if key in variant.spends}


def known_sum(variant: Variant, roll: BrigadesRoll) -> int:
    """All that counts toward the Threshold so far, before it is held within its limits."""
    thrown = (group for move in roll.moves for group in move.thrown if group.kind != "d60")
    bonus = sum(spend.bonus for spend in spent(variant, roll).values())
    return roll.pool.fixed + bonus + sum(group.total for group in thrown)


def threshold(variant: Variant, roll: BrigadesRoll) -> int:
    return odds.clamped(known_sum(variant, roll), variant.highest)


def d60(roll: BrigadesRoll) -> int | None:
    return next(iter(roll.faces("d60")), None)


def outcome(variant: Variant, roll: BrigadesRoll) -> str | None:
    face = d60(roll)
    return (
        None
        if face is None
        else odds.outcome_of(roll.pool.base, threshold(variant, roll), face, variant.highest)
    )


def chances(
    variant: Variant, roll: BrigadesRoll, dice: Iterable[Dice], bonus: int = 0
) -> dict[str, Fraction]:
    """If these dice and `bonus` are added to what is known, and then the d60 is thrown."""
    sides = [group.sides for group in dice for _ in range(group.count)]
    return odds.outcomes(roll.pool.base, known_sum(variant, roll) + bonus, sides, variant.highest)


def gain(variant: Variant, roll: BrigadesRoll, extra: Dice) -> Fraction:
    """What the 4R or the Fatigue die adds to the chance of success, whether or not it is chosen yet."""
    others = [dice for dice in pending(roll) if dice.kind != extra.kind]
    return odds.success(chances(variant, roll, [*others, extra])) - odds.success(
        chances(variant, roll, others)
    )


def why_useless(variant: Variant, roll: BrigadesRoll, extra: Dice) -> DisplayText:
    others = [dice for dice in pending(roll) if dice.kind != extra.kind]
    known = known_sum(variant, roll)
    if known + sum(dice.count for dice in others) >= variant.highest:
        return tr("The Threshold is already at {most}: this die adds nothing.", most=variant.highest)
    if known + sum(dice.count * dice.sides for dice in (*others, extra)) <= odds.LOWEST:
        return tr("The Threshold would stay at 1: this die adds nothing.")
    return ""


def spend_gain(variant: Variant, roll: BrigadesRoll, key: str) -> Fraction:
    """What that use of Liberté adds to the chance of success, whether or not it is chosen yet."""
    bonus = variant.spends[key].bonus
    without = -bonus if key in spent(variant, roll) else 0
    before, after = (
        odds.success(chances(variant, roll, pending(roll), more)) for more in (without, without + bonus)
    )
    return after - before


def why_wasted(variant: Variant, roll: BrigadesRoll, key: str) -> DisplayText:
    return "" if spend_gain(variant, roll, key) else tr("It would not move the Threshold.")


def open_spends(variant: Variant, table: BrigadesTable, roll: BrigadesRoll) -> list[str]:
    """The uses of Liberté that can be paid for, less those that the roll has already paid."""
    paid, liberte = spent(variant, roll) if roll.moves else {}, table.sheet.liberte if table.sheet else None
    return [
        key for key, one in variant.spends.items() if key not in paid and not pool.why_no_spend(one, liberte)
    ]


def extras(variant: Variant, table: BrigadesTable, roll: BrigadesRoll) -> list[tuple[Dice, DisplayText]]:
    """The 4R and Fatigue dice as the table has them now, each with why it cannot be added."""
    found = []
    for kind, sides, reason in (
        ("four_r", pool.four_r_sides(variant, table, roll.options), pool.why_no_four_r(table)),
        ("fatigue", pool.fatigue_sides(table, roll.options), pool.why_no_fatigue(table, roll.options)),
    ):
        found.append((_extra(kind, sides), tr("Already in this roll.") if roll.thrown(kind) else reason))
    return found


def _cost(extra: Dice) -> DisplayText:
    if extra.kind == "four_r":
        return tr("uses this scene’s 4R")
    return tr("Fatigue d{sides} → {next}", sides=extra.sides, next=fatigue_name(shrunk(extra.sides)))


def steps(variant: Variant, table: BrigadesTable, roll: BrigadesRoll) -> tuple[Step, ...]:
    if d60(roll) is not None:
        return ()
    if not roll.moves:
        return _opening(variant, roll)
    last = Step(
        id="d60",
        label=tr("Roll the d60"),
        dice=(_D60,),
        cost=tr("{threshold} or less succeeds", threshold=threshold(variant, roll)),
        chance=odds.success(chances(variant, roll, ())),
        primary=True,
    )
    spending = (_spend_step(variant, table, roll),) if variant.spends else ()
    return (
        *(_extra_step(variant, roll, dice, reason) for dice, reason in extras(variant, table, roll)),
        *spending,
        last,
    )


def _price(spends: Sequence[Spend]) -> DisplayText:
    return liberte_points(sum(one.cost for one in spends)) if spends else ""


def _opening(variant: Variant, roll: BrigadesRoll) -> tuple[Step, ...]:
    dice = pending(roll)
    chosen = [one for one in dice if one.kind in EXTRA_NAMES]
    spends = spent(variant, roll)
    costs = join((*map(_cost, chosen), _price(list(spends.values()))), ", ")
    reasons = (
        *((one.label, why_useless(variant, roll, one)) for one in chosen),
        *((one.short_name, why_wasted(variant, roll, key)) for key, one in spends.items()),
    )
    wasted = (tr("{field}: {change}", field=name, change=reason) for name, reason in reasons if reason)
    whole = Step(
        id="all",
        label=tr("Roll all at once") if dice else tr("Roll the d60"),
        dice=(*dice, _D60),
        cost=costs,
        chance=odds.success(chances(variant, roll, dice)),
        warning=join(wasted, "\n"),
        primary=True,
    )
    if not dice:
        return (whole,)
    later = (
        tr("then decide on 4R, Fatigue and Liberté")
        if variant.spends
        else tr("then decide on 4R and Fatigue")
    )
    first = Step(
        id="d10s",
        label=tr("The d10s first") if roll.pool.d10s else tr("The Threshold first"),
        dice=dice,
        cost=costs or later,
        warning=whole.warning,
    )
    return (first, whole)


def _extra_step(variant: Variant, roll: BrigadesRoll, extra: Dice, reason: DisplayText) -> Step:
    if reason:
        return Step(id=extra.kind, label=extra.label, unavailable=reason)
    useless = why_useless(variant, roll, extra)
    risk = tr("a 1 costs 1 Forme") if extra.kind == "fatigue" else ""
    return Step(
        id=extra.kind,
        label=f"{extra.label} +d{extra.sides}",
        dice=(extra,),
        hint=FATIGUE_HINT if extra.kind == "fatigue" else FOUR_R_HINT,
        cost=useless or join((_cost(extra), risk), ", "),
        chance=odds.success(chances(variant, roll, (extra,))),
        warning=useless,
    )


def _spend_step(variant: Variant, table: BrigadesTable, roll: BrigadesRoll) -> Step:
    """One step for every use of Liberté, whose choice says which."""
    offered = {key: variant.spends[key] for key in open_spends(variant, table, roll)}
    if not offered:
        all_in = len(spent(variant, roll)) == len(variant.spends)
        reason = tr("Already in this roll.") if all_in else tr("Not enough Liberté is left.")
        return Step(id="spend", label=LIBERTE, unavailable=reason)
    reached = {key: odds.success(chances(variant, roll, (), one.bonus)) for key, one in offered.items()}
    best = max(offered.values(), key=lambda one: one.bonus)
    wasted = [why_wasted(variant, roll, key) for key in offered]
    useless = wasted[0] if all(wasted) else ""
    return Step(
        id="spend",
        label=f"{LIBERTE} {signed(best.bonus)}" if len(offered) == 1 else LIBERTE,
        choices=tuple(
            Option(key, join((one.described, percent(reached[key]))), excerpt(one.hint, 200))
            for key, one in offered.items()
        ),
        hint=variant.uses_of_liberte,
        cost=useless or (join((best.short_name, best.price)) if len(offered) == 1 else tr("pick a use")),
        chance=max(reached.values()),
        chance_of=tr("to succeed") if len(offered) == 1 else tr("at best"),
        warning=useless,
    )


def forgotten(roll: BrigadesRoll) -> tuple[Step, ...]:
    if len(roll.faces("skill")) >= MAX_POOL:
        return ()
    return (Step(id="forgotten", label=tr("A forgotten d10"), dice=(_d10s(1),)),)


def pay(variant: Variant, table: BrigadesTable, roll: BrigadesRoll) -> BrigadesTable:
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
    earlier = spent(variant, replace(roll, moves=roll.moves[:-1])) if len(roll.moves) > 1 else {}
    cost = sum(spend.cost for key, spend in spent(variant, roll).items() if key not in earlier)
    return table.with_sheet(table.actor_id, replace(sheet, liberte=max(0, sheet.liberte - cost)))
