"""Links to pages and characters, inside Markdown. They hold an id, so they survive a rename."""

import re
from collections.abc import Callable, Mapping
from urllib.parse import quote, unquote

SCHEME = "cartable:"
_LINK = re.compile(rf"\[((?:\\.|[^\[\]\\])*)\]\({SCHEME}([^()\s#]+)(#?)\)")
# Ends the address of a link whose words are its author's, and do not follow its target's name.
OWN_WORDS = "#"
# Code comes first, so that what it holds is passed over.
_BY_TITLE = re.compile(
    r"```.*?```|`[^`\n]*`|(?<![!\\])\[\[([^\[\]\n|]+?)(?:\\?\|([^\[\]\n]+))?\]\]", re.DOTALL
)


def address_of(document_id: str) -> str:
    return SCHEME + quote(document_id, safe="")


def id_at(address: str) -> str | None:
    """None for an address that is not one of our links."""
    if not address.startswith(SCHEME):
        return None
    return unquote(address.removeprefix(SCHEME).removesuffix(OWN_WORDS))


def link(document_id: str, label: str, own_words: bool = False) -> str:
    escaped = re.sub(r"[\\\[\]*_`<>&~|]", r"\\\g<0>", " ".join(label.split()))
    return f"[{escaped}]({address_of(document_id)}{OWN_WORDS * own_words})"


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


def relabelled(markdown: str, by_id: Mapping[str, str]) -> str:
    """The links to these ids get these labels, unless they are in their author's own words."""
    return rewritten(markdown, lambda target, label: f"[{by_id.get(target, label)}]({address_of(target)})")


def titles_in(markdown: str) -> list[str]:
    """Of the links written by hand."""
    return [title.replace("\\", "") for title, _ in _BY_TITLE.findall(markdown) if title]


def with_titles_linked(markdown: str, id_of: Callable[[str], str | None]) -> str:
    """`[[Title]]`, `[[Title#heading]]` and `[[Title|other words]]` become links, where the title is known."""

    def linked(found: re.Match[str]) -> str:
        title = re.sub(r"\\(\W|_)", r"\1", found[1] or "")
        whole = id_of(title) if title else None
        document_id = whole or (id_of(title.partition("#")[0]) if "#" in title else None)
        return link(document_id, found[2] or title, bool(found[2]) or not whole) if document_id else found[0]

    return _BY_TITLE.sub(linked, markdown)


def without_hidden_titles(markdown: str) -> str:
    """`[[Title|other words]]` becomes those words alone."""
    return _BY_TITLE.sub(lambda found: found[2] or found[0], markdown)
