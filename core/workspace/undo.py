"""The undo and redo stacks."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from core.model.changes import Change, Key, Patch
from core.model.kinds import ENTRY, KINDS, pictures_in
from core.model.values import Json, Path, get_in

DEPTH = 500
# A step of more patches and documents than this takes long enough to show its progress.
LONG = 2000
# So many steps each way follow another library's edits. Each may cost a merge of a long text.
_FOLLOWING = 30


def _undone_mark(patch: Patch) -> Patch:
    return Patch(ENTRY.name, patch.id, ("undone",), True, False)


def _on_top_of(patch: Patch, others: Mapping[tuple[Key, Path], Patch]) -> Patch:
    """The patch as if another library's edit of that field had come first, unless the two clash."""
    from core.model.merge.three_way import three_way  # Start-up does without it.

    other = others.get((patch.key, patch.path))
    if other is None:
        return patch
    # Under its name, which says whether a text goes by line.
    name = str(patch.path[-1])
    before, after = (
        three_way({name: other.before}, {name: value}, {name: other.after})
        for value in (patch.before, patch.after)
    )
    if before.conflicts or after.conflicts or before.value == after.value:
        return patch
    return replace(patch, before=get_in(before.value, (name,)), after=get_in(after.value, (name,)))


def _needed(change: Change) -> Iterator[tuple[str, Json]]:
    """The kind and id of each document that it touches, or names as an owner."""
    for patch in change.patches:
        yield patch.key
        for name in KINDS[patch.kind].owners:
            if patch.path == (name,):
                yield from ((name, patch.before), (name, patch.after))
    for document in change.added:
        kind = KINDS[document.kind]
        yield from ((name, kind.owner_of(document)) for name in kind.owners)


class UndoStack:
    """Holds changes in the form in which they can be inverted and applied again."""

    def __init__(self) -> None:
        self.done: list[Change] = []
        self.undone: list[Change] = []

    def clear(self) -> None:
        self.done.clear()
        self.undone.clear()

    def _patches(self) -> Iterator[Patch]:
        return (patch for change in (*self.done, *self.undone) for patch in change.patches)

    def documents(self) -> set[Key]:
        """Those that undoing or redoing could bring back or change."""
        return {patch.key for patch in self._patches()}

    def pictures(self) -> set[str]:
        """Those that undoing or redoing could put back."""
        return {digest for patch in self._patches() for digest in pictures_in(patch)}

    def without(self, gone: set[Key]) -> "UndoStack":
        """A copy, less the steps that need documents which no longer exist."""

        def stays(change: Change) -> bool:
            return gone.isdisjoint(_needed(change))

        left = UndoStack()
        left.done, left.undone = list(filter(stays, self.done)), list(filter(stays, self.undone))
        return left

    def forget(self, gone: set[Key]) -> None:
        left = self.without(gone)
        self.done[:], self.undone[:] = left.done, left.undone

    def make_way_for(self, patches: Iterable[Patch]) -> None:
        """Keeps the latest steps undoable once another library has changed other rows or lines of a field."""
        others = {(one.key, one.path): one for one in patches if isinstance(one.after, str | list)}
        for steps in (self.done, self.undone) if others else ():
            steps[-_FOLLOWING:] = [
                replace(step, patches=tuple(_on_top_of(patch, others) for patch in step.patches))
                for step in steps[-_FOLLOWING:]
            ]

    def record(self, change: Change) -> None:
        self.undone.clear()
        if change.happened:
            marked = (
                _undone_mark(one) if one.kind == ENTRY.name and not one.path else one
                for one in change.patches
            )
            change = replace(change, patches=tuple(marked))
        if not change.apart:
            change = self._with_earlier_steps(change)
        if not change.is_empty:
            self.done.append(change)
        del self.done[:-DEPTH]

    def _with_earlier_steps(self, change: Change) -> Change:
        while (index := self._mergeable(change)) is not None:
            earlier = self.done.pop(index)
            change = replace(_merged(earlier, change), apart=False)
            if not earlier.apart:
                break
        return change

    def _mergeable(self, change: Change) -> int | None:
        """Typing merges with the change just before it; a roll also reaches past edits of other fields."""
        if not change.merge:
            return None
        for index in reversed(range(len(self.done))):
            earlier = self.done[index]
            if earlier.merge == change.merge:
                since = (patch for later in self.done[index + 1 :] for patch in later.patches)
                mine = (*earlier.patches, *change.patches)
                return None if any(patch.overlaps(own) for patch in since for own in mine) else index
            if not change.happened:
                break
        return None


def _merged(earlier: Change, later: Change) -> Change:
    patches = list(earlier.patches)
    for patch in later.patches:
        # An entry that undoing only marks keeps all its faces, for the log and for redo.
        if patch.kind == ENTRY.name and _undone_mark(patch) in patches:
            continue
        last = patches[-1] if patches else None
        if last and (last.key, last.path) == (patch.key, patch.path):
            patch = replace(patch, before=patches.pop().before)
        if patch.before != patch.after:
            patches.append(patch)
    return replace(earlier, patches=tuple(patches))


def is_long(change: Change) -> bool:
    """Whether undoing or redoing it takes long enough to show its progress."""
    return len(change.patches) + len(change.added) > LONG
