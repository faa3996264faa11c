"""Gathers a character or a campaign from the library, and writes it as a file."""

from collections.abc import Iterable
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
    PageRecord,
)
from core.exchange.cartable.lineage import Lineage, packed
from core.exchange.cartable.parts import CONTENTS, contents_part, parts_of
from core.exchange.cartable.pictures import encode_picture, written_picture_id
from core.model.changes import Key
from core.model.documents import (
    AnyCampaign,
    AnyCharacter,
    Character,
    DocumentHeader,
    EditedDocument,
    Page,
    shown_name,
)
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, ENTRY, PAGE, D, DocumentKind, EditedKind, kind_of
from core.model.log_entry import AnyEntry
from core.model.pictures import clean_picture
from core.model.progress import Progress, ignore_progress
from core.model.shared_versions import SharedVersion
from core.model.text import DisplayText, excerpt, join, tr, trn
from core.model.values import Stored
from core.play.roster import named
from core.storage.errors import Damaged, LibraryError, Unavailable, Unreadable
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
    with suppress(Damaged, Unreadable):
        played = [entry.at for entry in workspace.log(LogScope(campaign_id), limit=1)]
        changed = [workspace.updated(CHARACTER, header.id) for header in workspace.members(campaign_id)]
        return max([workspace.updated(CAMPAIGN, campaign_id), *played, *changed])
    return 0


def owned_kinds(owner: EditedDocument) -> tuple[EditedKind, ...]:
    return (PAGE,) if isinstance(owner, Character) else (CHARACTER, PAGE)


def owned_ids(workspace: Workspace, owner: EditedDocument) -> list[str]:
    """Of the documents that go out with a campaign or a character, be they unreadable."""
    return [header.id for kind in owned_kinds(owner) for header in workspace.owned(kind, owner.id)]


def pictures_of(
    workspace: Workspace, documents: Iterable[EditedDocument], notes: list[DisplayText]
) -> dict[str, bytes]:
    """Those that lie in a damaged part of the library are named in `notes`."""
    pictures = {}
    for document in documents:
        digest = kind_of(document).picture_of(document)
        try:
            if image := workspace.picture(digest):
                pictures[digest] = clean_picture(image)
        except Unavailable:
            raise
        except Refusal:
            label = tr("Portrait") if isinstance(document, Character) else tr("Picture")
            notes.append(tr("Left out: {reason}", reason=_damaged(join((named(document), label), ", "))))
    return pictures


def completed(
    workspace: Workspace, contents: FileContents, progress: Progress, for_players: bool = False
) -> FileContents:
    """With its pictures and ancestry. The library notes each version that goes out, to know it again."""
    notes, documents = list(contents.notes), contents.documents
    ancestries: dict[tuple[str, str], Ancestry] = {}
    new: dict[Key, list[SharedVersion]] = {}
    for document in documents:
        progress(len(ancestries), len(documents))
        key = (document.kind, document.id)
        parts = parts_of(document, contents.campaign is not None, for_players)
        if isinstance(document, Character):
            ancestry = ancestry_of(workspace, document)
        elif isinstance(document, Page):
            ancestry = Ancestry()
        else:
            ancestry = Ancestry(campaign_time(workspace, document.id))
        with suppress(LibraryError, Unreadable):
            # A stand-in for what cannot be read is no version of it, and this raises.
            workspace.find_by_key(key)
            stored = workspace.library.shared_versions(key)
            if isinstance(document, Page):
                ancestry = Ancestry(workspace.updated(PAGE, document.id))
            elif not isinstance(document, Character):
                parts[CONTENTS] = contents_part(owned_ids(workspace, document), contents.log)
            elif (diary := owned_ids(workspace, document)) or any(one.part == CONTENTS for one in stored):
                parts[CONTENTS] = contents_part(diary, ())
            heads = [Lineage(part, stored).extend(fields) for part, fields in parts.items()]
            new[key] = [head for head in heads if head not in stored]
            ancestry = replace(ancestry, versions=(*(one for one in stored if one.part in parts), *new[key]))
        ancestries[key] = ancestry
    # A library that is read-only or locked still exports: the file itself lists its version.
    with suppress(LibraryError):
        workspace.library.add_shared_versions(new)
    pictures = pictures_of(workspace, documents, notes)
    return replace(contents, pictures=pictures, ancestries=ancestries, notes=tuple(notes))


