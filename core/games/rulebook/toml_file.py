"""A rulebook alone in a TOML file: its text to a `Definition`, and back."""

import re
import tomllib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import tomli_w
from msgspec import inspect

from core.games.rulebook.faults import Fault, InvalidRules, path_of, unknown_name
from core.model.definition import KIND_NAMES, Definition
from core.model.errors import Refusal
from core.model.text import excerpt, in_language, tr
from core.model.values import InvalidValue, Path, plain_fields, typed

if TYPE_CHECKING:
    from core.games import Games

FORMAT, VERSION = "cartable-game", 1
MAX_BYTES = 1024 * 1024
# tomllib's time grows as the square of a key's number of parts.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){30}""")


def to_toml(definition: Definition) -> str:
    return tomli_w.dumps({"format": FORMAT, "version": VERSION, **plain_fields(definition)})


def from_toml(text: str, games: "Games") -> Definition:
    """A definition that its game can play. Raises a `Refusal` that names the line or the key at fault."""
    data = _data(text)
    if data.pop("format", None) != FORMAT:
        raise InvalidValue("format", tr("A file of rules starts with {line}.", line=f'format = "{FORMAT}"'))
    version = data.pop("version", None)
    if type(version) is int and version > VERSION:
        raise InvalidValue("version", tr("These rules need a newer Cartable."))
    if type(version) is not int or version != VERSION:
        raise InvalidValue("version", tr("Write it as {form}.", form=f"version = {VERSION}"))
    definition = _definition(data)
    if definition.based_on not in ("", *games.ids):
        raise InvalidRules([Fault(("based_on",), unknown_name(definition.based_on, games.ids))], data)
    if definition.id in games.stored_ids:
        cause = tr("“{name}” is reserved: choose another id.", name=definition.id)
        raise InvalidRules([Fault(("id",), cause)], data)
    # A copy, since reading a file must not add a version to the library.
    games.copy().under(definition.game, definition)
    return definition


def _data(text: str) -> dict[str, Any]:
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise Refusal(tr("A file of rules holds 1 MB at most."))
    if endless := _ENDLESS_KEY.search(text):
        raise _unreadable(text, text.count("\n", 0, endless.start()) + 1, "")
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        raise _unreadable(text, int(line[1]) if line else text.rstrip().count("\n") + 1, str(error)) from None
    except (RecursionError, ValueError):
        raise Refusal(tr("This file holds a number too long, or lists nested too deeply.")) from None


def _unreadable(text: str, line: int, message: str) -> Refusal:
    """`message` is tomllib's, which is in English and is meant for programmers."""
    causes = {
        "Cannot (overwrite|declare|mutate|redefine)|Duplicate": tr("this key is given twice"),
        "Illegal character|Unterminated string|Expected \"'": tr("a closing quotation mark is missing"),
        "Unclosed|Expected ']": tr("a comma or a closing bracket is missing"),
        "Invalid value": tr("a value is a number, true, false, or a text between straight quotation marks"),
        "Unescaped|Invalid hex": tr("a backslash in a text is written twice"),
    }
    usual = tr("a line is written key = value")
    cause = next((cause for start, cause in causes.items() if re.match(start, message)), usual)
    written = excerpt(text.split("\n")[line - 1])
    return Refusal(tr("line {line}, “{text}”: {cause}", line=line, text=written, cause=cause))


def _definition(data: dict[str, Any]) -> Definition:
    try:
        return typed(data, Definition)
    except InvalidValue as error:
        misspelt = next(_misspelt(data, inspect.type_info(Definition), ()), None)
        raise InvalidRules([misspelt or _located(error, data)], data) from None
    except UnicodeError:
        raise Refusal(tr("The text holds a broken character.")) from None


def _misspelt(value: object, kind: inspect.Type, path: Path) -> Iterator[Fault]:
    """The keys, and the words of a closed list, that the format does not have."""
    match kind, value:
        case inspect.UnionType(types=forms), _:
            for form in forms:
                yield from _misspelt(value, form, path)
        case inspect.StructType(fields=fields), dict(given):
            known = {one.encode_name: one.type for one in fields}
            for key, inner in given.items():
                if key in known:
                    yield from _misspelt(inner, known[key], (*path, key))
                else:
                    yield Fault((*path, key), unknown_name(key, known))
        case inspect.DictType(value_type=inner_kind), dict(given):
            for key, inner in given.items():
                yield from _misspelt(inner, inner_kind, (*path, key))
        case inspect.VarTupleType(item_type=inner_kind), list(items):
            for index, inner in enumerate(items):
                yield from _misspelt(inner, inner_kind, (*path, index))
        case inspect.LiteralType(values=words), str(word) if word not in words:
            with in_language("fr"):
                french = {key: str(name) for key, name in KIND_NAMES.items()}
            yield Fault(path, unknown_name(word, (str(one) for one in words if one), french))


def _located(error: InvalidValue, data: dict[str, Any]) -> Fault:
    """msgspec does not say which key of a table such as `[set]` it refused, so each is tried alone."""
    path = path_of(error)
    table = data.get(str(path[0])) if path and path[0] in ("set", "add", "rename") else None
    for key, value in table.items() if isinstance(table, dict) else ():
        try:
            typed({"id": "-", path[0]: {key: value}}, Definition)
        except InvalidValue:
            return Fault((path[0], key, *path[1:]), error.cause)
    return Fault(path, error.cause)
