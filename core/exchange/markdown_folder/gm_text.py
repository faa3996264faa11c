"""Which part of a note is the GM's alone, and how an exported note marks it."""

import hashlib
import re
from collections.abc import Container, Iterator
from itertools import pairwise
from typing import NamedTuple

from core.model.text import fold

# A fenced block, to its end or to that of the text; then code within a line.
CODE = r"^[> \t]*(?P<fence>`{3,}+|~{3,}+)[^`\n]*\n(?s:.*?)(?:^[> \t]*(?P=fence)|\Z)|`[^`\n]+`"
_COMMENT = re.compile(
    rf"{CODE}|(?<!\\)%%(?P<words>(?s:.*?))(?:%%|\Z)|(?<!\\)(?P<html><!--(?s:.*?)(?:-->|\Z))", re.MULTILINE
)
_GM_WORDS = {"gm", "dm", "mj", "secret", "secrets", "spoiler", "spoilers", "intrigueur"}
# In these, a space is any: a no-break one is easily typed on a French keyboard, and must not expose a secret.
_MARKS = re.compile(r"(?:[>\s]|[-*+]\s|[0-9]{1,9}[.)]\s)*")
_CALLOUT = re.compile(r"\[!(?P<kind>[^\]\n]+)\][+-]?(?P<title>.*)")
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_UNDERLINE = re.compile(r" {0,3}(={2,}|-{3,})\s*")
_FENCE = re.compile(r"(`{3,}(?!.*`)|~{3,})(.*)")
_OUR_CALLOUT = "> [!gm]"


def speaks_of_secrets(words: str) -> bool:
    return not _GM_WORDS.isdisjoint(re.findall(r"\w+", fold(words)))


def joined(text: str, gm_text: str) -> str:
    """A note's body. What would be read back as the GM's is escaped in the players' text."""
    escaped = re.sub(rf"({CODE})|(?=%%|<!--)", lambda found: found[1] or "\\", text, flags=re.MULTILINE)
    escaped = re.sub(r"(?=\[!([^\n]*))", lambda found: "\\" * speaks_of_secrets(found[1]), escaped)
    if not gm_text:
        return f"{escaped}\n"
    quoted = "\n".join(f"> {line}" if line else ">" for line in gm_text.split("\n"))
    return f"{escaped}\n\n{_OUR_CALLOUT}\n{quoted}\n".lstrip("\n")


def parted(body: str, exported: bool, public_headings: Container[str] = ()) -> tuple[str, str]:
    """What players may see; and the comments, and the callouts and sections that are named as secrets.

    `public_headings`, from `secret_looking_headings`, hide nothing: they were exported on the players' side.
    """
    ours = ""
    if exported and (found := re.search(r"^> \[!gm\] *\n((?:>.*(?:\n|\Z))*+)(?=\s*\Z)", body, re.MULTILINE)):
        # Taken first, so that code left open in the players' text cannot swallow it.
        body, ours = body[: found.start()], re.sub(r"(?m)^> ?", "", found[1])
    comments: list[str] = []

    def without_comment(found: re.Match[str]) -> str:
        if found["words"] is None and found["html"] is None:
            return found[0]
        comments.append((found["html"] or found["words"]).strip())
        return ""

    public, secret = _sections(_COMMENT.sub(without_comment, body), public_headings)
    if exported:
        public = re.sub(
            r"\\(?=\[!([^\n]*))", lambda found: "" if speaks_of_secrets(found[1]) else "\\", public
        )
        public = re.sub(rf"({CODE})|\\(?=%%|<!--)", lambda found: found[1] or "", public, flags=re.MULTILINE)
    parts = (part.strip("\n") for part in (ours, secret, *comments))
    return public.strip("\n"), "\n\n".join(filter(str.strip, parts))


class _Line(NamedTuple):
    text: str
    quotes: int
    # Past the marks of its quotes and lists.
    rest: str
    # 0 unless it is a heading.
    level: int
    # It stands at the margin, and is surely meant as a heading: dashes under a text are often a rule.
    ends_section: bool


def _lines(body: str) -> Iterator[_Line]:
    for text, following in pairwise((*body.split("\n"), "")):
        marks = found[0] if (found := _MARKS.match(text)) else ""
        rest, level, sure = text[len(marks) :], 0, True
        at_margin = len(marks) <= 3 and not marks.strip()
        if heading := _HEADING.match(rest):
            level = len(heading[1])
        elif rest and at_margin and (underline := _UNDERLINE.fullmatch(following)):
            level, sure = (1, True) if underline[1][0] == "=" else (2, False)
        yield _Line(text, marks.count(">"), rest, level, bool(level) and sure and at_margin)


def _heading_digest(line: _Line) -> str:
    words = " ".join(re.findall(r"[^\W_]+", fold(line.rest)))
    return hashlib.sha256(words.encode()).hexdigest()[:8]


def secret_looking_headings(text: str) -> list[str]:
    """Digests of the headings of a players' text that would be read back as the GM's."""
    found = (line for line in _lines(text) if line.level and speaks_of_secrets(line.rest))
    return list(dict.fromkeys(map(_heading_digest, found)))


def _sections(body: str, public_headings: Container[str]) -> tuple[str, str]:
    public: list[str] = []
    secret: list[str] = []
    # The level of the secret heading, and the depth of the secret quote, that the line is under.
    level = depth = 0
    fence, fence_depth = "", 0
    for line in _lines(body):
        if line.quotes < fence_depth:
            fence, fence_depth = "", 0
        # A line of text goes on with the callout above it, even without its marks.
        if line.quotes < depth and (not line.rest or (line.ends_section and line.rest[0] == "#")):
            depth, fence = 0, ""
            secret.append("")
        mark = _FENCE.match(line.rest)
        if fence:
            if mark and mark[1].startswith(fence) and not mark[2].strip() and line.quotes == fence_depth:
                fence = ""
        elif mark:
            fence, fence_depth = mark[1], line.quotes
        elif line.quotes and (callout := _CALLOUT.match(line.rest)):
            if not depth and speaks_of_secrets(f"{callout['kind']} {callout['title']}"):
                depth = line.quotes
        elif line.level:
            hides = speaks_of_secrets(line.rest) and _heading_digest(line) not in public_headings
            if line.ends_section and line.level <= level:
                level = 0
            if hides and line.quotes:
                depth = depth or line.quotes
            elif hides:
                level = min(level or line.level, line.level)
        (secret if level or depth else public).append(line.text)
    return "\n".join(public), "\n".join(secret)
