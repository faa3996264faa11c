"""The words of an HTML fragment, with its paragraphs, and its secret blocks apart."""

import re
import warnings
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from bs4.element import PageElement, Tag

_PARAGRAPHS = {"p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "table", "blockquote", "pre"}
_PARAGRAPHS |= {"hr", "section", "details"}
_LINES = {"br", "tr", "dt", "dd"}
_INLINE = {"a", "b", "i", "u", "s", "em", "strong", "span", "code", "img", "li", "script", "style"}
_MARKUP = re.compile(rf"<(?:!--|/[a-z]|(?:{'|'.join(_PARAGRAPHS | _LINES | _INLINE)})[\s/>])", re.IGNORECASE)
_GAPS = dict.fromkeys(_LINES, "\n") | {"td": " ", "th": " "}


class HtmlText(Struct, frozen=True):
    public: str
    # What was in elements of the class "secret".
    secret: str = ""


def parse_html(markup: str) -> "Tag":
    from bs4 import BeautifulSoup

    # No character has so long a number, and Python refuses to read a very long one.
    markup = re.sub(r"&#[0-9]{20,};?", "\ufffd", markup)
    # A browser takes what starts with "<![" for a comment. Python's parser gives up on it.
    markup = markup.replace("<![", "<! [")
    # It warns of markup that looks like XML.
    with warnings.catch_warnings(action="ignore"):
        return BeautifulSoup(markup, "html.parser")


def read_html(markup: str) -> HtmlText:
    """Nothing is fetched or run. Text with no HTML tag keeps its own line breaks and angle brackets."""
    from bs4.element import NavigableString, Tag

    soup = parse_html(markup if _MARKUP.search(markup) else f"<pre>{markup.replace('<', '&lt;')}")
    public: list[str] = []
    secret: list[str] = []
    # Each node with where its words go and the elements around it. Not recursive: unclosed tags nest deeply.
    left: list[tuple[PageElement | str, list[str], frozenset[str]]] = [(soup, public, frozenset())]
    while left:
        node, pieces, inside = left.pop()
        if isinstance(node, Tag):
            gap = (" " if inside & {"ol", "ul", "li"} else "\n\n") if node.name in _PARAGRAPHS else ""
            if pieces is public and "secret" in map(str.lower, node.get_attribute_list("class")):
                public.append(gap)
                secret.append("\n\n")
                pieces = secret
            pieces.append(_GAPS.get(node.name, gap))
            inside |= {node.name} & {"ol", "ul", "li", "pre"}
            left += [(part, pieces, inside) for part in reversed([*_parts(node), gap])]
        elif type(node) is NavigableString:
            pieces.append(node if "pre" in inside else re.sub(r"[ \t\r\n]+", " ", node))
        elif type(node) is str:
            pieces.append(node)
    return HtmlText(_tidied(public), _tidied(secret))


def _parts(tag: "Tag") -> "list[PageElement | str]":
    """An element's children, with a bullet or a number before each item, and a link's address after it."""
    start, address = str(tag.get("start")), str(tag.get("href"))
    number = int(start) if re.fullmatch("[0-9]{1,6}", start) else 1
    parts: list[PageElement | str] = []
    for child in tag.children:
        if getattr(child, "name", None) == "li":
            parts.append(f"\n{number}. " if tag.name == "ol" else "\n• ")
            number += 1
        parts.append(child)
    if tag.name == "a" and address.startswith(("http:", "https:")) and address not in parts:
        parts.append(f" ({address})")
    return parts


def _tidied(pieces: list[str]) -> str:
    lines = (re.sub(" +", " ", line).strip() for line in "".join(pieces).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
