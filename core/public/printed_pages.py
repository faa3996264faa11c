"""Pages as they go on paper, with or without what only the GM may see."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.model.documents import Page
from core.model.markdown import links
from core.play.log.visibility import is_known
from core.play.notebook.maps import pins_of
from core.play.notebook.notebook import shown_text, target_of
from core.public.late_secrets import check_no_late_secret
from core.public.pages import public_pins, public_text
from core.workspace import Workspace


def _whole_text(workspace: Workspace, page: Page, markdown: str) -> str:
    """A diary is printed for its player, so its links do not give the present name of what is now secret."""

    def stays_hidden(document_id: str) -> bool:
        target = target_of(workspace, document_id)
        own = isinstance(target, Page) and target.character == page.character
        return page.campaign is None and not (own or is_known(workspace, document_id))

    written = {target: label for target, label in links.labels(markdown).items() if stays_hidden(target)}
    return links.relabelled(shown_text(workspace, page, markdown), written)


def printed_page(workspace: Workspace, page: Page, gm_text: bool, unknown: bool) -> Page:
    """With `unknown`, a map has the pins of pages that players do not know too. A diary's comes whole."""
    pins = pins_of if unknown or not page.campaign else public_pins
    page = replace(page, pins=tuple(pin for pin, _ in pins(workspace, page)))
    if page.campaign and not gm_text:
        check_no_late_secret(workspace, page)
        return replace(page, text=public_text(workspace, page), gm_text="", person=None)
    text, gm_text_shown = (_whole_text(workspace, page, one) for one in (page.text, page.gm_text))
    return replace(page, text=text, gm_text=gm_text_shown)


def printed_pages(workspace: Workspace, pages: Iterable[Page], gm_text: bool, unknown: bool) -> list[Page]:
    """With `unknown`, a page that players do not know yet comes as they will see it."""
    chosen = (page for page in pages if unknown or page.known or not page.campaign)
    return [printed_page(workspace, page, gm_text, unknown) for page in chosen]
