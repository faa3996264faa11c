"""The left side of the window: search, the roster, and a way to add to it."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy

from core.play import roster
from core.text import say, tr
from core.workspace import Notice
from gui.context import Context
from gui.models.roster import ID, KIND, RosterModel
from gui.roster.tree import RosterTree
from gui.theme import px
from gui.widgets.buttons import Button, pop_up
from gui.widgets.frames import Frame
from gui.widgets.inputs import line_input
from gui.widgets.labels import small
from gui.widgets.layouts import column


class RosterPanel(Frame):
    def __init__(
        self, context: Context, create: Callable[[], object], fill_menu: Callable[[QMenu], object]
    ) -> None:
        super().__init__("side")
        self.setMinimumWidth(px(150))
        self._context = context
        self._selection = ("", "")
        self._filled = self._following = False
        self._fill_menu = fill_menu
        unfolded = str(context.settings.value("roster/unfolded", "")).split("\n")
        self.model = RosterModel(context.workspace, set(unfolded), self)
        self.search = line_input(tr("Search the characters"), tr("Search…"))
        self.tree = RosterTree(context, self.model)
        self._remark = small()
        self.new_button = Button(f"+ {say('New character')}", create)
        self.new_button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setLayout(column(self.search, self._remark, (self.tree, 1), self.new_button, gap=4, margin=10))
        self._remark.hide()
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._open_first)
        self.tree.selectionModel().currentChanged.connect(self._picked)
        self.tree.fold_asked.connect(self._fold)
        self.tree.dropped.connect(self._move)
        self.tree.customContextMenuRequested.connect(self._menu)
        context.changed.connect(self._changed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.new_button.set_words(
            f"+ {say('New character') if self.width() >= px(190) else say('Character')}"
        )

    def fill(self) -> None:
        """The names are read once the sheet is on screen."""
        self._filled = True
        self.show_selection(*self._selection, None)

    def show_selection(self, kind: str, document_id: str, campaign_id: str | None) -> None:
        self._selection = (kind, document_id)
        if kind == "character" and campaign_id:
            self.model.unfolded.add(campaign_id)
        self._refresh()
        self.tree.scrollTo(self.tree.currentIndex())

    def remember(self) -> None:
        known = self.model.unfolded & {head.id for head in self._context.workspace.campaigns()}
        self._context.settings.setValue("roster/unfolded", "\n".join(sorted(known)))

    def _refresh(self) -> None:
        if not self._filled:
            return
        # Rows come and go under the selection here, which is not the user picking another.
        self._following = True
        try:
            self.model.refresh()
            for index in self.model.filled_groups():
                if not self.tree.isExpanded(index):
                    self.tree.expand(index)
            self.tree.setAutoScroll(False)
            self.tree.setCurrentIndex(self.model.locate(*self._selection))
            self.tree.setAutoScroll(True)
        finally:
            self._following = False
        searching = bool(self.model.searched.strip())
        if searching and not self.model.rowCount():
            self._remark.tell(tr("No one by that name."))
        else:
            self._remark.tell(
                tr("There are more: keep typing.") if searching and self.model.truncated else ""
            )

    def _changed(self, notice: Notice) -> None:
        if self.model.moved_by(notice):
            self._refresh()
        self.tree.viewport().update()

    def _search(self, typed: str) -> None:
        self.model.searched = typed
        self._context.attempt(self._refresh)

    def _open_first(self) -> None:
        groups = self.model.filled_groups()
        self._picked(self.model.index(0, 0, groups[0]) if groups else self.model.index(0, 0))

    def _picked(self, index: QModelIndex) -> None:
        if not self._following and index.data(ID) and (index.data(KIND), index.data(ID)) != self._selection:
            self._context.select(index.data(KIND), index.data(ID))

    def _fold(self, campaign_id: str, unfolded: bool) -> None:
        (self.model.unfolded.add if unfolded else self.model.unfolded.discard)(campaign_id)
        self._context.attempt(self._refresh)
        self.tree.viewport().update()

    def _move(self, character_id: str, group_id: str) -> None:
        self._context.attempt(
            lambda: roster.move_character(self._context.workspace, character_id, group_id or None)
        )

    def _menu(self, position: QPoint) -> None:
        if self.tree.currentIndex().flags() & Qt.ItemFlag.ItemIsSelectable:
            pop_up(self, self._fill_menu, self.tree.viewport().mapToGlobal(position))
