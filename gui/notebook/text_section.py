"""One of a page's two texts, or a campaign's notes, to read or to edit."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent, QPen
from PySide6.QtWidgets import QLayout, QWidget

from core.model.documents import Page
from core.model.kinds import CAMPAIGN, PAGE
from core.model.text import DisplayText, excerpt, join, say, tr
from core.play.notebook import notebook, outlines, page_editing
from core.play.notebook.page_editing import OTHER_TEXT, TEXTS, TextName
from core.play.roster.players_copy import has_gm_side
from core.play.table import showing
from core.public.pages import previewed_text
from gui.context import Context
from gui.notebook.following import follow_link
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.icons import Icon
from gui.widgets.labels import Label, caption, small
from gui.widgets.layouts import column, row
from gui.widgets.markdown.view import MarkdownView

if TYPE_CHECKING:
    from gui.notebook.editor import MarkdownEditor

_TEXT_SIZE, _READABLE_WIDTH = theme.BODY + 1, 680
_HINTS = {
    "text": tr("What they notice, or what you read aloud. They see it once you show the page."),
    "gm_text": tr("What is really going on. Type [[ to link to a clue, a person or a place."),
}


def side_heading(name: TextName) -> QLayout:
    return row(Icon("eye" if name == "text" else "eye-off", 14), (caption(TEXTS[name]), 1), gap=6)


class TextSection(QWidget):
    def __init__(self, context: Context, name: TextName) -> None:
        super().__init__()
        self._context = context
        self._name: TextName = name
        self._page_id = ""
        self._committing = False
        self.view = MarkdownView(font=theme.font(_TEXT_SIZE))
        self.view.setMaximumWidth(px(_READABLE_WIDTH))
        self.view.followed.connect(lambda document_id: follow_link(context, document_id))
        self.view.toggle_box = self._toggle_box
        # Made when first needed, with its toolbar.
        self.editor: MarkdownEditor | None = None
        self._links_note: Label | None = None
        # An outline's, until the GM has answered them.
        self.questions = Label(ink="muted", font=theme.font(_TEXT_SIZE), wrap=True)
        self._column = column(self.questions, self.view, gap=6, margin=theme.PADDING * (name == "gm_text"))
        if name == "gm_text":
            self._column.insertLayout(0, side_heading(name))
        self.setLayout(self._column)

    def show_page(self, page: Page, editing: bool) -> None:
        is_notes = page.id == page.campaign
        for_gm = has_gm_side(self._context.workspace, page) and not is_notes
        stored = getattr(page, self._name)
        label = page.name if is_notes else TEXTS[self._name] if for_gm else tr("Text")
        afresh, self._page_id = page.id != self._page_id or not self.view.isHidden(), page.id
        asked = (
            outlines.questions(self._context.workspace, page) if for_gm and self._name == "gm_text" else ""
        )
        if is_notes and not stored.strip():
            asked = say(
                "Click here to write what you must not forget. Type [\u00a0] to start a list to tick."
            )
        self.setVisible(
            is_notes or bool(stored.strip() or asked) or (editing and (self._name == "text" or for_gm))
        )
        # An empty editor shows them itself. Above one, they stay while it is typed in.
        if afresh or not editing:
            self.questions.tell(asked if stored.strip() or not editing else "")
        self.view.setVisible(not editing)
        self.view.setAccessibleName(str(label))
        if editing and self.editor is None:
            self._add_editor()
        if self.editor:
            self.editor.setVisible(editing)
            self.toolbar.setVisible(editing)
            self.toolbar.move_button.setVisible(for_gm)
        if self.editor and self._committing:
            self.editor.note_stored(stored)
        elif self.editor and editing:
            self.editor.setAccessibleName(str(label))
            hint = _HINTS[self._name] if for_gm else say("Type [[ to link to another page.")
            self.editor.table_title = page.name if page.category == "table" else None
            hint = tr("One result on each line.") if page.category == "table" else hint
            self.editor.setPlaceholderText(str(hint if is_notes else asked or hint))
            self.editor.show_markdown(
                stored, notebook.shown_text(self._context.workspace, page, stored), afresh
            )
            self.toolbar.refresh()
        elif for_gm and self._name == "text":
            self.view.show_markdown(previewed_text(self._context.workspace, page))
        else:
            self.view.show_markdown(notebook.shown_text(self._context.workspace, page, stored))
        if self._name == "text":
            self._tell_of_links(page, for_gm)

    def _tell_of_links(self, page: Page, for_gm: bool) -> None:
        """What players read in place of the links to what they do not know."""
        workspace = self._context.workspace
        renamed = showing.former_names(workspace, page) if for_gm else []
        notes: list[DisplayText] = [
            tr(
                "Players read “{former}” until they know “{name}”.",
                former=excerpt(former, 60),
                name=excerpt(name, 60),
            )
            for former, name in renamed
        ]
        if for_gm and page.known and (titles := showing.titles_given_away(workspace, page)):
            names = excerpt(", ".join(titles), 300)
            notes.append(tr("Named in this text, though hidden from the players: {names}", names=names))
        if notes and self._links_note is None:
            self._links_note = small()
            self._rename_button = Button(tr("Let them read the new names"), self._use_new_names, "small")
            self._column.addWidget(self._links_note)
            self._column.addWidget(self._rename_button, alignment=Qt.AlignmentFlag.AlignLeft)
        if self._links_note:
            self._links_note.tell(join(notes, "\n"))
            self._rename_button.setVisible(bool(renamed))

    def _use_new_names(self) -> None:
        commit_typing()
        self._context.attempt(lambda: page_editing.use_current_names(self._context.workspace, self._page_id))

    def _add_editor(self) -> None:
        from gui.notebook.editor import MarkdownEditor
        from gui.notebook.link_picker import LinkPicker
        from gui.notebook.toolbar import Toolbar

        self.editor = MarkdownEditor(self._commit)
        self.editor.setFont(self.view.font())
        self.editor.picture_given.connect(self._use_picture)
        self.editor.move_asked.connect(lambda: self._context.attempt(self._move_words))
        self.editor.box_toggled.connect(self._toggle_box)
        self.picker = LinkPicker(self._context, self.editor, lambda: self._page_id)
        self.toolbar = Toolbar(self.editor, self.picker.start, TEXTS[OTHER_TEXT[self._name]])
        for widget in (self.editor, self.toolbar):
            self._column.insertWidget(self._column.indexOf(self.view) + 1, widget)

    def _commit(self, markdown: str) -> None:
        def write() -> None:
            self._committing = True
            try:
                page_editing.write_text(self._context.workspace, self._page_id, self._name, markdown)
            finally:
                self._committing = False

        if any(self._context.workspace.find(kind, self._page_id) for kind in (CAMPAIGN, PAGE)):
            self._context.attempt(write)

    def _toggle_box(self, number: int) -> None:
        workspace = self._context.workspace
        self._context.attempt(lambda: page_editing.toggle_box(workspace, self._page_id, self._name, number))

    def _move_words(self) -> None:
        workspace = self._context.workspace
        if self.editor and self.toolbar.move_button.isVisible():
            commit_typing()
            page_editing.move_words(workspace, self._page_id, self._name, *self.editor.split_at_selection())
            self.editor.setFocus()
            moved = tr("Moved to the end of “{text}”.", text=TEXTS[OTHER_TEXT[self._name]])
            self._context.tell(moved, undoable=True)

    def _use_picture(self, data: QMimeData) -> None:
        from gui.notebook.picture import use_data

        if self._context.workspace.find(PAGE, self._page_id):
            use_data(self._context, self._page_id, data)
        else:
            self._context.warn(tr("A picture goes on a page of its own. Link to it from here with [[."))

    def paintEvent(self, event: QPaintEvent) -> None:
        """The GM's text is set apart, so that it is never read aloud by mistake."""
        if self._name == "gm_text":
            colours, area = theme.colours(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            with painting.painting(self) as painter:
                painting.use(painter, colours.page, None)
                painter.setPen(QPen(QColor(colours.edge), 1, Qt.PenStyle.DashLine))
                painter.drawRoundedRect(area, px(theme.CARD_RADIUS), px(theme.CARD_RADIUS))
