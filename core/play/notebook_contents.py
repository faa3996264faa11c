"""The order in which a notebook is listed and printed: notes, chapters, then places, people and clues."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from core.model.documents import ListedPage, Page, PageCategory
from core.model.text import DisplayText, tr, trc

P = TypeVar("P", Page, ListedPage)
_ORDER: tuple[PageCategory, ...] = ("note", "chapter", "place", "person", "clue")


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
        }
        return titles.get(self.category, "")


def contents(pages: Sequence[P]) -> dict[str | None, list[PageGroup[P]]]:
    """By the id of their chapter. A page whose chapter is gone is with those that have none."""
    chapters = {page.id for page in pages if page.category == "chapter"}
    filed: dict[str | None, dict[PageCategory, list[P]]] = {None: {}}
    for page in pages:
        chapter_id = page.chapter if page.chapter in chapters and page.category != "chapter" else None
        filed.setdefault(chapter_id, {}).setdefault(page.category, []).append(page)
    return {
        chapter_id: [PageGroup(category, groups[category]) for category in _ORDER if category in groups]
        for chapter_id, groups in filed.items()
    }


def in_reading_order(pages: Sequence[Page]) -> list[Page]:
    """The pages that have no chapter, then each chapter followed by its own."""
    filed = contents(pages)
    top = [page for group in filed[None] for page in group.pages]
    ordered = [page for page in top if page.category != "chapter"]
    for chapter in (page for page in top if page.category == "chapter"):
        ordered += [chapter, *(page for group in filed.get(chapter.id, ()) for page in group.pages)]
    return ordered


def neighbours(pages: Sequence[P], page: P) -> list[P]:
    """The pages that are listed in one group with it, itself included."""
    groups = (group.pages for groups in contents(pages).values() for group in groups)
    return next((group for group in groups if any(one.id == page.id for one in group)), [page])
