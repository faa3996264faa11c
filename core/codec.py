"""Turns plain data into the typed documents of the right game."""

from functools import cache
from typing import Any

import msgspec

from core.change import Patch
from core.documents import Campaign, Character
from core.entry import Entry
from core.errors import Refusal
from core.games import game_of
from core.text import tr
from core.values import get_in, invalid, put_in, typed

Document = Character[Any] | Campaign[Any] | Entry[Any, Any]


class Mismatch(Refusal):
    """A patch does not start from what is there."""

    def __init__(self) -> None:
        super().__init__(tr("This has been changed in the meantime."))


@cache
def document_type(kind: str, game_id: str) -> Any:
    generic: Any = {"character": Character, "campaign": Campaign, "entry": Entry}[kind]
    if kind == "entry" and not game_id:
        return generic[None, None]
    game = game_of(game_id)
    if kind == "entry":
        return generic[game.rolls.options_type, game.rolls.pool_type]
    return generic[game.sheet_type if kind == "character" else game.state_type]


def to_document(kind: str, data: Any) -> Any:
    """None stays None: no document."""
    return None if data is None else typed(data, document_type(kind, str(data.get("game", ""))))


def decode(kind: str, game_id: str, body: str | bytes) -> Any:
    try:
        return msgspec.json.decode(body, type=document_type(kind, game_id))
    except msgspec.ValidationError as error:
        raise invalid(error) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError, TypeError):
        raise Refusal(tr("its data is damaged")) from None


def patched(data: Any, patch: Patch) -> Any:
    """Plain data after a patch, which applies only if its `before` is what is there."""
    try:
        if get_in(data, patch.path) == patch.before:
            return put_in(data, patch.path, patch.after)
    except LookupError:
        pass
    raise Mismatch
