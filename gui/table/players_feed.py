"""Keeps the players' screen up to date with the public projection of a campaign."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QPixmap

from core.model.documents import PAGE_PICTURE_SIDE
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN
from core.public.screen import ScreenView, screen_view
from core.storage.backup_files import generation_of
from core.workspace import ChangeNotice
from gui import preferences
from gui.context import Context
from gui.style import theme
from gui.table.players_screen import PlayersScreen
from gui.widgets.pictures.picture_view import decoded_within, page_picture


class PlayersFeed(QObject):
    """Owns the one players' screen."""

    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        self.campaign_id = ""
        self.screen: PlayersScreen | None = None
        self._generation: tuple[int, int] | None = None
        context.changed.connect(self._changed)
        context.open_roll_changed.connect(self._refresh)
        context.preference_changed.connect(self._follow_theme)

    def open(self, campaign_id: str) -> PlayersScreen:
        if campaign_id != self.campaign_id:
            self.close()
        if self.screen is None:
            workspace = self._context.workspace
            self._generation = generation_of(workspace.library.path)
            screen = PlayersScreen(
                workspace.game_of(workspace.campaign(campaign_id)), self._context.picture, self._page_picture
            )
            screen.set_colours(self._colours())
            screen.show_view(screen_view(workspace, campaign_id, self._context.open_roll))
            screen.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            screen.closed.connect(self._closed)
            self.campaign_id, self.screen = campaign_id, screen
        self.screen.show()
        self.screen.raise_()
        return self.screen

    def _colours(self) -> theme.Colours:
        light = preferences.read(self._context.settings, preferences.PLAYERS_THEME) == "light"
        return theme.LIGHT if light else theme.DARK

    def _follow_theme(self) -> None:
        if self.screen:
            self.screen.set_colours(self._colours())

    def _page_picture(self, digest: str) -> QPixmap | None:
        image = decoded_within(page_picture(digest, self._context.stored_picture), PAGE_PICTURE_SIDE)
        return None if image.isNull() else QPixmap.fromImage(image)

    def close(self) -> None:
        if self.screen:
            self.screen.close()

    def _closed(self) -> None:
        self.screen = None

    def _changed(self, notice: ChangeNotice) -> None:
        path = self._context.workspace.library.path
        if self.screen and notice.everything and generation_of(path) not in (None, self._generation):
            # A restored backup may have in view what was made secret since.
            self.close()
        if notice.patches or notice.everything:
            self._refresh()

    def _refresh(self) -> None:
        if self.screen is None:
            return
        context = self._context
        try:
            campaign = context.workspace.find(CAMPAIGN, self.campaign_id)
            if campaign is None or campaign.deleted:
                self.close()
                return
            view = screen_view(context.workspace, self.campaign_id, context.open_roll)
            game, panel = context.workspace.game_of(campaign), self.screen.panel
            if panel and panel.game.version != game.version:
                panel.game = game
                panel.show_table(view.table.table)
        except Refusal:
            # While the campaign cannot be read, the screen keeps the table. The rest may now be secret.
            if shown := self.screen.view:
                self.screen.show_view(ScreenView(replace(shown.table, clues=())))
        else:
            self.screen.show_view(view, preferences.read(context.settings, preferences.TUMBLE) == "on")
