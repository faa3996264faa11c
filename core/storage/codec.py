"""Turns plain data into the typed documents of the right game."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar, get_args

import msgspec
from msgspec.structs import replace

from core.games import Games
from core.model.changes import Patch
from core.model.documents import S, T
from core.model.errors import Refusal
from core.model.kinds import ENTRY, KINDS, RULEBOOK, D, DocumentKind
from core.model.log.entry import LogEntry
from core.model.log.rolls import O, P
from core.model.person_values import N
from core.model.rows import derived_row_id, with_row_ids
from core.model.text import tr
from core.model.values import Json, Stored, get_in, invalid, plain, put_in, typed
from core.rules.game import AnyGame

V = TypeVar("V", bound=Stored)
AMONG = "IN (SELECT value FROM json_each(?))"
"""An SQL test whose one parameter is a list, given `as_json`."""


class PatchMismatch(Refusal):
    """A patch does not start from what is there."""

    def __init__(self) -> None:
        super().__init__(tr("This has been changed in the meantime."))


def for_game(games: Games, generic: type[V], game_id: str) -> type[V]:
    """The class with that game's sheet, state, options, pool and people's values as its type parameters."""
    # Plain dice can be thrown outside any campaign, and so in no game.
    specialised: type[V] = _specialised(
        generic, games[game_id] if game_id or generic is not LogEntry else None
    )
    return specialised


@cache
def _specialised(generic: Any, game: AnyGame | None) -> Any:
    if game is None:
        return generic[None, None]
    parameters = getattr(generic, "__parameters__", ())
    types: dict[object, type] = {S: game.sheet_type, T: game.state_type, N: game.people.values_type}
    if O in parameters:
        types |= {O: game.rolls.options_type, P: game.rolls.pool_type}
    return generic[tuple(types[parameter] for parameter in parameters)] if parameters else generic


def to_document(games: Games, kind: DocumentKind[D], data: Json) -> D:
    game_id = data.get("game", "") if isinstance(data, dict) else ""
    return typed(data, for_game(games, kind.stored_as, str(game_id)))


def fits(games: Games, kind: DocumentKind[D], data: Json) -> bool:
    """Whether the data is a document of that kind. A rulebook must also be one that can be played."""
    try:
        if RULEBOOK.holds(document := to_document(games, kind, data)):
            games.under(document.game, document.rules)
    except Refusal:
        return False
    return True


def decode(games: Games, kind: DocumentKind[D], game_id: str, body: str | bytes) -> D:
    try:
        document = msgspec.json.decode(body, type=for_game(games, kind.stored_as, game_id))
    except msgspec.ValidationError as error:
        raise invalid(error) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError, TypeError):
        raise Refusal(tr("its data is damaged")) from None
    # Formats 1 and 2 gave rows no ids.
    return document if kind is ENTRY else with_row_ids(document, derived_row_id)


def as_json(ids: Sequence[str]) -> str:
    return msgspec.json.encode(ids).decode()


def patched(data: Json, patch: Patch) -> Json:
    """Plain data after a patch, which applies only if its `before` is what is there."""
    try:
        if get_in(data, patch.path) == patch.before:
            return put_in(data, patch.path, patch.after)
    except LookupError:
        pass
    raise PatchMismatch


@cache
def _field_types(record: type[Stored]) -> dict[str, type]:
    # Remembered, because msgspec evaluates the annotations again at each call.
    return {field.name: field.type for field in msgspec.structs.fields(record)}


def patched_type(games: Games, patch: Patch, game_id: str) -> Any:
    """The type of the field that a patch writes to. Raises LookupError where there is none."""
    found: Any = for_game(games, KINDS[patch.kind].stored_as, game_id)
    try:
        for step in patch.path:
            choices = get_args(found)
            record = choices[0] if type(None) in choices else found
            found = _field_types(record)[str(step)]
    except TypeError:
        raise LookupError(patch.path) from None
    return found


def with_defaults(games: Games, patch: Patch, game_id: str) -> Patch:
    """A patch from the log, with the fields that its values have gained since it was written."""
    try:
        expected = patched_type(games, patch, game_id)
        before, after = (
            plain(with_row_ids(typed(value, expected), derived_row_id))
            for value in (patch.before, patch.after)
        )
    except (LookupError, Refusal):
        return patch
    return replace(patch, before=before, after=after)
