"""Reduces a roll's formulas, for one pool, to the few tallies of its dice that they need."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from core.games.own.roll.plan import PlannedStep
from core.games.own.roll.playing import Standing
from core.games.own.roll.pool import numbers_of
from core.games.own.roll.work import Budget
from core.games.rulebook.formulas import FUNCTIONS, TESTS, Call, Effect, Name, Node, Reading, names_in, walk
from core.model.definition import MAX_NUMBER
from core.model.log.rolls import MAX_POOL

_RANKED = {"max": "highest", "min": "lowest"}


class Tally(Struct, frozen=True):
    """A reading that is the same whatever happens in the roll. It may span several groups."""

    # "sum", "highest" or "lowest".
    kind: str
    # A group's index, and what is read of each of its dice.
    parts: tuple[tuple[int, Node], ...]
    keep: int = 1


class Reduced:
    """In its formulas, what is known is a number, and a tally is a name that starts with #.

    A reading that is left depends on other dice or on steps, so its group is followed die by die.
    """

    def __init__(self, standing: Standing, steps: Collection[int], budget: Budget) -> None:
        """`steps` has the index of each step that may be taken."""
        plan = standing.plan
        self._plan, self._groups, self._budget = plan, standing.groups, budget
        self._tallies: dict[Tally, Name] = {}
        self._by_name: dict[str, Tally] = {}
        self._sizes = [len(one) for one in standing.dice] if standing.thrown else standing.due()
        self._growing = {group for index in steps for group, _ in plan.steps[index].add}
        taken = {one.of.id: standing.taken[n] for n, one in enumerate(plan.steps) if n not in steps}
        self._known = dict.fromkeys(("trait", *plan.of_sheets, *plan.options), 0) | numbers_of(standing.pool)
        for index in steps:
            self._known.pop(plan.steps[index].of.id, None)
        self._known |= taken
        values: dict[str, Node] = {}
        for key, formula in plan.values.items():
            if isinstance(value := self._whole(formula), int):
                self._known[key] = value
            else:
                values[key] = value
        self.outcomes = [self._whole(one.condition) for one in plan.outcomes]
        self.flags = [self._whole(one.condition) for one in plan.flags]
        self.steps = {index: self._step(plan.steps[index], taken) for index in steps}
        self._keep_what_is_read(values)

    def _step(self, step: PlannedStep, taken: dict[str, int]) -> PlannedStep:
        before = self._known
        results = {one.of.id for one in (*self._plan.outcomes, *self._plan.flags)}
        changing = results.union(self._plan.of_sheets) - taken.keys()
        self._known = {key: one for key, one in before.items() if key not in changing}
        condition = self._whole(step.condition)
        cost = tuple(Effect(one.verb, one.target, self._whole(one.value)) for one in step.cost)
        self._known = before
        return PlannedStep(
            of=step.of,
            condition=condition,
            cost=cost,
            times=self._whole(step.times),
            reroll=tuple((group, self._whole(test)) for group, test in step.reroll),
            add=tuple((group, self._whole(count)) for group, count in step.add if self._groups[group].faces),
            most=None if step.most is None else self._whole(step.most),
            best_of=None if step.best_of is None else self._whole(step.best_of),
        )

    def _keep_what_is_read(self, values: dict[str, Node]) -> None:
        read = [*self.outcomes, *self.flags]
        # The groups that are followed die by die.
        self.followed: set[int] = set()
        for step in self.steps.values():
            read += (step.condition, step.times, step.best_of or 0, *step.dice_formulas())
            read += (one.value for one in step.cost)
            self.followed |= {group for group, test in step.reroll if self.varies(test)}
        nodes = [node for formula in read for node in walk(formula)]
        needed = {node.id for node in nodes if isinstance(node, Name)}
        for key, formula in reversed(values.items()):
            if key in needed:
                nodes += (more := list(walk(formula)))
                needed |= {node.id for node in more if isinstance(node, Name)}
        self.values = {key: formula for key, formula in values.items() if key in needed}
        self.tallies = {name: tally for name, tally in self._by_name.items() if name in needed}
        self.followed |= {self._plan.group_of(node) for node in nodes if isinstance(node, Reading)}

    def varies(self, each: Node) -> bool:
        """Whether a reduced formula reads more than one die."""
        return any(name.id not in self._plan.groups for name in names_in(each))

    def _whole(self, formula: Node) -> Node:
        reduced = self._reduced(formula)
        return max(-MAX_NUMBER, min(MAX_NUMBER, reduced)) if isinstance(reduced, int) else reduced

    def _reduced(self, node: Node) -> Node:
        if isinstance(node, int):
            return node
        self._budget.spend(20)
        if isinstance(node, Name):
            return self._known.get(node.id, node)
        if isinstance(node, Reading):
            return self._reading(node)
        function, parts = node.function, [self._reduced(one) for one in node.arguments]
        numbers = [one for one in parts if isinstance(one, int)]
        if len(numbers) == len(parts):
            return int(FUNCTIONS[function](*numbers))
        if function in ("if", "pick") and isinstance(parts[0], int):
            return parts[FUNCTIONS[function](parts[0], *range(1, len(parts)))]
        if (function == "and" and 0 in numbers) or (function == "or" and any(numbers)):
            return int(function == "or")
        if function == "-" and (tally := self._tally_in(parts[0])) and tally.kind == "sum":
            return self._named(
                Tally("sum", tuple((group, Call("-", (each,))) for group, each in tally.parts))
            )
        if function == "+" or function in _RANKED:
            parts = self._merged(parts, _RANKED.get(function, "sum"))
            return Call(function, tuple(parts)) if parts[1:] else parts[0]
        return Call(function, tuple(parts))

    def _reading(self, reading: Reading) -> Node:
        group, each, keep = self._plan.group_of(reading), self._whole(reading.each), self._whole(reading.keep)
        if not (self._sizes[group] or group in self._growing):
            return 0
        if self.varies(each) or not isinstance(keep, int):
            # Reducing may have dropped the group's id, which says what is read.
            named = Call("if", (1, each, Name(self._plan.roll.dice[group].id)))
            return Reading(reading.kind, named, keep)
        if reading.kind == "count" and not (isinstance(each, Call) and each.function in TESTS):
            each = Call("!=", (each, 0))
        if reading.kind in ("count", "sum"):
            return self._named(Tally("sum", ((group, each),)))
        if keep <= 0:
            return 0
        keeps_all = keep >= (MAX_POOL if group in self._growing else self._sizes[group])
        return self._named(
            Tally("sum", ((group, each),)) if keeps_all else Tally(reading.kind, ((group, each),), keep)
        )

    def _named(self, tally: Tally) -> Name:
        name = self._tallies.setdefault(tally, Name(f"#{len(self._tallies)}"))
        self._by_name[name.id] = tally
        return name

    def _tally_in(self, node: Node) -> Tally | None:
        return self._by_name.get(node.id) if isinstance(node, Name) else None

    def _merged(self, parts: Sequence[Node], kind: str) -> list[Node]:
        """Tallies that are added up, or of which the best is taken, become one: far fewer cases remain."""
        alike: list[Tally] = []
        others = []
        for part in parts:
            if (tally := self._tally_in(part)) and self._reads_as(tally, kind):
                alike.append(tally)
            else:
                others.append(part)
        if len(alike) < 2:
            return list(parts)
        return [self._named(Tally(kind, tuple(one for tally in alike for one in tally.parts))), *others]

    def _reads_as(self, tally: Tally, kind: str) -> bool:
        if kind == "sum":
            return tally.kind == kind
        # A group with no dice reads as 0, and a lone die's sum is its highest and its lowest.
        sizes = [self._sizes[group] for group, _ in tally.parts]
        is_lone = sizes == [1] and tally.parts[0][0] not in self._growing
        return is_lone or (all(sizes) and (tally.kind, tally.keep) == (kind, 1))
