"""Links to pages and characters, inside Markdown. They hold an id, so they survive a rename."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote

from core.model.markdown.escaping import escaped_inline, escaped_line_starts, unescaped
from core.model.markdown.parser import SCHEME, outside_code
from core.model.text import starts_with_article

_LINK = re.compile(rf"\[((?:\\.|[^\[\]\\])*)\]\({SCHEME}([^()\s#]+)(#?)\)")
# A link that opens a paragraph, a heading, an item of a list or a sentence, with what comes before it.
_OPENING = re.compile(
    r"(?P<before>(?:\A|\n[ >]*\n|^[ >]*(?:#+|[-*+]|\d+[.)]) |[.!?][*_]*\s)[ >*_]*)"
    rf"(?P<link>{_LINK.pattern})",
    re.MULTILINE,
)
# Ends the address of a link whose words are its author's, and do not follow its target's name.
OWN_WORDS = "#"
_BY_TITLE = re.compile(r"(?<![!\\])\[\[([^\[\]\n|]+?)(?:\\?\|([^\[\]\n]+))?\]\]")
# What may follow a title: `#heading`, `^block` or `#^block`.
_PLACE_IN_PAGE = re.compile(r"\\?[#^].*")
# The line that gives its address to `[words][name]`. A footnote's starts with a caret.
_DEFINITION = re.compile(
    r"^[ >]*\[([^\[\]\n^][^\[\]\n]*)\]: *(?:<.*>|(?=\S*[/.#]\w)\S+)(?: +[\"'(].*)? *$\n?", re.MULTILINE
)
# The editor may have put a backslash before any sign of a link that is not one of ours.
_PIECES = (
    _LINK.pattern,
    r"(?P<embed>\\?!)?(?:\\?\[){2}(?P<title>[^\[\]\n|]+?)(?:\\?\|(?P<words>[^\[\]\n]*?))?(?:\\?\]){2}",
    r"(?P<opening>(?:\\?!)?\\?\[)",
    r"\\?\](?P<address>\\?\((?:<[^<>\n]*>|[^()\n<]|\([^()\n]*\))*\))",
    r"(?P<closing>\\?\])(?:\[(?P<reference>[^\[\]\n]+)\](?![(\]]))?",
    r"(?P<tag></a>|<(?:a|img)\s[^<>]*>)",
    r"[^\[\]!<\\]+|\\[^\[\]!]|.",
)


class Link(NamedTuple):
    target_id: str
    # As Markdown.
    label: str
    # The label is its author's choice, and does not follow the target's name.
    own_words: bool = False

    def __str__(self) -> str:
        return f"[{self.label}]({address_of(self.target_id)}{OWN_WORDS * self.own_words})"

    def cased(self, name: str) -> str:
        """A new label for it. An article stays as it was written: in lower case in mid-sentence."""
        if not (starts_with_article(self.label) and starts_with_article(name)):
            return name
        return (name[0].lower() if self.label[0].islower() else name[0].upper()) + name[1:]


def _link_at(found: re.Match[str]) -> Link:
    return Link(unquote(found[2]), found[1], bool(found[3]))


def address_of(document_id: str) -> str:
    return SCHEME + quote(document_id, safe="")


def id_at(address: str) -> str | None:
    """None for an address that is not one of our links."""
    if not address.startswith(SCHEME):
        return None
    return unquote(address.removeprefix(SCHEME).removesuffix(OWN_WORDS))


def link(document_id: str, words: str, own_words: bool = False) -> str:
    return str(Link(document_id, escaped_inline(" ".join(words.split())), own_words))


# Each change at the table asks again about the texts on show.
@lru_cache(maxsize=8)
def found_in(markdown: str) -> tuple[Link, ...]:
    return tuple(map(_link_at, _LINK.finditer(markdown)))


def linked_ids(markdown: str) -> list[str]:
    """In the order of the text, each once."""
    return list(dict.fromkeys(one.target_id for one in found_in(markdown)))


def labels(markdown: str) -> dict[str, str]:
    """By id, the label of the links that follow their target's name."""
    return {one.target_id: one.label for one in found_in(markdown) if not one.own_words}


