"""Asks before quitting over changes that are not saved."""

from PySide6.QtWidgets import QWidget

from core.model.text import join, tr
from gui.context import Context


def may_quit(context: Context, window: QWidget) -> bool:
    """False if the user would rather stay."""
    from gui.widgets.dialogs import ask

    while not context.workspace.flush():
        message = join(
            (
                str(context.workspace.problem),
                tr("If you quit now, your latest changes are lost."),
            ),
            "\n\n",
        )
        answer = ask(
            window,
            tr("Not saved"),
            message,
            (tr("Quit anyway"), tr("Export them…"), tr("Try again")),
        )
        if answer in (None, 0):
            return answer == 0
        if answer == 1:
            from gui.files.exporting import rescue_unsaved

            if rescue_unsaved(context, window):
                return True
    return True
