"""Undoing or redoing a long import in the background, with a progress bar."""

from core.model.errors import Refusal
from core.model.progress import Progress
from core.model.text import DisplayText, tr
from core.workspace import Workspace
from gui.context import Context
from gui.files.background import in_background


def undo_or_redo(context: Context, redo: bool) -> None:
    """Cancelling changes nothing. Raises Refusal."""
    workspace = context.workspace
    # The other workspace sees only what is saved.
    if not workspace.flush() and workspace.problem:
        raise workspace.problem
    stack = workspace.stack.without(set())

    def work(other: Workspace, progress: Progress) -> DisplayText:
        other.stack = stack
        return other.redo(progress) if redo else other.undo(progress)

    try:
        label = in_background(context, context.window, tr("Redoing…") if redo else tr("Undoing…"), work)
    except Refusal:
        # A step that no longer applies has been dropped.
        workspace.adopt_stack(stack)
        raise
    if label is not None:
        workspace.adopt_stack(stack)
        context.tell_undone(label, redo)
