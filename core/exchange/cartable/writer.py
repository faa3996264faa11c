"""Gathers a character or a campaign from the library, and writes it as a file."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, partial

import msgspec
from msgspec.structs import replace

from core.exchange.cartable.format import (
    FORMAT,
    MAX_BYTES,
    MAX_MEGABYTES,
    VERSION,
    Ancestry,
    CampaignFile,
    CharacterFile,
    FileContents,
    Member,
    PageRecord,
    RulebookRecord,
)
from core.exchange.cartable.lineage import MAX_SKELETONS, Lineage, packed, saved_versions
from core.exchange.cartable.parts import CONTENTS, REMOVED, contents_part, parts_of
from core.exchange.cartable.pictures import encode_picture, written_picture_id
from core.exchange.cartable.rules import rules_to_send, versions_named
from core.model.changes import Key
from core.model.documents import (
    AnyCampaign,
    AnyCharacter,
    Campaign,
    Character,
    DocumentHeader,
    EditedDocument,
    Page,
    Rulebook,
    shown_name,
)
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, ENTRY, PAGE, D, DocumentKind, EditedKind, kind_of
from core.model.log.entry import AnyEntry
from core.model.merge.shared_versions import ERASED, SharedVersion
from core.model.merge.thinning import by_hand, for_letter
from core.model.pictures import clean_picture
from core.model.progress import Progress, counted, ignore_progress
from core.model.text import DisplayText, excerpt, join, tr, trn
from core.model.values import Stored
from core.play.roster.roster import named
from core.storage.errors import Damaged, LibraryError, Unavailable, Unreadable
from core.storage.library import LogScope
from core.workspace import Workspace


def ancestry_of(workspace: Workspace, document: EditedDocument) -> Ancestry:
    """When it was last saved, if the library can be read. That names the version to merge it from."""
    with suppress(LibraryError):
        if not isinstance(document, Campaign):
            return Ancestry(workspace.library.updated(kind_of(document), document.id))
        return Ancestry(campaign_time(workspace, document.id))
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


def listed_ids(versions: Sequence[SharedVersion]) -> set[str]:
    """What a campaign or a character owned, by the newest of its versions."""
    skeletons = (msgspec.json.decode(head.skeleton or "{}") for head in Lineage(CONTENTS, versions).heads())
    return {one for skeleton in skeletons if isinstance(ids := skeleton.get("members"), dict) for one in ids}


def owned_ids(workspace: Workspace, owner: EditedDocument, versions: Sequence[SharedVersion]) -> set[str]:
    """What its files list, be it unreadable or left out. Leaving that list is what removes a document.

    A diary page joins the list once it is shared, and stays there if it is made private again.
    """
    ids = {header.id for kind in owned_kinds(owner) for header in workspace.owned(kind, owner.id)}
    if isinstance(owner, Character) and ids:
        ids &= listed_ids(versions) | {page.id for page in workspace.pages(owner.id) if page.shared}
    return ids


def _removed_pages(
    workspace: Workspace, author: AnyCharacter, versions: Sequence[SharedVersion]
) -> list[SharedVersion]:
    """So that the reader can tell whether a page was removed by someone who had seen its own edits."""
    # A page whose creation was undone is not in the bin.
    gone = {page_id for one in versions for page_id in listed_ids([one])}
    gone |= {header.id for header in workspace.binned(PAGE) if header.owner == author.id}
    erased, seen = {one.id: one.parents for one in versions if one.part == ERASED}, {}
    for page_id in sorted(gone - {header.id for header in workspace.owned(PAGE, author.id)}):
        stored = workspace.library.shared_versions((PAGE.name, page_id))
        if ids := [one.id for one in stored if one.skeleton] or erased.get(page_id):
            seen[page_id] = ids[-MAX_SKELETONS:]
    return [SharedVersion(REMOVED, REMOVED, (), msgspec.json.encode(seen).decode())] if seen else []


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


def is_aside(workspace: Workspace, contents: FileContents) -> bool:
    """Whether the file goes by hand, though the library also exchanges through a shared folder."""
    return not contents.in_letter and bool(workspace.library.folder_links())


def with_lineage_and_pictures(
    workspace: Workspace, contents: FileContents, progress: Progress, for_players: bool = False
) -> FileContents:
    """The contents, ready to be written. The library notes each version that goes out, to know it again."""
    notes, documents = list(contents.notes), (*contents.documents, *filter(None, (contents.rulebook,)))
    ancestries: dict[tuple[str, str], Ancestry] = {}
    new: dict[Key, list[SharedVersion]] = {}
    for document in counted(documents, progress):
        key = (document.kind, document.id)
        parts = parts_of(document, contents.campaign is not None, for_players)
        ancestry = ancestry_of(workspace, document)
        if contents.damaged and document is contents.campaign:
            continue
        with suppress(LibraryError):
            stored = workspace.library.shared_versions(key)
            if not isinstance(document, Page | Rulebook):
                owned = owned_ids(workspace, document, stored)
                if document is contents.campaign:
                    parts[CONTENTS] = contents_part(owned, contents.log)
                elif owned or any(one.part == CONTENTS for one in stored):
                    parts[CONTENTS] = contents_part(owned, ())
            stamps = cache(partial(saved_versions, workspace, document))
            versions: list[SharedVersion] = []
            for part, fields in parts.items():
                lineage = Lineage(part, stored)
                known = set(lineage.versions)
                head = lineage.extend(fields, tuple if part == CONTENTS else stamps)
                new.setdefault(key, []).extend([] if head.id in known else [head])
                listed = [*(one for one in lineage.versions.values() if one is not head), head]
                versions += for_letter(listed, stored) if contents.in_letter else listed
                new[key] += [by_hand(head)] if is_aside(workspace, contents) else []
            versions += _removed_pages(workspace, document, stored) if isinstance(document, Character) else ()
            ancestry = replace(ancestry, versions=tuple(versions))
        ancestries[key] = ancestry
    # A library that is read-only or locked still exports: the file itself lists its version.
    with suppress(LibraryError):
        workspace.library.add_shared_versions(new)
    pictures = {} if contents.in_letter else pictures_of(workspace, documents, notes)
    return replace(contents, pictures=pictures, ancestries=ancestries, notes=tuple(notes))


def _damaged(name: DisplayText) -> DisplayText:
    return tr("“{name}” lies in a damaged part of the library.", name=name)


def with_rules(workspace: Workspace, contents: FileContents) -> FileContents:
    """With the rules that its owner plays by, and each version of them that its log names."""
    rulebook = None if contents.damaged else rules_to_send(workspace, contents.holder)
    return replace(contents, rulebook=rulebook, rule_versions=versions_named(workspace.games, contents.log))


def character_contents(
    workspace: Workspace, character: AnyCharacter, private_pages: bool = False
) -> FileContents:
    """Without `private_pages`, the diary holds only the pages that are shared."""
    notes: list[DisplayText] = []
    diary = diary_of(workspace, character, notes, private_pages)
    contents = FileContents(characters=(character,), pages=diary, notes=tuple(notes))
    return with_lineage_and_pictures(workspace, with_rules(workspace, contents), ignore_progress)


def diary_of(
    workspace: Workspace, character: AnyCharacter, notes: list[DisplayText], private_pages: bool
) -> tuple[Page, ...]:
    pages = readable_pages(workspace, character, notes)
    shared = {page.id: page for page in pages if page.shared}
    if private_pages or len(shared) == len(pages):
        return pages
    # No position, chapter or pin tells of a private page.
    return tuple(
        replace(
            page,
            position=number,
            chapter=page.chapter if page.chapter in shared else None,
            pins=tuple(pin for pin in page.pins if pin.page in shared),
        )
        for number, page in enumerate(shared.values(), 1)
    )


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


def salvaged_campaign(workspace: Workspace, campaign_id: str) -> tuple[AnyCampaign, DisplayText]:
    """The campaign and "". If it cannot be read: its last readable version or a blank one, and why."""
    try:
        return workspace.campaign(campaign_id), ""
    except (Unreadable, Damaged):
        header = next((one for one in workspace.campaigns() if one.id == campaign_id), None)
        if header is None:
            raise
    name = excerpt(shown_name(header.name))
    with suppress(Damaged):
        for version in workspace.library.history(CAMPAIGN, campaign_id):
            if CAMPAIGN.holds(version.document):
                return version.document, tr(
                    "“{name}” cannot be read: its notes and clocks are those of its last readable version.",
                    name=name,
                )
    state = workspace.game_of(header).state_type()
    return Campaign(id=header.id, game=header.game, name=header.name, state=state), tr(
        "“{name}” cannot be read: its notes, its clocks and what is under way were left out.", name=name
    )


def campaign_contents(
    workspace: Workspace, campaign_id: str, secrets: bool = True, progress: Progress = ignore_progress
) -> FileContents:
    """All that can be read of it. Without `secrets`, a player's copy has no private diary page."""
    with workspace.library.salvaging():
        campaign, damage = salvaged_campaign(workspace, campaign_id)
        notes, private_pages = [damage] if damage else [], secrets or not campaign.for_players
        members = readable_members(workspace, campaign.id, notes)
        log = full_log(workspace, LogScope(campaign.id), notes, progress)
        pages = readable_pages(workspace, campaign, notes)
        pages += tuple(page for one in members for page in diary_of(workspace, one, notes, private_pages))
        contents = FileContents(
            campaign=campaign,
            characters=members,
            pages=pages,
            log=log,
            damaged=bool(damage),
            notes=tuple(notes),
        )
        return with_lineage_and_pictures(workspace, with_rules(workspace, contents), progress)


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


