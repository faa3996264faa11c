"""What becomes of the values of a sheet, or of a campaign's state, whose rules drop an id."""

from collections.abc import Mapping
from typing import TypeVar

from core.model.definition import InBoth, Words
from core.model.own_values import own_key
from core.model.text import fold
from core.model.values import OWN, Json, Stored, plain, plain_fields, typed
from core.rules.game import AnyGame

V = TypeVar("V", bound=Stored)
# By id, the name and the kind of each field or addition.
_Parts = dict[str, tuple[Words, object]]


def _fields(game: AnyGame) -> _Parts:
    """Secrecy is part of the kind, so that a namesake gives no secret away."""
    fields = game.definition.fields if game.definition else ()
    return {one.id: (one.name, (one.kind, one.shared, game.own_marks[one.id].secret)) for one in fields}


def _additions(game: AnyGame) -> _Parts:
    added = game.definition.added if game.definition else {}
    return {f"+{one.id}": (one.name, kind) for kind, some in added.items() for one in some}


def _spellings(name: Words) -> set[str]:
    return {fold(one.strip()) for one in ((name.en, name.fr) if isinstance(name, InBoth) else (name,))} - {""}


def _heirs(before: _Parts, after: _Parts) -> dict[str, str]:
    """For each id that is dropped, a new one that has its name and its kind, if there is one."""
    new = {key: (_spellings(name), kind) for key, (name, kind) in after.items() if key not in before}
    heirs = {}
    for key in (key for key in before if key not in after):
        names, kind = _spellings(before[key][0]), before[key][1]
        if heir := next((one for one in new if new[one][1] == kind and new[one][0] & names), None):
            heirs[key] = heir
            del new[heir]
    return heirs


def _moved(values: Mapping[str, Json], heirs: Mapping[str, str]) -> dict[str, Json]:
    """An heir that already has a value keeps it."""
    return {key if heirs.get(key, key) in values else heirs[key]: one for key, one in values.items()}


def _with_ids(data: Json, heirs: Mapping[str, str], held: set[str]) -> Json:
    """An added id is a key, as a skill's, or an item, as a condition's. `held` gathers those that remain."""
    if isinstance(data, dict):
        held.update(moved := _moved(data, heirs))
        return {key: one if key == OWN else _with_ids(one, heirs, held) for key, one in moved.items()}
    if isinstance(data, list) and all(isinstance(one, str) for one in data):
        ids = [one if heirs.get(one, one) in data else heirs[one] for one in map(str, data)]
        held.update(ids)
        return list(ids)
    return data


def carried(record: V, was: AnyGame, game: AnyGame) -> V:
    """Each value goes to its namesake in the new rules. A level that is set aside keeps its name."""
    before, after, held = _additions(was), _additions(game), set[str]()
    data = _with_ids(plain_fields(record), _heirs(before, after), held)
    assert isinstance(data, dict)
    stored = data.get(OWN)
    own = _moved(stored if isinstance(stored, dict) else {}, _heirs(_fields(was), _fields(game)))
    for key in after:
        own.pop(own_key(key), None)
    for key, (name, _) in before.items():
        if name and key in held and key not in after:
            own[own_key(key)] = {"name": name if isinstance(name, str) else plain(name)}
    return typed(data | {OWN: own} if own or stored else data, type(record))
