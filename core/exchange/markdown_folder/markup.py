"""Turns the HTML and Obsidian's own marks of a note into the Markdown that a page can show."""

import re
from itertools import count
from typing import TYPE_CHECKING

from core.exchange.html_text import parse_html, read_html
from core.model.markdown.parser import outside_code

if TYPE_CHECKING:
    from bs4 import Tag

# Any other word between angle brackets, such as <name>, is text.
_BLOCKS = (
    "p|div|h[1-6]|ul|ol|li|dl|dt|dd|hr|pre|blockquote|section|article|aside|center|details|summary"
    "|figure|figcaption|iframe|audio|video|table|thead|tbody|tr|td|th"
)
_INLINE = "a|b|i|u|s|em|strong|span|font|mark|small|big|sub|sup|del|ins|strike|code|kbd|abbr|cite|q|img|br"
ELEMENTS = frozenset(f"{_BLOCKS}|{_INLINE}".split("|"))
_ATTRIBUTES = r"""(?:\s(?:"[^"]*+"|'[^']*+'|[^<>"'])*+|/)?>"""
# Markdown's own `[words](<a b.md>)` is no tag.
_WHOLE = r"(?<!\\)(?<!\]\()<(?P<name>table|script|style|a)\b(?:(?!<(?P=name)\b)(?s:.))*?</(?P=name)\s*>"
_BLOCK_TAG = rf"(?<!\\)(?<!\]\()<(?P<end>/?)(?P<name>{_BLOCKS}){_ATTRIBUTES}\s*"
_INLINE_TAG = rf"(?<!\\)(?<!\]\()</?(?P<name>{_INLINE}){_ATTRIBUTES}"
_BLOCK_ID = r"(?:\n\n|[ \n]|\A)\^[a-z0-9-]+ *$"
_CALLOUT_LAYOUT = r"(?<=\[!)(?P<kind>[^\]|\n]+)\|[^\]\n]*(?=\])"
_INLINE_NOTE = r"(?<![\\\[])\^\[(?P<words>(?:[^\[\]\n]|\[\[[^\[\]\n]*\]\]|\[[^\[\]\n]*\])++)\]"


def converted(markdown: str) -> str:
    """Code is left as it is, and so are links and embeds: `references` finds them."""
    return outside_code(markdown, _converted).strip("\n")


def _converted(markdown: str) -> str:
    if "<" in markdown:
        for pattern, replacement in (
            (_WHOLE, _element),
            (_BLOCK_TAG, _block_tag),
            (_INLINE_TAG, _inline_tag),
        ):
            markdown = re.sub(pattern, replacement, markdown, flags=re.IGNORECASE)
        markdown = re.sub(r"\n\s*\n", "\n\n", markdown)
    markdown = re.sub(_CALLOUT_LAYOUT, r"\g<kind>", markdown)
    return _with_footnotes(re.sub(_BLOCK_ID, "", markdown, flags=re.MULTILINE | re.IGNORECASE))


def _parsed(html: str) -> "Tag":
    """The first element."""
    soup = parse_html(html)
    return soup.find() or soup


def _words(element: "Tag") -> str:
    """On one line. Its pictures and links are kept."""
    for inner in reversed(element.find_all(("img", "a"))):
        inner.replace_with(_reference(inner))
    return "&#10;".join(filter(None, read_html(f"<p>{element.decode_contents()}</p>").public.split("\n")))


def _reference(element: "Tag") -> str:
    if element.name == "img":
        words, address = re.sub(r"[\[\]]", "", str(element.get("alt", ""))), str(element.get("src", "data:"))
        return words if address.startswith("data:") else f"![{words}](<{address}>)"
    words, address = _words(element), str(element.get("href", ""))
    return f"[{words}](<{address}>)" if address and "](" not in words else words


def _element(found: re.Match[str]) -> str:
    element = _parsed(found[0])
    if element.name != "table":
        return _reference(element) if element.name == "a" else ""
    rows = [
        [_words(cell).replace("|", r"\|") for cell in row.find_all(("td", "th"), recursive=False)]
        for row in element.find_all("tr")
    ]
    width = max(map(len, rows), default=0)
    if not width:
        return _words(element)
    rows.insert(1, ["---"] * width)
    lines = "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in rows)
    return f"\n\n{_words(element.caption) if element.caption else ''}\n\n{lines}\n\n"


def _in_row(found: re.Match[str]) -> bool:
    """Whether it stands in a row of a Markdown table, which a new line would end."""
    start = found.string.rfind("\n", 0, found.start()) + 1
    return "|" in re.sub(r"\[\[.*?\]\]", "", found.string[start : start + 2000].partition("\n")[0])


def _block_tag(found: re.Match[str]) -> str:
    name = found["name"].lower()
    if _in_row(found):
        return "\n" * min(2, found[0].rpartition(">")[2].count("\n")) or " "
    if found["end"]:
        return "" if name == "li" else "\n\n"
    if re.fullmatch("h[1-6]", name):
        return f"\n\n{'#' * int(name[1])} "
    return {"li": "\n- ", "hr": "\n\n---\n\n"}.get(name, "\n\n")


def _inline_tag(found: re.Match[str]) -> str:
    match found["name"].lower():
        case "img" if found[0][1] != "/":
            return _reference(_parsed(found[0]))
        case "br" if not found.string.startswith("\n", found.end()):
            return "&#10;" if _in_row(found) else "\n"
    return ""


def _with_footnotes(markdown: str) -> str:
    """Each `^[note]` becomes a number, and a footnote at the end."""
    taken = set(re.findall(r"\[\^([0-9]+)\]", markdown))
    numbers, footnotes = (number for number in count(1) if str(number) not in taken), []

    def numbered(found: re.Match[str]) -> str:
        mark = f"[^{next(numbers)}]"
        footnotes.append(f"{mark}: {found['words']}")
        return mark

    return "\n\n".join((re.sub(_INLINE_NOTE, numbered, markdown).rstrip("\n"), *footnotes))