def _rules_record(contents: FileContents) -> RulebookRecord | msgspec.UnsetType:
    if contents.rulebook is None:
        return msgspec.UNSET
    ancestry = contents.ancestry(contents.rulebook)
    return RulebookRecord(
        rules=contents.rulebook.rules, updated=ancestry.updated, lineage=packed(ancestry.versions)
    )


def _record(
    kind: type[Stored],
    contents: FileContents,
    document: EditedDocument,
    **more: object,
) -> Stored:
    ancestry = contents.ancestry(document)
    values = msgspec.structs.asdict(document) | {"format": FORMAT, "version": VERSION}
    values |= {"updated": ancestry.updated, "ancestors": msgspec.UNSET, **more}
    values["damaged"] = contents.damaged
    values["invitation"] = contents.invitation or msgspec.UNSET
    values["lineage"] = packed(ancestry.versions, contents.in_letter)
    if field := kind_of(document).picture:
        digest = kind_of(document).picture_of(document)
        image = None if contents.in_letter else contents.pictures.get(digest)
        values[field] = encode_picture(image) if image or not digest else None
        values["picture_id"] = digest if contents.in_letter else written_picture_id(digest, image)
    if not isinstance(document, Page):
        pages = contents.pages_of(document)
        values["pages"] = tuple(_record(PageRecord, contents, page) for page in pages)
    return kind(**{name: values[name] for name in kind.__struct_fields__})


def file_record(contents: FileContents) -> Stored:
    """All of the file but its log. In a letter, records give only the id of their picture."""
    rules = {"rulebook": _rules_record(contents), "rule_versions": contents.rule_versions or msgspec.UNSET}
    if contents.campaign is None:
        log = () if contents.from_home else msgspec.UNSET
        return _record(CharacterFile, contents, contents.characters[0], log=log, **rules)
    members = tuple(_record(Member, contents, member) for member in contents.characters)
    return _record(CampaignFile, contents, contents.campaign, characters=members, log=(), **rules)


def encode(contents: FileContents, progress: Progress = ignore_progress) -> bytes:
    """Indented UTF-8 JSON, but for the log, which has one compact entry per line."""
    content = msgspec.json.format(msgspec.json.encode(file_record(contents)), indent=2) + b"\n"
    if lines := [msgspec.json.encode(entry) for entry in counted(contents.log, progress)]:
        content = b"".join((content.removesuffix(b"[]\n}\n"), b"[\n", b",\n".join(lines), b"\n  ]\n}\n"))
    if len(content) > MAX_BYTES:
        raise Refusal(
            tr(
                "This would make a file of more than {most} MB, which Cartable cannot import.",
                most=MAX_MEGABYTES,
            )
        )
    return content
