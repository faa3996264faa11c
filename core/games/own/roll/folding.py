"""Folds dice, one by one, into the few cases that a roll's tallies tell apart.

A case is a pair. Its `Ranks` hold the few best dice for each highest or lowest, then the dice that are
followed one by one. Its sums are packed in one integer, so that adding a die is one addition. The lowest
block of that integer has the sums of all the dice. Each further block has the number and the sums of the
dice of one *heap*: those of a group that the same steps would reroll.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import comb, gcd, inf

from msgspec import Struct

from core.games.own.roll.columns import Column, cells, worked_out
from core.games.own.roll.playing import MOST_EXPLOSIONS, Group
from core.games.own.roll.tallies import Reduced
from core.games.own.roll.work import Budget
from core.games.rulebook.formulas import Node
from core.model.log.rolls import MAX_POOL

Ranks = tuple[tuple[int, ...], ...]
Sums = dict[int, int]
Cases = dict[Ranks, Sums]
"""By ranks, then by sums: in how many ways that case comes up."""
Case = tuple[Ranks, int]
# Room, with a sign, for 60 dice that each add a hundred readings of a million.
_BITS = 35
_HALF, _MASK = 1 << _BITS - 1, (1 << _BITS) - 1
# A followed die is one number, which sorts by its value and then by its group.
GROUPS = 64


class _Face(Struct, frozen=True):
    """All that the roll reads of a die."""

    sums: int
    ranks: Ranks
    # The steps that would reroll it.
    steps: frozenset[int]


def die_weights(group: Group) -> dict[int, int]:
    """By what a die comes to, in how many ways."""
    faces = Counter(group.faces)
    if not (group.explodes and faces):
        return faces
    top, weights = max(faces), Counter[int]()
    for again in range(MOST_EXPLOSIONS + 1):
        ways = faces[top] ** again * len(group.faces) ** (MOST_EXPLOSIONS - again)
        for face, count in faces.items():
            if face != top or again == MOST_EXPLOSIONS:
                weights[again * top + face] += ways * count
    return weights


def add_to(cases: Cases, ranks: Ranks, sums: int, ways: int) -> None:
    same = cases.setdefault(ranks, {})
    same[sums] = same.get(sums, 0) + ways


def _bits(cases: Cases) -> int:
    """About how long its numbers of ways are."""
    return next(iter(next(iter(cases.values())).values())).bit_length()


class Folder:
    """A die is `sorted` into its heap while a step may still reroll it."""

    def __init__(self, groups: Sequence[Group], reduced: Reduced, budget: Budget) -> None:
        self._reduced, self._budget = reduced, budget
        self._summed = [name for name, one in reduced.tallies.items() if one.kind == "sum"]
        self._ranked = [name for name, one in reduced.tallies.items() if one.kind != "sum"]
        self._block = _BITS * (len(self._summed) + 1)
        self._bias = sum(_HALF << _BITS * slot for slot in range(len(self._summed) + 1))
        # Of a step with `most`, the dice that qualify are followed, so that the lowest can be found.
        self._picking = {index for index, step in reduced.steps.items() if step.most is not None}
        budget.spend(sum(len(one.faces) * (200 if one.explodes else 20) for one in groups))
        self._weights = [die_weights(one) for one in groups]
        self._faces = [self._read(index, sorted(weights)) for index, weights in enumerate(self._weights)]
        heaps = {
            (group, face.steps): None
            for group, faces in enumerate(self._faces)
            for face in faces.values()
            if face.steps and not self._is_followed(group, face)
        }
        self._heaps = {heap: number for number, heap in enumerate(heaps, 1)}
        self._all_biases = sum(self._bias << self._block * number for number in range(len(heaps) + 1))
        keeps = [reduced.tallies[name].keep for name in self._ranked]
        self._keeps = (*keeps * (len(heaps) + 1), MAX_POOL)
        self.nothing: Ranks = ((),) * len(self._keeps)
        self._unsorted: dict[Ranks, Ranks] = {self.nothing: self.nothing}
        self._dice: dict[tuple[int, bool], dict[int, Case]] = {}
        self._throws: dict[tuple[int, bool], dict[int, Cases]] = {}
        self._ways: dict[tuple[int, bool], int] = {}
        self._size = 1 + self._block * (len(heaps) + 1) // 600

    def _read(self, group: int, values: list[int]) -> dict[int, _Face]:
        def each(formula: Node) -> Iterable[int]:
            return cells(worked_out(formula, lambda name: values, lambda reading: 0, self._budget))

        tallies, count = self._reduced.tallies, len(values)
        self._budget.spend(count * 10 * (len(tallies) + len(self._reduced.steps)))
        sums = [0] * count
        for slot, name in enumerate(self._summed):
            for formula in (formula for one, formula in tallies[name].parts if one == group):
                sums = [
                    total + (one << _BITS * slot) for total, one in zip(sums, each(formula), strict=False)
                ]
        ranks: list[Ranks] = [()] * count
        for tally in (tallies[name] for name in self._ranked):
            # The least are kept, so the highest are negated. Only a tally that keeps one has several parts.
            sign = -1 if tally.kind == "highest" else 1
            parts = [each(formula) for one, formula in tally.parts if one == group]
            ranks = [
                (*so_far, (min([sign * one for one in read]),) if read else ())
                for so_far, *read in zip(ranks, *parts, strict=False)
            ]
        steps = [frozenset[int]()] * count
        for index, step in self._reduced.steps.items():
            for test in (
                test for one, test in step.reroll if one == group and not self._reduced.varies(test)
            ):
                steps = [
                    some | {index} if holds else some for some, holds in zip(steps, each(test), strict=False)
                ]
        return dict(zip(values, map(_Face, sums, ranks, steps), strict=True))

    def _is_followed(self, group: int, face: _Face) -> bool:
        return group in self._reduced.followed or not self._picking.isdisjoint(face.steps)

    def dice(self, group: int, sorting: bool) -> dict[int, Case]:
        """By what a die comes to, its case."""
        if (group, sorting) in self._dice:
            return self._dice[group, sorting]
        steps = self._reduced.steps
        # Which of two faces that read alike is lower matters only against the dice of another group.
        exact = group in self._reduced.followed or any(
            len({one for one, _ in steps[index].reroll}) > 1 for index in self._picking
        )
        self._budget.spend(len(self._faces[group]) * (5 + len(self._keeps)) * self._size)
        cases: dict[int, Case] = {}
        last, case, width = None, (self.nothing, 0), len(self._ranked)
        for value, face in self._faces[group].items():
            if group in self._reduced.followed or (sorting and self._is_followed(group, face)):
                if exact or face != last:
                    case = (*self.nothing[:-1], (value * GROUPS + group,)), face.sums
            elif face != last:
                heap = self._heaps.get((group, face.steps), 0) if sorting else 0
                ranks = (*self.nothing[: heap * width], *face.ranks, *self.nothing[(heap + 1) * width :])
                in_heap = (face.sums + (1 << self._block - _BITS)) << self._block * heap
                case = ranks, face.sums + (in_heap if heap else 0)
            cases[value], last = case, face
        self._dice[group, sorting] = cases
        return cases

    def _powers(self, group: int, sorting: bool) -> dict[int, Cases]:
        """By a number of dice, the cases found so far."""
        if (group, sorting) not in self._throws:
            die: Cases = {}
            weights = self._weights[group]
            for value, (ranks, sums) in self.dice(group, sorting).items():
                add_to(die, ranks, sums, weights[value])
            common = gcd(*(ways for same in die.values() for ways in same.values())) or 1
            for same in die.values() if common > 1 else ():
                same.update({sums: ways // common for sums, ways in same.items()})
            self._throws[group, sorting] = {1: die}
            self._ways[group, sorting] = sum(weights.values()) // common
        return self._throws[group, sorting]

    def ways(self, group: int, count: int, sorting: bool) -> int:
        """Of all the cases of that throw together."""
        if not count:
            return 1
        self._powers(group, sorting)
        return int(self._ways[group, sorting] ** count)

    def throw(self, group: int, count: int, sorting: bool) -> Cases:
        if not count:
            return {self.nothing: {0: 1}}
        powers = self._powers(group, sorting)
        if count > 1 and (slot := self._lone_ranking(group)) is not None:
            return self._from_the_best_down(powers[1], count, slot)
        if count not in powers:
            # A die that reads in only two ways has so few cases that two halves fold faster than one more.
            part = count // 2 if count - 1 not in powers and sum(map(len, powers[1].values())) <= 2 else 1
            powers[count] = self.both(
                self.throw(group, count - part, sorting), self.throw(group, part, sorting)
            )
        return powers[count]

    def _lone_ranking(self, group: int) -> int | None:
        """The place of its one highest or lowest, if that keeps several dice and no step throws any."""
        reduced = self._reduced
        tallies = (reduced.tallies[name] for name in self._ranked)
        slots = [slot for slot, tally in enumerate(tallies) if any(one == group for one, _ in tally.parts)]
        if len(slots) != 1 or self._keeps[slots[0]] == 1 or group in reduced.followed:
            return None
        thrown = (one for step in reduced.steps.values() for one, _ in (*step.reroll, *step.add))
        return None if group in thrown else slots[0]

    def _from_the_best_down(self, die: Cases, count: int, slot: int) -> Cases:
        """Settles how many dice show each face in turn, so that only the total of those kept is followed."""
        faces = sorted((ranks[slot][0], *one) for ranks, same in die.items() for one in same.items())
        keep, worse = self._keeps[slot], sum(ways for _, _, ways in faces)
        effort, has_sums = 3 + count * worse.bit_length() // 200, any(sums for _, sums, _ in faces)
        # By the number of dice settled, the total of those kept, and the sums.
        cases, done = Counter({(0, 0, 0): 1}), Counter[tuple[int, int]]()
        for rank, added, face_ways in faces:
            self._budget.spend(len(cases) * (1 + count) * effort)
            before, cases, worse = cases, Counter(), worse - face_ways
            for (settled, total, sums), ways in before.items():
                left = count - settled
                for more in range(left + 1):
                    now = total + rank * max(0, min(more, keep - settled)), sums + added * more
                    its_ways = ways * comb(left, more) * face_ways**more
                    if more == left or (settled + more >= keep and not has_sums):
                        done[now] += its_ways * worse ** (left - more)
                    else:
                        cases[settled + more, *now] += its_ways
        result: Cases = {}
        for (total, sums), ways in (+done).items():
            add_to(result, (*self.nothing[:slot], (total,), *self.nothing[slot + 1 :]), sums, ways)
        return result

    def both(self, first: Cases, second: Cases, into: Cases | None = None) -> Cases:
        """The cases of two sets of dice together, added to those of `into`."""
        bits = _bits(first) + _bits(second)
        effort, result = self._size + 1 + bits // 200 + (bits // 600) ** 2, {} if into is None else into
        for ranks, sums, other_sums in self._pairs(first, second, effort):
            same = result.setdefault(ranks, {})
            get = same.get
            for added, other_ways in other_sums.items():
                for total, ways in sums.items():
                    key = total + added
                    same[key] = get(key, 0) + ways * other_ways
        return result

    def _pairs(self, first: Cases, second: Cases, effort: int) -> Iterator[tuple[Ranks, Sums, Sums]]:
        """Sums of the first and of the second that go together, with the ranks that they then have."""
        if len(first) > 1 < len(second):
            every = first.keys() | second.keys()
            used = [slot for slot, kept in enumerate(zip(*every, strict=True)) if any(kept)]
            if len(used) == 1 and self._keeps[used[0]] == 1:
                worst_first = sorted(every, key=lambda ranks: ranks[used[0]] or (inf,), reverse=True)
                yield from self._by_their_best(first, second, worst_first, effort)
                return
        pairs = sum(map(len, first.values())) * sum(map(len, second.values()))
        self._budget.spend(len(first) * len(second) * (12 + 4 * len(self._keeps)) + pairs * effort)
        for ranks, sums in first.items():
            for other_ranks, other_sums in second.items():
                yield self.merged(ranks, other_ranks), sums, other_sums

    def _by_their_best(
        self, first: Cases, second: Cases, worst_first: list[Ranks], effort: int
    ) -> Iterator[tuple[Ranks, Sums, Sums]]:
        """Where only one die is kept, each rank goes at once with all that are no better."""
        worse: Sums = {}
        no_better: Sums = {}
        for ranks in worst_first:
            sums, other_sums = first.get(ranks, {}), second.get(ranks, {})
            for total, ways in other_sums.items():
                no_better[total] = no_better.get(total, 0) + ways
            self._budget.spend(30 + (len(sums) * len(no_better) + len(worse) * len(other_sums)) * effort)
            if sums and no_better:
                yield ranks, sums, no_better
            if worse and other_sums:
                yield ranks, worse, other_sums
            for total, ways in sums.items():
                worse[total] = worse.get(total, 0) + ways

    def merged(self, first: Ranks, second: Ranks) -> Ranks:
        if self.nothing in (first, second):
            return second if first == self.nothing else first
        return tuple(
            [
                tuple(sorted(one + other)[:keep]) if one and other else one or other
                for one, other, keep in zip(first, second, self._keeps, strict=False)
            ]
        )

    def followed(self, ranks: Ranks) -> list[tuple[int, int]]:
        """Each die's value and group, lowest first."""
        return [divmod(die, GROUPS) for die in ranks[-1]]

    def qualifies(self, value: int, group: int, step: int) -> bool:
        """By the tests that read the die alone."""
        return step in self._faces[group][value].steps

    def _best(self, ranks: Ranks, dice: Iterable[tuple[int, int]]) -> Ranks:
        """For each highest or lowest, the dice that it keeps among all the heaps' and those."""
        width, faces = len(self._ranked), [self._faces[group][value].ranks for value, group in dice]
        return tuple(
            tuple(
                sorted(
                    one for some in (*ranks[slot:-1:width], *(face[slot] for face in faces)) for one in some
                )[:keep]
            )
            for slot, keep in enumerate(self._keeps[:width])
        )

    def columns(self, ranks: list[Ranks], sums: list[int]) -> dict[str, Column]:
        """By name, each tally in each of those cases."""
        self._budget.spend(len(sums) * (2 + 2 * len(self._reduced.tallies)) * self._size)
        found: dict[str, Column] = {}
        bias = self._bias
        for slot, name in enumerate(self._summed):
            shift = _BITS * slot
            found[name] = [((one + bias) >> shift & _MASK) - _HALF for one in sums]
        if self._ranked:
            distinct = set(ranks)
            self._budget.spend(sum(len(self._ranked) * (40 + 5 * len(one[-1])) for one in distinct))
            width = len(self._ranked)
            is_flat = all(one[width:] == self.nothing[width:] for one in distinct)
            best = {one: one if is_flat else self._best(one, self.followed(one)) for one in distinct}
            for slot, name in enumerate(self._ranked):
                sign = -1 if self._reduced.tallies[name].kind == "highest" else 1
                read = {one: sign * sum(kept[slot]) for one, kept in best.items()}
                found[name] = [read[one] for one in ranks]
        return found

    def without(self, case: Case, step: int, picked: Sequence[tuple[int, int]], counts: list[int]) -> Case:
        """Less the step's heaps and the followed dice that are `picked`. Adds them to `counts`, by group."""
        (ranks, sums), width = case, len(self._ranked)
        for (group, steps), heap in self._heaps.items():
            if step in steps:
                shift = self._block * heap
                block = ((case[1] + self._all_biases) >> shift & (1 << self._block) - 1) - self._bias
                count = (block + self._bias >> self._block - _BITS) - _HALF
                counts[group] += count
                sums -= (block << shift) + block - (count << self._block - _BITS)
                if width:
                    ranks = (*ranks[: heap * width], *self.nothing[:width], *ranks[(heap + 1) * width :])
        if picked:
            left = list(ranks[-1])
            for value, group in picked:
                left.remove(value * GROUPS + group)
                counts[group] += 1
                sums -= self._faces[group][value].sums
            ranks = (*ranks[:-1], tuple(left))
        return ranks, sums

    def unsorted(self, case: Case) -> Case:
        """For when no step can reroll it any more."""
        ranks, sums = case
        if ranks not in self._unsorted:
            dice, always = self.followed(ranks), self._reduced.followed
            best = self._best(ranks, (one for one in dice if one[1] not in always))
            still = tuple(value * GROUPS + group for value, group in dice if group in always)
            self._unsorted[ranks] = (*best, *self.nothing[len(best) : -1], still)
        return self._unsorted[ranks], (sums + self._bias & (1 << self._block) - 1) - self._bias

    @property
    def effort(self) -> int:
        """What it takes to reroll one case, in the budget's units."""
        return (40 + 10 * len(self._heaps) + 20 * len(self._ranked)) * self._size
