"""The exact odds of a roll's outcomes and flags, with its steps."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, compress, islice
from math import prod

from msgspec import Struct

from core.games.own.roll.cases import Rows
from core.games.own.roll.columns import Column, cells
from core.games.own.roll.folding import Case, Cases, Folder, add_to
from core.games.own.roll.plan import FAILING, PlannedStep
from core.games.own.roll.playing import Standing
from core.games.own.roll.purse import Purse
from core.games.own.roll.tallies import Reduced
from core.games.own.roll.work import Budget
from core.games.rulebook.formulas import Effect
from core.model.log.rolls import MAX_POOL


class Chances(Struct, frozen=True):
    # Both by id, in the file's order.
    outcomes: dict[str, Fraction]
    flags: dict[str, Fraction]


class _Past(Struct, frozen=True):
    """All that matters of how a case came about."""

    taken: tuple[int, ...]
    # None once no step is left to pay for.
    purse: Purse | None
    dice: int


class _Rethrown(Struct, frozen=True):
    """A case on which a step is taken."""

    past: _Past
    # By group, the dice to throw.
    counts: tuple[int, ...]
    kept: Case
    ways: int
    # For `best_of`: the value to beat, and what stands if it is not.
    to_beat: tuple[int, _Past, Case] | None


def chances(
    standing: Standing, steps: Sequence[int] = (), purse: Purse | None = None, budget: Budget | None = None
) -> Chances:
    """Of a roll that is not thrown yet, with each of `steps` taken in turn on a failure, if it can be.

    Of a settled roll, whose first step is then taken whatever the outcome. Steps need `purse`, in which all
    that came before is paid. Raises `TooMuchWork`.
    """
    return _Fold(standing, steps, budget or Budget()).chances(purse)


class _Fold:
    def __init__(self, standing: Standing, steps: Sequence[int], budget: Budget) -> None:
        self._standing, self._plan, self._steps, self._budget = standing, standing.plan, steps, budget
        self._reduced = Reduced(standing, set(steps), budget)
        self._folder = Folder(standing.groups, self._reduced, budget)
        # In how many ways each comes up, out of `_all`.
        self._outcomes, self._flags = [0] * len(self._plan.outcomes), [0] * len(self._plan.flags)
        self._all = 1
        self._purses: dict[tuple[Purse, str, str, int], Purse] = {}

    def chances(self, purse: Purse | None) -> Chances:
        standing, plan = self._standing, self._plan
        dice = sum(map(len, standing.dice) if standing.thrown else standing.due())
        going = {_Past(standing.taken, purse, dice): self._first_cases()}
        for position in range(len(self._steps)):
            going = self._after_step(going, position)
        for past, cases in going.items():
            rows = self._rows(cases).after(past.taken)
            self._count(rows.ways, *rows.judged())
        return Chances(
            {one.of.id: Fraction(n, self._all) for one, n in zip(plan.outcomes, self._outcomes, strict=True)},
            {one.of.id: Fraction(n, self._all) for one, n in zip(plan.flags, self._flags, strict=True)},
        )

    def _rerolls_from(self, position: int) -> bool:
        return any(self._plan.steps[index].reroll for index in self._steps[position:])

    def _rows(self, cases: Cases) -> Rows:
        return Rows(self._plan, self._reduced, self._folder, self._budget, cases)

    def _first_cases(self) -> Cases:
        folder, standing, sorting = self._folder, self._standing, self._rerolls_from(0)
        if not standing.thrown:
            self._all = self._ways(standing.due(), sorting)
            return self._thrown((folder.nothing, 0), standing.due(), sorting)
        ranks, sums = folder.nothing, 0
        for group, dice in enumerate(standing.dice):
            for die in dice:
                its_ranks, its_sums = folder.dice(group, sorting)[sum(die)]
                ranks, sums = folder.merged(ranks, its_ranks), sums + its_sums
        return {ranks: {sums: 1}}

    def _ways(self, counts: Sequence[int], sorting: bool) -> int:
        return prod(self._folder.ways(group, count, sorting) for group, count in enumerate(counts))

    def _thrown(self, kept: Case, counts: Sequence[int], sorting: bool) -> Cases:
        throws = [self._folder.throw(group, count, sorting) for group, count in enumerate(counts) if count]
        cases = throws.pop() if throws and kept == (self._folder.nothing, 0) else {kept[0]: {kept[1]: 1}}
        for throw in throws:
            cases = self._folder.both(cases, throw)
        return cases

    def _count(self, ways: list[int], outcomes: list[int], flags: list[Column]) -> None:
        counted = self._outcomes
        for outcome, more in zip(outcomes, ways, strict=True):
            counted[outcome] += more
        for index, flag in enumerate(flags):
            self._flags[index] += sum(compress(ways, cells(flag)))

    def _after_step(self, going: dict[_Past, Cases], position: int) -> dict[_Past, Cases]:
        """Counts the cases that end here, and returns the others once the step is taken where it can be."""
        forced = self._standing.thrown and not position
        goes_on = [forced or one.of.tone in FAILING for one in self._plan.outcomes]
        sorting = self._rerolls_from(position + 1)
        rethrown: list[_Rethrown] = []
        for past, cases in going.items():
            rows = self._rows(cases).after(past.taken)
            outcomes, flags = rows.judged()
            failing = [goes_on[outcome] for outcome in outcomes]
            self._count(
                [0 if fails else n for n, fails in zip(rows.ways, failing, strict=True)], outcomes, flags
            )
            if any(failing):
                rethrown += self._taking(rows.where(failing), past, position, sorting)
        # Throws of different sizes are brought to the same number of ways.
        sizes = {one.counts for one in rethrown}
        scale = self._ways([max(counts) for counts in zip(*sizes, strict=True)], sorting)
        self._budget.spend((len(rethrown) + len(self._outcomes)) * (self._all * scale).bit_length() // 50)
        self._all *= scale
        self._outcomes, self._flags = [n * scale for n in self._outcomes], [n * scale for n in self._flags]
        factors = {counts: scale // self._ways(counts, sorting) for counts in sizes}
        after = self._always_standing([one for one in rethrown if not one.to_beat], factors, sorting)
        self._if_better([one for one in rethrown if one.to_beat], factors, position, sorting, after)
        return after

    def _payers(
        self, rows: Rows, purse: Purse, costs: Sequence[Effect], is_last: bool
    ) -> Iterator[tuple[Rows, Purse | None]]:
        """The cases by what they pay, with the purse that is left. None for those that cannot pay."""
        paying = [(rows, purse)]
        for number, effect in enumerate(costs, 1):
            before, paying = paying, []
            for some, now in before:
                amounts = some.of(effect.value, now)
                for amount in [amounts] if isinstance(amounts, int) else set(amounts):
                    same = some if isinstance(amounts, int) else some.where(one == amount for one in amounts)
                    if now.passes_a_bound(effect, amount):
                        yield same, None
                    else:
                        is_read_again = not is_last or number < len(costs)
                        paying.append((same, self._paid(now, effect, amount) if is_read_again else now))
        yield from paying

    def _paid(self, purse: Purse, effect: Effect, amount: int) -> Purse:
        key = purse, effect.verb, effect.target.id, amount
        if key not in self._purses:
            self._budget.spend(500 + 2 * purse.fields.effort)
            self._purses[key] = purse.after(effect, int(amount))
        return self._purses[key]

    def _taking(self, rows: Rows, past: _Past, position: int, sorting: bool) -> Iterator[_Rethrown]:
        index, is_last = self._steps[position], position == len(self._steps) - 1
        step, purse = self._reduced.steps[index], past.purse
        assert purse
        self._budget.spend(
            len(rows.ways) * self._folder.effort + sum(10 * len(one[-1]) for one in rows.ranks)
        )
        tests = zip(cells(rows.of(step.condition, purse)), cells(rows.of(step.times)), strict=False)
        allowed = [holds and past.taken[index] < times for holds, times in islice(tests, len(rows.ways))]
        if not all(allowed):
            yield from self._passing(rows.where(not one for one in allowed), past, is_last, sorting)
            rows = rows.where(allowed)
        for some, left in self._payers(rows, purse, step.cost, is_last) if rows.ways else ():
            if left is None:
                yield from self._passing(some, past, is_last, sorting)
            else:
                yield from self._rethrowing(some, past, index, None if is_last else left, sorting)

    def _passing(self, rows: Rows, past: _Past, is_last: bool, sorting: bool) -> Iterator[_Rethrown]:
        """Cases that go on as they are."""
        same, none = (
            _Past(past.taken, None if is_last else past.purse, past.dice),
            (0,) * len(self._plan.groups),
        )
        for case, ways in zip(rows.cases(), rows.ways, strict=True):
            yield _Rethrown(same, none, case if sorting else self._folder.unsorted(case), ways, None)

    def _picks(self, rows: Rows, index: int, step: PlannedStep) -> Iterator[list[tuple[int, int]]]:
        """For each case, the followed dice that the step rerolls."""
        folder = self._folder
        passing = [
            (group, rows.passing(group, test)) for group, test in step.reroll if self._reduced.varies(test)
        ]
        most = cells(MAX_POOL if step.most is None else rows.of(step.most))
        for row, (ranks, limit) in enumerate(zip(rows.ranks, most, strict=False)):
            yield (
                [
                    (value, group)
                    for value, group in folder.followed(ranks)
                    if folder.qualifies(value, group, index)
                    or any(one == group and value in values[row] for one, values in passing)
                ][: max(0, limit)]
                if ranks[-1]
                else []
            )

    def _rethrowing(
        self, rows: Rows, past: _Past, index: int, purse: Purse | None, sorting: bool
    ) -> Iterator[_Rethrown]:
        step, folder = self._reduced.steps[index], self._folder
        taken = tuple(times + (one == index) for one, times in enumerate(past.taken))
        paid, unpaid = _Past(taken, purse, past.dice), _Past(past.taken, purse and past.purse, past.dice)
        throws, none = self._plan.steps[index].throws, (0,) * len(self._plan.groups)
        adding = [(group, iter(cells(rows.of(count)))) for group, count in step.add]
        values = cells(0 if step.best_of is None else rows.after(taken).of(step.best_of))
        for case, ways, picked, value in zip(
            rows.cases(), rows.ways, self._picks(rows, index, step), values, strict=False
        ):
            counts, dice = list(none), past.dice
            for group, column in adding:
                counts[group] = max(0, next(column))
                dice += counts[group]
            kept = folder.without(case, index, picked, counts)
            is_refused = dice > MAX_POOL or (throws and not any(counts))
            if not sorting:
                kept = folder.unsorted(kept)
                case = folder.unsorted(case) if is_refused or step.best_of is not None else case
            if is_refused:
                yield _Rethrown(unpaid, none, case, ways, None)
            else:
                to_beat = (value, paid, case) if throws and step.best_of is not None else None
                now = paid if dice == past.dice else _Past(taken, purse, dice)
                yield _Rethrown(now, tuple(counts), kept, ways, to_beat)

    def _always_standing(
        self, rethrown: list[_Rethrown], factors: dict[tuple[int, ...], int], sorting: bool
    ) -> dict[_Past, Cases]:
        """Throws one group for all the cases, then the next, so that cases merge on the way."""
        waiting: dict[tuple[_Past, tuple[int, ...]], Cases] = {}
        for one in rethrown:
            add_to(waiting.setdefault((one.past, one.counts), {}), *one.kept, one.ways * factors[one.counts])
        for group in range(len(self._plan.groups)):
            before, waiting = waiting, {}
            for (past, counts), cases in before.items():
                into = waiting.setdefault((past, counts[1:]), {})
                self._folder.both(cases, self._folder.throw(group, counts[0], sorting), into)
        return {past: cases for (past, _), cases in waiting.items()}

    def _if_better(
        self,
        rethrown: list[_Rethrown],
        factors: dict[tuple[int, ...], int],
        position: int,
        sorting: bool,
        after: dict[_Past, Cases],
    ) -> None:
        """Adds to `after`. Old and new cases are each sorted by value, so none is paired with each other."""
        alike: dict[tuple[_Past, tuple[int, ...], Case], list[tuple[int, int, _Past, Case]]] = {}
        for one in rethrown:
            assert one.to_beat
            value, past, case = one.to_beat
            ways = one.ways * factors[one.counts]
            alike.setdefault((one.past, one.counts, one.kept), []).append((value, ways, past, case))
        for (past, counts, kept), olds in alike.items():
            rows = self._rows(self._thrown(kept, counts, sorting)).after(past.taken)
            self._budget.spend(20 * len(rows.ways))
            values = cells(rows.of(self._reduced.steps[self._steps[position]].best_of or 0))
            news = list(zip(values, rows.ways, rows.cases(), strict=False))
            (old_values, old_ways), (new_values, new_ways) = _running(olds), _running(news)
            for value, ways, case in news:
                if beaten := old_ways[bisect_left(old_values, value)]:
                    add_to(after.setdefault(past, {}), *case, ways * beaten)
            for value, ways, former, case in olds:
                if no_better := new_ways[bisect_right(new_values, value)]:
                    add_to(after.setdefault(former, {}), *case, ways * no_better)


def _running(rows: Sequence[tuple[int, int, *tuple[object, ...]]]) -> tuple[list[int], list[int]]:
    """From values and their ways: the values in order, and the ways of none, the first, the first two…"""
    ordered = sorted((row[0], row[1]) for row in rows)
    return [value for value, _ in ordered], [0, *accumulate(ways for _, ways in ordered)]
