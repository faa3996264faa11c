"""The sheets as a roll reads them and pays from them. Stand-ins take the place of any that it lacks."""

from collections.abc import Mapping
from copy import copy

from msgspec.structs import replace

from core.games.own.stored import Options, Sheet, State
from core.games.rulebook.effects import applied, unticked, values_at
from core.games.rulebook.formulas import Effect, Name
from core.games.rulebook.own_fields import OwnFields, choices_of, sizes_of
from core.games.rulebook.values import Values
from core.model.definition import OWN_GAME, FieldDefinition
from core.model.documents import Campaign, Character
from core.model.own_values import OwnValue
from core.rules.game import AnyTable

_STAND_IN = "stand-in"


class Purse:
    """Never changes: paying gives another."""

    def __init__(self, fields: OwnFields, table: AnyTable, helpers: Mapping[str, str]) -> None:
        """`helpers` has a character's id by the id of an option."""
        self.fields, self.table, self._helpers = fields, table, helpers
        self._values: dict[str | None, Values] = {}

    def with_helpers(self, helpers: Mapping[str, str]) -> "Purse":
        other = copy(self)
        other._helpers = helpers
        return other

    def owner(self, name: str) -> str | None:
        """The id of the character whose field that is. None for a helper who was not chosen."""
        helper = name.rpartition(".")[0]
        return (self._helpers.get(helper) or None) if helper else self.table.actor_id

    def values(self, name: str = "") -> Values:
        """Those of the actor, or of the helper whose field is named."""
        if (owner := self.owner(name)) not in self._values:
            self._values[owner] = values_at(self.fields, self.table, owner)
        return self._values[owner]

    def field(self, name: str) -> FieldDefinition:
        return self.fields.by_name[name.rpartition(".")[2]]

    def number(self, name: str) -> int:
        return self.values(name).numbers[name.rpartition(".")[2]] if self.owner(name) else 0

    def free_boxes(self, name: str) -> list[str]:
        return unticked(self.values(name), self.field(name)) if self.owner(name) else []

    def passes_a_bound(self, effect: Effect, amount: int) -> bool:
        name = effect.target.id
        if effect.verb == "roll" or not self.owner(name):
            return False
        field, now = self.field(name), self.number(name)
        wanted = {"+=": now + amount, "-=": now - amount, "=": amount, "tick": now + 1}[effect.verb]
        if field.kind in ("box", "boxes"):
            is_set = field.kind == "boxes" and field.id == name.rpartition(".")[2]
            least, most = 0, len(field.choices) if is_set else 1
        elif field.kind in ("choice", "die"):
            possible = [one.value for one in choices_of(field)] or sizes_of(field)
            least, most = min(possible), max(possible)
        else:
            least, most = self.values(name).bounds(field)
        return not min(least, now) <= wanted <= max(most, now)

    def after(self, effect: Effect, amount: int, box: str = "") -> "Purse":
        """Stops at a bound. `box` is the one that a `tick` picks: by default, the first that is free."""
        name = effect.target.id
        if effect.verb == "roll" or not (owner := self.owner(name)):
            return self
        plain = Effect(effect.verb, Name(name.rpartition(".")[2]), amount)
        return Purse(self.fields, applied(self.fields, self.table, owner, plain, box), self._helpers)

    def with_real(self, real: AnyTable) -> "Purse":
        """Its stand-ins, beside the documents of `real`."""
        characters = tuple(real.find(one.id) or one for one in self.table.characters)
        table = replace(self.table, campaign=real.campaign or self.table.campaign, characters=characters)
        return Purse(self.fields, table, self._helpers)

    def written_to(self, real: AnyTable) -> AnyTable:
        """That table, with what was paid from its documents."""
        characters = tuple(self.table.find(one.id) or one for one in real.characters)
        return replace(real, campaign=real.campaign and self.table.campaign, characters=characters)


def purse_at(fields: OwnFields, table: AnyTable, options: Options) -> Purse:
    """A stand-in's fields are at their start, unless the options give them."""
    given = {} if table.actor else {key: one for key, one in options.given.items() if key in fields.by_name}
    if fixed := {key: one for key, one in given.items() if fields.by_name[key].kind in ("computed", "list")}:
        fields = fields.with_given(fixed)
    if not table.campaign:
        state = State(own=_stored(fields, given, shared=True))
        table = replace(table, campaign=Campaign(id=_STAND_IN, game=OWN_GAME, name="", state=state))
    missing = {one: dict[str, int]() for one in options.helpers.values() if one and not table.find(one)}
    if not table.actor:
        missing[_STAND_IN], table = given, replace(table, actor_id=_STAND_IN)
    stand_ins = (
        Character(id=key, game=OWN_GAME, name="", sheet=Sheet(own=_stored(fields, some, shared=False)))
        for key, some in missing.items()
    )
    return Purse(fields, replace(table, characters=(*table.characters, *stand_ins)), options.helpers)


def _stored(fields: OwnFields, given: Mapping[str, int], shared: bool) -> dict[str, OwnValue]:
    own = {}
    for field in (fields.by_name[name] for name in given):
        number = given.get(field.id, 0)
        if field.shared != shared:
            continue
        if field.kind == "boxes":
            # Those given by name, then as many of the first others as the total asks for.
            ticks = [box.id for box in choices_of(field) if given.get(box.id)]
            others = [box.id for box in choices_of(field) if box.id not in given]
            own[field.id] = OwnValue(ticks=(*ticks, *others[: max(0, number - len(ticks))]))
        elif field.kind == "choice":
            own[field.id] = OwnValue(
                chosen=min(choices_of(field), key=lambda one: abs(one.value - number)).id
            )
        else:
            own[field.id] = OwnValue(number=number, ticked=bool(number))
    return own
