"""Under the party: the story, and the game's panel and the settings, folded until they are wanted."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QSizePolicy, QWidget

from core.games import game_of
from core.model.documents import AnyCampaign
from core.model.fields import Field, FieldValue, TextBox
from core.model.kinds import CAMPAIGN
from core.model.text import DisplayText, tr
from core.play import editing
from gui.context import Context
from gui.form.view import FormView
from gui.games.panels import gm_panel_for
from gui.style.theme import px
from gui.widgets.buttons import Button
from gui.widgets.frames import card
from gui.widgets.inputs import commit_typing
from gui.widgets.layouts import STRETCH, Flow, column, framed

if TYPE_CHECKING:
    from gui.notebook.page_view import PageView

# From this width, what is unfolded stands beside the story, not above it.
_SIDE_BY_SIDE = 1150


class MainArea(QWidget):
    """Each part is built when it is first shown."""

    def __init__(self, context: Context, campaign_id: str, fill_commands: Callable[[QMenu], object]) -> None:
        super().__init__()
        self._context = context
        self._campaign_id = campaign_id
        self._fill_commands = fill_commands
        self._game = game_of(self._campaign.game)
        self._at_table = self._game.load_at_table()
        self._in_play: set[str] = set()
        self.panel: QWidget | None = None
        self.settings: FormView | None = None
        self.notes: FormView | None = None
        self.page_view: PageView | None = None
        self._settings_card: QWidget | None = None
        self._notes_card: QWidget | None = None
        self.panel_button = self._fold_button(self._at_table.panel_title, "panel")
        self.settings_button = self._fold_button(self._at_table.settings_title, "settings")
        self._unfolded, self._story = column(gap=8), column()
        self._game_side, story = framed(column(self._unfolded, STRETCH, gap=0)), framed(self._story)
        for side in (self._game_side, story):
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._sides = column(self._game_side, (story, 1))
        self.buttons = buttons = Flow(gap=6)
        buttons.addWidget(self.panel_button)
        buttons.addWidget(self.settings_button)
        self.setLayout(column(buttons, (self._sides, 1), gap=6))
        self.panel_button.setVisible(bool(self._at_table.panel_title))
        self.settings_button.setVisible(bool(self._game.settings(self._campaign.state)))

    @property
    def _campaign(self) -> AnyCampaign:
        return self._context.workspace.campaign(self._campaign_id)

    def _fold_button(self, words: DisplayText, part: str) -> Button:
        """What the user unfolds stays so, for every campaign of the game."""
        key = f"table/{self._game.id}_{part}"

        def clicked() -> None:
            commit_typing()
            self._context.settings.setValue(key, button.isChecked())
            self._show_unfolded()

        button = Button(words, clicked, "chip")
        button.dense = True
        button.setChecked(self._context.flag(key))
        return button

    def refresh(self) -> None:
        in_play = self._at_table.in_play(self._game.own(self._context.workspace.table(self._campaign_id)))
        if in_play - self._in_play:
            self.panel_button.setChecked(True)
        self._in_play = in_play
        self._show_unfolded()
        self._show_notes()

    def show_page(self, page_id: str | None) -> None:
        """A page of the notebook, or else the campaign's notes."""
        if page_id and self.page_view is None:
            from gui.notebook.page_view import PageView

            self.page_view = PageView(self._context, self._fill_commands)
            self._story.addWidget(self.page_view)
        elif not page_id and self.notes is None:
            self.notes = FormView(lambda field, value: self._edit(field, value))
            self._notes_card = card(self.notes, STRETCH)
            self._story.addWidget(self._notes_card)
            self._show_notes()
        if self._notes_card:
            self._notes_card.setVisible(not page_id)
        if self.page_view:
            self.page_view.setVisible(bool(page_id))
            if page_id:
                self.page_view.show_page(page_id)

    def _show_notes(self) -> None:
        if self.notes:
            notes = TextBox(
                path=("notes",),
                label=tr("Campaign notes"),
                value=self._campaign.notes,
                lines=6,
                hint=tr("For your eyes only"),
            )
            self.notes.show_parts((notes,))

    def _show_unfolded(self) -> None:
        with_panel, with_settings = self.panel_button.isChecked(), self.settings_button.isChecked()
        if with_panel and self.panel is None:
            self.panel = gm_panel_for(self._context, self._game.id, self._campaign_id)
            if self.panel:
                self._unfolded.insertWidget(0, self.panel)
        if with_settings and self.settings is None:
            self.settings = FormView(lambda field, value: self._edit(field, value, "state"))
            self._settings_card = card(self.settings)
            self._unfolded.addWidget(self._settings_card)
        if self.settings:
            self.settings.show_parts(self._game.settings(self._campaign.state))
        for part, shown in ((self.panel, with_panel), (self._settings_card, with_settings)):
            if part:
                part.setVisible(shown)
        self._game_side.setVisible(with_panel or with_settings)

    def _edit(self, field: Field, value: FieldValue, *under: str) -> bool:
        workspace = self._context.workspace
        return self._context.attempt(
            lambda: editing.edit_document(workspace, CAMPAIGN, self._campaign_id, field, value, under)
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() >= px(_SIDE_BY_SIDE)
        self._sides.setDirection(
            QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom
        )
        self._sides.setStretch(0, int(wide))
