"""The undo and redo stacks."""

from msgspec.structs import replace

from core.change import Change, Patch

DEPTH = 500


def _undone_mark(patch: Patch) -> Patch:
    return Patch("entry", patch.id, ("undone",), True, False)


class UndoStack:
    """Holds changes in the form in which they can be inverted and applied again."""

    def __init__(self) -> None:
        self.done: list[Change] = []
        self.undone: list[Change] = []

    def clear(self) -> None:
        self.done.clear()
        self.undone.clear()

    def record(self, change: Change) -> None:
        self.undone.clear()
        if change.happened:
            marked = (
                _undone_mark(one) if one.kind == "entry" and not one.path else one for one in change.patches
            )
            change = replace(change, patches=tuple(marked))
        if (index := self._mergeable(change)) is not None:
            change = _merged(self.done.pop(index), change)
        if change.patches:
            self.done.append(change)
        del self.done[:-DEPTH]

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
        if patch.kind == "entry" and _undone_mark(patch) in patches:
            continue
        last = patches[-1] if patches else None
        if last and (last.key, last.path) == (patch.key, patch.path):
            patch = replace(patch, before=patches.pop().before)
        if patch.before != patch.after:
            patches.append(patch)
    return replace(earlier, patches=tuple(patches))


def inverse(change: Change) -> Change:
    return replace(change, patches=tuple(patch.inverse for patch in reversed(change.patches)))
