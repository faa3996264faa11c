"""The campaign's notes, which the main area shows while no other page of the notebook is open."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QTextCursor
from PySide6.QtWidgets import QWidget

from core.model.markdown.campaign_notes import notes_page
from core.model.text import tr, trc
from gui.context import Context
from gui.notebook.menus import new_page
from gui.notebook.spoken_focus import enter_text
from gui.notebook.text_section import TextSection
from gui.style import theme
from gui.style.theme import MARGIN, PADDING
from gui.widgets.buttons import Button
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.labels import Label
from gui.widgets.layouts import STRETCH, column, framed, row


class NotesCard(QWidget):
    """It is taller than its text. A click on the rest of it goes on from the text's end."""

    def __init__(self, context: Context, campaign_id: str) -> None:
        """Its `edit_button` is for the caller to place."""
        super().__init__()
        self._workspace, self._campaign_id = context.workspace, campaign_id
        self.editing = False
        self.text = TextSection(context, "gm_text")
        self.edit_button = Button("", lambda: self.set_editing(not self.editing), "quiet")
        advice = tr("Places, people and clues go in the notebook, chapter by chapter.")
        start = Button(
            tr("Prepare a chapter"), lambda: new_page(context, campaign_id, "chapter"), icon="book-open"
        )
        self._first_chapter = framed(row((Label(advice, "muted", wrap=True), 1), start))
        title = Label(tr("Campaign notes"), font=theme.title_font(theme.TITLE), wrap=True)
        self.setLayout(column(self._first_chapter, title, self.text, STRETCH, gap=PADDING, margin=MARGIN))

    def refresh(self) -> None:
        campaign = self._workspace.campaign(self._campaign_id)
        self._first_chapter.setVisible(not (campaign.for_players or self._workspace.has_pages(campaign.id)))
        self.edit_button.icon_name = "check" if self.editing else "pencil"
        self.edit_button.set_words(trc("page", "Done") if self.editing else trc("page", "Edit"))
        self.text.show_page(notes_page(campaign), self.editing)

    def set_editing(self, editing: bool) -> None:
        commit_typing()
        self.editing = editing
        self.edit_button.setFocus()
        self.refresh()
        if editing and self.text.editor:
            enter_text(self.text.editor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.text.view.markdown and event.position().y() < self.text.geometry().bottom():
            return
        self.set_editing(True)
        if self.text.editor:
            self.text.editor.moveCursor(QTextCursor.MoveOperation.End)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.editing:
            self.set_editing(False)
        else:
            super().keyPressEvent(event)
