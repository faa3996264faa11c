"""Many cases of a roll side by side, and what its formulas make of each."""

from collections.abc import Callable, Iterable
from itertools import compress

from core.games.own.roll.columns import Column, cells, worked_out
from core.games.own.roll.folding import Case, Cases, Folder
from core.games.own.roll.plan import Plan
from core.games.own.roll.playing import counted, each_die
from core.games.own.roll.purse import Purse
from core.games.own.roll.tallies import Reduced
from core.games.own.roll.work import Budget
from core.games.rulebook.formulas import Node, Reading, walk


class Rows:
    def __init__(self, plan: Plan, reduced: Reduced, folder: Folder, budget: Budget, cases: Cases) -> None:
        self._plan, self._reduced, self._folder, self._budget = plan, reduced, folder, budget
        budget.spend(200)
        self.ranks = [ranks for ranks, same in cases.items() for _ in same]
        self.sums = [sums for same in cases.values() for sums in same]
        self.ways = [ways for same in cases.values() for ways in same.values()]
        self._named = folder.columns(self.ranks, self.sums)
        self._results: dict[str, Column] = {}

    def cases(self) -> Iterable[Case]:
        return zip(self.ranks, self.sums, strict=True)

    def after(self, taken: Iterable[int]) -> "Rows":
        """With its values, once each step has been taken that many times."""
        rows = self._copy()
        rows._named = self._named | {one.of.id: n for one, n in zip(self._plan.steps, taken, strict=True)}
        for key, formula in self._reduced.values.items():
            rows._named[key] = rows.of(formula)
        return rows

    def _copy(self) -> "Rows":
        """Several times faster than `copy.copy`."""
        rows = object.__new__(Rows)
        rows.__dict__.update(self.__dict__)
        return rows

    def judged(self) -> tuple[list[int], list[Column]]:
        """The index of each case's outcome, and each flag's test. Formulas can name them from then on."""
        *tests, _ = self._reduced.outcomes
        self._budget.spend(len(self.ways) * (2 + len(tests) + len(self._reduced.flags)))
        outcomes = [len(tests)] * len(self.ways)
        for index in reversed(range(len(tests))):
            holding = cells(self.of(tests[index]))
            outcomes = [index if holds else later for later, holds in zip(outcomes, holding, strict=False)]
        flags = [self.of(one) for one in self._reduced.flags]
        for index, one in enumerate(self._plan.outcomes if self._reduced.steps else ()):
            if one.of.id in self._plan.named:
                self._results[one.of.id] = [outcome == index for outcome in outcomes]
        for one, flag in zip(self._plan.flags if self._reduced.steps else (), flags, strict=False):
            if one.of.id in self._plan.named:
                self._results[one.of.id] = bool(flag) if isinstance(flag, int) else list(map(bool, flag))
        return outcomes, flags

    def where(self, holds: Iterable[object]) -> "Rows":
        rows, kept = self._copy(), list(compress(range(len(self.ways)), holds))
        self._budget.spend(100 + len(self.ways) + len(kept) * (len(self._named) + len(self._results)))
        rows.ranks = [self.ranks[index] for index in kept]
        rows.sums, rows.ways = [self.sums[index] for index in kept], [self.ways[index] for index in kept]
        rows._named, rows._results = (
            {
                key: one if isinstance(one, int) else [one[index] for index in kept]
                for key, one in some.items()
            }
            for some in (self._named, self._results)
        )
        return rows

    def of(self, formula: Node, purse: Purse | None = None) -> Column:
        """With a purse, it reads the sheet as it is now, and outcomes and flags."""

        def name(one: str) -> Column:
            if purse and one in self._results:
                return self._results[one]
            return self._named[one] if one in self._named or not purse else purse.number(one)

        def reading(one: Reading) -> Column:
            group = self._plan.group_of(one)
            key = self._plan.roll.dice[group].id
            return [sum(counted(one, key, *case).values()) for case in self._one_by_one(group, one, name)]

        return worked_out(formula, name, reading, self._budget)

    def _one_by_one(
        self, group: int, formula: Node, name: Callable[[str], Column]
    ) -> Iterable[tuple[list[int], Callable[[str], int]]]:
        """For each case: a followed group's dice, and what names stand for."""
        size = sum(1 for _ in walk(formula))
        self._budget.spend(sum(60 + len(ranks[-1]) * (20 + 8 * size) for ranks in self.ranks))
        for row, ranks in enumerate(self.ranks):
            dice = [value for value, one in self._folder.followed(ranks) if one == group]
            yield dice, lambda one: column if isinstance(column := name(one), int) else column[row]  # noqa: B023

    def passing(self, group: int, test: Node) -> list[set[int]]:
        """For each case: the values of a followed group's dice that pass the test."""
        key = self._plan.roll.dice[group].id
        return [
            set(compress(dice, each_die(test, key, dice, name)))
            for dice, name in self._one_by_one(group, test, self._named.__getitem__)
        ]
