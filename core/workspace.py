"""The one door: open documents, undo, and the queue of writes to the library."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from math import inf
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.change import Change, Key, Patch
from core.codec import patched, to_document
from core.documents import Campaign, Character, Head, shown_name
from core.entry import Entry
from core.errors import Refusal
from core.game import AnyTable
from core.library.problems import LibraryError, Unreadable
from core.library.store import Library, LogScope, Progress, Write, head_of
from core.library.versions import same_content
from core.library.writing import PROGRESS_STEP
from core.table import Table
from core.text import Words, excerpt, fold, tr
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


def _by_name(heads: Iterable[Head]) -> list[Head]:
    return sorted(heads, key=lambda head: (head.folded, head.id))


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
        # The campaigns that characters claim, once asked.
        self._homes: set[str] | None = None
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

    def updated(self, character_id: str) -> float:
        """When its name, portrait, sheet or notes last changed here. 0 for one who is not here."""
        for write in reversed(self._queue):
            before, after = write.documents.get(("character", character_id), (None, None))
            if after and not same_content(before, after):
                return write.at
        return self.library.updated(character_id)

    def _listed(self, kind: str, campaign_id: str | None) -> dict[str, Head]:
        if (kind, campaign_id) not in self._lists:
            stored = self.library.campaigns() if kind == "campaign" else self.library.members(campaign_id)
            heads = self._with_unsaved(kind, stored)
            self._lists[kind, campaign_id] = {
                head.id: head for head in heads if head.campaign == campaign_id and head.deleted is None
            }
        return self._lists[kind, campaign_id]

    def _with_unsaved(self, kind: str, stored: list[Head]) -> list[Head]:
        unsaved = self._unsaved(kind)
        heads = [head for head in stored if head.id not in unsaved]
        return heads + [head_of(document) for document in unsaved.values() if document]

    def _relist(self, key: Key, before: Any, after: Any) -> None:
        if before:
            self._lists.get((key[0], getattr(before, "campaign", None)), {}).pop(key[1], None)
        if after and after.deleted is None:
            head = head_of(after)
            if (key[0], head.campaign) in self._lists:
                self._lists[key[0], head.campaign][head.id] = head
            if head.campaign and self._homes is not None:
                self._homes.add(head.campaign)

    def campaigns(self) -> list[Head]:
        return _by_name(self._listed("campaign", None).values())

    def members(self, campaign_id: str | None) -> list[Head]:
        """A campaign's characters, or those who have none, by name."""
        heads = list(self._listed("character", campaign_id).values())
        if campaign_id is None:
            # An unreadable character is left as it is when its campaign is deleted, and must not vanish.
            if self._homes is None:
                unsaved = {one.campaign for one in self.unsaved("character") if one.campaign}
                self._homes = self.library.homes() | unsaved
            for lost in self._homes - self._listed("campaign", None).keys():
                heads += [replace(head, campaign=None) for head in self._listed("character", lost).values()]
        return _by_name(heads)

    def binned(self, kind: str) -> list[Head]:
        heads = self._with_unsaved(kind, self.library.binned(kind))
        return _by_name(head for head in heads if head.deleted is not None)

    def search(self, typed: str = "", limit: int = -1) -> list[Head]:
        """The characters whose name holds every word typed, whatever the accents."""
        words = fold(typed).split()[:20]
        stored = self.library.search(words, limit if limit < 0 else limit + len(self._unsaved("character")))
        campaigns = self._listed("campaign", None)
        heads = _by_name(
            head if head.campaign in campaigns else replace(head, campaign=None)
            for head in self._with_unsaved("character", stored)
            if head.deleted is None and all(word in head.folded for word in words)
        )
        return heads if limit < 0 else heads[:limit]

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
        campaign_id = self._home_of(actor) if actor else campaign_id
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

    def _home_of(self, character: Character[Any]) -> str | None:
        """Someone whose campaign is gone, or cannot be read, plays on alone."""
        with suppress(Unreadable):
            campaign = self.find("campaign", character.campaign) if character.campaign else None
            if campaign and (campaign.deleted is None or character.deleted is not None):
                return character.campaign
        return None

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

    def unsaved(self, kind: str) -> list[Any]:
        """The documents whose last change is not in the library yet."""
        return [document for document in self._unsaved(kind).values() if document]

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
            self._open.clear()
            self._lists.clear()
            self._homes = None
            self._missed_a_read = False
            self._tell(Notice(everything=True))
