"""The rows that a notebook or a diary has in the left pane."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from core.model.documents import ListedPage
from core.model.errors import Refusal
from core.model.kinds import PAGE
from core.model.text import trc
from core.play.notebook.contents import by_chapter, chapters_by_page, grouped
from core.play.roster.players_copy import runs_campaign
from core.workspace import ChangeNotice, Workspace

# What a row is, when it is not a page. A TALLY counts the clues under it.
TABLE, RULES, MEMBER, HEADING, TALLY = "gm_table", "rules", "character", "heading", "tally"
FINISHED, KNOWN, FOUND, HELD_BACK = "finished", "known", "found", "held_back"
STATE_WORDS = {
    FINISHED: trc("page", "played"),
    KNOWN: trc("page", "known"),
    FOUND: trc("clue", "found"),
    HELD_BACK: trc("page", "held back"),
}
_NOT_LISTED = {("text",), ("gm_text",), ("picture",), ("pins",)}


class Row(NamedTuple):
    id: str
    # A page's category, or one of the five above.
    category: str
    name: str
    # What players know of a page, or that a chapter is finished: a key of STATE_WORDS.
    state: str = ""
    game: str = ""


class ListedNotebook:
    """The pages of a campaign or of a character, read once. With no owner, it is empty."""

    def __init__(self, workspace: Workspace, owner_id: str = "") -> None:
        self._workspace = workspace
        self.owner_id = owner_id
        pages = workspace.listed_pages(owner_id) if owner_id else []
        # By each page's id, that of its chapter.
        self.above = chapters_by_page(pages)
        self.filed = by_chapter(pages, self.above)
        self._for_gm = bool(pages) and runs_campaign(workspace, owner_id)
        self._held_back = self._shown_page_if_held_back()

    def outdated_by(self, notice: ChangeNotice) -> bool:
        listed = any(patch.kind == PAGE.name and patch.path not in _NOT_LISTED for patch in notice.patches)
        return notice.everything or listed or self._held_back != self._shown_page_if_held_back()

    def _shown_page_if_held_back(self) -> str | None:
        """Checking every recap at each change would be too slow. The others say so when opened."""
        with suppress(Refusal):
            if self._for_gm and (shown := self._workspace.campaign(self.owner_id).shown_page):
                from core.public.late_secrets import is_held_back

                return shown if is_held_back(self._workspace, shown) else None
        return None

    def rows(self, chapter_id: str | None) -> Iterator[Row]:
        """Those directly in the chapter, or in none."""
        for group in grouped(self.filed.get(chapter_id, ())):
            if group.category == "clue" and self._for_gm:
                yield Row(TALLY, TALLY, str(group.title(for_gm=True)))
            for page in group.pages:
                yield Row(page.id, page.category, page.name, self._state(page))

    def _state(self, page: ListedPage) -> str:
        if page.category == "chapter" and page.finished:
            return FINISHED
        if not (page.known and self._for_gm):
            return ""
        return HELD_BACK if page.id == self._held_back else FOUND if page.category == "clue" else KNOWN
