"""Makes the menu bar, and the menus that pop up, from the table of commands."""

import sys
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QMenuBar

from core.model.kinds import RULEBOOK
from core.model.text import tr
from core.play.roster.players_copy import runs_campaign
from gui.shell.handlers import Handlers
from gui.style import style_sheets
from gui.widgets.buttons import add_item, live_menu
from gui.widgets.editing.inputs import typing_watch
from gui.widgets.labels import literal

if TYPE_CHECKING:
    from gui.shell.commands import Command, Menu, Needs

_TITLES = (tr("&File"), tr("&Edit"), tr("&Table"), tr("&Dice"), tr("&View"), tr("&Help"))


class Menus(QObject):
    def __init__(self, bar: QMenuBar, handlers: Handlers) -> None:
        super().__init__(bar)
        self._handlers = handlers
        self.actions: dict[QAction, Command | Menu] = {}
        style_sheets.set_style(bar, style_sheets.menus)
        self._menus = [bar.addMenu(str(title)) for title in _TITLES]
        handlers.context.typing_changed.connect(self.refresh)
        handlers.rules.edited.connect(self.refresh)

    def fill(self) -> None:
        """Until this is called, the bar has only its titles."""
        from gui.shell.commands import HELP_PAGES, MENUS, REDO, UNDO

        for shown, menu in zip(self._menus, MENUS, strict=True):
            self._fill(shown, menu)
        self.undo, self.redo = (action for action, item in self.actions.items() if item in (UNDO, REDO))
        # A roll's dialog takes the window's own actions.
        self._handlers.window.addActions([self.undo, self.redo])
        for action in (action for action, item in self.actions.items() if item in HELP_PAGES):
            action.setObjectName("help")
            self._handlers.window.addAction(action)
        if sys.platform == "darwin":
            delete = QShortcut(QKeySequence("Ctrl+Backspace"), self._handlers.panes.roster.tree)
            delete.setContext(Qt.ShortcutContext.WidgetShortcut)
            delete.activated.connect(lambda: self._handlers.delete())
        self.refresh()

    def _fill(self, shown: QMenu, menu: "Menu") -> None:
        from gui.shell.commands import Command

        for item in menu.items:
            if item is None:
                shown.addSeparator()
            elif isinstance(item, Command):
                shown.addAction(self._action(item))
            elif item.fill:
                inner = live_menu(shown, partial(item.fill, self._handlers), item.label)
                self.actions[shown.addMenu(inner)] = item
            else:
                inner = shown.addMenu(str(item.label))
                self.actions[inner.menuAction()] = item
                self._fill(inner, item)

    def _action(self, command: "Command") -> QAction:
        action = QAction(literal(command.label), self._handlers.window)
        action.triggered.connect(lambda: command.run(self._handlers))
        action.setShortcuts(command.shortcuts())
        if command.role is not None:
            action.setMenuRole(command.role)
        self.actions[action] = command
        return action

    def fill_selection(self, menu: QMenu) -> None:
        offered = [action for action, item in self.actions.items() if item.on_row and action.isEnabled()]
        # Export is in the File menu, and comes last here.
        menu.addActions(offered[1:] + offered[:1])

    def fill_log(self, menu: QMenu) -> None:
        from gui.shell.commands import OUTCOME_COUNTS

        handlers = self._handlers
        reason = "" if handlers.selection.document else tr("Choose a character first.")
        add_item(menu, OUTCOME_COUNTS.label, partial(OUTCOME_COUNTS.run, handlers), reason)
        add_item(menu, tr("Export the log…"), partial(handlers.export, "log"))

    def refresh(self) -> None:
        if not self.actions:
            return
        selection, stack = self._handlers.selection, self._handlers.context.workspace.stack
        for_gm = runs_campaign(self._handlers.context.workspace, selection.scope.campaign)
        has: dict[Needs, bool] = {
            "": True,
            "selection": selection.kind is not None,
            "document": selection.document is not None and selection.kind is not RULEBOOK,
            "character": selection.character_id is not None,
            "campaign": selection.scope.campaign is not None,
            "any campaign": selection.campaign_id is not None,
            "gm": for_gm,
            "player": not for_gm and bool(selection.scope.campaign or selection.diary_owner),
        }
        for action, item in self.actions.items():
            action.setEnabled(has[item.needs])
        self.undo.setText(
            literal(tr("Undo: {action}", action=stack.done[-1].label) if stack.done else tr("Undo"))
        )
        self.redo.setText(
            literal(tr("Redo: {action}", action=stack.undone[-1].label) if stack.undone else tr("Redo"))
        )
        # Keys just typed are not on the stack yet, and Undo commits them first.
        self.undo.setEnabled(bool(stack.done or typing_watch.pending))
        self.redo.setEnabled(bool(stack.undone))
        for action, redo, words in ((self.undo, False, tr("Undo")), (self.redo, True, tr("Redo"))):
            if self._handlers.rules.can_step(redo):
                action.setText(literal(words))
                action.setEnabled(True)
