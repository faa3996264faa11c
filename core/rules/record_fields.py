"""Builds fields from the names of their values: those of a stored record, or an action's answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, Protocol, TypedDict, TypeVar, Unpack

from msgspec import Struct
from msgspec.structs import replace

from core.model.forms.answers import Answer, Answers
from core.model.forms.fields import (
    ActionButton,
    Buttons,
    Chips,
    Choice,
    Counter,
    Field,
    Group,
    Option,
    Rating,
    Rows,
    Section,
    TextBox,
    Toggle,
    row_keys,
)
from core.model.rows import LinkingRow
from core.model.text import DisplayText
from core.model.values import Path, Stored


class _Look(TypedDict, total=False):
    """What `Field` takes besides its path and its label."""

    bare: bool
    caption: DisplayText
    hint: DisplayText
    advice: DisplayText
    disabled: DisplayText
    action: ActionButton | None
    hidden: bool
    screen_only: bool


class _TextLook(_Look, total=False):
    lines: int
    wraps: bool
    suggestions: tuple[DisplayText, ...]


class _NumberLook(_Look, total=False):
    least: int
    most: int


class _CounterLook(_NumberLook, total=False):
    signed: bool


class _RatingLook(_NumberLook, total=False):
    blank_dots: int


class _ToggleLook(_Look, total=False):
    chip: bool
    available: DisplayText
    told: tuple[DisplayText, DisplayText]


class _ChoiceLook(_Look, total=False):
    chips: bool
    tiles: int
    optional: bool


class _ListLook(_Look, total=False):
    most: int


class _RowsLook(_ListLook, total=False):
    blank_counts: bool


class _Named(Protocol):
    @property
    def name(self) -> str: ...


R = TypeVar("R", bound=Stored)
N = TypeVar("N", bound=_Named)


class _Fields(ABC):
    path: Path = ()

    @abstractmethod
    def _value(self, key: str, blank: Answer) -> object: ...

    def _at(self, key: str, label: DisplayText, blank: Answer) -> dict[str, Any]:
        return {"path": (*self.path, key), "label": label, "value": self._value(key, blank)}

    def text(self, key: str, label: DisplayText, **look: Unpack[_TextLook]) -> TextBox:
        return TextBox(**self._at(key, label, ""), **look)

    def bare_text(self, key: str, label: DisplayText, **look: Unpack[_TextLook]) -> TextBox:
        """A text with no label drawn. Unless it has a hint, the label is its placeholder."""
        look.setdefault("hint", label)
        look["bare"] = True
        return self.text(key, label, **look)

    def counter(self, key: str, label: DisplayText, **look: Unpack[_CounterLook]) -> Counter:
        return Counter(**self._at(key, label, 0), **look)

    def rating(self, key: str, label: DisplayText, **look: Unpack[_RatingLook]) -> Rating:
        return Rating(**self._at(key, label, 0), **look)

    def toggle(self, key: str, label: DisplayText, **look: Unpack[_ToggleLook]) -> Toggle:
        return Toggle(**self._at(key, label, False), **look)

    def choice(
        self, key: str, label: DisplayText, options: Iterable[Option], **look: Unpack[_ChoiceLook]
    ) -> Choice:
        offered = tuple(options)
        first = next((one.id for one in (*(one for one in offered if not one.disabled), *offered)), "")
        return Choice(**self._at(key, label, first), options=offered, **look)

    def chips(
        self, key: str, label: DisplayText, options: Iterable[Option], **look: Unpack[_ListLook]
    ) -> Chips:
        return Chips(**self._at(key, label, ()), options=tuple(options), **look)


class Questions(_Fields):
    """`Questions(answers, dice=2).counter("dice", label)` asks for "dice", and holds 2 until it is answered.

    With no default, a question starts blank, and a choice on its first option that can be picked.
    """

    def __init__(self, answers: Answers, /, **defaults: Answer) -> None:
        self._answers, self._defaults = answers, defaults

    def _value(self, key: str, blank: Answer) -> object:
        default = self._defaults.get(key, blank)
        if isinstance(default, tuple):
            return self._answers.ids(key, tuple(map(str, default)))
        return self._answers.read(key, str if isinstance(default, str) else type(default), default)


class RecordFields(_Fields):
    """`RecordFields(sheet).counter("luck", label)` has the path and the value of `sheet.luck`."""

    def __init__(self, record: Stored, path: Path = ()) -> None:
        """`path` leads to the record, if it is inside another."""
        self._record, self.path = record, path

    def _value(self, key: str, blank: Answer) -> object:
        return getattr(self._record, key)

    def text(self, key: str, label: DisplayText, **look: Unpack[_TextLook]) -> TextBox:
        box = super().text(key, label, **look)
        if isinstance(self._record, LinkingRow) and not box.suggestions:
            return replace(box, link=self._record.link if key == "name" else "")
        return box

    def rows(self, key: str, label: DisplayText, row: "RowKind[R]", **look: Unpack[_RowsLook]) -> Rows:
        groups = (
            Group(path=path, label=row.label, hint=row.hint, fields=row.cells(RecordFields(one, path), one))
            for index, one in enumerate(getattr(self._record, key))
            for path in [(*self.path, key, index)]
        )
        return Rows(
            **self._at(key, label, ()), rows=tuple(groups), blank=row.blank, add_label=row.add_label, **look
        )

    @property
    def index(self) -> int:
        """The place of a row in its list."""
        return int(self.path[-1])


class RowKind(Struct, Generic[R], frozen=True):
    """What the rows of a list are."""

    # What adding one gives.
    blank: R
    label: DisplayText
    add_label: DisplayText
    # Given the builder of one row's fields, and that row.
    cells: Callable[[RecordFields, R], tuple[Field, ...]]
    hint: DisplayText = ""


def section_of(field: Field, span: int = 6, head: Field | None = None, icon: str = "") -> Section:
    """A section for that field alone, whose label becomes its title."""
    return Section(
        id=str(field.path[0]),
        title=field.label,
        icon=icon,
        span=span,
        head=head,
        fields=(replace(field, bare=True),),
    )


def lone_button(key: str, button: ActionButton, hidden: bool = False) -> Buttons:
    return Buttons(path=(key,), label=button.label, actions=(button,), hidden=hidden)


def keyed_rows(rows: Sequence[N]) -> dict[str, N]:
    """Named rows, by the ids under which a roll or an action offers them."""
    return dict(zip(row_keys(row.name for row in rows), rows, strict=True))
