"""The links of a sheet's rows, as from a relationship to a person of the notebook."""

from collections.abc import Callable

from core.model.documents import AnyCharacter, DocumentHeader
from core.model.forms.fields import TextBox
from core.model.kinds import PAGE
from core.model.markdown import links
from core.model.markdown.escaping import unescaped
from core.model.rows import linking_rows
from core.model.text import fold
from core.model.values import Stored, set_at
from core.play.roster.title_links import link_targets, title_finder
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
    return with_typed_links(workspace, character, sheet)


def with_typed_links(workspace: Workspace, character: AnyCharacter, sheet: Stored) -> Stored:
    """`sheet` is the character's, just edited. A `[[Title]]` that it already held is text, and stays so."""
    held: set[str] = set()
    for _, row in linking_rows(character.sheet):
        links.with_titles_linked("\n".join(row.texts().values()), held.add)
    return with_rows_linked(
        sheet, lambda title: None if title in held else target_id(workspace, character, title)
    )


def with_rows_linked(sheet: Stored, link_for: Callable[[str], str | None]) -> Stored:
    """A link written in a row's text leaves its words there, and its target in the row's `link`.

    `link_for` gives the target of a `[[Title]]`, or None to leave it as it is.
    """
    for path, row in linking_rows(sheet):
        for name, text in row.texts().items():
            linked = links.with_titles_linked(text, link_for)
            if found := links.found_in(linked):
                sheet = set_at(sheet, (*path, name), links.replaced(linked, lambda one: unescaped(one.label)))
                sheet = set_at(sheet, (*path, "link"), found[-1].target_id)
    return sheet
