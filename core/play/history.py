"""A character's earlier versions: when, what changed, and going back to one."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.change import Change, patches_between
from core.differences import Difference, differences
from core.documents import Character
from core.errors import Refusal
from core.library import recovery
from core.library.problems import Unreadable
from core.library.store import Snapshot
from core.library.versions import CONTENT, same_content
from core.play.roster import named
from core.text import Words, excerpt, join, tr, trc
from core.workspace import Workspace

_SHORT_TEXT = 30
_CAUSES = {
    "create": trc("history", "Created"),
    "edit": trc("history", "Edit"),
    "roll": trc("history", "Roll"),
    "event": trc("history", "Event"),
    "import": trc("history", "Import"),
    "restore": trc("history", "Restore"),
    "undo": trc("history", "Undo"),
    "redo": trc("history", "Redo"),
    "found": trc("history", "Found in the library"),
    "backup": trc("history", "From a backup"),
}


class Version(Struct, frozen=True):
    snapshot: Snapshot
    # The version before it, if the history has one.
    earlier: Character[Any] | None = None
    # Its portrait, where that comes from a backup.
    image: bytes | None = None

    @property
    def at(self) -> float:
        return self.snapshot.at

    @property
    def cause(self) -> Words:
        return _CAUSES.get(self.snapshot.cause, _CAUSES["edit"])

    def changes(self) -> list[Difference]:
        """Since the version before. Slow enough to be asked only of what is on screen."""
        return differences(self.earlier, _as_then(self.earlier, self)) if self.earlier else []

    def summary(self) -> Words:
        return join(map(_summary, self.changes()))


def shared_ends(one: str, other: str) -> tuple[int, int]:
    """How many characters two texts have in common at the start, and then at the end."""

    def shared(left: str, right: str) -> int:
        pairs = enumerate(zip(left, right, strict=False))
        return next((index for index, pair in pairs if pair[0] != pair[1]), min(len(left), len(right)))

    start = shared(one, other)
    return start, shared(one[start:][::-1], other[start:][::-1])


def _summary(change: Difference) -> Words:
    """A long text is told by what was written and erased: its first words seldom change."""
    old, new = change.patch.before, change.patch.after
    if (old, new) != (change.before, change.after) or max(len(old), len(new)) <= _SHORT_TEXT:
        return change.summary
    start, end = shared_ends(old, new)
    parts = (("+", new[start : len(new) - end]), ("−", old[start : len(old) - end]))
    told = join((f"{sign}\u00a0{excerpt(words)}" for sign, words in parts if words.strip()), ", ")
    return tr("{field}: {change}", field=change.label, change=told) if told else change.label


def _as_then(character: Character[Any], version: Version) -> Character[Any]:
    """The character in its present place, with what the version held."""
    return replace(character, **{name: getattr(version.snapshot.character, name) for name in CONTENT})


def _readable(workspace: Workspace, character_id: str) -> Character[Any] | None:
    try:
        return workspace.character(character_id)
    except Unreadable:
        return None


def versions(workspace: Workspace, character_id: str) -> list[Version]:
    """Newest first. For a character that cannot be read, backups are searched too."""
    snapshots = workspace.library.history(character_id)
    older = [snapshot.character for snapshot in snapshots[1:]]
    found = [
        Version(snapshot, earlier if earlier and earlier.game == snapshot.character.game else None)
        for snapshot, earlier in zip(snapshots, [*older, None], strict=False)
    ]
    if _readable(workspace, character_id) is None:
        for snapshot, image in recovery.copies_of(workspace.library.folder, character_id):
            if not any(same_content(snapshot.character, one.snapshot.character) for one in found):
                found.append(Version(snapshot, image=image))
        found.sort(key=lambda version: -version.at)
    return found


def is_current(workspace: Workspace, version: Version) -> bool:
    then = version.snapshot.character
    return same_content(_readable(workspace, then.id), then)


def preview(workspace: Workspace, version: Version) -> list[Difference]:
    """What restoring would change; nothing can be said of a character that cannot be read."""
    now = _readable(workspace, version.snapshot.character.id)
    return differences(now, _restored(now, version)) if now else []


def _restored(now: Character[Any], version: Version) -> Character[Any]:
    if now.game != version.snapshot.character.game:
        raise Refusal(tr("This version belongs to another game."))
    return _as_then(now, version)


def restore(workspace: Workspace, version: Version) -> None:
    """The character keeps its place, and its campaign and the log stay as they are."""
    then = version.snapshot.character
    portraits = {then.portrait: version.image} if version.image else {}
    label = tr("Restore an earlier version of {name}", name=named(then))
    if now := _readable(workspace, then.id):
        patches = patches_between(now, _restored(now, version))
        workspace.apply(Change(label, patches, portraits=portraits, cause="restore"))
    else:
        head = workspace.library.head("character", then.id)
        mended = replace(then, campaign=head.campaign, deleted=head.deleted) if head else then
        workspace.mend(mended, Change(label, (), portraits=portraits, cause="restore"))
