"""The odds that a roll shows."""

from fractions import Fraction
from functools import partial

from core.games.loop.group import contest, lead
from core.games.loop.roll import effects, odds
from core.games.loop.roll.pool import purpose
from core.games.loop.roll.roll_steps import LoopRoll, may_spend, pushes_left, times
from core.games.loop.state import LoopTable
from core.games.loop.variant import Variant
from core.model.text import DisplayText, tr, trn
from core.rules.roll import Bar, Odds, Tone

_REROLLS = {1: tr("With one reroll"), 2: tr("With two rerolls"), 3: tr("With three rerolls")}
_CONTEST: dict[str, tuple[DisplayText, Tone]] = {
    "win": (tr("Win"), "good"),
    "tie": (tr("Tie"), "mixed"),
    "lose": (tr("Lose"), "bad"),
}


def bars(variant: Variant, table: LoopTable, roll: LoopRoll) -> tuple[Odds, ...]:
    if roll.options.rival:
        return (_contest(variant, table, roll),)
    dice, needed = roll.pool.dice, roll.options.needed - roll.pool.passed
    chance = partial(odds.chance, roll.pool.success_from, dice)
    chances = [Bar(tr("On the first throw"), chance(needed))]
    chances += [
        Bar(_REROLLS.get(count) or tr("With {count} rerolls", count=count), chance(needed, count))
        for count in range(1, _rerolls(variant, table, roll) + 1)
    ]
    if roll.took("pride") or not (table.sheet and table.sheet.pride_used):
        chances.append(
            Bar(
                tr("With {pride} alone", pride=variant.pride),
                Fraction(0) if roll.pool.broken else chance(needed - 1),
            )
        )
    if purpose(roll.options) == "inspire":
        for count in range(roll.options.needed + 1, 4):
            label = trn(
                "{n} Lead die or more, on the first throw",
                "{n} Lead dice or more, on the first throw",
                lead.dice_for(count),
            )
            chances.append(Bar(label, chance(count - roll.pool.passed)))
    elif dice and effects.apply_to(roll):
        chances.append(Bar(tr("An effect or more, on the first throw"), chance(needed + 1)))
    return (Odds(tr("Exact odds"), tuple(chances), success=chance(needed)),)


def _rerolls(variant: Variant, table: LoopTable, roll: LoopRoll) -> int:
    """Those that this Kid had for this roll."""
    luck = variant.luck_left(table.sheet) if table.sheet else variant.luck_base
    return (
        times(roll, "push")
        + pushes_left(variant, table, roll)
        + (roll.took("luck") or (luck > 0 and may_spend(variant, roll)))
    )


def _contest(variant: Variant, table: LoopTable, roll: LoopRoll) -> Odds:
    rolled = contest.to_beat(table, roll.options.rival)
    rival_dice = roll.options.rival_dice if rolled is None else 0
    ahead, rerolls = roll.pool.passed - (rolled or 0), min(1, _rerolls(variant, table, roll))
    first = odds.contest(roll.pool.success_from, roll.pool.dice, rival_dice, ahead)
    again = odds.contest(roll.pool.success_from, roll.pool.dice, rival_dice, ahead, rerolls, rerolls)
    alternative = tr("if both reroll") if rolled is None else tr("with one reroll")
    return Odds(
        tr("Exact odds"),
        tuple(
            Bar(label, first[key], tone, again[key] if rerolls else None)
            for key, (label, tone) in _CONTEST.items()
        ),
        alternative=alternative if rerolls else "",
        note=""
        if rolled is None
        else trn(
            "The other {kid} has {n} success.", "The other {kid} has {n} successes.", rolled, kid=variant.kid
        ),
    )
