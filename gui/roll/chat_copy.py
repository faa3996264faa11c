"""Copies a log entry for the table's chat."""

from PySide6.QtGui import QGuiApplication

from core.model.log.entry import AnyEntry
from core.model.text import tr
from core.public.chat import for_chat
from core.public.log import public_entry
from gui.context import Context


def copy_for_chat(context: Context, entry: AnyEntry) -> None:
    if (public := public_entry(context.workspace, entry)) is None:
        context.warn(tr("The players do not see this. To copy it, show it to them from the log."))
    else:
        QGuiApplication.clipboard().setText(for_chat(public))
        context.tell(tr("Copied: paste it in your chat."))
