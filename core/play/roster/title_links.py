"""Links written as `[[Title]]`: what they lead to, and keeping them when that is renamed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache

from msgspec.structs import replace

from core.model.changes import Patch, patches_between
from core.model.documents import DocumentHeader, EditedDocument
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE, EditedKind, is_edited, kind_of
from core.model.markdown import links
from core.model.rows import linking_rows
from core.model.text import fold
from core.model.values import MAX_TEXT, set_at
from core.storage.transactions import header_of
from core.workspace import Workspace


def link_targets(workspace: Workspace, owner_id: str) -> list[tuple[EditedKind, DocumentHeader]]:
    """What its pages can link to: each other, then the characters at its table.

    A diary is a player's, so it reaches only the pages and the characters that players know.
    """
    found: list[tuple[EditedKind, DocumentHeader]] = [(PAGE, one) for one in workspace.owned(PAGE, owner_id)]
    if workspace.find(CHARACTER, owner_id) is None:
        return found + [(CHARACTER, one) for one in workspace.members(owner_id)]
    table = workspace.table(actor_id=owner_id)
    if table.campaign:
        found += [(PAGE, header_of(page)) for page in workspace.pages(table.campaign.id) if page.known]
    return found + [(CHARACTER, header_of(one)) for one in table.characters if not one.npc]


def title_finder(workspace: Workspace, owner_id: str) -> Callable[[str], str | None]:
    """Gives the id of what bears a title, whatever the accents and case. It reads nothing until asked."""

    @cache
    def ids() -> dict[str, str]:
        targets = reversed(link_targets(workspace, owner_id))
        return {" ".join(header.folded.split()): header.id for _, header in targets if header.name.strip()}

    return lambda title: ids().get(" ".join(fold(title).split()))


def _owners_near(workspace: Workspace, document: EditedDocument) -> list[str]:
    """Those whose pages may link to it."""
    owner_id = kind_of(document).owner_of(document)
    if owner_id and workspace.find(CAMPAIGN, owner_id):
        return [owner_id, *(member.id for member in workspace.members(owner_id))]
    return [owner_id or document.id]


def keeping_links(workspace: Workspace, patches: Sequence[Patch]) -> tuple[Patch, ...]:
    """The patches, then those that give an id to each `[[Title]]` that a rename would break or divert."""
    titles: dict[str, list[str]] = {}
    for patch in patches:
        if patch.path == ("name",) and patch.kind != CAMPAIGN.name:
            with suppress(Refusal):
                if is_edited(document := workspace.find_by_key(patch.key)):
                    for owner_id in _owners_near(workspace, document):
                        titles.setdefault(owner_id, []).extend((document.name, str(patch.after)))
    kept = list(patches)
    for owner_id, names in titles.items():
        # A locked library must not refuse a name that was typed. Its links then stay as they were written.
        with suppress(Refusal):
            kept += _linking(workspace, owner_id, names, patches)
    return tuple(kept)


def fixing_links(workspace: Workspace, originals: Sequence[EditedDocument]) -> tuple[Patch, ...]:
    """Gives an id to each `[[Title]]` that copies of these pages, of one owner, could divert."""
    titles = [one.name for one in originals]
    owners = _owners_near(workspace, originals[0]) if originals else ()
    return tuple(patch for owner_id in owners for patch in _linking(workspace, owner_id, titles, ()))


def _linking(
    workspace: Workspace, owner_id: str, titles: Sequence[str], patches: Sequence[Patch]
) -> Iterator[Patch]:
    """Links to what bears these titles now, in the owner's texts as the patches leave them."""
    id_of = title_finder(workspace, owner_id)
    bearers = cache(lambda: set(map(id_of, titles)))

    def bearer(title: str) -> str | None:
        return found if (found := id_of(title)) in bearers() else None

    written = {(patch.key, patch.path): patch.after for patch in patches}
    texts = [(PAGE.name, page, name) for page in workspace.pages(owner_id) for name in ("text", "gm_text")]
    campaign = workspace.find(CAMPAIGN, owner_id)
    for kind, document, name in (*texts, *([(CAMPAIGN.name, campaign, "notes")] if campaign else [])):
        text = str(written.get(((kind, document.id), (name,)), getattr(document, name)))
        linked = links.with_titles_linked(text, bearer)
        if linked != text and len(linked) <= MAX_TEXT:
            yield Patch(kind, document.id, (name,), text, linked)
    changed = {patch.id for patch in patches if patch.path[:1] in ((), ("sheet",))}
    for member in (
        workspace.character(one.id) for one in workspace.members(owner_id) if one.id not in changed
    ):
        sheet = member.sheet
        for path, row in linking_rows(sheet):
            if row.link and (target_id := bearer(row.link)):
                sheet = set_at(sheet, (*path, "link"), target_id)
        yield from patches_between(member, replace(member, sheet=sheet))
