"""A page of a notebook or a diary, whole: it follows the workspace by itself."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QMenu, QWidget

from core.model.documents import Page
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, ENTRY, PAGE
from core.model.text import DisplayText, join, say, tr, trc
from core.play.notebook import notebook, page_editing
from core.play.roster import roster
from core.play.roster.players_copy import has_gm_side
from core.play.roster.roster import named
from core.play.table import showing
from core.workspace import ChangeNotice
from gui.context import Context
from gui.notebook.game_part import GamePart
from gui.notebook.giving_away import may_show
from gui.notebook.late_secrets import LateSecretsNotice
from gui.notebook.linked import LinkedPages
from gui.notebook.menus import fill_filing
from gui.notebook.spoken_focus import enter_text
from gui.notebook.text_section import TextSection
from gui.style import theme
from gui.style.theme import px
from gui.widgets import screen_reader
from gui.widgets.buttons import Button, menu_button, pop_up
from gui.widgets.editing.inputs import LineEdit, commit_typing
from gui.widgets.frames import Frame
from gui.widgets.labels import Label, caption, set_name_and_hint
from gui.widgets.layouts import STRETCH, Flow, column, framed, row
from gui.widgets.pictures.picture_view import PictureView

# Below this width, the picture stands above the text.
_NARROW = 520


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
        self.status.setContentsMargins(5, 0, 0, 0)
        self.title = LineEdit(self._rename, flat=True)
        self.title.setFont(theme.font(18, bold=True))
        self.title.setAccessibleName(say("Title"))
        self.title.setPlaceholderText(say("Title"))
        self.title.returnPressed.connect(self._focus_text)
        self.picture = PictureView()
        set_name_and_hint(self.picture, tr("Picture"))
        self.picture.clicked.connect(self._picture_clicked)
        self.text, self.gm_text = TextSection(context, "text"), TextSection(context, "gm_text")
        self._blank = Label(tr("Nothing is written here yet."), "muted")
        self.game_part = GamePart(context)
        self.linked = LinkedPages(context)

        self._buttons = framed(self._make_buttons())
        self._header = row((column(self.status, self.title, gap=0), 1), self._buttons)
        # Players see the picture too, so it stands under their heading, and the GM's text below.
        self._players_caption = caption(page_editing.TEXTS["text"])
        self._body = row(self.picture, (column(self.text, self._blank, STRETCH, gap=10), 1), gap=14)
        self._body.setAlignment(self.picture, Qt.AlignmentFlag.AlignTop)
        players_side = column(self._players_caption, self._body, gap=4)
        # Made for the first recap that is opened.
        self.late_secrets: LateSecretsNotice | None = None
        self._below = below = column(self.game_part, players_side, self.gm_text, self.linked, gap=10)
        below.setContentsMargins(5, 0, 5, 0)
        self.setLayout(column(self._header, below, STRETCH, gap=8, margin=10))
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        context.changed.connect(self._changed)
        context.editing_asked.connect(self._edit_if_shown)

    def _make_buttons(self) -> Flow:
        self.more_button = menu_button(trc("page", "More"), self._fill_more, "quiet")
        self.picture_button = menu_button(tr("Picture"), self._fill_picture)
        self.edit_button = Button("", lambda: self.set_editing(not self.editing))
        self.take_back_button = Button(trc("page", "Take back"), self._take_back)
        self.take_back_button.set_available("", tr("The players no longer know this page."))
        self.show_button = Button("", self._show_or_clear, "primary")
        self.share_button = Button("", self._share_or_keep)
        flow = Flow(gap=6)
        for button in (
            self.more_button,
            self.picture_button,
            self.edit_button,
            self.take_back_button,
            self.show_button,
            self.share_button,
        ):
            flow.addWidget(button)
        return flow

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
        if self.editing and self.text.editor:
            enter_text(self.text.editor)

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
        self.picture.show_picture(page.picture, self._context.stored_picture)
        self.picture.setVisible(self.picture.readable)
        self.text.show_page(page, self.editing)
        self.gm_text.show_page(page, self.editing)
        shows_something = self.picture.readable or not self.text.isHidden()
        self._players_caption.setVisible(shows_something and has_gm_side(self._workspace, page))
        wordless = self.text.isHidden() and self.gm_text.isHidden()
        self._blank.setVisible(wordless and not (page.picture or self._pages_under(page)))
        self.game_part.show_page(page, self.editing)
        self.linked.show_page(page)
        self._arrange()

    def _on_screen(self, page: Page) -> bool:
        campaign = self._workspace.find(CAMPAIGN, page.campaign) if page.campaign else None
        return page.known and campaign is not None and campaign.shown_page == page.id

    def _state(self, page: Page) -> DisplayText:
        if page.character:
            return tr("Shared with the GM") if page.shared else trc("page", "Private")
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
        self.show_button.set_available(tr("Decide first about what has become secret.") if held_back else "")
        self.edit_button.set_words(trc("page", "Done") if self.editing else trc("page", "Edit"))
        self.picture_button.setVisible(self.editing)
        self.share_button.setVisible(page.character is not None)
        self.share_button.set_words(tr("Make private") if page.shared else tr("Share with the GM"))
        self.share_button.set_available("", tr("Your character’s file holds only the pages that you share."))
        self.take_back_button.setVisible(page.known and has_gm_side(self._workspace, page))
        self.show_button.setVisible(has_gm_side(self._workspace, page))
        self.show_button.set_words(
            tr("Take off the screen") if self._on_screen(page) and not held_back else tr("Show to players")
        )

    def _arrange(self) -> None:
        across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
        room = self.width() - px(30)
        self._header.setDirection(across if room >= self._buttons.sizeHint().width() + px(240) else down)
        beside = room >= px(_NARROW) and not self.text.isHidden()
        self._body.setDirection(across if beside else down)
        width = room // (4 if self.editing else 3) if beside else room
        self.picture.fit_within(QSize(max(px(40), width), width * 4 // 3 if beside else px(260)))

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
