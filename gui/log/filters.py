"""The log's filters: words to look for, and whose entries."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from core.model.documents import shown_name
from core.model.forms.fields import Option
from core.model.text import say, tr
from gui.style.theme import px
from gui.widgets.editing.inputs import line_input
from gui.widgets.editing.pickers import Combo
from gui.widgets.layouts import row


class LogFilters(QWidget):
    def __init__(self, changed: Callable[[str | None, str], object], closed: Callable[[], object]) -> None:
        """`changed` is given the chosen character's id and the words. Escape calls `closed`."""
        super().__init__()
        self._closed = closed
        self._chosen: str | None = None
        self.search = line_input(tr("Search the log"), tr("Search…"))
        self.search.textChanged.connect(lambda words: changed(self._chosen, words))
        self.whose = Combo(lambda chosen: changed(str(chosen) or None, self.search.text()))
        self.whose.setAccessibleName(say("Show one character’s entries"))
        self.whose.setMaximumWidth(px(110))
        self.setLayout(row((self.search, 1), self.whose, gap=4))

    def show_members(self, names: Mapping[str, str], chosen: str | None) -> None:
        """`names` is by the characters' ids."""
        self._chosen = chosen
        members = (Option(one, shown_name(name)) for one, name in names.items())
        self.whose.show_options((Option("", tr("Everyone")), *members), chosen or "")
        self.whose.setVisible(bool(names))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._closed()
        else:
            super().keyPressEvent(event)
