"""The order in which a notebook is listed and printed: by chapter, then by kind of page."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from core.model.documents import ListedPage, Page, PageCategory
from core.model.text import DisplayText, tr, trc

P = TypeVar("P", Page, ListedPage)
_ORDER: tuple[PageCategory, ...] = ("note", "chapter", "map", "place", "person", "table", "clue")
PAGE_ICONS: Mapping[PageCategory, str] = {
    "chapter": "book-open",
    "note": "file-text",
    "place": "map-pin",
    "person": "user",
    "clue": "search",
    "map": "map",
    "table": "list-ordered",
}


class PageGroup(Struct, Generic[P], frozen=True):
    category: PageCategory
    pages: list[P]

    def title(self, for_gm: bool) -> DisplayText:
        """Notes and chapters need none."""
        if self.category == "clue" and for_gm:
            found = sum(page.known for page in self.pages)
            return tr("Clues · {found} of {count}", found=found, count=len(self.pages))
        titles = {
            "place": trc("pages", "Places"),
            "person": trc("pages", "People"),
            "clue": trc("pages", "Clues"),
            "map": trc("pages", "Maps"),
            "table": trc("pages", "Random tables"),
        }
        return titles.get(self.category, "")


def chapters_by_page(pages: Sequence[P]) -> dict[str, str | None]:
    """By each page's id, that of the chapter that it is listed under. None where that chapter is gone.

    Two copies that were merged can leave chapters inside each other: one of those is listed at the top.
    """
    chapters = {page.id for page in pages if page.category == "chapter"}
    above = {page.id: page.chapter if page.chapter in chapters else None for page in pages}
    reached_from: dict[str, str] = {}
    for start in sorted(chapters):
        current: str | None = start
        while current and current not in reached_from:
            reached_from[current], current = start, above[current]
        if current and reached_from[current] == start:
            above[current] = None
    return above


def chapters_around(above: Mapping[str, str | None], page_id: str) -> Iterator[str]:
    """The ids of the chapters that hold the page, the nearest first. `above` is from `chapters_by_page`."""
    chapter_id = above.get(page_id)
    while chapter_id:
        yield chapter_id
        chapter_id = above[chapter_id]


def contents(pages: Sequence[P]) -> dict[str | None, list[PageGroup[P]]]:
    """By the id of their chapter, or under None."""
    return {one: grouped(held) for one, held in by_chapter(pages, chapters_by_page(pages)).items()}


def by_chapter(pages: Sequence[P], above: Mapping[str, str | None]) -> dict[str | None, list[P]]:
    """`above` is from `chapters_by_page`. A chapter that holds nothing is left out."""
    filed: dict[str | None, list[P]] = {None: []}
    for page in pages:
        filed.setdefault(above[page.id], []).append(page)
    return filed


def grouped(pages: Sequence[P]) -> list[PageGroup[P]]:
    groups = (PageGroup(category, [one for one in pages if one.category == category]) for category in _ORDER)
    return [group for group in groups if group.pages]


def with_depths(pages: Sequence[P], chapter_id: str | None = None) -> list[tuple[P, int]]:
    """The whole notebook, or all that a chapter holds, in reading order and with each page's depth from 0.

    At each level come the pages, then each chapter followed by what it holds.
    """
    filed = contents(pages)

    def last_first(holder_id: str | None, depth: int) -> list[tuple[P, int]]:
        groups = sorted(filed.get(holder_id, ()), key=lambda group: group.category == "chapter")
        return [(page, depth) for group in groups for page in group.pages][::-1]

    ordered: list[tuple[P, int]] = []
    waiting = last_first(chapter_id, 0)
    while waiting:
        page, depth = waiting.pop()
        ordered.append((page, depth))
        waiting += last_first(page.id, depth + 1)
    return ordered


def in_reading_order(pages: Sequence[P], chapter_id: str | None = None) -> list[P]:
    return [page for page, _ in with_depths(pages, chapter_id)]


def neighbours(pages: Sequence[P], page: P) -> list[P]:
    """The pages that are listed in one group with it, itself included."""
    groups = (group.pages for groups in contents(pages).values() for group in groups)
    return next((group for group in groups if any(one.id == page.id for one in group)), [page])
