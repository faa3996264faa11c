"""Which lines of a note are marked for the players, and how an exported note marks them.

Every other line is the GM's. So is any markup that may hide its text, even in a note for the players.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from core.exchange.markdown_folder.comments import MAY_START, Comments
from core.model.markdown.parser import fences

# Obsidian's own types of callout. Any other, and one that is folded, may be meant to hide its text.
_PLAIN_TYPES = (
    "note|abstract|summary|tldr|info|infobox|todo|tip|hint|important|success|check|done|question|help|faq"
    "|warning|caution|attention|failure|fail|missing|danger|error|bug|example|quote|cite"
)
_GM_CALLOUT = re.compile(
    rf"\[!(?!\s*(?:players|joueurs)\s*[\]|]|\s*(?:{_PLAIN_TYPES})\s*(?:\|[^\]]*)?\](?!-))[^\[\]\n]*\]",
    re.IGNORECASE,
)
_PLAYERS_CALLOUT = re.compile(r"\[!\s*(?:players|joueurs)\s*(?:\|[^\]]*)?\][+-]?(.*)", re.IGNORECASE)
# In these, a space is any: a no-break one is easily typed on a French keyboard, and must not expose a secret.
_MARKS = re.compile(r"(?:[>\s]|[-*+]\s|[0-9]{1,9}[.)]\s)*")
_HEADING = re.compile(r" {0,3}(#{1,6})\s")
_UNDERLINE = re.compile(r" {0,3}={2,}\s*")
# A fenced block in any other language may be a plugin's, which decides who sees it.
_PLAIN_LANGUAGES = ("", "text", "txt", "plain", "plaintext")
# Of a footnote; or of a link, which no reader shows, and which serves as a comment: `[//]: # (words)`.
_DEFINITION = re.compile(r"\[\^(?P<footnote>[^\]]+)\]:|\[[^\]]+\]:\s*(?:[#<]|\S*[/.]\w)")
_CITATION = re.compile(r"\[\^([^\]]+)\]")
_SPECIAL = rf"(?={MAY_START}|{_GM_CALLOUT.pattern}|\[[^\[\]\n]+\]:)"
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
    lines = _with_definitions_hidden([*_sided(body, public, exported), *ours])
    if not exported:
        return lines
    escape = re.compile(rf"\\{_SPECIAL}", re.IGNORECASE)
    return [line._replace(text=escape.sub("", line.text)) if line.for_players else line for line in lines]


def text_of(lines: Iterable[Line], for_players: bool) -> str:
    """One side's text. Where lines of the other side stood, a new paragraph starts."""
    runs = groupby(lines, lambda line: line.for_players)
    texts = ("\n".join(line.text for line in run).strip("\n") for side, run in runs if side == for_players)
    return "\n\n".join(filter(str.strip, texts))


def _marks_of(line: str) -> tuple[int, str]:
    """How many quotes the line is in, and what follows the marks of its quotes and lists."""
    marks = found[0] if (found := _MARKS.match(line)) else ""
    return marks.count(">"), line[len(marks) :]


def _sided(body: str, public: bool, exported: bool) -> Iterator[Line]:
    lines, comments, code = body.split("\n"), Comments(body), fences(body)
    # The depth of the quote that the line is in, for each callout. 0 outside it.
    gm_depth = players_depth = former_quotes = 0
    # Where the last fenced block ends, and the line from which `code` was parsed.
    code_end = parsed_from = 0
    gm_code = fence_in_comment = False
    for number, (written, following) in enumerate(pairwise((*lines, ""))):
        quotes, rest = _marks_of(written)
        if quotes < players_depth:
            players_depth = 0
        # A line of text goes on with the GM's callout above it, even without its marks.
        if quotes < gm_depth and not comments.depth and (not rest or _HEADING.match(written)):
            gm_depth = 0
        if fence_in_comment and not comments.depth:
            # The parser knows nothing of comments, and took that fence for the start of code.
            code, parsed_from, fence_in_comment = fences("\n".join(lines[number:])), number, False
        if fence := code.get(number - parsed_from):
            fence_in_comment = bool(comments.depth)
            if not comments.depth:
                code_end, gm_code = (
                    number + fence[0],
                    not exported and fence[1].lower() not in _PLAIN_LANGUAGES,
                )
        text, level = written, 0
        hidden = gm_code if number < code_end else comments.in_place and comments.depth > 0
        if number >= code_end:
            # The marks of a quote are no part of a comment that goes on in it.
            start = len(written) - len(written.lstrip("> ")) if quotes else 0
            shown = not (gm_depth or hidden) and bool(
                public or players_depth or _PLAYERS_CALLOUT.search(rest)
            )
            text = written[:start] + comments.without(written[start:], shown)
            if not hidden and (comments.depth or text != written) and not _marks_of(text)[1]:
                continue
            quotes, rest = _marks_of(text)
            callout = _PLAYERS_CALLOUT.match(rest)
            if _GM_CALLOUT.match(rest):
                gm_depth = gm_depth or quotes or 1
            elif quotes > former_quotes and not (gm_depth or players_depth or hidden) and callout:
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
        yield Line(text, not (gm_depth or hidden) and (public or players_depth > 0), level)
        if not text.strip() and number >= code_end:
            yield from map(Line, comments.take())
    yield Line("", public)
    yield from map(Line, comments.take())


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
