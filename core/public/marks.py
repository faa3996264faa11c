"""Takes out of a patch what the stored types mark as `Secret`."""

from collections.abc import Callable
from functools import cache
from typing import get_type_hints

from msgspec import Struct, inspect
from msgspec.structs import replace

from core.model.changes import Patch
from core.model.secrecy import Secret
from core.model.values import Json, Path

# Given a record, the name of a marked field and its mark, says whether the field stays.
_Keeps = Callable[[dict[str, Json], str, Secret], bool]


@cache
def marks_of(record_type: type[Struct]) -> dict[str, Secret]:
    hints = get_type_hints(record_type, include_extras=True)
    return {
        name: mark
        for name, hint in hints.items()
        for mark in getattr(hint, "__metadata__", ())
        if isinstance(mark, Secret)
    }


@cache
def _described(record_type: type[Struct]) -> inspect.Type:
    return inspect.type_info(record_type)


def _forms(described: inspect.Type) -> tuple[inspect.Type, ...]:
    if isinstance(described, inspect.Metadata):
        return _forms(described.type)
    return described.types if isinstance(described, inspect.UnionType) else (described,)


def _type_at(described: inspect.Type, path: Path) -> inspect.Type | None:
    """None where the path enters a marked field, or is not one of this type's."""
    if not path:
        return described
    for form in _forms(described):
        if isinstance(form, inspect.DictType):
            return _type_at(form.value_type, path[1:])
        if isinstance(form, inspect.StructType) and path[0] not in marks_of(form.cls):
            return next((_type_at(one.type, path[1:]) for one in form.fields if one.name == path[0]), None)
    return None


def _filtered(value: Json, described: inspect.Type, keeps: _Keeps) -> Json:
    for form in _forms(described):
        match form, value:
            case inspect.VarTupleType(), list(rows):
                return [_filtered(row, form.item_type, keeps) for row in rows]
            case inspect.DictType(), dict(named):
                return {key: _filtered(one, form.value_type, keeps) for key, one in named.items()}
            case inspect.StructType(), dict(record):
                marks = marks_of(form.cls)
                return {
                    one.name: _filtered(record[one.name], one.type, keeps)
                    for one in form.fields
                    if one.name in record
                    and (one.name not in marks or keeps(record, one.name, marks[one.name]))
                }
    return value


def public_part(patch: Patch, record_type: type[Struct], depth: int = 0) -> Patch | None:
    """None if only secrets changed. `record_type` is that of the value `depth` keys down the patch's path."""
    described = _type_at(_described(record_type), patch.path[depth:])
    if described is None:
        return None
    # A row that is in view on either side, as a card that is discarded, may be named on both.
    in_view: set[tuple[str, str]] = set()

    def keeps(record: dict[str, Json], name: str, mark: Secret) -> bool:
        key = (str(record.get("id")), name)
        if mark.holds(record):
            return key in in_view
        if "id" in record:
            in_view.add(key)
        return True

    _filtered(patch.after, described, keeps)
    before, after = (_filtered(side, described, keeps) for side in (patch.before, patch.after))
    return None if before == after else replace(patch, before=before, after=after)
