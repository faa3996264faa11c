"""Merges the letters that are in the shared folder, and lets the user decide their conflicts."""

import os
from collections.abc import Iterable, Iterator, Sequence
from math import nextafter
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from core.exchange.cartable import writer
from core.exchange.cartable.format import Ancestry
from core.exchange.cartable.parts import REMOVED
from core.exchange.importing import merged
from core.exchange.merge.choices import MergeChoice
from core.exchange.merge.comparing import compare
from core.exchange.merge.comparison import Comparison
from core.exchange.merge.home import accepted_from
from core.exchange.merge.waiting import leaving_conflicts
from core.exchange.shared_folder import letters, parcels
from core.exchange.shared_folder.news import news_of
from core.exchange.shared_folder.outcomes import Outcome, for_each_campaign, not_taken
from core.exchange.shared_folder.sharing import (
    first_link,
    is_active,
    is_marked,
    key_of,
    links_of,
    players_characters,
)
from core.model.changes import Change, patches_of
from core.model.collector import collector_paused
from core.model.errors import Refusal
from core.model.kinds import PAGE
from core.model.merge.shared_versions import SharedVersion
from core.model.merge.thinning import RECENT, heard_marks
from core.model.progress import Progress, ignore_progress
from core.model.text import tr
from core.play.roster.roster import named
from core.storage.codec import PatchMismatch
from core.storage.errors import LibraryError
from core.storage.library import LogScope
from core.storage.links_table import FolderLink
from core.workspace import Workspace

# Up to this many new entries come as patches, which a window shows without reading everything again.
_FEW_ENTRIES = 100


class Conflicts(Struct, frozen=True):
    """The last letter of a link, compared with the library as it is now."""

    link: FolderLink
    number: float
    comparison: Comparison


@collector_paused()
def receive(workspace: Workspace) -> list[Outcome]:
    """Reads the letters that are new."""
    return for_each_campaign(workspace, _receive)


def _receive(workspace: Workspace, links: list[FolderLink]) -> Iterator[Outcome]:
    campaign_id, folder = links[0].campaign, Path(links[0].folder)
    if swaps := tuple(_outdated_links(workspace, links)):
        yield Outcome(campaign_id, links=swaps, resend=True)
        links = list(
            ({one.character: one for one in links} | {new.character: new for _, new in swaps}).values()
        )
    active = [link for link in links if is_active(workspace, link)]
    checked: set[str] = set()
    intact = all(letters.intact(folder, link.secret, key_of(link), link.sent, checked) for link in active)
    yield Outcome(campaign_id, resend=not intact)
    for link in active:
        try:
            if letter := _letter(workspace, link, link.look_again):
                yield _taken(workspace, link, letter)
        except LibraryError:
            raise
        except Refusal as refusal:
            yield not_taken(campaign_id, link.character, refusal)


def _outdated_links(
    workspace: Workspace, links: Sequence[FolderLink]
) -> Iterator[tuple[FolderLink | None, FolderLink]]:
    """Invitations that were withdrawn or are idle and, for a restored GM's library, those given since."""
    model, folder = links[0], Path(links[0].folder)
    known = {link.character: link for link in links}
    others = players_characters(workspace, model.campaign) if model.gm else ()
    for character_id in {*known, *(one.id for one in others)}:
        link = after = known.get(character_id)
        if link and is_marked(link):
            after = replace(link, withdrawn=True, waiting=0)
        elif link and link.waiting and not is_active(workspace, link):
            after = replace(link, waiting=0, look_again=True)
        if model.gm and (after is None or after.withdrawn):
            later = first_link(model, character_id, after.earlier + 1 if after else 0)
            if os.path.isdir(folder / letters.directory_of(key_of(later))):  # noqa: PTH112
                after = later
        if after and after != link:
            yield link, after


def _letter(workspace: Workspace, link: FolderLink, again: bool) -> letters.Letter | None:
    """The other side's letter, if it is new or, with `again`, the one that was taken last."""
    key = key_of(link)
    directory = letters.directory_of(key) if link.gm else link.directory
    after = nextafter(link.taken, 0) if again else link.taken
    return letters.receive(Path(link.folder), directory, key, after, workspace.library.picture_ids())


