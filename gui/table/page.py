"""A campaign's table: the party, the game's own panel, the clocks and the notes."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QSizePolicy, QWidget

from core.games import game_of
from core.model.fields import Field, FieldValue, TextBox
from core.model.kinds import CAMPAIGN, CHARACTER
from core.model.text import say, tr
from core.model.titles import headline
from core.play import editing, roster
from core.rules.game import NEW_SCENE
from core.workspace import ChangeNotice
from gui.actions.running import fill_time_menu, open_roll, run_action
from gui.context import Context
from gui.form.view import FormView
from gui.games.panels import gm_panel_for
from gui.log.titles import edit_titles
from gui.models.table import ClocksModel, PartyModel
from gui.notebook.page_view import PageView
from gui.recovery.save_state import SaveState
from gui.style import theme
from gui.style.theme import px
from gui.table.clocks import ClocksCard
from gui.table.party import PartyGrid
from gui.widgets.buttons import Button, menu_button
from gui.widgets.frames import card, scrolling
from gui.widgets.inputs import LineEdit
from gui.widgets.labels import Label
from gui.widgets.layouts import STRETCH, Header, column, framed, row


class TablePage(QWidget):
    def __init__(
        self,
        context: Context,
        campaign_id: str,
        new_character: Callable[[], object],
        show_players: Callable[[], object],
        fill_commands: Callable[[QMenu], object],
    ) -> None:
        super().__init__()
        self._context = context
        self._workspace = context.workspace
        self.campaign_id = campaign_id
        self._game = game = game_of(self._workspace.campaign(campaign_id).game)
        theme.set_game(self, game.id)
        self.name = LineEdit(self._rename, flat=True)
        self.name.setFont(theme.font(24, bold=True))
        self.name.setAccessibleName(say("Name"))
        self.name.setPlaceholderText(say("Name"))
        self.headline = Label(ink="muted")
        self.headline.setContentsMargins(5, 0, 0, 0)
        self.scene_button = Button(
            game.action(NEW_SCENE).label, lambda: run_action(context, self, game.id, NEW_SCENE, campaign_id)
        )
        self.time_button = menu_button(tr("Time passes"), self._fill_time)
        self.players_button = Button(tr("Players’ screen"), show_players)
        self.quick_button = Button(
            tr("Quick roll"), lambda: open_roll(context, game.id, campaign_id), "primary"
        )
        self.party_model = PartyModel(self._workspace, campaign_id, self)
        self.clocks_model = ClocksModel(self._workspace, campaign_id, self)
        self.party = PartyGrid(context, self.party_model)
        self._nobody = card(
            row(
                (
                    Label(
                        tr("No one is at this table yet. Create a character, or drag one here in the list."),
                        "muted",
                        wrap=True,
                    ),
                    1,
                ),
                Button(tr("New character"), new_character),
            )
        )
        self.panel = gm_panel_for(context, game.id, campaign_id)
        self.clocks = ClocksCard(context, campaign_id, self.clocks_model)
        self.notes = FormView(lambda field, value: self._edit(field, value))
        self.settings = FormView(lambda field, value: self._edit(field, value, "state"))

        self.titles_button = Button(tr("Titles…"), lambda: edit_titles(context, self, campaign_id), "quiet")
        title = column(self.name, row(self.headline, self.titles_button, SaveState(context), STRETCH), gap=0)
        header = Header(
            title,
            row(STRETCH, self.scene_button, self.time_button, self.players_button, self.quick_button, gap=6),
            330,
        )
        self._notes_card = card(self.settings, self.notes, STRETCH)
        self.page_view = PageView(context, fill_commands)
        main = framed(
            column(*([self.panel] if self.panel else []), (self._notes_card, 1), (self.page_view, 1))
        )
        for side in (main, self.clocks):
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._below = row((main, 72), (self.clocks, 28))
        body = column(self.party, self._nobody, (self._below, 1))
        body.setContentsMargins(px(14), 0, px(14), px(14))
        self.scroll_area = scrolling(framed(body))
        self.setLayout(column(header, (self.scroll_area, 1), gap=0))
        context.changed.connect(self._changed)
        self._refresh()

    def show_page(self, page_id: str | None) -> None:
        """A page of the notebook, or else the campaign's notes."""
        self._notes_card.setVisible(page_id is None)
        self.page_view.setVisible(page_id is not None)
        if page_id:
            if page_id != self.page_view.page_id:
                self.scroll_area.verticalScrollBar().setValue(0)
            self.page_view.show_page(page_id)

    def _changed(self, notice: ChangeNotice) -> None:
        if notice.touches(CHARACTER) or notice.touches(CAMPAIGN, self.campaign_id):
            self._refresh()

    def _refresh(self) -> None:
        if (campaign := self._workspace.find(CAMPAIGN, self.campaign_id)) is None:
            return
        self.name.show_text(campaign.name)
        self.headline.setText(str(headline(campaign.titles, campaign.session, campaign.scene)))
        self.party_model.refresh()
        self.party.setVisible(self.party_model.rowCount() > 0)
        self._nobody.setHidden(self.party_model.rowCount() > 0)
        self.clocks_model.refresh()
        self.settings.show_parts(self._game.settings(campaign.state))
        self.settings.setVisible(self.settings.model.rowCount() > 0)
        notes = TextBox(
            path=("notes",),
            label=tr("Campaign notes"),
            value=campaign.notes,
            lines=6,
            hint=tr("For your eyes only"),
        )
        self.notes.show_parts((notes,))

    def _edit(self, field: Field, value: FieldValue, *under: str) -> bool:
        return self._context.attempt(
            lambda: editing.edit_document(self._workspace, CAMPAIGN, self.campaign_id, field, value, under)
        )

    def _rename(self, name: str) -> None:
        if not self._context.attempt(
            lambda: roster.rename(self._workspace, CAMPAIGN, self.campaign_id, name)
        ):
            self._refresh()

    def _fill_time(self, menu: QMenu) -> None:
        fill_time_menu(menu, self._context, self, self._game.id, self.campaign_id)

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() >= px(760)
        self._below.setDirection(
            QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom
        )
