"""Links to pages and characters, inside Markdown. They hold an id, so they survive a rename."""

import re
from collections.abc import Callable
from urllib.parse import quote, unquote

SCHEME = "cartable:"
_LINK = re.compile(rf"\[((?:\\.|[^\[\]\\])*)\]\({SCHEME}([^()\s]+)\)")


def address_of(document_id: str) -> str:
    return SCHEME + quote(document_id, safe="")


def id_at(address: str) -> str | None:
    """None for an address that is not one of our links."""
    return unquote(address.removeprefix(SCHEME)) if address.startswith(SCHEME) else None


def link(document_id: str, label: str) -> str:
    escaped = re.sub(r"[\\\[\]*_`<>&~|]", r"\\\g<0>", " ".join(label.split()))
    return f"[{escaped}]({address_of(document_id)})"


def linked_ids(markdown: str) -> list[str]:
    """In the order of the text, each once."""
    return list(dict.fromkeys(unquote(found[2]) for found in _LINK.finditer(markdown)))


def rewritten(markdown: str, replacement: Callable[[str, str], str]) -> str:
    """Replaces each link with what `replacement` makes of its id and its label, which is Markdown."""
    return _LINK.sub(lambda found: replacement(unquote(found[2]), found[1]), markdown)
