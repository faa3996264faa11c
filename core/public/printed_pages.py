"""Pages as they go on paper, with or without what only the GM may see."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.model.documents import Page
from core.play.notebook import shown_text, with_titles_linked
from core.public.late_secrets import check_no_late_secret
from core.public.pages import public_markdown
from core.workspace import Workspace


def printed_pages(workspace: Workspace, pages: Iterable[Page], gm_text: bool, unknown: bool) -> list[Page]:
    """With `unknown`, a page that players do not know yet comes as they will see it. A diary comes whole."""

    def printed(page: Page) -> Page:
        if page.campaign and not gm_text:
            check_no_late_secret(workspace, page)
            return replace(
                page,
                text=public_markdown(workspace, with_titles_linked(workspace, page, page.text)),
                gm_text="",
                person=None,
            )
        return replace(
            page,
            text=shown_text(workspace, page, page.text),
            gm_text=shown_text(workspace, page, page.gm_text),
        )

    return [printed(page) for page in pages if unknown or page.known or not page.campaign]
