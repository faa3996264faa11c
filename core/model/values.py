"""Stored values: their limits, their plain JSON form, and editing them by path."""

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct

from core.model.errors import Refusal
from core.model.text import DisplayText, excerpt, tr

MAX_TEXT = 100_000
MAX_ROWS = 500
MAX_COUNT = 9_999
# The key under which a sheet or a state holds the values of added fields.
OWN = "own"

Path = tuple[str | int, ...]
V = TypeVar("V")
if TYPE_CHECKING:
    Json: TypeAlias = "bool | int | float | str | list[Json] | dict[str, Json] | None"
else:
    # msgspec cannot decode a recursive alias.
    Json = Any

Prose = Annotated[str, Meta(max_length=MAX_TEXT)]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
RowsOf = Annotated[tuple[V, ...], Meta(max_length=MAX_ROWS)]


class Stored(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Base of what is written to disk. An unknown field is refused, so it is never silently dropped.

    Such data holds no cycle, so the garbage collector need not go through it.
    """


class InvalidValue(Refusal):
    def __init__(self, where: str, cause: DisplayText) -> None:
        super().__init__(tr("{field}: {cause}", field=where, cause=cause) if where else cause)
        self.where = where
        self.cause = cause


def plain(value: object) -> Json:
    """The value as JSON would give it back: dicts, lists, strings and numbers."""
    try:
        data: Json = msgspec.json.decode(msgspec.json.encode(value))
    except UnicodeEncodeError:
        raise Refusal(tr("The text holds a broken character.")) from None
    return data


def plain_fields(record: Struct | Mapping[str, object]) -> dict[str, Json]:
    """`plain`, for what has named fields."""
    data = plain(record)
    assert isinstance(data, dict)
    return data


def typed(data: object, kind: type[V]) -> V:
    """Checks plain data against a type."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise invalid(error) from None


def invalid(error: msgspec.ValidationError) -> InvalidValue:
    """Takes msgspec's error. Returns it in our words, with the field's path."""
    message, _, place = str(error).partition(" - at `")
    # msgspec does not say which entry of a mapping it refused.
    where = place.partition("$")[2].replace("[...]", "").removeprefix(".").rstrip("`")
    return InvalidValue(
        where, tr("one of its names is not allowed") if place[:3] == "key" else _cause(message)
    )


def _cause(message: str) -> DisplayText:
    causes: dict[str, Callable[[str], DisplayText]] = {
        r"Expected `str` of length <= (\d+)": lambda x: tr("a text holds {most} characters at most", most=x),
        r"Expected `\w+` of length <= (\d+)": lambda x: tr("a list holds {most} rows at most", most=x),
        r"Expected `\w+` of length >= (1)\b": lambda _: tr("must not be empty"),
        r"Expected `array` of length (\d+)": lambda x: tr("must be a list of {count} values", count=x),
        r"(Number|Integer value) out of range": lambda _: tr("this is not a usable number"),
        r"Expected `\w+` <= (\S+?)(?:\.0)?$": lambda x: tr("must be {most} at most", most=x),
        r"Expected `\w+` >= (\S+?)(?:\.0)?$": lambda x: tr("must be {least} at least", least=x),
        r"Invalid (?:enum )?value (.*)": lambda x: tr("{value} is not one of the possible values", value=x),
        r"Object contains unknown field `(.*)`": lambda x: tr("unknown field “{name}”", name=x),
        r"Object missing required field `(.*)`": lambda x: tr("the field “{name}” is missing", name=x),
        r"Expected `(float)[^`]*`, got": lambda _: tr("must be a number"),
        r"Expected `(int)[^`]*`, got": lambda _: tr("must be a whole number"),
        r"Expected `(str)[^`]*`, got": lambda _: tr("must be a text"),
        r"Expected `(bool)[^`]*`, got": lambda _: tr("must be true or false"),
        r"Expected `(array)[^`]*`, got": lambda _: tr("must be a list"),
        r"Expected `(object)[^`]*`, got": lambda _: tr("must be a group of named fields"),
    }
    for pattern, explain in causes.items():
        if found := re.match(pattern, message, re.DOTALL):
            return explain(excerpt(found[1]))
    return tr("this value is not allowed")


def own_part(path: Path) -> Path:
    """Of a path into a document, a sheet or a state: what follows `own`, as ("stress", "number"), if any."""
    inside = path[1:] if path[:1] in (("sheet",), ("state",)) else path
    return inside[1:] if inside[:1] == (OWN,) else ()


def get_in(data: Json, path: Path) -> Json:
    """Raises LookupError where plain data has no such path. An added field's value is None until written."""
    sparse = len(own_part(path)) == 2
    for depth, key in enumerate(path):
        match data, key:
            case dict(fields), str(name) if sparse and depth >= len(path) - 2 and name not in fields:
                return None
            case dict(fields), str(name):
                data = fields[name]
            case list(rows), int(index):
                data = rows[index]
            case _:
                raise LookupError(key)
    return data


def put_in(data: Json, path: Path, value: Json) -> Json:
    """A copy of plain data, with another value at a path. Only a mapping's last key can be new.

    An added field's entry comes with its first value, and goes when None replaces its last.
    """
    if not path:
        return value
    if len(own_part(path)) == 2 and isinstance(own := get_in(data, path[:-2]), dict):
        field_id, key = map(str, path[-2:])
        entry = own.get(field_id)
        entry = (entry if isinstance(entry, dict) else {}) | {key: value}
        own = own | {field_id: {name: one for name, one in entry.items() if one is not None}}
        return put_in(data, path[:-2], {name: one for name, one in own.items() if one})
    is_key = len(path) == 1 and isinstance(data, dict)
    inner = value if is_key else put_in(get_in(data, path[:1]), path[1:], value)
    if isinstance(data, dict):
        return data | {str(path[0]): inner}
    assert isinstance(data, list)
    rows = list(data)
    rows[int(path[0])] = inner
    return rows


def set_at(record: V, path: Path, value: object, expected: type[V] | None = None) -> V:
    """A checked copy of a stored record, with another value at `path`. A generic record needs `expected`."""
    try:
        data = put_in(plain(record), path, plain(value))
    except LookupError:
        raise Refusal(tr("This field no longer exists.")) from None
    return typed(data, expected or type(record))
