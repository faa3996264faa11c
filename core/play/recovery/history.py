"""A document's earlier versions: when, what changed, and going back to one."""

import heapq
from functools import partial
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from core.games import Games
from core.model.changes import Change, patches_between
from core.model.documents import EditedDocument, Page
from core.model.errors import Refusal
from core.model.kinds import PAGE, EditedKind, kind_of, same_version
from core.model.prose.texts import shared_ends
from core.model.text import DisplayText, excerpt, join, tr, trc
from core.play.notebook.maps import PageNames, page_names
from core.play.recovery.restoring import without_telling_more
from core.play.roster.players_copy import has_gm_side
from core.play.roster.roster import named
from core.play.roster.title_links import keeping_links
from core.play.rulebooks import with_settled_sheets
from core.play.words.differences import Difference, differences
from core.storage import recovery
from core.storage.errors import Unreadable
from core.storage.library import StoredVersion
from core.workspace import Workspace

_SHORT_TEXT = 30
_CAUSES = {
    "create": trc("history", "Created"),
    "edit": trc("history", "Edit"),
    "roll": trc("history", "Roll"),
    "event": trc("history", "Event"),
    "import": trc("history", "Import"),
    "exchange": trc("history", "Shared folder"),
    "restore": trc("history", "Restore"),
    "undo": trc("history", "Undo"),
    "redo": trc("history", "Redo"),
    "found": trc("history", "Found in the library"),
    "backup": trc("history", "From a backup"),
}


class Version(Struct, frozen=True):
    games: Games
    names: PageNames
    snapshot: StoredVersion
    # The version before it, if the history has one.
    earlier: EditedDocument | None = None
    # Its picture, where that comes from a backup.
    image: bytes | None = None

    @property
    def at(self) -> float:
        return self.snapshot.at

    @property
    def cause(self) -> DisplayText:
        return _CAUSES.get(self.snapshot.cause, _CAUSES["edit"])

    def changes(self) -> list[Difference]:
        """Since the version before. Slow enough to be asked only of what is on screen."""
        return self.between(self.earlier, _as_then(self.earlier, self)) if self.earlier else []

    def between(self, before: EditedDocument, after: EditedDocument) -> list[Difference]:
        return differences(self.games, before, after, names=self.names)

    def summary(self) -> DisplayText:
        return join(map(_summary, self.changes()))


def _summary(change: Difference) -> DisplayText:
    """A long text is told by what was written and erased: its first words seldom change."""
    old, new = change.patch.before, change.patch.after
    if change.patch.kind == PAGE.name and change.prose:
        # Markdown is told by its words, without its marks.
        old, new = str(change.before), str(change.after)
    if not (isinstance(old, str) and isinstance(new, str)):
        return change.summary
    if (old, new) != (change.before, change.after) or max(len(old), len(new)) <= _SHORT_TEXT:
        return change.summary
    start, end = shared_ends(old, new)
    parts = (("+", new[start : len(new) - end]), ("−", old[start : len(old) - end]))
    told = join((f"{sign}\u00a0{excerpt(words)}" for sign, words in parts if words.strip()), ", ")
    return tr("{field}: {change}", field=change.label, change=told) if told else change.label


def _as_then(document: EditedDocument, version: Version) -> EditedDocument:
    """The document in its present place, with what the version held."""
    then = version.snapshot.document
    return replace(document, **{name: getattr(then, name) for name in kind_of(then).versioned})


def _readable(workspace: Workspace, kind: EditedKind, document_id: str) -> EditedDocument | None:
    try:
        return workspace.get(kind, document_id)
    except Unreadable:
        return None


def _current(workspace: Workspace, version: Version) -> EditedDocument | None:
    then = version.snapshot.document
    return _readable(workspace, kind_of(then), then.id)


def versions(workspace: Workspace, kind: EditedKind, document_id: str) -> list[Version]:
    """Newest first. For a document that cannot be read, backups are searched too."""
    snapshots = workspace.library.history(kind, document_id)
    older = [snapshot.document for snapshot in snapshots[1:]]
    version_of = partial(Version, workspace.games, page_names(workspace))
    found = [
        version_of(snapshot, earlier if earlier and earlier.game == snapshot.document.game else None)
        for snapshot, earlier in zip(snapshots, [*older, None], strict=False)
    ]
    if _readable(workspace, kind, document_id) is None:
        copies: list[Version] = []
        for snapshot, image in recovery.copies_of(
            workspace.games, workspace.library.folder, kind, document_id
        ):
            if not any(same_version(snapshot.document, one.snapshot.document) for one in (*found, *copies)):
                copies.append(version_of(snapshot, image=image))
        # Not sorted: each list is in its true order, whatever the clock said.
        found = list(heapq.merge(found, copies, key=lambda version: -version.at))
    return found


def is_current(workspace: Workspace, version: Version) -> bool:
    return same_version(_current(workspace, version), version.snapshot.document)


def would_change(workspace: Workspace, version: Version) -> bool:
    """False if the document is like that now, or differs only in what a restore keeps from players."""
    now = _current(workspace, version)
    return now is None or _restored(workspace, now, version) != now


def preview(workspace: Workspace, version: Version) -> list[Difference]:
    """What restoring would change; nothing can be said of a document that cannot be read."""
    now = _current(workspace, version)
    return version.between(now, _restored(workspace, now, version)) if now else []


def withheld(workspace: Workspace, version: Version) -> list[Difference]:
    """Where a restore stops short of the version, so that players learn nothing by it."""
    now = _current(workspace, version)
    return version.between(_restored(workspace, now, version), _as_then(now, version)) if now else []


def _restored(workspace: Workspace, now: EditedDocument, version: Version) -> EditedDocument:
    if now.game != version.snapshot.document.game:
        raise Refusal(tr("This version belongs to another game."))
    has_readers = isinstance(now, Page) and (now.campaign is None or has_gm_side(workspace, now))
    since = takewhile(lambda one: one != version.snapshot, workspace.library.history(kind_of(now), now.id))
    between = [one.document for one in since][::-1]
    return without_telling_more(now, _as_then(now, version), has_readers, between)


def restore(workspace: Workspace, version: Version) -> None:
    """It keeps its place, and tells players no more. Other documents and the log stay as they are."""
    then = version.snapshot.document
    kind = kind_of(then)
    pictures = {kind.picture_of(then): version.image} if version.image else {}
    label = tr("Restore an earlier version of {name}", name=named(then))
    if now := _current(workspace, version):
        patches = keeping_links(workspace, patches_between(now, _restored(workspace, now, version)))
        patches = with_settled_sheets(workspace, patches)
        workspace.apply(Change(label, patches, pictures=pictures, cause="restore"))
        return
    if header := workspace.library.header(kind, then.id):
        # Its row still says where it stands.
        field = next((name for name in kind.owners if getattr(then, name)), next(iter(kind.owners), None))
        then = replace(then, deleted=header.deleted, **({field: header.owner} if field else {}))
    # What has been hidden since is told by the newest version that can be read.
    newest = versions(workspace, kind, then.id)[:1]
    then = _restored(workspace, _as_then(then, newest[0]), version) if newest else then
    workspace.replace_unreadable(then, Change(label, (), pictures=pictures, cause="restore"))
