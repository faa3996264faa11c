"""What finishing the roll will do, ticked, and open to change."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame

from core.fields import Choice, Field, Group, TextBox, Toggle
from core.roll import Consequence, Decision
from core.text import tr
from gui.form.view import FormView
from gui.widgets.labels import caption
from gui.widgets.layouts import column


def _lines(consequence: Consequence, decision: Decision) -> tuple[Field, ...]:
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
    return Group(path=(key,), label=label, fields=(ticked, choice)), words


class ConsequenceList(QFrame):
    def __init__(self, decide: Callable[[str, Decision], object]) -> None:
        super().__init__()
        self.setObjectName("card")
        self._decide = decide
        self._decisions: dict[str, Decision] = {}
        self.form = FormView(self._edit, boxed=True)
        self.setLayout(column(caption(tr("When you finish")), self.form, gap=4, margin=11))

    def show_consequences(self, consequences: Sequence[tuple[Consequence, Decision]]) -> None:
        self._decisions = {consequence.id: decision for consequence, decision in consequences}
        self.form.describe([line for pair in consequences for line in _lines(*pair)])
        self.setVisible(bool(consequences))

    def _edit(self, field: Field, value: Any) -> bool:
        key, part = map(str, field.path)
        self._decide(key, replace(self._decisions[key], **{part: value}))
        return True
