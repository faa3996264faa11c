"""The one door: open documents, undo, and the queue of writes to the library."""

import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.change import Change, Key, Patch
from core.codec import patched, to_document
from core.documents import Character, shown_name
from core.errors import Refusal
from core.library.problems import LibraryError
from core.library.reader import Reader
from core.library.store import Library, Progress, Write
from core.library.writing import PROGRESS_STEP
from core.text import Words, excerpt, tr
from core.undo import UndoStack, inverse
from core.values import plain


class Notice(Struct, frozen=True):
    """What listeners hear. With no patch, only the state of saving has changed."""

    patches: tuple[Patch, ...] = ()
    # Anything may have changed, because another program wrote.
    everything: bool = False
    message: Words = ""

    def touches(self, kind: str, document_id: str | None = None) -> bool:
        return self.everything or any(
            patch.kind == kind and document_id in (None, patch.id) for patch in self.patches
        )


def _overruling(documents: list[Any]) -> Words:
    for document in documents:
        if document.kind == "character":
            return tr(
                "Another program changed “{name}” at the same moment. Your edit was kept; "
                "the other version is in the history.",
                name=excerpt(shown_name(document.name)),
            )
    return (
        tr("Another program changed the same thing at the same moment. Your edit was kept.")
        if documents
        else ""
    )


class Workspace(Reader):
    def __init__(self, library: Library, clock: Callable[[], float] = time.time) -> None:
        super().__init__(library)
        self.stack = UndoStack()
        # Why the last write failed, for as long as it waits in the queue.
        self.problem: LibraryError | None = None
        self._clock = clock
        self._last_moment = 0.0
        self._listeners: list[Callable[[Notice], None]] = []

    def now(self) -> float:
        """Never the same twice, so that log entries keep their order."""
        self._last_moment = max(self._clock(), self._last_moment + 1e-3)
        return self._last_moment

    def subscribe(self, listener: Callable[[Notice], None]) -> None:
        self._listeners.append(listener)

    def unsubscribe(self, listener: Callable[[Notice], None]) -> None:
        with suppress(ValueError):
            self._listeners.remove(listener)

    def _tell(self, notice: Notice) -> None:
        for listener in list(self._listeners):
            if listener in self._listeners:
                listener(notice)

    # Changing.

    def apply(self, change: Change, progress: Progress | None = None) -> None:
        """Checks the change, then updates memory, the library and listeners.

        A refusal changes nothing, and neither does a `progress` that raises to cancel.
        """
        if change.patches:
            write = self._checked(change, progress and (lambda done, total: progress(done, 2 * total)))
            message = self._enter(write, progress and (lambda done, total: progress(total + done, 2 * total)))
            self.stack.record(change)
            self._tell(Notice(change.patches, message=message))

    def adopt(self, change: Change) -> None:
        """Makes undoable here a change that another workspace has written, and reads everything again."""
        if change.patches:
            self.stack.record(change)
        self._catch_up()

    def mend(self, character: Character[Any], change: Change) -> None:
        """Replaces an unreadable character. Its bytes go to the history: no patch could bring them back."""
        key = ("character", character.id)
        self._enter(Write(change, {key: (None, character)}, self._clock()))
        self._tell(Notice(everything=True))

    def undo(self) -> Words:
        """Returns what was undone; empty if there was nothing."""
        return self._travel(self.stack.done, self.stack.undone, "undo")

    def redo(self) -> Words:
        return self._travel(self.stack.undone, self.stack.done, "redo")

    def _travel(self, source: list[Change], target: list[Change], cause: str) -> Words:
        if not source:
            return ""
        step = source[-1]
        change = replace(inverse(step) if cause == "undo" else step, cause=cause)
        try:
            write = self._checked(change)
        except LibraryError:
            raise
        except Refusal:
            source.pop()
            self._tell(Notice())
            raise Refusal(
                tr("“{action}” was left as it is, because it has been changed since.", action=step.label)
            ) from None
        message = self._enter(write)
        target.append(source.pop())
        self._tell(Notice(change.patches, message=message))
        return step.label

    def _checked(self, change: Change, progress: Progress | None = None) -> Write:
        created = [patch.id for patch in change.patches if patch.kind == "entry" and patch.before is None]
        if len(created) > PROGRESS_STEP:
            with suppress(LibraryError):
                for entry_id in self.library.absent("entry", created):
                    self._open.setdefault(("entry", entry_id), None)
        data: dict[Key, Any] = {}
        documents: dict[Key, tuple[Any, Any]] = {}
        last = {patch.key: index for index, patch in enumerate(change.patches)}
        for index, patch in enumerate(change.patches):
            if progress and index % PROGRESS_STEP == 0:
                progress(index, len(change.patches))
            key = patch.key
            if key not in data:
                # A new log entry has a new id: not asking the library lets a roll go on while it is locked.
                if change.happened and patch.kind == "entry" and not patch.path:
                    self._open.setdefault(key, None)
                data[key] = plain(self._before(patch))
            data[key] = patched(data[key], patch)
            if index == last[key]:
                documents[key] = (self._open[key], to_document(patch.kind, data.pop(key)))
        return Write(change, documents, self._clock())

    def _before(self, patch: Patch) -> Any:
        try:
            return self.find(*patch.key)
        except LibraryError:
            if patch.path or patch.before is not None:
                raise
            # A new document can wait in the queue like any other edit.
            return self._open.setdefault(patch.key, None)

    def _enter(self, write: Write, progress: Progress | None = None) -> Words:
        """Stores or queues the write, then updates memory. Returns what the user should know of it."""
        message: Words = ""
        # After a failure, retrying is left to `flush`: waiting for a lock at each key would freeze typing.
        if self.problem and not progress:
            self._queue.append(write)
        else:
            message = self._write([*self._queue, write], progress)
        for key, (before, after) in write.documents.items():
            self._open[key] = after
            if key[0] != "entry":
                self._relist(key, before, after)
        return message

    def purge(self, keys: Collection[Key]) -> None:
        """Erases documents of the bin for good, with the undo steps that need them. It is never queued."""
        self.flush()
        if self.problem:
            raise self.problem
        left = self.stack.without(set(keys))
        self.stack.forget(self.library.purge(keys, left.portraits(), left.characters()))
        self.reload()

    # Saving.

    @property
    def saved(self) -> bool:
        return not self._queue

    def _write(self, writes: list[Write], progress: Progress | None = None) -> Words:
        try:
            overruled = self.library.write(writes, progress)
        except LibraryError as problem:
            self._queue, self.problem = writes, problem
            return ""
        self._queue, self.problem = [], None
        return _overruling(overruled)

    def flush(self) -> bool:
        """Tries the queued writes again, and says whether all is saved."""
        if self._queue:
            self._tell(Notice(message=self._write(self._queue)))
        return self.saved

    def poll(self) -> None:
        """Retries failed writes and takes in other programs'. A window calls it every second or so."""
        with suppress(LibraryError):
            if self.flush() and (self.library.changed_elsewhere() or self._missed_a_read):
                self.reload()

    def start_over(self) -> None:
        """For when a backup has replaced the library. Edits that were waiting are written on top of it."""
        self.library.close()
        self.stack.clear()
        self._catch_up()

    def _catch_up(self) -> None:
        # Should edits still be waiting, a later `poll` does it.
        self._missed_a_read = True
        self.poll()
        if self.saved and self._missed_a_read:
            self.reload()

    def reload(self) -> None:
        """Forgets what was read. Does nothing while edits are waiting to be saved."""
        if self.saved:
            self._forget()
            self._tell(Notice(everything=True))
