"""The card around the campaign's notes."""

from PySide6.QtGui import QMouseEvent, QTextCursor

from gui.form.view import FormView
from gui.widgets.editing.inputs import TextArea
from gui.widgets.frames import Frame
from gui.widgets.layouts import STRETCH, column


class NotesCard(Frame):
    """It is taller than its text. A click on the rest of it goes on from the text's end."""

    def __init__(self, form: FormView) -> None:
        super().__init__("card", column(form, STRETCH, margin=12))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if area := self.findChild(TextArea):
            area.moveCursor(QTextCursor.MoveOperation.End)
            area.setFocus()
