"""Asks a finished character about those who joined the campaign later."""

from core.model.documents import AnyCharacter
from core.model.text import excerpt, join, tr
from core.play.roster.newcomers import unmet
from gui.context import Context
from gui.sheet import unfinished
from gui.widgets.buttons import Button
from gui.widgets.frames import Frame
from gui.widgets.labels import Label
from gui.widgets.layouts import row


class NewcomersOffer(Frame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._character_id = ""
        self._names = ""
        self.question = Label(wrap=True)
        self.answer = Button(tr("Answer…"), lambda: context.attempt(self._open_guide))
        self.decline = Button(tr("No, thanks"), self._decline)
        self.setLayout(row((self.question, 1), self.answer, self.decline, margin=10))

    @property
    def _declined_key(self) -> str:
        """Holds the names that were declined, so that the next newcomer brings the offer back."""
        return f"newcomers/{self._character_id}"

    def show_character(self, character: AnyCharacter) -> None:
        context = self._context
        self._character_id = character.id
        names = () if unfinished.in_creation(context, character) else unmet(context.workspace, character)
        self._names = "\n".join(names)
        listed = join((excerpt(name, 30) for name in names), ", ")
        self.question.tell(tr("Your relationships say nothing yet of {names}.", names=listed))
        declined = str(context.settings.value(self._declined_key, "")) == self._names
        self.setVisible(bool(names) and not declined)

    def _open_guide(self) -> None:
        from core.play.roster.creation import Creation

        step = Creation(self._context.workspace, self._character_id).first_open_step()
        unfinished.remember_step(self._context, self._character_id, step)
        self._context.guide_asked.emit(self._character_id)

    def _decline(self) -> None:
        self._context.settings.setValue(self._declined_key, self._names)
        self.hide()
