"""Keeps the players' screen up to date with the public projection of a campaign."""

from contextlib import suppress

from PySide6.QtCore import QObject, Qt

from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN
from core.public.table import public_table
from core.workspace import ChangeNotice
from gui.context import Context
from gui.table.players_screen import PlayersScreen


class PlayersFeed(QObject):
    """Owns the one players' screen."""

    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        self.campaign_id = ""
        self.screen: PlayersScreen | None = None
        context.changed.connect(self._changed)

    def open(self, campaign_id: str) -> PlayersScreen:
        if campaign_id != self.campaign_id:
            self.close()
        if self.screen is None:
            workspace = self._context.workspace
            screen = PlayersScreen(workspace.campaign(campaign_id).game, self._context.picture)
            screen.show_table(public_table(workspace, campaign_id))
            screen.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            screen.closed.connect(self._closed)
            self.campaign_id, self.screen = campaign_id, screen
        self.screen.show()
        self.screen.raise_()
        return self.screen

    def close(self) -> None:
        if self.screen:
            self.screen.close()

    def _closed(self) -> None:
        self.screen = None

    def _changed(self, notice: ChangeNotice) -> None:
        # While the campaign cannot be read, the screen keeps what it shows.
        with suppress(Refusal):
            self._refresh(notice)

    def _refresh(self, notice: ChangeNotice) -> None:
        if self.screen is None:
            return
        campaign = self._context.workspace.find(CAMPAIGN, self.campaign_id)
        if campaign is None or campaign.deleted:
            self.close()
        elif notice.patches or notice.everything:
            self.screen.show_table(public_table(self._context.workspace, self.campaign_id))
