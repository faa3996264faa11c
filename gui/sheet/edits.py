"""An edit of a sheet, from the sheet itself or from its card at the table."""

from core.model.fields import Field, FieldValue, Rating
from core.model.text import join, tr
from core.play import editing, roster
from gui.context import Context


def edit_sheet(
    context: Context,
    character_id: str,
    field: Field,
    value: FieldValue,
    quietly: bool = False,
    named: bool = False,
) -> bool:
    """A dot is easily hit by mistake, and the change is easily missed: it is announced, with Undo."""
    workspace = context.workspace
    edited = context.attempt(lambda: editing.edit_sheet(workspace, character_id, field, value))
    if edited and isinstance(field, Rating) and value != field.value and not quietly:
        change = tr("{field}: {before} → {after}", field=field.label, before=field.value, after=value)
        who = roster.named(workspace.character(character_id)) if named else ""
        context.tell(join((who, change)), undoable=True)
    return edited
