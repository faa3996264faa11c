"""Finds what a command names, by id or by name."""

from collections.abc import Sequence
from typing import Any

from core.documents import Campaign, Character, Head
from core.errors import Refusal
from core.text import excerpt, fold, tr
from core.workspace import Workspace

_IDS_SHOWN = 5


def find_character(workspace: Workspace, id_or_name: str) -> Character[Any]:
    head = _only(workspace.search(), id_or_name)
    if head is None:
        raise Refusal(tr("No character has the name or the id “{name}”.", name=excerpt(id_or_name)))
    return workspace.character(head.id)


def find_character_or_campaign(workspace: Workspace, id_or_name: str) -> Character[Any] | Campaign[Any]:
    characters = workspace.search()
    head = _only([*characters, *workspace.campaigns()], id_or_name)
    if head is None:
        raise Refusal(
            tr("No character or campaign has the name or the id “{name}”.", name=excerpt(id_or_name))
        )
    return workspace.character(head.id) if head in characters else workspace.campaign(head.id)


def _only(heads: Sequence[Head], wanted: str) -> Head | None:
    """An id comes before a name, and the exact name before one with other accents or letter case."""
    loose = fold(wanted).split()
    found = (
        [head for head in heads if head.id == wanted]
        or [head for head in heads if head.id.lower() == wanted.strip().lower()]
        or [head for head in heads if head.name == wanted]
        or [head for head in heads if head.folded.split() == loose]
    )
    if len(found) > 1:
        ids = ", ".join(head.id for head in found[:_IDS_SHOWN]) + ("…" if len(found) > _IDS_SHOWN else "")
        raise Refusal(
            tr("Several have the name “{name}”. Give one of their ids: {ids}", name=excerpt(wanted), ids=ids)
        )
    return found[0] if found else None
