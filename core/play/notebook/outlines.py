"""Filling a new chapter with its game's outline."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.model.changes import Change, patches_of
from core.model.documents import Clock, Page, Pin, new_id
from core.model.errors import Refusal
from core.model.kinds import PAGE
from core.model.markdown import links
from core.model.text import tr
from core.play.notebook import notebook
from core.play.notebook.page_editing import pages_under
from core.play.roster.roster import named
from core.rules.outline import ChapterOutline, DraftPage
from core.workspace import Workspace


def offered(workspace: Workspace, page: Page) -> ChapterOutline | None:
    """The game's outline, if `page` is a campaign's chapter that holds no page yet."""
    if page.category == "chapter" and page.campaign and not pages_under(workspace, page):
        return workspace.game_of(page).outline()
    return None


def questions(workspace: Workspace, page: Page) -> str:
    """What its outline asks of a page, for as long as the GM's text holds no word outside its links."""
    if not page.outline_page or any(map(str.isalnum, links.replaced(page.gm_text, lambda _: ""))):
        return ""
    outline = workspace.game_of(page).outline()
    drafts = outline.pages if outline else ()
    return next((draft.questions for draft in drafts if draft.id == page.outline_page), "")


def _pages_of(drafts: Sequence[DraftPage], chapter: Page, position: float) -> list[Page]:
    # Titles lead to the pages of this chapter, though another's may have the same.
    ids = {draft.title.casefold(): new_id() for draft in drafts}

    def linked(text: str) -> str:
        return links.with_titles_linked(text, lambda title: ids.get(title.casefold()))

    pins = tuple(Pin(ids[draft.title.casefold()], *draft.pin) for draft in drafts if draft.pin)
    return [
        Page(
            id=ids[draft.title.casefold()],
            game=chapter.game,
            name=draft.title,
            campaign=chapter.campaign,
            category=draft.category,
            chapter=chapter.id,
            position=position + index,
            text=linked(draft.text),
            gm_text=linked(draft.gm_text),
            person=draft.person,
            outline_page=draft.id,
            pins=pins if draft.category == "map" else (),
        )
        for index, draft in enumerate(drafts, 1)
    ]


def fill_chapter(workspace: Workspace, chapter_id: str, outline: ChapterOutline) -> None:
    """Adds the pages and the countdown, as one Undo. A chapter with no title takes the outline's."""
    chapter = workspace.get(PAGE, chapter_id)
    if chapter.campaign is None:
        raise Refusal(tr("This needs a campaign."))
    campaign = workspace.campaign(chapter.campaign)
    notebook.check_room(workspace, campaign.id, len(outline.pages))
    last = max(page.position for page in (chapter, *workspace.pages(campaign.id)))
    titled = replace(chapter, name=chapter.name if chapter.name.strip() else outline.title)
    clocks = campaign.clocks
    if countdown := outline.countdown:
        steps = countdown.steps
        clocks += (Clock(new_id(), countdown.name, len(steps), countdown.filled, True, "\n".join(steps)),)
    added = ((None, page) for page in _pages_of(outline.pages, chapter, last))
    patches = patches_of([(chapter, titled), (campaign, replace(campaign, clocks=clocks)), *added])
    workspace.apply(Change(tr("Add the outline to {name}", name=named(titled)), patches))
