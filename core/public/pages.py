"""The notebook as players know it."""

from collections.abc import Callable

from msgspec.structs import replace

from core.model.documents import Page, Pin, shown_name
from core.model.markdown import links
from core.play.log.visibility import is_known
from core.play.notebook.contents import chapters_around, chapters_by_page
from core.play.notebook.maps import pins_of
from core.play.notebook.notebook import target_of, with_titles_linked
from core.public.late_secrets import late_secrets
from core.workspace import Workspace


def _with_names(workspace: Workspace, page: Page, name_of: Callable[[str], str]) -> str:
    return links.capitalised(links.without_addresses(with_titles_linked(workspace, page, page.text), name_of))


def public_text(workspace: Workspace, page: Page) -> str:
    """The page's text for players. A link to what they do not know becomes the label that was written."""

    def known_name(document_id: str) -> str:
        target = target_of(workspace, document_id)
        return target.name.strip() if target and is_known(workspace, document_id) else ""

    return _with_names(workspace, page, known_name)


def previewed_text(workspace: Workspace, page: Page) -> str:
    """The same text for the GM to read: links to what players do not know can still be followed."""

    def name_of(document_id: str) -> str:
        target = target_of(workspace, document_id)
        return str(shown_name(target.name)) if target else ""

    return _with_names(workspace, page, name_of)


def _in_view(workspace: Workspace, page: Page) -> bool:
    return is_known(workspace, page.id) and not late_secrets(workspace, page)


def _title_only(page: Page) -> Page:
    return Page(
        id=page.id, game=page.game, name=page.name, campaign=page.campaign, category=page.category, known=True
    )


def public_pins(workspace: Workspace, page: Page) -> list[tuple[Pin, Page]]:
    """The pins that players see on a map, each with no more of its page than its title and its kind."""
    found = ((pin, target_of(workspace, one.id)) for pin, one in pins_of(workspace, page) if one.known)
    return [
        (pin, _title_only(one)) for pin, one in found if isinstance(one, Page) and _in_view(workspace, one)
    ]


def public_page(workspace: Workspace, page_id: str | None) -> Page | None:
    """Its title, picture, public text and public pins. None if players do not know it, or it is held back."""
    page = target_of(workspace, page_id) if page_id else None
    if not (isinstance(page, Page) and _in_view(workspace, page)):
        return None
    pins = tuple(pin for pin, _ in public_pins(workspace, page))
    return replace(_title_only(page), text=public_text(workspace, page), picture=page.picture, pins=pins)


def public_pages(workspace: Workspace, campaign_id: str) -> list[Page]:
    """Each under the nearest chapter that players know, and numbered among the known pages alone."""
    listed = workspace.pages(campaign_id)
    above = chapters_by_page(listed)
    known = {page.id: page for one in listed if (page := public_page(workspace, one.id))}

    def known_chapter(page: Page) -> str | None:
        return next((one for one in chapters_around(above, page.id) if one in known), None)

    return [
        replace(page, chapter=known_chapter(page), position=float(number))
        for number, page in enumerate(known.values(), 1)
    ]
