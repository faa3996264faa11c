"""The words of an HTML fragment, with its paragraphs, and its secret blocks apart."""

import re
from html.parser import HTMLParser

from msgspec import Struct

_PARAGRAPHS = {"p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "table", "blockquote", "pre"}
_PARAGRAPHS |= {"hr", "section", "details"}
_LINES = {"br", "tr", "dt", "dd"}
_INLINE = {"a", "b", "i", "u", "s", "em", "strong", "span", "code", "img", "li", "script", "style"}
_MARKUP = re.compile(rf"<(?:!--|/[a-z]|(?:{'|'.join(_PARAGRAPHS | _LINES | _INLINE)})[\s/>])", re.IGNORECASE)


class HtmlText(Struct, frozen=True):
    public: str
    # What was in elements of the class "secret".
    secret: str = ""


class _TextParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.public: list[str] = []
        self.secret: list[str] = []
        # The elements that are open.
        self._inside: set[str] = set()
        # The next number of each open list; None for bullets.
        self._lists: list[int | None] = []
        self._address = ""
        # The element that opened the secret, and how many of that name are open.
        self._secret_tag, self._secret_depth = "", 0

    def _write(self, piece: str) -> None:
        (self.secret if self._secret_depth else self.public).append(piece)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        self._inside.add(tag)
        if self._secret_depth:
            self._secret_depth += tag == self._secret_tag
        elif tag not in ("img", "br", "hr") and "secret" in values.get("class", "").lower().split():
            self.public.append(self._gap(tag))
            self.secret.append("\n\n")
            self._secret_tag, self._secret_depth = tag, 1
        self._write(self._bullet() if tag == "li" else "\n" if tag in _LINES else self._gap(tag))
        if tag in ("ol", "ul"):
            start = values.get("start", "")
            self._lists.append(
                None if tag == "ul" else int(start) if re.fullmatch("[0-9]{1,6}", start) else 1
            )
        if tag == "a" and values.get("href", "").startswith(("http:", "https:")):
            self._address = values["href"]

    def handle_endtag(self, tag: str) -> None:
        self._inside.discard(tag)
        if tag == "a" and self._address:
            self._write(f" ({self._address})")
            self._address = ""
        if tag in ("ol", "ul") and self._lists:
            self._lists.pop()
        self._write(self._gap(tag))
        if self._secret_depth and tag == self._secret_tag:
            self._secret_depth -= 1

    def _bullet(self) -> str:
        if not self._lists or (number := self._lists[-1]) is None:
            return "\n• "
        self._lists[-1] = number + 1
        return f"\n{number}. "

    def _gap(self, tag: str) -> str:
        if tag in _PARAGRAPHS:
            return " " if "li" in self._inside or self._lists else "\n\n"
        return " " if tag in ("td", "th") else ""

    def handle_data(self, data: str) -> None:
        if data.strip() == self._address:
            self._address = ""
        if not self._inside & {"script", "style"}:
            self._write(data if "pre" in self._inside else re.sub(r"[ \t\r\n]+", " ", data))


def read_html(markup: str) -> HtmlText:
    """Nothing is fetched or run. Text with no HTML tag keeps its own line breaks and angle brackets."""
    # No character has so long a number, and Python refuses to read a very long one.
    markup = re.sub(r"&#[0-9]{20,};?", "\ufffd", markup)
    parser = _TextParser()
    parser.feed(markup if _MARKUP.search(markup) else f"<pre>{markup.replace('<', '&lt;')}")
    parser.close()
    return HtmlText(_tidied(parser.public), _tidied(parser.secret))


def _tidied(pieces: list[str]) -> str:
    lines = (re.sub(" +", " ", line).strip() for line in "".join(pieces).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
