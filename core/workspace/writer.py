"""Validates, stores and announces every change, and keeps what Undo needs."""

import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from core.model.changes import Change, Key, Patch
from core.model.documents import Document, EditedDocument, shown_name
from core.model.errors import Refusal
from core.model.kinds import ENTRY, KINDS, DocumentKind, is_edited
from core.model.progress import Progress, counted, ignore_progress
from core.model.text import DisplayText, excerpt, tr
from core.model.values import plain
from core.storage.codec import PatchMismatch, patched, to_document
from core.storage.errors import LibraryError, Missing
from core.storage.library import Library
from core.storage.links_table import Swap
from core.storage.transactions import Write
from core.workspace.reader import WorkspaceReader
from core.workspace.typing_steps import TypingSteps
from core.workspace.undo import UndoStack


class ChangeNotice(Struct, frozen=True):
    """What listeners hear. With no patch, only the state of saving has changed."""

    patches: tuple[Patch, ...] = ()
    # Anything may have changed, because another program wrote, or documents came or went in bulk.
    everything: bool = False
    message: DisplayText = ""

    def touches(self, kind: DocumentKind[Document], document_id: str | None = None) -> bool:
        return self.everything or any(
            patch.kind == kind.name and document_id in (None, patch.id) for patch in self.patches
        )


def _conflict_message(documents: list[Document]) -> DisplayText:
    for document in filter(is_edited, documents):
        return tr(
            "Another program changed “{name}” at the same moment. Your edit was kept; "
            "the other version is in the history.",
            name=excerpt(shown_name(document.name)),
        )
    same_thing = tr("Another program changed the same thing at the same moment. Your edit was kept.")
    return same_thing if documents else ""


