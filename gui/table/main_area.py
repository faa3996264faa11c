"""Under the party, as tabs: the page, its links, the game's board and settings, and a character's details."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF, QSize, Signal
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QScrollArea, QSizePolicy, QWidget

from core.model.documents import AnyCampaign
from core.model.kinds import CAMPAIGN
from core.model.text import DisplayText, excerpt, join, tr, trc
from core.play.roster import editing
from core.public.table import public_table
from gui.context import Context
from gui.form.view import FormView
from gui.games.panels import PlayersPanel, gm_panel_for, public_panel_for
from gui.sheet.edits import edit_document
from gui.style import theme
from gui.style.theme import CARD_RADIUS, GAP, PADDING, px
from gui.table.card_details import CardDetails
from gui.table.notes_card import NotesCard
from gui.table.tabs import TAB_HEIGHT, Tab
from gui.widgets import painting
from gui.widgets.buttons import Button, close_button
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.frames import scrolling
from gui.widgets.layouts import STRETCH, column, discard, framed, row
from gui.widgets.screen_reader import add_tab_stop

if TYPE_CHECKING:
    from gui.notebook.links_view import LinksView
    from gui.notebook.page_view import PageView

# From this width, the other tab that is open stands beside the page, in these shares.
_SIDE_BY_SIDE = 1150
_PAGE_SHARE, _OTHER_SHARE = 4, 3
_PUBLIC_PANEL_ZOOM = 0.8


class MainArea(QWidget):
    """Each part is built when it is first shown, and scrolls on its own."""

    # The id of the character whose details have opened, or "" as they close.
    unfolded = Signal(str)

    def __init__(self, context: Context, campaign_id: str, fill_commands: Callable[[QMenu], object]) -> None:
        super().__init__()
        self._context = context
        self._campaign_id = campaign_id
        self._fill_commands = fill_commands
        self._game = context.workspace.game_of(self._campaign)
        self.notes: NotesCard | None = None
        self.page_view: PageView | None = None
        self.links: LinksView | None = None
        self.panel: QWidget | None = None
        self.settings: FormView | None = None
        self.details: CardDetails | None = None
        self._page_actions: QWidget | None = None
        self._areas: dict[str, QScrollArea] = {}
        # Empty for the campaign's notes. None until the table is told what to show.
        self._page_id: str | None = None
        self._in_play: dict[str, DisplayText] = {}
        # The tab that is open besides the page's, and whether it hides the page where only one fits.
        self._board_key = f"table/{self._game.id}_panel"
        self._other = "board" if context.flag(self._board_key) else ""
        self._covers_page = bool(self._other)
        self._before_details = (self._other, self._covers_page)
        self._wide = self._split = False
        icons = {
            "page": "file-text",
            "links": "waypoints",
            "board": "swords",
            "settings": "sliders-horizontal",
            "details": "user",
        }
        self.tabs = {key: Tab(icon, partial(self._choose, key)) for key, icon in icons.items()}
        for tab in self.tabs.values():
            tab.choose_beside = self._choose_beside
        context.notes_asked.connect(self._uncover_notes)
        self.close_button = close_button(self._close)
        page_tab, *others = self.tabs.values()
        self._page_bar = row(page_tab, STRETCH, gap=0)
        self._other_bar = row(*others, STRETCH, self.close_button, gap=0, margin=(0, 0, GAP, 0))
        self._bar = row(self._page_bar, (self._other_bar, _OTHER_SHARE))
        self._bodies = row(gap=GAP, margin=(1, 0, 1, 4))
        self.setLayout(column(self._bar, (self._bodies, 1), gap=0))

    @property
    def _campaign(self) -> AnyCampaign:
        return self._context.workspace.campaign(self._campaign_id)

    def has_notebook(self) -> bool:
        return self._context.workspace.has_pages(self._campaign_id)

    def refresh(self) -> None:
        """The board comes forward when something new is played on it."""
        table, at_table = self._context.workspace.table(self._campaign_id), self._game.at_table
        in_play, for_gm = at_table.in_play(self._game.own(table)), not self._campaign.for_players
        if in_play.keys() - self._in_play:
            self._open("board")
        self._in_play = in_play
        if self.details and (character := table.find(self.details.character_id)):
            self.details.show_character(character)
        elif self.details:
            self._fold()
        self.tabs["board"].setVisible(bool(at_table.panel_title) and (for_gm or bool(in_play)))
        self.tabs["settings"].setVisible(for_gm and bool(self._game.settings(self._campaign.state)))
        self.tabs["links"].setVisible(self.has_notebook())
        if self._other in ("links", "board", "settings") and self.tabs[self._other].isHidden():
            self._open("")
        self._arrange()

    def show_page(self, page_id: str | None) -> None:
        """A page of the notebook. With none, what is being played, or else the campaign's notes."""
        changed, self._page_id = (page_id or "") != self._page_id, page_id or ""
        if page_id:
            self._covers_page = False
            view = self.prepare_page_view()
            if changed:
                self._areas["page"].verticalScrollBar().setValue(0)
            view.show()
            view.show_page(page_id)
        elif changed and self._in_play:
            self._open("board")
        self._arrange()

    def prepare_page_view(self) -> "PageView":
        """It is hidden until a page is shown."""
        if self.page_view is None:
            from gui.notebook.page_view import PageView

            self.page_view = PageView(self._context, self._fill_commands)
            self._page_actions = self.page_view.take_actions()
            self._page_actions.setParent(self)
            self._hold("page", self.page_view)
            self.page_view.hide()
            self._context.editing_asked.connect(self._uncover_page)
        return self.page_view

    def _uncover_notes(self) -> None:
        if self.isVisible():
            self._choose("page")

    def _uncover_page(self, page_id: str) -> None:
        if self.page_view and page_id == self._page_id and self._areas["page"].isHidden():
            self._choose("page")
            self.page_view.set_editing(True)

    def unfold(self, character_id: str) -> None:
        """Opens the character's details in a tab, or closes them if they are shown."""
        commit_typing()
        if self.details and self.details.character_id == character_id and self.details.isVisible():
            self._fold()
        else:
            if self._other != "details":
                self._before_details = (self._other, self._covers_page)
            self.details = CardDetails(self._context, self._context.workspace.character(character_id))
            self._hold("details", self.details)
            self._open("details")
            self.unfolded.emit(character_id)
        self._arrange()

    def _fold(self) -> None:
        self.unfolded.emit("")
        discard(self._areas.pop("details"))
        self.details = None
        if self._other == "details":
            self._other, self._covers_page = self._before_details

    def _open(self, other: str) -> None:
        self._other, self._covers_page = other, bool(other)

    def _choose(self, key: str) -> None:
        """A board that the user opens or leaves stays so, for every campaign of the game."""
        commit_typing()
        if key != "page":
            self._open(key)
        else:
            self._covers_page = False
        if key == "board" or not self._wide:
            self._context.settings.setValue(self._board_key, key == "board")
        self._arrange()

    def _choose_beside(self, tab: Button, step: int) -> None:
        shown: list[Button] = [one for one in self.tabs.values() if one.isVisible()]
        beside = shown[(shown.index(tab) + step) % len(shown)]
        beside.setFocus()
        beside.click()

    def _close(self) -> None:
        commit_typing()
        if self._other == "details":
            self._fold()
        else:
            self.tabs[self._other].setFocus()
            self._context.settings.setValue(self._board_key, False)
            self._open("")
        self._arrange()

    def _hold(self, key: str, part: QWidget) -> None:
        """Puts the part in a hidden area that scrolls, in the place of the one that had its key."""
        if key in self._areas:
            discard(self._areas[key])
        self._areas[key] = area = scrolling(part)
        area.hide()
        area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        if key in ("page", "notes"):
            self._bodies.insertWidget(0, area, _PAGE_SHARE)
        else:
            self._bodies.addWidget(area, _OTHER_SHARE)

    def _arrange(self) -> None:
        if self._page_id is None:
            return
        # A diagram needs the whole width.
        self._split = self._wide and self._other not in ("", "links")
        with_page = self._split or not self._covers_page
        other = self._other if self._split or self._covers_page else ""
        shown = (("page" if self._page_id else "notes") if with_page else "", other)
        fillers = {
            "notes": self._fill_notes,
            "links": self._fill_links,
            "board": self._fill_board,
            "settings": self._fill_settings,
        }
        for key in fillers.keys() & shown:
            fillers[key]()
        # Those that go first, so that the others are laid out once.
        for key in sorted(self._areas, key=shown.__contains__):
            self._areas[key].setVisible(key in shown)
        self._arrange_bar(with_page, other)
        self.update()

    def _arrange_bar(self, with_page: bool, other: str) -> None:
        at_table = self._game.at_table
        in_play = at_table.settings_in_play(self._campaign.state)
        titles = {
            "page": trc("tab", "Page") if self._page_id else tr("Notes"),
            "links": tr("Links"),
            "board": join(self._in_play.values()) or at_table.panel_title,
            "settings": in_play or at_table.settings_title,
            "details": excerpt(self.details.accessibleName(), 24) if self.details else "",
        }
        for key, tab in self.tabs.items():
            tab.setChecked(with_page if key == "page" else key == other)
            # Beside a board, the settings are seldom wanted: an icon is enough until they are.
            minor = key == "settings" and bool(at_table.panel_title) and not in_play
            tab.show_title(titles[key], tab.isChecked() or not minor)
        self.tabs["details"].setVisible(self.details is not None)
        self.close_button.setVisible(self._split or other == "details")
        self._bar.setStretch(0, _PAGE_SHARE * self._split)
        self._bar.setSpacing(px(GAP) * self._split)
        self._page_bar.setContentsMargins(0, 0, px(GAP) * self._split, 0)
        self._page_bar.setStretch(1, int(self._split))
        notes_actions = self.notes.edit_button if self.notes else None
        for actions in filter(None, (self._page_actions, notes_actions)):
            bars = (self._page_bar, self._other_bar)
            holder, former = bars if self._split else reversed(bars)
            if holder.indexOf(actions) < 0:
                former.removeWidget(actions)
                holder.addWidget(actions)
            actions.setVisible(with_page and bool(self._page_id) != (actions is notes_actions))
        self._fit_bar()

    def _fit_bar(self) -> None:
        """No word is cut: the least needed give way to their icons, until the bar holds the rest."""
        page_buttons = self._page_actions.findChildren(Button) if self._page_actions else []
        buttons = [*page_buttons, *([self.notes.edit_button] if self.notes else []), self.close_button]
        tabs = list(self.tabs.values())
        in_turn = (
            [tab for tab in tabs if not tab.isChecked()],
            [one for one in buttons if one.look == "quiet"],
            # The page has its own title.
            tabs[:1],
            buttons,
        )
        shown = [one for one in (*tabs, *buttons) if one.isVisibleTo(self)]
        for one in shown:
            one.set_icon_only(False)
        for group in in_turn:
            if sum(one.sizeHint().width() + px(4) for one in shown) > self.width():
                for one in group:
                    one.set_icon_only(True)

    def _fill_notes(self) -> None:
        if self.notes is None:
            self.notes = NotesCard(self._context, self._campaign_id)
            self._hold("notes", self.notes)
        self.notes.refresh()

    def _fill_links(self) -> None:
        if self.links is None:
            from gui.notebook.links_view import LinksView

            self.links = LinksView(self._context, self._campaign_id, self._open_linked)
            self._hold("links", self.links)
        self.links.show_around(self._page_id or "")

    def _open_linked(self, document_id: str) -> None:
        from gui.notebook.following import follow_link

        if self.links and self.links.isAncestorOf(self.window().focusWidget() or self):
            # The diagram is about to be hidden, and the keyboard's place with it.
            self.tabs["page"].setFocus()
        if document_id == self._page_id:
            self._choose("page")
        else:
            follow_link(self._context, document_id)

    def _fill_settings(self) -> None:
        if self.settings is None:
            edit = partial(edit_document, self._context, CAMPAIGN, self._campaign_id, under=("state",))
            self.settings = FormView(edit)
            self.settings.blank_row = lambda field: editing.blank_row(
                self._game.settings, self._campaign.state, field
            )
            self._hold("settings", framed(column(self.settings, STRETCH, margin=PADDING)))
        self.settings.show_parts(self._game.settings(self._campaign.state))

    def _fill_board(self) -> None:
        """A player's copy has the panel of the players' screen, where nothing can be moved."""
        public = self._campaign.for_players
        if self.panel is None or isinstance(self.panel, PlayersPanel) != public:
            self.panel = (
                public_panel_for(self._game)
                if public
                else gm_panel_for(self._context, self._game, self._campaign_id)
            )
            if self.panel:
                self._hold("board", self.panel)
        if isinstance(self.panel, PlayersPanel):
            self.panel.setAccessibleName(str(self._game.at_table.panel_title))
            add_tab_stop(self.panel)
            self.panel.look, self.panel.largest_zoom = "bare", _PUBLIC_PANEL_ZOOM
            self.panel.show_table(public_table(self._context.workspace, self._campaign_id).table)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), px(3 * TAB_HEIGHT))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._wide != (self.width() >= px(_SIDE_BY_SIDE)):
            self._wide = not self._wide
            self._arrange()
        else:
            self._fit_bar()

    def paintEvent(self, event: QPaintEvent) -> None:
        """A card behind each part that is shown, with a line under its tabs."""
        colours = theme.colours()
        with painting.painting(self) as painter:
            for area in self._areas.values():
                if area.isVisible():
                    card = QRectF(area.x() - 1, 0, area.width() + 2, self.height())
                    painting.box(painter, card, px(CARD_RADIUS), colours.card, colours.line)
                    painting.fill(painter, QRect(area.x(), area.y() - 1, area.width(), 1), colours.line)
