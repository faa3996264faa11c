"""Deleted documents, which wait until the user empties the bin."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from core.model.changes import Change, patches_of
from core.model.documents import Document, DocumentHeader, Page, Rulebook
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, EDITED_KINDS, PAGE, EditedKind
from core.model.text import tr
from core.play import rulebooks
from core.play.notebook.contents import in_reading_order
from core.play.notebook.notebook import check_room, owner_id_of
from core.play.notebook.page_editing import owner_of
from core.play.roster.players_copy import has_gm_side
from core.play.roster.roster import named
from core.storage.errors import Unreadable
from core.workspace import Workspace


class BinItem(Struct, frozen=True):
    kind: EditedKind
    header: DocumentHeader
    # For a campaign, the characters deleted with it. Each is also in the bin on its own.
    members: tuple[DocumentHeader, ...] = ()


def contents(workspace: Workspace) -> list[BinItem]:
    """The last deleted first, and each campaign just before the characters that went with it."""
    together: dict[tuple[str | None, float | None], list[DocumentHeader]] = {}
    for header in workspace.binned(CHARACTER):
        together.setdefault((header.owner, header.deleted), []).append(header)
    items = [
        BinItem(CAMPAIGN, header, tuple(together.get((header.id, header.deleted), ())))
        for header in workspace.binned(CAMPAIGN)
    ]
    for kind in EDITED_KINDS.values():
        if kind is not CAMPAIGN:
            items += [BinItem(kind, header) for header in workspace.binned(kind)]
    return sorted(items, key=lambda item: -(item.header.deleted or 0))


def _deleted_with(workspace: Workspace, chapter: Page) -> list[Page]:
    pages = []
    for header in workspace.binned(PAGE):
        with suppress(Unreadable):
            if header.deleted == chapter.deleted:
                pages.append(workspace.get(PAGE, header.id))
    return in_reading_order(pages, chapter.id)


def _unknown_again(workspace: Workspace, page: Page) -> Page:
    """Players lost the page when it was deleted: only showing it gives it back to them."""
    return replace(page, deleted=None, known=page.known and not has_gm_side(workspace, page), shared=False)


def _check_owner(workspace: Workspace, page: Page, returning: int) -> None:
    owner = owner_of(workspace, owner_id_of(page))
    if owner.deleted is not None:
        raise Refusal(
            tr("This page belongs to “{name}”, which is in the bin: restore that first.", name=named(owner))
        )
    check_room(workspace, owner.id, returning)


def restore(workspace: Workspace, item: BinItem) -> None:
    document = workspace.get(item.kind, item.header.id)
    back = replace(document, deleted=None)
    if CHARACTER.holds(back) and all(header.id != back.campaign for header in workspace.campaigns()):
        back = replace(back, campaign=None)
    pairs: list[tuple[Document, Document]] = [(document, back)]
    if isinstance(document, Page):
        pages = (document, *_deleted_with(workspace, document))
        pairs = [(page, _unknown_again(workspace, page)) for page in pages]
        _check_owner(workspace, document, len(pairs))
    if isinstance(document, Rulebook) and (holder := rulebooks.owner_of(workspace, document)):
        pairs.append((holder, replace(holder, rulebook=document.id)))
    for header in item.members:
        # One that cannot be read stays in the bin, and does not hold the others back.
        with suppress(Unreadable):
            if member := workspace.find(CHARACTER, header.id):
                pairs.append((member, replace(member, deleted=None)))
    patches = rulebooks.with_settled_sheets(workspace, patches_of(pairs))
    workspace.apply(Change(tr("Take {name} out of the bin", name=named(document)), patches))


def empty(workspace: Workspace, items: Iterable[BinItem]) -> None:
    """Erases for good what the user was shown, with its log, its history and pictures left unused."""
    workspace.purge([(item.kind.name, item.header.id) for item in items])
