"""Mends the words that a PDF has cut at the end of a line."""

import re

_CUT = re.compile(r"(?<![\w-])([^\W\d_]+(?:-[^\W\d_]+)*)[-\u2010] *\n *([^\W\d_]+)(-?)")
_SOFT_CUT = re.compile("[\xad\x02\ufffe] *\r?\n *")
# A hyphen after or before these words is often the author's: porte-clés, dit-il.
_FIRST_PARTS = """après arrière avant belle beau celle celles celui ceux chef cinquante contre demi dix est ex
    grand grande grands half haut là mi micro non nord peut petit petite porte quarante quatre quelques rendez
    rez sans self semi soixante sous sud trente ultra vice vingt week well"""
_LAST_PARTS = """ce ci delà dessous dessus elle elles en il ils je la là le les leur lui même mêmes midi moi
    nous on t toi tu vous y être"""


def with_cut_words_joined(text: str) -> str:
    """Pasted text, with "labo-" and "ratoire" as one word. Where it may be two, the hyphen stays."""
    text = _SOFT_CUT.sub("", text).replace("\r\n", "\n")
    written = set(re.findall(r"\w+(?:-\w+)*", text.lower()))
    first_parts, last_parts = set(_FIRST_PARTS.split()), set(_LAST_PARTS.split())

    def mended(found: re.Match[str]) -> str:
        head, tail, goes_on = found.groups()
        compound = (
            goes_on
            or "-" in head
            or min(len(head), len(tail)) < 2
            or head.isupper() != tail[0].isupper()
            or f"{head}-{tail}".lower() in written
            or head.lower() in first_parts
            or tail.lower() in last_parts
        )
        whole = not compound or (head + tail).lower() in written
        return f"{head}{'' if whole else '-'}{tail}{goes_on}"

    return _CUT.sub(mended, text)
