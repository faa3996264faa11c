"""Finding one option among too many to draw."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QWidget

from core.model.forms.fields import Option
from core.model.text import DisplayText, fold, tr
from gui.style import style_sheets
from gui.widgets import screen_reader
from gui.widgets.editing.inputs import line_input
from gui.widgets.windows.dialogs import Dialog


class OptionSearch(Dialog):
    """Typing narrows the list. A click or Enter takes an option, which `ask` returns."""

    def __init__(self, parent: QWidget, title: DisplayText, options: Sequence[Option]) -> None:
        super().__init__(parent, title, height=480)
        self._options = sorted(((fold(str(one.label)), one) for one in options), key=lambda pair: pair[0])
        self._found: list[Option] = []
        self.line, self.list = line_input(tr("Search…"), tr("Search…")), QListWidget()
        self.list.setAccessibleName(str(title))
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        style_sheets.set_style(self.list, style_sheets.drop_down)
        self.body.addWidget(self.line)
        self.body.addWidget(self.list, 1)
        self.confirm = self.add_confirm(tr("OK"))
        self.line.textChanged.connect(self._narrow)
        self.list.clicked.connect(self.accept)
        self._narrow("")
        self.line.setFocus()

    def _narrow(self, typed: str) -> None:
        words = fold(typed).split()
        self._found = [one for name, one in self._options if all(word in name for word in words)]
        self.list.clear()
        self.list.addItems([str(one.label) for one in self._found])
        self.list.setCurrentRow(0)
        self.confirm.setEnabled(bool(self._found))
        if words:
            screen_reader.speak(self, str(self._found[0].label if self._found else tr("Nothing matches.")))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.line.hasFocus():
            self.list.setFocus()
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def ask(self) -> Option | None:
        return self._found[self.list.currentRow()] if self.run() else None
