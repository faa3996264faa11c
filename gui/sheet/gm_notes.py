"""The GM's notes on a character who has no campaign, and so no card at a table to show them."""

from core.model.documents import AnyCharacter
from core.model.forms.fields import TextBox
from core.model.kinds import CHARACTER
from core.model.text import tr
from gui.context import Context
from gui.form.view import FormView
from gui.sheet.edits import edit_document
from gui.widgets.buttons import Button
from gui.widgets.frames import Frame
from gui.widgets.labels import Label
from gui.widgets.layouts import column, row


class GmNotes(Frame):
    """Folded until asked for, since the player may be the one who is looking."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._character_id = ""
        self._unfolded = False
        self._switch = Button("", self._fold_or_unfold)
        self.form = FormView(
            lambda field, value: edit_document(context, CHARACTER, self._character_id, field, value)
        )
        self._words = Label(wrap=True)
        self.setLayout(column(row((self._words, 1), self._switch), self.form, margin=10))

    def show_character(self, character: AnyCharacter) -> None:
        self._unfolded = self._unfolded and character.id == self._character_id
        self._character_id = character.id
        gm = self._context.workspace.game_of(character).gm
        title = tr("Notes for {gm}", gm=gm)
        self._words.tell(tr("This character has notes meant for {gm} alone.", gm=gm))
        notes = TextBox(path=("gm_notes",), label=title, bare=True, value=character.gm_notes, lines=3)
        self.form.show_parts((notes,) if self._unfolded else ())
        self.form.setVisible(self._unfolded)
        self._switch.set_words(tr("Hide the notes") if self._unfolded else tr("Read the notes"))
        self.setVisible(character.campaign is None and (self._unfolded or bool(character.gm_notes)))

    def _fold_or_unfold(self) -> None:
        self._unfolded = not self._unfolded
        self.show_character(self._context.workspace.character(self._character_id))
