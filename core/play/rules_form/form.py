"""Describes a draft with fields and sections, and remembers what each control does to it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from core.games.rulebook.faults import Fault
from core.model.definition import RollDefinition
from core.model.errors import Refusal
from core.model.forms.fields import (
    ActionButton,
    Buttons,
    Choice,
    Field,
    FieldValue,
    Option,
    Section,
    TextBox,
    Toggle,
    options_of,
    walk,
)
from core.model.text import DisplayText, excerpt, join, language, sentence, tr
from core.model.values import Path
from core.play.rules_form.controls import FormulaBox, Handle, Menu, NameBox, Sentence, Tool, Words
from core.play.rules_form.draft import Draft, id_from
from core.play.rules_form.wording import Mistake, wording_of
from core.rules.roll import Tone

T = TypeVar("T")
Cell = Field | DisplayText | None
"""In a sentence: a control, some words, or nothing."""
Commands = Mapping[str, tuple[DisplayText, Callable[..., object]]]
# Items of a list that are shown at once.
PAGE = 25
F = TypeVar("F", bound=Field)


class Press(Struct, frozen=True):
    run: Callable[[str], object]
    # The title of the question that gives `run` a name. Empty if it takes none.
    asks: DisplayText = ""


def is_under(path: Path, start: Path) -> bool:
    return path[: len(start)] == start


def given_name(typed: str) -> str:
    if not typed.strip():
        raise Refusal(tr("Give it a name."))
    return typed.strip()


class Form:
    """Good for the draft as it is now: make another after each edit."""

    def __init__(self, draft: Draft, roll: RollDefinition | None = None) -> None:
        """Its formulas can name the parts of `roll`."""
        self.roll = roll
        self.draft = draft
        self.definition = draft.definition
        former = draft.former_names[""] | (draft.former_names.get(roll.id, {}) if roll else {})
        self.wording = wording_of(draft.definition, roll, former, draft.former_rolls)
        self.presses: dict[str, Press] = {}
        # The control that the last edit gives the keyboard to.
        self.entered: Path = ()
        self._edits: dict[Path, Callable[[Any], object]] = {}

    def edit(self, field: Field, value: FieldValue) -> None:
        field.check(value)
        if field.path not in self._edits:
            raise Refusal(tr("This field no longer exists."))
        self._edits[field.path](value)

    def bind(self, field: F, write: Callable[[Any], object] | None = None) -> F:
        """With no `write`, the value goes to the field's path in the draft."""
        self._edits[field.path] = write or partial(self.draft.put, field.path)
        return field

    def words(
        self,
        path: Path,
        label: DisplayText,
        hint: DisplayText = "",
        bare: bool = False,
        blank: str | None = "",
    ) -> TextBox:
        """Of a text in both languages, it edits one and keeps the other. `blank` is stored for no text."""
        words, edited = self.draft.get(path), self.draft.language
        if isinstance(words, dict):
            both = {key: str(text) for key, text in words.items()}
        else:
            both = {language(): str(words or "")}
        other = {key: text for key, text in both.items() if key != edited and text}

        def write(typed: str) -> None:
            is_plain = not other and edited == language()
            self.draft.put(
                path, typed or blank if is_plain or not (typed or other) else other | {edited: typed}
            )

        # With no text in this language, players read the other.
        hint = next(iter(other.values()), hint) if not both.get(edited) else hint
        return self.bind(
            TextBox(path=path, label=label, hint=hint, bare=bare, value=both.get(edited, "")), write
        )

    def name(self, item: Path, label: DisplayText, tone: Tone = "plain", hint: DisplayText = "") -> NameBox:
        box = self.words((*item, "name"), label, hint)
        return NameBox(path=box.path, label=label, hint=box.hint, bare=True, value=box.value, tone=tone)

    def hint_line(self, item: Path) -> Sentence:
        hint = self.words((*item, "hint"), tr("Hint"), tr("What players read when they point at it"))
        return self.sentence((*item, "hint"), hint, indented=True)

    def formula(
        self, path: Path, label: DisplayText, hint: DisplayText = "", needed: bool = False, wide: bool = False
    ) -> FormulaBox:
        """A number, or a formula over names. A `needed` one is always stored, as a text."""

        def write(stored: str | int | None) -> None:
            self.draft.as_formula.add(path)
            self.draft.put(path, str("" if stored is None else stored) if needed else stored)

        value = self.draft.get(path)
        box = self.formula_box(path, label, int(value) if isinstance(value, bool) else value, write)
        return replace(box, hint=hint, wide=wide, wrong=self.has_fault(path))

    def formula_box(
        self, path: Path, label: DisplayText, value: object, write: Callable[[str | int | None], object]
    ) -> FormulaBox:
        box = FormulaBox(
            path=path, label=label, bare=True, value=self.wording.shown(value), wording=self.wording
        )
        return self.bind(box, lambda typed: write(self.wording.stored(typed)))

    def choice(
        self,
        path: Path,
        label: DisplayText,
        labels: Mapping[Any, DisplayText],
        value: str | int,
        write: Callable[[Any], object] | None = None,
    ) -> Choice:
        """A value that is not among `labels` is offered too."""
        stray = {} if value in labels else {value: self.wording.shown(value)}
        options = options_of({**labels, **stray})
        return self.bind(Choice(path=path, label=label, bare=True, value=value, options=options), write)

    def sentence(
        self, key: Path, *cells: Cell, indented: bool = False, covers: tuple[Path, ...] = ()
    ) -> Sentence:
        fields = tuple(
            one if isinstance(one, Field) else Words(path=(*key, "words", str(one), place), label=one)
            for place, one in enumerate(cells)
            if one
        )
        label = next((one.label for one in fields if not isinstance(one, Handle)), "")
        return Sentence(path=(*key, "line"), label=label, fields=fields, indented=indented, covers=covers)

    def tool(self, path: Path, icon: str, label: DisplayText, run: Callable[[], object]) -> Tool:
        return self.bind(Tool(path=path, label=label, icon=icon), lambda _: run())

    def cross(self, path: Path, name: DisplayText, first: Mapping[Path, object] | None = None) -> Tool:
        label = tr("Remove “{row}”", row=excerpt(name))
        return self.tool((*path, "remove"), "x", label, lambda: self.draft.remove(path, first))

    def unfolder(self, item: Path, name: DisplayText, on_its_line: Sequence[str] = ()) -> Tool:
        """Shows an item's details, and folds others. So does a fault, unless its key is `on_its_line`."""
        unfolded = self.draft.unfolded
        keys = (fault.path[len(item) :][:1] for fault in self.draft.faults if is_under(fault.path, item))
        if any(key and key[0] not in on_its_line for key in keys):
            unfolded.add(item)

        def toggle() -> None:
            self.draft.unfolded = unfolded - {item} if item in unfolded else {item}

        tool = self.tool((*item, "details"), "pencil", tr("Details of “{name}”", name=excerpt(name)), toggle)
        return replace(tool, unfolded=item in unfolded)

    def handle(self, item: Path, name: DisplayText, places: Sequence[int]) -> Handle:
        """`places` has the indexes, in the item's list, among which it can move."""
        handle = Handle(
            path=(*item, "place"),
            label=tr("Move “{name}”", name=excerpt(name)),
            hint=tr("Drag it, or use the up and down arrows."),
            value=places.index(int(item[-1])) if item[-1] in places else 0,
            most=max(0, len(places) - 1) if item[-1] in places else 0,
        )

        def move(rank: int) -> None:
            self.draft.move(item, places[rank])
            self.entered = (*item[:-1], places[rank], "place")

        return self.bind(handle, move)

    def menu(self, path: Path, label: DisplayText, commands: Commands, asks: DisplayText = "") -> Menu:
        """With `asks`, each command takes a name."""

        def run(picked: str | tuple[str, str]) -> None:
            if isinstance(picked, str):
                commands[picked][1]()
            else:
                commands[picked[0]][1](given_name(picked[1]))

        options = tuple(Option(key, words) for key, (words, _) in commands.items())
        return self.bind(Menu(path=path, label=label, icon="plus", options=options, asks=asks), run)

    def paged(self, path: Path, items: Sequence[T], lines: Callable[[T], Iterable[Field]]) -> Iterator[Field]:
        """The lines of each item. A long list is shown a page at a time."""
        starts = range(0, len(items), PAGE)
        start = min(self.draft.pages.get(path, 0), starts[-1] if starts else 0)
        if len(starts) > 1:
            labels = {one: f"{one + 1}–{min(one + PAGE, len(items))}" for one in starts}
            turn = partial(self.draft.pages.__setitem__, path)
            pages = self.choice((*path, "page"), tr("Lines shown"), labels, start, turn)
            yield self.sentence((*path, "page"), tr("Lines shown"), pages)
        for item in items[start : start + PAGE]:
            yield from lines(item)

    def show_last_page(self, path: Path, count: int) -> None:
        self.draft.pages[path] = count // PAGE * PAGE

    def add(self, path: Path, item: object, enter: Path = ()) -> None:
        """At the end of that list. The keyboard goes to the item's control at `enter`."""
        place = len(self.draft.items(path))
        self.draft.append(path, item)
        self.show_last_page(path, place)
        self.entered = (*path, place, *enter)

    def new_id(self, name: str) -> str:
        """One that no formula could take for another."""
        rolls = (self.roll,) if self.roll else self.definition.rolls
        lists = (items for one in rolls for items in (one.options, one.dice, one.values, one.steps))
        return id_from(name, {*self.wording.names, *(part.id for items in lists for part in items)})

    def has_fault(self, path: Path) -> bool:
        return any(is_under(fault.path, path) for fault in self.draft.faults)

    def mistake(self, fault: Fault) -> Mistake:
        return self.wording.mistake(fault.cause, self.draft.get(fault.path))

    def chip(self, path: Path, label: DisplayText, hint: DisplayText) -> Toggle:
        return self.bind(
            Toggle(path=path, label=label, hint=hint, value=bool(self.draft.get(path)), chip=True)
        )

    def button(
        self,
        label: DisplayText,
        press: Press,
        icon: str = "",
        hint: DisplayText = "",
        disabled: DisplayText = "",
    ) -> ActionButton:
        action_id = str(len(self.presses))
        self.presses[action_id] = press
        return ActionButton(label=label, action_id=action_id, icon=icon, hint=hint, disabled=disabled)

    def buttons(self, path: Path, *actions: ActionButton, hidden: bool = False) -> Buttons:
        label = join(one.label for one in actions)
        return Buttons(path=path, label=label, actions=actions, hidden=hidden or bool(self.draft.locked))

    def adder(self, label: DisplayText, add: Callable[[str], object], hint: DisplayText = "") -> ActionButton:
        """It asks for a name first, since the id is made from it."""
        return self.button(label, Press(lambda name: add(given_name(name)), label), "plus", hint)

    def remover(self, path: Path, name: DisplayText) -> ActionButton:
        press, hint = Press(lambda _: self.draft.remove(path)), tr("Remove “{row}”", row=name)
        return self.button(tr("Remove"), press, "x", hint, self.draft.locked)

    def card(
        self,
        key: str,
        title: DisplayText,
        fields: Iterable[Field],
        item: Path = (),
        covers: Sequence[Path] = (),
    ) -> Section:
        """Each fault stands under the line at fault. The card of an `item` can be removed.

        Its first line tells the faults of the item, and those under `covers`, that have no line of their own.
        """
        lines = [one for one in fields if not one.hidden]
        for fault in self.draft.faults:
            found = [
                (len(path), index, one.label)
                for index, line in enumerate(lines)
                for one in walk((line,))
                for path in (one.path, *(one.covers if isinstance(one, Sentence) else ()))
                if is_under(fault.path, path)
            ]
            if found or any(path and is_under(fault.path, path) for path in (item, *covers)):
                _, index, label = max(found, key=lambda one: one[:2], default=(0, 0, title))
                lines[index] = self._advised(lines[index], label, fault)
        head = self.buttons((*item, "remove"), self.remover(item, title)) if item else None
        return Section(id=key, title=title, fields=tuple(lines), span=12, head=head)

    def _advised(self, line: Field, label: DisplayText, fault: Fault) -> Field:
        mistake = self.mistake(fault)
        cause = str(mistake.told)
        # A cause that is no sentence, as "must be 6 at most", follows its subject.
        whole = tr("{field}: {change}", field=label, change=cause) if cause[:1].islower() else cause
        if mistake.meant and isinstance(line, Sentence):
            press = Press(lambda _: self.draft.put(fault.path, mistake.mended))
            line = replace(line, mend=self.button(tr("Write “{name}”", name=mistake.meant), press))
        return replace(line, advice=join((line.advice, sentence(whole)), "\n"))
