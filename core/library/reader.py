"""The reading half of the workspace: open documents and lists, with unsaved writes as if stored."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import inf
from typing import Any

from msgspec.structs import replace

from core.change import Key
from core.documents import Campaign, Character, Head
from core.entry import Entry
from core.errors import Refusal
from core.game import AnyTable
from core.library.problems import LibraryError, Unreadable
from core.library.store import Library, LogScope, Write, head_of
from core.library.versions import same_content
from core.table import Table
from core.text import fold, tr

# A lone character can pick helpers among this many others who have no campaign.
_LONE_COMPANY = 30


def _by_name(heads: Iterable[Head]) -> list[Head]:
    return sorted(heads, key=lambda head: (head.folded, head.id))


class Reader:
    def __init__(self, library: Library) -> None:
        self.library = library
        self._queue: list[Write] = []
        self._open: dict[Key, Any] = {}
        # The campaigns, and each campaign's characters, once they have been listed.
        self._lists: dict[tuple[str, str | None], dict[str, Head]] = {}
        # The campaigns that characters claim, once asked.
        self._homes: set[str] | None = None
        self._missed_a_read = False

    def _forget(self) -> None:
        self._open.clear()
        self._lists.clear()
        self._homes = None
        self._missed_a_read = False

    def unsaved(self, kind: str) -> list[Any]:
        """The documents whose last change is not in the library yet."""
        return [document for document in self._unsaved(kind).values() if document]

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
