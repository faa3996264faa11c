"""The reading half of the workspace: open documents and lists, with unsaved writes as if stored."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import inf
from operator import attrgetter

from msgspec.structs import asdict, replace

from core.games import OfAGame
from core.model.changes import Key, Patch
from core.model.definition import OWN_GAME, Definition
from core.model.documents import (
    AnyCampaign,
    AnyCharacter,
    Campaign,
    Character,
    Document,
    DocumentHeader,
    ListedPage,
    Page,
    Rulebook,
)
from core.model.errors import Refusal
from core.model.kinds import (
    CAMPAIGN,
    CHARACTER,
    ENTRY,
    KINDS,
    PAGE,
    RULEBOOK,
    D,
    DocumentKind,
    EditedKind,
    is_edited,
    same_version,
)
from core.model.log.entry import AnyEntry
from core.model.prose.typed_text import natural_key
from core.model.text import fold, tr
from core.model.values import Json, plain
from core.rules.game import AnyGame, AnyTable
from core.rules.table import Table
from core.storage.codec import patched, to_document
from core.storage.errors import LibraryError, Unavailable, Unreadable
from core.storage.library import Library, LogScope
from core.storage.transactions import Write, header_of

# A lone character can pick helpers among this many others who have no campaign.
_MOST_LONE_HELPERS = 30
_PAGE_ORDER = attrgetter("position", "id")


def _by_name(headers: Iterable[DocumentHeader]) -> list[DocumentHeader]:
    return sorted(headers, key=lambda header: (natural_key(header.folded), header.id))


class WorkspaceReader:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.games = library.games.playing_by(self._definition_of)
        self._queue: list[Write] = []
        self._forget()

    def foreseeing(self, patches: Iterable[Patch]) -> "WorkspaceReader":
        """Finds characters, campaigns and rules as those patches would leave them. It is not for lists."""
        data: dict[Key, Json] = {}
        for patch in patches:
            if patch.kind in (CHARACTER.name, CAMPAIGN.name, RULEBOOK.name):
                start = data.get(patch.key) or plain(self.find_by_key(patch.key)) if patch.path else None
                data[patch.key] = patched(start, patch) if patch.path else patch.after
        future = WorkspaceReader(self.library)
        future._open = self._open | {
            key: to_document(self.games, KINDS[key[0]], one) if one else None for key, one in data.items()
        }
        return future

    def game_of(self, document: OfAGame) -> AnyGame:
        """The game as that character, campaign, page or entry plays it."""
        return self.games.of(document)

    def game_at(self, game_id: str, campaign_id: str | None, character_id: str | None = None) -> AnyGame:
        """The game as that character or else that campaign plays it. With neither, as its book has it."""
        player = self.find(CHARACTER, character_id) if character_id else None
        owner = player or (self.find(CAMPAIGN, campaign_id) if campaign_id else None)
        return self.game_of(owner) if owner and owner.game == game_id else self.games[game_id]

    def game_listed(self, kind: EditedKind, document_id: str, game_id: str) -> AnyGame | None:
        """For a row's title and colour. Only a table's own game needs the document to be read."""
        if game_id == OWN_GAME:
            with suppress(Refusal):
                return self.game_of(self.get(kind, document_id))
        return self.games.get(game_id)

    def rules_holder(self, document: OfAGame) -> AnyCampaign | AnyCharacter | None:
        """Whose rulebook the document plays by: its campaign's or, with none, the character's own."""
        if isinstance(document, Page):
            kind: EditedKind = CAMPAIGN if document.campaign else CHARACTER
            owner = self.find(kind, PAGE.owner_of(document) or "")
            return self.rules_holder(owner) if owner else None
        if isinstance(document, Character) and (campaign_id := self._campaign_of(document)):
            return self.campaign(campaign_id)
        return document if isinstance(document, Campaign | Character) else None

    def rulebook_of(self, document: OfAGame) -> Rulebook | None:
        """None for a game played by the book, as it is while its rulebook is in the bin or cannot be read."""
        holder, found = self.rules_holder(document), None
        with suppress(Unreadable):
            found = self.find(RULEBOOK, holder.rulebook) if holder and holder.rulebook else None
        return found if found and found.deleted is None and found.game == document.game else None

    def _definition_of(self, document: OfAGame) -> Definition | None:
        rulebook = document if isinstance(document, Rulebook) else self.rulebook_of(document)
        definition, holder = rulebook.rules if rulebook else None, self.rules_holder(document)
        if isinstance(holder, Campaign) and (keys := self.games[holder.game].figures_in_state):
            blank, state = asdict(type(holder.state)()), asdict(holder.state)
            if former := {key: state[key] for key in keys if state[key] != blank[key]}:
                definition = definition or Definition(id=holder.game, based_on=holder.game)
                return replace(definition, figures=former | definition.figures)
        return definition

    def _forget(self) -> None:
        """Starts again with nothing read. `_relist` keeps the lists in step with each change."""
        self._open: dict[Key, Document | None] = {}
        # By kind and owner, once they have been listed.
        self._lists: dict[tuple[str, str | None], dict[str, DocumentHeader]] = {}
        # By owner and id, once they have been listed.
        self._listed_pages: dict[str | None, dict[str, ListedPage]] = {}
        # By id. A page that is in `_open` is taken from there instead.
        self._without_texts: dict[str, Page] = {}
        # The owners whose pages have all been read once.
        self._read_owners: set[str] = set()
        # The campaigns that characters claim, once asked.
        self._claimed: set[str] | None = None
        # The words and the characters found, until a document changes.
        self._last_search: tuple[list[str], list[DocumentHeader]] = [], []
        # Something was shown without the library, which was locked: `poll` will have it read again.
        self._missed_a_read = False

    def unsaved(self, kind: DocumentKind[D]) -> list[D]:
        """The documents whose last change is not in the library yet."""
        return [document for document in self._unsaved(kind).values() if document]

    def find(self, kind: DocumentKind[D], document_id: str) -> D | None:
        """None where there is no such document. One in the bin is still found."""
        key = (kind.name, document_id)
        if key not in self._open:
            try:
                self._open[key] = self.library.load(kind, document_id)
            except Unavailable:
                self._missed_a_read = True
                raise
        document = self._open[key]
        return document if kind.holds(document) else None

    def find_by_key(self, key: Key) -> Document | None:
        return self.find(KINDS[key[0]], key[1])

    def get(self, kind: DocumentKind[D], document_id: str) -> D:
        """`find`, for a document that must exist."""
        document = self.find(kind, document_id)
        if document is None:
            raise Refusal(tr("This is no longer in the library."))
        return document

    def character(self, character_id: str) -> AnyCharacter:
        return self.get(CHARACTER, character_id)

    def is_npc(self, character_id: str) -> bool | None:
        """None for a character who is not here, or cannot be read."""
        with suppress(Unreadable):
            character = self.find(CHARACTER, character_id)
            return character.npc if character else None
        return None

    def campaign(self, campaign_id: str) -> AnyCampaign:
        return self.get(CAMPAIGN, campaign_id)

    def entry(self, entry_id: str) -> AnyEntry:
        return self.get(ENTRY, entry_id)

    def _unsaved(self, kind: DocumentKind[D]) -> dict[str, D | None]:
        keys = (key for write in self._queue for key in write.documents if key[0] == kind.name)
        return {document_id: self.find(kind, document_id) for _, document_id in keys}

    def updated(self, kind: EditedKind, document_id: str) -> float:
        """When what its history keeps last changed here. 0 for a document that is not here."""
        for write in reversed(self._queue):
            before, after = write.documents.get((kind.name, document_id), (None, None))
            if after and not same_version(before, after):
                return write.at
        return self.library.updated(kind, document_id)

    def _listed(self, kind: EditedKind, owner_id: str | None) -> dict[str, DocumentHeader]:
        if (kind.name, owner_id) not in self._lists:
            headers = self._with_unsaved(kind, self.library.owned(kind, owner_id))
            self._lists[kind.name, owner_id] = {
                header.id: header for header in headers if header.owner == owner_id and header.deleted is None
            }
        return self._lists[kind.name, owner_id]

    def _with_unsaved(self, kind: EditedKind, stored: list[DocumentHeader]) -> list[DocumentHeader]:
        unsaved = self._unsaved(kind)
        headers = [header for header in stored if header.id not in unsaved]
        return headers + [header_of(document) for document in unsaved.values() if document]

    def _relist(self, before: Document | None, after: Document | None) -> None:
        self._last_search = [], []
        if PAGE.holds(before):
            self._listed_pages.get(PAGE.owner_of(before), {}).pop(before.id, None)
        if PAGE.holds(after) and after.deleted is None:
            self._listed_pages.get(PAGE.owner_of(after), {})[after.id] = ListedPage.of(after)
        if is_edited(before):
            self._lists.get((before.kind, header_of(before).owner), {}).pop(before.id, None)
        if is_edited(after) and after.deleted is None:
            header = header_of(after)
            if (after.kind, header.owner) in self._lists:
                self._lists[after.kind, header.owner][header.id] = header
            if CHARACTER.holds(after) and header.owner and self._claimed is not None:
                self._claimed.add(header.owner)

    def owned(self, kind: EditedKind, owner_id: str | None) -> list[DocumentHeader]:
        """Those outside the bin that have this owner, or none, by name."""
        return _by_name(self._listed(kind, owner_id).values())

    def listed_pages(self, owner_id: str) -> list[ListedPage]:
        """A campaign's notebook or a character's diary, in order. Far quicker than `pages`."""
        return sorted(self._listed_pages_of(owner_id).values(), key=_PAGE_ORDER)

    def has_pages(self, owner_id: str) -> bool:
        return bool(self._listed_pages_of(owner_id))

    def _listed_pages_of(self, owner_id: str) -> dict[str, ListedPage]:
        if owner_id not in self._listed_pages:
            # In order, which makes each later sorting quick.
            listed = {page.id: page for page in sorted(self.library.listed_pages(owner_id), key=_PAGE_ORDER)}
            for page_id, page in self._unsaved(PAGE).items():
                listed.pop(page_id, None)
                if page and page.deleted is None and PAGE.owner_of(page) == owner_id:
                    listed[page_id] = ListedPage.of(page)
            self._listed_pages[owner_id] = listed
        return self._listed_pages[owner_id]

    def pages(self, owner_id: str) -> list[Page]:
        """`listed_pages`, each whole."""
        if owner_id not in self._read_owners:
            for page in self.library.load_owned(PAGE, owner_id):
                self._open.setdefault((PAGE.name, page.id), page)
            self._read_owners.add(owner_id)
        return self.read_pages(self.listed_pages(owner_id))

    def read_pages(self, listed: Iterable[ListedPage]) -> list[Page]:
        """Those that cannot be read are left out."""
        pages = []
        for one in listed:
            with suppress(Unreadable):
                pages.append(self.find(PAGE, one.id))
        return [page for page in pages if page]

    def pages_at_hand(self, listed: Iterable[ListedPage]) -> list[Page]:
        """`read_pages` for what is only shown: over a locked file, it gives those that were read before."""
        listed = list(listed)
        try:
            return self.read_pages(listed)
        except LibraryError:
            self._missed_a_read = True
            return self.read_pages(one for one in listed if (PAGE.name, one.id) in self._open)

    def pages_without_texts(self, listed: Iterable[ListedPage]) -> Iterator[Page]:
        """`pages_at_hand` in a third of the memory. Their texts may be blank, so they are not for editing."""
        locked = False
        for one in listed:
            key = (PAGE.name, one.id)
            if key not in self._open and one.id not in self._without_texts and not locked:
                try:
                    if read := self.library.load(PAGE, one.id):
                        self._without_texts[one.id] = replace(read, text="", gm_text="")
                except Unreadable:
                    continue
                except LibraryError:
                    self._missed_a_read = locked = True
            if PAGE.holds(page := self._open.get(key, self._without_texts.get(one.id))):
                yield page

    def pages_that_may_cite(self, owner_id: str, document_id: str) -> list[Page]:
        """In order: all of the owner's pages that link to that page or character, among a few others."""
        listed = self._listed_pages_of(owner_id)
        try:
            ids = (self.library.may_cite(document_id) | self._unsaved(PAGE).keys()) & listed.keys()
        except LibraryError:
            ids, self._missed_a_read = set(listed), True
        return self.pages_at_hand(sorted((listed[one] for one in ids), key=_PAGE_ORDER))

    def campaigns(self) -> list[DocumentHeader]:
        return self.owned(CAMPAIGN, None)

    def members(self, campaign_id: str | None) -> list[DocumentHeader]:
        """A campaign's characters, or those who have none, by name."""
        headers = list(self._listed(CHARACTER, campaign_id).values())
        if campaign_id is None:
            # An unreadable character is left as it is when its campaign is deleted, and must not vanish.
            if self._claimed is None:
                unsaved = {one.campaign for one in self.unsaved(CHARACTER) if one.campaign}
                self._claimed = self.library.claimed_campaigns() | unsaved
            for lost in self._claimed - self._listed(CAMPAIGN, None).keys():
                headers += [replace(header, owner=None) for header in self._listed(CHARACTER, lost).values()]
        return _by_name(headers)

    def binned(self, kind: EditedKind) -> list[DocumentHeader]:
        headers = self._with_unsaved(kind, self.library.binned(kind))
        return _by_name(header for header in headers if header.deleted is not None)

    def search(self, typed: str = "", limit: int = -1) -> list[DocumentHeader]:
        """The characters whose name holds every word typed, whatever the accents."""
        words = fold(typed).split()[:20]
        if not words or words != self._last_search[0]:
            self._last_search = words, self._named(words)
        return self._last_search[1][: limit if limit >= 0 else None]

    def _named(self, words: list[str]) -> list[DocumentHeader]:
        campaigns = self._listed(CAMPAIGN, None)
        return _by_name(
            header if header.owner in campaigns else replace(header, owner=None)
            for header in self._with_unsaved(CHARACTER, self.library.search(words))
            if header.deleted is None and all(map(header.folded.__contains__, words))
        )

    def picture(self, digest: str) -> bytes | None:
        for write in self._queue:
            if digest in write.change.pictures:
                return write.change.pictures[digest]
        return self.library.picture(digest) if digest else None

    def log(
        self,
        scope: LogScope,
        before: AnyEntry | None = None,
        limit: int = 50,
        match: str = "",
        strict: bool = False,
    ) -> list[AnyEntry]:
        """One page, newest first. `match`, a query from `search_words`, narrows all but unsaved entries."""
        cursor = (before.at, before.id) if before else (inf, "")
        unsaved = self._unsaved(ENTRY)
        try:
            stored = self.library.log(scope, cursor, limit + len(unsaved), match)
        except LibraryError:
            if strict:
                raise
            # Play goes on over a locked file; `poll` has the views read again when it is free.
            stored, self._missed_a_read = [], True
        entries = [entry for entry in stored if entry.id not in unsaved]
        entries += [one for one in unsaved.values() if one and scope.holds(one) and (one.at, one.id) < cursor]
        return sorted(entries, key=lambda entry: (entry.at, entry.id), reverse=True)[:limit]

    def whole_log(self, scope: LogScope, match: str = "", strict: bool = False) -> Iterator[AnyEntry]:
        """Newest first, read as it is consumed. Unless `strict`, a locked file gives only what is unsaved."""
        page = self.log(scope, limit=20, match=match, strict=strict)
        while page:
            yield from page
            page = self.log(scope, page[-1], 200, match, strict)

    def waiting_entries(self, campaign_id: str) -> list[AnyEntry]:
        """The campaign's rolls that count and whose changes are waiting, oldest first.

        Never raises: a locked file gives those that are in memory.
        """
        try:
            ids = {*self.library.waiting_ids(campaign_id), *self._unsaved(ENTRY)}
        except LibraryError:
            ids = {entry_id for kind, entry_id in self._open if kind == ENTRY.name}
        entries = []
        for entry_id in ids:
            with suppress(Refusal):
                entries.append(self.entry(entry_id))
        waiting = (one for one in entries if one.campaign == campaign_id and one.waiting)
        return sorted(waiting, key=attrgetter("at", "id"))

    def table(self, campaign_id: str | None = None, actor_id: str | None = None) -> AnyTable:
        """The table of the actor, if there is one, or else of the campaign."""
        actor = self.character(actor_id) if actor_id else None
        campaign_id = self._campaign_of(actor) if actor else campaign_id
        if campaign_id:
            ids = [header.id for header in self.members(campaign_id)]
        else:
            ids = [header.id for header in self.members(None) if actor and header.game == actor.game][
                :_MOST_LONE_HELPERS
            ]
        characters = [actor] if actor and actor.id not in ids else []
        for character_id in ids:
            with suppress(Unreadable):
                characters.append(self.character(character_id))
        if actor and not campaign_id and actor.game == OWN_GAME:
            characters = [one for one in characters if self._rules_id(one) == self._rules_id(actor)]
        return Table(self.campaign(campaign_id) if campaign_id else None, tuple(characters), actor_id)

    def _rules_id(self, character: AnyCharacter) -> str:
        return rulebook.rules.id if (rulebook := self.rulebook_of(character)) else ""

    def _campaign_of(self, character: AnyCharacter) -> str | None:
        """Someone whose campaign is gone, or cannot be read, plays on alone."""
        with suppress(Unreadable):
            campaign = self.find(CAMPAIGN, character.campaign) if character.campaign else None
            if campaign and (campaign.deleted is None or character.deleted is not None):
                return character.campaign
        return None
