"""Puts the keyboard in a page's title or text, so that a screen reader says so."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gui.widgets import screen_reader

# Keys pass through Orca first, so those of the shortcut that opened the field can arrive after it has.
_MODIFIERS = (Qt.Key.Key_Control, Qt.Key.Key_Shift, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class _FirstKey(QObject):
    """Brings Orca back from the spoken name to the field itself, whose caret it would not follow."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.key() not in _MODIFIERS and isinstance(watched, QWidget):
            watched.removeEventFilter(self)
            self.deleteLater()
            screen_reader.send_focus(watched)
        return False


def enter_text(field: QWidget) -> None:
    """Gives it the focus. Orca takes a caret that has just moved for the focus, and then says nothing."""
    field.setFocus()
    if screen_reader.on_linux():
        screen_reader.speak_as(field, field.accessibleName())
        field.installEventFilter(_FirstKey(field))
