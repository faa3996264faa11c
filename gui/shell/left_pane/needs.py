"""What the left pane asks of the window's handlers, which themselves reach the pane."""

from typing import Protocol

from PySide6.QtWidgets import QMenu

from gui.context import Context
from gui.shell.selection import Selection


class PaneHandlers(Protocol):
    context: Context
    selection: Selection

    def new_character(self) -> None: ...

    def new_campaign(self) -> None: ...

    def show_history(self) -> None: ...

    def show_house_rules(self) -> None: ...

    def show_sharing(self) -> None: ...

    def fill_campaigns(self, menu: QMenu) -> None: ...
