"""Tells whether a page, or its file, has changed since they were last alike."""

from core.exchange.markdown_folder.note import digest_of
from core.model.documents import Page
from core.model.markdown import links
from core.model.values import plain


def fingerprint(page: Page) -> str:
    """Of what a file holds of it. Renaming the target of a link changes nothing."""

    def without_names(text: str) -> str:
        return links.rewritten(text, lambda document_id, _: links.link(document_id, "")).strip("\n")

    texts = map(without_names, (page.text, page.gm_text))
    return digest_of(repr((page.name, page.category, page.picture, plain(page.person), *texts)))
