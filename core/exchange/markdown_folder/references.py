"""Finds a note's links and embeds, in Obsidian's two spellings."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from msgspec import Struct

from core.exchange.markdown_folder.gm_text import CODE

_REFERENCE = re.compile(
    rf"{CODE}|(?<!\\)(?P<embed>!?)(?:"
    r"\[\[(?P<target>[^\[\]\n|]++)(?:\|(?P<alias>(?:\\[\[\]]|[^\[\]\n])*+))?\]\]"
    r"|\[(?P<label>(?:\\.|[^\[\]\n\\])*+)\]"
    r"""\((?:<(?P<bracketed>[^<>\n]++)>|(?P<address>(?:[^()\n"]|\([^()\n]*+\))++))"""
    r"""(?: *"(?P<title>[^"\n]*+)")?\))""",
    re.MULTILINE,
)
# Obsidian reads it as the size at which to draw a picture.
_SIZE = re.compile(r"(^|\|)\s*\d+(x\d+)?\s*$")


class Reference(Struct, frozen=True):
    # A file's name or path. Empty for a heading of the same note.
    target: str
    heading: str
    # The words shown in place of the target's name, as Markdown.
    words: str
    embed: bool
    # Written between double brackets.
    wiki: bool


def rewritten(markdown: str, replacement: Callable[[Reference], str | None]) -> str:
    """Code is passed over, and so is a reference for which `replacement` gives None."""

    def replaced(found: re.Match[str]) -> str:
        if found["embed"] is None:
            return found[0]
        wiki = found["target"] is not None
        # In a table, the bar before an alias is escaped.
        written = found["target"].removesuffix("\\") if wiki else found["bracketed"] or found["address"]
        target, _, heading = (part if wiki else unquote(part) for part in written.partition("#"))
        words = " ".join(filter(None, (found["alias"], found["label"], found["title"])))
        words = _SIZE.sub("", words).removesuffix("\\") if found["embed"] else words
        made = replacement(
            Reference(target.strip(), heading.strip(), words.strip(), bool(found["embed"]), wiki)
        )
        return found[0] if made is None else made

    return _REFERENCE.sub(replaced, markdown)
