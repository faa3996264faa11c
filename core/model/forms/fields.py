"""The closed set of fields with which a game describes a sheet, a party card or a form."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from msgspec import Struct, field

from core.model.errors import Refusal
from core.model.forms.answers import Preset
from core.model.text import DisplayText, join, signed, tr, trn
from core.model.values import MAX_COUNT, MAX_ROWS, Path, Stored, typed

FieldValue = bool | int | str | tuple[str | int, ...] | tuple[Stored, ...]
"""What an editor gives for a field: a text, a number, a tick, the options picked, or a list's rows."""
K = TypeVar("K", bound=str | int)


class ActionButton(Struct, frozen=True, kw_only=True):
    """A button. It runs the game's action of that id or, with no action, opens a roll."""

    label: DisplayText
    action_id: str = ""
    # The action's first answers, or the roll's first options.
    preset: Preset = field(default_factory=dict)
    hint: DisplayText = ""
    disabled: DisplayText = ""
    # The name of an icon. With one, the button has no frame.
    icon: str = ""


class Option(Struct, frozen=True):
    id: str | int
    label: DisplayText
    hint: DisplayText = ""
    disabled: DisplayText = ""
    # Drawn instead of the label, on a chip or a tile.
    caption: DisplayText = ""
    # On the right of a tile: the dice of a skill, the size of an obstacle.
    worth: DisplayText = ""
    # The id of the option whose tile heads this one, as an attribute heads its skills.
    under: str = ""


class Field(Struct, frozen=True, kw_only=True):
    # Where the value lives. A field with no value has a path that only tells it from its neighbours.
    path: Path
    # Stands alone: screen readers and lists of changes show it without its section.
    label: DisplayText
    # The label is not drawn, because the section or the row already says it.
    bare: bool = False
    # Drawn instead of the label, where a shorter one is clear.
    caption: DisplayText = ""
    # A mark after the label, as that of a key skill: an icon's name, and what plain text writes for it.
    icon: str = ""
    badge: DisplayText = ""
    # A tooltip, and a text's placeholder.
    hint: DisplayText = ""
    # A rule that the value bends, shown beside it.
    advice: DisplayText = ""
    # Why the value cannot be changed now.
    disabled: DisplayText = ""
    action: ActionButton | None = None
    # Does not apply now. Still described, so that a change to it can be named.
    hidden: bool = False
    # Left off paper and Markdown.
    screen_only: bool = False
    # A note's words, or a rating's number of dots, follow other values: a blank sheet cannot give them.
    computed: bool = False

    def shown(self) -> DisplayText:
        """The value in words; empty when there is none."""
        return ""

    def check(self, value: FieldValue) -> None:
        if self.disabled:
            raise Refusal(self.disabled)

    @property
    def children(self) -> tuple["Field", ...]:
        return ()


class TextBox(Field, frozen=True, kw_only=True):
    """Free text. `lines` above 1 allows line breaks, and is the room that paper leaves for it."""

    value: str
    lines: int = 1
    # For a single line in a narrow column: on a sheet, it wraps rather than being cut.
    wraps: bool = False
    suggestions: tuple[DisplayText, ...] = ()
    # In a `LinkingRow`, where `[[` offers people: the row's link for its name, and "" for its other texts.
    link: str | None = None

    def shown(self) -> DisplayText:
        return self.value


class Number(Field, frozen=True, kw_only=True):
    value: int
    least: int = 0
    most: int = MAX_COUNT

    def shown(self) -> DisplayText:
        return str(self.value)

    def check(self, value: FieldValue) -> None:
        super().check(value)
        if not isinstance(value, int) or not self.least <= value <= self.most:
            raise Refusal(
                tr("{field} goes from {least} to {most}.", field=self.label, least=self.least, most=self.most)
            )


class Rating(Number, frozen=True, kw_only=True):
    """A row of `most` dots."""

    # Spent and regained in play, so that paper shows empty boxes for a pencil.
    spendable: bool = False
    # In an empty row on paper, where `most` is still to be chosen: the dots of the largest choice.
    blank_dots: int = 0


class Counter(Number, frozen=True, kw_only=True):
    """A number between a minus and a plus."""

    signed: bool = False

    def shown(self) -> DisplayText:
        return signed(self.value) if self.signed and self.value else str(self.value)


class Toggle(Field, frozen=True, kw_only=True):
    value: bool
    # Drawn as a chip, not as a box to tick.
    chip: bool = False
    # For a once-only resource, which is used while this is on: its words while off. It is drawn as a star.
    available: DisplayText = ""
    # How the log says that it was turned on, and off.
    told: tuple[DisplayText, DisplayText] | None = None

    def shown(self) -> DisplayText:
        return tr("yes") if self.value else tr("no")


