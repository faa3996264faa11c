"""One `[[roll]]` with its formulas parsed, and what they read."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from core.games.rulebook.formulas import Effect, Name, Node, Reading, group_of, names_in, walk
from core.games.rulebook.own_fields import OwnFields
from core.games.rulebook.parsing import parse_effect, parse_formula
from core.model.definition import (
    DiceDefinition,
    InBoth,
    OptionDefinition,
    OutcomeDefinition,
    RollDefinition,
    StepDefinition,
    ValueDefinition,
)

FAILING = ("bad", "dire")
_RESULT = OutcomeDefinition(id="result", name=InBoth("Result", "Résultat"))


class Result(Struct, frozen=True):
    """An outcome or a flag."""

    of: OutcomeDefinition
    condition: Node
    effects: tuple[Effect, ...]


class PlannedStep(Struct, frozen=True, kw_only=True):
    of: StepDefinition
    condition: Node
    times: Node
    cost: tuple[Effect, ...]
    # Both pair a group's index with a formula: a test of each die, and a number of dice.
    reroll: tuple[tuple[int, Node], ...]
    add: tuple[tuple[int, Node], ...]
    most: Node | None
    best_of: Node | None

    @property
    def throws(self) -> bool:
        return bool(self.reroll or self.add)

    def dice_formulas(self) -> list[Node]:
        """Those that decide how many dice it throws."""
        return [*(formula for _, formula in (*self.reroll, *self.add)), self.most or 0]


def option_formulas(option: OptionDefinition) -> dict[str, Node]:
    """By key, those that it gives. A choice's start is not one."""
    start = None if option.kind == "choice" else option.start
    given = {"if": option.condition or None, "start": start, "min": option.min, "max": option.max}
    return {key: parse_formula(text) for key, text in given.items() if text is not None}


def names(formulas: Iterable[Node]) -> set[str]:
    return {name.id for formula in formulas for name in names_in(formula)}


class Plan:
    """Takes a roll that has been checked."""

    def __init__(self, fields: OwnFields, roll: RollDefinition) -> None:
        self.fields, self.roll, self.id = fields, roll, roll.id
        self.groups = {one.id: index for index, one in enumerate(roll.dice)}
        self.sizes = [(parse_formula(one.count), parse_formula(one.sides or 0)) for one in roll.dice]
        self.options = {one.id: option_formulas(one) for one in roll.options}
        self.costs = {one.id: tuple(map(parse_effect, one.cost)) for one in roll.options}
        self.values = {one.id: parse_formula(one.value) for one in roll.values}
        self.outcomes = tuple(map(_result, roll.outcomes or (_RESULT,)))
        self.flags = tuple(map(_result, roll.flags))
        self.steps = tuple(map(self._step, roll.steps))
        # The values that read dice, or read one that does.
        self.thrown: set[str] = set()
        for key, formula in self.values.items():
            if self.thrown & names([formula]) or any(isinstance(node, Reading) for node in walk(formula)):
                self.thrown.add(key)
        # Whether an option may read a later one, itself or through a value.
        self.reads_ahead = any(
            names(formulas.values()) & {*list(self.options)[index:], *self.values}
            for index, formulas in enumerate(self.options.values())
        )
        # Every name that a formula reads or an effect changes, in the file's order.
        self.named = tuple(dict.fromkeys(name.id for one in self._formulas() for name in names_in(one)))
        # Those that bear on its dice or on their reading.
        tests = (one.condition for one in (*self.outcomes, *self.flags))
        sizes = [formula for size in self.sizes for formula in size]
        self.deciding = names((*sizes, *self.values.values(), *tests))
        # Those that decide how many dice are thrown, and which.
        self.sizing = names((*sizes, *(one for step in self.steps for one in step.dice_formulas())))
        # Those that are a field's or a helper's field's.
        self.of_sheets = tuple(one for one in self.named if one.rpartition(".")[2] in fields.by_name)

    def _step(self, step: StepDefinition) -> PlannedStep:
        tests = (parse_formula(text) for text in step.reroll)
        return PlannedStep(
            of=step,
            condition=parse_formula(step.condition or 1),
            times=parse_formula(step.times),
            cost=tuple(map(parse_effect, step.cost)),
            reroll=tuple(
                (self.group_of(Reading("count", test)), 1 if isinstance(test, Name) else test)
                for test in tests
            ),
            add=tuple((self.groups[key], parse_formula(count)) for key, count in step.add.items()),
            most=None if step.most is None else parse_formula(step.most),
            best_of=parse_formula(step.best_of) if step.best_of else None,
        )

    def group_of(self, reading: Reading) -> int:
        return self.groups[group_of(reading, self.groups)]

    def _formulas(self) -> Iterator[Node]:
        results = (*self.outcomes, *self.flags)
        yield from (formula for some in self.options.values() for formula in some.values())
        yield from (formula for size in self.sizes for formula in size)
        yield from (*self.values.values(), *(one.condition for one in results))
        for step in self.steps:
            yield from (step.condition, step.times, step.best_of or 0, *step.dice_formulas())
        lists = (*self.costs.values(), *(one.cost for one in self.steps), *(one.effects for one in results))
        for effect in (effect for some in lists for effect in some if effect.verb != "roll"):
            yield from (effect.target, effect.value)

    def telling(self, secret: Collection[str], trait: str = "") -> set[str]:
        """The names in this roll that would give away one of these fields. `trait` is the rolled one's id."""
        fields = self.fields
        found = {one for one in self.of_sheets if fields.by_name[one.rpartition(".")[2]].id in secret}
        plus = parse_formula(fields.by_id[trait].plus or 0) if trait in fields.by_id else 0
        if any(key in secret for key in (trait, *fields.read_by(plus))):
            found.add("trait")
        found |= {one.id for one in self.roll.options if one.source in secret}
        reads = {key: names(some.values()) for key, some in self.options.items()} if found else {}
        reads |= {key: names([formula]) for key, formula in self.values.items()} if found else {}
        while more := {key for key, read in reads.items() if key not in found and read & found}:
            found |= more
        return found


def _result(result: OutcomeDefinition) -> Result:
    return Result(result, parse_formula(result.condition or 1), tuple(map(parse_effect, result.effects)))


def plain_dice(fields: OwnFields) -> RollDefinition:
    """The roll of a game that defines none: some dice, added up."""

    def free(name: str) -> str:
        while name in fields.by_name:
            name += "_"
        return name

    count, sides, bonus, dice, total = map(free, ("count", "sides", "bonus", "dice", "total"))
    number = OptionDefinition(id=count, name=InBoth("Dice", "Dés"), kind="number", start=1, min=1, max=60)
    return RollDefinition(
        id="dice",
        name=number.name,
        options=(
            number,
            replace(number, id=sides, name=InBoth("Sides", "Faces"), start=6, min=2, max=1000),
            replace(number, id=bonus, name=InBoth("Modifier", "Modificateur"), start=0, min=-999, max=999),
        ),
        dice=(DiceDefinition(id=dice, count=count, sides=sides),),
        values=(ValueDefinition(id=total, name="Total", value=f"sum({dice}) + {bonus}"),),
    )
