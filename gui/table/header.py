"""The top of a table: what is being played, and the buttons that move the game on."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from core.model.documents import AnyCampaign, shown_name
from core.model.text import excerpt, join, tr
from core.model.titles import LONGEST_SHOWN, title_key, titled
from core.rules.game import NEW_SCENE
from gui.actions.running import fill_time_menu, open_roll, run_action
from gui.context import Context
from gui.log.titles import edit_titles
from gui.style import theme
from gui.style.theme import GAP, px
from gui.table.clocks import edit_clock
from gui.widgets import painting
from gui.widgets.buttons import Button, icon_button, menu_button
from gui.widgets.labels import Label, heading, set_name_and_hint
from gui.widgets.layouts import STRETCH, column, row

# The buttons give up their words to leave this much to a long title.
_TITLE_ROOM = 360


class TableHeader(QWidget):
    def __init__(self, context: Context, campaign: AnyCampaign, show_players: Callable[[], object]) -> None:
        super().__init__()
        game, campaign_id = context.workspace.game_of(campaign), campaign.id
        self.title = heading(size=theme.TITLE)
        self.time = Label(ink="muted", font=theme.font(theme.SMALL))
        self.titles_button = icon_button(
            "pencil",
            tr("Titles of the session and the scene"),
            lambda: edit_titles(context, self, campaign_id),
        )
        self.add_clock = icon_button(
            "clock-plus", tr("Add a clock"), lambda: edit_clock(context, self, campaign_id, None), "plain"
        )
        self.scene_button = Button(
            game.action(NEW_SCENE).label,
            lambda: run_action(context, self, game.id, NEW_SCENE, campaign_id),
            icon="clapperboard",
        )
        self.time_button = menu_button(
            tr("Time passes"),
            lambda menu: fill_time_menu(menu, context, self, game.id, campaign_id),
            icon="hourglass",
        )
        self.players_button = Button(tr("Screen"), show_players, icon="monitor")
        self.quick_button = Button(
            tr("Quick roll"), lambda: open_roll(context, game.id, campaign_id), "primary", "dices"
        )
        # In the order in which they give up their words.
        self._words = {
            button: button.words
            for button in (self.players_button, self.time_button, self.scene_button, self.quick_button)
        }
        for button, words in self._words.items():
            name = tr("Players’ screen") if button is self.players_button else words
            set_name_and_hint(button, name, name)
        buttons = (
            self.add_clock,
            self.scene_button,
            self.time_button,
            self.players_button,
            self.quick_button,
        )
        self._top = row((self.title, 1), *buttons, gap=GAP)
        # On a line of its own, so that the buttons do not cut the scene's title.
        self.setLayout(column(self._top, row(self.time, self.titles_button, STRETCH, gap=2), gap=0))
        self.titles_button.setFixedHeight(px(20))

    def show_campaign(self, campaign: AnyCampaign, adds_clocks: bool) -> None:
        """A game session with no title goes by the campaign's name."""
        titles, session = campaign.titles, campaign.session
        title = titles.get(title_key(session)) or shown_name(campaign.name)
        self.title.setText(excerpt(title, LONGEST_SHOWN))
        self.time.setText(str(join((titled({}, session), titled(titles, session, campaign.scene)))))
        for for_gm in (self.scene_button, self.players_button, self.titles_button):
            for_gm.setVisible(not campaign.for_players)
        self.add_clock.setVisible(adds_clocks and not campaign.for_players)
        self._fit()

    def _fit(self) -> None:
        room = self.width() - min(px(_TITLE_ROOM), painting.width_of(self.title.text(), self.title.font()))
        shown = [one for one in (self.add_clock, *self._words) if not one.isHidden()]
        for button, words in self._words.items():
            button.set_words(words)
        for button in self._words:
            if sum(one.sizeHint().width() + px(GAP) for one in shown) > room:
                button.set_words("")

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