def replaced(markdown: str, replacement: Callable[[Link], Link | str]) -> str:
    """A link that comes again is not worked out again."""
    written: dict[str, str] = {}

    def once(found: re.Match[str]) -> str:
        if found[0] not in written:
            written[found[0]] = str(replacement(_link_at(found)))
        return written[found[0]]

    return _LINK.sub(once, markdown)


@lru_cache(maxsize=8)
def capitalised(markdown: str) -> str:
    """A link that opens a sentence with an article gets a capital, unless it is in its author's own words."""

    def with_capital(one: Link) -> Link:
        if one.own_words or not starts_with_article(one.label):
            return one
        return one._replace(label=one.label[0].upper() + one.label[1:])

    if SCHEME not in markdown:
        return markdown
    return _OPENING.sub(lambda found: found["before"] + replaced(found["link"], with_capital), markdown)


def without_targets(markdown: str) -> str:
    """Each link gives way to its label."""
    return replaced(markdown, lambda one: one.label)


def relabelled(markdown: str, by_id: Mapping[str, str]) -> str:
    """The links to these ids get these labels, unless they are in their author's own words."""

    def with_label(one: Link) -> Link:
        return one if one.own_words else Link(one.target_id, one.cased(by_id.get(one.target_id, one.label)))

    return replaced(markdown, with_label)


def titles_in(markdown: str) -> list[str]:
    """Of the links written by hand, those in code included."""
    return [unescaped(title) for title, _ in _BY_TITLE.findall(markdown)]


def with_titles_linked(markdown: str, id_of: Callable[[str], str | None]) -> str:
    """`[[Title]]`, `[[Title#heading]]` and `[[Title|other words]]` become links, where the title is known."""

    def linked(found: re.Match[str]) -> str:
        title = unescaped(found[1])
        whole = id_of(title)
        document_id = whole or id_of(_PLACE_IN_PAGE.sub("", title))
        label = found[2] or (title if whole else re.sub(r"#?\^.*", "", title))
        return link(document_id, label, bool(found[2]) or not whole) if document_id else found[0]

    return outside_code(markdown, lambda text: _BY_TITLE.sub(linked, text)) if "[[" in markdown else markdown


def as_words(label: str) -> str:
    """A link's label, to stand in its place: at the start of a line, it opens no heading, list or quote."""
    return escaped_line_starts(label.strip())


def without_addresses(markdown: str, name_of: Callable[[str], str]) -> str:
    """Each link, of any spelling, becomes its label alone: no path, heading or address is left.

    One of ours stays a link if `name_of` gives a name for its id.
    """
    return outside_code(markdown, lambda text: _labels_only(text, name_of))


def _labels_only(markdown: str, name_of: Callable[[str], str]) -> str:
    defined = {found[1].casefold() for found in _DEFINITION.finditer(markdown)}
    named = cache(lambda ours: replaced(ours, lambda one: _named_or_words(one, name_of)))
    parts: list[str] = []
    # The index in `parts` of each bracket that is still open.
    opened: list[int] = []
    for found in re.finditer("|".join(_PIECES), _DEFINITION.sub("", markdown), re.DOTALL):
        if found[2]:
            parts.append(named(found[0]))
        elif found["title"]:
            parts.append(as_words(found["words"] or ("" if found["embed"] else _bare_title(found["title"]))))
        elif found["opening"]:
            opened.append(len(parts))
            parts.append(found[0])
        elif found["address"] or (found["reference"] or "").casefold() in defined:
            start = opened.pop() if opened else len(parts)
            parts[start:] = [as_words("".join(parts[start + 1 :]))]
        elif not found["tag"]:
            if found["closing"] and opened:
                opened.pop()
            parts.append(found[0])
    return "".join(parts)


def _named_or_words(ours: Link, name_of: Callable[[str], str]) -> str:
    if ours.own_words:
        # `with_titles_linked` keeps the heading of `[[Title#heading]]` in the label, for its author.
        ours = ours._replace(label=re.sub(r"(?<=\S)\\?#\S.*", "", ours.label).removesuffix("\\"))
    if name := name_of(ours.target_id):
        return str(ours) if ours.own_words else link(ours.target_id, ours.cased(name))
    return as_words(ours.label)


def _bare_title(target: str) -> str:
    """`Folder/Title.md#heading` gives `Title`."""
    return _PLACE_IN_PAGE.sub("", target).rpartition("/")[2].removesuffix(".md").removesuffix("\\")
