"""What a rulebook says. Its keys are those of the TOML file, which docs/rulebook-format.md describes."""

from typing import Annotated, Literal

from msgspec import Meta, field

from core.model.text import DisplayText, Text, language, tr
from core.model.values import Stored

MAX_FIELDS = 500
MAX_ITEMS = 50
MAX_NUMBER = 1_000_000
MAX_FORMULA = 500
OWN_GAME = "own"
"""The game id of every document that plays a table's own game."""

OwnId = Annotated[str, Meta(min_length=1, max_length=60)]
Whole = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Formula = Annotated[str, Meta(max_length=MAX_FORMULA)]
Line = Annotated[str, Meta(max_length=2000)]
FigureValue = bool | Whole | Line
FieldKind = Literal["text", "dots", "number", "counter", "die", "box", "boxes", "choice", "computed", "list"]
OptionKind = Literal["number", "box", "choice", "row", "helper"]
KIND_NAMES = {
    "text": tr("Text"),
    "dots": tr("Dots"),
    "number": tr("Number"),
    "counter": tr("Counter"),
    "die": tr("Die"),
    "box": tr("Tick box"),
    "boxes": tr("Tick boxes"),
    "choice": tr("Choice"),
    "computed": tr("Computed"),
    "list": tr("List"),
    "row": tr("Row of a list"),
    "helper": tr("Another character"),
}
OutcomeTone = Literal["great", "good", "mixed", "bad", "dire", "plain"]
_FEW = Meta(max_length=MAX_ITEMS)
Formulas = Annotated[tuple[Formula, ...], _FEW]


class Part(Stored, frozen=True, omit_defaults=True):
    """Defaults are left out, so that a key added later changes no earlier version's digest."""


class InBoth(Part, frozen=True):
    en: Line = ""
    fr: Line = ""


Words = Line | InBoth


class _InCurrentLanguage(Text, frozen=True):
    words: InBoth

    def __str__(self) -> str:
        return str(getattr(self.words, language()) or self.words.en or self.words.fr)


def shown(words: Words) -> DisplayText:
    return words if isinstance(words, str) else _InCurrentLanguage(words)


class ChoiceDefinition(Part, frozen=True, kw_only=True):
    id: OwnId
    name: Words = ""
    value: Whole = 0


class SampleRow(Part, frozen=True, kw_only=True):
    name: Words
    note: Words = ""
    number: Whole = 0


class FieldDefinition(Part, frozen=True, kw_only=True):
    id: OwnId
    name: Words = ""
    kind: FieldKind
    section: str = ""
    hint: Words = ""
    # A number or a formula. A text's words, a box's tick, or the id of a choice.
    start: bool | Whole | Words | None = None
    min: Whole | Formula | None = None
    max: Whole | Formula | None = None
    # A die's are its possible sides.
    choices: Annotated[tuple[Whole | ChoiceDefinition, ...], Meta(max_length=MAX_FIELDS)] = ()
    # Of a computed field.
    value: Whole | Formula | None = None
    ideas: Annotated[tuple[Words, ...], Meta(max_length=MAX_FIELDS)] = ()
    card: bool = False
    secret: bool = False
    shared: bool = False
    resets: Literal["", "scene", "session", "rest"] = ""
    # In a table's own game: the id of the roll that its badge opens, and what is added to it there.
    roll: str = ""
    plus: Whole | Formula | None = None
    # What the game's sample character has here, as a `start` is given, or a list's rows.
    sample: bool | Whole | Words | Annotated[tuple[SampleRow, ...], _FEW] | None = None


class SectionDefinition(Part, frozen=True, kw_only=True):
    id: OwnId
    name: Words = ""
    hint: Words = ""
    # To spend there at creation, above each trait's start.
    points: Annotated[int, Meta(ge=0, le=MAX_NUMBER)] | None = None


class RollPart(Part, frozen=True, kw_only=True):
    """An item of one of a roll's lists."""

    id: OwnId
    name: Words = ""
    hint: Words = ""


class OptionDefinition(RollPart, frozen=True, kw_only=True):
    kind: OptionKind
    # As a field's.
    start: bool | Whole | Formula | None = None
    min: Whole | Formula | None = None
    max: Whole | Formula | None = None
    choices: Annotated[tuple[ChoiceDefinition, ...], Meta(max_length=MAX_FIELDS)] = ()
    # Of a "row": the id of the list.
    source: str = field(default="", name="from")
    condition: Formula = field(default="", name="if")
    cost: Formulas = ()


