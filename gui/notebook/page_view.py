"""A page of a notebook or a diary, whole: it follows the workspace by itself."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QMenu, QWidget

from core.model.documents import Page
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, ENTRY, PAGE
from core.model.text import DisplayText, excerpt, join, tr, trc
from core.play.notebook import notebook, page_editing
from core.play.notebook.contents import PAGE_ICONS
from core.play.roster import roster
from core.play.roster.players_copy import has_gm_side
from core.play.roster.roster import named
from core.play.table import showing
from core.workspace import ChangeNotice
from gui.context import Context
from gui.notebook.following import follow_link
from gui.notebook.game_part import GamePart
from gui.notebook.giving_away import may_show
from gui.notebook.late_secrets import LateSecretsNotice
from gui.notebook.linked import LinkedPages
from gui.notebook.menus import fill_filing
from gui.notebook.spoken_focus import enter_text
from gui.notebook.text_section import TextSection, side_heading
from gui.style import theme
from gui.style.theme import GAP, MARGIN, px
from gui.widgets import screen_reader
from gui.widgets.buttons import Button, add_item, menu_button, pop_up
from gui.widgets.editing.inputs import LineEdit, commit_typing
from gui.widgets.frames import Frame
from gui.widgets.icons import Icon
from gui.widgets.labels import Label, caption, set_name_and_hint
from gui.widgets.layouts import STRETCH, column, framed, row
from gui.widgets.pictures.picture_view import PictureView

if TYPE_CHECKING:
    from gui.notebook.maps.view import MapView
    from gui.notebook.random_table import RandomTablePart

# Below this width, the picture stands above the text.
_NARROW = 520
# From the edge of the title's input to its first letter.
_TITLE_INSET = 5


class PageView(Frame):
    """A card as tall as what it holds: put it in something that scrolls."""

    def __init__(self, context: Context, fill_commands: Callable[[QMenu], object]) -> None:
        """`fill_commands` adds the window's commands for what is selected to a menu."""
        super().__init__("card")
        self._context = context
        self._workspace = context.workspace
        self._fill_commands = fill_commands
        self.page_id = ""
        self.editing = self._is_recap = False
        self.status = caption()
        self.status.setWordWrap(True)
        self.title = LineEdit(self._rename, flat=True, name=tr("Title"))
        self.title.setFont(theme.title_font(theme.TITLE))
        self.title.returnPressed.connect(self._focus_text)
        self.picture = PictureView()
        set_name_and_hint(self.picture, tr("Picture"))
        self.picture.clicked.connect(self._picture_clicked)
        self.text, self.gm_text = TextSection(context, "text"), TextSection(context, "gm_text")
        self._blank = Label(tr("Nothing is written here yet."), "muted")
        self.game_part = GamePart(context)
        # Made for the first random table that is opened.
        self.random_table: RandomTablePart | None = None
        self.linked = LinkedPages(context)
        self._make_buttons()

        self._icon = Icon(PAGE_ICONS["note"], 14, "accent")
        state = row(self._icon, (self.status, 1), self.picture_button, self.take_back_button, gap=6)
        state.setContentsMargins(_TITLE_INSET, 0, 0, 0)
        # As tall with its buttons as without.
        state.addStrut(self.picture_button.sizeHint().height())
        self._header = row((column(state, self.title, gap=0), 1), self._buttons)
        self._header.setAlignment(self._buttons, Qt.AlignmentFlag.AlignTop)
        # Players see the picture too, so it stands under their heading, and the GM's text below.
        self._players_caption = framed(side_heading("text"))
        self._body = row(self.picture, (column(self.text, self._blank, STRETCH), 1), gap=MARGIN)
        self._body.setAlignment(self.picture, Qt.AlignmentFlag.AlignTop)
        players_side = column(self._players_caption, self._body, gap=6)
        # Made for the first recap that is opened.
        self.late_secrets: LateSecretsNotice | None = None
        self._below = column(self.game_part, players_side, self.gm_text, self.linked, gap=MARGIN)
        self._below.setContentsMargins(_TITLE_INSET, 0, _TITLE_INSET, 0)
        self._words = framed(column(self._header, self._below, STRETCH, margin=(MARGIN, GAP, MARGIN, MARGIN)))
        # Made for the first map that is opened.
        self.map: MapView | None = None
        # The maps that were left by one of their pins, the latest last.
        self._trail: list[str] = []
        self._above_map = row(STRETCH, margin=(0, 0, GAP, 0))
        self._column = column(self._above_map, (self._words, 1), gap=0)
        self.setLayout(self._column)
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        context.changed.connect(self._changed)
        context.editing_asked.connect(self._edit_if_shown)

    def _make_buttons(self) -> None:
        self.picture_button = menu_button(tr("Picture"), self._fill_picture, "quiet", "image")
        self.take_back_button = Button(trc("page", "Take back"), self._take_back, "quiet", "eye-off")
        self.take_back_button.set_available("", tr("The players no longer know this page."))
        self.more_button = menu_button("", self._fill_more, "quiet", "ellipsis")
        set_name_and_hint(self.more_button, trc("page", "More"), trc("page", "More"))
        self.edit_button = Button("", lambda: self.set_editing(not self.editing), "quiet")
        self.show_button = Button("", self._show_or_clear, "accent")
        self.share_button = Button("", self._share_or_keep, "accent", "send")
        self.back_button = Button(
            "", lambda: follow_link(self._context, self._trail[-1]), "quiet", "arrow-left"
        )
        buttons = (self.back_button, self.more_button, self.edit_button, self.show_button, self.share_button)
        self._buttons = framed(row(*buttons, gap=4))

    def take_actions(self) -> QWidget:
        """Gives up its buttons and its outline, for a holder that has a bar and a card of its own."""
        self.look = "bare"
        self._header.removeWidget(self._buttons)
        return self._buttons

    def show_page(self, page_id: str) -> None:
        """An empty page opens to be written on, unless it is a chapter that has pages to list."""
        if page_id == self.page_id:
            self._refresh()
            return
        commit_typing()
        self.page_id = page_id
        if page_id in self._trail:
            del self._trail[self._trail.index(page_id) :]
        page = self._workspace.get(PAGE, page_id)
        self.editing = not (page.text or page.gm_text or page.picture or self._pages_under(page))
        self._refresh()
        done = self._workspace.stack.done
        just_made = done and any(one.id == page_id and one.before is None for one in done[-1].patches)
        if just_made and not page.name:
            # Later, since the window has yet to show this page.
            QTimer.singleShot(0, self.title, lambda: enter_text(self.title))

    def _pages_under(self, page: Page) -> list[Page]:
        return page_editing.pages_under(self._workspace, page)

    def set_editing(self, editing: bool) -> None:
        commit_typing()
        self.editing = editing
        leaves_text = not editing and not self.edit_button.hasFocus()
        if leaves_text:
            self.setFocus()
        self._refresh()
        if leaves_text and screen_reader.switched_on():
            # The card itself has nothing to say.
            self.edit_button.setFocus()
        self._focus_text()

    def _edit_if_shown(self, page_id: str) -> None:
        if page_id == self.page_id and self.isVisible():
            self.set_editing(True)

    def _focus_text(self) -> None:
        if self.editing and (editor := (self.gm_text if self.text.isHidden() else self.text).editor):
            enter_text(editor)

    def _changed(self, notice: ChangeNotice) -> None:
        log_changed = self._is_recap and notice.touches(ENTRY)
        if not self.isHidden() and (log_changed or any(map(notice.touches, (PAGE, CHARACTER, CAMPAIGN)))):
            # The window puts a message in place of a campaign that cannot be read.
            with suppress(Refusal):
                self._refresh()

    def _refresh(self) -> None:
        page = notebook.target_of(self._workspace, self.page_id)
        if not isinstance(page, Page):
            return
        self.title.show_text(page.name)
        self._show_state(page)
        self._show_map(page)
        self.picture.show_picture(
            "" if page.category == "map" else page.picture, self._context.stored_picture
        )
        self.picture.setVisible(self.picture.readable)
        self._show_texts(page)
        shows_something = self.picture.readable or not self.text.isHidden()
        self._players_caption.setVisible(shows_something and has_gm_side(self._workspace, page))
        wordless = self.text.isHidden() and self.gm_text.isHidden()
        self._blank.setVisible(wordless and not (self.picture.digest or self._pages_under(page)))
        self.game_part.show_page(page, self.editing)
        self._show_random_table(page)
        self.linked.show_page(page)
        self._arrange()

    def _show_map(self, page: Page) -> None:
        """A map takes the whole card, and holds the title and the texts at its side."""
        is_map = page.category == "map"
        if is_map and self.map is None:
            from gui.notebook.maps.view import MapView

            self.map = MapView(self._context, self._fill_picture)
            self.map.opened.connect(self._open_pin)
            self._column.addWidget(self.map, 1)
        if self.map and is_map != self.map.isAncestorOf(self._words):
            self.map.setVisible(is_map)
            if is_map:
                self.map.texts.setWidget(self._words)
                self._words.setAutoFillBackground(False)
            else:
                self._column.insertWidget(1, self.map.texts.takeWidget(), 1)
            if self.look == "card":
                (self._above_map if is_map else self._header).addWidget(self._buttons)
        if self.map and is_map:
            self.map.show_page(page, self.editing)
        former = notebook.target_of(self._workspace, self._trail[-1]) if self._trail else None
        self.back_button.setVisible(former is not None)
        if former:
            back = tr("Back to the map “{name}”", name=named(former))
            self.back_button.set_words(excerpt(named(former), 18))
            set_name_and_hint(self.back_button, back, back)

    def _open_pin(self, page_id: str) -> None:
        self._trail.append(self.page_id)
        follow_link(self._context, page_id)
        if self.map and not self.map.isVisible():
            # The keyboard's place has gone with the map.
            self.back_button.setFocus()

    def _show_texts(self, page: Page) -> None:
        if page.category == "table" and not self.editing:
            from gui.notebook.random_table import less_listed_rows

            page = less_listed_rows(self._context, page)
        self.text.show_page(page, self.editing)
        self.gm_text.show_page(page, self.editing)
        # A random table's rows are secret, until they are moved to the players' text.
        is_secret = page.category == "table" and not (page.text or self.gm_text.isHidden())
        if is_secret and not self.text.isAncestorOf(QApplication.focusWidget() or self):
            self.text.hide()

    def _show_random_table(self, page: Page) -> None:
        is_table = page.category == "table"
        if is_table and self.random_table is None:
            from gui.notebook.random_table import RandomTablePart

            self.random_table = RandomTablePart(self._context)
            self._below.insertWidget(0, self.random_table)
        if self.random_table:
            self.random_table.setVisible(is_table)
            if is_table:
                self.random_table.show_page(page, self.editing)
                self._blank.hide()

    def _on_screen(self, page: Page) -> bool:
        campaign = self._workspace.find(CAMPAIGN, page.campaign) if page.campaign else None
        return page.known and campaign is not None and campaign.shown_page == page.id

    def _state(self, page: Page) -> DisplayText:
        if page.character:
            return (
                tr("Shared with {gm}", gm=self._workspace.game_of(page).gm)
                if page.shared
                else trc("page", "Private")
            )
        if not has_gm_side(self._workspace, page):
            return ""
        if self._on_screen(page):
            return tr("On the players’ screen")
        if page.category == "clue":
            return trc("clue", "found") if page.known else trc("clue", "not found yet")
        return tr("Players know this page") if page.known else tr("Hidden from the players")

    def _show_late_secrets(self, page: Page) -> bool:
        self._is_recap = bool(page.recap_sentences)
        if page.recap_sentences and self.late_secrets is None:
            self.late_secrets = LateSecretsNotice(self._context, self.setFocus)
            self._below.insertWidget(0, self.late_secrets)
        return self.late_secrets is not None and self.late_secrets.show_page(page)

    def _show_state(self, page: Page) -> None:
        held_back = self._show_late_secrets(page)
        state = tr("Held back from the players") if held_back else self._state(page)
        self.status.setText(str(join((notebook.CATEGORIES[page.category], state))))
        self._icon.name = PAGE_ICONS[page.category]
        self._icon.update()
        self.edit_button.icon_name = "check" if self.editing else "pencil"
        self.edit_button.set_words(trc("page", "Done") if self.editing else trc("page", "Edit"))
        self.picture_button.setVisible(self.editing)
        gm, for_gm = self._workspace.game_of(page).gm, has_gm_side(self._workspace, page)
        self.share_button.setVisible(page.character is not None)
        self.share_button.set_words(tr("Make private") if page.shared else tr("Share with {gm}", gm=gm))
        self.share_button.set_available("", tr("Your character’s file holds only the pages that you share."))
        self.take_back_button.setVisible(page.known and for_gm)
        shown = self._on_screen(page) and not held_back
        self.show_button.setVisible(for_gm)
        self.show_button.set_available(tr("Decide first about what has become secret.") if held_back else "")
        self.show_button.icon_name = "monitor-off" if shown else "monitor"
        self.show_button.set_words(tr("Take off the screen") if shown else tr("Show to players"))

    def _arrange(self) -> None:
        across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
        room = self.width() - 2 * (px(MARGIN) + _TITLE_INSET)
        self._header.setDirection(across if room >= self._buttons.sizeHint().width() + px(240) else down)
        beside = room >= px(_NARROW) and not self.text.isHidden()
        self._body.setDirection(across if beside else down)
        width = int(room * (0.25 if self.editing else 0.45)) if beside else room
        tallest = max(px(260), self.window().height() // 2 if beside or self.text.isHidden() else 0)
        self.picture.fit_within(QSize(max(px(40), width), tallest))

    def minimumSizeHint(self) -> QSize:
        # The picture follows the width, and must not hold it.
        return QSize(px(200), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _rename(self, name: str) -> None:
        if not self._context.attempt(lambda: roster.rename(self._workspace, PAGE, self.page_id, name)):
            self._refresh()

    def _show_or_clear(self) -> None:
        def act() -> None:
            page = self._workspace.get(PAGE, self.page_id)
            if page.campaign and self._on_screen(page):
                showing.clear_screen(self._workspace, page.campaign)
            elif may_show(self._context, self, page):
                showing.reveal(self._workspace, page.id)
                self._context.tell(tr("“{name}” is on the players’ screen.", name=named(page)), undoable=True)

        self._context.attempt(act)

    def _take_back(self) -> None:
        def act() -> None:
            showing.take_back(self._workspace, self.page_id)
            name = named(self._workspace.get(PAGE, self.page_id))
            self._context.tell(tr("The players no longer know “{name}”.", name=name), undoable=True)

        self._context.attempt(act)

    def _share_or_keep(self) -> None:
        def act() -> None:
            page = self._workspace.get(PAGE, self.page_id)
            page_editing.set_shared(self._workspace, page.id, not page.shared)

        self._context.attempt(act)

    def _fill_more(self, menu: QMenu) -> None:
        if not (self.take_back_button.isHidden() or self.take_back_button.isVisible()):
            add_item(menu, self.take_back_button.words, self._take_back)
        fill_filing(menu, self._context, self.page_id)
        menu.addSeparator()
        self._fill_commands(menu)

    def _fill_picture(self, menu: QMenu) -> None:
        from gui.notebook.picture import fill_picture_menu

        fill_picture_menu(menu, self._context, self, self.page_id)

    def _picture_clicked(self) -> None:
        pop_up(self, self._fill_picture, self.picture.mapToGlobal(self.picture.rect().center()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        from gui.notebook.picture import holds_picture, use_data

        copied = (
            QApplication.clipboard().mimeData() if event.matches(QKeySequence.StandardKey.Paste) else None
        )
        if copied and holds_picture(copied):
            use_data(self._context, self.page_id, copied)
        elif event.key() == Qt.Key.Key_Escape and self.editing:
            self.set_editing(False)
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        from gui.notebook.picture import holds_picture

        event.setAccepted(holds_picture(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        from gui.notebook.picture import use_data

        # Never a move, after which a file manager would delete the file.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        use_data(self._context, self.page_id, event.mimeData())
