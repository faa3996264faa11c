"""Deleted characters and campaigns, which wait until the user empties the bin."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.change import Change, patches_of
from core.documents import Head
from core.errors import Refusal
from core.library.problems import Unreadable
from core.play.roster import named
from core.text import tr
from core.workspace import Workspace


class Binned(Struct, frozen=True):
    kind: str
    head: Head
    # For a campaign, the characters deleted with it. Each is also in the bin on its own.
    members: tuple[Head, ...] = ()


def contents(workspace: Workspace) -> list[Binned]:
    """The last deleted first, and each campaign just before the characters that went with it."""
    characters = workspace.binned("character")
    together: dict[tuple[str | None, float | None], list[Head]] = {}
    for head in characters:
        together.setdefault((head.campaign, head.deleted), []).append(head)
    items = [
        Binned("campaign", head, tuple(together.get((head.id, head.deleted), ())))
        for head in workspace.binned("campaign")
    ]
    items += [Binned("character", head) for head in characters]
    return sorted(items, key=lambda item: -(item.head.deleted or 0))


def restore(workspace: Workspace, item: Binned) -> None:
    document = workspace.find(item.kind, item.head.id)
    if document is None:
        raise Refusal(tr("This is no longer in the library."))
    back = replace(document, deleted=None)
    if item.kind == "character" and all(head.id != back.campaign for head in workspace.campaigns()):
        back = replace(back, campaign=None)
    pairs: list[tuple[Any, Any]] = [(document, back)]
    for head in item.members:
        # One that cannot be read stays in the bin, and does not hold the others back.
        with suppress(Unreadable):
            if member := workspace.find("character", head.id):
                pairs.append((member, replace(member, deleted=None)))
    workspace.apply(Change(tr("Take {name} out of the bin", name=named(document)), patches_of(pairs)))


def empty(workspace: Workspace, items: Iterable[Binned]) -> None:
    """Erases for good what the user was shown, with its log, its history and portraits left unused."""
    workspace.purge([(item.kind, item.head.id) for item in items])
