"""Fits data as people write it to a type: numbers in quotes, another letter case, fields left out."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from msgspec import inspect

from core.exchange.json_reader import child, given_twice
from core.model.text import excerpt, fold, tr
from core.model.values import MAX_TEXT, InvalidValue, Json, typed

_NUMBER = re.compile(r"[+-]?[0-9]{1,30}([.,][0-9]{1,30})?")
_TRUTHS = dict.fromkeys(("true", "yes", "vrai", "oui", "1"), True) | dict.fromkeys(
    ("false", "no", "faux", "non", "0"), False
)
V = TypeVar("V")
_CHOICES_SHOWN = 16
# An option's id can be a whole text with a short prefix.
_LONGEST_UNBOUNDED = MAX_TEXT + 200


class FieldWarnings:
    """The paths of the fields that came in otherwise than they were written, to be told to the user."""

    def __init__(self) -> None:
        self.unknown: list[str] = []
        # Numbers that were null, and took their default value.
        self.blank: list[str] = []


def loose(word: str) -> str:
    """The same for "pride_used", "Pride used" and "prideUsed"."""
    return re.sub(r"[\s_\ufeff\u200b-]", "", fold(word[:200]))


def as_number(value: Json) -> Json:
    """A number in quotes, or 12.0, as a number. Anything else is returned as it is."""
    if isinstance(value, str) and len(value) < 100:
        written = unicodedata.normalize("NFKC", value).strip().replace("−", "-")
        if found := _NUMBER.fullmatch(written):
            value = float(written.replace(",", ".")) if found[1] else int(written)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def as_truth(value: Json) -> Json:
    return _TRUTHS.get(loose(str(value)), value) if isinstance(value, str | int) else value


def by_loose_name(
    data: dict[str, Json], names: Sequence[str], where: str
) -> tuple[dict[str, Json], list[str]]:
    """The fields under their proper names, and the paths of the others."""
    proper = {loose(name): name for name in names} if data.keys() - names else {}
    known: dict[str, Json] = {}
    unknown = []
    for key, value in data.items():
        name = key if key in names else proper.get(loose(key))
        if name is None:
            unknown.append(child(where, key) or '""')
        elif known.setdefault(name, value) != value:
            raise given_twice(child(where, name))
    return known, unknown


def as_fields(data: Json, names: Sequence[str], where: str, warnings: FieldWarnings) -> dict[str, Json]:
    """The fields that are among `names`, under those names. The others go to `warnings`."""
    if not isinstance(data, dict):
        raise InvalidValue(where, tr("must be a group of named fields"))
    known, unknown = by_loose_name(data, names, where)
    warnings.unknown += unknown
    return known


def as_rows(data: Json, where: str, most: int | None = None) -> list[Json]:
    """Refuses what is not a list, or has more than `most` rows."""
    if not isinstance(data, list):
        raise InvalidValue(where, tr("must be a list"))
    if most is not None and len(data) > most:
        raise InvalidValue(where, tr("a list holds {most} rows at most", most=most))
    return data


_shape: Callable[[type], inspect.Type] = cache(inspect.type_info)


def coerced(data: Json, kind: type[V], warnings: FieldWarnings) -> Json:
    """Checked as by `fitted`, but still plain data, and with no default filled in."""
    data = _fit(data, _shape(kind), "", warnings)
    typed(data, kind)
    return data


def fitted(data: Json, kind: type[V], warnings: FieldWarnings, where: str = "") -> V:
    """A checked value of that type."""
    data = _fit(data, _shape(kind), where, warnings)
    try:
        return typed(data, kind)
    except InvalidValue as error:
        raise InvalidValue(".".join(filter(None, (where, error.where))), error.cause) from None


def _fit(value: Json, shape: inspect.Type, where: str, warnings: FieldWarnings) -> Json:
    """What cannot be fitted is left as it is, for the type to refuse."""
    match shape:
        case inspect.Metadata(extra_json_schema={"examples": list(ids)}) if not str(value).startswith("+"):
            # A game's own ids. Those that a variant adds start with "+".
            return _choice(value, tuple(ids), where)
        case inspect.Metadata():
            return _fit(value, shape.type, where, warnings)
        case inspect.UnionType():
            return _fit_union(value, shape, where, warnings)
        case inspect.IntType() | inspect.FloatType():
            return as_number(value)
        case inspect.BoolType():
            return as_truth(value)
        case inspect.StrType():
            if shape.max_length is None and isinstance(value, str) and len(value) > _LONGEST_UNBOUNDED:
                raise InvalidValue(where, tr("a text holds {most} characters at most", most=MAX_TEXT))
            return str(value) if type(value) in (int, float) else value
        case inspect.LiteralType():
            return _choice(value, shape.values, where)
        case inspect.StructType() if isinstance(value, dict):
            return _fit_fields(value, shape, where, warnings)
        case inspect.DictType() if isinstance(value, dict):
            return {
                str(_fit(key, shape.key_type, where, warnings)): _fit(
                    inner, shape.value_type, child(where, key), warnings
                )
                for key, inner in value.items()
            }
        case inspect.CollectionType() if isinstance(value, list):
            rows = enumerate(as_rows(value, where, shape.max_length))
            return [_fit(row, shape.item_type, child(where, i), warnings) for i, row in rows]
        case inspect.TupleType() if isinstance(value, list) and len(value) == len(shape.item_types):
            return [_fit(row, shape.item_types[i], child(where, i), warnings) for i, row in enumerate(value)]
    return value


def _fit_union(value: Json, shape: inspect.UnionType, where: str, warnings: FieldWarnings) -> Json:
    others = [one for one in shape.types if not isinstance(one, inspect.NoneType)]
    if value is None or len(others) > 1:
        return value
    if value == "" and not isinstance(others[0], inspect.LiteralType):
        takes_empty = isinstance(others[0], inspect.StrType) and not others[0].min_length
        return value if takes_empty else None
    return _fit(value, others[0], where, warnings)


def _fit_fields(
    data: dict[str, Json], shape: inspect.StructType, where: str, warnings: FieldWarnings
) -> Json:
    known = as_fields(data, [field.encode_name for field in shape.fields], where, warnings)
    warnings.blank += [
        child(where, field.encode_name)
        for field in shape.fields
        if isinstance(field.type, inspect.IntType) and known.get(field.encode_name, 0) is None
    ]
    return {
        field.encode_name: _fit(
            known[field.encode_name], field.type, child(where, field.encode_name), warnings
        )
        for field in shape.fields
        if field.encode_name in known and not _left_empty(known[field.encode_name], field)
    }


def _left_empty(value: Json, field: inspect.Field) -> bool:
    """An optional field that holds null counts as left out, unless null means something there."""
    nullable = isinstance(field.type, inspect.UnionType) and field.type.includes_none
    return value is None and not field.required and not nullable


def _choice(value: Json, choices: tuple[Json, ...], where: str) -> Json:
    if value in choices and not isinstance(value, bool | float):
        return value
    if isinstance(value, dict | list):
        return value
    for choice in choices:
        if choice == as_number(value) if isinstance(choice, int) else loose(str(choice)) == loose(str(value)):
            return choice
    listed = ", ".join(str(choice) for choice in choices[:_CHOICES_SHOWN] if choice != "")
    raise InvalidValue(
        where,
        tr(
            "“{value}” is not one of: {choices}",
            value=excerpt(str(value), 40),
            choices=listed + ("…" if len(choices) > _CHOICES_SHOWN else ""),
        ),
    )
