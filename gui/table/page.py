"""A campaign's table: a header, the party, one main area, and the clocks in the right pane."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.model.text import tr
from core.storage.library import LogScope
from core.workspace import ChangeNotice
from gui.context import Context
from gui.log.side_pane import SidePane
from gui.models.while_shown import WhileShown
from gui.style import theme
from gui.style.theme import GAP, MARGIN, px
from gui.table.clocks import Clocks
from gui.table.header import TableHeader
from gui.table.main_area import MainArea
from gui.table.party import Party
from gui.widgets.buttons import Button
from gui.widgets.frames import card
from gui.widgets.labels import Label, small
from gui.widgets.layouts import column, row

if TYPE_CHECKING:
    from gui.notebook.page_view import PageView

# From this size, the party's cards also show reminders.
_WIDE, _TALL = 1000, 900
# A party scrolls rather than take more of the table's height than this.
_PARTY_SHARE = 0.36
# Beside a roll, a table narrower than this has room for so many whole cards.
_NARROW, _WHOLE_CARDS = 640, 4


class TablePage(QWidget):
    def __init__(
        self,
        context: Context,
        campaign_id: str,
        new_character: Callable[[], object],
        show_players: Callable[[], object],
        fill_commands: Callable[[QMenu], object],
        side: SidePane,
    ) -> None:
        """Its `clocks` are for the caller to put in `side`."""
        super().__init__()
        self._side = side
        self._context = context
        self._workspace = context.workspace
        self.campaign_id = campaign_id
        # As it was last read.
        self._campaign = self._workspace.campaign(campaign_id)
        game = context.workspace.game_of(self._campaign)
        theme.set_game(self, game)
        self.header = TableHeader(context, self._campaign, show_players)
        self.scene_button, self.time_button = self.header.scene_button, self.header.time_button
        self.players_button, self.quick_button = self.header.players_button, self.header.quick_button
        self.main = MainArea(context, campaign_id, fill_commands)
        self.party = Party(context, self.main.unfold)
        self.main.unfolded.connect(self.party.mark_unfolded)
        self._nobody: QWidget | None = None
        self._new_character = new_character
        self.clocks = Clocks(context, campaign_id)
        theme.set_game(self.clocks, game)
        self.clock_line: Clocks | None = None
        self._copy_remark: QWidget | None = None
        self._body = column(
            self.header,
            self.party,
            (self.main, 1),
            gap=GAP - 2,
            margin=(MARGIN, GAP, MARGIN, GAP),
        )
        self.setLayout(self._body)
        WhileShown(context, self, self._changed)
        side.placed.connect(self._place_clocks)
        self._refresh()

    @property
    def page_view(self) -> "PageView | None":
        return self.main.page_view

    @property
    def panel(self) -> QWidget | None:
        return self.main.panel

    def show_page(self, page_id: str | None) -> None:
        """A page of the notebook, or else the campaign's notes. Refuses a campaign that cannot be read."""
        self._workspace.campaign(self.campaign_id)
        self.main.show_page(page_id)

    def _changed(self, notice: ChangeNotice) -> None:
        try:
            if self._workspace.find(CAMPAIGN, self.campaign_id) is None:
                return
        except Refusal:
            # The window then says why it cannot be opened, in the table's place.
            self._context.select(CAMPAIGN, self.campaign_id)
            return
        if notice.touches(CHARACTER) or notice.touches(CAMPAIGN, self.campaign_id):
            self._refresh()
        elif notice.touches(PAGE) and self.main.has_notebook() == self.main.tabs["links"].isHidden():
            self.main.refresh()
        elif notice.touches(PAGE) and self.main.notes:
            self.main.notes.refresh()

    def _refresh(self) -> None:
        self._campaign = campaign = self._workspace.campaign(self.campaign_id)
        self._show_copy_remark(campaign.for_players)
        self.party.show_party(self._workspace.table(self.campaign_id).characters)
        self._show_nobody(not self.party.cards and not campaign.for_players)
        self.clocks.show_campaign(campaign)
        self._place_clocks()
        self.main.refresh()

    def _show_copy_remark(self, shown: bool) -> None:
        if shown and self._copy_remark is None:
            gm = self._workspace.game_of(self._campaign).gm
            remark = tr("This is a player’s copy: it holds what {gm} has shared so far.", gm=gm)
            send = Button(
                tr("Send to {gm}…", gm=gm), lambda: self._context.attempt(self._send), "small", icon="send"
            )
            self._copy_remark = QWidget()
            self._copy_remark.setLayout(row((small(remark), 1), send))
            self._body.insertWidget(1, self._copy_remark)
        if self._copy_remark:
            self._copy_remark.setVisible(shown)

    def _send(self) -> None:
        from gui.files.exporting import send_to_gm

        send_to_gm(self._context, self.window(), LogScope(self.campaign_id))

    def _show_nobody(self, shown: bool) -> None:
        if shown and self._nobody is None:
            advice = tr("No one is at this table yet. Create a character, or move one here from their menu.")
            create = Button(tr("New character"), self._new_character, icon="plus")
            self._nobody = card(row((Label(advice, "muted", wrap=True), 1), create))
            self._body.insertWidget(1, self._nobody)
        if self._nobody:
            self._nobody.setVisible(shown)

    def _place_clocks(self) -> None:
        """While the pane that lists them is shut, as by a roll, they stand under the party."""
        campaign = self._campaign
        self.header.show_campaign(campaign, adds_clocks=self._side.is_shut)
        shown = self._side.is_shut and bool(campaign.clocks)
        if shown and self.clock_line is None:
            self.clock_line = Clocks(self._context, self.campaign_id, compact=True)
            self._body.insertWidget(self._body.indexOf(self.main), self.clock_line)
        if self.clock_line:
            self.clock_line.show_campaign(campaign)
            self.clock_line.setVisible(shown)
        self._shorten_cards()

    def _shorten_cards(self) -> None:
        """Two lines of whole cards would leave a laptop's page half of its height."""
        cards = self.party.cards.values()
        cramped = self._side.is_shut and self.width() < px(_NARROW) and self.height() < px(_TALL)
        for one in cards:
            one.set_brief(cramped and len(cards) > _WHOLE_CARDS)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._shorten_cards()
        roomy = self.height() >= px(_TALL) and self.width() >= px(_WIDE)
        self.party.set_room(QSize(self.width() - 2 * px(MARGIN), round(self.height() * _PARTY_SHARE)), roomy)
