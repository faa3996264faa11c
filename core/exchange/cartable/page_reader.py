"""The pages of a file: a campaign's notebook, or a character's diary."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping

from msgspec.structs import asdict, replace

from core.exchange.cartable.fingerprints import derived_id
from core.exchange.cartable.format import Ancestry, PageRecord
from core.exchange.cartable.ids import tidy_id
from core.exchange.cartable.records import RecordReader
from core.exchange.coercion import as_rows
from core.exchange.json_reader import child
from core.model.documents import MAX_PAGES, AnyCampaign, AnyCharacter, Page, Pin
from core.model.kinds import PAGE
from core.model.progress import Progress, counted
from core.model.references import NewIds, id_key, is_uuid
from core.model.text import excerpt, fold, tr
from core.model.values import InvalidValue, Json, plain_fields
from core.storage.codec import to_document

_Finder = Callable[[Page, str], str | None]
"""Given a page and the id or the title that it names, gives the id of that page of its notebook."""


def _finder(pages: Mapping[str, Page], ids: Mapping[str, str]) -> _Finder:
    """Among `pages`, where the last wins a shared title. Both are by `id_key`; `ids` is of all the file."""
    by_key = {(PAGE.owner_of(page), key): ids[key] for key, page in pages.items()}
    by_title = {(PAGE.owner_of(page), fold(page.name)): ids[key] for key, page in pages.items()}

    def find(page: Page, written: str) -> str | None:
        owner, key = PAGE.owner_of(page), id_key(written)
        found = by_key.get((owner, key)) or by_title.get((owner, fold(written)))
        # One that the file does not hold may be in the library.
        return found or (None if key in ids else written)

    return find


class PageReader:
    def __init__(self, records: RecordReader, progress: Progress) -> None:
        self._records, self._progress = records, progress
        self._read: dict[str, tuple[Page, Ancestry]] = {}
        # By the same keys, where the file has each page.
        self._places: dict[str, str] = {}
        self._titles: Counter[tuple[str, str]] = Counter()

    def read(self, data: Json, owner: AnyCampaign | AnyCharacter, where: str) -> None:
        where = child(where, "pages")
        rows = as_rows([] if data is None else data, where, MAX_PAGES)
        for index, row in enumerate(counted(rows, self._progress)):
            page, ancestry = self._page(row, owner, index, child(where, index))
            if self._read.setdefault(id_key(page.id), (page, ancestry))[0] is not page:
                raise InvalidValue(child(child(where, index), "id"), tr("this id is used twice in the file"))
            self._places[id_key(page.id)] = child(where, index)

    def _page(
        self, row: Json, owner: AnyCampaign | AnyCharacter, index: int, where: str
    ) -> tuple[Page, Ancestry]:
        fields = self._records.fields(row, PageRecord, where)
        record, digest, ancestry = self._records.record(fields, PageRecord, owner.game, where)
        # With no id, a page is known again by its title.
        self._titles[owner.id, record.name] += 1
        by_title = derived_id(owner.id, record.name, self._titles[owner.id, record.name])
        values = {name: value for name, value in asdict(record).items() if name in Page.__struct_fields__}
        values |= {
            "id": tidy_id(record.id, child(where, "id")) if record.id else by_title,
            "game": owner.game,
            owner.kind: owner.id,
            "position": index + 1 if record.position is None else record.position,
            "picture": digest,
        }
        return to_document(self._records.games, PAGE, plain_fields(values)), ancestry

    def finished(self, owner_ids: Collection[str]) -> list[tuple[Page, Ancestry]]:
        """With each reference spelled as its target's id is. `owner_ids` are the file's other ids."""
        others = {id_key(one): one for one in owner_ids}
        # A link does not say whether it leads to a page or to a character, so their ids must differ.
        ids = {
            key: derived_id(PAGE.name, key) if key in others else page.id
            for key, (page, _) in self._read.items()
        }
        pages = {key: page for key, (page, _) in reversed(self._read.items())}
        chapters = {key: page for key, page in pages.items() if page.category == "chapter"}
        chapter_named, page_named = _finder(chapters, ids), _finder(pages, ids)
        targets = NewIds(ids | others)

        def placed(page: Page, key: str) -> Page:
            text, gm_text = map(targets.in_links, (page.text, page.gm_text))
            chapter = page.chapter and chapter_named(page, page.chapter)
            page = replace(page, id=ids[key], chapter=chapter, text=text, gm_text=gm_text)
            return replace(page, pins=tuple(self._pins(page, page_named, child(self._places[key], "pins"))))

        return [(placed(page, key), ancestry) for key, (page, ancestry) in self._read.items()]

    def _pins(self, page: Page, page_named: _Finder, where: str) -> Iterator[Pin]:
        pinned: set[str] = set()
        for index, pin in enumerate(page.pins):
            field, target = child(child(where, index), "page"), page_named(page, pin.page)
            if target is None or target == page.id:
                cause = tr("this is not another page of the same notebook, so the pin was left out")
                self._records.notes.append(tr("{field}: {cause}", field=field, cause=cause))
                continue
            if id_key(target) in pinned:
                raise InvalidValue(field, tr("this page is pinned twice on the map"))
            # Cartable itself writes the pins of pages that are in the bin.
            if not (is_uuid(target) or id_key(target) in self._read):
                cause = tr("the file has no page “{name}”", name=excerpt(target))
                self._records.notes.append(tr("{field}: {cause}", field=field, cause=cause))
            pinned.add(id_key(target))
            yield replace(pin, page=target)
