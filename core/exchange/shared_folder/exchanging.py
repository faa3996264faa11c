"""One exchange through the shared folder.

`receive` and `send` do the slow work and never write the library, so another process can run them. `apply`
stores what they found, or drops it if the library has moved on, for the next exchange to do again.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from math import nextafter
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from core.exchange.cartable import writer
from core.exchange.cartable.format import Ancestry, FileContents
from core.exchange.cartable.parts import REMOVED
from core.exchange.disk import not_written
from core.exchange.for_gm import contents_for_gm
from core.exchange.for_players import last_number, table_contents, with_own
from core.exchange.importing import merged
from core.exchange.merge.choices import MergeChoice
from core.exchange.merge.comparing import compare
from core.exchange.merge.comparison import Comparison
from core.exchange.merge.home import accepted_from
from core.exchange.merge.waiting import leaving_conflicts
from core.exchange.shared_folder import letters, parcels
from core.exchange.shared_folder.news import news_of
from core.exchange.shared_folder.remembered_log import remembering
from core.exchange.shared_folder.sharing import (
    first_link,
    is_marked,
    key_of,
    links_of,
    mark_withdrawn,
    players_characters,
)
from core.model.changes import Change, patches_of
from core.model.collector import collector_paused
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER
from core.model.merge.shared_versions import SharedVersion
from core.model.merge.thinning import RECENT, heard
from core.model.pictures import clean_picture
from core.model.progress import Progress, ignore_progress
from core.model.text import DisplayText, tr
from core.play.roster.roster import named
from core.public.campaign import own_character, public_campaign
from core.storage.codec import PatchMismatch
from core.storage.errors import LibraryError, Unavailable, Unreadable
from core.storage.library import LogScope
from core.storage.links_table import FolderLink, Swap
from core.workspace import Workspace

# Up to this many new entries come as patches, which a window shows without reading everything again.
_FEW_ENTRIES = 100


class Outcome(Struct, frozen=True):
    """What was found or done for one campaign, or for one `character` of it."""

    campaign: str
    character: str = ""
    change: Change = Change("", ())
    links: tuple[Swap, ...] = ()
    # The rules that the new entries were played by, by digest.
    rules: Mapping[str, bytes] = field(default_factory=dict)
    away: bool = False
    problem: DisplayText = ""
    # The folder lacks something that this library has to say.
    resend: bool = False


class Waiting(Struct, frozen=True):
    """The last letter of a link, compared with the library as it is now."""

    link: FolderLink
    number: float
    comparison: Comparison


def is_active(workspace: Workspace, link: FolderLink) -> bool:
    """Whether anything is exchanged for it. Nothing is for one who has left, is in the bin or is an NPC."""
    try:
        character = workspace.find(CHARACTER, link.character)
    except Unreadable:
        return False
    playing = character and character.campaign == link.campaign and character.deleted is None
    return bool(playing and character and not (character.npc or link.withdrawn))


def _for_each_campaign(
    workspace: Workspace, work: Callable[[Workspace, list[FolderLink]], Iterable[Outcome]]
) -> list[Outcome]:
    """What goes wrong for one campaign does not stop the others."""
    outcomes: list[Outcome] = []
    for campaign_id in dict.fromkeys(link.campaign for link in workspace.library.links()):
        links = links_of(workspace, campaign_id)
        try:
            campaign = workspace.find(CAMPAIGN, campaign_id)
            if not campaign or campaign.deleted is not None or campaign.for_players == links[0].gm:
                continue
            if os.path.isdir(links[0].folder):  # noqa: PTH112
                outcomes += work(workspace, links)
            else:
                outcomes.append(Outcome(campaign_id, away=True))
        except LibraryError:
            raise
        except Refusal as refusal:
            outcomes.append(Outcome(campaign_id, problem=refusal.reason))
        except OSError as error:
            outcomes.append(Outcome(campaign_id, problem=not_written(Path(links[0].folder), error).reason))
    return outcomes


@collector_paused()
def receive(workspace: Workspace) -> list[Outcome]:
    """Reads the letters that are new."""
    return _for_each_campaign(workspace, _receive)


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
            yield _not_taken(campaign_id, link.character, refusal)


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
            mark = heard(listed, finder.stored, letter.number)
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
    return Outcome(link.campaign, link.character, change, ((link, after),), rules, resend=resend)


@collector_paused()
def send(workspace: Workspace) -> list[Outcome]:
    """Writes in the folder what it lacks. Where nothing has changed, nothing is written."""
    return _for_each_campaign(workspace, _send)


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
                link, sent=numbers[key_of(link)], look_again=link.look_again or _is_settled(workspace, link)
            )
            for link in readers
        )
        swaps = tuple((old, new) for old, new in zip(readers, after, strict=True) if old != new)
        yield Outcome(campaign_id, change=Change("", (), shared=versions), links=swaps)


def _is_settled(workspace: Workspace, link: FolderLink) -> bool:
    """Whether an edit made here has changed what waits in the last letter, which must then be read again."""
    if not link.waiting:
        return False
    with suppress(Refusal):
        lines = waiting(workspace, link).comparison.lines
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


def apply(workspace: Workspace, outcome: Outcome, progress: Progress | None = None) -> bool:
    """Stores it, off the Undo stack. False if it no longer fits the library, which is left as it was."""
    change = outcome.change
    if outcome.links or not change.is_empty or any(change.shared.values()):
        workspace.games.versions.update(outcome.rules)
        try:
            workspace.take_in(change, outcome.links, progress)
        except LibraryError:
            raise
        except Refusal:
            return False
    return True


def exchange(workspace: Workspace) -> list[Outcome]:
    """Receives, then sends, for every campaign that is shared."""
    outcomes, sent = _take_all(workspace), send(workspace)
    for outcome in sent:
        apply(workspace, outcome)
    if any(link.look_again for link in workspace.library.links()):
        outcomes += _take_all(workspace)
    return outcomes + sent


def _take_all(workspace: Workspace) -> list[Outcome]:
    """Two letters can change the same thing, and the second must then be compared again."""
    applied: list[Outcome] = []
    dropped: list[Outcome] = []
    for _ in range(len(workspace.library.links()) + 1):
        workspace.poll()
        dropped.clear()
        for outcome in receive(workspace):
            (applied if apply(workspace, outcome) else dropped).append(outcome)
        if not dropped:
            break
    return applied + [_not_taken(one.campaign, one.character, PatchMismatch()) for one in dropped]


def _not_taken(campaign_id: str, character_id: str, refusal: Refusal) -> Outcome:
    problem = tr("A file of the shared folder was not taken in: {cause}", cause=refusal.reason)
    return Outcome(campaign_id, character_id, problem=problem)


def waiting(workspace: Workspace, link: FolderLink, progress: Progress = ignore_progress) -> Waiting:
    """What is left to decide with that player, or with the GM."""
    link = next((one for one in links_of(workspace, link.campaign) if one.character == link.character), link)
    letter = _letter(workspace, link, again=True) if is_active(workspace, link) else None
    if letter is None:
        raise Refusal(tr("The other version is not in the shared folder just now. Try again in a moment."))
    return Waiting(link, letter.number, _compared(workspace, link, letter, progress))


def decide(workspace: Workspace, asked: Waiting, chosen: Iterable[MergeChoice] | None) -> None:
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
