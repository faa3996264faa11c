"""Cuts the edits of one field into the steps that Undo and History go back by."""

from msgspec.structs import replace

from core.model.changes import Change
from core.model.documents import new_id
from core.model.prose.texts import erases_text
from core.storage.transactions import Write

PAUSE = 2.0


class TypingSteps:
    """A run lasts until a pause, another change, or leaving the field. In a run, an erasure starts a step."""

    def __init__(self) -> None:
        self._field = self._run = ""
        self._step = 0
        self._at = 0.0
        self._only_erased = False

    def end_run(self) -> None:
        self._field = ""

    def placed(self, write: Write) -> Change:
        """The write's change. If it is typing, it merges only with the rest of its step."""
        change = write.change
        if change.happened or not change.merge:
            self.end_run()
            return change
        erased = any(erases_text(before, after) for before, after in write.documents.values())
        only_erased = erased and not any(erases_text(new, old) for old, new in write.documents.values())
        if change.merge != self._field or not 0 <= write.at - self._at < PAUSE:
            self._field, self._run = change.merge, new_id()
        # Backspace held down is one step.
        elif erased and not (only_erased and self._only_erased):
            self._step += 1
        self._at, self._only_erased = write.at, only_erased
        return replace(change, merge=f"{self._run}/{self._step}")
