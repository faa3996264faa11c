"""Under the party: the story, and the game's panel and the settings, folded until they are wanted."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QSizePolicy, QWidget

from core.model.documents import AnyCampaign
from core.model.forms.fields import TextBox
from core.model.kinds import CAMPAIGN
from core.model.text import DisplayText, tr
from core.play.roster import editing
from core.public.table import public_table
from gui.context import Context
from gui.form.view import FormView
from gui.games.panels import PlayersPanel, gm_panel_for, public_panel_for
from gui.notebook.menus import new_page
from gui.notebook.page_view import PageView
from gui.sheet.edits import edit_document
from gui.style.theme import px
from gui.table.notes_card import NotesCard
from gui.widgets.buttons import Button
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.frames import card
from gui.widgets.labels import Label
from gui.widgets.layouts import STRETCH, Flow, column, discard, framed, row
from gui.widgets.screen_reader import add_tab_stop

# From this width, what is unfolded stands beside the story, not above it.
_SIDE_BY_SIDE = 1150
_PUBLIC_PANEL_HEIGHT, _PUBLIC_PANEL_ZOOM = 280, 0.6


class MainArea(QWidget):
    """Each part is built when it is first shown."""

    def __init__(self, context: Context, campaign_id: str, fill_commands: Callable[[QMenu], object]) -> None:
        super().__init__()
        self._context = context
        self._campaign_id = campaign_id
        self._fill_commands = fill_commands
        self._edit = partial(edit_document, context, CAMPAIGN, campaign_id)
        self._game = context.workspace.game_of(self._campaign)
        self._at_table = self._game.at_table
        self._in_play: set[str] = set()
        self.panel: QWidget | None = None
        self.settings: FormView | None = None
        self.notes: FormView | None = None
        self.page_view: PageView | None = None
        self._settings_card: QWidget | None = None
        self._notes_card: QWidget | None = None
        self._first_chapter: QWidget | None = None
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
        self._in_play, for_gm = in_play, not self._campaign.for_players
        self.panel_button.setVisible(bool(self._at_table.panel_title) and (for_gm or bool(in_play)))
        self.settings_button.setVisible(for_gm and bool(self._game.settings(self._campaign.state)))
        self._show_unfolded()
        self._show_notes()

    def show_page(self, page_id: str | None) -> None:
        """A page of the notebook, or else the campaign's notes."""
        if page_id:
            self.prepare_page_view()
        elif self.notes is None:
            self.notes = FormView(self._edit)
            advice = tr("Places, people and clues go in the notebook, chapter by chapter.")
            start = Button(tr("Prepare a chapter"), self._new_chapter)
            self._first_chapter = card(row((Label(advice, "muted", wrap=True), 1), start))
            self._notes_card = framed(column(self._first_chapter, (NotesCard(self.notes), 1), gap=6))
            self._story.addWidget(self._notes_card)
            self._show_notes()
        if self._notes_card:
            self._notes_card.setVisible(not page_id)
        if self.page_view:
            self.page_view.setVisible(bool(page_id))
            if page_id:
                self.page_view.show_page(page_id)

    def prepare_page_view(self) -> PageView:
        """It is hidden until a page is shown."""
        if self.page_view is None:
            self.page_view = PageView(self._context, self._fill_commands)
            self.page_view.hide()
            self._story.addWidget(self.page_view)
        return self.page_view

    def offer_first_chapter(self) -> None:
        if self._first_chapter:
            has_pages = self._context.workspace.has_pages(self._campaign_id)
            self._first_chapter.setVisible(not (has_pages or self._campaign.for_players))

    def _new_chapter(self) -> None:
        new_page(self._context, self._campaign_id, "chapter")

    def _show_notes(self) -> None:
        self.offer_first_chapter()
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
        with_panel, with_settings = (
            one.isChecked() and not one.isHidden() for one in (self.panel_button, self.settings_button)
        )
        if with_panel:
            self._show_panel()
        if with_settings and self.settings is None:
            self.settings = FormView(partial(self._edit, under=("state",)))
            self.settings.blank_row = lambda field: editing.blank_row(
                self._game.settings, self._campaign.state, field
            )
            self._settings_card = card(self.settings)
            self._unfolded.addWidget(self._settings_card)
        if self.settings:
            self.settings.show_parts(self._game.settings(self._campaign.state))
        for part, shown in ((self.panel, with_panel), (self._settings_card, with_settings)):
            if part:
                part.setVisible(shown)
        self._game_side.setVisible(with_panel or with_settings)

    def _show_panel(self) -> None:
        """A player's copy has the panel of the players' screen, where nothing can be moved."""
        public = self._campaign.for_players
        if self.panel and isinstance(self.panel, PlayersPanel) != public:
            discard(self.panel)
            self.panel = None
        if self.panel is None:
            self.panel = (
                public_panel_for(self._game)
                if public
                else gm_panel_for(self._context, self._game, self._campaign_id)
            )
            if self.panel:
                self._unfolded.insertWidget(0, self.panel)
        if isinstance(self.panel, PlayersPanel):
            self.panel.setAccessibleName(self.panel_button.words)
            add_tab_stop(self.panel)
            self.panel.largest_zoom = _PUBLIC_PANEL_ZOOM
            self.panel.setFixedHeight(px(_PUBLIC_PANEL_HEIGHT))
            self.panel.show_table(public_table(self._context.workspace, self._campaign_id).table)

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() >= px(_SIDE_BY_SIDE)
        self._sides.setDirection(
            QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom
        )
        self._sides.setStretch(0, int(wide))
