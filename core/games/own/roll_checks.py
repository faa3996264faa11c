"""Finds what is wrong in one `[[roll]]`."""

from collections import ChainMap
from collections.abc import Callable, Collection, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from core.games.rulebook.faults import Fault, unknown_name
from core.games.rulebook.field_checks import check_target, id_faults, shape_faults
from core.games.rulebook.formulas import BadFormula, Effect, Name, Node, Reading, check_names, names_in, walk
from core.games.rulebook.own_fields import readable_names
from core.games.rulebook.parsing import parse_effect, parse_formula
from core.model.definition import (
    Definition,
    DiceDefinition,
    FieldDefinition,
    OptionDefinition,
    RollDefinition,
    RollPart,
    StepDefinition,
)
from core.model.log.rolls import MAX_POOL, MAX_SIDES
from core.model.text import excerpt, tr
from core.model.values import Path, plain_fields

TRAIT = "trait"
OPTION_KINDS_TAKING = {
    "start": ("number", "box", "choice"),
    "min": ("number",),
    "max": ("number",),
    "choices": ("choice",),
    "from": ("row",),
}
"""For each key that not every option takes, the kinds that do."""


class RollChecker:
    def __init__(self, definition: Definition, roll: RollDefinition, path: Path) -> None:
        self._definition, self._roll, self._path = definition, roll, path
        self._fields = readable_names(definition)
        self._texts = {one.id for one in definition.fields if one.kind == "text"}
        self._helpers = {one.id for one in roll.options if one.kind == "helper"}
        self._groups = [one.id for one in roll.dice]
        self._options = [one.id for one in roll.options]
        self._values = [one.id for one in roll.values]
        self._steps = [one.id for one in roll.steps]
        self._results = [one.id for one in (*roll.outcomes, *roll.flags)]
        # The values that read dice, or read one that does.
        self._thrown: set[str] = set()
        self._reads: dict[str, list[str]] = {}
        for one in roll.values:
            try:
                formula = parse_formula(one.value)
            except BadFormula:
                continue
            self._reads[one.id] = [name.id for name in names_in(formula)]
            if self._thrown.intersection(self._reads[one.id]) or _readings(formula):
                self._thrown.add(one.id)

    def faults(self) -> Iterator[Fault]:
        roll = self._roll
        if of_ids := list(self._id_faults()):
            yield from of_ids
            return
        before = [*self._options, *self._values, *self._steps]
        for index, option in enumerate(roll.options):
            yield from self._option_faults((*self._path, "option", index), option)
        for index, dice in enumerate(roll.dice):
            yield from self._dice_faults((*self._path, "dice", index), dice, before)
        yield from self._value_faults()
        for key, items in (("outcome", roll.outcomes), ("flag", roll.flags)):
            for index, one in enumerate(items):
                path, is_last = (*self._path, key, index), index == len(items) - 1
                if key == "outcome" and is_last and one.condition:
                    yield Fault((*path, "if"), tr("The last outcome has no “if”: it is what remains."))
                elif key == "outcome" and not (is_last or one.condition):
                    yield Fault((*path, "if"), tr("Only the last outcome has no “if”."))
                yield from self._formula((*path, "if"), one.condition or None, before)
                yield from self._effects((*path, "effects"), one.effects, [*before, *self._results])
        for index, step in enumerate(roll.steps):
            yield from self._step_faults((*self._path, "step", index), step, before)

    def _id_faults(self) -> Iterator[Fault]:
        """A step, an outcome or a flag may have the id of something else, until a formula names it."""
        roll = self._roll

        def ids(**lists: Sequence[RollPart]) -> list[tuple[Path, str]]:
            return [
                ((*self._path, key, index), one.id)
                for key, items in lists.items()
                for index, one in enumerate(items)
            ]

        named = ids(option=roll.options, dice=roll.dice, value=roll.values)
        yield from id_faults(named, in_formulas=True)
        for path, name in named:
            if name in self._fields or name in self._texts:
                yield Fault((*path, "id"), tr("The id “{name}” is used twice.", name=name))
        # An outcome is often just a number, as on a table of results. No formula can name that one.
        results = ids(outcome=roll.outcomes, flag=roll.flags)
        yield from id_faults(results)
        yield from id_faults((one for one in results if one[1] in ("roll", "steps", TRAIT)), in_formulas=True)
        yield from id_faults(ids(step=roll.steps), in_formulas=True)

    def _check(self, formula: Node, own: Sequence[str], dice: bool) -> None:
        """`own` has the roll's names that it can read. Without `dice`, it is worked out before the throw."""
        for reading in () if dice else _readings(formula):
            raise BadFormula(reading.column, tr("This is needed before the throw, so it cannot read dice."))
        known = ChainMap[str, object]({TRAIT: 0, **dict.fromkeys(own)}, self._fields)  # type: ignore[arg-type]
        for name in names_in(formula):
            helper, _, field = name.id.rpartition(".")
            if helper in self._helpers:
                check_names(Name(field, name.column), self._fields)
                known[name.id] = 0
            elif own.count(name.id) + (name.id in self._fields) + (name.id in self._groups) > 1:
                raise BadFormula(name.column, tr("The id “{name}” is used twice.", name=name.id))
            elif name.id in self._thrown and not dice:
                cause = tr("“{name}” reads dice, and this is needed before the throw.", name=name.id)
                raise BadFormula(name.column, cause)
            elif name.id not in known and name.id in self._texts:
                raise BadFormula(name.column, tr("“{name}” is a text, not a number.", name=name.id))
            elif name.id not in known and name.id not in self._groups and self._is_own(name.id):
                raise BadFormula(name.column, tr("“{name}” is not known yet at this point.", name=name.id))
        check_names(formula, known, self._groups)

    def _is_own(self, name: str) -> bool:
        return any(name in ids for ids in (self._options, self._values, self._steps, self._results))

    def _formula(
        self, path: Path, text: str | int | None, own: Sequence[str], dice: bool = True
    ) -> Iterator[Fault]:
        if text is not None:
            yield from _caught(path, lambda: self._check(parse_formula(text), own, dice))

    def _effects(
        self, path: Path, texts: Sequence[str], own: Sequence[str], dice: bool = True
    ) -> Iterator[Fault]:
        def check(effect: Effect) -> None:
            target = effect.target
            helper, _, field = target.id.rpartition(".")
            if effect.verb == "roll":
                check_names(target, [one.id for one in self._definition.rolls])
                return
            if helper:
                check_names(Name(helper, target.column), self._helpers)
            if field in self._texts or (field not in self._fields and self._is_own(field)):
                raise BadFormula(target.column, tr("An effect cannot change “{name}”.", name=field))
            check_target(Effect(effect.verb, Name(field, target.column)), self._fields)
            self._check(effect.value, own, dice)

        for index, text in enumerate(texts):
            yield from _caught((*path, index), lambda: check(parse_effect(text)))  # noqa: B023

    def _option_faults(self, path: Path, option: OptionDefinition) -> Iterator[Fault]:
        for key in plain_fields(option):
            if option.kind not in OPTION_KINDS_TAKING.get(key, (option.kind,)):
                cause = tr("An option of kind “{kind}” does not take this.", kind=option.kind)
                yield Fault((*path, key), cause)
                return
        if option.kind == "row":
            lists = [one.id for one in self._definition.fields if one.kind == "list"]
            if option.source not in lists:
                unknown = unknown_name(option.source, lists) if option.source else tr("must not be empty")
                yield Fault((*path, "from"), unknown)
        elif option.kind != "helper":
            alike = FieldDefinition(
                id=option.id,
                kind=option.kind,
                start=option.start,
                min=option.min,
                max=option.max,
                choices=option.choices,
            )
            yield from shape_faults(path, alike)
        start = None if option.kind == "choice" else option.start
        others = [one for one in self._options if one != option.id]
        known = [*others, *self._values_of(others)]
        for key, text in (("start", start), ("min", option.min), ("max", option.max)):
            yield from self._formula((*path, key), text, known, dice=False)
        yield from self._formula((*path, "if"), option.condition or None, known, dice=False)
        yield from self._effects((*path, "cost"), option.cost, [*self._options, *self._values], dice=False)

    def _values_of(self, options: Collection[str]) -> list[str]:
        """The values that need no other option than these."""
        later = {one for one in self._options if one not in options}
        for value, reads in self._reads.items():
            if later.intersection(reads):
                later.add(value)
        return [one for one in self._values if one not in later]

    def _dice_faults(self, path: Path, dice: DiceDefinition, own: list[str]) -> Iterator[Fault]:
        if (dice.sides is None) == (not dice.faces):
            yield Fault((*path, "sides"), tr("Give either its sides or its faces."))
        elif isinstance(dice.sides, int) and not 1 <= dice.sides <= MAX_SIDES:
            cause = tr("must be a whole number from {least} to {most}", least=1, most=MAX_SIDES)
            yield Fault((*path, "sides"), cause)
        yield from _too_many((*path, "count"), dice.count)
        yield from self._formula((*path, "count"), dice.count, own, dice=False)
        yield from self._formula((*path, "sides"), dice.sides, own, dice=False)

    def _value_faults(self) -> Iterator[Fault]:
        try:
            TopologicalSorter(self._reads).prepare()
        except CycleError as error:
            circle = error.args[1][::-1]
            cause = tr("These depend on each other in a circle: {ids}.", ids=excerpt(" → ".join(circle), 200))
            yield Fault((*self._path, "value", self._values.index(circle[0]), "value"), cause)
            return
        for index, one in enumerate(self._roll.values):
            own = [*self._options, *self._steps, *self._values[:index]]
            yield from self._formula((*self._path, "value", index, "value"), one.value, own)

    def _step_faults(self, path: Path, step: StepDefinition, before: list[str]) -> Iterator[Fault]:
        after = [*before, *self._results]
        yield from self._formula((*path, "if"), step.condition or None, after)
        yield from self._formula((*path, "times"), step.times, before)
        yield from self._effects((*path, "cost"), step.cost, after)
        for index, text in enumerate(step.reroll):
            yield from _caught((*path, "reroll", index), lambda: self._check_test(text, before))  # noqa: B023
        if step.most is not None and not step.reroll:
            yield Fault((*path, "most"), tr("This needs dice to reroll."))
        yield from self._formula((*path, "most"), step.most, before)
        for group, count in step.add.items():
            if group not in self._groups:
                yield Fault((*path, "add", group), unknown_name(group, self._groups))
            yield from _too_many((*path, "add", group), count)
            yield from self._formula((*path, "add", group), count, before)
        yield from self._formula((*path, "best_of"), step.best_of or None, before)

    def _check_test(self, text: str, own: list[str]) -> None:
        """A reroll's test is read of each die, as inside `count`."""
        test = parse_formula(text)
        for inner in _readings(test):
            raise BadFormula(inner.column, tr("A reading of dice cannot hold another."))
        self._check(Reading("reroll", test), own, dice=True)


def _readings(formula: Node) -> list[Reading]:
    return [node for node in walk(formula) if isinstance(node, Reading)]


def _caught(path: Path, check: Callable[[], None]) -> Iterator[Fault]:
    try:
        check()
    except BadFormula as error:
        yield Fault(path, error.reason)


def _too_many(path: Path, count: int | str) -> Iterator[Fault]:
    if isinstance(count, int) and count > MAX_POOL:
        yield Fault(path, tr("A pool holds {most} dice at most, not {count}.", most=MAX_POOL, count=count))
