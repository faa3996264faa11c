"""Under the characters, in the left pane: the open campaign's notebook, and the open character's diary."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from core.model.documents import AnyCampaign, AnyCharacter
from core.model.text import DisplayText, tr
from core.workspace import ChangeNotice
from gui.context import Context
from gui.models.notebook import CATEGORY, FINISHED, ID, MARK, NotebookModel
from gui.notebook.menus import fill_filing, fill_new_page
from gui.notebook.tree import ROW_HEIGHT, NotebookTree
from gui.style import theme
from gui.style.theme import px
from gui.widgets.buttons import Button, pop_up
from gui.widgets.labels import caption, set_name_and_hint
from gui.widgets.layouts import column, row

_UNFOLDED_KEY = "notebook/unfolded"
_MOST_REMEMBERED = 200


class NotebookSection(QWidget):
    """A heading, with a button for a new page. The tree shows only once there are pages."""

    def __init__(
        self, context: Context, title: DisplayText, hint: DisplayText, fill_menu: Callable[[QMenu], object]
    ) -> None:
        super().__init__()
        self._context = context
        self._fill_menu = fill_menu
        self._selected = ""
        self._following = False
        self.model = NotebookModel(context, self)
        self.tree = NotebookTree(self.model)
        self.tree.setAccessibleName(str(title))
        self.add_button = Button("+", self._offer_new, "quiet")
        set_name_and_hint(self.add_button, tr("{field}: {change}", field=title, change=tr("new page")), hint)
        heading = row((caption(title), 1), self.add_button)
        heading.setContentsMargins(px(8), px(4), 0, 0)
        self.setLayout(column(heading, (self.tree, 1), gap=2))
        self.tree.picked.connect(self._picked)
        self.tree.expanded.connect(self._note_fold)
        self.tree.collapsed.connect(self._note_fold)
        self.tree.customContextMenuRequested.connect(self._menu)

    @property
    def has_pages(self) -> bool:
        return self.model.rowCount() > 0

    def show_owner(self, owner: AnyCampaign | AnyCharacter | None, selected_id: str) -> None:
        theme.set_game(self, self._context.workspace.game_of(owner) if owner else None)
        owner_id, moved = owner.id if owner else "", selected_id != self._selected
        self._selected = selected_id
        self.setVisible(owner is not None)
        if owner_id != self.model.owner_id:
            self._follow(lambda: self.model.show_owner(owner_id), reveal=True)
            self._unfold_chapter_in_play()
        elif moved:
            self._follow(lambda: None, reveal=True)

    def _unfold_chapter_in_play(self) -> None:
        """The first that is not played to its end, unless one is already unfolded."""
        chapters = self.model.chapters()
        in_play = next((one for one in chapters if one.data(MARK) != FINISHED), None)
        if in_play is not None and not any(map(self.tree.isExpanded, chapters)):
            self.tree.expand(in_play)

    def refresh(self) -> None:
        self._follow(self.model.refresh, reveal=False)

    def _unfolded(self) -> list[str]:
        return str(self._context.settings.value(_UNFOLDED_KEY, "")).split("\n")

    def _follow(self, update: Callable[[], object], reveal: bool) -> None:
        # Rows come and go under the selection here, which is not the user picking another.
        self._following = True
        try:
            former_chapter = self.tree.currentIndex().parent().data(ID)
            update()
            unfolded = set(self._unfolded())
            for chapter in self.model.every_chapter():
                if chapter.data(ID) in unfolded:
                    self.model.fill(chapter)
                    self.tree.expand(chapter)
            index = self.model.locate(self._selected)
            self.tree.setVisible(self.has_pages)
            self.tree.setAutoScroll(False)
            self.tree.setCurrentIndex(index)
            self.tree.setAutoScroll(True)
            # A new chapter shows its pages as they come, from an outline too.
            if index.data(CATEGORY) == "chapter" and not self.model.rowCount(index):
                self.tree.expand(index)
            if index.isValid() and (reveal or index.parent().data(ID) != former_chapter):
                while (index := index.parent()).isValid():
                    self.tree.expand(index)
                self.tree.keep_current_in_sight()
        finally:
            self._following = False

    def _picked(self, index: QModelIndex) -> None:
        if not self._following and index.data(ID) != self._selected:
            self.model.open(index)

    def _note_fold(self, index: QModelIndex) -> None:
        others = [one for one in self._unfolded() if one != index.data(ID)][-_MOST_REMEMBERED:]
        unfolded = [*others, index.data(ID)] if self.tree.isExpanded(index) else others
        self._context.settings.setValue(_UNFOLDED_KEY, "\n".join(unfolded))

    def fill_new(self, menu: QMenu) -> None:
        fill_new_page(menu, self._context, self.model.owner_id, self._selected)

    def _offer_new(self) -> None:
        pop_up(self, self.fill_new, self.add_button.mapToGlobal(self.add_button.rect().bottomLeft()))

    def _menu(self, position: QPoint) -> None:
        def fill(menu: QMenu) -> None:
            fill_filing(menu, self._context, self._selected)
            menu.addSeparator()
            self._fill_menu(menu)

        on_page = self.tree.currentIndex().flags() & Qt.ItemFlag.ItemIsDragEnabled
        pop_up(self, fill if on_page else self.fill_new, self.tree.viewport().mapToGlobal(position))


class NotebookPane(QWidget):
    # It may have gained its first page, or lost its last.
    rearranged = Signal()

    def __init__(self, context: Context, fill_menu: Callable[[QMenu], object]) -> None:
        """`fill_menu` adds the window's commands for what is selected."""
        super().__init__()
        self.notebook = NotebookSection(
            context, tr("Notebook"), tr("Prepare a chapter, a place, a person or a clue."), fill_menu
        )
        self.diary = NotebookSection(
            context, tr("Diary"), tr("Keep this character’s own notes, on pages."), fill_menu
        )
        self._sections = column(self.notebook, self.diary, gap=2)
        self.setLayout(self._sections)
        context.changed.connect(self._changed)

    @property
    def has_pages(self) -> bool:
        return self.notebook.has_pages or self.diary.has_pages

    def show_owners(
        self, campaign: AnyCampaign | None, character: AnyCharacter | None, selected_id: str
    ) -> None:
        self.notebook.show_owner(campaign, selected_id)
        self.diary.show_owner(character, selected_id)
        self._share_room()

    def _changed(self, notice: ChangeNotice) -> None:
        if self.notebook.model.moved_by(notice) or self.diary.model.moved_by(notice):
            self.notebook.refresh()
            self.diary.refresh()
            self._share_room()

    def _share_room(self) -> None:
        for section in (self.notebook, self.diary):
            self._sections.setStretchFactor(section, int(section.has_pages))
        # A short diary leaves the rest to the notebook.
        short = self.notebook.has_pages and not self.diary.model.chapters()
        rows = self.diary.model.rowCount() if short else 10_000
        self.diary.setMaximumHeight(px(30) + px(ROW_HEIGHT) * rows)
        self.rearranged.emit()
