"""What finishing the roll will do, ticked, and open to change."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from core.model.fields import Choice, Field, FieldValue, Group, TextBox, Toggle
from core.model.rolls import Decision
from core.model.text import tr
from core.rules.game import AnyConsequence
from gui.form.view import FormView
from gui.widgets.frames import Frame
from gui.widgets.labels import caption
from gui.widgets.layouts import column

# In characters: past it, the choice goes under its tick box.
_ONE_LINE = 40


def _lines(consequence: AnyConsequence, decision: Decision) -> tuple[Field, ...]:
    key, label = consequence.id, consequence.label
    ticked = Toggle(path=(key, "ticked"), label=label, value=decision.ticked)
    choice = Choice(
        path=(key, "choice"),
        label=label,
        bare=True,
        value=decision.choice,
        options=consequence.choices,
        hidden=not (consequence.choices and decision.ticked),
    )
    words = TextBox(
        path=(key, "words"),
        label=consequence.prompt,
        bare=True,
        value=decision.words,
        hidden=not (consequence.prompt and decision.ticked),
    )
    longest = max((len(str(option.label)) for option in consequence.choices), default=0)
    if longest and len(str(label)) + longest > _ONE_LINE:
        return Group(path=(key,), label=label, fields=(ticked,)), choice, words
    return Group(path=(key,), label=label, fields=(ticked, choice)), words


class ConsequenceList(Frame):
    def __init__(self, decide: Callable[[str, Decision], object]) -> None:
        super().__init__()
        self._decide = decide
        self._decisions: dict[str, Decision] = {}
        self.form = FormView(self._edit, boxed=True)
        self.setLayout(column(caption(tr("When you finish")), self.form, gap=4, margin=11))

    def show_consequences(self, consequences: Sequence[tuple[AnyConsequence, Decision]]) -> None:
        self._decisions = {consequence.id: decision for consequence, decision in consequences}
        self.form.show_parts([line for pair in consequences for line in _lines(*pair)])
        self.setVisible(bool(consequences))

    def _edit(self, field: Field, value: FieldValue) -> bool:
        key, part = map(str, field.path)
        self._decide(key, replace(self._decisions[key], **{part: value}))
        return True