class Picker(Field, frozen=True, kw_only=True):
    options: tuple[Option, ...]

    def label_of(self, chosen: str | int) -> DisplayText:
        return next((option.label for option in self.options if option.id == chosen), str(chosen))

    def check_option(self, chosen: str | int) -> None:
        option = next((option for option in self.options if option.id == chosen), None)
        if option is None:
            raise Refusal(tr("{field}: “{value}” is not one of the choices.", field=self.label, value=chosen))
        if option.disabled:
            raise Refusal(option.disabled)


class Choice(Picker, frozen=True, kw_only=True):
    """One option: from a drop-down list, from a row of `chips`, or from so many columns of `tiles`."""

    value: str | int
    chips: bool = False
    tiles: int = 0
    # The option "" has no chip or tile: a second click on the chosen one goes back to it.
    optional: bool = False

    @property
    def drawn_options(self) -> tuple[Option, ...]:
        return tuple(option for option in self.options if option.id != "" or not self.optional)

    def after_click(self, clicked: str | int) -> str | int:
        return "" if self.optional and clicked == self.value else clicked

    def shown(self) -> DisplayText:
        return self.label_of(self.value)

    def check(self, value: FieldValue) -> None:
        super().check(value)
        self.check_option(str(value) if isinstance(value, tuple) else value)


class Chips(Picker, frozen=True, kw_only=True):
    """Any number of options, up to `most`."""

    value: tuple[str | int, ...]
    most: int = MAX_ROWS

    def shown(self) -> DisplayText:
        return join(map(self.label_of, self.value), ", ")

    def check(self, value: FieldValue) -> None:
        super().check(value)
        value = typed(value, tuple[str | int, ...])
        for chosen in value:
            if chosen not in self.value:
                self.check_option(chosen)
        if len(value) > self.most:
            raise Refusal(
                trn(
                    "{field}: {n} choice at most.",
                    "{field}: {n} choices at most.",
                    self.most,
                    field=self.label,
                )
            )


class Note(Field, frozen=True, kw_only=True):
    """Something computed, to read."""

    value: DisplayText
    strong: bool = False
    # It is about the field above, so it stands nearer to that one than to the next.
    explains: bool = False

    def shown(self) -> DisplayText:
        return self.value


class Buttons(Field, frozen=True, kw_only=True):
    actions: tuple[ActionButton, ...]
    bare: bool = True
    screen_only: bool = True


class Group(Field, frozen=True, kw_only=True):
    """Fields side by side on one line, where texts take the spare room."""

    fields: tuple[Field, ...]
    bare: bool = True

    @property
    def children(self) -> tuple[Field, ...]:
        return self.fields

    def shown(self) -> DisplayText:
        return join(
            ((cell.caption or cell.label) if cell.value else "") if isinstance(cell, Toggle) else cell.shown()
            for cell in self.fields
            if not cell.hidden and not cell.screen_only and getattr(cell, "value", "") != ""
        )


class Rows(Field, frozen=True, kw_only=True):
    """A list that the user extends. Row i has the path `(*path, i)`."""

    value: tuple[Stored, ...]
    rows: tuple[Group, ...]
    blank: Stored
    add_label: DisplayText
    most: int = MAX_ROWS
    # A row means something as soon as it is added, as a wound does before it is named.
    blank_counts: bool = False

    @property
    def children(self) -> tuple[Field, ...]:
        return self.rows

    def shown(self) -> DisplayText:
        return join((row.shown() for row in self.rows), "\n")

    def check(self, value: FieldValue) -> None:
        super().check(value)
        if isinstance(value, tuple | list) and len(value) > self.most:
            raise Refusal(
                trn("{field}: {n} row at most.", "{field}: {n} rows at most.", self.most, field=self.label)
            )


class Section(Struct, frozen=True, kw_only=True):
    id: str
    title: DisplayText
    fields: tuple[Field, ...]
    # The name of an icon, before the title.
    icon: str = ""
    # Width, in twelfths of the page. Sections fill each line in turn.
    span: int = 6
    # Shown in the title's line, as an attribute over its skills.
    head: Field | None = None
    # For a `title` that reports the state of play, as "Luck 2 / 3", which a pencil would soon prove wrong.
    paper_title: DisplayText = ""
    screen_only: bool = False

    @property
    def children(self) -> tuple[Field, ...]:
        return self.fields if self.head is None else (self.head, *self.fields)


def walk(parts: Iterable[Section | Field]) -> Iterator[Field]:
    for part in parts:
        if isinstance(part, Field):
            yield part
        yield from walk(part.children)


def find(parts: Iterable[Section | Field], path: Path) -> Field | None:
    return next((found for found in walk(parts) if found.path == path), None)


def options_of(labels: Mapping[K, DisplayText]) -> tuple[Option, ...]:
    return tuple(Option(key, label) for key, label in labels.items())


def row_keys(names: Iterable[str]) -> list[str]:
    """Option ids for named rows, which keep their meaning when other rows come and go."""
    seen: Tally[str] = Tally()
    keys = []
    for name in names:
        seen[name] += 1
        keys.append(f"{seen[name]}:{name}")
    return keys
