"""The odds that a roll shows."""

from fractions import Fraction

from core.games.loop.group import contest, lead
from core.games.loop.roll import effects, odds
from core.games.loop.roll.pool import purpose
from core.games.loop.roll.roll_steps import LoopRoll
from core.games.loop.state import LoopTable
from core.model.text import DisplayText, tr, trn
from core.rules.roll import Bar, Odds, Tone

_CONTEST: dict[str, tuple[DisplayText, Tone]] = {
    "win": (tr("Win"), "good"),
    "tie": (tr("Tie"), "mixed"),
    "lose": (tr("Lose"), "bad"),
}


def bars(table: LoopTable, roll: LoopRoll) -> tuple[Odds, ...]:
    if roll.options.rival:
        return (_contest(table, roll),)
    dice, needed = roll.pool.dice, roll.options.needed - roll.pool.passed
    chances = [Bar(tr("On the first throw"), odds.chance(dice, needed))]
    labels = (tr("With one reroll"), tr("With two rerolls"))
    chances += [
        Bar(labels[index], odds.chance(dice, needed, index + 1)) for index in range(_rerolls(table, roll))
    ]
    if roll.took("pride") or not (table.sheet and table.sheet.pride_used):
        chances.append(Bar(tr("With Pride alone"), odds.chance(dice, needed - 1) if dice else Fraction(0)))
    if purpose(roll.options) == "inspire":
        chances += [
            Bar(
                trn(
                    "{n} Lead die or more, on the first throw",
                    "{n} Lead dice or more, on the first throw",
                    lead.dice_for(count),
                ),
                odds.chance(dice, count - roll.pool.passed),
            )
            for count in range(roll.options.needed + 1, 4)
        ]
    elif dice and effects.apply_to(roll):
        chances.append(Bar(tr("An effect or more, on the first throw"), odds.chance(dice, needed + 1)))
    return (Odds(tr("Exact odds"), tuple(chances)),)


def _rerolls(table: LoopTable, roll: LoopRoll) -> int:
    """Those that this Kid had for this roll."""
    kid = table.sheet
    if kid is None:
        return 2
    barred = kid.next_conditions == ("broken",) and table.state is not None and table.state.strict_push
    return (roll.took("push") or not barred) + (roll.took("luck") or kid.luck_left > 0)


def _contest(table: LoopTable, roll: LoopRoll) -> Odds:
    rolled = contest.to_beat(table, roll.options.rival)
    rival_dice = roll.options.rival_dice if rolled is None else 0
    ahead, rerolls = roll.pool.passed - (rolled or 0), min(1, _rerolls(table, roll))
    first = odds.contest(roll.pool.dice, rival_dice, ahead)
    again = odds.contest(roll.pool.dice, rival_dice, ahead, rerolls, rerolls)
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
        else trn("The other Kid has {n} success.", "The other Kid has {n} successes.", rolled),
    )
