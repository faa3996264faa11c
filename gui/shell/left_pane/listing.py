"""The left pane's list, kept on what is open: its folds, its menus, and the buttons on its headings."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, QRect, Qt
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from core.model.documents import DocumentHeader
from core.model.text import DisplayText, tr
from gui.models.notebook import FINISHED, MEMBER, RULES, TABLE
from gui.models.roster import CATEGORY, CHARACTERS, DIARY, ID, NOTEBOOK, NOTES, STATE, RosterModel
from gui.roster.tree import RosterTree
from gui.shell.left_pane.needs import PaneHandlers
from gui.style.theme import px
from gui.widgets import screen_reader
from gui.widgets.buttons import Button, add_item, icon_button, live_menu, pop_up
from gui.widgets.labels import set_hint
from gui.widgets.layouts import TabOrder, column

_UNFOLDED_KEY = "notebook/unfolded"
_MOST_REMEMBERED = 200


class Listing(QWidget):
    def __init__(self, handlers: PaneHandlers, fill_menu: Callable[[QMenu], object]) -> None:
        """`fill_menu` adds the window's commands for what is selected."""
        super().__init__()
        self._handlers, self._context = handlers, handlers.context
        self._fill_menu = fill_menu
        # The open row, and whether the list was then showing a search.
        self._revealed = ("", False)
        self._following = False
        self.model = RosterModel(self._context, self)
        self.tree = RosterTree(self.model)
        # By heading. They lie over the tree, since a screen reader finds only rows inside one.
        self.add_buttons = {
            CHARACTERS: icon_button("plus", tr("New character"), handlers.new_character),
            NOTEBOOK: self._page_button(
                NOTEBOOK, tr("Notebook"), tr("Prepare a chapter, a place, a person or a clue.")
            ),
            DIARY: self._page_button(DIARY, tr("Diary"), tr("Keep this character’s own notes, on pages.")),
        }
        buttons = TabOrder()
        buttons.follow(list(self.add_buttons.values()))
        self.setLayout(column((self.tree, 1), buttons, gap=0))
        self._context.notes_asked.connect(self._mark_notes)
        self.tree.shifted.connect(self._place_buttons)
        self.tree.draw_asked.connect(self._draw)
        self.tree.picked.connect(self._picked)
        self.tree.activated.connect(self._read_page)
        self.tree.activated.connect(self._open_rules)
        self.tree.clicked.connect(self._open_rules)
        self.tree.expanded.connect(self._note_fold)
        self.tree.collapsed.connect(self._note_fold)
        self.tree.customContextMenuRequested.connect(self._menu)

    def _page_button(self, heading: str, title: DisplayText, hint: DisplayText) -> Button:
        def offer() -> None:
            pages = self.model.diary if heading == DIARY else self.model.notebook
            below = button.mapToGlobal(button.rect().bottomLeft())
            pop_up(self, partial(self._fill_new, pages.owner_id), below)

        button = icon_button("plus", tr("{field}: {change}", field=title, change=tr("new page")), offer)
        set_hint(button, hint)
        return button

    def _place_buttons(self) -> None:
        if self._following:
            return
        for heading, button in self.add_buttons.items():
            row, place = self.tree.visualRect(self.model.locate(heading)), QRect(QPoint(), button.sizeHint())
            place.moveBottomRight(row.bottomRight() - QPoint(px(2), 0))
            button.setGeometry(place)
            button.setVisible(row.isValid() and self.tree.rect().contains(place))

    def show_campaign(self, campaign: DocumentHeader | None) -> None:
        """Lists it, or else the characters who have none, and marks what is open."""
        model, tree, selection = self.model, self.tree, self._handlers.selection
        former_notebook, former_chapter = model.notebook.owner_id, tree.currentIndex().parent().data(ID)
        # Rows come and go under the selection here, which is not the user picking another.
        self._following = True
        try:
            tree.setAutoScroll(False)
            if model.show(campaign, selection.diary_owner or ""):
                self._restore_folds()
            tree.set_compact(campaign is not None and not model.searching)
            on_notes = selection.id == former_notebook and self.on_notes
            index = model.locate(NOTES if on_notes and not model.searching else selection.id)
            tree.setCurrentIndex(index)
            # A page is pinned by dragging it onto the map, which must stay open.
            tree.picks_on_release = index.data(CATEGORY) == "map"
            # A new chapter shows its pages as they come, from an outline too.
            if index.data(CATEGORY) == "chapter" and not model.rowCount(index):
                tree.expand(index)
            moved = self._revealed != (index.data(ID), model.searching)
            self._revealed = (index.data(ID), model.searching)
            if reveal := moved or index.parent().data(ID) != former_chapter:
                while (index := index.parent()).isValid():
                    tree.expand(index)
            if model.notebook.owner_id != former_notebook:
                self._unfold_chapter_in_play()
            if reveal:
                tree.keep_current_in_sight()
        finally:
            tree.setAutoScroll(True)
            self._following = False
        self._place_buttons()

    @property
    def on_notes(self) -> bool:
        """The table and its notes are one selection, with a row each."""
        return bool(self.tree.currentIndex().data(ID) == NOTES)

    def _mark_notes(self) -> None:
        if (row := self.model.locate(NOTES)).isValid():
            self.tree.setCurrentIndex(row)

    def _unfolded(self) -> list[str]:
        return str(self._context.settings.value(_UNFOLDED_KEY, "")).split("\n")

    def _restore_folds(self) -> None:
        for chapter_id in self._unfolded():
            listed = chapter_id in self.model.holder_of(chapter_id).above
            if listed and (chapter := self.model.locate(chapter_id)).isValid():
                self.model.fill(chapter)
                self.tree.expand(chapter)

    def _unfold_chapter_in_play(self) -> None:
        """The first that is not played to its end, unless one is already unfolded."""
        chapters = self.model.top_rows("chapter")
        in_play = next((one for one in chapters if one.data(STATE) != FINISHED), None)
        if in_play is not None and not any(map(self.tree.isExpanded, chapters)):
            self.model.fill(in_play)
            self.tree.expand(in_play)

    def _note_fold(self, index: QModelIndex) -> None:
        others = [one for one in self._unfolded() if one != index.data(ID)][-_MOST_REMEMBERED:]
        unfolded = [*others, index.data(ID)] if self.tree.isExpanded(index) else others
        self._context.settings.setValue(_UNFOLDED_KEY, "\n".join(unfolded))

    def _picked(self, index: QModelIndex) -> None:
        if not self._following and index.data(ID) != self._handlers.selection.id:
            self.model.open(index)

    def _open_rules(self, index: QModelIndex) -> None:
        """They take the whole window, so the arrows pass over their row without opening them."""
        if index.data(CATEGORY) == RULES and self.isVisible():
            self._handlers.show_house_rules()

    def _read_page(self) -> None:
        """With a screen reader, Enter on a page goes to its text, which is many Tabs away."""
        if (self._handlers.selection.page_id or self.on_notes) and screen_reader.switched_on():
            from gui.notebook.random_table import RandomTablePart
            from gui.notebook.text_section import TextSection

            # A page that has just been built is shown a moment later.
            QApplication.sendPostedEvents()
            texts = self.window().findChildren(TextSection)
            if text := next((one for one in texts if one.isVisible()), None):
                (text.editor if text.editor and text.editor.isVisible() else text.view).setFocus()
            elif tables := [one for one in self.window().findChildren(RandomTablePart) if one.isVisible()]:
                tables[0].draw_button.setFocus()

    def _draw(self, page_id: str) -> None:
        from gui.notebook.menus import draw_from

        draw_from(self._context, page_id)

    def _fill_new(self, owner_id: str, menu: QMenu) -> None:
        from gui.notebook.menus import fill_new_page

        fill_new_page(menu, self._context, owner_id, self._handlers.selection.id)

    def _fill_row_menu(self, menu: QMenu) -> None:
        from gui.notebook.menus import fill_filing

        model, row = self.model, self.tree.currentIndex()
        pages = model.diary if row.data(CATEGORY) == MEMBER else model.holder_of(row.data(ID))
        if pages.owner_id:
            title = tr("Diary page") if pages is model.diary else tr("New page")
            menu.addMenu(live_menu(menu, partial(self._fill_new, pages.owner_id), title))
        if self.on_notes:
            # The other commands would rename or delete the campaign.
            add_item(menu, tr("History…"), self._handlers.show_history)
            return
        if row.data(CATEGORY) not in (TABLE, MEMBER):
            fill_filing(menu, self._context, row.data(ID))
        menu.addSeparator()
        self._fill_menu(menu)

    def _menu(self, position: QPoint) -> None:
        row = self.tree.currentIndex()
        if row.flags() & Qt.ItemFlag.ItemIsSelectable and row.data(CATEGORY) != RULES:
            pop_up(self, self._fill_row_menu, self.tree.viewport().mapToGlobal(position))
