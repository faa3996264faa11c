"""A character whose creation is not over: the step where the guide was left, and the offer to resume it."""

from core.games import Games
from core.model.documents import AnyCharacter
from core.model.forms.fields import Section
from core.model.text import tr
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
    """The sheet says so, in a game where it can. In any other, a guide that was left does."""
    if character.npc:
        return False
    says_so = context.workspace.game_of(character).in_creation
    return says_so(character.sheet) if says_so else step_reached(context, character.id) is not None


def sections_of(games: Games, character: AnyCharacter) -> tuple[Section, ...]:
    """An NPC is held to no creation rule, and so gets no advice."""
    sections = games.of(character).sheet_sections(character.sheet)
    return tuple(one for one in sections if not (character.npc and one.id == "creation"))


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
            # A sheet with advice of its own has that button there.
            actions = self._context.workspace.game_of(character).actions
            self._finish.setVisible(all(one.id != "finish_creation" for one in actions))

    def _finish_creation(self) -> None:
        from core.play.roster.creation import Creation

        if self._context.attempt(Creation(self._context.workspace, self._character_id).finish):
            forget_step(self._context, self._character_id)
            self.hide()
