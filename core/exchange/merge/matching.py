"""Tells which document of the library each one of a file is."""

from contextlib import suppress

from msgspec.structs import replace

from core.exchange.cartable.fingerprints import derived_id, id_from_contents
from core.exchange.cartable.format import FileContents
from core.exchange.cartable.ids import renamed
from core.model.documents import AnyCampaign, AnyCharacter, DocumentHeader, Page
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE, kind_of
from core.model.progress import Progress
from core.model.references import id_key, is_uuid
from core.model.text import fold, tr
from core.play.roster.roster import named
from core.storage.errors import Unreadable
from core.workspace import Workspace

FOUNDRY_ACTOR = "foundry"
"""Among a character's shared versions, the part that records an import from Foundry VTT.

Its id is that which the actor's uuid gives, or empty.
"""


def with_library_ids(
    workspace: Workspace, contents: FileContents, progress: Progress, by_name: bool
) -> FileContents:
    living = workspace.search()
    headers = {
        CHARACTER.name: {id_key(header.id): header for header in (*workspace.binned(CHARACTER), *living)},
        CAMPAIGN.name: {
            id_key(header.id): header for header in (*workspace.binned(CAMPAIGN), *workspace.campaigns())
        },
    }
    by_name = by_name and contents.anonymous and not contents.campaign
    ids, notes = {}, list(contents.notes)
    for document in contents.owners:
        wanted, known = document.id, headers[document.kind]
        while (header := known.get(id_key(wanted))) and not _comparable(workspace, document, header):
            wanted = derived_id(wanted, document.game)
        if wanted != document.id and header is None:
            notes.append(
                tr(
                    "“{name}” was given another id: its own belongs here to something of another game, "
                    "or unreadable, which was left as it is.",
                    name=named(document),
                )
            )
        if header is None and (by_name or contents.foundry_id is not None):
            header = _from_actor(workspace, document, living, contents.foundry_id)
            if header is None and (header := _namesake(workspace, contents, living, by_name)):
                contents = replace(contents, matched_by_name=True)
        if (final := header.id if header else wanted) != document.id:
            ids[id_key(document.id)] = final
    contents = renamed(workspace.games, contents, ids, progress) if ids else contents
    ids = {id_key(page.id): own for page in contents.pages if (own := _page_id(workspace, page)) != page.id}
    return replace(renamed(workspace.games, contents, ids, progress) if ids else contents, notes=tuple(notes))


def _actors(workspace: Workspace, header: DocumentHeader) -> set[str]:
    versions = workspace.library.shared_versions((CHARACTER.name, header.id))
    return {one.id for one in versions if one.part == FOUNDRY_ACTOR}


def _from_actor(
    workspace: Workspace, kid: AnyCharacter | AnyCampaign, living: list[DocumentHeader], actor: str | None
) -> DocumentHeader | None:
    """The Kid that an earlier export of that Foundry actor has updated."""
    found = (one for one in living if actor and one.game == kid.game and actor in _actors(workspace, one))
    return next((one for one in found if _comparable(workspace, kid, one)), None)


def _namesake(
    workspace: Workspace, contents: FileContents, living: list[DocumentHeader], asking: bool
) -> DocumentHeader | None:
    """The only character that has the name of the file's, and that came from no other Foundry actor.

    Unless the user is `asking` to compare them, one that did not come from Foundry VTT is someone else.
    """
    character = contents.holder
    found = [
        header
        for header in living
        if character.name.strip()
        and (header.game, header.folded) == (character.game, fold(character.name))
        and not (contents.foundry_id and any(_actors(workspace, header)))
        and (asking or _came_from_foundry(workspace, header))
    ]
    return found[0] if len(found) == 1 and _comparable(workspace, character, found[0]) else None


def _came_from_foundry(workspace: Workspace, header: DocumentHeader) -> bool:
    """Formats 1 and 2 did not record it. A Kid of theirs counts if nothing tells of another origin."""
    if _actors(workspace, header):
        return True
    versions = workspace.library.shared_versions((CHARACTER.name, header.id))
    # Foundry VTT's files came with no lineage and no date, and only format 3 notes when a file came.
    if any(one.updated or one.received or not one.ancestors for one in versions[:1]):
        return False
    return any(
        first.cause in ("import", "found")
        and CHARACTER.holds(kid := first.document)
        and _as_from_foundry(kid)
        for first in workspace.library.history(CHARACTER, header.id)[-1:]
    )


def _as_from_foundry(kid: AnyCharacter) -> bool:
    """It has no player and no portrait, and its id is not one that a hand-written file would give."""
    as_read = replace(kid, id=None)
    hand_written = (id_from_contents(as_read, "", later_fields=later) for later in (False, True))
    return not (kid.player or kid.portrait) and is_uuid(kid.id) and kid.id not in hand_written


def _page_id(workspace: Workspace, page: Page) -> str:
    """A page never changes owner: it gets another id where its own is another's, or unreadable."""
    wanted, owner = page.id, PAGE.owner_of(page)
    while True:
        with suppress(Unreadable):
            here = workspace.find(PAGE, wanted)
            if here is None or (PAGE.owner_of(here), here.game) == (owner, page.game):
                return wanted
        wanted = derived_id(wanted, owner)


def _comparable(workspace: Workspace, document: AnyCharacter | AnyCampaign, header: DocumentHeader) -> bool:
    try:
        return header.game == document.game and workspace.find(kind_of(document), header.id) is not None
    except Unreadable:
        return False
