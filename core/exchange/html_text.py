"""The words of an HTML fragment, with its paragraphs."""

import html
import re

# Each alternative ends at the next "<" or at the end, so that broken markup costs one pass.
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<(?P<hidden>script|style)\b.*?(?:</(?P=hidden)\s*>|\Z)"
    r"""|<(?P<closing>/?)(?P<tag>[a-z][a-z0-9]*)(?=[\s/>])(?:"[^"<]*"|'[^'<]*'|[^<>])*+>""",
    re.IGNORECASE | re.DOTALL,
)
_PARAGRAPHS = {"p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "table", "blockquote", "pre"}
_PARAGRAPHS |= {"hr", "section", "details"}
_LINES = {"br", "tr", "dt", "dd"}


def text_of(markup: str) -> str:
    """Nothing is fetched or run. Text with no tag keeps its own line breaks."""
    if not _MARKUP.search(markup):
        return _unescaped(markup).strip()
    pieces: list[str] = []
    position, in_item, preformatted = 0, False, False
    for found in (*_MARKUP.finditer(markup), None):
        words = markup[position : found.start() if found else None]
        pieces.append(_unescaped(words if preformatted else re.sub(r"[ \t\r\n]+", " ", words)))
        if found is None:
            break
        position, tag, opening = found.end(), (found["tag"] or "").lower(), not found["closing"]
        if tag == "pre":
            preformatted = opening
        if tag == "li":
            in_item = opening
            pieces.append("\n• " if opening else "")
        elif tag in _PARAGRAPHS:
            pieces.append(" " if in_item else "\n\n")
        elif tag in _LINES and opening:
            pieces.append("\n")
        elif tag in ("td", "th"):
            pieces.append(" ")
    lines = (re.sub(" +", " ", line).strip() for line in "".join(pieces).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _unescaped(words: str) -> str:
    # No character has so long a number, and Python refuses to read a very long one.
    return html.unescape(re.sub(r"&#[0-9]{20,};?", "\ufffd", words))
