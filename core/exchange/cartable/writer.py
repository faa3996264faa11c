"""Gathers a character or a campaign from the library, and writes it as a file."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf

import msgspec

from core.exchange.cartable.ancestry import without_repeats
from core.exchange.cartable.fingerprints import fingerprint
from core.exchange.cartable.format import (
    FORMAT,
    MAX_ANCESTORS,
    MAX_BYTES,
    MAX_MEGABYTES,
    VERSION,
    Ancestry,
    CampaignFile,
    CharacterFile,
    FileContents,
    Member,
    Progress,
    ignore_progress,
)
from core.exchange.cartable.pictures import encode_picture
from core.model.documents import AnyCampaign, AnyCharacter, Character
from core.model.errors import Refusal
from core.model.kinds import CHARACTER, ENTRY
from core.model.log_entry import AnyEntry
from core.model.text import DisplayText, tr
from core.model.values import Stored
from core.storage.errors import LibraryError, Unreadable
from core.storage.library import LogScope
from core.workspace import Workspace

_PAGE = 500


def earlier_versions(workspace: Workspace, character: AnyCharacter) -> list[AnyCharacter]:
    """Newest first."""
    versions = (one.document for one in workspace.library.history(CHARACTER, character.id))
    return [one for one in versions if CHARACTER.holds(one) and one.game == character.game]


def ancestry_of(workspace: Workspace, character: AnyCharacter) -> Ancestry:
    """Unknown if the library cannot be read: a sheet that is in memory can always be exported."""
    with suppress(LibraryError):
        versions = (character, *earlier_versions(workspace, character))
        # This version too: it is the ancestor of whatever another program makes of the file.
        line = without_repeats(map(fingerprint, versions))
        return Ancestry(workspace.updated(CHARACTER, character.id), line[:MAX_ANCESTORS])
    return Ancestry()


def campaign_time(workspace: Workspace, campaign_id: str) -> float:
    """When it was last played, or one of its characters last changed."""
    played = [entry.at for entry in workspace.log(LogScope(campaign_id), limit=1)]
    return max(
        [0, *played, *(workspace.updated(CHARACTER, header.id) for header in workspace.members(campaign_id))]
    )


def pictures_of(workspace: Workspace, characters: tuple[AnyCharacter, ...]) -> dict[str, bytes]:
    return {one.portrait: image for one in characters if (image := workspace.picture(one.portrait))}


def character_contents(workspace: Workspace, character: AnyCharacter) -> FileContents:
    return FileContents(
        characters=(character,),
        pictures=pictures_of(workspace, (character,)),
        ancestries={(character.kind, character.id): ancestry_of(workspace, character)},
    )


def readable_members(
    workspace: Workspace, campaign_id: str, notes: list[DisplayText]
) -> tuple[AnyCharacter, ...]:
    members = []
    for header in workspace.members(campaign_id):
        try:
            members.append(workspace.character(header.id))
        except Unreadable as unreadable:
            notes.append(tr("Left out: {reason}", reason=unreadable.reason))
    return tuple(members)


def campaign_contents(
    workspace: Workspace, campaign: AnyCampaign, progress: Progress = ignore_progress
) -> FileContents:
    notes: list[DisplayText] = []
    members = readable_members(workspace, campaign.id, notes)
    ancestries: dict[tuple[str, str], Ancestry] = {
        (campaign.kind, campaign.id): Ancestry(campaign_time(workspace, campaign.id))
    }
    for member in members:
        progress(len(ancestries), len(members) + 1)
        ancestries[member.kind, member.id] = ancestry_of(workspace, member)
    return FileContents(
        campaign=campaign,
        characters=members,
        log=full_log(workspace, LogScope(campaign.id), progress),
        pictures=pictures_of(workspace, members),
        ancestries=ancestries,
        notes=tuple(notes),
    )


def full_log(
    workspace: Workspace, scope: LogScope, progress: Progress = ignore_progress
) -> tuple[AnyEntry, ...]:
    """Oldest first. Unlike the pages on screen, it is whole or refused."""
    entries = {entry.id: entry for entry in _stored_log(workspace, scope, progress)}
    entries |= {entry.id: entry for entry in workspace.unsaved(ENTRY) if scope.holds(entry)}
    return tuple(sorted(entries.values(), key=lambda entry: (entry.at, entry.id)))


def _stored_log(workspace: Workspace, scope: LogScope, progress: Progress) -> Iterator[AnyEntry]:
    cursor, count = (inf, ""), 0
    while page := workspace.library.log(scope, cursor, _PAGE):
        yield from page
        cursor, count = (page[-1].at, page[-1].id), count + len(page)
        progress(count, 0)


def _record(
    kind: type[Stored],
    contents: FileContents,
    document: AnyCharacter | AnyCampaign,
    **more: tuple[Stored, ...],
) -> Stored:
    ancestry = contents.ancestry(document)
    values = msgspec.structs.asdict(document) | {"format": FORMAT, "version": VERSION}
    values |= {"updated": ancestry.updated, "ancestors": ancestry.ancestors, **more}
    if isinstance(document, Character):
        image = contents.pictures.get(document.portrait)
        values["portrait"] = encode_picture(image) if image or not document.portrait else None
    return kind(**{name: values[name] for name in kind.__struct_fields__})


def encode(contents: FileContents, progress: Progress = ignore_progress) -> bytes:
    """Indented UTF-8 JSON, but for the log, which has one compact entry per line."""
    if contents.campaign is None:
        record = _record(CharacterFile, contents, contents.characters[0])
    else:
        members = tuple(_record(Member, contents, member) for member in contents.characters)
        record = _record(CampaignFile, contents, contents.campaign, characters=members, log=())
    content = msgspec.json.format(msgspec.json.encode(record), indent=2) + b"\n"
    lines: list[bytes] = []
    for entry in contents.log:
        progress(len(lines), len(contents.log))
        lines.append(msgspec.json.encode(entry))
    if lines:
        content = b"".join((content.removesuffix(b"[]\n}\n"), b"[\n", b",\n".join(lines), b"\n  ]\n}\n"))
    if len(content) > MAX_BYTES:
        raise Refusal(
            tr(
                "This would make a file of more than {most} MB, which Cartable cannot import.",
                most=MAX_MEGABYTES,
            )
        )
    return content
