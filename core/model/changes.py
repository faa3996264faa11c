"""Patches to documents, and the Change that carries them through the workspace."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from core.model.documents import Document, KindName
from core.model.merge.shared_versions import SharedVersion
from core.model.rows import random_row_id, with_row_ids
from core.model.text import DisplayText
from core.model.values import Json, Path, Stored, own_part, plain

Key = tuple[KindName, str]
"""A document's kind and id."""


class Patch(Stored, frozen=True):
    """Values are plain JSON. At the empty path, None stands for no document."""

    kind: KindName
    id: str
    path: Path
    before: Json
    after: Json

    @property
    def key(self) -> Key:
        return self.kind, self.id

    @property
    def inverse(self) -> "Patch":
        return Patch(self.kind, self.id, self.path, self.after, self.before)

    def overlaps(self, other: "Patch") -> bool:
        shared = min(len(self.path), len(other.path))
        return self.key == other.key and self.path[:shared] == other.path[:shared]


class Change(Struct, frozen=True):
    """One thing that a user did: applied, stored and undone as a whole."""

    label: DisplayText
    patches: tuple[Patch, ...]
    # Changes that share a key are undone together: a burst of typing, the steps of one roll.
    # The workspace gives typing a key "run/step" in place of its field's: see `TypingSteps`.
    merge: str = ""
    # The log entries that it adds are things that happened: undoing marks them instead of removing them.
    happened: bool = False
    # New images, by their SHA-256.
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    # A stable id for the documents' history: "edit", "roll", "event", "import", "restore", "undo"…
    cause: str = "edit"
    # Undone alone, until a later change with its key takes it in: a roll's step that threw no dice.
    apart: bool = False
    # What an import adds to the versions that its documents descend from. Undoing it forgets them.
    shared: Mapping[Key, tuple[SharedVersion, ...]] = field(default_factory=dict)
    # New log entries, already checked, inserted before its patches. A log can be too long for patches.
    added: tuple[Document, ...] = ()
    # Entries that it deletes after its patches: the inverse of `added`.
    removed: tuple[Document, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.patches or self.added or self.removed)

    @property
    def inverse(self) -> "Change":
        patches = tuple(patch.inverse for patch in reversed(self.patches))
        return replace(self, patches=patches, added=self.removed, removed=self.added)


def _differing(before: Json, after: Json, path: Path) -> Iterator[tuple[Path, Json, Json]]:
    # 1 for all the added fields, 2 for one of them, 3 for its value: a patch of its own, even the first.
    own_depth = len(own_part((*path, "")))
    if own_depth in (1, 2) and isinstance(old := before or {}, dict) and isinstance(new := after or {}, dict):
        for key in old | new:
            yield from _differing(old.get(key), new.get(key), (*path, key))
    # A list is one value: an index would point at another row once a row is added.
    elif (
        not own_depth
        and isinstance(before, dict)
        and isinstance(after, dict)
        and before.keys() == after.keys()
    ):
        for key in before:
            yield from _differing(before[key], after[key], (*path, key))
    elif before != after:
        yield path, before, after


def patches_between(before: Document | None, after: Document | None) -> tuple[Patch, ...]:
    """The smallest patches that turn one document into the other. Either may be None.

    Each new row of `after` gets its id here.
    """
    named = after or before
    if named is None or before == after:
        return ()
    after = with_row_ids(after, random_row_id)
    return tuple(Patch(named.kind, named.id, *found) for found in _differing(plain(before), plain(after), ()))


def patches_of(pairs: Iterable[tuple[Document | None, Document | None]]) -> tuple[Patch, ...]:
    return tuple(patch for before, after in pairs for patch in patches_between(before, after))
