"""Takes out of a record, or of a patch, what its stored type marks as secret."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar, get_type_hints

from msgspec import Struct, inspect
from msgspec.structs import asdict, replace

from core.model.changes import Patch
from core.model.own_values import is_mark
from core.model.secrecy import IsPublic, NamesCharacters, Record, Secret, SecretRows
from core.model.values import Json, Path, Stored, plain_fields, typed

V = TypeVar("V", bound=Stored)
M = TypeVar("M")
# Given a record, the name of a marked field and its mark, says whether the field stays.
_Keeps = Callable[[Record, str, Secret], bool]


@cache
def _marks(record_type: type[Struct]) -> tuple[tuple[str, object], ...]:
    hints = get_type_hints(record_type, include_extras=True)
    return tuple((name, mark) for name, hint in hints.items() for mark in getattr(hint, "__metadata__", ()))


def marked_fields(record_type: type[Struct], kind: type[M]) -> dict[str, M]:
    """The type's fields that bear a mark of that kind, each with its mark."""
    return {name: mark for name, mark in _marks(record_type) if isinstance(mark, kind)}


def named_characters(options: Stored) -> set[str]:
    """What a roll's options hold in their fields that are marked `NamesCharacters`."""
    values = (getattr(options, name) for name in marked_fields(type(options), NamesCharacters))
    listed = (value.values() if isinstance(value, dict) else value for value in values)
    return {one for value in listed for one in ((value,) if isinstance(value, str) else value) if one}


@cache
def _described(record_type: type[Struct]) -> inspect.Type:
    return inspect.type_info(record_type)


def _forms(described: inspect.Type) -> tuple[inspect.Type, ...]:
    if isinstance(described, inspect.Metadata):
        return _forms(described.type)
    return described.types if isinstance(described, inspect.UnionType) else (described,)


def _public_rows(value: Json, mark: SecretRows, is_public: IsPublic) -> Json:
    rows = [row for row in value if isinstance(row, dict)] if isinstance(value, list) else []
    return [row for row in rows if not mark.hides(row, rows, is_public)]


@cache
def _layout(record_type: type[Struct]) -> dict[str, tuple[inspect.Type, Secret | None, SecretRows | None]]:
    """By name, each field's type and its two marks."""
    secret, rows = marked_fields(record_type, Secret), marked_fields(record_type, SecretRows)
    described = _described(record_type)
    assert isinstance(described, inspect.StructType)
    return {one.name: (one.type, secret.get(one.name), rows.get(one.name)) for one in described.fields}


def _filtered(value: Json, described: inspect.Type, keeps: _Keeps, is_public: IsPublic) -> Json:
    """Plain data without its secret fields and rows. A record may lack any of its keys."""
    for form in _forms(described) if value else ():
        if isinstance(form, inspect.StructType) and isinstance(value, dict):
            return _filtered_record(value, form.cls, keeps, is_public)
        if isinstance(form, inspect.VarTupleType) and isinstance(value, list):
            return [_filtered(row, form.item_type, keeps, is_public) for row in value]
        if isinstance(form, inspect.DictType) and isinstance(value, dict):
            return {key: _filtered(one, form.value_type, keeps, is_public) for key, one in value.items()}
    return value


def _filtered_record(
    record: dict[str, Json], record_type: type[Struct], keeps: _Keeps, is_public: IsPublic
) -> dict[str, Json]:
    kept = {}
    for name, (described, secret, rows) in _layout(record_type).items():
        if name in record and (secret is None or keeps(record, name, secret)):
            value = _public_rows(record[name], rows, is_public) if rows else record[name]
            nested = value and isinstance(value, (list, dict))
            kept[name] = _filtered(value, described, keeps, is_public) if nested else value
    return kept


def without_secrets(record: V, is_public: IsPublic = lambda entry_id: False) -> V:
    """A sheet, a state or a roll's options, with each secret field at its default and no secret row."""
    whole = plain_fields(record)
    kept = _filtered_record(whole, type(record), lambda one, _, mark: not mark.holds(one), is_public)
    return record if kept == whole else typed(kept, type(record))


def _placed(value: Json, path: Path, around: object) -> Json:
    """The value at its path, beside the ticks and words of `around` on which a mark may depend."""
    if not path:
        return value
    if isinstance(around, dict):
        return {str(path[0]): _placed(value, path[1:], around.get(path[0]))}
    fields = asdict(around) if isinstance(around, Struct) else {}
    beside: dict[str, Json] = {key: one for key, one in fields.items() if isinstance(one, (bool, str))}
    return beside | {str(path[0]): _placed(value, path[1:], fields.get(str(path[0])))}


def public_part(patch: Patch, now: Stored, is_public: IsPublic) -> Patch | None:
    """Of a patch to a sheet or a state, which is `now` as it stands. None if only secrets changed."""
    if is_mark(patch.path):
        return None
    # A row that is in view on either side, as a card that is discarded, may be named on both.
    in_view: set[tuple[str, str]] = set()

    def keeps(record: Record, name: str, mark: Secret) -> bool:
        key = (str(record.get("id")), name)
        if mark.holds(record):
            return key in in_view
        if "id" in record:
            in_view.add(key)
        return True

    def side(value: Json) -> Json:
        kept = _filtered(_placed(value, path, now), _described(type(now)), keeps, is_public)
        for key in path:
            kept = kept.get(str(key)) if isinstance(kept, dict) else None
        return kept

    path = patch.path[1:]
    after = side(patch.after)
    before = side(patch.before)
    if in_view:
        after = side(patch.after)
    return None if before == after else replace(patch, before=before, after=after)
