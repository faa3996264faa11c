"""Holds one campaign's table, which stays as it is while a sheet is shown in its place."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from gui.context import Context
from gui.shell.handlers import Handlers
from gui.widgets.layouts import discard

if TYPE_CHECKING:
    from gui.table.page import TablePage


class TableHost:
    def __init__(self, context: Context, handlers: Handlers, fill_menu: Callable[[QMenu], object]) -> None:
        self._context = context
        self._handlers = handlers
        self._panes = handlers.panes
        self._fill_menu = fill_menu
        self.table: TablePage | None = None
        # The version of the rules for which it was made.
        self._rules = ""

    def table_of(self, campaign_id: str) -> "TablePage":
        """It replaces that of another campaign, or of other rules."""
        from gui.table.page import TablePage

        workspace = self._context.workspace
        rules = workspace.game_of(workspace.campaign(campaign_id)).version
        if self.table is None or (self.table.campaign_id, self._rules) != (campaign_id, rules):
            table = TablePage(
                self._context,
                campaign_id,
                self._handlers.new_character,
                self._handlers.show_players_screen,
                self._fill_menu,
                self._panes.side,
            )
            self.drop_if_hidden()
            self.table, self._rules = table, rules
            self._panes.pages.addWidget(table)
            self._panes.side.set_above(table.clocks)
        return self.table

    def follow_page(self) -> None:
        """The clocks show only beside their table."""
        self._panes.side.show_above(self._panes.pages.currentWidget() is self.table)

    def drop_if_hidden(self) -> None:
        if self.table and self.table is not self._panes.pages.currentWidget():
            discard(self.table)
            self.table = None
            self._panes.side.set_above(None)
