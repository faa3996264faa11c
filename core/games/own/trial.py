"""A roll with no sheet: the command line's, and the editor's trial."""

from collections.abc import Mapping, Sequence

from core.games.own.checks import without_rolls_in_events
from core.games.own.roll import paying, pool, steps
from core.games.own.roll.odds import Chances, chances
from core.games.own.roll.plan import FAILING, Plan, plain_dice
from core.games.own.roll.playing import Standing, standings, unthrown
from core.games.own.roll.purse import Purse, purse_at
from core.games.own.roll.roll_rules import checked
from core.games.own.roll.work import Budget
from core.games.own.stored import Options, OwnRoll
from core.games.rulebook.faults import unknown_name
from core.games.rulebook.own_fields import NUMBERS, OwnFields, choices_of, sizes_of
from core.games.rulebook.parsing import parse_formula
from core.games.rulebook.values import Values
from core.model.definition import MAX_NUMBER, Definition, FieldDefinition, OptionDefinition
from core.model.errors import Refusal
from core.model.log.rolls import Roll
from core.rules.dice import FaceSource
from core.rules.roll import Step, advance
from core.rules.table import SOMEONE_ELSE, Table

Given = Mapping[str, int | str]
"""By the id of a field or an option, or "trait": a number, or the id of a choice."""
# Of a chart: about how many traits it shows, and how far it goes for one that has no bound.
_POINTS, _USUAL_SPREAD = 10, 5


def plan_of(definition: Definition, roll_id: str = "") -> Plan:
    """For a definition with no fault. The first roll is the default."""
    fields = OwnFields(without_rolls_in_events(definition))
    rolls = {one.id: one for one in definition.rolls or (plain_dice(fields),)}
    if roll_id and roll_id not in rolls:
        raise Refusal(unknown_name(roll_id, rolls))
    return Plan(fields, rolls[roll_id or next(iter(rolls))])


def _options(plan: Plan, given: Given) -> Options:
    options, kinds = Options(roll=plan.id), {one.id: one.kind for one in plan.roll.options}
    for key, value in given.items():
        if isinstance(value, str) and key in kinds:
            options.picks[key] = value
        elif isinstance(value, str):
            options.given[key] = next(
                one.value for one in choices_of(plan.fields.by_id[key]) if one.id == value
            )
        elif kinds.get(key) == "box":
            options.boxes[key] = bool(value)
        elif kinds.get(key) == "helper":
            options.helpers[key] = f"{SOMEONE_ELSE}:{key}" if value else ""
        else:
            (options.numbers if key in kinds else options.given)[key] = value
    return options


