"""The id of a Kid from Foundry VTT, which comes from its texts as the first release read them.

Never improve this reading: a file that was imported then would come in a second time.
"""

import html
import re
from contextlib import suppress

from core.exchange.cartable.fingerprints import id_from_contents
from core.exchange.coercion import FieldWarnings
from core.exchange.foundry import ActorFields, read_actor
from core.model.documents import AnyCharacter
from core.model.errors import Refusal
from core.model.values import Json

# Each alternative ends at the next "<" or at the end, so that broken markup costs one pass.
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<(?P<hidden>script|style)\b.*?(?:</(?P=hidden)\s*>|\Z)"
    r"""|<(?P<closing>/?)(?P<tag>[a-z][a-z0-9]*)(?=[\s/>])(?:"[^"<]*"|'[^'<]*'|[^<>])*+>""",
    re.IGNORECASE | re.DOTALL,
)
_PARAGRAPHS = {"p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "table", "blockquote", "pre"}
_PARAGRAPHS |= {"hr", "section", "details"}
_LINES = {"br", "tr", "dt", "dd"}


def _text_of(markup: str) -> str:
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


class _FirstReading(ActorFields):
    def text(self, key: str, *untouched: str, html: bool = False) -> str:
        text = "" if self.fields.get(key) is None else str(self.fields[key])
        text = (_text_of(text) if html else text).replace("\r\n", "\n")
        return "" if text.strip() in untouched else text

    def name(self) -> str:
        return self.text("name")

    def item_notes(self) -> str:
        return _text_of(self.text("notes"))


def actor_id(data: dict[str, Json], kid: AnyCharacter) -> str:
    """`kid` is today's reading, which serves for a file that the first one refuses."""
    with suppress(Refusal):
        kid = read_actor(data, [], FieldWarnings(), _FirstReading)
    return id_from_contents(kid, later_fields=False)
