"""A roll in progress, and the values in which a game tells what it shows and what can come next."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, Literal

from msgspec import Struct
from msgspec.structs import replace

from core.model.definition import Words
from core.model.documents import S, T
from core.model.errors import Refusal
from core.model.forms.answers import Preset
from core.model.forms.fields import Option
from core.model.log.rolls import Decision, O, P, Roll, TakenStep, Thrown
from core.model.text import DisplayText, join, tr
from core.rules.table import Table

if TYPE_CHECKING:
    from fractions import Fraction

    from core.rules.dice import Dice

_ENDS_IN_NUMBER = re.compile(r"\d[\s.,…]*$")

Tone = Literal["open", "plain", "great", "good", "mixed", "bad", "dire"]
# For plain text. The window draws its own.
TONE_SIGNS: dict[Tone, str] = {
    "open": "",
    "plain": "",
    "great": "★",
    "good": "✓",
    "mixed": "◐",
    "bad": "✕",
    "dire": "‼",
}


class Step(Struct, frozen=True, kw_only=True):
    """Something that can happen next, or why it cannot."""

    id: str
    label: DisplayText
    dice: tuple["Dice", ...] = ()
    cost: DisplayText = ""
    # What the step can be hoped to do, and its chance.
    chance: "Fraction | None" = None
    chance_of: DisplayText = tr("to succeed")
    unavailable: DisplayText = ""
    # One of these must be picked first, as the condition taken to push.
    choices: tuple[Option, ...] = ()
    # To be confirmed before the step is taken.
    warning: DisplayText = ""
    # What Enter does. A roll with an outcome has none.
    primary: bool = False
    # Earlier faces call for it, as when a die explodes: a correction that changes them can drop it.
    automatic: bool = False
    # What the step is for.
    hint: DisplayText = ""


class StepKey(Struct, frozen=True):
    """With Alt, the letter takes the step. It must open no menu, in any language."""

    letter: str
    # The step's name in the list of shortcuts.
    label: DisplayText


def advance(
    roll: Roll[O, P], step: Step, thrown: Sequence[Thrown], choice: str = "", real: bool = False
) -> Roll[O, P]:
    """The caller brings the faces, so random, seeded and real dice share this path."""
    if step.unavailable:
        raise Refusal(step.unavailable)
    if choice not in ([option.id for option in step.choices if not option.disabled] or [""]):
        raise Refusal(tr("{step}: pick one of the choices offered.", step=step.label))
    expected = [(dice.kind, dice.sides, dice.count) for dice in step.dice]
    if [(group.kind, group.sides, len(group.faces)) for group in thrown] != expected:
        raise Refusal(tr("These are not the dice that this step throws."))
    return replace(roll, moves=(*roll.moves, TakenStep(step.id, tuple(thrown), choice, real)))


class Face(Struct, frozen=True):
    """One die, as it is drawn."""

    sides: int
    # None before the throw; `dice.UNKNOWN` for a real die whose face was not given.
    value: int | None = None
    # It decides the outcome.
    lit: bool = False
    style: Literal["plain", "star", "harm", "twist"] = "plain"
    # Written under a run of dice with the same caption.
    caption: DisplayText = ""
    # What this kind of die is for.
    hint: DisplayText = ""
    # Drawn in place of the value, as "+1" on a Fudge die.
    words: str = ""


class Band(Struct, frozen=True):
    first: int
    last: int
    label: DisplayText
    tone: Tone
    # A word, to write under the band.
    caption: DisplayText = ""


class Scale(Struct, frozen=True):
    """A line of results cut into bands, and where the die fell."""

    bands: tuple[Band, ...]
    mark: int | None = None


class RollDisplay(Struct, frozen=True, kw_only=True):
    """What a roll shows now. It depends on the roll alone, so the log reads the same for ever."""

    # The skill or the intention.
    subject: DisplayText
    # Each signed modifier, and what they come to.
    breakdown: DisplayText
    total: DisplayText
    dice: tuple[Face, ...]
    outcome: str | None = None
    # The outcome's name, or where the roll stands. Shown to players: it names no one.
    title: DisplayText = ""
    tone: Tone = "open"
    # Why the outcome is what it is, and what it means in the story. They name no one either.
    detail: DisplayText = ""
    story: DisplayText = ""
    # A few words for the log: "pushed", "Danger NORMAL".
    tags: tuple[DisplayText, ...] = ()
    # What the roller risks. It names no one.
    danger: DisplayText = ""
    scale: Scale | None = None


class Bar(Struct, frozen=True):
    label: DisplayText
    chance: "Fraction"
    tone: Tone = "good"
    # The same chance under the group's alternative.
    other: "Fraction | None" = None
    hint: DisplayText = ""


class Odds(Struct, frozen=True):
    title: DisplayText
    bars: tuple[Bar, ...]
    # Names what the bars' `other` chances assume.
    alternative: DisplayText = ""
    note: DisplayText = ""
    # In a roll's first group: its chance of any success with no further step, if it can succeed or fail.
    success: "Fraction | None" = None


class Offer(Struct, frozen=True):
    """One of the things among which a consequence lets the table pick."""

    id: str
    label: DisplayText
    hint: DisplayText = ""
    # How many times it can be picked.
    most: int = 1


class Consequence(Struct, Generic[S, T], frozen=True, kw_only=True):
    """Something that finishing the roll does, unless the table unticks it."""

    id: str
    label: DisplayText
    # None for a reminder, about someone who has no sheet here.
    apply: Callable[[Table[S, T], Decision], Table[S, T]] | None = None
    default: Decision = Decision()
    choices: tuple[Option, ...] = ()
    # Asks for a few words, as the name of a wound.
    prompt: DisplayText = ""
    # It has no tick box: it is a question to answer, or a line to read.
    required: bool = False
    # Up to `budget` picks among these. The label is then their heading, and `note` goes beside it.
    offers: tuple[Offer, ...] = ()
    budget: int = 0
    note: DisplayText = ""
    # Each offer is on or off, and the heading does not count them.
    chips: bool = False
    # The first options of a roll to be made next, by the same character.
    opens: Preset | None = None
    # The title of a random table of the notebook, to draw from.
    draws: Words = ""
    # The further consequences that a ticked decision calls for.
    follow_ups: "Callable[[Decision], Iterable[Consequence[S, T]]] | None" = None

    def allowed(self, decision: Decision) -> Decision:
        """The decision, less what is not on offer. Past the budget, the earliest picks give way."""
        if self.choices and all(option.id != decision.choice for option in self.choices):
            decision = replace(decision, choice=self.default.choice)
        most = {offer.id: offer.most for offer in self.offers}
        picks: list[str] = []
        for pick in reversed(decision.picks):
            if len(picks) < self.budget and picks.count(pick) < most.get(pick, 0):
                picks.insert(0, pick)
        return replace(decision, ticked=decision.ticked or self.required, picks=tuple(picks))


def with_decisions(
    consequences: Iterable[Consequence[S, T]], decisions: Mapping[str, Decision]
) -> Iterator[tuple[Consequence[S, T], Decision]]:
    """Each consequence with what stands decided of it, then its follow-ups."""
    for consequence in consequences:
        decision = consequence.allowed(decisions.get(consequence.id, consequence.default))
        yield consequence, decision
        if decision.ticked and consequence.follow_ups:
            yield from with_decisions(consequence.follow_ups(decision), decisions)


def sum_line(terms: Iterable[tuple[DisplayText, int | str]]) -> DisplayText:
    """ "Tech 4 + Program 3 − Scared 1". An amount that is still dice is given as "2d10".

    After a name that ends in a number, the amount is set apart: "Commodore 64 (2)".
    """
    parts: list[DisplayText] = []
    for label, amount in terms:
        negative = isinstance(amount, int) and amount < 0
        if parts or negative:
            parts.append("−" if negative else "+")
        figure = str(amount).removeprefix("-")
        parts.append(join((label, f"({figure})" if _ENDS_IN_NUMBER.search(str(label)) else figure), "\u00a0"))
    return join(parts, " ")
