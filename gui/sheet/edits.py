"""Commits the edit of a field, and tells the user what came of it."""

from core.model.forms.fields import Field, FieldValue, Rating, Rows
from core.model.kinds import CHARACTER, EditedKind
from core.model.text import DisplayText, excerpt, join, tr
from core.model.values import Path
from core.play.roster import editing, roster
from gui.context import Context


def _removal(field: Rows, value: FieldValue) -> DisplayText:
    """Empty unless one row goes, and something was entered in it."""
    for index, row in enumerate(field.rows):
        if value == (*field.value[:index], *field.value[index + 1 :]) and field.value[index] != field.blank:
            return tr("Removed: {row}", row=excerpt(row.shown() or row.label, 40))
    return ""


def edit_sheet(
    context: Context,
    character_id: str,
    field: Field,
    value: FieldValue,
    quietly: bool = False,
    named: bool = False,
) -> bool:
    """A dot or a row's ✕ is easily hit by mistake, so it is announced, with Undo. `quietly` is for dots."""
    workspace = context.workspace
    before = workspace.find(CHARACTER, character_id)
    edited = context.attempt(lambda: editing.edit_sheet(workspace, character_id, field, value))
    if not (edited and before):
        return edited
    if isinstance(field, Rating) and not quietly:
        from core.play.words.sentences import of_edit  # Start-up does without it.

        if change := of_edit(workspace.game_of(before), before, workspace.character(character_id)):
            context.tell(change, undoable=True)
    elif isinstance(field, Rows) and (change := _removal(field, value)):
        context.tell(join((roster.named(before) if named else "", change)), undoable=True)
    return edited


def edit_document(
    context: Context, kind: EditedKind, document_id: str, field: Field, value: FieldValue, under: Path = ()
) -> bool:
    """For a field outside a sheet. Says whether the edit was taken."""
    workspace = context.workspace
    return context.attempt(lambda: editing.edit_document(workspace, kind, document_id, field, value, under))
