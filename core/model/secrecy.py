"""The marks with which a stored type declares what players may not see. `core.model.marks` applies them."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from core.model.values import Json

Record = Mapping[str, Json]
IsPublic = Callable[[Json], bool]
"""Says whether players may see the log entry of that id."""


class Secret(Struct, frozen=True):
    """Goes in a field's `Annotated`. Players get the field's default in its place.

    `label: Annotated[Prose, Secret(unless=("place", "visible"))]` is secret except while the same
    record's `place` is "visible".
    """

    # The name of another field of the record, then the values of it that make this one public.
    unless: tuple[str | bool | None, ...] = ()
    # A row of it is named to the players by a public roll made against it.
    until_rolled: bool = False

    def holds(self, record: Record) -> bool:
        return not self.unless or record.get(str(self.unless[0])) not in self.unless[1:]


class NamesCharacters(Struct, frozen=True):
    """Goes in the `Annotated` of a roll's option that holds a character's id, or several.

    If one of them is an NPC, players do not read the details of the pool.
    """


class SecretRows(Struct, frozen=True):
    """Goes in a list's `Annotated`. Players get the list without the rows that `hides` picks."""

    # Given a row, then the whole list.
    hides: Callable[[Record, Sequence[Record], IsPublic], bool]


def secret_with_entry(key: str = "entry") -> SecretRows:
    """For rows that hold under `key` the id of the log entry that added them, and share its secrecy."""
    return SecretRows(lambda row, rows, is_public: not is_public(row.get(key)))
