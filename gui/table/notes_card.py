"""The campaign's notes, which the main area shows while no page of the notebook is open."""

from functools import partial

from PySide6.QtGui import QMouseEvent, QTextCursor
from PySide6.QtWidgets import QWidget

from core.model.forms.fields import TextBox
from core.model.kinds import CAMPAIGN
from core.model.text import tr
from gui.context import Context
from gui.form.view import FormView
from gui.notebook.menus import new_page
from gui.sheet.edits import edit_document
from gui.style.theme import PADDING
from gui.widgets.buttons import Button
from gui.widgets.editing.inputs import TextArea
from gui.widgets.labels import Label
from gui.widgets.layouts import STRETCH, column, framed, row


class NotesCard(QWidget):
    """It is taller than its text. A click on the rest of it goes on from the text's end."""

    def __init__(self, context: Context, campaign_id: str) -> None:
        super().__init__()
        self._workspace, self._campaign_id = context.workspace, campaign_id
        self.form = FormView(partial(edit_document, context, CAMPAIGN, campaign_id))
        advice = tr("Places, people and clues go in the notebook, chapter by chapter.")
        start = Button(
            tr("Prepare a chapter"), lambda: new_page(context, campaign_id, "chapter"), icon="book-open"
        )
        self._first_chapter = framed(row((Label(advice, "muted", wrap=True), 1), start))
        self.setLayout(column(self._first_chapter, self.form, STRETCH, margin=PADDING))

    def refresh(self) -> None:
        campaign = self._workspace.campaign(self._campaign_id)
        self._first_chapter.setVisible(not (campaign.for_players or self._workspace.has_pages(campaign.id)))
        notes = TextBox(
            path=("notes",),
            label=tr("Campaign notes"),
            value=campaign.notes,
            lines=6,
            hint=tr("For your eyes only"),
        )
        self.form.show_parts((notes,))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if area := self.findChild(TextArea):
            area.moveCursor(QTextCursor.MoveOperation.End)
            area.setFocus()
