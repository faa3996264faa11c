"""What a player's library has sent of its own log. Each state of an entry has a number, which only rises."""

from contextlib import suppress

from msgspec.structs import replace

from core.exchange.cartable.fingerprints import derived_id
from core.exchange.cartable.parts import entry_mark
from core.model.changes import Key
from core.model.documents import LAST_MOMENT
from core.model.kinds import ENTRY
from core.model.log.entry import AnyEntry, Home
from core.model.merge.shared_versions import SharedVersion
from core.storage.errors import LibraryError
from core.workspace import Workspace

_WHOLE = "whole"


def _digest(entry: AnyEntry) -> str:
    return derived_id(replace(entry, home=None))[:12]


def as_received(entry: AnyEntry, home: Home) -> AnyEntry:
    """Notes that the GM has the entry in this state, so that it does not go back as news."""
    return replace(entry, home=replace(home, digests={_WHOLE: _digest(entry)}))


class SentEntries:
    """Kept as shared versions under the character's id, with the entry's id for their part."""

    def __init__(self, workspace: Workspace, character_id: str) -> None:
        self._workspace = workspace
        self._key: Key = (ENTRY.name, character_id)
        self.last = {one.part: one for one in workspace.library.shared_versions(self._key)}
        self._new: list[SharedVersion] = []

    def number_of(self, entry: AnyEntry) -> float:
        """That under which this state was sent or received, or else a new one."""
        last, digest = self.last.get(entry.id), _digest(entry)
        known = [(last.updated, last.skeleton)] if last else []
        known += [(entry.home.number, entry.home.digests.get(_WHOLE, ""))] if entry.home else []
        # As it was played, it is older than any other state, even when a restored library sends it late.
        first = entry.at, "" if entry_mark(entry) else digest
        number, was = max(known, key=lambda one: (one[0], one[1] == digest), default=first)
        return number if was == digest else min(max(number + 1, self._workspace.now()), LAST_MOMENT)

    def sending(self, entry: AnyEntry) -> float:
        """Its number, which `store` will record."""
        number, last = self.number_of(entry), self.last.get(entry.id)
        if last is None or last.updated != number:
            self._new.append(SharedVersion(entry.id, str(number), (), _digest(entry), updated=number))
        return number

    def store(self) -> None:
        # A library that is read-only or locked still exports.
        with suppress(LibraryError):
            self._workspace.library.add_shared_versions({self._key: self._new})
