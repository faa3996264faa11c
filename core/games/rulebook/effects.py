"""Changes the added fields at a table: effects, resets, and the starts that they go on from."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from core.games.rulebook.formulas import Effect
from core.games.rulebook.own_fields import NUMBERS, OwnFields, choices_of, path_of_value
from core.games.rulebook.values import Values
from core.model.definition import FieldDefinition
from core.model.own_values import OwnValue, noted, own_of
from core.model.values import Stored
from core.rules.game import AnyTable


def values_at(fields: OwnFields, table: AnyTable, character_id: str | None) -> Values:
    character = table.find(character_id)
    return Values(fields, character.sheet if character else None, table.state)


def _written(
    fields: OwnFields, table: AnyTable, character_id: str | None, field: FieldDefinition, value: object
) -> AnyTable:
    """With no campaign, a shared field has nowhere to be written."""

    def write(record: Stored) -> Stored:
        own = own_of(record)
        entry = replace(own.get(field.id, OwnValue()), **{str(path_of_value(field)[-1]): value})
        return noted(replace(record, own={**own, field.id: entry}), fields.marks)

    if field.shared:
        return table.with_state(write(table.own_state)) if table.campaign else table
    return table.update(character_id, write)


def _held(values: Values, field: FieldDefinition) -> object:
    """Its value as it would be stored, even if it is still at its start. Not for a text or a list."""
    number = values.numbers[field.id]
    if field.kind == "choice":
        return values.chosen(field)
    return {"box": bool(number), "boxes": values.stored(field).ticks}.get(field.kind, number)


def unticked(values: Values, field: FieldDefinition) -> list[str]:
    return [box.id for box in choices_of(field) if not values.numbers[box.id]]


def _moved(values: Values, field: FieldDefinition, name: str, wanted: int) -> object:
    """What to store so that `name` is as near to `wanted` as its field allows."""
    now, ticks = values.numbers[name], values.stored(field).ticks
    if field.kind == "boxes":
        boxes = [box.id for box in choices_of(field) if name in (field.id, box.id)]
        added = [box for box in boxes if box not in ticks][: max(0, wanted - now)]
        cleared = [box for box in reversed(boxes) if box in ticks][: max(0, now - wanted)]
        return (*(box for box in ticks if box not in cleared), *added)
    if field.kind == "choice":
        return min(
            choices_of(field), key=lambda one: (abs(one.value - wanted), one.id != values.chosen(field))
        ).id
    if field.kind == "box":
        return wanted > 0
    # A value that is already past a bound goes no further, and is not pulled back.
    return max(min(now, wanted), min(max(now, wanted), values.fitted(field, wanted)))


def applied(
    fields: OwnFields, table: AnyTable, character_id: str | None, effect: Effect, box: str = ""
) -> AnyTable:
    """The table after one character's effect, which stops at a bound. `box` is a `tick`'s pick."""
    values, name = values_at(fields, table, character_id), effect.target.id
    field, now, amount = fields.by_name[name], values.numbers[name], values.of(effect.value)
    if effect.verb == "tick":
        value = _moved(values, field, box if box in unticked(values, field) else name, now + 1)
    elif effect.verb == "=" and field.kind in (*NUMBERS, "die"):
        value = values.fitted(field, amount)
    else:
        value = _moved(
            values, field, name, {"+=": now + amount, "-=": now - amount, "=": amount}[effect.verb]
        )
    return table if value == _held(values, field) else _written(fields, table, character_id, field, value)


def reset(
    fields: OwnFields, table: AnyTable, moments: Collection[str], character_ids: Iterable[str]
) -> AnyTable:
    """The table with the shared fields, and those characters', that reset at those moments at their start."""
    for owner in (None, *character_ids):
        for field in fields.in_order:
            if field.resets not in moments or field.shared != (owner is None):
                continue
            values, key = values_at(fields, table, owner), str(path_of_value(field)[-1])
            # A number is written out, so that the log can tell it.
            start = values.start(field) if key == "number" else getattr(OwnValue(), key)
            if getattr(values.stored(field), key) not in (None, start):
                table = _written(fields, table, owner, field, start)
    return table


def with_starts(fields: OwnFields, before: AnyTable, after: AnyTable) -> AnyTable:
    """See `Game.with_starts`. The values' names and secrecy are brought up to date too."""
    started = before
    for owner in (None, *(one.id for one in before.characters)):
        old, new = values_at(fields, before, owner), values_at(fields, after, owner)
        for field in fields.in_order:
            if field.shared == (owner is None) and old.stored(field) != new.stored(field):
                key = str(path_of_value(field)[-1])
                was = getattr(old.stored(field), key, None)
                if was != getattr(new.stored(field), key, None):
                    started = _written(
                        fields, started, owner, field, _held(old, field) if was is None else was
                    )
    return started
