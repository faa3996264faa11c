"""The rules, the shortcuts, and what Cartable is."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QDesktopServices, QKeySequence, QTextCursor, QTextTable, QTextTableFormat
from PySide6.QtWidgets import QTextBrowser

import resources
from core import __version__
from core.fields import Option
from core.games import all_games
from core.text import Words, join, language, say, tr
from gui import style_sheets, theme
from gui.widgets.dialogs import Dialog, inform
from gui.widgets.inputs import line_input
from gui.widgets.labels import Label
from gui.widgets.layouts import row
from gui.widgets.pickers import Combo
from gui.window import MainWindow


def _dress(browser: QTextBrowser) -> None:
    """Qt's Markdown is cramped, and its tables have heavy borders."""
    document = browser.document()
    document.setDocumentMargin(theme.px(14))
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            look = frame.format()
            look.setBorderCollapse(True)
            look.setBorder(1)
            look.setBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
            look.setBorderBrush(QColor(theme.colours().edge))
            look.setCellPadding(theme.px(5))
            look.setTopMargin(6)
            look.setBottomMargin(10)
            frame.setFormat(look)
    block = document.begin()
    while block.isValid():
        if block.blockFormat().headingLevel():
            spacing = block.blockFormat()
            spacing.setTopMargin(theme.px(16))
            spacing.setBottomMargin(theme.px(6))
            QTextCursor(block).setBlockFormat(spacing)
        block = block.next()


class RulesDialog(Dialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, tr("The rules as applied"), 820, 680)
        self._folder = resources.FOLDER / "rules" / language()
        self._games = [
            Option(game.id, game.title) for game in all_games() if (self._folder / f"{game.id}.md").exists()
        ]
        self.game = Combo(self._show)
        self.game.setAccessibleName(say("Game"))
        self.search = line_input(tr("Search the rules"), tr("Search the rules"))
        self.search.returnPressed.connect(self._find)
        self.page = QTextBrowser()
        self.page.setAccessibleName(say("The rules as applied"))
        self.page.setOpenLinks(False)
        style_sheets.dress(self.page, style_sheets.framed_view)
        self.body.addLayout(row(self.game, (self.search, 1)))
        self.body.addWidget(self.page, 1)
        self.add_button(tr("Close"), self.reject)
        shown = window.document.game if window.document else ""
        self._show(next((option.id for option in self._games if option.id == shown), self._games[0].id))
        self.page.setFocus()

    def _show(self, game_id: str | int) -> None:
        self.game.show_options(self._games, game_id)
        self.page.setMarkdown((self._folder / f"{game_id}.md").read_text(encoding="utf-8"))
        _dress(self.page)

    def _find(self) -> None:
        if not self.page.find(self.search.text()):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(self.search.text())


def show_rules(window: MainWindow) -> None:
    """Not modal, so that the rules can stay open beside a roll."""
    for opened in window.findChildren(RulesDialog):
        opened.close()
        opened.deleteLater()
    RulesDialog(window).show()


def show_shortcuts(window: MainWindow) -> None:
    names = {window.menus.undo: say("Undo"), window.menus.redo: say("Redo")}
    for action in window.menus.exports.actions():
        names[action] = say("{field}: {change}", field=say("Export"), change=action.iconText().lower())
    lines: list[tuple[Words, Words]] = [
        (
            names.get(action, action.iconText()).removesuffix("…"),
            action.shortcut().toString(QKeySequence.SequenceFormat.NativeText),
        )
        for action in window.menus.actions
        if not action.shortcut().isEmpty()
    ]
    lines += [
        (tr("Go from one control to the next"), "Tab"),
        (tr("Set dots, a number or a clock"), tr("Arrows")),
        (tr("Tick a box or a chip"), tr("Space")),
        (tr("Throw the dice, then finish the roll"), tr("Enter")),
        (tr("Players’ screen: full screen"), "F11"),
    ]
    dialog = Dialog(window, tr("Keyboard shortcuts"), 460)
    dialog.body.setSpacing(theme.px(5))
    for name, keys in lines:
        dialog.body.addLayout(row((Label(name), 1), Label(keys, font=theme.font(bold=True))))
    dialog.add_button(tr("Close"), dialog.reject, primary=True)
    dialog.run()


def show_about(window: MainWindow) -> None:
    paragraphs = (
        tr(
            "An unofficial aid for three games, which belong to their authors: "
            "Tales from the Loop (Free League, from the art of Simon Stålenhag), "
            "the d60 game of the Brigadistes, and IMPACT. You need the books to play."
        ),
        tr(
            "Cartable is free software under the MIT licence, and never uses the network. "
            "It is built with Qt and PySide6, under the LGPL version 3: the licences come with the program."
        ),
        tr("Your library: {path}", path=window.context.workspace.library.path),
    )
    inform(window, f"Cartable {__version__}", join(paragraphs, "\n\n"))


def open_library_folder(window: MainWindow) -> None:
    folder = window.context.workspace.library.folder
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(folder)):
        window.context.warn(tr("Your library: {path}", path=folder))
