"""Writes this library's letters in the shared folder."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from core.exchange.cartable import writer
from core.exchange.cartable.format import FileContents
from core.exchange.for_gm import contents_for_gm
from core.exchange.for_players import last_number, table_contents, with_own
from core.exchange.shared_folder import letters, parcels
from core.exchange.shared_folder.outcomes import Outcome, for_each_campaign
from core.exchange.shared_folder.receiving import conflicts_of
from core.exchange.shared_folder.remembered_log import remembering
from core.exchange.shared_folder.sharing import (
    is_active,
    is_marked,
    key_of,
    mark_withdrawn,
)
from core.model.changes import Change
from core.model.collector import collector_paused
from core.model.errors import Refusal
from core.model.pictures import clean_picture
from core.public.campaign import own_character, public_campaign
from core.storage.errors import Unavailable
from core.storage.library import LogScope
from core.storage.links_table import FolderLink
from core.workspace import Workspace


@collector_paused()
def send(workspace: Workspace) -> list[Outcome]:
    """Writes in the folder what it lacks. Where nothing has changed, nothing is written."""
    return for_each_campaign(workspace, _send)


def _send(workspace: Workspace, links: list[FolderLink]) -> Iterator[Outcome]:
    campaign_id, folder, gm = links[0].campaign, Path(links[0].folder), links[0].gm
    table, by_hand = cache(partial(_table, workspace, campaign_id)), last_number(workspace, campaign_id)
    # The GM writes to all the players at once. A player with two characters writes apart for each.
    for some in [links] if gm else [[link] for link in links]:
        readers = [link for link in some if is_active(workspace, link) and not is_marked(link)]
        with workspace.library.setting_versions_aside() as versions:
            outgoing: list[letters.Outgoing] = []
            for link in readers:
                like = outgoing[0].parcel if outgoing else None
                parcel = parcels.packed(_contents(workspace, link, table), like)
                outgoing.append(letters.Outgoing(key_of(link), parcel, max(link.sent, by_hand)))
        for link in some if gm else ():
            mark_withdrawn(link)
        numbers = letters.send(
            folder, some[0].secret, outgoing, workspace.clock(), partial(_picture, workspace)
        )
        after = (
            replace(
                link,
                sent=numbers[key_of(link)],
                look_again=link.look_again or _conflicts_changed(workspace, link),
            )
            for link in readers
        )
        swaps = tuple((old, new) for old, new in zip(readers, after, strict=True) if old != new)
        yield Outcome(campaign_id, change=Change("", (), shared=versions), links=swaps)


def _conflicts_changed(workspace: Workspace, link: FolderLink) -> bool:
    """Whether an edit made here has changed what waits in the last letter, which must then be read again."""
    if not link.waiting:
        return False
    with suppress(Refusal):
        lines = conflicts_of(workspace, link).comparison.lines
        return sum(line.waits for line in lines) != link.waiting or any(line.ticked for line in lines)
    return True


def _table(workspace: Workspace, campaign_id: str) -> FileContents:
    log = writer.full_log(workspace, LogScope(campaign_id), [])
    known = public_campaign(workspace, campaign_id, log, remembering(campaign_id))
    # Any number will do: a letter has its own.
    return table_contents(workspace, known, 1, in_letter=True)


def _picture(workspace: Workspace, digest: str) -> bytes | None:
    """None if it is missing or damaged."""
    try:
        return (image := workspace.picture(digest)) and clean_picture(image)
    except Unavailable:
        raise
    except Refusal:
        return None


def _contents(workspace: Workspace, link: FolderLink, table: Callable[[], FileContents]) -> FileContents:
    character = workspace.character(link.character)
    if link.gm:
        return with_own(workspace, table(), own_character(workspace, character))
    return contents_for_gm(workspace, character, in_letter=True)
