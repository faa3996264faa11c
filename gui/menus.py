"""The menu bar, its shortcuts, and the menus that pop up."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from core.documents import shown_name
from core.games import all_games
from core.text import Words, excerpt, say, tr
from gui import preferences, style_sheets, theme
from gui.events import fill_time_menu
from gui.widgets.buttons import add_item, live_menu
from gui.widgets.inputs import typing_watch
from gui.widgets.labels import literal

if TYPE_CHECKING:
    from gui.window import MainWindow

Key = QKeySequence.StandardKey


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._context = window.context
        # Each action, and what must be selected for it: "", "document", "character" or "campaign".
        self.actions: dict[QAction, str] = {}
        self._context.typing_changed.connect(window.refresh_menus)
        bar = window.menuBar()
        style_sheets.dress(bar, style_sheets.menus)
        titles = (say("&File"), say("&Edit"), say("&Table"), say("&Dice"), say("&View"), say("&Help"))
        self._menus = [bar.addMenu(title) for title in titles]

    def fill(self) -> None:
        fillers = (self._file, self._edit, self._table, self._dice, self._view, self._help)
        for fill, menu in zip(fillers, self._menus, strict=True):
            fill(menu)
        self.refresh()

    def _add(
        self, menu: QMenu, words: Words, run: Callable[[], object], keys: str | Key = "", needs: str = ""
    ) -> QAction:
        action = QAction(literal(words), self._window)
        action.triggered.connect(lambda: run())
        if keys:
            action.setShortcuts(
                [QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys)
            )
        menu.addAction(action)
        self.actions[action] = needs
        return action

    def _file(self, menu: QMenu) -> None:
        commands = self._window.commands
        self._add(menu, tr("New character…"), commands.new_character, "Ctrl+N")
        self._add(menu, tr("New campaign…"), commands.new_campaign, "Ctrl+Shift+N")
        self._add(menu, tr("Add the examples"), commands.add_examples)
        menu.addSeparator()
        self._add(menu, tr("Import…"), commands.choose_files, "Ctrl+O")
        self.exports = export = menu.addMenu(say("Export"))
        self._add(export, tr("This character…"), partial(commands.export, "character"), "Ctrl+E", "character")
        self._add(
            export, tr("This character as Markdown…"), partial(commands.export, "markdown"), "", "character"
        )
        self._add(
            export,
            tr("The whole campaign…"),
            partial(commands.export, "campaign"),
            "Ctrl+Shift+E",
            "campaign",
        )
        self._add(export, tr("One file per player…"), partial(commands.export, "players"), "", "campaign")
        self._add(export, tr("The log…"), partial(commands.export, "log"))
        self._add(menu, tr("Print or export to PDF…"), commands.print_sheets, "Ctrl+P")
        menu.addSeparator()
        self._add(menu, tr("Bin…"), commands.show_bin)
        self._add(menu, tr("Backups…"), commands.show_backups)
        self._add(menu, tr("Open the library’s folder"), partial(self._show_help, "open_library_folder"))
        menu.addSeparator()
        self._add(menu, tr("Quit"), self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _edit(self, menu: QMenu) -> None:
        commands = self._window.commands
        self.undo = self._add(menu, tr("Undo"), self._context.undo, Key.Undo)
        self.redo = self._add(menu, tr("Redo"), self._context.redo, Key.Redo)
        extra = (QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y"))
        self.redo.setShortcuts(
            [*self.redo.shortcuts(), *(keys for keys in extra if keys not in self.redo.shortcuts())]
        )
        self._window.addActions([self.undo, self.redo])
        menu.addSeparator()
        self._move = live_menu(menu, self._fill_campaigns, tr("Move to"))
        self._on_selection = [
            self._add(menu, tr("Rename…"), commands.rename, "F2", "document"),
            self._add(menu, tr("Duplicate"), commands.duplicate, "Ctrl+D", "document"),
            menu.addMenu(self._move),
            self._add(menu, tr("History…"), commands.show_history, "Ctrl+Shift+H", "character"),
            self._add(menu, tr("Delete"), commands.delete, "Ctrl+Del", "document"),
        ]
        self.actions[self._move.menuAction()] = "character"
        menu.addSeparator()
        self._add(menu, tr("Search the characters"), partial(self._focus, 0), "Ctrl+F")
        self._add(menu, tr("Search the log"), partial(self._focus, 2), "Ctrl+L")

    def _table(self, menu: QMenu) -> None:
        window = self._window
        self._add(
            menu,
            tr("Open the table"),
            lambda: window.select("campaign", window.scope.campaign or ""),
            "Ctrl+T",
            "campaign",
        )
        self.actions[menu.addMenu(live_menu(menu, self._fill_time, tr("Time passes")))] = "document"
        self._add(menu, tr("Players’ screen"), window.commands.show_players_screen, "F5", "campaign")

    def _dice(self, menu: QMenu) -> None:
        commands = self._window.commands

        def fill_games(games: QMenu) -> None:
            for game in all_games():
                add_item(games, game.title, partial(commands.quick_roll, game.id))

        self._add(menu, tr("Roll the dice"), commands.roll, "Ctrl+R", "document")
        self._add(menu, tr("Quick roll"), commands.quick_roll, "Ctrl+Shift+R", "document")
        menu.addMenu(live_menu(menu, fill_games, tr("Quick roll in…")))
        self._add(menu, tr("Plain dice…"), commands.plain_dice, "Ctrl+K")
        menu.addSeparator()
        self._add(menu, tr("Rolled and expected…"), commands.show_fortunes, "", "document")

    def _view(self, menu: QMenu) -> None:
        system = tr("As the system")
        self._setting(
            menu,
            tr("Theme"),
            preferences.THEME,
            [("system", system), ("light", tr("Light")), ("dark", tr("Dark"))],
        )
        self._setting(
            menu,
            tr("Language"),
            preferences.LANGUAGE,
            [("system", system), ("fr", "Français"), ("en", "English")],
        )
        sizes = [(str(size), tr("{number}%", number=size)) for size in theme.TEXT_SIZES]
        self._setting(menu, tr("Text size"), preferences.TEXT_SIZE, sizes)
        self._add(menu, tr("Larger text"), partial(self._resize_text, 1), Key.ZoomIn)
        self._add(menu, tr("Smaller text"), partial(self._resize_text, -1), Key.ZoomOut)
        menu.addSeparator()
        self._add(menu, tr("Show or hide the characters"), partial(self._toggle_pane, 0), "F9")
        self._add(menu, tr("Show or hide the log"), partial(self._toggle_pane, 2), "F10")

    def _help(self, menu: QMenu) -> None:
        self._add(menu, tr("The rules as applied"), partial(self._show_help, "show_rules"), "F1")
        self._add(menu, tr("Keyboard shortcuts"), partial(self._show_help, "show_shortcuts"), "Ctrl+F1")
        self._add(menu, tr("About Cartable"), partial(self._show_help, "show_about")).setMenuRole(
            QAction.MenuRole.AboutRole
        )

    def _show_help(self, page: str) -> None:
        from gui import help_pages

        getattr(help_pages, page)(self._window)

    def _setting(self, menu: QMenu, title: Words, key: str, choices: Sequence[tuple[str, Words]]) -> None:
        def fill(choice_menu: QMenu) -> None:
            group = QActionGroup(choice_menu)
            for value, words in choices:
                add_item(choice_menu, words, partial(self.prefer, key, value))
                action = group.addAction(choice_menu.actions()[-1])
                action.setCheckable(True)
                action.setChecked(preferences.read(self._context.settings, key) == value)

        menu.addMenu(live_menu(menu, fill, title))

    def prefer(self, key: str, value: str) -> None:
        self._context.settings.setValue(key, value)
        self._window.preference_changed.emit(key)

    def _resize_text(self, by: int) -> None:
        index = (
            theme.TEXT_SIZES.index(int(preferences.read(self._context.settings, preferences.TEXT_SIZE))) + by
        )
        if 0 <= index < len(theme.TEXT_SIZES):
            self.prefer(preferences.TEXT_SIZE, str(theme.TEXT_SIZES[index]))

    def _toggle_pane(self, index: int) -> None:
        sizes = self._window.splitter.sizes()
        wanted = 0 if sizes[index] else theme.px(230)
        sizes[1] += sizes[index] - wanted
        sizes[index] = wanted
        self._window.splitter.setSizes(sizes)

    def _focus(self, pane: int) -> None:
        if not self._window.splitter.sizes()[pane]:
            self._toggle_pane(pane)
        search = self._window.log.search if pane else self._window.roster.search
        search.setFocus()
        search.selectAll()

    def _fill_campaigns(self, menu: QMenu) -> None:
        character, move = self._window.document, self._window.commands.move_to
        heads = [head for head in self._context.workspace.campaigns() if head.game == character.game]
        for campaign_id, name in (
            (None, tr("No campaign")),
            *((head.id, shown_name(head.name)) for head in heads),
        ):
            add_item(
                menu,
                excerpt(name),
                partial(move, campaign_id),
                tr("Already there.") if campaign_id == character.campaign else "",
            )

    def _fill_time(self, menu: QMenu) -> None:
        window = self._window
        fill_time_menu(
            menu, self._context, window, window.document.game, window.scope.campaign, window.scope.character
        )

    def fill_selection(self, menu: QMenu) -> None:
        menu.addActions([action for action in self._on_selection if action.isEnabled()])
        menu.addMenu(self.exports)

    def fill_log(self, menu: QMenu) -> None:
        commands = self._window.commands
        add_item(
            menu,
            tr("Rolled and expected…"),
            commands.show_fortunes,
            "" if self._window.document else tr("Choose a character first."),
        )
        add_item(menu, tr("Export the log…"), partial(commands.export, "log"))

    def refresh(self) -> None:
        if not self.actions:
            return
        window, stack = self._window, self._context.workspace.stack
        document = window.document
        has = {
            "": True,
            "document": document is not None,
            "character": document is not None and document.kind == "character",
            "campaign": window.scope.campaign is not None,
        }
        for action, needs in self.actions.items():
            action.setEnabled(has[needs])
        self.undo.setText(
            literal(tr("Undo: {action}", action=stack.done[-1].label) if stack.done else tr("Undo"))
        )
        self.redo.setText(
            literal(tr("Redo: {action}", action=stack.undone[-1].label) if stack.undone else tr("Redo"))
        )
        # Keys just typed are not on the stack yet, and Undo commits them first.
        self.undo.setEnabled(bool(stack.done or typing_watch.pending))
        self.redo.setEnabled(bool(stack.undone))
