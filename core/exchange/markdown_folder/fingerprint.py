"""Tells whether a page, or its file, has changed since they were last alike."""

from msgspec.structs import replace

from core.model.digests import sha256_of
from core.model.documents import Page
from core.model.markdown import links
from core.model.values import plain

# Stands for the digest of a folder that has no note of its own.
FOLDER = "folder"


def digest_of(text: str) -> str:
    return sha256_of(text.encode())[:32]


def file_digest(page: Page) -> str:
    """Of the file, as it was last imported. Empty if this library did not import the page."""
    return page.imported.partition(" ")[0]


def imported_fingerprint(page: Page) -> str:
    return page.imported.partition(" ")[2]


def unmarked_parts(page: Page) -> tuple[str, str]:
    """The picture and the players' text of a page not edited since its import, if no mark made them theirs.

    Only format 2, whose pages have no source, gave the players unmarked text.
    """
    if not page.imported or imported_fingerprint(page) != fingerprint(replace(page, pins=())):
        return "", ""
    if page.source is None:
        return page.picture, page.text.strip()
    return "" if page.source.picture_for_players else page.picture, ""


def fingerprint(page: Page) -> str:
    """Of what a file holds of it. Renaming the target of a link changes nothing."""

    def without_names(text: str) -> str:
        return links.replaced(text, lambda one: one if one.own_words else one._replace(label="")).strip("\n")

    texts = map(without_names, (page.text, page.gm_text))
    pins = sorted((pin.page, pin.x, pin.y) for pin in page.pins)
    return digest_of(repr((page.name, page.category, page.picture, plain(page.person), *texts, *pins)))
