"""The manual's links lead somewhere, and it names every page, picture and package."""

import re

import pytest
from markdown_it import MarkdownIt

from tests.helpers import ROOT

README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, *sorted(DOCS.glob("*.md"))]


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links_of(page):
    """Each as the file that it names, and its anchor."""
    spans = (span for token in tokens_of(page) for span in token.children or ())
    addresses = filter(None, (span.attrGet("href") or span.attrGet("src") for span in spans))
    parts = (address.partition("#") for address in addresses if "://" not in address)
    return [((page.parent / path if path else page).resolve(), anchor) for path, _, anchor in parts]


def anchors_of(page):
    """As GitHub makes them."""
    tokens = tokens_of(page)
    titles = (tokens[index + 1].content for index, one in enumerate(tokens) if one.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in links_of(page):
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


def test_the_readme_lists_every_page():
    assert {page.resolve() for page in DOCS.glob("*.md")} <= {target for target, _ in links_of(README)}


def test_every_picture_is_used():
    used = {target for page in PAGES for target, _ in links_of(page)}
    assert {picture.resolve() for picture in DOCS.glob("pictures/*.png")} <= used


def test_the_map_names_every_package():
    text = (DOCS / "architecture.md").read_text(encoding="utf-8")
    packages = {one.parent.name for top in ("core", "gui") for one in ROOT.glob(f"{top}/*/**/__init__.py")}
    assert {name for name in packages if f"`{name}/`" not in text} == set()
