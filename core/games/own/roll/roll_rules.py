"""The parts of a roll, put together for a game's several rolls."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import cache
from typing import NoReturn

from core.games.own.roll import bars, display, form, paying, pool, steps
from core.games.own.roll.consequences import consequences
from core.games.own.roll.plan import Plan, plain_dice
from core.games.own.roll.playing import Standing, move_id, standings, unthrown
from core.games.own.roll.purse import purse_at
from core.games.own.stored import Options, OwnRoll, Pool
from core.games.rulebook.own_fields import OwnFields, name_of
from core.model.definition import OWN_GAME, Definition, shown
from core.model.errors import Refusal
from core.model.log.rolls import MAX_SIDES
from core.model.text import join, tr
from core.model.values import Stored
from core.rules.dice import check_pool
from core.rules.game import AnyTable, QuickRules, RollRules
from core.rules.roll import Face, RollDisplay, Step, StepKey

Rolls = RollRules[Stored, Stored, Options, Pool]
# Those of the built-in games' steps, which open no menu.
_STEP_LETTERS = "UGR"


def checked(standing: Standing) -> Standing:
    """Refuses a pool past the limits."""
    check_pool(sum(one.count for one in standing.groups))
    if any(len(one.faces) > MAX_SIDES for one in standing.groups):
        raise Refusal(tr("A die has from 2 to {most} sides.", most=MAX_SIDES))
    return standing


class _Rolling:
    def __init__(self, fields: OwnFields) -> None:
        rolls = fields.definition.rolls or (plain_dice(fields),)
        self.plans = {one.id: Plan(fields, one) for one in rolls}

    def plan(self, options: Options) -> Plan:
        return self.plans.get(options.roll) or next(iter(self.plans.values()))

    def standing(self, roll: OwnRoll) -> Standing:
        return standings(self.plan(roll.options), roll.pool, roll.moves)[-1]

    def prepare(self, table: AnyTable, options: Options) -> Pool:
        plan, has_sheet = self.plan(options), table.actor is not None
        purse = purse_at(plan.fields, table, options)
        trait = pool.rolled_trait(plan, purse, options.trait) if has_sheet else None
        return checked(unthrown(plan, pool.pool_of(plan, purse, options, trait, has_sheet))).pool

    def steps(self, table: AnyTable, roll: OwnRoll) -> tuple[Step, ...]:
        standing = self.standing(roll)
        purse = paying.purse_now(standing.plan, table, roll)
        offered = steps.steps(standing, purse, table.actor is not None)
        return tuple(steps.with_chances(standing, purse, offered)) if standing.settled else offered

    def read(self, roll: OwnRoll) -> RollDisplay:
        if roll.options.roll in ("", *self.plans):
            return display.read(self.standing(roll), roll)
        return _bare_dice(roll)

    def for_players(self, roll: OwnRoll, secret: Collection[str]) -> RollDisplay | None:
        untold = self.plan(roll.options).telling(secret, display.rolled_field(roll.options))
        return display.read(self.standing(roll), roll, untold) if untold else None

    def expected(self, roll: OwnRoll) -> tuple[str, Mapping[str, Fraction]] | None:
        plan = self.plan(roll.options)
        first = next((one for one in standings(plan, roll.pool, roll.moves) if one.settled), None)
        if first is None or len(plan.outcomes) == 1 or not (odds := bars.of_the_throw(plan, roll.pool)):
            return None
        drawn = display.outcome_id(plan, first.reader.outcome.of.id)
        return drawn, {display.outcome_id(plan, key): chance for key, chance in odds.outcomes.items()}


def _bare_dice(roll: OwnRoll) -> RollDisplay:
    """For a roll whose rules cannot be read."""
    thrown = (group for move in roll.moves for group in move.thrown)
    dice = tuple(Face(group.sides, face) for group in thrown for face in group.faces)
    return RollDisplay(subject=roll.options.roll, breakdown="", total="", dice=dice)


def _needs_its_rules(*_: object) -> NoReturn:
    """`Trial` is this game's roll with no sheet, since each of its rolls has its own keys."""
    raise Refusal(tr("Name the game by its id or by its file."))


def roll_rules(fields: OwnFields) -> Rolls:
    rolling = _Rolling(fields)
    plans, plan_of = list(rolling.plans.values()), rolling.plan
    named_steps = [(plan, index, name_of(one.of)) for plan in plans for index, one in enumerate(plan.steps)]
    groups = {steps.kind_of(plan, one): one for plan in plans for one in plan.roll.dice}
    read = [plan for plan in plans if len(plan.outcomes) > 1]
    return RollRules(
        options_type=Options,
        pool_type=Pool,
        outcomes={
            display.outcome_id(plan, one.of.id): (
                join((name_of(plan.roll) if read[1:] else "", name_of(one.of))),
                one.of.tone,
            )
            for plan in read
            for one in plan.outcomes
        },
        form=lambda table, options: form.form(plans, plan_of(options), table, options),
        suggest=form.suggest,
        prepare=rolling.prepare,
        steps=rolling.steps,
        pay=lambda table, roll: paying.pay(plan_of(roll.options), table, roll),
        read=rolling.read,
        for_players=rolling.for_players,
        odds=lambda table, roll: bars.bars(
            rolling.standing(roll), paying.purse_now(plan_of(roll.options), table, roll)
        ),
        consequences=lambda table, roll: tuple(consequences(plan_of(roll.options), table, roll)),
        expected=rolling.expected,
        step_names=steps.MOVE_NAMES | {move_id(plan, index): name for plan, index, name in named_steps},
        step_keys={
            move_id(plan, index): StepKey(_STEP_LETTERS[index], name)
            for plan, index, name in named_steps
            if index < len(_STEP_LETTERS)
        },
        dice_names={kind: shown(one.name) for kind, one in groups.items() if one.name}
        | {kind: tr("Dice") for kind, one in groups.items() if one.faces and not one.name},
        face_names={kind: steps.face_names(one) for kind, one in groups.items() if one.faces},
        personal=("roll", "trait"),
        uncorrectable=("roll",),
        quick=QuickRules(keys=(), odds=_needs_its_rules, roll=_needs_its_rules, facts=_needs_its_rules),
    )


@cache
def without_rulebook() -> Rolls:
    return roll_rules(OwnFields(Definition(id=OWN_GAME)))
