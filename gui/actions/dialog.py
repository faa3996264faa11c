"""An action's questions, and what the answers would change."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from core.model.errors import Refusal
from core.model.forms.fields import Counter, Field, FieldValue, TextBox, walk
from core.model.log.entry import AnyEntry
from core.model.text import tr
from core.play.table.actions import ActionRun
from core.play.words.log_text import changes_in
from gui.form.view import FormView
from gui.style import theme
from gui.widgets.frames import card, scrolling
from gui.widgets.labels import FocusLabel, caption, small
from gui.widgets.layouts import STRETCH, column, framed, row
from gui.widgets.screen_reader import add_tab_stop
from gui.widgets.windows.dialogs import Dialog


class ActionDialog(Dialog):
    def __init__(self, parent: QWidget, event: ActionRun) -> None:
        super().__init__(parent, event.title, *((880, 680) if event.action.long else (460, 0)))
        theme.set_game(self, event.game)
        self._event = event
        self.entry: AnyEntry | None = None
        self.form = FormView(self._answer, boxed=True)
        self.preview = FocusLabel(wrap=True)
        add_tab_stop(self.preview)
        if event.action.hint:
            self.body.addWidget(small(event.action.hint))
        questions = card(self.form)
        changes = column(caption(tr("What will change")), self.preview, STRETCH, gap=10)
        if event.action.long:
            left, right = scrolling(framed(column(questions, STRETCH))), scrolling(framed(changes))
            self.body.addLayout(row((left, 3), (right, 2), gap=14), 1)
        else:
            self.body.addWidget(questions)
            self.body.addLayout(changes, 1)
        self.add_confirm(tr("Apply"), self._run)
        self._refresh()
        typed = (field for field in walk(event.questions()) if isinstance(field, TextBox | Counter))
        if first := next((one for one in typed if not (one.value or one.hidden or one.disabled)), None):
            self.form.editor(first.path).control.setFocus()

    def _answer(self, question: Field, value: FieldValue) -> bool:
        try:
            self._event.answer(question, value)
        except Refusal as refusal:
            self.refuse(refusal.reason)
            return False
        self.error.hide()
        self._refresh()
        return True

    def _refresh(self) -> None:
        self.form.show_parts(self._event.questions())
        try:
            self.preview.setText(str(changes_in(self._event.games, self._event.preview())))
            self.preview.set_colour("normal")
        except Refusal as refusal:
            self.preview.setText(str(refusal))
            self.preview.set_colour("advice")
        self.fit()
        # Questions that have just appeared are measured only once Qt has shown them.
        QTimer.singleShot(0, self, self.fit)

    def _run(self) -> None:
        self.entry = self._event.run()

    def ask(self) -> AnyEntry | None:
        """The log entry of the action, or None if the user gave up."""
        return self.entry if self.run() else None
