"""From what was chosen for a roll to its pool: the number that each of its names stands for."""

from collections.abc import Callable, Iterator, Mapping

from msgspec import Struct

from core.games.own.roll.plan import Plan, names
from core.games.own.roll.purse import Purse
from core.games.own.stored import Options, Pool, Term
from core.games.own.traits import Trait, keyed_rows, traits_of
from core.games.rulebook.formulas import Effect, evaluate
from core.games.rulebook.own_fields import name_of
from core.model.definition import MAX_NUMBER, OptionDefinition
from core.model.text import DisplayText, tr

NO_TRAIT = "-"
# Options that read each other may never settle.
_MOST_ROUNDS = 4


class Offered(Struct, frozen=True):
    """An option whose `if` holds, as it stands."""

    option: OptionDefinition
    term: Term
    # The id of its choice, its row or its helper.
    picked: str = ""
    bounds: tuple[int, int] = (-MAX_NUMBER, MAX_NUMBER)


def traits(plan: Plan, purse: Purse) -> dict[str, Trait]:
    """By key, what this roll can be made with."""
    rolled = (one for one in plan.fields.definition.fields if one.roll == plan.id)
    return {one.key: one for field in rolled for one in traits_of(purse.values(), field)}


def rolled_trait(plan: Plan, purse: Purse, key: str) -> Trait | None:
    field = plan.fields.by_id.get(key.partition(":")[0])
    some = traits_of(purse.values(), field) if field and field.roll == plan.id else ()
    return next((one for one in some if one.key == key), None)


def numbers_of(pool: Pool) -> dict[str, int]:
    return {one.source: one.value for one in pool.terms}


def with_values(plan: Plan, numbers: Mapping[str, int]) -> dict[str, int]:
    """Those numbers, and the values that read no dice. What is not given is 0."""
    known = dict(numbers)
    for key, formula in plan.values.items():
        if key not in plan.thrown:
            known[key] = evaluate(formula, lambda name: known.get(name, 0))
    return known


def _from_sheets(plan: Plan, purse: Purse, options: Options, trait: Trait | None) -> list[Term]:
    rolled = Term("trait", trait.value, trait.row) if trait else Term("trait", options.given.get("trait", 0))
    return [rolled, *(Term(name, purse.number(name)) for name in plan.of_sheets)]


def offered(plan: Plan, purse: Purse, options: Options, trait: Trait | None, real: bool) -> list[Offered]:
    """`real` says that there is a sheet, whose rows can be picked."""
    numbers = {one.source: one.value for one in _from_sheets(plan, purse, options, trait)}
    # The same with the roll's values, from when one is read until an option moves.
    known: dict[str, int] = {}

    def settled(option: OptionDefinition) -> Offered | None:
        formulas = plan.options[option.id]
        if not known and names(formulas.values()) & plan.values.keys():
            known.update(with_values(plan, numbers))
        worked = {
            key: evaluate(one, lambda name: (known or numbers).get(name, 0)) for key, one in formulas.items()
        }
        chosen = _as_chosen(option, worked, purse, options, real) if worked.get("if", 1) else None
        if (number := chosen.term.value if chosen else 0) != numbers.get(option.id, 0):
            numbers[option.id] = number
            known.clear()
        return chosen

    # An option can read a later one, which is 0 until it is settled: go round until nothing moves.
    for _ in range(_MOST_ROUNDS if plan.reads_ahead else 1):
        before, found = dict(numbers), list(filter(None, map(settled, plan.roll.options)))
        if numbers == before:
            break
    return found


def _as_chosen(
    option: OptionDefinition, worked: Mapping[str, int], purse: Purse, options: Options, real: bool
) -> Offered:
    key, picked = option.id, options.picks.get(option.id, "")
    if option.kind == "box":
        return Offered(option, Term(key, int(options.boxes.get(key, worked.get("start", 0) > 0))))
    if option.kind == "helper":
        return Offered(option, Term(key, int(bool(options.helpers.get(key)))), options.helpers.get(key, ""))
    if option.kind == "choice":
        choices = {one.id: one.value for one in option.choices}
        picked = picked if picked in choices else str(option.start or option.choices[0].id)
        return Offered(option, Term(key, choices[picked]), picked)
    if option.kind == "row" and real:
        row = keyed_rows(purse.values(), purse.fields.by_id[option.source]).get(picked)
        return Offered(option, Term(key, row.number, row.name) if row else Term(key, 0), picked)
    if option.kind == "row":
        least, most = purse.values().bounds(purse.fields.by_id[option.source])
        least, most = min(least, 0), max(most, 0)
    else:
        least = worked.get("min", -MAX_NUMBER)
        most = max(least, worked.get("max", MAX_NUMBER))
    number = max(least, min(most, options.numbers.get(key, worked.get("start", 0))))
    return Offered(option, Term(key, options.given.get(key, number)), bounds=(least, most))


def pool_of(plan: Plan, purse: Purse, options: Options, trait: Trait | None, real: bool) -> Pool:
    chosen = {one.option.id: one.term for one in offered(plan, purse, options, trait, real)}
    # A helper whose option is not offered has no fields to read.
    purse = purse.with_helpers({key: one for key, one in options.helpers.items() if key in chosen})
    return Pool((*_from_sheets(plan, purse, options, trait), *chosen.values()))


def option_costs(plan: Plan, pool: Pool) -> Iterator[Effect]:
    """An option costs something once it is not 0, or has a row."""
    for term in pool.terms:
        if term.value or term.row:
            yield from plan.costs.get(term.source, ())


def before_the_throw(plan: Plan, pool: Pool) -> Callable[[Effect, Purse], int]:
    """Gives the amount of an option's cost, which reads the sheet as it is now."""
    known = with_values(plan, numbers_of(pool))
    return lambda effect, purse: evaluate(
        effect.value, lambda name: purse.number(name) if name in plan.of_sheets else known.get(name, 0)
    )


def why_not_paid(purse: Purse, effect: Effect) -> DisplayText:
    return tr("“{field}” would pass its limit.", field=name_of(purse.field(effect.target.id)))
