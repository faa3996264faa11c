"""Choosing what a new pin opens: a page of the notebook, or one to create."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QListWidget, QWidget

from core.model.documents import Page, PageCategory, shown_name
from core.model.text import DisplayText, excerpt, fold, join, tr
from core.play.notebook import maps, notebook
from core.workspace import Workspace
from gui.style import style_sheets
from gui.widgets import screen_reader
from gui.widgets.editing.inputs import line_input
from gui.widgets.windows.dialogs import Dialog

_MOST_OFFERED = 50


def _creations(title: str) -> dict[PageCategory, DisplayText]:
    return {
        "place": tr("Create the place “{title}”", title=title),
        "person": tr("Create the person “{title}”", title=title),
        "clue": tr("Create the clue “{title}”", title=title),
        "note": tr("Create the note “{title}”", title=title),
        "map": tr("Create the map “{title}”", title=title),
    }


class PinDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, map_page: Page, spot: QPointF) -> None:
        """`spot` is in fractions of the picture. A page that is already pinned moves there."""
        super().__init__(parent, tr("New pin"), height=380)
        self._place = partial(maps.place_pin, workspace, map_page.id, x=spot.x(), y=spot.y())
        self._create = partial(maps.pin_new_page, workspace, map_page.id, x=spot.x(), y=spot.y())
        pinned = {pin.page for pin in map_page.pins}
        listed = workspace.listed_pages(notebook.owner_id_of(map_page))
        self._pages = sorted(
            (one for one in listed if one.id != map_page.id),
            key=lambda one: (one.id in pinned, one.category != "place", one.chapter != map_page.chapter),
        )
        self._choices: list[Callable[[], object]] = []
        self.line = line_input(tr("Title"), tr("The title of a page, or of a new one"))
        self.offers = QListWidget()
        self.offers.setAccessibleName(str(tr("Page to pin")))
        style_sheets.set_style(self.offers, style_sheets.drop_down)
        self.body.addWidget(self.line)
        self.body.addWidget(self.offers)
        self._confirm = self.add_confirm(tr("Pin it"), lambda: self._choices[self.offers.currentRow()]())
        self.offers.clicked.connect(self._confirm.click)
        self.line.textChanged.connect(self._offer)
        for key, step in ((Qt.Key.Key_Up, -1), (Qt.Key.Key_Down, 1)):
            QShortcut(key, self.line, partial(self._step, step), Qt.ShortcutContext.WidgetShortcut)
        self._offer("")
        self.line.setFocus()

    def _offer(self, typed: str) -> None:
        title, wanted = typed.strip(), fold(typed.strip())
        found = [one for one in self._pages if all(word in fold(one.name) for word in wanted.split())]
        found.sort(key=lambda one: fold(one.name) != wanted or not wanted)
        offers: list[tuple[DisplayText, Callable[[], object]]] = [
            (join((shown_name(one.name), notebook.CATEGORIES[one.category])), partial(self._place, one.id))
            for one in found[:_MOST_OFFERED]
        ]
        if title and not (found and fold(found[0].name) == wanted):
            creations = _creations(excerpt(title, 40)).items()
            offers += [(words, partial(self._create, category, title)) for category, words in creations]
        self._choices = [choice for _, choice in offers]
        self.offers.clear()
        self.offers.addItems([str(words) for words, _ in offers])
        self._confirm.setEnabled(bool(offers))
        self._step(1)

    def _step(self, rows: int) -> None:
        if 0 <= (row := self.offers.currentRow() + rows) < self.offers.count():
            self.offers.setCurrentRow(row)
            screen_reader.speak(self, self.offers.item(row).text())
