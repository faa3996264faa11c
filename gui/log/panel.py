"""The right side of the window: the log, and its filters."""

from collections.abc import Callable
from functools import partial
from math import inf

from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QCursor, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLineEdit, QMenu, QWidget

from core.model.kinds import PAGE
from core.model.log.entry import AnyEntry
from core.model.text import say, tr
from core.play.log.remembering import session_to_recap
from core.play.notebook.notebook import target_of
from core.storage.library import LogScope
from core.workspace import ChangeNotice
from gui.context import Context
from gui.log.cards import LogCards, apply_button, dividers_height
from gui.log.details import apply_waiting, entry_commands, show_entry
from gui.log.filters import LogFilters
from gui.log.titles import edit_titles
from gui.log.view import LogView
from gui.log.writing import LineWriter
from gui.models.log import LOG_ENTRY, LogModel
from gui.style.theme import GAP, px
from gui.widgets.buttons import add_item, icon_button, menu_button, pop_up
from gui.widgets.editing.inputs import typing_watch
from gui.widgets.frames import plain_scrolling
from gui.widgets.labels import caption, set_name_and_hint, small
from gui.widgets.layouts import STRETCH, column, row

# Entries are read about a screenful at a time, since measuring their cards is what takes time.
_FEWEST_READ, _USUAL_CARD = 6, 80


