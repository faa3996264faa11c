"""Ids as files bring them, and giving a file's contents other ids."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from core.exchange.cartable.format import FileContents
from core.games import Games
from core.model.documents import Page
from core.model.kinds import CAMPAIGN, ENTRY
from core.model.markdown import links
from core.model.progress import Progress, counted, ignore_progress
from core.model.text import tr
from core.model.values import InvalidValue, Json, plain
from core.storage.codec import to_document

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


def is_uuid(document_id: str) -> bool:
    return _UUID.fullmatch(document_id) is not None


def with_links_renamed(page: Page, ids: Mapping[str, str]) -> Page:
    """`ids` is by `id_key`."""

    def relinked(old: str, label: str) -> str:
        return f"[{label}]({links.address_of(ids.get(id_key(old), old))})"

    text, gm_text = (links.rewritten(one, relinked) for one in (page.text, page.gm_text))
    return replace(page, text=text, gm_text=gm_text)


def renamed(
    games: Games, contents: FileContents, ids: Mapping[str, str], progress: Progress = ignore_progress
) -> FileContents:
    """Replaces ids wherever they are referred to. `ids` is by `id_key`."""

    def new(text: str) -> str:
        if len(text) > 200:
            return text
        # A game may build an option's id around a character's.
        return ids.get(id_key(text)) or _UUID.sub(lambda found: ids.get(id_key(found[0]), found[0]), text)

    def swapped(value: Json, key: str = "") -> Json:
        if key in _NO_ID:
            return value
        if key == "names" and isinstance(value, dict):
            return {new(owner): name for owner, name in value.items()}
        if isinstance(value, dict):
            return {new(k) if len(k) >= 32 else k: swapped(inner, k) for k, inner in value.items()}
        if isinstance(value, list):
            return [swapped(inner) for inner in value]
        return new(value) if isinstance(value, str) else value

    log = tuple(to_document(games, ENTRY, swapped(plain(entry))) for entry in counted(contents.log, progress))
    return replace(
        contents,
        characters=tuple(
            replace(one, id=new(one.id), campaign=one.campaign and new(one.campaign))
            for one in contents.characters
        ),
        campaign=contents.campaign and to_document(games, CAMPAIGN, swapped(plain(contents.campaign))),
        pages=tuple(
            replace(
                with_links_renamed(one, ids),
                id=new(one.id),
                campaign=one.campaign and new(one.campaign),
                character=one.character and new(one.character),
                chapter=one.chapter and new(one.chapter),
                recap_sentences=tuple(
                    replace(sentence, sources={new(old): kept for old, kept in sentence.sources.items()})
                    for sentence in one.recap_sentences
                ),
            )
            for one in contents.pages
        ),
        log=log,
        ancestries={(kind, new(old)): ancestry for (kind, old), ancestry in contents.ancestries.items()},
    )
