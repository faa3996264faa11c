"""Asks before quitting over changes that are not saved."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from core.model.errors import Refusal
from core.model.text import Text, join, tr
from core.workspace import Workspace
from gui.context import Context


def keep_unasked(workspace: Workspace) -> None:
    """For when no one can be asked: saves what can be, and exports the rest beside the library."""
    with suppress(Refusal):
        workspace.put_back()
    if not workspace.saved:
        from core.exchange.exporting import rescue

        folder = workspace.library.folder / "unsaved"
        with suppress(Refusal, OSError):
            folder.mkdir(exist_ok=True)
            rescue(workspace, folder)


def may_quit(context: Context, window: QWidget) -> bool:
    """False if the user would rather stay."""
    from gui.widgets.windows.dialogs import ask

    workspace = context.workspace

    def choose(warning: Text, *others: Text) -> int | None:
        """0 to quit anyway, the number of one of the `others` from 1, or None to stay."""
        message = join((str(workspace.problem), warning), "\n\n")
        return ask(window, tr("Not saved"), message, (tr("Quit anyway"), *others))

    if workspace.library.missing():
        workspace.flush()
        answer = choose(tr("If you quit now, only its backups remain."), tr("Put the library back"))
        if answer != 1 or not context.attempt(workspace.put_back):
            return answer == 0
    while not workspace.flush():
        warning = tr("If you quit now, your latest changes are lost.")
        answer = choose(warning, tr("Export them…"), tr("Try again"))
        if answer in (None, 0):
            return answer == 0
        if answer == 1:
            from gui.files.exporting import rescue_unsaved

            if rescue_unsaved(context, window):
                return True
    return True
