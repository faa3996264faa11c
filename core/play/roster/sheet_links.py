"""The links of a sheet's rows, as from a relationship to a person of the notebook."""

from core.model.documents import AnyCharacter, DocumentHeader
from core.model.forms.fields import TextBox
from core.model.kinds import PAGE
from core.model.text import fold
from core.model.values import Stored, set_at
from core.play.roster.title_links import link_targets, title_finder, with_rows_linked
from core.workspace import Workspace


def people_for(workspace: Workspace, character: AnyCharacter) -> list[DocumentHeader]:
    """What `[[` offers on its sheet: the notebook's people, then the other characters."""
    owner_id = character.campaign or character.id
    people = {page.id for page in workspace.listed_pages(owner_id) if page.category == "person"}
    return [
        header
        for kind, header in link_targets(workspace, owner_id)
        if (header.id in people if kind is PAGE else header.id != character.id)
    ]


def target_id(workspace: Workspace, character: AnyCharacter, link: str) -> str:
    """`link` is that of one of its rows: an id, or a title."""
    return title_finder(workspace, character.campaign or character.id)(link) or link


def after_typing(
    workspace: Workspace, character: AnyCharacter, sheet: Stored, field: TextBox, text: str
) -> Stored:
    """`sheet` has just had `text` typed in `field`. A name that keeps none of its words loses its link."""
    if field.link and (words := set(fold(field.value).split())) and words.isdisjoint(fold(text).split()):
        sheet = set_at(sheet, (*field.path[:-1], "link"), "")
    return with_rows_linked(workspace, character, sheet)
