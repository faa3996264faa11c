"""The left side of the window: search, the roster, and a way to add to it."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMenu, QSizePolicy, QWidget

from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, EDITED_KINDS, EditedKind
from core.model.text import say, tr
from core.workspace import ChangeNotice
from gui.context import Context
from gui.models.roster import ID, KIND, LONE, RosterModel
from gui.roster.tree import RosterTree
from gui.style.theme import px
from gui.widgets.buttons import Button, menu_button, pop_up
from gui.widgets.editing.inputs import line_input
from gui.widgets.labels import small
from gui.widgets.layouts import column

if TYPE_CHECKING:
    from gui.roster.results import SearchResults


class RosterPanel(QWidget):
    # Carries a log entry that the search found.
    entry_picked = Signal(object)

    def __init__(
        self, context: Context, create: Callable[[], object], fill_menu: Callable[[QMenu], object]
    ) -> None:
        super().__init__()
        self._context = context
        self._selection: tuple[EditedKind | None, str] = (None, "")
        self._following = False
        self._fill_menu = fill_menu
        self._campaign_id = ""
        # The campaign that was open as the search was typed: opening a result must not reorder them.
        self._searched_from = ""
        self._in_sight = ("", 0)
        self._notebook: QWidget | None = None
        # Kept here too, for rows that leave the tree during a search, and for the next start.
        self._unfolded = set(str(context.settings.value("roster/unfolded", "")).split("\n"))
        self.model = RosterModel(context, self)
        self.search = line_input(tr("Search everything"), tr("Search everything…"))
        self.results: SearchResults | None = None
        self.tree = RosterTree(self.model)
        self._remark = small()
        self.new_button = Button(f"+ {say('New character')}", create)
        self.new_button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._column = column(self.search, self._remark, (self.tree, 1), self.new_button, gap=4, margin=10)
        self.setLayout(self._column)
        self._remark.hide()
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._open_first)
        self.tree.picked.connect(self._picked)
        self.tree.expanded.connect(self._note_fold)
        self.tree.collapsed.connect(self._note_fold)
        self.tree.customContextMenuRequested.connect(self._menu)
        context.changed.connect(self._changed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.new_button.set_words(
            f"+ {say('New character') if self.width() >= px(190) else say('Character')}"
        )
        self._fit_tree()

    def add_notebook(self, notebook: QWidget, fill_new: Callable[[QMenu], object]) -> None:
        self._notebook = notebook
        self.new_menu_button = menu_button(f"+ {say('New…')}", fill_new)
        self.new_menu_button.setSizePolicy(self.new_button.sizePolicy())
        self._column.insertWidget(self._column.indexOf(self.new_button), notebook)
        self._column.addWidget(self.new_menu_button)

    def share_room(self, has_pages: bool) -> None:
        """A notebook that has pages takes what the characters leave, and their rows are shorter."""
        assert self._notebook is not None
        self._column.setStretchFactor(self._notebook, int(has_pages))
        self.new_button.setVisible(not has_pages)
        self.new_menu_button.setVisible(has_pages)
        self.tree.set_compact(has_pages)
        self._fit_tree()

    def _fit_tree(self) -> None:
        """Above a notebook, or what a search found in the texts, it takes only the room that it needs."""
        listing = self.results is not None and self.results.found.rowCount() > 0
        if self.results:
            self.results.setVisible(listing)
            self.tree.setHidden(listing and not self.model.rowCount())
        if self._notebook:
            self._notebook.setHidden(self.model.searching)
        if not (listing or (self.tree.compact and not self.model.searching)):
            self.tree.setMinimumHeight(0)
            self.tree.setMaximumHeight(self.maximumHeight())
            return
        unfolded = (group for group in self.model.groups() if self.tree.isExpanded(group))
        rows = self.model.rowCount() + sum(map(self.model.rowCount, unfolded))
        row_height = self.tree.row_height
        most = max(2, self.height() * 2 // 5 // row_height)
        self.tree.setMinimumHeight(row_height)
        self.tree.setMaximumHeight(min(rows, most) * row_height)
        self._column.activate()
        # The open campaign's characters stay in sight, above its notebook.
        if rows > most and not listing and self._in_sight != (self._campaign_id, most):
            self._in_sight = (self._campaign_id, most)
            # A character who is being clicked stays under the pointer.
            if not (QApplication.mouseButtons() and self._selection[0] is CHARACTER):
                campaign = self.model.locate(CAMPAIGN, self._campaign_id)
                self.tree.scrollTo(campaign, self.tree.ScrollHint.PositionAtTop)
            self.tree.scrollTo(self.tree.currentIndex())

    def show_selection(self, kind: EditedKind | None, document_id: str, campaign_id: str | None) -> None:
        opened = campaign_id != self._campaign_id
        self._selection, self._campaign_id = (kind, document_id), campaign_id or ""
        if campaign_id and (kind is CHARACTER or opened):
            self.unfold(campaign_id)
        self._refresh()
        self.tree.scrollTo(self.tree.currentIndex())

    def unfold(self, campaign_id: str) -> None:
        """It shows at the next change of selection."""
        self._unfolded.add(campaign_id)

    def remember(self) -> None:
        known = self._unfolded & {header.id for header in self._context.workspace.campaigns()}
        self._context.settings.setValue("roster/unfolded", "\n".join(sorted(known)))

    def _refresh(self) -> None:
        # Rows come and go under the selection here, which is not the user picking another.
        self._following = True
        try:
            self.model.refresh()
            for index in self.model.groups(self._unfolded):
                group_id = index.data(ID)
                self.tree.setExpanded(
                    index, self.model.searching or group_id == LONE or group_id in self._unfolded
                )
                if self.tree.isExpanded(index):
                    # A tree that is yet to be laid out asks for the rows too late for one to be selected.
                    self.model.fetchMore(index)
            self.tree.setAutoScroll(False)
            self.tree.setCurrentIndex(self.model.locate(*self._selection))
            self.tree.setAutoScroll(True)
        finally:
            self._following = False
        self._search_texts()

    def prepare_results(self) -> None:
        from gui.roster.results import SearchResults

        if self.results is None:
            self.results = SearchResults(self._context)
            self.results.hide()
            self.results.entry_picked.connect(self.entry_picked)
            self._column.insertWidget(self._column.indexOf(self.tree) + 1, self.results, 1)

    def _search_texts(self) -> None:
        searching, remark = self.model.searching, ""
        if searching:
            self.prepare_results()
        if self.results:
            found = self.results.found
            with suppress(Refusal):
                found.show(self.model.searched, self._searched_from)
            if searching and not (self.model.rowCount() or found.rowCount()):
                remark = say("Nothing matches.")
            elif searching and (self.model.truncated or found.truncated):
                remark = say("There are more: keep typing.")
        self._remark.tell(remark)
        self._fit_tree()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape ends a search, and Down goes from its box to what it found."""
        if self.model.searching and event.key() == Qt.Key.Key_Escape:
            self.search.clear()
        elif self.search.hasFocus() and event.key() == Qt.Key.Key_Down:
            self._go_to_found()
        else:
            super().keyPressEvent(event)

    def _go_to_found(self) -> None:
        if self.results and self.results.isVisible():
            self.results.setCurrentIndex(self.results.found.index(0))
            self.results.setFocus()
        else:
            # In the tree, a row is opened by being reached.
            if self.model.searching:
                self._open_first()
            self.tree.setFocus()

    def _changed(self, notice: ChangeNotice) -> None:
        if self.model.moved_by(notice):
            self._refresh()
        elif self.model.searching and notice.patches:
            self._search_texts()
        self.model.announce(notice)

    def _search(self, typed: str) -> None:
        self.model.searched, self._searched_from = typed, self._campaign_id
        # Once the search ends, what is selected comes back in sight.
        self._in_sight = ("", 0)
        self._context.attempt(self._refresh)

    def _open_first(self) -> None:
        groups = self.model.groups()
        if self.results and not self.model.rowCount():
            self.results.open(self.results.found.index(0))
        else:
            self._picked(self.model.index(0, 0, groups[0]) if groups else self.model.index(0, 0))

    def _picked(self, index: QModelIndex) -> None:
        if not self._following and index.data(ID):
            picked = (EDITED_KINDS[index.data(KIND)], index.data(ID))
            if picked != self._selection:
                self._context.select(*picked)

    def _note_fold(self, index: QModelIndex) -> None:
        if index.data(ID) == LONE:
            # It has no arrow to unfold it by.
            self.tree.expand(index)
        elif not self._following:
            (self._unfolded.add if self.tree.isExpanded(index) else self._unfolded.discard)(index.data(ID))
            self._fit_tree()

    def _menu(self, position: QPoint) -> None:
        if self.tree.currentIndex().flags() & Qt.ItemFlag.ItemIsSelectable:
            pop_up(self, self._fill_menu, self.tree.viewport().mapToGlobal(position))
