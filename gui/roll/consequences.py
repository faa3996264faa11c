"""What finishing the roll will do, ticked, and open to change."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from core.model.forms.fields import Choice, Field, FieldValue, Group, Note, TextBox, Toggle
from core.model.log.rolls import Decision
from core.model.text import tr
from core.rules.game import AnyConsequence
from gui.form.view import FormView
from gui.roll.offers import OfferList
from gui.widgets.frames import Frame
from gui.widgets.labels import caption
from gui.widgets.layouts import column, discard, place

# In characters: past it, the choice goes under its tick box.
_ONE_LINE = 40


def _lines(consequence: AnyConsequence, decision: Decision) -> tuple[Field, ...]:
    key, label = consequence.id, consequence.label
    ticked: Field = Toggle(path=(key, "ticked"), label=label, value=decision.ticked)
    if consequence.required:
        ticked = Note(path=(key, "label"), label=label, bare=True, value=label, strong=True)
        if not consequence.choices and not consequence.prompt:
            return (ticked,)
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
        self.offers: dict[str, OfferList] = {}
        self._offers = column(gap=9)
        self._heading = caption(tr("When you finish"))
        self.setLayout(column(self._offers, column(self._heading, self.form, gap=4), gap=9, margin=11))

    def show_consequences(self, consequences: Sequence[tuple[AnyConsequence, Decision]]) -> None:
        self._decisions = {consequence.id: decision for consequence, decision in consequences}
        self._show_offers([consequence for consequence, _ in consequences if consequence.offers])
        lines = [line for pair in consequences if not pair[0].offers for line in _lines(*pair)]
        self.form.show_parts(lines)
        self.form.setVisible(bool(lines))
        self._heading.setVisible(bool(lines))
        self.setVisible(bool(consequences))

    def _show_offers(self, consequences: Sequence[AnyConsequence]) -> None:
        """A list stays as long as its offers do, and so keeps the keyboard."""
        before, self.offers = self.offers, {}
        for one in consequences:
            kept = one.id in before and before[one.id].offers == one.offers
            self.offers[one.id] = before.pop(one.id) if kept else OfferList(one, partial(self._pick, one.id))
            self.offers[one.id].show_picks(one, self._decisions[one.id].picks)
        for stale in before.values():
            discard(stale)
        place(self._offers, list(self.offers.values()))

    def _pick(self, key: str, picks: tuple[str, ...]) -> None:
        # A count that was being typed can arrive after its list has gone.
        if key in self._decisions:
            self._decide(key, replace(self._decisions[key], picks=picks))

    def _edit(self, field: Field, value: FieldValue) -> bool:
        key, part = map(str, field.path)
        self._decide(key, replace(self._decisions[key], **{part: value}))
        return True
