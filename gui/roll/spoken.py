"""An open roll as a screen reader says it: the outcome, the dice, and then what can be done."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.model.text import DisplayText, join, percent, tr
from core.play.rolls.active_roll import ActiveRoll
from core.rules.roll import RollDisplay, Step
from gui.roll.display import RollDisplayView
from gui.roll.steps import key_name
from gui.widgets import screen_reader


def _sequel(rolling: ActiveRoll, steps: Sequence[Step]) -> DisplayText:
    def keyed(step: Step) -> DisplayText:
        key = tr("Enter") if step.primary else key_name(rolling.rules.step_keys.get(step.id))
        return join((step.label, f"({key})" if key else ""), " ")

    possible = join((keyed(step) for step in steps if not step.unavailable), ", ")
    ending = join((one.label for one, decision in rolling.consequences() if decision.ticked), ", ")
    parts = ((tr("You can still"), possible), (tr("When you finish"), ending))
    return join((tr("{field}: {change}", field=title, change=words) for title, words in parts if words), ". ")


def show_as_it_stands(
    stage: RollDisplayView, rolling: ActiveRoll, display: RollDisplay, steps: Sequence[Step]
) -> None:
    """A failure that a step could still mend is one "for now"."""
    hopeful = display.tone == "bad" and any(step.chance and not step.unavailable for step in steps)
    spoken = rolling.entry is not None and screen_reader.listening()
    if (step := next((one for one in steps if one.primary), None)) and step.chance is not None:
        # Until the last throw, the place of the outcome tells its chance, and what throwing will cost.
        ahead = join((join((percent(step.chance), step.chance_of), " "), step.cost))
        display = replace(display, story=join((ahead, display.story), "\n"))
    stage.show_roll(display, hopeful, _sequel(rolling, steps) if spoken else "")
