"""A map's pins as a list, for the keyboard and screen readers."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget

from core.model.text import join, tr, trc
from gui.style import style_sheets
from gui.style.theme import px
from gui.widgets import screen_reader
from gui.widgets.buttons import ENTER_KEYS
from gui.widgets.pictures.pins import Pill
from gui.widgets.pictures.zoom_view import ARROWS

# Of the picture, at each press of an arrow.
_STEP = 0.01
_ROW, _MOST_ROWS = 28, 6


class PinList(QListWidget):
    removal_asked = Signal()
    # Carries how far, in fractions of the picture.
    move_asked = Signal(QPointF)

    def __init__(self) -> None:
        super().__init__()
        self.page_ids: list[str] = []
        self.setAccessibleName(str(tr("Pins")))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        style_sheets.set_style(self, style_sheets.drop_down)

    @property
    def current_id(self) -> str:
        return self.page_ids[self.currentRow()] if 0 <= self.currentRow() < len(self.page_ids) else ""

    def show_pills(self, pills: Mapping[str, Pill]) -> None:
        """Rows are reused, so that the current one stays current."""
        self.page_ids = list(pills)
        while self.count() > len(pills):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(pills) - self.count()))
        for index, pill in enumerate(pills.values()):
            words = join((pill.name, "" if pill.known else trc("page", "hidden")))
            place = tr("{x}% from the left, {y}% from the top", x=round(pill.x * 100), y=round(pill.y * 100))
            self.item(index).setText(str(words))
            self.item(index).setData(Qt.ItemDataRole.AccessibleTextRole, str(join((words, place))))
        self.setFixedHeight(px(_ROW) * min(len(pills), _MOST_ROWS) + px(4))
        self.setVisible(bool(pills))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.current_id:
            # On a Mac, Qt keeps this key for editing.
            self.activated.emit(self.currentIndex())
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removal_asked.emit()
        elif event.key() in ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.move_asked.emit(ARROWS[event.key()] * _STEP)
            if self.current_id:
                # Orca says nothing of a row whose words change.
                screen_reader.speak(self, self.currentItem().data(Qt.ItemDataRole.AccessibleTextRole))
        else:
            super().keyPressEvent(event)
