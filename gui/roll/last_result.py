"""Says the latest throw again, for someone who did not catch it."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QWidget

from core.model.text import join, tr
from core.play.log.last_throw import last_throw
from core.play.log.waiting import as_of_now
from core.play.words.log_text import summarise
from core.storage.library import LogScope
from gui.context import Context
from gui.roll import REPEAT_KEY
from gui.roll.display import RollDisplayView
from gui.roll.spoken import show_as_it_stands
from gui.style import theme
from gui.widgets.screen_reader import keep_from_preamble
from gui.widgets.windows.dialogs import Dialog, inform


def repeat_last_result(context: Context, scope: LogScope) -> None:
    """In a dialog, because a screen reader speaks only what has just taken the focus."""
    parent = QApplication.activeWindow() or context.window
    entry = last_throw(context.workspace, scope)
    if entry is None:
        inform(parent, tr("The last result"), tr("No dice have been thrown here yet."))
        return
    summary = summarise(context.workspace.games, as_of_now(context.workspace, entry))
    dialog = Dialog(parent, summary.heading, 500)
    theme.set_game(dialog, context.workspace.game_of(entry) if entry.game else None)
    stage = RollDisplayView(0.9)
    dialog.body.addWidget(stage)
    rolling = context.open_roll
    if rolling and rolling.entry and rolling.entry.id == entry.id:
        show_as_it_stands(stage, rolling, rolling.display(), rolling.steps())
    elif entry.event:
        stage.show_message(join(summary.changes, "\n"))
    else:
        stage.show_roll(summary.display)
    dialog.add_button(tr("Close"), dialog.reject, primary=True)
    keep_from_preamble(stage)
    stage.tray.setFocus()
    dialog.run()


def repeat_key(dialog: QWidget) -> QShortcut:
    """The main window's shortcuts do not reach a dialog."""
    return QShortcut(QKeySequence(REPEAT_KEY), dialog)