def _damaged(name: DisplayText) -> DisplayText:
    return tr("“{name}” lies in a damaged part of the library.", name=name)


def character_contents(
    workspace: Workspace, character: AnyCharacter, private_pages: bool = False
) -> FileContents:
    """Without `private_pages`, the diary holds only the pages that are shared."""
    notes: list[DisplayText] = []
    diary = tuple(
        page for page in readable_pages(workspace, character, notes) if private_pages or page.shared
    )
    contents = FileContents(characters=(character,), pages=diary, notes=tuple(notes))
    return completed(workspace, contents, ignore_progress)


def readable_pages(
    workspace: Workspace, owner: AnyCampaign | AnyCharacter, notes: list[DisplayText]
) -> tuple[Page, ...]:
    try:
        headers = workspace.owned(PAGE, owner.id)
    except LibraryError as error:
        notes.append(
            tr("The pages of “{name}” were left out. {reason}", name=named(owner), reason=error.reason)
        )
        return ()
    pages = _readable(workspace, PAGE, headers, notes)
    return tuple(sorted(pages, key=lambda page: (page.position, page.id)))


def readable_members(
    workspace: Workspace, campaign_id: str, notes: list[DisplayText]
) -> tuple[AnyCharacter, ...]:
    return _readable(workspace, CHARACTER, workspace.members(campaign_id), notes)


def _readable(
    workspace: Workspace, kind: DocumentKind[D], headers: Iterable[DocumentHeader], notes: list[DisplayText]
) -> tuple[D, ...]:
    documents = []
    for header in headers:
        try:
            documents.append(workspace.get(kind, header.id))
        except Unreadable as unreadable:
            notes.append(tr("Left out: {reason}", reason=unreadable.reason))
        except Damaged:
            notes.append(tr("Left out: {reason}", reason=_damaged(excerpt(shown_name(header.name)))))
    return tuple(documents)


def campaign_contents(
    workspace: Workspace,
    campaign: AnyCampaign,
    progress: Progress = ignore_progress,
    private_pages: bool = True,
) -> FileContents:
    """`campaign` may be a blank stand-in for one that cannot be read. `private_pages` is about diaries."""
    notes: list[DisplayText] = []
    with workspace.library.salvaging():
        members = readable_members(workspace, campaign.id, notes)
        log = full_log(workspace, LogScope(campaign.id), notes, progress)
        pages = readable_pages(workspace, campaign, notes)
        diaries = (page for one in members for page in readable_pages(workspace, one, notes))
        pages += tuple(page for page in diaries if private_pages or page.shared)
        contents = FileContents(
            campaign=campaign, characters=members, pages=pages, log=log, notes=tuple(notes)
        )
        return completed(workspace, contents, progress)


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
    document: EditedDocument,
    **more: tuple[Stored, ...],
) -> Stored:
    ancestry = contents.ancestry(document)
    values = msgspec.structs.asdict(document) | {"format": FORMAT, "version": VERSION}
    values |= {"updated": ancestry.updated, "ancestors": ancestry.ancestors, **more}
    values["lineage"] = packed(ancestry.versions)
    if field := kind_of(document).picture:
        digest = kind_of(document).picture_of(document)
        image = contents.pictures.get(digest)
        values[field] = encode_picture(image) if image or not digest else None
        values["picture_id"] = written_picture_id(digest, image)
    if not isinstance(document, Page):
        values["pages"] = tuple(_record(PageRecord, contents, page) for page in contents.pages_of(document))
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
