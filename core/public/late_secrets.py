"""What a kept recap tells that has become secret since.

The GM may have reworded it, so nothing is removed unasked: the page is held back until they decide.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from msgspec import json
from msgspec.structs import replace

from core.model.changes import Change, Patch, patches_between
from core.model.documents import Page, Told
from core.model.errors import Refusal
from core.model.kinds import CHARACTER, ENTRY, PAGE
from core.model.log_entry import AnyEntry
from core.model.markdown.sentences import taken_out
from core.model.text import DisplayText, tr
from core.model.values import Json
from core.play.roster import named
from core.play.visibility import public_deeds
from core.public.log import public_entry, public_patches
from core.storage.errors import Unreadable
from core.workspace import Workspace


def _changed(patch: Patch) -> Json:
    """A patch holds a whole list, but its entry tells only of the rows that changed."""
    before, after = patch.before, patch.after
    if isinstance(before, list) and isinstance(after, list):
        return [row for row in (*before, *after) if (row in before) != (row in after)]
    return [before, after]


def secret_amount(workspace: Workspace, entry: AnyEntry) -> int:
    """How much players miss of an entry that they see. It grows when a clock or a field is made secret."""
    deeds = public_deeds(workspace, entry)
    whole = json.encode((*map(_changed, (*entry.costs, *entry.effects)), *entry.deeds))
    return len(whole) - len(json.encode((*map(_changed, public_patches(workspace, entry)), *deeds)))


def _more_secret(workspace: Workspace, page: Page, source_id: str, amount: int) -> bool:
    with suppress(Unreadable):
        if entry := workspace.find(ENTRY, source_id):
            return public_entry(workspace, entry) is None or secret_amount(workspace, entry) > amount
        if character := workspace.find(CHARACTER, source_id):
            return character.npc and character.campaign is not None
        # What is no longer there may have been secret. A diary travels without its log, and has no GM.
        return page.campaign is not None
    return True


def late_secrets(workspace: Workspace, page: Page) -> list[Told]:
    if not page.told:
        return []
    more_secret = cache(lambda source_id, amount: _more_secret(workspace, page, source_id, amount))
    return [one for one in page.told if any(more_secret(*source) for source in one.sources.items())]


def _reason(page: Page) -> DisplayText:
    return tr("“{name}” tells something that has become secret. Open that page to decide.", name=named(page))


def check_no_late_secret(workspace: Workspace, page: Page) -> None:
    if late_secrets(workspace, page):
        raise Refusal(_reason(page))


def held_back(workspace: Workspace, campaign_id: str) -> Iterator[DisplayText]:
    """A line for each known page that a file for the players leaves out."""
    for page in workspace.pages(campaign_id):
        if page.known and late_secrets(workspace, page):
            yield tr("Left out: {reason}", reason=_reason(page))


def _moved(workspace: Workspace, page: Page) -> Page:
    secrets = late_secrets(workspace, page)
    text, taken, found = taken_out(page.text, [one.words for one in secrets])
    if not found:
        return page
    told = list(page.told)
    for index in found:
        told.remove(secrets[index])
    gm_text = "\n\n".join(filter(None, (page.gm_text.rstrip(), taken)))
    return replace(page, text=text, gm_text=gm_text, told=tuple(told))


def can_move(workspace: Workspace, page: Page) -> bool:
    return _moved(workspace, page) != page


def move_to_gm_text(workspace: Workspace, page_id: str) -> None:
    """Those that still stand as they were written. The others go on holding the page back."""
    page = workspace.get(PAGE, page_id)
    label = tr("Move the secrets of {name}", name=named(page))
    workspace.apply(Change(label, patches_between(page, _moved(workspace, page))))


def approve(workspace: Workspace, page_id: str) -> None:
    """Players may read the text as it stands, until something else in it becomes secret."""
    page = workspace.get(PAGE, page_id)

    def still_watched(one: Told) -> Told:
        sources = one.sources.items()
        return replace(
            one, sources=dict(pair for pair in sources if not _more_secret(workspace, page, *pair))
        )

    after = replace(page, told=tuple(one for one in map(still_watched, page.told) if one.sources))
    workspace.apply(Change(tr("Approve {name}", name=named(page)), patches_between(page, after)))
