"""Builds HTML in which every text is escaped, unless one of these functions made it."""

from collections.abc import Collection
from functools import cache
from html import escape
from urllib.parse import quote

from markdown_it.token import Token
from msgspec import json

import resources
from core.model.markdown import links
from core.model.markdown.display import for_reading
from core.model.markdown.parser import parse, render
from core.model.markdown.reader import BOX
from core.model.markdown.writer import write
from core.model.text import DisplayText, tr

_WITHOUT_END = ("img", "input", "meta")


class Html(str):
    """Markup, as opposed to words."""


def together(*parts: DisplayText) -> Html:
    return Html("".join(one if isinstance(one, Html) else escape(str(one)) for one in parts))


def tag(selector: str, *content: DisplayText, **attributes: DisplayText | int) -> Html:
    """`selector` is as in "p.muted". An underscore in an attribute's name stands for a hyphen."""
    name, *classes = selector.split(".")
    attributes |= {"class": " ".join(classes)} if classes else {}
    written = "".join(f' {key.replace("_", "-")}="{escape(str(one))}"' for key, one in attributes.items())
    return Html(f"<{name}{written}>" + ("" if name in _WITHOUT_END else f"{together(*content)}</{name}>"))


def filled(selector: str, *content: DisplayText, **attributes: DisplayText | int) -> Html:
    """As `tag`, but nothing at all if there is no content."""
    return tag(selector, *content, **attributes) if together(*content).strip() else Html()


@cache
def _icons() -> dict[str, str]:
    return json.decode((resources.FOLDER / "icons" / "lucide.json").read_bytes(), type=dict[str, str])


def icon(name: str) -> Html:
    """One of Lucide's, or nothing for an unknown name."""
    shapes = _icons().get(name, "").partition(">")[2].removesuffix("</svg>")
    return filled("svg", Html(shapes.strip().replace("> <", "><")), viewBox="0 0 24 24", aria_hidden="true")


def dots(count: int, most: int) -> Html:
    marks = (tag("i.on" if index < count else "i") for index in range(most))
    return tag("span.dots", *marks, role="img", aria_label=tr("{filled} of {size}", filled=count, size=most))


def anchor(page_id: str) -> str:
    return "page-" + quote(page_id, safe="")


def from_markdown(markdown: str, page_ids: Collection[str]) -> Html:
    """A page's text, as the window shows it. A link to one of these pages is kept; any other is its words."""
    tokens = parse(write(for_reading(markdown)))
    for index, token in enumerate(tokens):
        if token.type in ("heading_open", "heading_close"):
            # Under the page's own title.
            token.tag = f"h{min(6, int(token.tag[1]) + 3)}"
        elif token.type == "table_open":
            # A wide one scrolls sideways, by the keyboard too.
            token.attrSet("tabindex", 0)
        elif token.children:
            _point_links(token.children, page_ids)
            if index > 1 and tokens[index - 2].type == "list_item_open" and (box := BOX.match(token.content)):
                tokens[index - 2].attrSet("class", "task")
                token.children[0].content = token.children[0].content[3:].lstrip()
                token.children.insert(0, Token("html_inline", "", 0, content=_box(box[1] != " ")))
    return Html(render(tokens))


def _box(ticked: bool) -> Html:
    return tag("span.box", icon("check" if ticked else ""), role="checkbox", aria_checked=str(ticked).lower())


def _point_links(inline: list[Token], page_ids: Collection[str]) -> None:
    target = None
    for token in inline:
        if token.type == "link_open":
            target = links.id_at(str(token.attrs["href"]))
            token.attrs = {"href": f"#{anchor(target or '')}"}
        token.hidden = token.tag == "a" and target not in page_ids
