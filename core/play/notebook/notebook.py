"""A campaign's notebook and a character's diary: making pages, filing them, and following their links."""

from contextlib import suppress

from msgspec.structs import replace

from core.model.changes import Change, patches_of
from core.model.documents import (
    MAX_PAGES,
    AnyCampaign,
    AnyCharacter,
    Page,
    PageCategory,
    new_id,
)
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.model.markdown import links
from core.model.markdown.campaign_notes import notes_page
from core.model.text import DisplayText, fold, tr, trc
from core.play.notebook.contents import chapters_around, chapters_by_page
from core.play.roster.roster import named
from core.play.roster.title_links import title_finder
from core.storage.errors import Unreadable
from core.workspace import Workspace

CATEGORIES: dict[PageCategory, DisplayText] = {
    "chapter": trc("page", "Chapter"),
    "note": trc("page", "Note"),
    "place": trc("page", "Place"),
    "person": trc("page", "Person"),
    "clue": trc("page", "Clue"),
    "map": trc("page", "Map"),
    "table": trc("page", "Random table"),
}


def owner_id_of(page: Page) -> str:
    return PAGE.owner_of(page) or ""


def check_room(workspace: Workspace, owner_id: str, more: int) -> None:
    if len(workspace.owned(PAGE, owner_id)) + more > MAX_PAGES:
        raise Refusal(tr("A notebook holds {most} pages at most.", most=MAX_PAGES))


def blank_page(
    workspace: Workspace,
    owner: AnyCampaign | AnyCharacter,
    category: PageCategory,
    name: str,
    chapter_id: str | None = None,
) -> Page:
    """Not stored yet. It comes after its owner's other pages."""
    return Page(
        id=new_id(),
        game=owner.game,
        name=name,
        campaign=owner.id if CAMPAIGN.holds(owner) else None,
        character=owner.id if CHARACTER.holds(owner) else None,
        category=category,
        chapter=chapter_id,
        position=max((page.position for page in workspace.listed_pages(owner.id)), default=0) + 1,
    )


def add_pages(workspace: Workspace, first: Page, *others: Page) -> str:
    """One Undo for them all. Returns the id of the first."""
    check_room(workspace, owner_id_of(first), 1 + len(others))
    patches = patches_of((None, page) for page in (first, *others))
    workspace.apply(Change(tr("Create {name}", name=named(first)), patches))
    return first.id


def move_page(
    workspace: Workspace, page_id: str, chapter_id: str | None, before_id: str | None = None
) -> None:
    """Files it under that chapter, before that page or else last."""
    page = workspace.get(PAGE, page_id)
    pages = workspace.pages(owner_id_of(page))
    if chapter_id and page_id in (chapter_id, *chapters_around(chapters_by_page(pages), chapter_id)):
        raise Refusal(tr("A chapter cannot be filed inside itself."))
    others = [one for one in pages if one.id != page_id]
    index = next((index for index, one in enumerate(others) if one.id == before_id), len(others))
    above = others[index - 1].position if index else others[0].position - 2 if others else 0
    below = others[index].position if index < len(others) else above + 2
    position, renumbered = (above + below) / 2, []
    if not above < position < below:
        # Its two neighbours share a position, as imported pages can.
        position = index + 0.5
        renumbered = [(one, replace(one, position=float(number))) for number, one in enumerate(others, 1)]
    moved = replace(page, chapter=chapter_id, position=position)
    workspace.apply(Change(tr("Move {name}", name=named(page)), patches_of([(page, moved), *renumbered])))


def target_of(workspace: Workspace, document_id: str) -> Page | AnyCharacter | None:
    """What a link leads to. None if that is gone, in the bin, or cannot be read."""
    with suppress(Unreadable):
        found = workspace.find(PAGE, document_id) or workspace.find(CHARACTER, document_id)
        if found and found.deleted is None:
            return found
    return None


def with_current_names(workspace: Workspace, markdown: str) -> str:
    """Each link bears the name that its target has now."""

    def renamed(link: links.Link) -> links.Link | str:
        target = None if link.own_words else target_of(workspace, link.target_id)
        return links.link(target.id, link.cased(target.name)) if target and target.name.strip() else link

    return links.replaced(markdown, renamed)


def with_titles_linked(workspace: Workspace, page: Page, markdown: str) -> str:
    """One of the page's texts, with each hand-written `[[Title]]` made a link."""
    return links.with_titles_linked(markdown, title_finder(workspace, owner_id_of(page)))


def shown_text(workspace: Workspace, page: Page, markdown: str) -> str:
    """One of the page's texts, as its owner reads it."""
    return links.capitalised(with_current_names(workspace, with_titles_linked(workspace, page, markdown)))


def linked_pages(workspace: Workspace, page: Page) -> list[Page]:
    texts = with_titles_linked(workspace, page, f"{page.text}\n{page.gm_text}")
    targets = (target_of(workspace, one) for one in links.linked_ids(texts))
    return [target for target in targets if isinstance(target, Page)]


def citing(workspace: Workspace, owner_id: str, document_id: str) -> list[Page]:
    """The owner's pages that link to that page or character, then the maps that pin it."""
    address, id_of = links.address_of(document_id), title_finder(workspace, owner_id)
    target = target_of(workspace, document_id)
    title = " ".join(fold(target.name).split()) if target else ""

    def cites(text: str) -> bool:
        if "[[" in text and any(title in " ".join(fold(one).split()) for one in links.titles_in(text)):
            text = links.with_titles_linked(text, id_of)
        return address in text and document_id in links.linked_ids(text)

    campaign = workspace.find(CAMPAIGN, owner_id)
    pages = ([notes_page(campaign)] if campaign else []) + workspace.pages_that_may_cite(
        owner_id, document_id
    )
    found = [page for page in pages if page.id != document_id and (cites(page.text) or cites(page.gm_text))]
    maps = workspace.pages_at_hand([one for one in workspace.listed_pages(owner_id) if one.category == "map"])
    return found + [
        one for one in maps if one not in found and any(pin.page == document_id for pin in one.pins)
    ]
