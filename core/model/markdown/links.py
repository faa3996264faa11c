"""Links to pages and characters, inside Markdown. They hold an id, so they survive a rename."""

import re
from collections.abc import Callable, Mapping
from urllib.parse import quote, unquote

from core.model.markdown.escaping import escaped_inline, escaped_line_starts, unescaped
from core.model.markdown.parser import SCHEME, outside_code

_LINK = re.compile(rf"\[((?:\\.|[^\[\]\\])*)\]\({SCHEME}([^()\s#]+)(#?)\)")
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


def address_of(document_id: str) -> str:
    return SCHEME + quote(document_id, safe="")


def id_at(address: str) -> str | None:
    """None for an address that is not one of our links."""
    if not address.startswith(SCHEME):
        return None
    return unquote(address.removeprefix(SCHEME).removesuffix(OWN_WORDS))


def link(document_id: str, label: str, own_words: bool = False) -> str:
    return f"[{escaped_inline(' '.join(label.split()))}]({address_of(document_id)}{OWN_WORDS * own_words})"


def labelled(document_id: str, label: str) -> str:
    """A link whose label is Markdown already."""
    return f"[{label}]({address_of(document_id)})"


def linked_ids(markdown: str) -> list[str]:
    """In the order of the text, each once."""
    return list(dict.fromkeys(unquote(found[2]) for found in _LINK.finditer(markdown)))


def rewritten(markdown: str, replacement: Callable[[str, str], str]) -> str:
    """Replaces each link with what `replacement` makes of its id and its label, which is Markdown.

    A link in its author's own words keeps them, if it is replaced by another link.
    """

    def replaced(found: re.Match[str]) -> str:
        made = replacement(unquote(found[2]), found[1])
        relinked = _LINK.fullmatch(made) if found[3] else None
        return f"[{found[1]}]({SCHEME}{relinked[2]}{OWN_WORDS})" if relinked else made

    return _LINK.sub(replaced, markdown)


def labels(markdown: str) -> dict[str, str]:
    """By id, the label of the links that follow their target's name."""
    return {unquote(found[2]): found[1] for found in _LINK.finditer(markdown) if not found[3]}


def every_label(markdown: str) -> list[tuple[str, str]]:
    """The id and the label of each link, in the order of the text."""
    return [(unquote(found[2]), found[1]) for found in _LINK.finditer(markdown)]


def relabelled(markdown: str, by_id: Mapping[str, str]) -> str:
    """The links to these ids get these labels, unless they are in their author's own words."""
    return rewritten(markdown, lambda target, label: labelled(target, by_id.get(target, label)))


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
    parts: list[str] = []
    # The index in `parts` of each bracket that is still open.
    opened: list[int] = []
    for found in re.finditer("|".join(_PIECES), _DEFINITION.sub("", markdown), re.DOTALL):
        if ours := _LINK.fullmatch(found[0]):
            parts.append(_named_or_words(ours, name_of))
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


def _named_or_words(found: re.Match[str], name_of: Callable[[str], str]) -> str:
    document_id, own_words = unquote(found[2]), bool(found[3])
    # `with_titles_linked` keeps the heading of `[[Title#heading]]` in the label, for its author.
    label = re.sub(r"(?<=\S)\\?#\S.*", "", found[1]).removesuffix("\\") if own_words else found[1]
    if name := name_of(document_id):
        return f"[{label}]({address_of(document_id)}{OWN_WORDS})" if own_words else link(document_id, name)
    return as_words(label)


def _bare_title(target: str) -> str:
    """`Folder/Title.md#heading` gives `Title`."""
    return _PLACE_IN_PAGE.sub("", target).rpartition("/")[2].removesuffix(".md").removesuffix("\\")
