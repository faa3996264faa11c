"""Finds what a command names, by id or by name."""

from collections.abc import Sequence

from core.model.documents import AnyCampaign, AnyCharacter, DocumentHeader
from core.model.errors import Refusal
from core.model.text import excerpt, fold, tr
from core.workspace import Workspace

_IDS_SHOWN = 5


def find_character(workspace: Workspace, id_or_name: str) -> AnyCharacter:
    header = _only(workspace.search(), id_or_name)
    if header is None:
        raise Refusal(tr("No character has the name or the id “{name}”.", name=excerpt(id_or_name)))
    return workspace.character(header.id)


def find_campaign(workspace: Workspace, id_or_name: str) -> AnyCampaign:
    header = _only(workspace.campaigns(), id_or_name)
    if header is None:
        raise Refusal(tr("No campaign has the name or the id “{name}”.", name=excerpt(id_or_name)))
    return workspace.campaign(header.id)


def find_character_or_campaign(workspace: Workspace, id_or_name: str) -> AnyCharacter | DocumentHeader:
    """Of a campaign, only its header: its pages and its log may be readable where it is not."""
    characters = workspace.search()
    header = _only([*characters, *workspace.campaigns()], id_or_name)
    if header is None:
        raise Refusal(
            tr("No character or campaign has the name or the id “{name}”.", name=excerpt(id_or_name))
        )
    return workspace.character(header.id) if header in characters else header


def _only(headers: Sequence[DocumentHeader], wanted: str) -> DocumentHeader | None:
    """An id comes before a name, and the exact name before one with other accents or letter case."""
    loose = fold(wanted).split()
    found = (
        [header for header in headers if header.id == wanted]
        or [header for header in headers if header.id.lower() == wanted.strip().lower()]
        or [header for header in headers if header.name == wanted]
        or [header for header in headers if header.folded.split() == loose]
    )
    if len(found) > 1:
        ids = ", ".join(header.id for header in found[:_IDS_SHOWN]) + ("…" if len(found) > _IDS_SHOWN else "")
        raise Refusal(
            tr("Several have the name “{name}”. Give one of their ids: {ids}", name=excerpt(wanted), ids=ids)
        )
    return found[0] if found else None
