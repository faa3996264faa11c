"""What a rulebook says. Its keys are those of the TOML file, which docs/rulebook-format.md describes."""

from typing import Annotated, Literal

from msgspec import Meta, field

from core.model.text import DisplayText, Text, language
from core.model.values import Stored

MAX_FIELDS = 500
MAX_ITEMS = 50
MAX_NUMBER = 1_000_000
MAX_FORMULA = 500

OwnId = Annotated[str, Meta(min_length=1, max_length=60)]
Whole = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Formula = Annotated[str, Meta(max_length=MAX_FORMULA)]
Line = Annotated[str, Meta(max_length=2000)]
FigureValue = bool | Whole | Line
FieldKind = Literal["text", "dots", "number", "counter", "die", "box", "boxes", "choice", "computed", "list"]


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


class EventDefinition(Part, frozen=True, kw_only=True):
    id: OwnId
    name: Words = ""
    effects: Annotated[tuple[Formula, ...], Meta(max_length=MAX_ITEMS)] = ()


class ModifierDefinition(Part, frozen=True, kw_only=True):
    name: Words
    value: Whole | Formula


class Added(Part, frozen=True, kw_only=True):
    """One `[[add.…]]`. Which of the last keys it takes is for its game's `Addition` to say."""

    id: OwnId
    name: Words = ""
    hint: Words = ""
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
    # The id of the built-in game that it varies.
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
