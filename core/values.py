"""Stored values: their limits, their plain JSON form, and the one untyped way to edit them."""

import re
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from core.errors import Refusal
from core.text import Words, excerpt, tr

MAX_TEXT = 100_000
MAX_ROWS = 500
MAX_COUNT = 9_999

Path = tuple[str | int, ...]
V = TypeVar("V")

Prose = Annotated[str, Meta(max_length=MAX_TEXT)]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
RowsOf = Annotated[tuple[V, ...], Meta(max_length=MAX_ROWS)]


class Stored(Struct, frozen=True, forbid_unknown_fields=True):
    """Base of what is written to disk. An unknown field is refused, so it is never silently dropped."""


class InvalidValue(Refusal):
    def __init__(self, where: str, cause: Words) -> None:
        super().__init__(tr("{field}: {cause}", field=where, cause=cause) if where else cause)
        self.where = where
        self.cause = cause


def plain(value: object) -> Any:
    """The value as JSON would give it back: dicts, lists, strings and numbers."""
    try:
        return msgspec.json.decode(msgspec.json.encode(value))
    except UnicodeEncodeError:
        raise Refusal(tr("The text holds a broken character.")) from None


def typed(data: object, kind: type[V]) -> V:
    """Checks plain data against a type."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise invalid(error) from None


def invalid(error: msgspec.ValidationError) -> InvalidValue:
    message, _, where = str(error).partition(" - at `")
    return InvalidValue(where.removeprefix("$").removeprefix(".").rstrip("`"), _cause(message))


def _cause(message: str) -> Words:
    causes = {
        r"Expected `str` of length <= (\d+)": lambda x: tr("a text holds {most} characters at most", most=x),
        r"Expected `array` of length <= (\d+)": lambda x: tr("a list holds {most} rows at most", most=x),
        r"Expected `\w+` <= (\S+)": lambda x: tr("must be {most} at most", most=x),
        r"Expected `\w+` >= (\S+)": lambda x: tr("must be {least} at least", least=x),
        r"Invalid (?:enum )?value (.*)": lambda x: tr("{value} is not one of the possible values", value=x),
        r"Object contains unknown field `(.*)`": lambda x: tr("unknown field “{name}”", name=x),
        r"Object missing required field `(.*)`": lambda x: tr("the field “{name}” is missing", name=x),
        r"Expected `(int|float)[^`]*`, got": lambda _: tr("must be a whole number"),
        r"Expected `(str)[^`]*`, got": lambda _: tr("must be a text"),
        r"Expected `(bool)[^`]*`, got": lambda _: tr("must be true or false"),
        r"Expected `(array)[^`]*`, got": lambda _: tr("must be a list"),
        r"Expected `(object)[^`]*`, got": lambda _: tr("must be a group of named fields"),
    }
    for pattern, explain in causes.items():
        if found := re.match(pattern, message, re.DOTALL):
            return explain(excerpt(found[1]))  # type: ignore[no-untyped-call]
    return tr("this value is not allowed ({detail})", detail=excerpt(message, 120))


def get_in(data: Any, path: Path) -> Any:
    """Raises LookupError where plain data has no such path."""
    for key in path:
        try:
            data = data[key]
        except TypeError:
            raise LookupError(key) from None
    return data


def put_in(data: Any, path: Path, value: object) -> Any:
    """A copy of plain data, with another value at an existing path."""
    if not path:
        return value
    inner = put_in(get_in(data, path[:1]), path[1:], value)
    copy = data.copy()
    copy[path[0]] = inner
    return copy


def set_at(record: V, path: Path, value: object) -> V:
    """A checked copy of a stored record, with another value at `path`."""
    try:
        data = put_in(plain(record), path, plain(value))
    except LookupError:
        raise Refusal(tr("This field no longer exists.")) from None
    return typed(data, type(record))
