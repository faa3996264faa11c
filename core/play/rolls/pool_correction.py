"""What a corrected option does to a thrown roll's pool."""

from collections.abc import Mapping

from core.model.values import Json, Stored, plain_fields, typed

_TERMS = "terms"


def corrected_pool(thrown: Stored, was: Stored, now: Stored) -> Stored:
    """The pool that was `thrown`, changed only where `now` differs from `was`.

    `was` and `now` are what the old and the new options come to at the present table. So a condition
    taken since the throw, or a skill raised, stays out of the roll. A pool's `terms` go by their `source`.
    """
    kept, old, new = (_parts(pool) for pool in (thrown, was, now))
    parts = {key: (kept if old.get(key) == new.get(key) else new).get(key) for key in (*new, *kept)}
    fields = {name: value for (name, _), value in parts.items() if name != _TERMS}
    terms = [term for (name, _), rows in parts.items() if name == _TERMS for term in _rows(rows)]
    return typed({**fields, _TERMS: terms}, type(thrown))


def _rows(value: Json) -> list[Json]:
    return value if isinstance(value, list) else []


def _parts(pool: Stored) -> Mapping[tuple[str, str], Json]:
    """Each field under its name, and the terms of each source under "terms" and that source."""
    fields = plain_fields(pool)
    parts = {(name, ""): value for name, value in fields.items() if name != _TERMS}
    for term in _rows(fields.get(_TERMS)):
        assert isinstance(term, dict)
        key = _TERMS, str(term["source"])
        parts[key] = [*_rows(parts.get(key)), term]
    return parts
