"""Where a roll's dice stand after its moves, and what its formulas make of them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from core.games.own.roll.plan import Plan, Result
from core.games.own.roll.pool import numbers_of, with_values
from core.games.own.roll.purse import Purse
from core.games.own.stored import Pool
from core.games.rulebook.formulas import Node, Reading, evaluate
from core.model.log.rolls import MAX_POOL, MAX_SIDES, TakenStep

# The moves of every roll: its first throw, that of dice that explode, then picking dice and rerolling them.
THROW, AGAIN, PICK, REROLL = "throw", "again", "pick", "reroll"
MOST_EXPLOSIONS = 9
Place = tuple[int, int]
"""A die: the index of its group, and its own there."""
Die = tuple[int, ...]
"""What it showed each time that it was thrown. These add up."""


class Group(Struct, frozen=True):
    count: int
    # What each face is worth. Empty for a die with no sides, which is never thrown.
    faces: Sequence[int]
    explodes: bool


def groups_of(plan: Plan, pool: Pool) -> tuple[Group, ...]:
    known, groups = with_values(plan, numbers_of(pool)), []
    for dice, size in zip(plan.roll.dice, plan.sizes, strict=True):
        count, sides = (evaluate(one, lambda name: known.get(name, 0)) for one in size)
        faces = dice.faces or range(1, sides + 1)
        groups.append(Group(max(0, count) if faces else 0, faces, dice.explode))
    return tuple(groups)


def within_limits(groups: Sequence[Group]) -> bool:
    return sum(one.count for one in groups) <= MAX_POOL and all(len(one.faces) <= MAX_SIDES for one in groups)


def move_id(plan: Plan, step: int) -> str:
    return f"{plan.id}.{plan.steps[step].of.id}"


def each_die(formula: Node, group: str, dice: Sequence[int], name: Callable[[str], int]) -> list[int]:
    """The formula for each die, for which the group's id stands."""
    read = {die: evaluate(formula, lambda one: die if one == group else name(one)) for die in set(dice)}  # noqa: B023
    return [read[die] for die in dice]


def counted(reading: Reading, group: str, dice: Sequence[int], name: Callable[[str], int]) -> dict[int, int]:
    """By its index, what each die that counts adds to the reading."""
    read = dict(enumerate(each_die(reading.each, group, dice, name)))
    if reading.kind in ("count", "sum"):
        return {index: one if reading.kind == "sum" else 1 for index, one in read.items() if one}
    ranked = sorted(read, key=read.__getitem__, reverse=reading.kind == "highest")
    return {index: read[index] for index in ranked[: max(0, evaluate(reading.keep, name))]}


class Reader:
    """A roll's formulas, for some dice and for how many times each step was taken."""

    def __init__(self, plan: Plan, pool: Pool, dice: Sequence[Sequence[Die]], taken: Sequence[int]) -> None:
        self.plan = plan
        self.dice = [[sum(die) for die in group] for group in dice]
        self._steps = {step.of.id: times for step, times in zip(plan.steps, taken, strict=True)}
        self.numbers = numbers_of(pool) | self._steps
        self._readings: dict[Reading, dict[int, int]] = {}
        for key, formula in plan.values.items():
            self.numbers[key] = self.of(formula)

    def name(self, name: str) -> int:
        return self.numbers.get(name, 0)

    def _counted(self, reading: Reading, name: Callable[[str], int]) -> dict[int, int]:
        group = self.plan.group_of(reading)
        return counted(reading, self.plan.roll.dice[group].id, self.dice[group], name)

    def counted(self, reading: Reading) -> dict[int, int]:
        if reading not in self._readings:
            self._readings[reading] = self._counted(reading, self.name)
        return self._readings[reading]

    def of(self, formula: Node) -> int:
        """With the sheet as it was before any cost."""
        return evaluate(formula, self.name, lambda reading: sum(self.counted(reading).values()))

    def now(self, formula: Node, purse: Purse) -> int:
        """With the sheet as it is now, and with outcomes and flags."""

        def name(one: str) -> int:
            if one in self._results:
                return self._results[one]
            return (
                purse.number(one) if one in self.plan.of_sheets and one not in self._steps else self.name(one)
            )

        return evaluate(formula, name, lambda reading: sum(self._counted(reading, name).values()))

    @cached_property
    def outcome(self) -> Result:
        return next(one for one in self.plan.outcomes if self.of(one.condition))

    @cached_property
    def flags(self) -> tuple[Result, ...]:
        return tuple(one for one in self.plan.flags if self.of(one.condition))

    @cached_property
    def _results(self) -> dict[str, int]:
        holding = [one.of.id for one in (self.outcome, *self.flags)]
        return {one.of.id: int(one.of.id in holding) for one in (*self.plan.outcomes, *self.plan.flags)}


class Rethrow(Struct, frozen=True, kw_only=True):
    """The dice that a step throws."""

    step: int
    # Those that it may reroll, lowest first, and those that it will.
    qualifying: tuple[Place, ...]
    picked: tuple[Place, ...]
    most: int
    # By group.
    added: tuple[int, ...]
    # The player has yet to say which.
    to_pick: bool

    @property
    def counts(self) -> list[int]:
        return [more + sum(one == group for one, _ in self.picked) for group, more in enumerate(self.added)]

    def toggled(self, place: Place) -> "Rethrow":
        """When there is no room left, the earliest pick gives way. The last one stays."""
        others = tuple(one for one in self.picked if one != place)
        return replace(
            self, picked=(others if place in self.picked else (*others, place))[-self.most :] or self.picked
        )


def place_id(place: Place) -> str:
    return f"{place[0]}:{place[1]}"


