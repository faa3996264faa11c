"""Tells which document of the library each one of a file is."""

from contextlib import suppress

from msgspec.structs import replace

from core.exchange.cartable.fingerprints import derived_id
from core.exchange.cartable.format import FileContents
from core.exchange.cartable.ids import id_key, renamed
from core.exchange.cartable.parts import SHEET
from core.model.documents import AnyCampaign, AnyCharacter, DocumentHeader, Page
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE, kind_of
from core.model.progress import Progress
from core.model.text import fold, tr
from core.play.roster.roster import named
from core.storage.errors import Unreadable
from core.workspace import Workspace

FOUNDRY_ACTOR = "foundry"
"""Among a character's shared versions, the part that records which actor it came from."""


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
            header = _namesake(workspace, document, living, contents.foundry_id, by_name)
        if (final := header.id if header else wanted) != document.id:
            ids[id_key(document.id)] = final
    contents = renamed(workspace.games, contents, ids, progress) if ids else contents
    ids = {id_key(page.id): own for page in contents.pages if (own := _page_id(workspace, page)) != page.id}
    return replace(renamed(workspace.games, contents, ids, progress) if ids else contents, notes=tuple(notes))


def _namesake(
    workspace: Workspace,
    document: AnyCharacter | AnyCampaign,
    living: list[DocumentHeader],
    actor: str | None,
    asking: bool,
) -> DocumentHeader | None:
    """The character that came from that Foundry `actor`, or else the only one of that name from no other.

    Unless the user is `asking` to compare them, one that was made in Cartable is someone else.
    """
    found = []
    for header in (one for one in living if one.game == document.game):
        versions = workspace.library.shared_versions((CHARACTER.name, header.id)) if actor else ()
        actors = {one.id for one in versions if one.part == FOUNDRY_ACTOR}
        if actor in actors:
            found = [header]
            break
        same_name = not actors and document.name.strip() and header.folded == fold(document.name)
        if same_name and (asking or not _made_in_cartable(workspace, header.id)):
            found.append(header)
    return found[0] if len(found) == 1 and _comparable(workspace, document, found[0]) else None


def _made_in_cartable(workspace: Workspace, character_id: str) -> bool:
    """Whether it was created here, or first came in a file that another library wrote."""
    oldest = workspace.library.history(CHARACTER, character_id)[-1:]
    versions = workspace.library.shared_versions((CHARACTER.name, character_id))
    first_file = [one for one in versions if one.part == SHEET][:1]
    created = any(one.cause not in ("import", "found") for one in oldest)
    # Foundry VTT's files have neither a lineage nor a date.
    return created or any(one.updated or not one.ancestors for one in first_file)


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
