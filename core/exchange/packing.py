"""Gathers a character or a campaign from the library, and writes it in format 1."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import Any

import msgspec

from core.documents import Campaign, Character
from core.entry import Entry
from core.errors import Refusal
from core.exchange.descent import without_repeats
from core.exchange.identity import fingerprint
from core.exchange.layout import (
    FORMAT,
    MAX_ANCESTORS,
    MAX_BYTES,
    MAX_MEGABYTES,
    VERSION,
    CampaignFile,
    CharacterFile,
    Lineage,
    Member,
    Parcel,
    Progress,
    unwatched,
)
from core.exchange.portraits import encode_portrait
from core.library.problems import LibraryError, Unreadable
from core.library.store import LogScope
from core.text import Words, tr
from core.workspace import Workspace

_PAGE = 500


def lineage_of(workspace: Workspace, character: Character[Any]) -> Lineage:
    """Unknown if the library cannot be read: a sheet that is in memory can always be exported."""
    with suppress(LibraryError):
        versions = (character, *(snapshot.character for snapshot in workspace.library.history(character.id)))
        # This version too: it is the ancestor of whatever another program makes of the file.
        line = without_repeats(map(fingerprint, versions))
        return Lineage(workspace.updated(character.id), line[:MAX_ANCESTORS])
    return Lineage()


def campaign_time(workspace: Workspace, campaign_id: str) -> float:
    """When it was last played, or one of its characters last changed."""
    played = [entry.at for entry in workspace.log(LogScope(campaign_id), limit=1)]
    return max([0, *played, *(workspace.updated(head.id) for head in workspace.members(campaign_id))])


def portraits_of(workspace: Workspace, characters: tuple[Character[Any], ...]) -> dict[str, bytes]:
    return {one.portrait: image for one in characters if (image := workspace.portrait(one.portrait))}


def character_parcel(workspace: Workspace, character: Character[Any]) -> Parcel:
    return Parcel(
        characters=(character,),
        portraits=portraits_of(workspace, (character,)),
        lineages={("character", character.id): lineage_of(workspace, character)},
    )


def readable_members(
    workspace: Workspace, campaign_id: str, notes: list[Words]
) -> tuple[Character[Any], ...]:
    members = []
    for head in workspace.members(campaign_id):
        try:
            members.append(workspace.character(head.id))
        except Unreadable as unreadable:
            notes.append(tr("Left out: {reason}", reason=unreadable.reason))
    return tuple(members)


def campaign_parcel(workspace: Workspace, campaign: Campaign[Any], progress: Progress = unwatched) -> Parcel:
    notes: list[Words] = []
    members = readable_members(workspace, campaign.id, notes)
    lineages = {("campaign", campaign.id): Lineage(campaign_time(workspace, campaign.id))}
    for member in members:
        progress(len(lineages), len(members) + 1)
        lineages["character", member.id] = lineage_of(workspace, member)
    return Parcel(
        campaign=campaign,
        characters=members,
        log=full_log(workspace, LogScope(campaign.id), progress),
        portraits=portraits_of(workspace, members),
        lineages=lineages,
        notes=tuple(notes),
    )


def full_log(
    workspace: Workspace, scope: LogScope, progress: Progress = unwatched
) -> tuple[Entry[Any, Any], ...]:
    """Oldest first. Unlike the pages on screen, it is whole or refused."""
    entries = {entry.id: entry for entry in _stored_log(workspace, scope, progress)}
    entries |= {entry.id: entry for entry in workspace.unsaved("entry") if scope.holds(entry)}
    return tuple(sorted(entries.values(), key=lambda entry: (entry.at, entry.id)))


def _stored_log(workspace: Workspace, scope: LogScope, progress: Progress) -> Iterator[Entry[Any, Any]]:
    cursor, count = (inf, ""), 0
    while page := workspace.library.log(scope, cursor, _PAGE):
        yield from page
        cursor, count = (page[-1].at, page[-1].id), count + len(page)
        progress(count, 0)


def _record(kind: Any, parcel: Parcel, document: Character[Any] | Campaign[Any], **more: object) -> Any:
    lineage = parcel.lineage(document)
    values = msgspec.structs.asdict(document) | {"format": FORMAT, "version": VERSION}
    values |= {"updated": lineage.updated, "ancestors": lineage.ancestors, **more}
    if isinstance(document, Character):
        image = parcel.portraits.get(document.portrait)
        values["portrait"] = encode_portrait(image) if image or not document.portrait else None
    return kind(**{name: values[name] for name in kind.__struct_fields__})


def encode(parcel: Parcel, progress: Progress = unwatched) -> bytes:
    """Indented UTF-8 JSON, but for the log, which has one compact entry per line."""
    if parcel.campaign is None:
        record = _record(CharacterFile, parcel, parcel.characters[0])
    else:
        members = tuple(_record(Member, parcel, member) for member in parcel.characters)
        record = _record(CampaignFile, parcel, parcel.campaign, characters=members, log=())
    content = msgspec.json.format(msgspec.json.encode(record), indent=2) + b"\n"
    lines: list[bytes] = []
    for entry in parcel.log:
        progress(len(lines), len(parcel.log))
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