class Standing(Struct, frozen=True, dict=True, eq=False):
    plan: Plan
    pool: Pool
    groups: tuple[Group, ...]
    # By group, and by step.
    dice: tuple[tuple[Die, ...], ...]
    taken: tuple[int, ...]
    thrown: bool = False
    exploding: tuple[Place, ...] = ()
    picking: Rethrow | None = None
    # Until the dice of a step with `best_of` have settled: that formula, and the dice to beat.
    to_beat: tuple[Node, tuple[tuple[Die, ...], ...]] | None = None
    # The last step's dice did not beat those.
    beaten: bool = False

    @property
    def settled(self) -> bool:
        return self.thrown and not (self.exploding or self.picking)

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.plan, self.pool, self.dice, self.taken)

    def step_of(self, move: TakenStep) -> int | None:
        """The index of the file's step that this move takes, if it takes one."""
        ids = [move_id(self.plan, index) for index in range(len(self.taken))]
        return ids.index(move.step) if self.settled and move.step in ids else None

    def rethrow(self, index: int) -> Rethrow:
        step, reader = self.plan.steps[index], self.reader
        found = {
            (reader.dice[group][place], group, place)
            for group, test in step.reroll
            for place, holds in enumerate(
                each_die(test, self.plan.roll.dice[group].id, reader.dice[group], reader.name)
            )
            if holds
        }
        qualifying = tuple((group, place) for _, group, place in sorted(found))
        most = MAX_POOL if step.most is None else max(0, reader.of(step.most))
        added = {group: max(0, reader.of(count)) for group, count in step.add if self.groups[group].faces}
        return Rethrow(
            step=index,
            qualifying=qualifying,
            picked=qualifying[:most],
            most=most,
            added=tuple(added.get(group, 0) for group in range(len(self.groups))),
            to_pick=step.most is not None and most > 0 and len(qualifying) > 1,
        )

    def has_room_for(self, rethrow: Rethrow) -> bool:
        return sum(map(len, self.dice)) + sum(rethrow.added) <= MAX_POOL

    def due(self) -> list[int]:
        """By group, the dice to throw before the roll can be read."""
        if self.picking:
            return self.picking.counts
        if not self.thrown:
            return [one.count for one in self.groups]
        return [sum(one == group for one, _ in self.exploding) for group in range(len(self.groups))]

    def after(self, move: TakenStep) -> "Standing":
        """Itself, for a move that does not fit, as after a correction that changed which dice explode."""
        if move.step == THROW and not self.thrown and within_limits(self.groups):
            return self._with_faces(move, self._new_places(self.due()), thrown=True)
        if move.step == AGAIN and self.exploding:
            return self._with_faces(move, self.exploding, adding=True)
        if self.picking and move.step == PICK:
            places = {place_id(one): one for one in self.picking.qualifying}
            return (
                replace(self, picking=self.picking.toggled(places[move.choice]))
                if move.choice in places
                else self
            )
        if self.picking and move.step == REROLL:
            return self._rethrown(move, self.picking, self.taken)
        if (index := self.step_of(move)) is None or not self.has_room_for(rethrow := self.rethrow(index)):
            return self
        taken = tuple(times + (one == index) for one, times in enumerate(self.taken))
        if rethrow.to_pick and not move.thrown:
            return replace(self, taken=taken, picking=rethrow, beaten=False)
        return self._rethrown(move, rethrow, taken)

    def _new_places(self, counts: Iterable[int]) -> list[Place]:
        return [(group, len(self.dice[group]) + n) for group, more in enumerate(counts) for n in range(more)]

    def _rethrown(self, move: TakenStep, rethrow: Rethrow, taken: tuple[int, ...]) -> "Standing":
        best_of = self.plan.steps[rethrow.step].best_of
        places = sorted((*rethrow.picked, *self._new_places(rethrow.added)))
        to_beat = None if best_of is None or not places else (best_of, self.dice)
        return self._with_faces(move, places, taken=taken, picking=None, to_beat=to_beat, beaten=False)

    def _with_faces(
        self, move: TakenStep, places: Sequence[Place], adding: bool = False, **changes: object
    ) -> "Standing":
        """`places` go group by group, as the move's faces do."""
        faces = [face for thrown in move.thrown for face in thrown.faces]
        if len(faces) != len(places):
            return self
        dice, exploding = [list(group) for group in self.dice], []
        for (index, place), face in zip(places, faces, strict=True):
            group = self.groups[index]
            shown = group.faces[max(1, min(face, len(group.faces))) - 1]
            die = (*dice[index][place], shown) if adding else (shown,)
            dice[index][place : place + 1] = [die]
            if group.explodes and shown == max(group.faces) and len(die) <= MOST_EXPLOSIONS:
                exploding.append((index, place))
        after = replace(self, dice=tuple(map(tuple, dice)), exploding=tuple(exploding), **changes)
        if exploding or after.to_beat is None:
            return after
        formula, former = after.to_beat
        new, old = replace(after, to_beat=None), replace(after, to_beat=None, dice=former, beaten=True)
        return new if new.reader.of(formula) > old.reader.of(formula) else old


def unthrown(plan: Plan, pool: Pool) -> Standing:
    groups = groups_of(plan, pool)
    return Standing(plan, pool, groups, ((),) * len(groups), (0,) * len(plan.steps))


@lru_cache(maxsize=16)
def standings(plan: Plan, pool: Pool, moves: tuple[TakenStep, ...]) -> tuple[Standing, ...]:
    """Before the first move, then after each. The window asks for them several times at each click."""
    found = [unthrown(plan, pool)]
    for move in moves:
        found.append(found[-1].after(move))
    return tuple(found)
