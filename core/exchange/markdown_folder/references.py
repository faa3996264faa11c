"""Finds a note's links and embeds, in Obsidian's two spellings."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from msgspec import Struct

from core.model.markdown.parser import outside_code

_REFERENCE = re.compile(
    r"(?<!\\)(?P<embed>!?)(?:"
    r"\[\[(?P<target>[^\[\]\n|]++)(?:\|(?P<alias>(?:\\[\[\]]|[^\[\]\n])*+))?\]\]"
    r"|\[(?P<label>(?:\\.|[^\[\]\n\\])*+)\]"
    r"""\((?:<(?P<bracketed>[^<>\n]++)>|(?P<address>(?:[^()\n"]|\([^()\n]*+\))++))"""
    r"""(?: *"(?P<title>[^"\n]*+)")?\))"""
)
# What tells Obsidian, or one of its themes, how large to draw a picture and where.
_LAYOUT = re.compile(
    r"(?:\s*(?:\d+(?:x\d+|px|%)?|(?:float-)?(?:left|right)|cent(?:er|re)|inline[lr]?|wide|full|cover|banner"
    r"|[wh]?(?:tiny|small|med|medium|tall|large|full)|[wh][smt]?-(?:sm|med|tl)|p\+\w{1,3})(?!\S))*\s*",
    re.IGNORECASE,
)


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
        wiki = found["target"] is not None
        # In a table, the bar before an alias is escaped.
        written = found["target"].removesuffix("\\") if wiki else found["bracketed"] or found["address"]
        # `[[Title^block]]` is short for `[[Title#^block]]`.
        written = written.replace("^", "#^", 1) if wiki and "#" not in written else written
        target, _, heading = (part if wiki else unquote(part) for part in written.partition("#"))
        words = " ".join(filter(None, (found["alias"], found["label"], found["title"])))
        if found["embed"]:
            parts = (part.removesuffix("\\") for part in words.split("|"))
            words = " ".join(part for part in parts if not _LAYOUT.fullmatch(part))
        made = replacement(
            Reference(target.strip(), heading.strip(), words.strip(), bool(found["embed"]), wiki)
        )
        return found[0] if made is None else made

    return outside_code(markdown, lambda text: _REFERENCE.sub(replaced, text))


def found_in(markdown: str) -> list[Reference]:
    found: list[Reference] = []
    rewritten(markdown, found.append)
    return found
