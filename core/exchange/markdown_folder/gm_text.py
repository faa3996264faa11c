"""Which part of a note is the GM's alone, and how an exported note marks it."""

import re

from core.model.text import fold

# A fenced block, to its end or to that of the text; then code within a line.
CODE = r"^[> \t]*(?P<fence>`{3,}+|~{3,}+)[^`\n]*\n(?s:.*?)(?:^[> \t]*(?P=fence)|\Z)|`[^`\n]+`"
_COMMENT = re.compile(
    rf"{CODE}|(?<!\\)%%(?P<words>(?s:.*?))(?:%%|\Z)|(?<!\\)(?P<html><!--(?s:.*?)(?:-->|\Z))", re.MULTILINE
)
_GM_WORDS = {"gm", "dm", "mj", "secret", "secrets", "spoiler", "spoilers", "intrigueur"}
# A no-break space is easily typed after a mark on a French keyboard, and must not expose a secret.
_CALLOUT = re.compile(r"(?P<quotes>[ \t]*(?:>[ \t\xa0]*)+)\[!(?P<kind>[^\]\n]+)\][+-]?(?P<title>.*)")
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t\xa0]+(.*)")
_FENCE = re.compile(r"[> \t]*(`{3,}(?!.*`)|~{3,})")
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


def parted(body: str, exported: bool) -> tuple[str, str]:
    """What players may see; and the comments, and the callouts and sections that are named as secrets.

    In a note that we `exported`, a heading hides nothing: its author had put it on the players' side.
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

    public, secret = _sections(_COMMENT.sub(without_comment, body), headings=not exported)
    if exported:
        public = re.sub(
            r"\\(?=\[!([^\n]*))", lambda found: "" if speaks_of_secrets(found[1]) else "\\", public
        )
        public = re.sub(rf"({CODE})|\\(?=%%|<!--)", lambda found: found[1] or "", public, flags=re.MULTILINE)
    parts = (part.strip("\n") for part in (ours, secret, *comments))
    return public.strip("\n"), "\n\n".join(filter(str.strip, parts))


def _sections(body: str, headings: bool) -> tuple[str, str]:
    public: list[str] = []
    secret: list[str] = []
    # The level of the secret heading, and the depth of the secret callout, that the line is under.
    level, depth, fence = 0, 0, ""
    for line in body.split("\n"):
        quotes = line[: len(line) - len(line.lstrip("> \t"))].count(">")
        # A line of text goes on with the callout above it, even without its marks.
        if depth and quotes < depth and (not line.strip("> \t") or _HEADING.match(line)):
            depth, fence = 0, ""
            secret.append("")
        mark = _FENCE.match(line)
        if fence:
            fence = "" if mark and mark[1].startswith(fence) else fence
        elif mark:
            fence = mark[1]
        elif (callout := _CALLOUT.match(line)) and not depth:
            depth = quotes if speaks_of_secrets(f"{callout['kind']} {callout['title']}") else 0
        elif headings and (heading := _HEADING.match(line)) and (not level or len(heading[1]) <= level):
            level = len(heading[1]) if speaks_of_secrets(heading[2]) else 0
        (secret if level or depth else public).append(line)
    return "\n".join(public), "\n".join(secret)
