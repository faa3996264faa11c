"""The left side of the window: which campaign, the search, the list, and whether all is saved."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from core.model.documents import DocumentHeader
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.model.text import say, tr
from core.workspace import ChangeNotice
from gui.models.notebook import MEMBER
from gui.models.roster import CHARACTERS
from gui.recovery.save_state import SaveState
from gui.shell.left_pane.listing import Listing
from gui.shell.left_pane.needs import PaneHandlers
from gui.shell.left_pane.switcher import Switcher
from gui.style import theme
from gui.style.theme import GAP, ICON, px
from gui.widgets.editing.inputs import line_input
from gui.widgets.icons import Icon
from gui.widgets.labels import small
from gui.widgets.layouts import STRETCH, column, row

if TYPE_CHECKING:
    from gui.roster.results import SearchResults
    from gui.sharing.status import TableStatus


class RosterPanel(QWidget):
    # Carries a log entry that the search found.
    entry_picked = Signal(object)

    def __init__(self, handlers: PaneHandlers, fill_menu: Callable[[QMenu], object]) -> None:
        """`fill_menu` adds the window's commands for what is selected."""
        super().__init__()
        self._context, self._selection = handlers.context, handlers.selection
        # The campaign that was open as the search was typed: opening a result must not reorder them.
        self._searched_from = ""
        self.switcher = Switcher(handlers)
        self.search = line_input(tr("Search everything"), tr("Search everything…"))
        self.search.setFixedHeight(px(theme.CONTROL_HEIGHT))
        self.search.setTextMargins(px(ICON + 2 * GAP - 1), 0, 0, 0)
        self.search.setLayout(row(Icon("search"), STRETCH, margin=(GAP + 2, 0, 0, 0)))
        self._remark = small()
        self.listing = Listing(handlers, fill_menu)
        self.model, self.tree = self.listing.model, self.listing.tree
        self.new_button = self.listing.add_buttons[CHARACTERS]
        self.results: SearchResults | None = None
        self.save_state = SaveState(self._context)
        # Made once the library is known to share a campaign.
        self.table_status: TableStatus | None = None
        self._show_sharing = handlers.show_sharing
        self._column = column(
            column(self.switcher, self.search, margin=(0, 0, 10, 0)),
            self._remark,
            (self.listing, 1),
            row(self.save_state, margin=(GAP, 0, 0, 0)),
            gap=6,
            # The list's scroll bar stands in the right margin.
            margin=(10, 10, 0, 10),
        )
        self.setLayout(self._column)
        self._remark.hide()
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._open_first)
        self._context.changed.connect(self._changed)
        self._context.sharing_changed.connect(self._show_table_status)

    def _show_table_status(self) -> None:
        from gui.sharing.status import TableStatus

        if self.table_status is None:
            self.table_status = TableStatus(self._context, self._show_sharing)
            self._column.addWidget(self.table_status)
        self.table_status.show_campaign(self._selection.campaign_id or "")

    def _open_campaign(self) -> DocumentHeader | None:
        """The one that lists what is selected, even if that cannot be read."""
        workspace, selection = self._context.workspace, self._selection
        wanted = selection.campaign_id
        if selection.document is None and selection.kind is PAGE:
            wanted = self.model.notebook.owner_id
        elif selection.document is None and selection.kind is CHARACTER:
            wanted = next((one.owner for one in workspace.search() if one.id == selection.id), None)
        return next((one for one in workspace.campaigns() if one.id == wanted), None) if wanted else None

    def show_selection(self) -> None:
        campaign = self._open_campaign()
        listed = campaign and self._context.workspace.game_listed(CAMPAIGN, campaign.id, campaign.game)
        theme.set_game(self, listed or self._selection.game)
        self.switcher.show_campaign(campaign)
        self.listing.show_campaign(campaign)
        if self.table_status:
            self._show_table_status()
        self._search_texts()

    def _changed(self, notice: ChangeNotice) -> None:
        if self.model.follow_pages(notice) or self.model.moved_by(notice):
            self.show_selection()
        elif self.model.searching and notice.patches:
            self._search_texts()
        self.model.announce(notice)

    def _search(self, typed: str) -> None:
        self.model.searched, self._searched_from = typed, self.model.notebook.owner_id
        self._context.attempt(self.show_selection)

    def prepare_results(self) -> None:
        from gui.roster.results import SearchResults

        if self.results is None:
            self.results = SearchResults(self._context)
            self.results.hide()
            self.results.entry_picked.connect(self.entry_picked)
            self._column.insertWidget(self._column.indexOf(self.listing) + 1, self.results, 1)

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
        self._share_room()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def _share_room(self) -> None:
        """Above what a search found in the texts, the names take only the room that they need."""
        if self.results:
            has_texts, row_height = self.results.found.rowCount() > 0, self.tree.row_height
            rows = min(self.model.rowCount(), max(2, self.height() * 2 // 5 // row_height))
            self.results.setVisible(has_texts)
            self.listing.setHidden(has_texts and not rows)
            self.listing.setMaximumHeight(rows * row_height if has_texts else self.maximumHeight())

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
            self._open_first()
            self.tree.setFocus()

    def _open_first(self) -> None:
        """The first character found, or else the first campaign, or else the first text."""
        if self.results and not self.model.rowCount():
            self.results.open(self.results.found.index(0))
        elif self.model.searching:
            self.model.open(next(iter(self.model.top_rows(MEMBER)), self.model.index(0, 0)))
