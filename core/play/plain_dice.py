"""Dice outside any game's rules: `2d6+1`, `d60`."""

import re
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from core.model.changes import Change, patches_between
from core.model.errors import Refusal
from core.model.log_entry import PlainRoll
from core.model.rolls import MAX_SIDES, Thrown
from core.model.text import excerpt, signed, tr
from core.model.values import MAX_COUNT
from core.play.new_entries import new_entry
from core.rules.dice import Dice, check_pool, random_source
from core.rules.odds import sum_weights
from core.rules.roll import Face, RollDisplay
from core.workspace import Workspace

_TERM = re.compile(r"\s*([+-])\s*(?:([0-9]{0,6})\s*d\s*([0-9]{1,6})|([0-9]{1,6}))\s*")


class Formula(Struct, frozen=True):
    added: tuple[Dice, ...]
    subtracted: tuple[Dice, ...]
    modifier: int

    @property
    def dice(self) -> tuple[Dice, ...]:
        return (*self.added, *self.subtracted)

    @property
    def least(self) -> int:
        return (
            sum(one.count for one in self.added)
            - sum(one.count * one.sides for one in self.subtracted)
            + self.modifier
        )

    @property
    def most(self) -> int:
        return self.least + sum(one.count * (one.sides - 1) for one in self.dice)

    @property
    def mean(self) -> Fraction:
        return Fraction(self.least + self.most, 2)

    def unthrown(self) -> RollDisplay:
        faces = tuple(Face(one.sides) for one in self.dice for _ in range(one.count))
        return RollDisplay(subject="", breakdown="", total="", dice=faces)

    def at_least(self, total: int) -> Fraction:
        # A die is symmetric, so subtracting one only shifts the distribution.
        sides = [one.sides for one in self.dice for _ in range(one.count)]
        weights = sum_weights(sides)
        return Fraction(sum(weights[max(0, total - self.least + len(sides)) :]), sum(weights))


def parse(typed: str) -> Formula:
    text = typed.strip().lower().replace("−", "-")
    text = text if text.startswith(("+", "-")) else f"+{text}"
    dice: dict[str, list[Dice]] = {"+": [], "-": []}
    modifier = position = 0
    while position < len(text):
        term = _TERM.match(text, position)
        if term is None:
            raise Refusal(tr("“{typed}” is not a dice formula. Try 2d6+1 or d60.", typed=excerpt(typed, 30)))
        sign, count, sides, number = term.groups()
        position = term.end()
        if number:
            modifier += int(sign + number)
        elif not 2 <= int(sides) <= MAX_SIDES:
            raise Refusal(tr("A die has from 2 to {most} sides.", most=MAX_SIDES))
        elif int(count or 1):
            dice[sign].append(Dice("plain", int(sides), int(count or 1), tally="sum"))
            check_pool(sum(one.count for group in dice.values() for one in group))
    formula = Formula(tuple(dice["+"]), tuple(dice["-"]), modifier)
    if not formula.dice:
        raise Refusal(tr("There is no die to throw. Try 2d6+1 or d60."))
    if abs(modifier) > MAX_COUNT:
        raise Refusal(tr("A modifier is {most} at most.", most=MAX_COUNT))
    return formula


def notation(roll: PlainRoll) -> str:
    terms = [
        f"{sign}{len(one.faces)}d{one.sides}"
        for sign, group in (("+", roll.added), ("−", roll.subtracted))
        for one in group
    ]
    return ("".join(terms) + (signed(roll.modifier) if roll.modifier else "")).removeprefix("+")


def throw(
    workspace: Workspace,
    formula: Formula,
    campaign_id: str | None = None,
    actor_id: str | None = None,
    stake: str = "",
    secret: bool = False,
    real: Sequence[Thrown] | None = None,
) -> str:
    """Logs the throw, and returns its entry's id."""
    thrown = tuple(map(random_source(), formula.dice) if real is None else real)
    roll = PlainRoll(
        thrown[: len(formula.added)], thrown[len(formula.added) :], formula.modifier, real is not None
    )
    table = workspace.table(campaign_id, actor_id)
    owner = table.campaign or table.actor
    entry = replace(
        new_entry(workspace, owner.game if owner else "", table), plain=roll, stake=stake, secret=secret
    )
    workspace.apply(
        Change(tr("Roll ({what})", what=notation(roll)), patches_between(None, entry), happened=True)
    )
    return entry.id
