"""The help window, which shows the manual and the games' rules, and the page that F1 opens in it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QApplication, QListWidget, QTextEdit, QWidget

from core.games import Games
from core.model.documents import Page
from core.model.text import say, tr, trn
from core.play import manual
from core.rules.game import AnyGame
from gui.shell.selection import Selection
from gui.style import style_sheets, theme
from gui.widgets import screen_reader
from gui.widgets.buttons import icon_button
from gui.widgets.editing.inputs import line_input
from gui.widgets.frames import card
from gui.widgets.layouts import row
from gui.widgets.markdown.view import MarkdownView
from gui.widgets.windows.dialogs import Dialog

# The manual's page for the widgets of a module, or else of its package.
PAGE_OF_MODULE = {
    "gui.files": "files",
    "gui.files.markdown_folder": "markdown",
    "gui.games": "table",
    "gui.log": "log",
    "gui.notebook.links_view": "links",
    "gui.notebook.maps": "maps",
    "gui.notebook.recap": "log",
    "gui.printing": "printing",
    "gui.recovery": "backups",
    "gui.roll": "rolls",
    "gui.roll.plain": "dice",
    "gui.roster.dialogs": "sheet",
    "gui.rules.formula_edit": "formulas",
    "gui.sharing": "shared-folder",
    "gui.table.clock_dialog": "table",
    "gui.table.clocks": "table",
    "gui.table.notes_card": "notebook",
}
_PAGE_OF_CATEGORY = {"map": "maps", "table": "random-tables"}
# Starts the address of a search's results, and is followed by what was typed.
_SEARCH = "?"


def page_at_hand(shown: QWidget, selection: Selection, editing_rules: bool) -> str:
    """The manual's page for what has the keyboard, or else for what the main window has `shown`."""
    from gui.notebook.links_view import LinksView

    widget = QApplication.focusWidget() or QApplication.activeWindow()
    while widget:
        module = type(widget).__module__
        while module and module not in PAGE_OF_MODULE:
            module = module.rpartition(".")[0]
        if module:
            return PAGE_OF_MODULE[module]
        widget = widget.parentWidget()
    document, game = selection.document, selection.game
    if editing_rules:
        return "own-game" if game and game.write_page else "house-rules"
    if any(view.isVisible() for view in shown.findChildren(LinksView)):
        return "links"
    if isinstance(document, Page):
        return "log" if document.recap_sentences else _PAGE_OF_CATEGORY.get(document.category, "notebook")
    if document is None:
        return "backups" if selection.kind else "quick-start"
    return "table" if selection.at_table else "sheet"


