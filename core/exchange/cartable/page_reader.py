"""The pages of a file: a campaign's notebook, or a character's diary."""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import asdict, replace

from core.exchange.cartable.fingerprints import derived_id
from core.exchange.cartable.format import Ancestry, PageRecord
from core.exchange.cartable.ids import tidy_id
from core.exchange.cartable.records import RecordReader
from core.exchange.coercion import as_rows
from core.exchange.json_reader import child
from core.model.documents import MAX_PAGES, AnyCampaign, AnyCharacter, Page
from core.model.kinds import PAGE
from core.model.progress import Progress, counted
from core.model.references import NewIds, id_key
from core.model.text import fold, tr
from core.model.values import InvalidValue, Json, plain_fields
from core.storage.codec import to_document


class PageReader:
    def __init__(self, records: RecordReader, progress: Progress) -> None:
        self._records, self._progress = records, progress
        self._read: dict[str, tuple[Page, Ancestry]] = {}
        self._titles: Counter[tuple[str, str]] = Counter()

    def read(self, data: Json, owner: AnyCampaign | AnyCharacter, where: str) -> None:
        where = child(where, "pages")
        rows = as_rows([] if data is None else data, where, MAX_PAGES)
        for index, row in enumerate(counted(rows, self._progress)):
            page, ancestry = self._page(row, owner, index, child(where, index))
            if self._read.setdefault(id_key(page.id), (page, ancestry))[0] is not page:
                raise InvalidValue(child(child(where, index), "id"), tr("this id is used twice in the file"))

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
        """With each chapter and link spelled as its target's id is. `owner_ids` are the file's other ids."""
        others = {id_key(one): one for one in owner_ids}
        # A link does not say whether it leads to a page or to a character, so their ids must differ.
        ids = {
            key: derived_id(PAGE.name, key) if key in others else page.id
            for key, (page, _) in self._read.items()
        }
        chapters = {
            (PAGE.owner_of(page), name): ids[key]
            for key, (page, _) in reversed(self._read.items())
            if page.category == "chapter"
            for name in (fold(page.name), key)
        }

        def chapter_of(page: Page) -> str | None:
            """One that the file does not hold may be in the library."""
            if page.chapter is None:
                return None
            owner, key = PAGE.owner_of(page), id_key(page.chapter)
            found = chapters.get((owner, key)) or chapters.get((owner, fold(page.chapter)))
            return found or (None if key in ids else page.chapter)

        def placed(page: Page, page_id: str) -> Page:
            text, gm_text = map(targets.in_links, (page.text, page.gm_text))
            return replace(page, id=page_id, chapter=chapter_of(page), text=text, gm_text=gm_text)

        targets = NewIds(ids | others)
        return [(placed(page, ids[key]), ancestry) for key, (page, ancestry) in self._read.items()]
