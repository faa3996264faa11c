"""What can happen next in a roll, with its cost and its chance."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from core.games.own.roll import paying
from core.games.own.roll.odds import Chances, chances
from core.games.own.roll.plan import FAILING, Plan
from core.games.own.roll.playing import AGAIN, PICK, REROLL, THROW, Rethrow, Standing, move_id, place_id
from core.games.own.roll.purse import Purse
from core.games.own.roll.work import Budget, TooMuchWork
from core.games.rulebook.own_fields import name_of
from core.model.definition import DiceDefinition, shown
from core.model.forms.fields import Option
from core.model.log.rolls import MAX_POOL
from core.model.text import DisplayText, join, percent, signed, tr
from core.rules.dice import Dice
from core.rules.roll import Step

MOVE_NAMES = {THROW: tr("Throw"), AGAIN: tr("Throw again"), PICK: tr("Pick the dice"), REROLL: tr("Reroll")}
_WORST_FIRST = ("dire", "bad", "plain", "mixed", "good", "great")


def kind_of(plan: Plan, dice: DiceDefinition) -> str:
    return f"{plan.id}.{dice.id}"


def face_words(dice: DiceDefinition, value: int) -> str:
    return signed(value) if value and min(dice.faces, default=0) < 0 else str(value)


def face_names(dice: DiceDefinition) -> tuple[str, ...]:
    is_signed = min(dice.faces, default=0) < 0
    return tuple(signed(value) if value and is_signed else str(value) for value in dice.faces)


def _dice(standing: Standing, counts: Sequence[int]) -> tuple[Dice, ...]:
    return tuple(
        Dice(kind_of(standing.plan, dice), len(group.faces), count, shown(dice.name), names=face_names(dice))
        for dice, group, count in zip(standing.plan.roll.dice, standing.groups, counts, strict=True)
        if count
    )


def steps(standing: Standing, purse: Purse, has_sheet: bool) -> tuple[Step, ...]:
    """With no chance yet. With no sheet, nobody is short of what an option costs."""
    if standing.settled:
        return tuple(_offered(standing, index, purse) for index in range(len(standing.taken)))
    move = REROLL if standing.picking else AGAIN if standing.thrown else THROW
    due = Step(id=move, label=MOVE_NAMES[move], dice=_dice(standing, standing.due()), primary=True)
    if standing.picking:
        return due, _picking(standing, standing.picking)
    if standing.thrown:
        hint = tr("A die on its highest face is thrown again, and adds to itself.")
        return (replace(due, automatic=True, hint=hint),)
    bill = paying.of_options(standing, purse)
    unavailable = bill.unpayable if has_sheet else ""
    return (replace(due, cost=bill.words, choices=bill.boxes, unavailable=unavailable),)


def _picking(standing: Standing, picking: Rethrow) -> Step:
    def option(place: tuple[int, int]) -> Option:
        dice = standing.plan.roll.dice[place[0]]
        die = join((face_words(dice, sum(standing.dice[place[0]][place[1]])), shown(dice.name)))
        label = tr("Keep: {die}", die=die) if place in picking.picked else tr("Reroll: {die}", die=die)
        return Option(
            place_id(place),
            label,
            disabled=tr("Pick another one first.") if (place,) == picking.picked else "",
        )

    most = tr("{most} at most", most=picking.most)
    return Step(id=PICK, label=MOVE_NAMES[PICK], cost=most, choices=tuple(map(option, picking.qualifying)))


def _offered(standing: Standing, index: int, purse: Purse) -> Step:
    step, reader, rethrow = standing.plan.steps[index], standing.reader, standing.rethrow(index)
    bill, has_room = paying.of_step(standing, index, purse), standing.has_room_for(rethrow)
    unavailable = bill.unpayable
    if standing.taken[index] >= reader.of(step.times):
        unavailable = tr("Already done.") if standing.taken[index] else tr("The rules do not allow it now.")
    elif not reader.now(step.condition, purse):
        unavailable = tr("The rules do not allow it now.")
    elif step.throws and not any(rethrow.counts):
        unavailable = tr("There is no die to throw.")
    elif not has_room:
        count = sum(map(len, standing.dice)) + sum(rethrow.added)
        unavailable = tr("A pool holds {most} dice at most, not {count}.", most=MAX_POOL, count=count)
    return Step(
        id=move_id(standing.plan, index),
        label=name_of(step.of),
        hint=shown(step.of.hint),
        dice=_dice(standing, rethrow.counts) if has_room and not rethrow.to_pick else (),
        cost=bill.words,
        choices=bill.boxes,
        unavailable=unavailable,
    )


def in_full(plan: Plan, odds: Chances) -> DisplayText:
    """A line for each outcome and each flag."""
    every = odds.outcomes | odds.flags
    lines = ((name_of(one.of), percent(every[one.of.id])) for one in (*plan.outcomes, *plan.flags))
    return join((tr("{field}: {change}", field=name, change=chance) for name, chance in lines), "\n")


def above(plan: Plan, odds: Chances, tone: str) -> Fraction:
    """The chance of an outcome whose tone is better than that one."""
    better = _WORST_FIRST[_WORST_FIRST.index(tone) + 1 :]
    return sum((odds.outcomes[one.of.id] for one in plan.outcomes if one.of.tone in better), Fraction())


def with_chances(standing: Standing, purse: Purse, offered: Sequence[Step]) -> Iterator[Step]:
    """Each step of a settled roll, with the odds once it is taken."""
    plan, tone, budget = standing.plan, standing.reader.outcome.of.tone, Budget()
    for index, step in enumerate(offered):
        try:
            odds = None if step.unavailable else chances(standing, [index], purse, budget)
        except TooMuchWork as refusal:
            yield replace(step, hint=join((step.hint, refusal.reason), "\n"))
            continue
        if odds is None:
            yield step
            continue
        can_improve = any(_WORST_FIRST.index(one.of.tone) > _WORST_FIRST.index(tone) for one in plan.outcomes)
        yield replace(
            step,
            hint=join((step.hint, in_full(plan, odds)), "\n"),
            chance=above(plan, odds, "bad" if tone in FAILING else tone) if can_improve else None,
            chance_of=step.chance_of if tone in FAILING else tr("to do better"),
        )
