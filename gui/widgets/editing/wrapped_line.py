"""One line of text, which wraps where a line edit would cut it."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QKeyEvent

from core.model.prose.typed_text import clean_line
from gui.widgets.buttons import ENTER_KEYS
from gui.widgets.editing.inputs import TextArea


class WrappedLine(TextArea):
    def insertFromMimeData(self, source: QMimeData) -> None:
        joined = QMimeData()
        joined.setText(clean_line(source.text()))
        super().insertFromMimeData(joined)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            # It is the list's, which goes to the next row.
            event.ignore()
        else:
            super().keyPressEvent(event)
