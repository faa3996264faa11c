"""A character whose creation is not over: the step where the guide was left, and the offer to resume it."""

from core.model.documents import AnyCharacter
from core.model.text import tr
from core.play.roster import unfinished
from gui.context import Context
from gui.widgets.buttons import Button
from gui.widgets.frames import Frame
from gui.widgets.labels import Label
from gui.widgets.layouts import row


def step_reached(context: Context, character_id: str) -> int | None:
    step = str(context.settings.value(f"guide/{character_id}", ""))
    return int(step) if step.isdecimal() else None


def remember_step(context: Context, character_id: str, step: int) -> None:
    context.settings.setValue(f"guide/{character_id}", step)


def forget_step(context: Context, character_id: str) -> None:
    context.settings.remove(f"guide/{character_id}")


def in_creation(context: Context, character: AnyCharacter) -> bool:
    guide_was_left = step_reached(context, character.id) is not None
    return unfinished.in_creation(context.workspace.game_of(character), character, guide_was_left)


class ResumeOffer(Frame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._character_id = ""
        words = Label(tr("The guide explains each choice, and has ideas."), wrap=True)
        resume = Button(tr("Resume the guide"), lambda: context.guide_asked.emit(self._character_id))
        self._finish = Button(tr("Finish creation"), self._finish_creation)
        self.setLayout(row((words, 1), resume, self._finish, margin=10))

    def show_character(self, character: AnyCharacter) -> None:
        self._character_id = character.id
        self.setVisible(in_creation(self._context, character))
        if not self.isHidden():
            self._finish.setHidden(unfinished.offers_to_finish(self._context.workspace.game_of(character)))

    def _finish_creation(self) -> None:
        from core.play.roster.creation import Creation

        if self._context.attempt(Creation(self._context.workspace, self._character_id).finish):
            forget_step(self._context, self._character_id)
            self.hide()
