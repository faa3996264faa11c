"""Writes a user's words so that Markdown shows them as they are."""

import re

_INLINE = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|#(?=#*\s*$)", re.MULTILINE)
_LINE_START = re.compile(r"^([0-9]+(?=[.)](?:\s|$))|(?=[#+=>|:-]|\*(?:\s|$)|~~~))", re.MULTILINE)


def escaped(text: str) -> str:
    return escaped_line_starts(escaped_inline(text))


def escaped_inline(text: str) -> str:
    """For words that do not start a line."""
    return _INLINE.sub(r"\\\g<0>", text)


def escaped_line_starts(markdown: str) -> str:
    """Its emphasis and links stay, but no line opens a heading, a list, a quote or a table."""
    return _LINE_START.sub(r"\1\\", markdown)


def unescaped(markdown: str) -> str:
    return re.sub(r"\\(\W|_)", r"\1", markdown)
