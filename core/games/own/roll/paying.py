"""What a roll's options and steps cost."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from core.games.own.roll.plan import Plan
from core.games.own.roll.playing import Standing, standings
from core.games.own.roll.pool import before_the_throw, option_costs, why_not_paid
from core.games.own.roll.purse import Purse, purse_at
from core.games.own.stored import OwnRoll
from core.games.rulebook.formulas import Effect
from core.games.rulebook.own_fields import choices_of, name_of
from core.model.documents import shown_name
from core.model.forms.fields import Option
from core.model.log.rolls import TakenStep
from core.model.text import DisplayText, excerpt, join, signed, tr
from core.rules.game import AnyTable


class Bill(Struct, frozen=True):
    # Once it is paid, each cost having stopped at its bound.
    purse: Purse
    words: DisplayText
    # Why it cannot be paid in full.
    unpayable: DisplayText
    # Those among which its first `tick` lets the player pick.
    boxes: tuple[Option, ...]


def box_options(purse: Purse, name: str) -> tuple[Option, ...]:
    free = purse.free_boxes(name)
    return tuple(Option(box.id, name_of(box)) for box in choices_of(purse.field(name)) if box.id in free)


def in_words(purse: Purse, effect: Effect, amount: int) -> DisplayText:
    """Empty for an effect that is for no one, or adds nothing."""
    target = effect.target.id
    if effect.verb == "roll":
        rolls = purse.fields.definition.rolls
        return tr("Then roll: {roll}", roll=next(name_of(one) for one in rolls if one.id == target))
    if not (owner := purse.table.find(purse.owner(target))) or (effect.verb in ("+=", "-=") and not amount):
        return ""
    field = purse.field(target)
    box = next((one for one in choices_of(field) if one.id == target.rpartition(".")[2]), None)
    name = name_of(box if box and field.kind == "boxes" else field)
    words: DisplayText
    if effect.verb == "tick":
        words = tr("Tick a box: {field}", field=name)
    elif field.kind == "box" or (box and field.kind == "boxes"):
        ticks = (-amount if effect.verb == "-=" else amount) > 0
        words = tr("Tick “{field}”", field=name) if ticks else tr("Clear “{field}”", field=name)
    else:
        change = {"+=": signed(amount), "-=": signed(-amount), "=": f"=\u00a0{amount}"}[effect.verb]
        words = join((name, change), "\u00a0")
    helper = excerpt(shown_name(owner.name), 30) if owner.name else tr("Someone else")
    return tr("{field}: {change}", field=helper, change=words) if "." in target else words


def bill(
    purse: Purse, costs: Iterable[Effect], amount_of: Callable[[Effect, Purse], int], box: str = ""
) -> Bill:
    """Each cost reads the sheet as the ones before it leave it."""
    words, boxes = [], tuple[Option, ...]()
    unpayable: DisplayText = ""
    for effect in costs:
        amount = amount_of(effect, purse)
        words.append(in_words(purse, effect, amount))
        if effect.verb == "tick":
            boxes = boxes or box_options(purse, effect.target.id)
        if not unpayable and purse.passes_a_bound(effect, amount):
            unpayable = why_not_paid(purse, effect)
        purse = purse.after(effect, amount, box)
    return Bill(purse, join(words, ", "), unpayable, boxes)


def of_options(standing: Standing, purse: Purse, box: str = "") -> Bill:
    plan, pool = standing.plan, standing.pool
    return bill(purse, option_costs(plan, pool), before_the_throw(plan, pool), box)


def of_step(standing: Standing, index: int, purse: Purse, box: str = "") -> Bill:
    costs = standing.plan.steps[index].cost
    return bill(purse, costs, lambda effect, now: standing.reader.now(effect.value, now), box)


def _paid(before: Standing, move: TakenStep, after: Standing, purse: Purse) -> Purse:
    if after.thrown and not before.thrown:
        return of_options(before, purse, move.choice).purse
    index = before.step_of(move)
    return purse if index is None or after is before else of_step(before, index, purse, move.choice).purse


def with_chosen_helpers(purse: Purse, roll: OwnRoll) -> Purse:
    """Less those whose option was not offered."""
    chosen = {one.source for one in roll.pool.terms if one.value}
    return purse.with_helpers({key: one for key, one in roll.options.helpers.items() if key in chosen})


def purse_now(plan: Plan, table: AnyTable, roll: OwnRoll, moves: int | None = None) -> Purse:
    """Once the roll's moves, or so many of them, are paid for. `table` has paid its share already."""
    purse = with_chosen_helpers(purse_at(plan.fields, table, roll.options), roll)
    if purse.table == table or not roll.moves[:moves]:
        return purse
    states = standings(plan, roll.pool, roll.moves)
    for before, move, after in zip(states, roll.moves[:moves], states[1:], strict=False):
        purse = _paid(before, move, after, purse)
    return purse.with_real(table)


def pay(plan: Plan, table: AnyTable, roll: OwnRoll) -> AnyTable:
    """Takes the cost of the roll's last move."""
    *_, before, after = standings(plan, roll.pool, roll.moves)
    return _paid(before, roll.moves[-1], after, purse_now(plan, table, roll, -1)).written_to(table)