class Trial:
    """What is not given is at its start, or 0. Raises a `Refusal` for a pool past the limits."""

    def __init__(
        self, rules: Definition | Plan, roll_id: str = "", given: Given | None = None, zeroed: bool = False
    ) -> None:
        """With `zeroed`, a number that has no start is 0 even outside its bounds, unlike on a sheet."""
        self.plan = plan = rules if isinstance(rules, Plan) else plan_of(rules, roll_id)
        self.options = _options(plan, given or {})
        parts: tuple[FieldDefinition | OptionDefinition, ...] = (*plan.fields.in_order, *plan.roll.options)
        for one in parts if zeroed else ():
            if one.kind in NUMBERS and one.start is None and one.id not in (given or {}):
                self.options.given[one.id] = 0
        self.purse = purse_at(plan.fields, Table(), self.options)
        self.pool = pool.pool_of(plan, self.purse, self.options, None, real=False)
        self._unthrown = checked(unthrown(plan, self.pool))

    def _indexes(self, step_ids: Sequence[str]) -> list[int]:
        known = [one.of.id for one in self.plan.steps]
        for unknown in (one for one in step_ids if one not in known):
            raise Refusal(unknown_name(unknown, known))
        return [known.index(one) for one in step_ids]

    def odds(self, steps: Sequence[str] = (), budget: Budget | None = None) -> Chances:
        """Each step is taken in turn, on a failure, if it is available. Raises `TooMuchWork`."""
        if not steps:
            return chances(self._unthrown, budget=budget)
        unpaid = paying.with_chosen_helpers(self.purse, Roll(self.options, self.pool))
        return chances(
            self._unthrown, self._indexes(steps), paying.of_options(self._unthrown, unpaid).purse, budget
        )

    def _purse(self, roll: OwnRoll) -> Purse:
        return paying.purse_now(self.plan, Table(), roll)

    def standing(self, roll: OwnRoll) -> Standing:
        return standings(self.plan, self.pool, roll.moves)[-1]

    def roll(self, source: FaceSource, steps: Sequence[str] = ()) -> OwnRoll:
        """Steps are taken as for `odds`. A `tick` takes the first free box, and `most` the lowest dice."""
        indexes, roll = self._indexes(steps), self._settled(Roll(self.options, self.pool), source)
        for index in indexes:
            fails = self.standing(roll).reader.outcome.of.tone in FAILING
            if fails and not (step := self.offered(roll)[index]).unavailable:
                roll = self.taken(roll, step, source)
        return roll

    def taken(self, roll: OwnRoll, step: Step, source: FaceSource) -> OwnRoll:
        """Once that step is taken, and its dice have settled."""
        return self._settled(_taken(roll, step, source), source)

    def offered(self, roll: OwnRoll) -> tuple[Step, ...]:
        return steps.steps(self.standing(roll), self._purse(roll), has_sheet=False)

    def _settled(self, roll: OwnRoll, source: FaceSource) -> OwnRoll:
        while not self.standing(roll).settled:
            roll = _taken(roll, self.offered(roll)[0], source)
        return roll


def _taken(roll: OwnRoll, step: Step, source: FaceSource) -> OwnRoll:
    return advance(
        roll, step, [source(dice) for dice in step.dice], str(step.choices[0].id) if step.choices else ""
    )


def _usual_numbers(values: Values, field: FieldDefinition) -> Sequence[int]:
    if field.kind in ("die", "choice"):
        return sorted([one.value for one in choices_of(field)] or sizes_of(field))
    now = values.numbers[field.id]
    least, most = values.bounds(field) if field.kind in (*NUMBERS, "list") else (-MAX_NUMBER, MAX_NUMBER)
    least = min(now, 0) if least == -MAX_NUMBER else least
    most = max(now, least) + _USUAL_SPREAD if most == MAX_NUMBER else most
    return range(least, most + 1, max(1, (most - least) // _POINTS))


def usual_traits(plan: Plan) -> Sequence[int]:
    """The values that `trait` takes on a sheet, with ten or twenty at most of a long range."""
    fields, values, found = plan.fields, Values(plan.fields), set[int]()
    highest = {one.id: _usual_numbers(values, one)[-1] for one in fields.in_order if one.kind in NUMBERS}
    at_best = Values(fields.with_given(highest))
    for field in (one for one in fields.definition.fields if one.roll == plan.id):
        pluses = {one.of(parse_formula(field.plus or 0)) for one in (values, at_best)}
        found |= {number + plus for number in _usual_numbers(values, field) for plus in pluses}
    ordered = sorted(found) or range(_USUAL_SPREAD + 1) if "trait" in plan.named else [0]
    return ordered[:: max(1, len(ordered) // _POINTS)]


def odds_by_trait(
    definition: Definition, roll_id: str = "", given: Given | None = None, steps: Sequence[str] = ()
) -> dict[int, Chances | None]:
    """For a chart. None where the pool is past the limits, or its odds past the one budget that all share."""
    plan, budget = plan_of(definition, roll_id), Budget()
    found: dict[int, Chances | None] = {}
    for trait in usual_traits(plan):
        try:
            found[trait] = Trial(plan, given={**(given or {}), "trait": trait}).odds(steps, budget)
        except Refusal:
            found[trait] = None
    return found
