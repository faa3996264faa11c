"""What finishing the roll will do, ticked, and open to change."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from core.model.forms.fields import Choice, Field, FieldValue, Group, Note, Option, TextBox, Toggle
from core.model.log.rolls import Decision
from core.model.text import join, tr
from core.rules.game import AnyConsequence
from gui.roll.blocks import Picks
from gui.roll.board import SPACINGS, Board

_HEADING = Group(path=("", "heading"), label=tr("When you finish"), bare=False, fields=())
_ADVICE = tr("No doubt, or nothing at stake? No roll.")


def _picks(one: AnyConsequence, decision: Decision) -> Picks:
    spent = "" if one.chips else tr("{filled} of {size}", filled=len(decision.picks), size=one.budget)
    return Picks(
        path=(one.id, "picks"),
        label=one.label,
        caption=join((one.label, spent)),
        hint=one.note,
        value=decision.picks,
        options=tuple(
            Option(offer.id, offer.label, join((offer.hint, one.note), " ")) for offer in one.offers
        ),
        limits={offer.id: offer.most for offer in one.offers},
    )


def _fields(one: AnyConsequence, decision: Decision) -> Iterator[Field]:
    """Where it has choices, picking one ticks it, and a second click unticks it."""
    key, label = one.id, one.label
    if one.offers:
        yield _picks(one, decision)
    elif one.choices:
        chosen = decision.choice if decision.ticked else ""
        yield Choice(
            path=(key, "choice"), label=label, value=chosen, options=one.choices, optional=not one.required
        )
    elif not one.required:
        yield Toggle(path=(key, "ticked"), label=label, bare=True, value=decision.ticked)
    elif not one.prompt:
        yield Note(path=(key, "label"), label=label, bare=True, value=label, strong=True)
    if one.prompt and decision.ticked:
        # Ticked later, it may lie far from its tile, so it says what it is about.
        hint = one.prompt if one.default.ticked else f"{label}…"
        name = label if one.required else one.prompt
        yield TextBox(path=(key, "words"), label=name, hint=hint, bare=not one.required, value=decision.words)


class ConsequenceList(Board):
    def __init__(self, decide: Callable[[str, Decision], object]) -> None:
        super().__init__(self._decided, SPACINGS[2:3])
        self._decide = decide
        self._decisions: dict[str, Decision] = {}

    def show_consequences(
        self, consequences: Sequence[tuple[AnyConsequence, Decision]], thrown: bool
    ) -> None:
        self._decisions = {consequence.id: decision for consequence, decision in consequences}
        fields = [field for pair in consequences for field in _fields(*pair)]
        if ticks := [index for index, field in enumerate(fields) if isinstance(field, Toggle)]:
            fields.insert(ticks[0], _HEADING)
        advice = Note(path=("", "advice"), label=_ADVICE, bare=True, value=_ADVICE)
        self.show_fields(fields if thrown else [advice])

    def _decided(self, field: Field, value: FieldValue) -> None:
        key, part = map(str, field.path)
        # Words that were being typed can arrive after their consequence has gone.
        if key not in self._decisions:
            return
        changes: dict[str, FieldValue] = {part: value}
        if isinstance(field, Choice) and field.optional:
            changes = {"ticked": True, "choice": value} if value else {"ticked": False}
        self._decide(key, replace(self._decisions[key], **changes))
