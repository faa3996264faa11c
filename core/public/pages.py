"""The notebook as players know it."""

from core.model import links
from core.model.documents import Page
from core.play.notebook import target_of, with_titles_linked
from core.play.visibility import is_known
from core.public.late_secrets import late_secrets
from core.workspace import Workspace


def public_markdown(workspace: Workspace, markdown: str) -> str:
    """A link to what players do not know becomes the words that were written, whatever its name is now."""

    def public_link(document_id: str, label: str) -> str:
        target = target_of(workspace, document_id)
        name = target.name.strip() if target and is_known(workspace, document_id) else ""
        return links.link(document_id, name) if name else label

    return links.without_hidden_titles(links.rewritten(markdown, public_link))


def public_page(workspace: Workspace, page_id: str | None) -> Page | None:
    """Its title, its picture and its public text. None if players do not know it, or it is held back."""
    page = target_of(workspace, page_id) if page_id and is_known(workspace, page_id) else None
    if not isinstance(page, Page) or late_secrets(workspace, page):
        return None
    return Page(
        id=page.id,
        game=page.game,
        name=page.name,
        campaign=page.campaign,
        category=page.category,
        chapter=page.chapter if page.chapter and is_known(workspace, page.chapter) else None,
        position=page.position,
        text=public_markdown(workspace, with_titles_linked(workspace, page, page.text)),
        known=True,
        picture=page.picture,
    )


def public_pages(workspace: Workspace, campaign_id: str) -> list[Page]:
    return list(filter(None, (public_page(workspace, page.id) for page in workspace.pages(campaign_id))))