class HelpWindow(Dialog):
    """Not modal, so that it can stay open beside a roll."""

    def __init__(
        self,
        parent: QWidget,
        games: Games,
        played: AnyGame | None,
        print_rules: Callable[[str], object] = lambda game_id: None,
    ) -> None:
        """The game that is `played` is told with its house rules, and the others by the book."""
        super().__init__(parent, tr("Help"), 1040, 720)
        self.heading.hide()
        self._games, self._played = games, played
        # The addresses visited, the last being the one shown.
        self._trail: list[str] = []
        self.back_button = icon_button("arrow-left", tr("Back"), self._back)
        QShortcut(QKeySequence.StandardKey.Back, self, self._back)
        self.search = line_input(tr("Search the help and the rules"), tr("Search the help and the rules"))
        self.search.textEdited.connect(self._search)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        self.list = QListWidget()
        self.list.setAccessibleName(say("Subjects"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        style_sheets.set_style(self.list, style_sheets.drop_down)
        self.page = MarkdownView(scrolls=True)
        self.page.followed.connect(self.go_to)
        self.search.returnPressed.connect(self._enter_results)
        self.body.addLayout(row(self.back_button, (self.search, 1)))
        self.body.addLayout(row((self.list, 2), (card(self.page), 5), gap=theme.PADDING), 1)
        self.print_button = self.add_tool(
            tr("Print…"), lambda: print_rules(self.subject_id.removeprefix(manual.RULES)), icon="printer"
        )
        self.add_button(tr("Close"), self.reject)
        self._list_subjects()
        self.list.currentRowChanged.connect(lambda index: self.go_to(list(self._subjects)[index]))

    @property
    def subject_id(self) -> str:
        return self._trail[-1].partition("#")[0]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A letter typed over the page starts a search."""
        if event.text().isalnum() and not self.search.hasFocus():
            self.search.setFocus(Qt.FocusReason.ShortcutFocusReason)
            self.search.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _list_subjects(self) -> None:
        self._subjects = manual.subjects(self._games, self._played)
        self.list.blockSignals(True)
        self.list.clear()
        self.list.addItems([subject.title for subject in self._subjects.values()])
        self.list.blockSignals(False)

    def follow(self, played: AnyGame | None) -> None:
        """The rules that are listed follow those in play."""
        former = self._played
        if played and not (former and (former.id, former.version) == (played.id, played.version)):
            self._played, place = played, self.page.verticalScrollBar().value()
            self._list_subjects()
            self._trail = [
                one for one in self._trail if one[0] == _SEARCH or one.partition("#")[0] in self._subjects
            ] or [manual.RULES + played.id]
            self._show()
            self.page.verticalScrollBar().setValue(place)

    def go_to(self, address: str) -> None:
        """A subject's id, which `#` and an anchor may follow."""
        if self._trail[-1:] != [address]:
            self._trail.append(address)
        self._show()

    def _back(self) -> None:
        if len(self._trail) > 1:
            self._trail.pop()
            self._show()

    def _search(self, typed: str) -> None:
        if self._trail[-1].startswith(_SEARCH):
            self._trail.pop()
        self.go_to(_SEARCH + typed if typed.strip() else self._trail[-1])

    def _enter_results(self) -> None:
        self.page.setFocus()
        self.page.focusNextPrevChild(True)

    def _show(self) -> None:
        subject_id, _, anchor = self._trail[-1].partition("#")
        subject = self._subjects.get(subject_id)
        self.page.setExtraSelections([])
        if subject:
            title, markdown = subject.title, subject.markdown()
        else:
            typed = self._trail[-1].removeprefix(_SEARCH)
            found = manual.search(self._subjects, typed)
            title = str(trn("{n} result", "{n} results", len(found)))
            markdown = "\n\n".join(found) or say("Nothing matches.")
            if self.search.text() != typed:
                self.search.setText(typed)
        self.page.setAccessibleName(title)
        self.page.show_markdown(markdown)
        self.page.verticalScrollBar().setValue(0)
        self.list.blockSignals(True)
        self.list.setCurrentRow(list(self._subjects).index(subject_id) if subject else -1)
        self.list.blockSignals(False)
        self.print_button.setVisible(subject_id.startswith(manual.RULES))
        self.back_button.setEnabled(len(self._trail) > 1)
        if passage := manual.passage_at(markdown, anchor) if subject and anchor else None:
            title = self._point_at(passage)
        if self.page.hasFocus() or self.search.hasFocus():
            screen_reader.speak(self, title)

    def _point_at(self, passage: manual.Passage) -> str:
        """Scrolls to the passage, tints it, and returns its words."""
        words, block = max(passage.cells, key=len).replace("\n", "\u2028"), self.page.document().begin()
        while block.text() != words and block.next().isValid():
            block = block.next()
        cursor, bar = QTextCursor(block), self.page.verticalScrollBar()
        self.page.setTextCursor(cursor)
        bar.setValue(bar.value() + self.page.cursorRect().top() - theme.px(4 * theme.BODY))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        tint = QTextEdit.ExtraSelection()
        tint.cursor = cursor
        tint.format.setBackground(theme.faded(theme.accent(self), 0.13))
        self.page.setExtraSelections([tint])
        return " ".join(passage.cells)
