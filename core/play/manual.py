"""The users' manual and the games' rules, as subjects to read and to search."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import resources
from core.games import Games
from core.games.rulebook.rules_page import rules_page
from core.model.markdown.blocks import text_of
from core.model.markdown.display import for_reading
from core.model.markdown.escaping import escaped_inline, escaped_line_starts
from core.model.markdown.links import address_of
from core.model.text import fold, language, say
from core.rules.game import AnyGame

# The files of `resources/manual/LANGUAGE`, in the order in which they are listed.
PAGES = (
    *("quick-start", "sheet", "rolls", "dice"),
    *("table", "players-screen", "log"),
    *("notebook", "maps", "links", "random-tables", "markdown"),
    *("shared-folder", "files", "printing"),
    *("house-rules", "own-game", "formulas"),
    *("backups", "keyboard", "installing"),
)
# Starts the id of a game's rules, which ends with the game's.
RULES = "rules/"
_PICTURE = re.compile(r"^!\[.*\n", re.MULTILINE)
_LINK = re.compile(r"\[([^\[\]]+)\]\(([^()#]+)\.md(#[^()]+)?\)")
_MOST_FOUND = 40
# How many words of a passage are quoted, and how many of them come before the first that matches.
_QUOTED, _BEFORE = 40, 10


class Subject(NamedTuple):
    title: str
    markdown: Callable[[], str]


class Passage(NamedTuple):
    """A heading, a paragraph, an item of a list or a row of a table."""

    heading: str
    # One text, unless it is a row.
    cells: tuple[str, ...]
    folded: str


def subjects(games: Games, played: AnyGame | None) -> dict[str, Subject]:
    """By id: the rules that are `played`, the manual in the current language, then the other games' books."""
    found = {RULES + played.id: _rules(played)} if played else {}
    for name in PAGES:
        source = (resources.FOLDER / "manual" / language() / f"{name}.md").read_text(encoding="utf-8")
        found[name] = Subject(source.partition("\n")[0].removeprefix("# "), partial(_for_window, source))
    for game in games:
        found.setdefault(RULES + game.id, _rules(game))
    return found


def _rules(game: AnyGame) -> Subject:
    return Subject(say("Rules: {game}", game=game.title), lru_cache(partial(rules_page, game)))


def _for_window(source: str) -> str:
    """Pictures and the programmers' pages do not ship, so a link to one of those keeps only its words."""

    def link(found: re.Match[str]) -> str:
        words, page, anchor = found.groups("")
        return f"[{words}]({address_of(page + anchor)})" if page in PAGES else words

    return _LINK.sub(link, _PICTURE.sub("", source))


@lru_cache(maxsize=64)
def _passages(markdown: str) -> list[Passage]:
    found, heading = [], ""
    for block in for_reading(markdown):
        heading = text_of(block.spans) if block.level else heading
        for row in block.rows[1:] or [(block.spans,)]:
            cells = tuple(map(text_of, row))
            found.append(Passage(heading, cells, fold(" ".join(cells))))
    return found


def passage_at(markdown: str, anchor: str) -> Passage | None:
    """The `anchor` is a passage's number, or a heading as GitHub writes it in an address."""
    for number, passage in enumerate(_passages(markdown)):
        if anchor in (str(number), re.sub(r"[^\w -]", "", passage.heading.lower()).replace(" ", "-")):
            return passage
    return None


def search(among: dict[str, Subject], typed: str) -> list[str]:
    """As Markdown, a link and a passage for each section that has all the words, or words that start so."""
    starts = [re.compile(rf"(?<!\w){re.escape(word)}") for word in fold(typed).split()]
    found = sorted(_matches(among, starts), key=lambda match: not match[0])
    return [markdown for _, markdown in found[:_MOST_FOUND]]


def _matches(among: dict[str, Subject], words: Sequence[re.Pattern[str]]) -> Iterator[tuple[bool, str]]:
    """Each with whether its heading has all the words."""
    for subject_id, subject in among.items():
        passages, told = _passages(subject.markdown()), set()
        for number, passage in enumerate(passages):
            heading = passage.heading
            if heading in told or passage.cells == (heading,):
                continue
            around = fold(heading)
            if all(word.search(f"{around} {passage.folded}") for word in words):
                told.add(heading)
                place = subject.title if heading == passages[0].heading else f"{subject.title} › {heading}"
                link = f"[{escaped_inline(place)}]({address_of(f'{subject_id}#{number}')})"
                yield all(word.search(around) for word in words), f"### {link}\n\n{_quoted(passage, words)}"


def _quoted(passage: Passage, words: Sequence[re.Pattern[str]]) -> str:
    """The part around the first match, with the matches in bold."""
    parts = " · ".join(filter(None, passage.cells)).split()
    matching = [index for index, part in enumerate(parts) if any(word.search(fold(part)) for word in words)]
    start = max(0, min(min(matching, default=0) - _BEFORE, len(parts) - _QUOTED))
    shown = [
        f"**{escaped_inline(part)}**" if index in matching else escaped_inline(part)
        for index, part in enumerate(parts[start : start + _QUOTED], start)
    ]
    return "… " * bool(start) + escaped_line_starts(" ".join(shown)) + " …" * (start + _QUOTED < len(parts))
