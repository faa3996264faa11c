"""A verb's questions, and what the answers would change."""

from typing import Any

from PySide6.QtWidgets import QWidget

from core.entry import Entry
from core.errors import Refusal
from core.fields import Counter, Field, TextBox, walk
from core.play.events import Event
from core.text import tr
from gui import theme
from gui.events import changes_in
from gui.form.view import FormView
from gui.widgets.dialogs import Dialog
from gui.widgets.frames import card
from gui.widgets.labels import Label, caption, small


class EventDialog(Dialog):
    def __init__(self, parent: QWidget, event: Event) -> None:
        super().__init__(parent, event.title, 460)
        theme.set_game(self, event.game.id)
        self._event = event
        self.entry: Entry[Any, Any] | None = None
        self.form = FormView(self._answer, boxed=True)
        self.preview = Label(wrap=True)
        if event.verb.hint:
            self.body.addWidget(small(event.verb.hint))
        self.body.addWidget(card(self.form))
        self.body.addWidget(caption(tr("What will change")))
        self.body.addWidget(self.preview)
        self.body.addStretch(1)
        self.add_confirm(tr("Apply"), self._run)
        self._refresh()
        typed = (field for field in walk(event.questions()) if isinstance(field, TextBox | Counter))
        if first := next((one for one in typed if not (one.value or one.hidden or one.disabled)), None):
            self.form.editor(first.path).control.setFocus()

    def _answer(self, question: Field, value: object) -> bool:
        try:
            self._event.answer(question, value)
        except Refusal as refusal:
            self.refuse(refusal.reason)
            return False
        self.error.hide()
        self._refresh()
        return True

    def _refresh(self) -> None:
        self.form.describe(self._event.questions())
        try:
            self.preview.setText(str(changes_in(self._event.preview())))
            self.preview.set_ink("normal")
        except Refusal as refusal:
            self.preview.setText(str(refusal))
            self.preview.set_ink("advice")
        self.fit()

    def _run(self) -> None:
        self.entry = self._event.run()