class DiceDefinition(RollPart, frozen=True, kw_only=True):
    count: Whole | Formula = 1
    sides: Whole | Formula | None = None
    faces: Annotated[tuple[Whole, ...], Meta(max_length=1000)] = ()
    explode: bool = False


class ValueDefinition(RollPart, frozen=True, kw_only=True):
    value: Whole | Formula


class OutcomeDefinition(RollPart, frozen=True, kw_only=True):
    """An outcome, or a flag."""

    tone: OutcomeTone = "plain"
    condition: Formula = field(default="", name="if")
    text: Words = ""
    effects: Formulas = ()
    # The title of a random table of the notebook, to draw from.
    draw: Words = ""


class StepDefinition(RollPart, frozen=True, kw_only=True):
    condition: Formula = field(default="", name="if")
    times: Whole | Formula = 1
    cost: Formulas = ()
    reroll: Formulas = ()
    most: Whole | Formula | None = None
    # By the id of a group of dice.
    add: Annotated[dict[str, Whole | Formula], Meta(max_length=MAX_ITEMS)] = field(default_factory=dict)
    best_of: Formula = ""


class RollDefinition(Part, frozen=True, kw_only=True):
    id: OwnId
    name: Words = ""
    hint: Words = ""
    options: Annotated[tuple[OptionDefinition, ...], _FEW] = field(default=(), name="option")
    dice: Annotated[tuple[DiceDefinition, ...], _FEW] = ()
    values: Annotated[tuple[ValueDefinition, ...], _FEW] = field(default=(), name="value")
    outcomes: Annotated[tuple[OutcomeDefinition, ...], _FEW] = field(default=(), name="outcome")
    flags: Annotated[tuple[OutcomeDefinition, ...], _FEW] = field(default=(), name="flag")
    steps: Annotated[tuple[StepDefinition, ...], _FEW] = field(default=(), name="step")


class EventDefinition(Part, frozen=True, kw_only=True):
    id: OwnId
    name: Words = ""
    effects: Annotated[tuple[Formula, ...], Meta(max_length=MAX_ITEMS)] = ()
    # As an outcome's.
    draw: Words = ""


class ModifierDefinition(Part, frozen=True, kw_only=True):
    name: Words
    value: Whole | Formula


class Added(Part, frozen=True, kw_only=True):
    """One `[[add.…]]`. Which of the last keys it takes is for its game's `Addition` to say."""

    id: OwnId
    name: Words = ""
    hint: Words = ""
    feminine: Line = ""
    attribute: str = ""
    key_skills: Annotated[tuple[OwnId, ...], Meta(max_length=3)] = ()
    cost: Whole | None = None
    bonus: Whole | None = None


class Definition(Part, frozen=True, kw_only=True):
    # Names it on the command line.
    id: OwnId
    name: Words = ""
    pitch: Words = ""
    credit: Words = ""
    colour: str = ""
    # The name of the game's sample character.
    sample: Words = ""
    # The id of the built-in game that it varies. A table's own game has none.
    based_on: str = ""
    figures: dict[str, FigureValue] = field(default_factory=dict, name="set")
    # By kind, such as "skill".
    added: dict[str, Annotated[tuple[Added, ...], Meta(max_length=MAX_ITEMS)]] = field(
        default_factory=dict, name="add"
    )
    # Both by the id of one of the game's own terms, such as a skill.
    renamed: dict[str, Words] = field(default_factory=dict, name="rename")
    hidden: Annotated[tuple[OwnId, ...], Meta(max_length=MAX_ITEMS)] = field(default=(), name="hide")
    fields: Annotated[tuple[FieldDefinition, ...], Meta(max_length=MAX_FIELDS)] = field(
        default=(), name="field"
    )
    events: Annotated[tuple[EventDefinition, ...], Meta(max_length=MAX_ITEMS)] = field(
        default=(), name="event"
    )
    modifiers: Annotated[tuple[ModifierDefinition, ...], Meta(max_length=MAX_ITEMS)] = field(
        default=(), name="modifier"
    )
    sections: Annotated[tuple[SectionDefinition, ...], _FEW] = field(default=(), name="section")
    rolls: Annotated[tuple[RollDefinition, ...], _FEW] = field(default=(), name="roll")

    @property
    def game(self) -> str:
        """The game id of the documents that play by it."""
        return self.based_on or OWN_GAME
