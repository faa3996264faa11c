"""Gathers a character or a campaign from the library, and writes it as a file."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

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
from core.exchange.cartable.lineage import Lineage, packed
from core.exchange.cartable.parts import CONTENTS, PARTS, contents_part, parts_of
from core.exchange.cartable.pictures import encode_picture
from core.model.changes import Key
from core.model.documents import AnyCampaign, AnyCharacter, Character, shown_name
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, EDITED_KINDS, ENTRY
from core.model.log_entry import AnyEntry
from core.model.shared_versions import SharedVersion
from core.model.text import DisplayText, excerpt, join, tr, trn
from core.model.values import Stored
from core.play.roster import named
from core.storage.errors import Damaged, LibraryError, Unreadable
from core.storage.library import LogScope
from core.workspace import Workspace


def ancestry_of(workspace: Workspace, character: AnyCharacter) -> Ancestry:
    """Unknown if the library cannot be read: a sheet that is in memory can always be exported."""
    with suppress(LibraryError):
        earlier = (one.document for one in workspace.library.history(CHARACTER, character.id))
        versions = (
            character,
            *(one for one in earlier if CHARACTER.holds(one) and one.game == character.game),
        )
        # This version too: it is the ancestor of whatever another program makes of the file.
        line = without_repeats(map(fingerprint, versions))
        return Ancestry(workspace.updated(CHARACTER, character.id), line[:MAX_ANCESTORS])
    return Ancestry()


def campaign_time(workspace: Workspace, campaign_id: str) -> float:
    """When it was last played, or it or one of its characters last changed. 0 if that cannot be read."""
    with suppress(Damaged):
        played = [entry.at for entry in workspace.log(LogScope(campaign_id), limit=1)]
        changed = [workspace.updated(CHARACTER, header.id) for header in workspace.members(campaign_id)]
        return max([workspace.updated(CAMPAIGN, campaign_id), *played, *changed])
    return 0


def owned_ids(workspace: Workspace, campaign_id: str) -> list[str]:
    """Of the documents that go out with a campaign, be they unreadable."""
    kinds = (EDITED_KINDS[name] for name in PARTS if name != CAMPAIGN.name)
    return [header.id for kind in kinds for header in workspace.owned(kind, campaign_id)]


def pictures_of(workspace: Workspace, characters: tuple[AnyCharacter, ...]) -> dict[str, bytes]:
    return {one.portrait: image for one in characters if (image := workspace.picture(one.portrait))}


def _completed(workspace: Workspace, contents: FileContents, progress: Progress) -> FileContents:
    """With its pictures and ancestry. The library notes each version that goes out, to know it again."""
    notes = list(contents.notes)
    pictures: dict[str, bytes] = {}
    ancestries: dict[tuple[str, str], Ancestry] = {}
    new: dict[Key, list[SharedVersion]] = {}
    for document in contents.documents:
        progress(len(ancestries), len(contents.documents))
        key, parts = (document.kind, document.id), parts_of(document, contents.campaign is not None)
        if isinstance(document, Character):
            ancestry = ancestry_of(workspace, document)
            try:
                pictures |= pictures_of(workspace, (document,))
            except Damaged:
                notes.append(
                    tr("Left out: {reason}", reason=_damaged(join((named(document), tr("Portrait")), ", ")))
                )
        else:
            ancestry = Ancestry(campaign_time(workspace, document.id))
            parts[CONTENTS] = contents_part(owned_ids(workspace, document.id), contents.log)
        with suppress(LibraryError):
            stored = workspace.library.shared_versions(key)
            heads = [Lineage(part, stored).extend(fields) for part, fields in parts.items()]
            new[key] = [head for head in heads if head not in stored]
            ancestry = replace(ancestry, versions=(*(one for one in stored if one.part in parts), *new[key]))
        ancestries[key] = ancestry
    # A library that is read-only or locked still exports: the file itself lists its version.
    with suppress(LibraryError):
        workspace.library.add_shared_versions(new)
    return replace(contents, pictures=pictures, ancestries=ancestries, notes=tuple(notes))


def _damaged(name: DisplayText) -> DisplayText:
    return tr("“{name}” lies in a damaged part of the library.", name=name)


def character_contents(workspace: Workspace, character: AnyCharacter) -> FileContents:
    return _completed(workspace, FileContents(characters=(character,)), ignore_progress)


def readable_members(
    workspace: Workspace, campaign_id: str, notes: list[DisplayText]
) -> tuple[AnyCharacter, ...]:
    members = []
    for header in workspace.members(campaign_id):
        try:
            members.append(workspace.character(header.id))
        except Unreadable as unreadable:
            notes.append(tr("Left out: {reason}", reason=unreadable.reason))
        except Damaged:
            notes.append(tr("Left out: {reason}", reason=_damaged(excerpt(shown_name(header.name)))))
    return tuple(members)


def campaign_contents(
    workspace: Workspace, campaign: AnyCampaign, progress: Progress = ignore_progress
) -> FileContents:
    notes: list[DisplayText] = []
    with workspace.library.salvaging():
        members = readable_members(workspace, campaign.id, notes)
        log = full_log(workspace, LogScope(campaign.id), notes, progress)
        contents = FileContents(campaign=campaign, characters=members, log=log, notes=tuple(notes))
        return _completed(workspace, contents, progress)


def full_log(
    workspace: Workspace, scope: LogScope, notes: list[DisplayText], progress: Progress = ignore_progress
) -> tuple[AnyEntry, ...]:
    """Oldest first. What cannot be read is counted in `notes`; a locked library is refused."""
    stored, lost = workspace.library.readable_log(scope, progress)
    if lost:
        notes.append(
            trn(
                "Left out: {n} log entry that cannot be read.",
                "Left out: {n} log entries that cannot be read.",
                lost,
            )
        )
    entries = {entry.id: entry for entry in stored}
    entries |= {entry.id: entry for entry in workspace.unsaved(ENTRY) if scope.holds(entry)}
    return tuple(sorted(entries.values(), key=lambda entry: (entry.at, entry.id)))


def _record(
    kind: type[Stored],
    contents: FileContents,
    document: AnyCharacter | AnyCampaign,
    **more: tuple[Stored, ...],
) -> Stored:
    ancestry = contents.ancestry(document)
    values = msgspec.structs.asdict(document) | {"format": FORMAT, "version": VERSION}
    values |= {"updated": ancestry.updated, "ancestors": ancestry.ancestors, **more}
    values["lineage"] = packed(ancestry.versions)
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
