"""The line at the top of the log, where anything can be written down."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.model.text import say, tr
from core.play.log.remembering import write_line
from core.storage.library import LogScope
from gui.context import Context
from gui.style.theme import CONTROL_HEIGHT, px
from gui.widgets.buttons import icon_button
from gui.widgets.editing.inputs import line_input
from gui.widgets.labels import set_hint
from gui.widgets.layouts import row


class LineWriter(QWidget):
    def __init__(self, context: Context, written: Callable[[], object]) -> None:
        super().__init__()
        self._context = context
        self._written = written
        self._scope = LogScope()
        # What was being typed in the other logs, and whether as a secret.
        self._drafts: dict[LogScope, tuple[str, bool]] = {}
        self.line = line_input(tr("Write in the log"))
        self.secret = icon_button("eye", tr("Secret"), look="plain")
        self.secret.setCheckable(True)
        self.secret.setFixedSize(px(CONTROL_HEIGHT), px(CONTROL_HEIGHT))
        self.setLayout(row((self.line, 1), self.secret, gap=4))
        self.line.returnPressed.connect(self._write)
        self.secret.toggled.connect(self._show_secrecy)
        self.secret.clicked.connect(lambda: self.line.setFocus())
        self._show_secrecy()
        self.hide()

    def show_scope(self, scope: LogScope) -> None:
        if scope != self._scope:
            self._drafts[self._scope] = (self.line.text(), self.secret.isChecked())
            words, secret = self._drafts.pop(scope, ("", False))
            self._scope = scope
            self.line.setText(words)
            self.secret.setChecked(secret)
            self.setVisible(scope != LogScope())

    def _show_secrecy(self) -> None:
        secret = self.secret.isChecked()
        self.line.setPlaceholderText(say("Note a secret…") if secret else say("Note a fact…"))
        self.secret.icon_name = "eye-off" if secret else "eye"
        if secret:
            set_hint(self.secret, tr("Players will not read what you write."))
        else:
            set_hint(self.secret, tr("Players can read what you write. Click to make it secret."))

    def _write(self) -> None:
        workspace, words, secret = self._context.workspace, self.line.text(), self.secret.isChecked()
        if words.strip() and self._context.attempt(lambda: write_line(workspace, self._scope, words, secret)):
            # Unlike `clear`, this leaves no typing to undo: Ctrl+Z takes the entry back.
            self.line.setText("")
            self._written()
