"""A campaign's table: the party on top, the story under it, and the clocks in the right pane."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.model.text import join, tr
from core.model.titles import headline
from core.play.roster import roster
from core.rules.game import NEW_SCENE
from core.workspace import ChangeNotice
from gui.actions.running import fill_time_menu, open_roll, run_action
from gui.context import Context
from gui.form.view import FormView
from gui.log.side_pane import SidePane
from gui.log.titles import edit_titles
from gui.models.while_shown import WhileShown
from gui.recovery.save_state import SaveState
from gui.style import theme
from gui.style.theme import px
from gui.table.campaign_name import CampaignName
from gui.table.clocks import Clocks, edit_clock
from gui.table.main_area import MainArea
from gui.table.party import PartyGrid
from gui.widgets.buttons import Button, menu_button
from gui.widgets.frames import card, keep_room_for_scroll_bar, scrolling
from gui.widgets.labels import Label, small
from gui.widgets.layouts import STRETCH, Header, column, framed, row

if TYPE_CHECKING:
    from gui.notebook.page_view import PageView

# From this size, the party's cards are larger.
_WIDE, _TALL = 1000, 900
# The table scrolls to a page that opens with less of it showing than this.
_PAGE_IN_SIGHT = 220
# A new size climbs one widget at each pass, and the party's cards answer it by changing rows.
_LAYOUT_PASSES = 12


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
        self.name = CampaignName(self._rename)
        self.headline = Label(ink="muted")
        self.headline.setContentsMargins(5, 0, 0, 0)
        self.scene_button = Button(
            game.action(NEW_SCENE).label, lambda: run_action(context, self, game.id, NEW_SCENE, campaign_id)
        )
        self.time_button = menu_button(
            tr("Time passes"), lambda menu: fill_time_menu(menu, context, self, game.id, campaign_id)
        )
        self.players_button = Button(tr("Players’ screen"), show_players)
        self.quick_button = Button(
            tr("Quick roll"), lambda: open_roll(context, game.id, campaign_id), "primary"
        )
        self.party = PartyGrid(context)
        # A first guess, so that the cards are laid out once.
        self.party.set_tall(side.height() >= px(_TALL))
        self._nobody: QWidget | None = None
        self._new_character = new_character
        self.clocks = Clocks(context, campaign_id)
        theme.set_game(self.clocks, game)
        self.clock_line: Clocks | None = None
        self.main = MainArea(context, campaign_id, fill_commands)
        self._add_clock = Button(
            join(("+", tr("Add a clock")), " "), lambda: edit_clock(context, self, campaign_id, None), "quiet"
        )
        self.main.buttons.addWidget(self._add_clock)

        self.titles_button = Button(tr("Titles…"), lambda: edit_titles(context, self, campaign_id), "quiet")
        self._copy_remark = small(
            tr("This is a player’s copy: it holds what your GM has shared. Their next file updates it.")
        )
        header = Header(
            row(self.name),
            row(STRETCH, self.scene_button, self.time_button, self.players_button, self.quick_button, gap=6),
            260,
            # On a line of its own, so that the buttons do not cut the scene's title.
            row(self.headline, self.titles_button, STRETCH, SaveState(context)),
        )
        self._body = column(self._copy_remark, self.party, (self.main, 1), gap=6, margin=(14, 0, 4, 10))
        content = framed(self._body)
        # As it grows or shrinks with a page, the party is not painted again.
        content.setAttribute(Qt.WidgetAttribute.WA_StaticContents)
        self.scroll_area = scrolling(content)
        # Or a long page would have the party laid out and painted again, a little narrower.
        keep_room_for_scroll_bar(self.scroll_area)
        self.setLayout(column(header, (self.scroll_area, 1), gap=0))
        WhileShown(context, self, self._changed)
        context.roll_asked.connect(self._make_room_for_roll)
        side.placed.connect(self._place_clocks)
        self._refresh()

    @property
    def page_view(self) -> "PageView | None":
        return self.main.page_view

    @property
    def notes(self) -> FormView | None:
        return self.main.notes

    @property
    def panel(self) -> QWidget | None:
        return self.main.panel

    def show_page(self, page_id: str | None) -> None:
        """A page of the notebook, or else the campaign's notes. Refuses a campaign that cannot be read."""
        self._workspace.campaign(self.campaign_id)
        view, comes_back = self.page_view, not self.isVisible()
        same_page = view is not None and not view.isHidden() and view.page_id == page_id
        if not same_page and (page_id or comes_back):
            self.scroll_area.verticalScrollBar().setValue(0)
        if page_id and (comes_back or not same_page):
            # Later, once it is laid out.
            QTimer.singleShot(0, self, self._bring_page_in_sight)
        self.main.show_page(page_id)

    def _bring_page_in_sight(self) -> None:
        """Under a large party and a Challenge, a page would open out of sight."""
        if self.page_view and self.page_view.isVisible():
            for _ in range(_LAYOUT_PASSES):
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            top = self.page_view.mapTo(self.scroll_area.viewport(), QPoint()).y()
            if self.scroll_area.height() - top < px(_PAGE_IN_SIGHT):
                self.scroll_area.verticalScrollBar().setValue(top)

    def _make_room_for_roll(self) -> None:
        """It takes half of the table's room, and the game's panel must stay in sight."""
        self.party.fold()
        if self.panel and self.panel.isVisible():
            self.scroll_area.verticalScrollBar().setValue(0)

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
        elif notice.touches(PAGE):
            self.main.offer_first_chapter()

    def _refresh(self) -> None:
        self._campaign = campaign = self._workspace.campaign(self.campaign_id)
        self.name.show_text(campaign.name)
        self.headline.setText(str(headline(campaign.titles, campaign.session, campaign.scene)))
        self._copy_remark.setVisible(campaign.for_players)
        for for_gm in (self.scene_button, self.players_button, self.titles_button):
            for_gm.setVisible(not campaign.for_players)
        self.party.show_party(self._workspace.table(self.campaign_id).characters)
        self._show_nobody(not self.party.cards and not campaign.for_players)
        self.clocks.show_campaign(campaign)
        self._place_clocks()
        self.main.refresh()

    def _show_nobody(self, shown: bool) -> None:
        if shown and self._nobody is None:
            advice = tr("No one is at this table yet. Create a character, or drag one here in the list.")
            self._nobody = card(
                row((Label(advice, "muted", wrap=True), 1), Button(tr("New character"), self._new_character))
            )
            self._body.insertWidget(0, self._nobody)
        if self._nobody:
            self._nobody.setVisible(shown)

    def _place_clocks(self) -> None:
        """While the pane that lists them is shut, as by a roll, they stand under the party."""
        campaign = self._campaign
        self._add_clock.setVisible(self._side.is_shut and not campaign.for_players)
        shown = self._side.is_shut and bool(campaign.clocks)
        if shown and self.clock_line is None:
            self.clock_line = Clocks(self._context, self.campaign_id, compact=True)
            self._body.insertWidget(self._body.indexOf(self.main), self.clock_line)
        if self.clock_line:
            self.clock_line.show_campaign(campaign)
            self.clock_line.setVisible(shown)

    def _rename(self, name: str) -> None:
        if not self._context.attempt(
            lambda: roster.rename(self._workspace, CAMPAIGN, self.campaign_id, name)
        ):
            self.name.show_text(self._campaign.name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.party.set_tall(self.height() >= px(_TALL) and self.width() >= px(_WIDE))
