"""The words of an HTML fragment, with its paragraphs."""

import re
from html.parser import HTMLParser

_PARAGRAPHS = {"p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "table", "blockquote", "pre"}
_PARAGRAPHS |= {"hr", "section", "details"}
_LINES = {"br", "tr", "dt", "dd"}


class _TextParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        # The elements that are open.
        self._inside: set[str] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._inside.add(tag)
        self.pieces.append("\n• " if tag == "li" else "\n" if tag in _LINES else self._gap(tag))

    def handle_endtag(self, tag: str) -> None:
        self._inside.discard(tag)
        self.pieces.append(self._gap(tag))

    def _gap(self, tag: str) -> str:
        if tag in _PARAGRAPHS:
            return " " if "li" in self._inside else "\n\n"
        return " " if tag in ("td", "th") else ""

    def handle_data(self, data: str) -> None:
        if not self._inside & {"script", "style"}:
            self.pieces.append(data if "pre" in self._inside else re.sub(r"[ \t\r\n]+", " ", data))


def text_of(markup: str) -> str:
    """Nothing is fetched or run. Text with no tag keeps its own line breaks."""
    # No character has so long a number, and Python refuses to read a very long one.
    markup = re.sub(r"&#[0-9]{20,};?", "\ufffd", markup)
    parser = _TextParser()
    parser.feed(markup if re.search(r"<[a-zA-Z!/][^<]*>", markup) else f"<pre>{markup.replace('<', '&lt;')}")
    parser.close()
    lines = (re.sub(" +", " ", line).strip() for line in "".join(parser.pieces).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
