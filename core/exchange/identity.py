"""Ids as files bring them, fingerprints of a character's versions, and giving a parcel other ids."""

import hashlib
import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from core.codec import to_document
from core.documents import Character
from core.exchange.layout import Parcel, Progress, unwatched
from core.text import tr
from core.values import InvalidValue, plain

_UUID = re.compile(r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
# Under these keys are the user's words or a game's own terms, even if they look like an id.
_NO_ID = {"name", "player", "who", "stake", "note", "notes", "gm_notes", "words", "game", "kind", "path"}


def tidy_id(written: str, where: str) -> str:
    if not written.isprintable() or not written.strip():
        raise InvalidValue(where, tr("an id is made of visible characters"))
    return written.strip().lower() if _UUID.fullmatch(written.strip()) else written


def id_key(document_id: str) -> str:
    """Equal for two spellings of one id."""
    bare = document_id.strip().strip("{}").lower()
    return bare.replace("-", "") if _UUID.fullmatch(bare) else document_id.strip().lower()


def derived_id(*parts: object) -> str:
    """The same parts give the same id, so that a file which needs one still comes in only once."""
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:32]


def fingerprint(character: Character[Any]) -> str:
    """Of what travels in a character's own file."""
    return derived_id(character.name, character.player, character.portrait, character.sheet)[:12]


def renamed(parcel: Parcel, ids: Mapping[str, str], progress: Progress = unwatched) -> Parcel:
    """Replaces ids wherever they are referred to. `ids` is by `id_key`."""

    def new(text: str) -> str:
        if len(text) > 200:
            return text
        # A game may build an option's id around a character's.
        return ids.get(id_key(text)) or _UUID.sub(lambda found: ids.get(id_key(found[0]), found[0]), text)

    def swapped(value: Any, key: str = "") -> Any:
        if key in _NO_ID:
            return value
        if key == "names" and isinstance(value, dict):
            return {new(owner): name for owner, name in value.items()}
        if isinstance(value, dict):
            return {new(k) if len(k) >= 32 else k: swapped(inner, k) for k, inner in value.items()}
        if isinstance(value, list):
            return [swapped(inner) for inner in value]
        return new(value) if isinstance(value, str) else value

    def document(old: Any) -> Any:
        return old and to_document(old.kind, swapped(plain(old)))

    log: list[Any] = []
    for entry in parcel.log:
        progress(len(log), len(parcel.log))
        log.append(document(entry))
    return replace(
        parcel,
        characters=tuple(
            replace(one, id=new(one.id), campaign=one.campaign and new(one.campaign))
            for one in parcel.characters
        ),
        campaign=document(parcel.campaign),
        log=tuple(log),
        lineages={(kind, new(old)): lineage for (kind, old), lineage in parcel.lineages.items()},
    )
