"""The one door: open documents, undo, and the queue of writes to the library."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.change import Change, Key, Patch
from core.codec import patched, to_document
from core.documents import Campaign, Character, Head
from core.entry import Entry
from core.errors import Refusal
from core.game import AnyTable
from core.library.problems import LibraryError, Unreadable
from core.library.store import Library, LogScope, Write, head_of
from core.table import Table
from core.text import Words, fold, tr
from core.undo import UndoStack, inverse
from core.values import plain

# A lone character can pick helpers among this many others who have no campaign.
_LONE_COMPANY = 30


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


class Workspace:
    def __init__(self, library: Library, clock: Callable[[], float] = time.time) -> None:
        self.library = library
        self.stack = UndoStack()
        # Why the last write failed, for as long as it waits in the queue.
        self.problem: LibraryError | None = None
        self._clock = clock
        self._last_moment = 0.0
        self._queue: list[Write] = []
        self._open: dict[Key, Any] = {}
        # The campaigns, and each campaign's characters, once they have been listed.
        self._lists: dict[tuple[str, str | None], dict[str, Head]] = {}
        self._missed_a_read = False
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

    # Reading. What waits in the queue is read as if it were stored.

    def find(self, kind: str, document_id: str) -> Any:
        """None where there is no such document. One in the bin is still found."""
        key = (kind, document_id)
        if key not in self._open:
            self._open[key] = self.library.load(kind, document_id)
        return self._open[key]

    def _existing(self, kind: str, document_id: str) -> Any:
        document = self.find(kind, document_id)
        if document is None:
            raise Refusal(tr("This is no longer in the library."))
        return document

    def character(self, character_id: str) -> Character[Any]:
        character: Character[Any] = self._existing("character", character_id)
        return character

    def campaign(self, campaign_id: str) -> Campaign[Any]:
        campaign: Campaign[Any] = self._existing("campaign", campaign_id)
        return campaign

    def entry(self, entry_id: str) -> Entry[Any, Any]:
        entry: Entry[Any, Any] = self._existing("entry", entry_id)
        return entry

    def _unsaved(self, kind: str) -> dict[str, Any]:
        return {key[1]: self._open[key] for write in self._queue for key in write.documents if key[0] == kind}

    def _listed(self, kind: str, campaign_id: str | None) -> list[Head]:
        if (kind, campaign_id) not in self._lists:
            stored = self.library.campaigns() if kind == "campaign" else self.library.members(campaign_id)
            self._lists[kind, campaign_id] = {head.id: head for head in stored}
            for document_id, document in self._unsaved(kind).items():
                self._relist(kind, document_id, document)
        return sorted(self._lists[kind, campaign_id].values(), key=lambda head: (head.folded, head.id))

    def _relist(self, kind: str, document_id: str, document: Any) -> None:
        head = head_of(document) if document and document.deleted is None else None
        for place, heads in self._lists.items():
            if head and place == (kind, head.campaign):
                heads[document_id] = head
            elif place[0] == kind:
                heads.pop(document_id, None)

    def campaigns(self) -> list[Head]:
        return self._listed("campaign", None)

    def members(self, campaign_id: str | None) -> list[Head]:
        """A campaign's characters, or those who have none, by name."""
        return self._listed("character", campaign_id)

    def search(self, typed: str = "", limit: int = -1) -> list[Head]:
        """The characters whose name holds every word typed, whatever the accents."""
        words = fold(typed).split()[:20]
        unsaved = self._unsaved("character")
        heads = [head for head in self.library.search(words, limit) if head.id not in unsaved]
        for head in (head_of(one) for one in unsaved.values() if one and one.deleted is None):
            if all(word in head.folded for word in words):
                heads.append(head)
        return sorted(heads, key=lambda head: (head.folded, head.id))

    def portrait(self, digest: str) -> bytes | None:
        for write in self._queue:
            if digest in write.change.portraits:
                return write.change.portraits[digest]
        return self.library.portrait(digest) if digest else None

    def log(
        self, scope: LogScope, before: Entry[Any, Any] | None = None, limit: int = 50
    ) -> list[Entry[Any, Any]]:
        """One page, newest first."""
        cursor = (before.at, before.id) if before else (inf, "")
        unsaved = self._unsaved("entry")
        try:
            stored = self.library.log(scope, cursor, limit + len(unsaved))
        except LibraryError:
            # Play goes on over a locked file; `poll` has the views read again when it is free.
            stored, self._missed_a_read = [], True
        entries = [entry for entry in stored if entry.id not in unsaved]
        entries += [one for one in unsaved.values() if one and scope.holds(one) and (one.at, one.id) < cursor]
        return sorted(entries, key=lambda entry: (entry.at, entry.id), reverse=True)[:limit]

    def whole_log(self, scope: LogScope) -> Iterator[Entry[Any, Any]]:
        """Newest first, read as it is consumed."""
        page = self.log(scope, limit=20)
        while page:
            yield from page
            page = self.log(scope, page[-1], 200)

    def table(self, campaign_id: str | None = None, actor_id: str | None = None) -> AnyTable:
        """The table of the actor, if there is one, or else of the campaign."""
        actor = self.character(actor_id) if actor_id else None
        campaign_id = actor.campaign if actor else campaign_id
        if campaign_id:
            ids = [head.id for head in self.members(campaign_id)]
        else:
            ids = [head.id for head in self.members(None) if actor and head.game == actor.game][
                :_LONE_COMPANY
            ]
        characters = [actor] if actor and actor.id not in ids else []
        for character_id in ids:
            with suppress(Unreadable):
                characters.append(self.character(character_id))
        return Table(self.campaign(campaign_id) if campaign_id else None, tuple(characters), actor_id)

    # Changing.

    def apply(self, change: Change) -> None:
        """Checks the change, then updates memory, the library and listeners. A refusal changes nothing."""
        if change.patches:
            self._enter(change)
            self.stack.record(change)
            self._announce(change)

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
            self._enter(change)
        except LibraryError:
            raise
        except Refusal:
            source.pop()
            self._tell(Notice())
            raise Refusal(
                tr("“{action}” was left as it is, because it has been changed since.", action=step.label)
            ) from None
        target.append(source.pop())
        self._announce(change)
        return step.label

    def _enter(self, change: Change) -> None:
        data: dict[Key, Any] = {}
        for patch in change.patches:
            if patch.key not in data:
                # A new log entry has a new id: not asking the library lets a roll go on while it is locked.
                if change.happened and patch.kind == "entry" and not patch.path:
                    self._open.setdefault(patch.key, None)
                data[patch.key] = plain(self._before(patch))
            data[patch.key] = patched(data[patch.key], patch)
        documents = {key: (self._open[key], to_document(key[0], after)) for key, after in data.items()}
        for key, (_, after) in documents.items():
            self._open[key] = after
            if key[0] != "entry":
                self._relist(*key, after)
        self._queue.append(Write(change, documents))

    def _before(self, patch: Patch) -> Any:
        try:
            return self.find(*patch.key)
        except LibraryError:
            if patch.path or patch.before is not None:
                raise
            # A new document can wait in the queue like any other edit.
            return self._open.setdefault(patch.key, None)

    def _announce(self, change: Change) -> None:
        # After a failure, retrying is left to `flush`: waiting for a lock at each key would freeze typing.
        message = "" if self.problem else self._write()
        self._tell(Notice(change.patches, message=message))

    # Saving.

    @property
    def saved(self) -> bool:
        return not self._queue

    def unsaved(self, kind: str) -> list[Any]:
        """The documents whose last change is not in the library yet."""
        return [document for document in self._unsaved(kind).values() if document]

    def _write(self) -> Words:
        try:
            overruled = self.library.write(self._queue)
        except LibraryError as problem:
            self.problem = problem
            return ""
        self._queue, self.problem = [], None
        if not overruled:
            return ""
        return tr(
            "Another program changed “{name}” at the same moment. Your edit was kept; "
            "the other version is in the history.",
            name=overruled[0],
        )

    def flush(self) -> bool:
        """Tries the queued writes again, and says whether all is saved."""
        if self._queue:
            self._tell(Notice(message=self._write()))
        return self.saved

    def poll(self) -> None:
        """Retries failed writes and takes in other programs'. A window calls it every second or so."""
        with suppress(LibraryError):
            if self.flush() and (self.library.changed_elsewhere() or self._missed_a_read):
                self.reload()

    def reload(self) -> None:
        """Forgets what was read. Does nothing while edits are waiting to be saved."""
        if self.saved:
            self._open.clear()
            self._lists.clear()
            self._missed_a_read = False
            self._tell(Notice(everything=True))
