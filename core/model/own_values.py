"""The values of the fields that a rulebook adds. They are stored by id, whatever the rulebook says now."""

from collections.abc import Collection, Mapping
from typing import Annotated, TypeVar

from msgspec import Meta, field
from msgspec.structs import replace

from core.model.definition import OwnId, Whole, Words
from core.model.rows import ListRow
from core.model.secrecy import Secret
from core.model.values import Path, Prose, RowsOf, Stored, own_part, plain_fields

V = TypeVar("V", bound=Stored)
_IF_SECRET = Secret(unless=("secret", False, None))
# The id, on a sheet, of a skill, a base or such that a rulebook adds.
_ADDED = r"\+[^ ]{1,60}"
AddedId = Annotated[str, Meta(pattern=f"^{_ADDED}$")]


def one_of(*known: str) -> Meta:
    """For a stored id: one of the book's, or an `AddedId`."""
    return Meta(pattern=f"^({'|'.join(known)}|{_ADDED})$", examples=list(known))


class OwnRow(ListRow, frozen=True):
    name: Prose = ""
    note: Prose = ""
    number: Whole = 0


class OwnValue(Stored, frozen=True, kw_only=True, omit_defaults=True):
    """Each kind of field has its own key, so a field that changes kind loses nothing. None is its start."""

    # The field's, as last seen: the value can still be read, and stays secret, once the field is gone.
    name: Words = ""
    secret: bool = False
    number: Annotated[Whole | None, _IF_SECRET] = None
    text: Annotated[Prose | None, _IF_SECRET] = None
    ticked: Annotated[bool | None, _IF_SECRET] = None
    chosen: Annotated[OwnId | None, _IF_SECRET] = None
    ticks: Annotated[RowsOf[OwnId], _IF_SECRET] = ()
    rows: Annotated[RowsOf[OwnRow], _IF_SECRET] = ()


OwnValues = Mapping[str, OwnValue]


class HasOwnValues(Stored, frozen=True, kw_only=True):
    """Base of a sheet, and of a campaign's state, in a game that a rulebook can vary."""

    own: Annotated[dict[OwnId, OwnValue], Meta(max_length=5000)] = field(default_factory=dict)


def own_of(record: Stored | None) -> OwnValues:
    return record.own if isinstance(record, HasOwnValues) else {}


def holds_a_secret(record: Stored | None) -> bool:
    return any(value.secret for value in own_of(record).values())


def own_key(added_id: str) -> str:
    """Where `own` keeps the name of an added skill or such, once the rules have dropped it."""
    return added_id[:60]


def noted(record: V, marks: OwnValues) -> V:
    """A sheet or a state whose values bear their fields' name and secrecy. `marks` is `Game.own_marks`.

    A secret value stays so under rules whose field is public, until it is `disclosed`.
    """
    own = own_of(record)
    marked = {
        key: replace(value, name=mark.name, secret=mark.secret or value.secret)
        if (mark := marks.get(key))
        else value
        for key, value in own.items()
    }
    return record if marked == own else replace(record, own=marked)


def is_mark(path: Path) -> bool:
    """Whether that is the path of a value's name or secrecy, which no user edits."""
    return own_part(path)[1:] in (("name",), ("secret",))


def disclosed(record: V, field_ids: Collection[str]) -> V:
    """A sheet or a state whose values of those fields are no longer secret."""
    own = own_of(record)
    shown = {key: replace(own[key], secret=False) for key in field_ids if key in own}
    return replace(record, own={**own, **shown}) if shown else record


def retyped(record: V, path: Path) -> V:
    """Discloses the value that was edited by hand at that path. `noted` hides it again in a secret field.

    Not if it also keeps what a field of another kind held, which the user has not typed again.
    """
    match own_part(path):
        case (str(key), part, *_) if key in own_of(record):
            if plain_fields(own_of(record)[key]).keys() <= {"name", "secret", part}:
                return disclosed(record, (key,))
    return record
