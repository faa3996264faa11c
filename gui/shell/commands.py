"""The one table of commands. The menus, the shortcuts and their list are all made from it."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from core.model.text import DisplayText, tr
from gui import preferences
from gui.actions.running import fill_time_menu
from gui.roll import REPEAT_KEY
from gui.shell.handlers import Handlers
from gui.shell.shortcuts import show_shortcuts
from gui.style import theme
from gui.widgets.buttons import add_item

Needs = Literal["", "selection", "document", "character", "campaign", "any campaign", "gm", "player"]
"""What must be selected. A "document" can be read; a "campaign" may be the selected character's.
"any campaign" may be one that cannot be read. For "gm", that campaign must not be a player's copy.
"player" is such a copy, or a character who has no campaign."""
_KEY = QKeySequence.StandardKey


class Command(Struct, frozen=True, eq=False):
    label: DisplayText
    run: Callable[[Handlers], object]
    keys: tuple[str | QKeySequence.StandardKey, ...] = ()
    needs: Needs = ""
    # Also in the menu of a row of the roster.
    on_row: bool = False
    # Where macOS files it.
    role: QAction.MenuRole | None = None
    # In place of `keys`, where macOS has its own use for them. There, "Ctrl" is ⌘.
    mac_keys: tuple[str, ...] | None = None

    def shortcuts(self) -> list[QKeySequence]:
        found: list[QKeySequence] = []
        mac_keys = self.mac_keys if sys.platform == "darwin" else None
        for key in self.keys if mac_keys is None else mac_keys:
            sequences = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            found += [sequence for sequence in sequences if sequence not in found]
        return found


class Menu(Struct, frozen=True, eq=False):
    """Holds its `items`, where None is a separator, or is filled afresh each time that it opens."""

    label: DisplayText
    items: "tuple[Command | Menu | None, ...]" = ()
    fill: Callable[[Handlers, QMenu], object] | None = None
    needs: Needs = ""
    on_row: bool = False


def _preference(label: DisplayText, key: str, choices: Sequence[tuple[str, DisplayText]]) -> Menu:
    def fill(handlers: Handlers, menu: QMenu) -> None:
        group = QActionGroup(menu)
        for value, words in choices:
            add_item(menu, words, partial(handlers.prefer, key, value))
            action = group.addAction(menu.actions()[-1])
            action.setCheckable(True)
            action.setChecked(preferences.read(handlers.context.settings, key) == value)

    return Menu(label, fill=fill)


def _fill_time(handlers: Handlers, menu: QMenu) -> None:
    scope = handlers.selection.scope
    if game_id := handlers.selection.game_id:
        fill_time_menu(menu, handlers.context, handlers.window, game_id, scope.campaign, scope.character)


def _fill_games(handlers: Handlers, menu: QMenu) -> None:
    for game in handlers.context.workspace.games.offered_with(handlers.selection.game):
        add_item(menu, game.title, partial(handlers.quick_roll, game.id))


def _show_shortcuts(handlers: Handlers) -> None:
    show_shortcuts(
        handlers.context.workspace.games,
        handlers.window,
        [line for menu in MENUS for line in _shortcuts_in(menu, nested=False)],
    )


def _shortcuts_in(menu: Menu, nested: bool) -> Iterator[tuple[DisplayText, DisplayText]]:
    for item in menu.items:
        if isinstance(item, Menu):
            yield from _shortcuts_in(item, nested=True)
        elif item and item.shortcuts():
            name = str(item.label).removesuffix("…")
            yield (
                tr("{field}: {change}", field=menu.label, change=name.lower()) if nested else name,
                item.shortcuts()[0].toString(QKeySequence.SequenceFormat.NativeText),
            )


UNDO = Command(tr("Undo"), lambda do: do.undo_or_redo(redo=False), (_KEY.Undo,))
REDO = Command(tr("Redo"), lambda do: do.undo_or_redo(redo=True), (_KEY.Redo, "Ctrl+Shift+Z", "Ctrl+Y"))
OUTCOME_COUNTS = Command(tr("Rolled and expected…"), Handlers.show_outcome_counts, (), "document")
_SYSTEM = ("system", tr("As the system"))


def _import_folder(handlers: Handlers) -> None:
    from gui.files.markdown_folder import choose_and_import_folder

    choose_and_import_folder(handlers.context, handlers.window, handlers.selection.scope.campaign)


def _export_folder(handlers: Handlers) -> None:
    from gui.files.markdown_folder import choose_and_export_folder

    choose_and_export_folder(handlers.context, handlers.window, handlers.selection.campaign_id)


_EXPORTS = (
    Command(tr("This character…"), lambda do: do.export("character"), ("Ctrl+E",), "character"),
    Command(tr("This character as Markdown…"), lambda do: do.export("markdown"), (), "character"),
    Command(tr("This character for a phone…"), lambda do: do.export("phone"), (), "character"),
    Command(tr("The whole campaign…"), lambda do: do.export("campaign"), ("Ctrl+Shift+E",), "any campaign"),
    Command(tr("For the players, without secrets…"), lambda do: do.export("table"), (), "gm"),
    Command(tr("One file per player…"), lambda do: do.export("players"), (), "gm"),
    Command(tr("The notebook as a folder of Markdown…"), _export_folder, (), "any campaign"),
    Command(tr("The log…"), lambda do: do.export("log")),
)
_FILE = (
    Command(tr("New character…"), Handlers.new_character, ("Ctrl+N",)),
    Command(tr("New random character"), Handlers.new_random_character, (), "document"),
    Command(tr("Creation guide"), Handlers.show_guide, (), "character"),
    Command(tr("New campaign…"), Handlers.new_campaign, ("Ctrl+Shift+N",)),
    Command(tr("New page"), Handlers.new_page, ("Ctrl+Shift+P",), "document"),
    Command(tr("Add the examples"), Handlers.add_examples),
    None,
    Command(tr("Import…"), Handlers.choose_files, ("Ctrl+O",)),
    Command(tr("Import a folder of Markdown…"), _import_folder, (), "campaign"),
    Menu(tr("Export"), _EXPORTS, on_row=True),
    Command(tr("Send to the GM…"), Handlers.send_to_gm, (), "player"),
    Command(tr("Print or export to PDF…"), Handlers.print_sheets, ("Ctrl+P",)),
    Command(tr("Print the notebook…"), Handlers.print_notebook, (), "document"),
    None,
    Command(tr("Bin…"), Handlers.show_bin),
    Command(tr("Backups…"), Handlers.show_backups),
    Command(tr("Save everything to…"), Handlers.save_everything),
    Command(tr("Restore from a file…"), Handlers.restore_from_file),
    Command(tr("Open the library’s folder"), Handlers.open_library_folder),
    None,
    Command(tr("Quit"), lambda do: do.window.close(), ("Ctrl+Q",), role=QAction.MenuRole.QuitRole),
)
_EDIT = (
    UNDO,
    REDO,
    None,
    Command(tr("Rename…"), Handlers.rename, ("F2",), "document", on_row=True),
    Command(tr("Duplicate"), Handlers.duplicate, ("Ctrl+D",), "document", on_row=True),
    Menu(tr("Move to"), fill=Handlers.fill_campaigns, needs="character", on_row=True),
    Command(tr("History…"), Handlers.show_history, ("Ctrl+Shift+H",), "selection", on_row=True),
    # A macOS menu would take ⌘⌫ from a text being typed: there, only the roster has it.
    Command(tr("Delete"), Handlers.delete, ("Ctrl+Del",), "document", on_row=True, mac_keys=()),
    None,
    Command(tr("Search everything"), lambda do: do.panes.focus_search(do.panes.roster), ("Ctrl+F",)),
    Command(tr("Search the log"), lambda do: do.panes.focus_search(do.panes.log), ("Ctrl+L",)),
)
_TABLE = (
    Command(tr("Open the table"), Handlers.open_table, ("Ctrl+T",), "campaign"),
    Command(tr("House rules"), Handlers.show_house_rules, (), "document"),
    Menu(tr("Time passes"), fill=_fill_time, needs="document"),
    Command(tr("Write in the log"), Handlers.write_in_log, ("Ctrl+J",), "document"),
    Command(tr("Title the session and the scene…"), Handlers.edit_titles, (), "gm"),
    Command(tr("Recap of a game session…"), Handlers.show_recap, ("Ctrl+Shift+J",), "document"),
    Command(tr("Players’ screen"), Handlers.show_players_screen, ("F5",), "gm"),
    None,
    Command(tr("Share with the table…"), Handlers.show_sharing, (), "campaign"),
)
_DICE = (
    Command(tr("Roll the dice"), Handlers.roll, ("Ctrl+R",), "document"),
    Command(tr("Quick roll"), Handlers.quick_roll, ("Ctrl+Shift+R",), "document"),
    Menu(tr("Quick roll in…"), fill=_fill_games),
    Command(tr("Plain dice…"), Handlers.plain_dice, ("Ctrl+K",)),
    Command(tr("Repeat the last result"), Handlers.repeat_last_result, (REPEAT_KEY,)),
    None,
    OUTCOME_COUNTS,
)
_VIEW = (
    _preference(tr("Theme"), preferences.THEME, [_SYSTEM, ("light", tr("Light")), ("dark", tr("Dark"))]),
    _preference(
        tr("Theme of the players’ screen"),
        preferences.PLAYERS_THEME,
        [("dark", tr("Dark")), ("light", tr("Light"))],
    ),
    _preference(tr("Language"), preferences.LANGUAGE, [_SYSTEM, ("fr", "Français"), ("en", "English")]),
    _preference(
        tr("Text size"),
        preferences.TEXT_SIZE,
        [(str(size), tr("{number}%", number=size)) for size in theme.TEXT_SIZES],
    ),
    _preference(
        tr("Dice"), preferences.TUMBLE, [("on", tr("Tumble when thrown")), ("off", tr("Stay still"))]
    ),
    Command(tr("Larger text"), lambda do: do.resize_text(1), (_KEY.ZoomIn,)),
    Command(tr("Smaller text"), lambda do: do.resize_text(-1), (_KEY.ZoomOut,)),
    None,
    Command(
        tr("Show or hide the characters"),
        lambda do: do.panes.toggle(do.panes.roster),
        ("F9",),
        mac_keys=("Ctrl+Alt+S",),
    ),
    Command(
        tr("Show or hide the log"),
        lambda do: do.panes.toggle(do.panes.log),
        ("F10",),
        mac_keys=("Ctrl+Alt+L",),
    ),
)
# Their keys work in every dialog too.
HELP_PAGES = (
    Command(tr("Help"), Handlers.show_help, ("F1",)),
    Command(tr("The rules as applied"), Handlers.show_rules, ("Shift+F1",)),
)
_HELP = (
    *HELP_PAGES,
    Command(tr("Keyboard shortcuts"), _show_shortcuts, ("Ctrl+F1",), mac_keys=("Ctrl+/",)),
    Command(tr("About Cartable"), Handlers.show_about, role=QAction.MenuRole.AboutRole),
)
# In the order of the titles in `menus.py`.
MENUS = tuple(Menu("", items) for items in (_FILE, _EDIT, _TABLE, _DICE, _VIEW, _HELP))
