"""A dialog for choosing one thing among many, by typing."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QListWidget, QWidget

from core.model.text import DisplayText, tr
from gui.style import style_sheets
from gui.widgets import screen_reader
from gui.widgets.editing.inputs import line_input
from gui.widgets.windows.dialogs import Dialog

Offer = tuple[DisplayText, Callable[[], object]]
"""A row's words, and what choosing it does."""


class SearchDialog(Dialog):
    """Up and Down go through the list while the line is typed in. A click or Enter takes a row."""

    def __init__(
        self,
        parent: QWidget,
        title: DisplayText,
        hint: DisplayText,
        confirm: DisplayText,
        offers_for: Callable[[str], Sequence[Offer]],
    ) -> None:
        """`hint` names the line, and `confirm` the main button. `offers_for` is given what is typed."""
        super().__init__(parent, title, height=420)
        self._offers_for = offers_for
        self._offers: Sequence[Offer] = ()
        self.line, self.list = line_input(hint, hint), QListWidget()
        self.list.setAccessibleName(str(title))
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        style_sheets.set_style(self.list, style_sheets.drop_down)
        self.body.addWidget(self.line)
        self.body.addWidget(self.list, 1)
        self.confirm = self.add_confirm(confirm, lambda: self._offers[self.list.currentRow()][1]())
        self.list.clicked.connect(self.confirm.click)
        self.line.textChanged.connect(self._offer)
        for key, step in ((Qt.Key.Key_Up, -1), (Qt.Key.Key_Down, 1)):
            QShortcut(key, self.line, partial(self._step, step), Qt.ShortcutContext.WidgetShortcut)
        self._offer("")
        self.line.setFocus()

    def _offer(self, typed: str) -> None:
        self._offers = self._offers_for(typed)
        self.list.clear()
        self.list.addItems([str(words) for words, _ in self._offers])
        self.confirm.setEnabled(bool(self._offers))
        self._step(1)
        if not self._offers:
            screen_reader.speak(self, str(tr("Nothing matches.")))

    def _step(self, rows: int) -> None:
        if 0 <= (row := self.list.currentRow() + rows) < self.list.count():
            self.list.setCurrentRow(row)
            screen_reader.speak(self, self.list.item(row).text())
