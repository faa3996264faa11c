"""Which lines of a note are marked for the players, and how an exported note marks them.

Every other line is the GM's.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

_GM_TYPES = r"\s*(?:gm|mj|secret)\s*[\]|]"
_GM_CALLOUT = re.compile(rf"\[!{_GM_TYPES}", re.IGNORECASE)
_PLAYERS_CALLOUT = re.compile(r"\[!\s*(?:players|joueurs)\s*(?:\|[^\]]*)?\][+-]?(.*)", re.IGNORECASE)
# In these, a space is any: a no-break one is easily typed on a French keyboard, and must not expose a secret.
_MARKS = re.compile(r"(?:[>\s]|[-*+]\s|[0-9]{1,9}[.)]\s)*")
_HEADING = re.compile(r" {0,3}(#{1,6})\s")
_UNDERLINE = re.compile(r" {0,3}={2,}\s*")
_FENCE = re.compile(r"(`{3,}(?!.*`)|~{3,})(.*)")
# Code comes first, so that what it holds is passed over. An element that a browser hides is a comment too.
_COMMENT_START = re.compile(
    r"`[^`]+`|(?<!\\)(?P<start>%%|<!--|<(?P<tag>[a-z][a-z0-9]*)\s[^<>]*?"
    r"""(?:class\s*=\s*["']?[\w\s-]*\bsecret\b|(?<=\s)hidden\b|display\s*:\s*none)[^<>]*>)""",
    re.IGNORECASE,
)
# Of a footnote; or of a link, which no reader shows, and which serves as a comment: `[//]: # (words)`.
_DEFINITION = re.compile(r"\[\^(?P<footnote>[^\]]+)\]:|\[[^\]]+\]:\s*(?:[#<]|\S*[/.]\w)")
_CITATION = re.compile(r"\[\^([^\]]+)\]")
_SPECIAL = rf"(?=%%|<!--|<[a-z][a-z0-9]*\s|\[!{_GM_TYPES}|\[[^\[\]\n]+\]:)"
_OUR_GM_TEXT = re.compile(r"^> \[!gm\] *\n((?:>.*(?:\n|\Z))*+)(?=\s*\Z)", re.MULTILINE)


class Line(NamedTuple):
    text: str
    for_players: bool = False
    # Of a heading that is outside any quote, list or code. Otherwise 0.
    level: int = 0


def exported_body(text: str, gm_text: str) -> str:
    """A page's two texts, each in its callout. What would be read back as the GM's is escaped."""
    callouts = {"players": re.sub(_SPECIAL, r"\\", text, flags=re.IGNORECASE), "gm": gm_text}
    return "\n".join(
        "".join(f"> {line}\n" if line else ">\n" for line in (f"[!{kind}]", *words.split("\n")))
        for kind, words in callouts.items()
        if words
    )


def lines_of(body: str, public: bool, exported: bool = False) -> list[Line]:
    """A note's lines, each with its side. With `public`, those that bear no mark are the players'."""
    ours: list[Line] = []
    if exported and (found := _OUR_GM_TEXT.search(body)):
        # Taken as it stands: it is all the GM's, and was not escaped.
        body = body[: found.start()].rstrip("\n")
        ours = [Line(re.sub("^> ?", "", line)) for line in found[1].split("\n")]
    lines = _with_definitions_hidden([*_sided(body, public), *ours])
    if not exported:
        return lines
    escape = re.compile(rf"\\{_SPECIAL}", re.IGNORECASE)
    return [line._replace(text=escape.sub("", line.text)) if line.for_players else line for line in lines]


def text_of(lines: Iterable[Line], for_players: bool) -> str:
    """One side's text. Where lines of the other side stood, a new paragraph starts."""
    runs = groupby(lines, lambda line: line.for_players)
    texts = ("\n".join(line.text for line in run).strip("\n") for side, run in runs if side == for_players)
    return "\n\n".join(filter(str.strip, texts))


class _Comments:
    """Takes the comments out of a note's lines, given in order."""

    def __init__(self) -> None:
        self._found: list[str] = []
        self._marks = re.compile("")
        # How many ends the open comment is waiting for: elements nest.
        self.depth = 0

    def without(self, line: str) -> str:
        kept = ""
        if self.depth:
            self._found[-1] += "\n"
        elif "%%" not in line and "<" not in line:
            return line
        while line:
            if self.depth:
                mark = self._marks.search(line)
                self._found[-1] += line[: mark.start()] if mark else line
                self.depth += 0 if mark is None else -1 if mark["end"] else 1
            else:
                mark = next((one for one in _COMMENT_START.finditer(line) if one["start"]), None)
                kept += line[: mark.start()] if mark else line
                if mark:
                    self._open(mark)
            line = line[mark.end() :] if mark else ""
        return kept

    def _open(self, start: re.Match[str]) -> None:
        if tag := start["tag"]:
            self._marks = re.compile(rf"(?P<end></{tag}\s*>)|<{tag}\b[^<>]*>", re.IGNORECASE)
        else:
            self._marks = re.compile("(?P<end>%%)" if start[0] == "%%" else "(?P<end>-->)")
        self.depth = int(str(tag).lower() not in ("img", "input", "br", "hr"))
        self._found.append("")

    def paragraphs(self) -> Iterator[Line]:
        """Those found since the last call, each apart, so that none moves with the text around it."""
        found, self._found = self._found, []
        for words in filter(str.strip, found):
            yield from map(Line, (*words.strip().split("\n"), ""))


def _marks_of(line: str) -> tuple[int, str]:
    """How many quotes the line is in, and what follows the marks of its quotes and lists."""
    marks = found[0] if (found := _MARKS.match(line)) else ""
    return marks.count(">"), line[len(marks) :]


def _sided(body: str, public: bool) -> Iterator[Line]:
    comments = _Comments()
    # The depth of the quote that the line is in, for each callout and for code. 0 outside a callout.
    gm_depth = players_depth = fence_depth = former_quotes = 0
    fence = ""
    for written, following in pairwise((*body.split("\n"), "")):
        quotes, rest = _marks_of(written)
        if quotes < fence_depth:
            fence, fence_depth = "", 0
        if quotes < players_depth:
            players_depth = 0
        # A line of text goes on with the GM's callout above it, even without its marks.
        if quotes < gm_depth and not comments.depth and (not rest or _HEADING.match(written)):
            gm_depth = 0
        text, level, mark = written, 0, _FENCE.match(rest)
        if fence:
            if mark and mark[1].startswith(fence) and not mark[2].strip() and quotes == fence_depth:
                fence = ""
        elif mark and not comments.depth:
            fence, fence_depth = mark[1], quotes
        else:
            # The marks of a quote are no part of a comment that goes on in it.
            start = len(written) - len(written.lstrip("> ")) if quotes else 0
            text = written[:start] + comments.without(written[start:])
            if (comments.depth or text != written) and not _marks_of(text)[1]:
                continue
            quotes, rest = _marks_of(text)
            callout = _PLAYERS_CALLOUT.match(rest)
            if _GM_CALLOUT.match(rest):
                gm_depth = gm_depth or quotes or 1
            elif quotes > former_quotes and not (gm_depth or players_depth) and callout:
                players_depth = quotes
                title = callout[1].strip()
                text = ">" * players_depth + (title and f"**{title}**")
            elif heading := _HEADING.match(text):
                level = len(heading[1])
            elif rest and rest == text and _UNDERLINE.fullmatch(following):
                level = 1
        former_quotes = quotes
        if players_depth:
            text = re.sub(rf"^(?:[^>]*> ?){{{players_depth}}}", "", text)
        yield Line(text, not gm_depth and (public or players_depth > 0), level)
        if not text.strip() and not fence:
            yield from comments.paragraphs()
    yield Line("", public)
    yield from comments.paragraphs()


def _with_definitions_hidden(lines: list[Line]) -> list[Line]:
    """A footnote stays the players' only if their text cites it, and the GM's does not."""
    # For each line of the players' that belongs to a definition, its name. That of a link is empty.
    names: dict[int, str] = {}
    name, after_blank = None, False
    for index, line in enumerate(lines):
        if not line.for_players:
            continue
        rest = _marks_of(line.text)[1]
        if found := _DEFINITION.match(rest):
            name = (found["footnote"] or "").casefold()
        elif rest and (not name or line.level or (after_blank and not re.match(r">*(\t|  )", line.text))):
            name = None
        if name is not None:
            names[index] = name
        after_blank = not rest
    if not names:
        return lines
    cited: dict[str | bool, set[str]] = {}
    for index, line in enumerate(lines):
        citing = cited.setdefault(names.get(index, line.for_players), set())
        citing.update(_CITATION.findall(line.text.casefold()))

    def reached(for_players: bool) -> set[str]:
        """The footnotes that this side cites, and those that they cite in turn."""
        found, last = set[str](), cited.get(for_players, set())
        while last:
            found |= last
            last = {one for citing in last for one in cited.get(citing, ())} - found
        return found

    hidden = set(names.values()) - (reached(True) - reached(False))
    return [Line(line.text) if names.get(index) in hidden else line for index, line in enumerate(lines)]
