"""Shows the creation guide in the place of the window's panes."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from core.model.kinds import CHARACTER
from gui.context import Context
from gui.shell.panes import Panes
from gui.shell.selection import Selection
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.layouts import discard

if TYPE_CHECKING:
    from gui.creation.page import GuidePage


class GuideHost(QObject):
    def __init__(self, context: Context, panes: Panes, selection: Selection) -> None:
        super().__init__(panes)
        self._context = context
        self._panes = panes
        self._selection = selection
        self.page: GuidePage | None = None
        context.guide_asked.connect(self._open)
        context.selection_asked.connect(self._close)
        context.changed.connect(self._changed)

    def _open(self, character_id: str) -> None:
        self._context.select(CHARACTER, character_id)
        self._context.roll_closing.emit()
        self._show(character_id)

    def _show(self, character_id: str) -> None:
        from gui.creation.page import GuidePage

        self.page = GuidePage(self._context, character_id, self._leave)
        self._panes.give_way_to(self.page)
        self.page.title.setFocus()

    def _close(self) -> None:
        if page := self.page:
            commit_typing()
            self.page = None
            self._panes.come_back()
            discard(page)

    def _leave(self) -> None:
        if self.page:
            self._context.select(CHARACTER, self.page.creation.character_id)

    def _changed(self) -> None:
        if not self.page:
            return
        character_id = self.page.creation.character_id
        creation, game_of = self.page.creation, self._context.workspace.game_of
        if self._selection.character_id != character_id or not self._selection.exists(
            CHARACTER, character_id
        ):
            self._close()
        elif game_of(creation.character).version != creation.game.version:
            self._close()
            self._show(character_id)
        else:
            self.page.refresh()