class LogPanel(QWidget):
    # Carries the number of a game session.
    recap_asked = Signal(int)

    def __init__(self, context: Context, scope: LogScope, fill_menu: Callable[[QMenu], object]) -> None:
        super().__init__()
        self._context = context
        self.model = LogModel(context, self)
        # Made when it is first asked for.
        self._filters: LogFilters | None = None
        self._empty = small()
        self.view = LogView()
        plain_scrolling(self.view)
        self.view.setAccessibleName(say("Log"))
        self.view.setModel(self.model)
        self.cards = LogCards(self.view)
        self.view.setItemDelegate(self.cards)
        self.view.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.view.verticalScrollBar().setSingleStep(px(20))
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.setCursor(Qt.CursorShape.PointingHandCursor)
        self.writer = LineWriter(context, self.view.scrollToTop)
        # The game session whose recap is offered.
        self.recapped = 1
        self.recap_button = icon_button("scroll-text", "", lambda: self.recap_asked.emit(self.recapped))
        self.search_button = icon_button("search", tr("Search the log"), self._toggle_filters)
        self.search_button.setCheckable(True)
        more = menu_button("", fill_menu, "quiet", "ellipsis")
        set_name_and_hint(more, tr("More"), tr("More"))
        heading = row(caption(tr("Log")), STRETCH, self.search_button, self.recap_button, more, gap=2)
        self._top = column(heading, self.writer, self._empty, gap=4, margin=(0, 0, 10, 0))
        self.setLayout(column(self._top, (self.view, 1), gap=6, margin=(10, GAP, 0, 0)))

        self.view.clicked.connect(self._click)
        self.view.activated.connect(self._open)
        self.view.customContextMenuRequested.connect(self._menu)
        self.model.dataChanged.connect(self.view.doItemsLayout)
        self.model.rowsInserted.connect(self._show_state)
        self.model.rowsInserted.connect(self._show_newest)
        context.changed.connect(self._changed)
        self._read(scope)

    def open_filters(self) -> LogFilters:
        if self._filters is None:
            self._filters = LogFilters(self._filter, self._close_filters)
            self._top.insertWidget(2, self._filters)
            self._show_state()
        self._filters.show()
        self.search_button.setChecked(True)
        return self._filters

    @property
    def search(self) -> QLineEdit:
        """The search line, brought into view."""
        return self.open_filters().search

    def _toggle_filters(self) -> None:
        if self.search_button.isChecked():
            self.search.setFocus()
        else:
            self._close_filters()

    def _close_filters(self) -> None:
        """No filter stays on out of sight."""
        filters = self.open_filters()
        self.search_button.setChecked(False)
        self.search_button.setFocus()
        filters.hide()
        filters.search.clear()
        self._filter(None, "")

    def show_scope(self, scope: LogScope) -> None:
        if scope != self.model.scope:
            self._read(scope)
        else:
            self.writer.show_scope(scope)

    def _read(self, scope: LogScope) -> None:
        self.writer.show_scope(scope)
        self.model.page_size = max(_FEWEST_READ, self.height() // px(_USUAL_CARD))
        self.model.show(scope, None, self.model.searched)
        self._show_state()
        # Left until it is painted, this would have it painted twice.
        self.view.doItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.view.doItemsLayout()

    def _offer_recap(self) -> None:
        scope, entries = self.model.scope, self.model.entries
        if self.model.character or self.model.searched:
            entries = self._context.workspace.log(scope, limit=self.model.page_size)
        self.recapped = session_to_recap(entries)
        words = tr("Recap of session {number}", number=self.recapped)
        set_name_and_hint(self.recap_button, words, words)
        self.recap_button.setVisible(scope != LogScope())

    def _filter(self, character_id: str | None, searched: str) -> None:
        self.model.show(self.model.scope, character_id, searched)
        self._show_state()

    def _changed(self, notice: ChangeNotice) -> None:
        if typing_watch.incoming and (self.view.verticalScrollBar().value() or self.view.hasFocus()):
            self._follow_in_place(notice)
        else:
            self.model.follow(notice)
        self._show_state()

    def _follow_in_place(self, notice: ChangeNotice) -> None:
        """The entries that are being read stay where they are on screen, and the current one stays so."""
        view, model, bar = self.view, self.model, self.view.verticalScrollBar()
        top = view.indexAt(QPoint(0, 0)) if bar.value() else QModelIndex()
        # A row can lose its dividers to one that comes above it, so its foot is the landmark.
        foot, oldest = view.visualRect(top).bottom(), model.entries[-1].at if model.entries else inf
        marked = [model.entries[one.row()].id if one.isValid() else "" for one in (top, view.currentIndex())]
        model.follow(notice)
        while model.canFetchMore() and model.entries and model.entries[-1].at > oldest:
            model.fetchMore()
        rows = {entry.id: row for row, entry in enumerate(model.entries)}
        top, current = (model.index(rows.get(entry_id, -1)) for entry_id in marked)
        if current != view.currentIndex():
            view.setCurrentIndex(current)
        if top.isValid():
            view.doItemsLayout()
            bar.setValue(bar.value() + view.visualRect(top).bottom() - foot)

    def _show_newest(self, _: QModelIndex, first_inserted: int) -> None:
        if first_inserted == 0 and not typing_watch.incoming:
            self.view.scrollToTop()

    def _show_state(self) -> None:
        self._offer_recap()
        if self._filters:
            campaign_id = self.model.scope.campaign
            members = self._context.workspace.members(campaign_id) if campaign_id else []
            self._filters.show_members({one.id: one.name for one in members}, self.model.character)
        filtered = self.model.character or self.model.searched
        why_empty = tr("Nothing matches.") if filtered else tr("Rolls will appear here.")
        self._empty.tell("" if self.model.entries else why_empty)

    def _click(self, index: QModelIndex) -> None:
        """A divider is for its titles, and an entry about a page leads there."""
        entry, campaign_id = index.data(LOG_ENTRY), self.model.scope.campaign
        pointer = self.view.viewport().mapFromGlobal(QCursor.pos())
        area = self.view.visualRect(index)
        if campaign_id and area.contains(pointer) and pointer.y() < area.top() + dividers_height(index):
            edit_titles(self._context, self, campaign_id, (entry.session, entry.scene))
        elif entry.waiting and apply_button(self.cards.card_area(index)).contains(self.view.pressed_at):
            self._context.attempt(lambda: apply_waiting(self._context, entry))
        elif entry.page and PAGE.holds(target_of(self._context.workspace, entry.page)):
            self._context.select(PAGE, entry.page)
        else:
            self._open(index)

    def _open(self, index: QModelIndex) -> None:
        if index.isValid():
            self.open_entry(index.data(LOG_ENTRY))

    def open_entry(self, entry: AnyEntry) -> None:
        if not QApplication.activeModalWidget():
            show_entry(self._context, self, entry)

    def _menu(self, position: QPoint) -> None:
        index = self.view.indexAt(position)

        def fill(menu: QMenu) -> None:
            for label, command, reason_against in entry_commands(self._context, self, index.data(LOG_ENTRY)):
                add_item(menu, label, partial(self._context.attempt, command), reason_against)

        if index.isValid():
            pop_up(self, fill, self.view.viewport().mapToGlobal(position))
