"""Saying truthfully whether everything is in the library."""

from core.model.text import join, say, tr
from core.storage.errors import Missing
from gui.context import Context
from gui.style import theme
from gui.widgets.buttons import Button
from gui.widgets.editing.inputs import typing_watch
from gui.widgets.frames import Frame
from gui.widgets.icons import Icon
from gui.widgets.labels import Label
from gui.widgets.layouts import row


class SaveState(Label):
    def __init__(self, context: Context) -> None:
        super().__init__(ink="muted", font=theme.font(theme.SMALL))
        self._workspace = context.workspace
        context.changed.connect(self.refresh)
        context.typing_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        saved = self._workspace.saved
        self.setText(
            say("Not saved") if not saved else say("Saving…") if typing_watch.pending else say("Saved")
        )
        self.set_colour("muted" if saved else "error")


class SaveAlert(Frame):
    """Stays on screen for as long as a write is failing."""

    def __init__(self, context: Context) -> None:
        super().__init__("alert")
        self._workspace = context.workspace
        self.message = Label(wrap=True)
        self._retry = Button(tr("Try again"), lambda: context.attempt(self._workspace.put_back))
        self.setLayout(row(Icon("triangle-alert"), (self.message, 1), self._retry, margin=theme.GAP))
        context.changed.connect(self.refresh)
        self.hide()

    def refresh(self) -> None:
        problem = self._workspace.problem
        if isinstance(problem, Missing):
            self.message.setText(str(problem.reason))
            self._retry.set_words(tr("Put the library back"))
        elif problem:
            self._retry.set_words(tr("Try again"))
            kept = tr("Your latest changes are not saved. They are kept here, and Cartable keeps trying.")
            self.message.setText(str(join((kept, problem.reason), "\n")))
        self.setVisible(problem is not None)
