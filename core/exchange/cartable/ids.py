"""Ids as files bring them, and giving a file's contents other ids."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from core.exchange.cartable.format import FileContents
from core.games import Games
from core.model.kinds import CAMPAIGN, CHARACTER, ENTRY, PAGE, D, DocumentKind
from core.model.progress import Progress, counted, ignore_progress
from core.model.references import NewIds, is_uuid
from core.model.text import tr
from core.model.values import InvalidValue
from core.play.rulebooks import own_rulebook
from core.storage.codec import to_document


def tidy_id(written: str, where: str) -> str:
    bare = written.strip()
    if not (bare and written.isprintable()):
        raise InvalidValue(where, tr("an id is made of visible characters"))
    return bare.lower() if bare.lower() != written and is_uuid(bare) else written


def renamed(
    games: Games, contents: FileContents, ids: Mapping[str, str], progress: Progress = ignore_progress
) -> FileContents:
    """The contents with the new id for each `id_key`, wherever it is referred to."""
    new = NewIds(ids)

    def each(kind: DocumentKind[D], documents: Collection[D]) -> tuple[D, ...]:
        return tuple(to_document(games, kind, new.in_record(one)) for one in counted(documents, progress))

    moved = replace(
        contents,
        characters=each(CHARACTER, contents.characters),
        campaign=contents.campaign and to_document(games, CAMPAIGN, new.in_record(contents.campaign)),
        pages=each(PAGE, contents.pages),
        log=each(ENTRY, contents.log),
        ancestries={(kind, new.of(old)): ancestry for (kind, old), ancestry in contents.ancestries.items()},
    )
    if contents.rulebook is None:
        return moved
    rulebook = own_rulebook(moved.holder, contents.rulebook.rules)
    ancestry = {(rulebook.kind, rulebook.id): contents.ancestry(contents.rulebook)}
    return replace(moved, rulebook=rulebook, ancestries={**moved.ancestries, **ancestry})