class Workspace(WorkspaceReader):
    def __init__(self, library: Library, clock: Callable[[], float] = time.time) -> None:
        super().__init__(library)
        self.stack = UndoStack()
        # Why the last write failed, for as long as it waits in the queue; or that the file is gone.
        self.problem: LibraryError | None = None
        self.typing = TypingSteps()
        self.clock = clock
        self._last_moment = 0.0
        self._listeners: list[Callable[[ChangeNotice], None]] = []

    def now(self) -> float:
        """Never the same twice, so that what happens in one run keeps its order."""
        self._last_moment = max(self.clock(), self._last_moment + 1e-3)
        return self._last_moment

    def subscribe(self, listener: Callable[[ChangeNotice], None]) -> None:
        self._listeners.append(listener)

    def unsubscribe(self, listener: Callable[[ChangeNotice], None]) -> None:
        with suppress(ValueError):
            self._listeners.remove(listener)

    def _notify_listeners(self, notice: ChangeNotice) -> None:
        for listener in list(self._listeners):
            if listener in self._listeners:
                listener(notice)

    # Changing.

    def apply(self, change: Change, progress: Progress | None = None) -> None:
        """Checks the change, then updates memory, the library and listeners.

        A refusal changes nothing, and neither does a `progress` that raises to cancel.
        """
        if not change.is_empty:
            write = self._checked(change, progress)
            write = replace(write, change=self.typing.placed(write))
            message = self._store_or_queue(write, progress)
            self.stack.record(write.change)
            self._announce(write.change, message)

    def take_in(self, change: Change, links: Sequence[Swap], progress: Progress | None = None) -> None:
        """Stores another library's change and those links together. It is never queued, nor undone."""
        if not self.flush() and self.problem:
            raise self.problem
        write = self._checked(change, progress)
        message = _conflict_message(self.library.write([write], progress, links))
        self._remember(write)
        self.stack.make_way_for(change.patches)
        self._announce(change, message)

    def _announce(self, change: Change, message: DisplayText) -> None:
        in_bulk = bool(change.added or change.removed)
        if in_bulk and self.saved:
            # A long log does not stay in memory.
            self._forget()
        self._notify_listeners(ChangeNotice(change.patches, in_bulk, message))

    def adopt(self, change: Change) -> None:
        """Makes undoable here a change that another workspace has written, and reads everything again."""
        if not change.is_empty:
            self.typing.end_run()
            self.stack.record(change)
        self._reload_when_saved()

    def adopt_stack(self, stack: UndoStack) -> None:
        """For when another workspace has undone or redone a step, on a copy of the stack."""
        self.typing.end_run()
        self.stack.done[:], self.stack.undone[:] = stack.done, stack.undone
        self._reload_when_saved()

    def replace_unreadable(self, document: EditedDocument, change: Change) -> None:
        """Replaces an unreadable document. Its bytes go to the history: no patch could bring them back."""
        key = (document.kind, document.id)
        self._store_or_queue(Write(change, {key: (None, document)}, self.clock()))
        self._notify_listeners(ChangeNotice(everything=True))

    def undo(self, progress: Progress | None = None) -> DisplayText:
        """Returns what was undone; empty if there was nothing. With `progress`, it is never queued."""
        return self._undo_or_redo(self.stack.done, self.stack.undone, "undo", progress)

    def redo(self, progress: Progress | None = None) -> DisplayText:
        return self._undo_or_redo(self.stack.undone, self.stack.done, "redo", progress)

    def _undo_or_redo(
        self, source: list[Change], target: list[Change], cause: str, progress: Progress | None
    ) -> DisplayText:
        if not source:
            return ""
        self.typing.end_run()
        step = source[-1]
        change = replace(step.inverse if cause == "undo" else step, cause=cause)
        try:
            write = self._checked(change, progress)
        except LibraryError:
            raise
        except Refusal:
            source.pop()
            self._notify_listeners(ChangeNotice())
            raise Refusal(
                tr("“{action}” was left as it is, because it has been changed since.", action=step.label)
            ) from None
        if progress:
            overruled = self.library.write([*self._queue, write], progress)
            self._queue, self.problem, message = [], None, _conflict_message(overruled)
            self._remember(write)
        else:
            message = self._store_or_queue(write)
        target.append(source.pop())
        self._announce(change, message)
        return step.label

    def _checked(self, change: Change, progress: Progress | None) -> Write:
        """Each document before and after the change. Refuses a patch that does not fit what is there."""
        self._check_free(change.added)
        documents: dict[Key, tuple[Document | None, Document | None]] = {
            (one.kind, one.id): (None, one) for one in change.added
        }
        by_document: dict[Key, list[Patch]] = {}
        for patch in change.patches:
            by_document.setdefault(patch.key, []).append(patch)
        # Checking is so much quicker than storing that it only offers to cancel.
        for key in counted(by_document, (lambda *_: progress(0, 1)) if progress else ignore_progress):
            patches = by_document[key]
            before, start = documents.get(key) or (self._before(change, patches[0]),) * 2
            data = reduce(patched, patches, plain(start))
            documents[key] = before, None if data is None else to_document(self.games, KINDS[key[0]], data)
        for one in change.removed:
            documents[one.kind, one.id] = documents.get((one.kind, one.id), (one,))[0], None
        return Write(change, documents, self.clock(), self.games)

    def _check_free(self, entries: Sequence[Document]) -> None:
        """Another program may have taken an id since the entries were compared, or their import undone."""
        with suppress(LibraryError):
            if (
                entries
                and self.library.taken(ENTRY, [one.id for one in entries]) - self._unsaved(ENTRY).keys()
            ):
                raise PatchMismatch

    def _before(self, change: Change, patch: Patch) -> Document | None:
        # A new log entry has a new id: not asking the library lets a roll go on while it is locked.
        if change.happened and patch.kind == ENTRY.name and not patch.path:
            self._open.setdefault(patch.key, None)
        try:
            return self.find_by_key(patch.key)
        except LibraryError:
            if patch.path or patch.before is not None:
                raise
            # A new document can wait in the queue like any other edit.
            return self._open.setdefault(patch.key, None)

    def _store_or_queue(self, write: Write, progress: Progress | None = None) -> DisplayText:
        """Stores or queues the write, then updates memory. Returns what the user should know of it."""
        message: DisplayText = ""
        # After a failure, retrying is left to `flush`: waiting for a lock at each key would freeze typing.
        if self.problem and not progress:
            self._queue.append(write)
        else:
            message = self._write([*self._queue, write], progress)
        self._remember(write)
        return message

    def _remember(self, write: Write) -> None:
        for key, (before, after) in write.documents.items():
            self._open[key] = after
            if key[0] != ENTRY.name:
                self._relist(before, after)

    def purge(self, keys: Collection[Key]) -> None:
        """Erases documents of the bin for good, with the undo steps that need them. It is never queued."""
        self.flush()
        if self.problem:
            raise self.problem
        left = self.stack.without(set(keys))
        self.stack.forget(self.library.purge(keys, left.pictures(), left.documents()))
        self.reload()

    # Saving.

    @property
    def saved(self) -> bool:
        return not (self._queue or self.problem)

    def _write(self, writes: list[Write], progress: Progress | None = None) -> DisplayText:
        try:
            overruled = self.library.write(writes, progress)
        except LibraryError as problem:
            self._queue, self.problem = writes, problem
            return ""
        self._queue, self.problem = [], None
        return _conflict_message(overruled)

    def flush(self) -> bool:
        """Tries the queued writes again, and says whether all is saved."""
        missing = self.library.missing()
        if self._queue:
            self._notify_listeners(ChangeNotice(message=self._write(self._queue)))
        elif missing != bool(self.problem):
            self.problem = Missing(self.library.path) if missing else None
            self._notify_listeners(ChangeNotice())
        return self.saved

    def put_back(self) -> None:
        """If the library's file was deleted while open, writes it again whole, with the edits that wait."""
        if self.library.missing():
            self.library.put_back()
        self.flush()

    def poll(self) -> None:
        """Retries failed writes and takes in other programs'. A window calls it every second or so."""
        with suppress(LibraryError):
            if self.flush() and (self.library.changed_elsewhere() or self._missed_a_read):
                self.reload()

    def start_over(self) -> None:
        """For when a backup has replaced the library. Edits that were waiting are written on top of it."""
        self.library.close()
        self.stack.clear()
        self._reload_when_saved()

    def _reload_when_saved(self) -> None:
        # Should edits still be waiting, a later `poll` does it.
        self._missed_a_read = True
        self.poll()
        if self.saved and self._missed_a_read:
            self.reload()

    def reload(self) -> None:
        """Forgets what was read. Does nothing while edits are waiting to be saved."""
        if self.saved:
            self._forget()
            self._notify_listeners(ChangeNotice(everything=True))
