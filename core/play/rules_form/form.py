"""Describes a draft with fields and sections, and remembers what each control does to it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from core.model.errors import Refusal
from core.model.forms.fields import ActionButton, Buttons, Field, FieldValue, Section, TextBox, Toggle, walk
from core.model.text import DisplayText, join, language, sentence, tr
from core.model.values import Path
from core.play.rules_form.draft import Draft
from core.play.rules_form.wording import Wording

F = TypeVar("F", bound=Field)


class Press(Struct, frozen=True):
    run: Callable[[str], object]
    # The title of the question that gives `run` a name. Empty if it takes none.
    asks: DisplayText = ""


def is_under(path: Path, start: Path) -> bool:
    return path[: len(start)] == start


class Form:
    """Good for the draft as it is now: make another after each edit."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.definition = draft.definition
        self.wording = Wording(draft.definition)
        self.presses: dict[str, Press] = {}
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
        """Of a text in both languages, it edits the one on show. `blank` is stored for no text."""
        words, written = self.draft.get(path), path
        text: object = words or ""
        if isinstance(words, dict):
            text, written = words.get(language()) or next(iter(words.values()), ""), (*path, language())

        def write(typed: str) -> None:
            self.draft.put(*((written, typed) if typed else (path, blank)))

        return self.bind(TextBox(path=path, label=label, hint=hint, bare=bare, value=str(text)), write)

    def formula(
        self, path: Path, label: DisplayText, hint: DisplayText = "", needed: bool = False
    ) -> TextBox:
        """A number, or a formula over the fields' names."""

        def write(typed: str) -> None:
            self.draft.as_formula.add(path)
            stored = self.wording.stored(typed)
            self.draft.put(path, str("" if stored is None else stored) if needed else stored)

        shown = self.wording.shown(self.draft.get(path))
        return self.bind(TextBox(path=path, label=label, hint=hint, value=shown), write)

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

        def run(name: str) -> None:
            if not name.strip():
                raise Refusal(tr("Give it a name."))
            add(name.strip())

        return self.button(label, Press(run, label), "plus", hint)

    def remover(self, path: Path, name: DisplayText) -> ActionButton:
        press, hint = Press(lambda _: self.draft.remove(path)), tr("Remove “{row}”", row=name)
        return self.button(tr("Remove"), press, "x", hint, self.draft.locked)

    def card(self, key: str, title: DisplayText, fields: Iterable[Field], item: Path = ()) -> Section:
        """Each fault stands under the line at fault. The card of an `item` can be removed."""
        lines = [one for one in fields if not one.hidden]
        told: list[list[DisplayText]] = [[line.advice] for line in lines]
        for fault in self.draft.faults:
            cause = self.wording.of_fault(fault.cause)
            found = [
                (index, one.label)
                for index, line in enumerate(lines)
                for one in walk((line,))
                if is_under(fault.path, one.path)
            ]
            index, label = found[-1] if found else (0, title)
            if found or (item and is_under(fault.path, item)):
                # A cause that is no sentence, as "must be 6 at most", follows its subject.
                whole = (
                    cause
                    if cause[:1] != cause[:1].lower()
                    else tr("{field}: {change}", field=label, change=cause)
                )
                told[index].append(sentence(whole))
        advised = (replace(line, advice=join(words, "\n")) for line, words in zip(lines, told, strict=True))
        head = self.buttons((*item, "remove"), self.remover(item, title)) if item else None
        return Section(id=key, title=title, fields=tuple(advised), span=12, head=head)
