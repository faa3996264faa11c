"""The manual's links lead somewhere, and it names every page, picture and package."""

import re
import tomllib
from urllib.parse import unquote

import pytest
from babel.messages.pofile import read_po
from markdown_it import MarkdownIt

from core.games import Games
from core.model.markdown.display import for_reading, plain_text
from core.model.text import LANGUAGES, set_language
from core.play import manual
from tests.helpers import ROOT

README, DOCS = ROOT / "README.md", ROOT / "docs"
MANUAL = ROOT / "resources" / "manual"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md")), *sorted(MANUAL.glob("*/*.md"))]


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links_of(page):
    """Each as the file that it names, and its anchor."""
    spans = (span for token in tokens_of(page) for span in token.children or ())
    addresses = filter(None, (span.attrGet("href") or span.attrGet("src") for span in spans))
    parts = (address.partition("#") for address in addresses if "://" not in address)
    return [((page.parent / path if path else page).resolve(), unquote(anchor)) for path, _, anchor in parts]


def anchors_of(page):
    """As GitHub makes them."""
    tokens = tokens_of(page)
    titles = (tokens[index + 1].content for index, one in enumerate(tokens) if one.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_links_lead_somewhere(page):
    for target, anchor in links_of(page):
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


def test_the_readme_lists_every_page():
    pages = (*DOCS.glob("*.md"), *MANUAL.glob("en/*.md"))
    assert {page.resolve() for page in pages} <= {target for target, _ in links_of(README)}


def test_every_picture_is_used():
    used = {target for page in PAGES for target, _ in links_of(page)}
    assert {picture.resolve() for picture in DOCS.glob("pictures/*.png")} <= used


def test_the_map_names_every_package():
    text = (DOCS / "architecture.md").read_text(encoding="utf-8")
    packages = {one.parent.name for top in ("core", "gui") for one in ROOT.glob(f"{top}/*/**/__init__.py")}
    assert {name for name in packages if f"`{name}/`" not in text} == set()


def outline_of(page):
    """Its headings' levels, its tables' rows and the pages that it links to."""
    shape = [token.tag for token in tokens_of(page) if token.type in ("heading_open", "tr_open")]
    return shape, [target.name for target, _ in links_of(page) if target.suffix == ".md"]


def test_both_languages_have_the_same_pages_headings_rows_and_links():
    for code in LANGUAGES:
        assert {page.stem for page in (MANUAL / code).iterdir()} == set(manual.PAGES)
    for name in manual.PAGES:
        assert outline_of(MANUAL / "fr" / f"{name}.md") == outline_of(MANUAL / "en" / f"{name}.md"), name


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_window_follows_every_link_and_shows_no_markup(code):
    set_language(code)
    subjects = manual.subjects(Games(), None)
    for name in manual.PAGES:
        markdown = subjects[name].markdown()
        assert not re.search(r"\*\*|\.md\b|\.png|cartable:", plain_text(markdown)), name
        # The window keeps a paragraph's line breaks.
        assert not any("\n" in span.text for block in for_reading(markdown) for span in block.spans), name
        for address in re.findall(r"\(cartable:(.+?)\)", markdown):
            page, _, anchor = unquote(address).partition("#")
            assert manual.passage_at(subjects[page].markdown(), anchor or "0"), (name, address)


def window_texts():
    """By language, every text of the catalogues and every name in the editor's first starting point."""
    texts = {"en": set(), "fr": set()}
    for path in (ROOT / "resources" / "locale" / "fr").glob("*.po"):
        with path.open("rb") as file:
            for message in read_po(file):
                if not message.pluralizable:
                    texts["en"].add(message.id.replace("&", ""))
                    texts["fr"].add(message.string.replace("&", ""))
    for code, gm in (("en", "the GM"), ("fr", "le MJ")):
        game = tomllib.loads((ROOT / "resources/games/own/sixes.toml").read_text(encoding="utf-8"))
        parts = (game, *game["section"], *game["field"], *game["roll"], *game["roll"][0]["step"])
        texts[code] |= {one["name"][code] for one in parts}
        texts[code] |= {text.replace("{gm}", gm) for text in texts[code]}
    return texts


def test_what_the_manual_writes_in_bold_is_a_text_of_the_window():
    for code, texts in window_texts().items():
        source = "".join(page.read_text(encoding="utf-8") for page in (MANUAL / code).iterdir())
        named = {label for path in re.findall(r"\*\*(.+?)\*\*", source) for label in path.split(" › ")}
        assert named and named - texts == set()