def _compared(
    workspace: Workspace, link: FolderLink, letter: letters.Letter, progress: Progress = ignore_progress
) -> Comparison:
    log = () if link.gm else writer.full_log(workspace, LogScope(link.campaign), [])
    contents = parcels.unpacked(workspace.games, letter, (one for one in log if one.from_gm))
    # The GM can come back to what an earlier letter said, and that is news.
    contents = replace(contents, digest=f"{contents.digest} {letter.number}")
    if link.gm:
        contents = accepted_from(workspace, contents, link.character)
    elif not contents.from_gm or [one.id for one in contents.owners] != [link.campaign, link.character]:
        raise Refusal(tr("it is not the file of “{name}”", name=named(workspace.character(link.character))))
    else:
        positions = {page.id: page.position for page in workspace.listed_pages(link.campaign)}
        contents = parcels.keeping_positions(contents, positions)
    return compare(workspace, contents, progress)


def _taken(workspace: Workspace, link: FolderLink, letter: letters.Letter) -> Outcome:
    comparison = leaving_conflicts(_compared(workspace, link, letter))
    shared, lagging = dict(comparison.shared), False
    for key, finder in comparison.finders.items():
        if listed := comparison.contents.ancestries.get(key, Ancestry()).versions:
            mark = heard_marks(listed, finder.stored, letter.number)
            shared[key] += mark
            lagging |= bool(mark) and _lags(listed, finder.stored)
    comparison = replace(comparison, shared=shared)
    change = merged(workspace, comparison, [line for line in comparison.lines if line.ticked]).change
    news = news_of(workspace, link, change)
    waiting = sum(line.waits for line in comparison.lines)
    outcome = _outcome(
        workspace, link, letter.number, replace(change, patches=change.patches + news), waiting
    )
    return replace(outcome, resend=outcome.resend or lagging)


def _lags(listed: Sequence[SharedVersion], stored: Sequence[SharedVersion]) -> bool:
    """Whether one side is so far behind in some part that the other needs an answer, even with no news."""
    for part in {one.part for one in listed} - {REMOVED}:
        theirs, ours = ([one.id for one in some if one.part == part] for some in (listed, stored))
        if len(theirs) > RECENT or set(theirs).isdisjoint(ours[-RECENT:]):
            return True
    return False


def _outcome(workspace: Workspace, link: FolderLink, number: float, change: Change, waiting: int) -> Outcome:
    """For taking the letter of that number, with so many of its lines left `waiting` for a decision."""
    when = workspace.clock() if number > link.taken else link.heard
    after = replace(link, taken=number, heard=when, waiting=waiting, look_again=False)
    # Pinned by every exchange, a history would never be thinned.
    change = replace(change, cause="exchange")
    if len(change.added) <= _FEW_ENTRIES:
        change = replace(
            change, patches=patches_of((None, one) for one in change.added) + change.patches, added=()
        )
    rules = dict(workspace.games.versions)
    # The other players are owed what one of them wrote or hid, though an entry has no versions.
    resend = not change.is_empty or (any(change.shared.values()) and bool(waiting or link.waiting))
    ids = {patch.id for patch in change.patches if patch.kind == PAGE.name and patch.path}
    pages = tuple(filter(None, (workspace.find(PAGE, one) for one in ids)))
    return Outcome(link.campaign, link.character, change, ((link, after),), rules, resend=resend, pages=pages)


def conflicts_of(workspace: Workspace, link: FolderLink, progress: Progress = ignore_progress) -> Conflicts:
    """What is left to decide with that player, or with the GM."""
    link = next((one for one in links_of(workspace, link.campaign) if one.character == link.character), link)
    letter = _letter(workspace, link, again=True) if is_active(workspace, link) else None
    if letter is None:
        raise Refusal(tr("The other version is not in the shared folder just now. Try again in a moment."))
    return Conflicts(link, letter.number, _compared(workspace, link, letter, progress))


def decide(workspace: Workspace, asked: Conflicts, chosen: Iterable[MergeChoice] | None) -> None:
    """Takes those lines, and keeps our value in the others. The other side will follow. It can be undone."""
    change = merged(workspace, asked.comparison, chosen).change
    links = (one for one in links_of(workspace, asked.link.campaign) if one.character == asked.link.character)
    # Letters may have gone out meanwhile, but none may have come in.
    link = next((one for one in links if one.taken == asked.link.taken and not one.withdrawn), None)
    if link is None:
        raise PatchMismatch
    outcome = _outcome(workspace, link, asked.number, change, 0)
    workspace.take_in(replace(outcome.change, cause="import"), outcome.links)
    # Undoing it is an edit like any other, which the other side takes too.
    workspace.stack.record(replace(change, shared={}))
