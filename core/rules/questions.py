"""The usual questions of a creation guide, made from a sheet's own fields."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from core.model.documents import S
from core.model.forms.fields import Choice, Field, Group, Note, Number, Rows, Section, TextBox, walk
from core.model.text import DisplayText, tr, trn
from core.model.values import MAX_COUNT, Path, Stored, plain_fields, set_at
from core.rules.guide import Guide, GuideStep, Idea, Others, Question

F = TypeVar("F", bound=Field)
Row = TypeVar("Row", bound=Stored)
V = TypeVar("V")

# For a game that lists none of its own.
NAMES = ("Alex", "Camille", "Charlie", "Eden", "Lou", "Maxime", "Noa", "Robin", "Sacha", "Yaël")


def _without_buttons(field: F) -> F:
    """The field without its action, nor those of its parts: nothing is rolled from the guide."""
    if isinstance(field, Group):
        return replace(field, action=None, fields=tuple(map(_without_buttons, field.fields)))
    if isinstance(field, Rows):
        return replace(field, action=None, rows=tuple(map(_without_buttons, field.rows)))
    return replace(field, action=None)


class SheetFields:
    """A sheet's fields by path, for the guide to ask with the same labels and hints."""

    def __init__(self, sections: Iterable[Section]) -> None:
        self._by_path = {field.path: field for field in walk(sections)}

    def get(self, kind: type[F], *path: str) -> F:
        field = self._by_path[path]
        assert isinstance(field, kind)
        return _without_buttons(field)


def explained(field: Field) -> tuple[Field, Field]:
    """The field, with its hint written out below it."""
    words = field.hint
    return field, Note(
        path=(*field.path, "hint"), label=field.label, bare=True, value=words, explains=True, hidden=not words
    )


def setter(path: Path, value: str | int) -> Callable[[S], S]:
    return lambda sheet: set_at(sheet, path, value)


def another(chance: Random, choices: Sequence[V], current: V) -> V:
    """A random choice, other than `current` if there is one, so that a draw is seen to do something."""
    return chance.choice([one for one in choices if one != current] or choices)


def text_question(field: TextBox, explanation: DisplayText, ideas: Iterable[DisplayText]) -> Question[S]:
    """Asks for a text. Each idea replaces it, and a draw picks among them."""
    texts = [str(idea) for idea in ideas]
    return Question(
        id=str(field.path),
        title=field.label,
        explanation=explanation,
        parts=(replace(field, bare=True),),
        ideas=tuple(
            Idea(label=text, apply=setter(field.path, text), chosen=text == field.value) for text in texts
        ),
        draw=(lambda sheet, chance: set_at(sheet, field.path, another(chance, texts, field.value)))
        if texts
        else None,
        blank=not field.value.strip(),
    )


def named_rows(rows: Iterable[Row], key: str = "name") -> list[Row]:
    return [row for row in rows if str(plain_fields(row)[key]).strip()]


def written_rows(rows: Iterable[Row], blank: Stored) -> tuple[Row, ...]:
    """The rows that differ from a blank one."""
    return tuple(row for row in rows if row != blank)


def rows_question(
    field: Rows,
    explanation: DisplayText,
    ideas: Sequence[Stored],
    wanted: int,
    key: str = "name",
    pitch: str = "",
) -> Question[S]:
    """A list in which `wanted` rows should have a name, under `key`. A click adds an idea, or removes it.

    With `pitch`, the ideas are tiles that also show the text under that key.
    The question is `steady`: `ideas` and `wanted` must not follow other answers.
    """

    def idea(row: Stored) -> Idea[S]:
        name = str(plain_fields(row)[key])
        written = written_rows(field.value, field.blank)
        rest = tuple(one for one in written if plain_fields(one)[key] != name)
        chosen = len(rest) < len(written)
        rows = rest if chosen else (*rest, row)
        return Idea(
            label=name,
            pitch=str(plain_fields(row).get(pitch, "")),
            chosen=chosen,
            apply=lambda sheet: set_at(sheet, field.path, rows),
        )

    left = wanted - len(named_rows(field.value, key))
    budget = trn("{field}: {n} more", "{field}: {n} more", left, field=field.label)
    return Question(
        id=str(field.path),
        title=field.label,
        explanation=explanation,
        parts=(field,),
        ideas=tuple(map(idea, ideas)),
        draw=lambda sheet, chance: set_at(sheet, field.path, chance.sample(ideas, wanted)),
        steady=True,
        budget=(budget,) if left > 0 else (),
    )


def _plain_question(field: Field) -> Question[S]:
    if isinstance(field, TextBox):
        return text_question(field, "", field.suggestions)
    values: Sequence[str | int] = ()
    if isinstance(field, Choice):
        values = [option.id for option in field.options if not option.disabled]
    elif isinstance(field, Number) and field.most < MAX_COUNT:
        values = range(field.least, field.most + 1)
    return Question(
        id=str(field.path),
        parts=explained(field),
        draw=(lambda sheet, chance: set_at(sheet, field.path, chance.choice(values))) if values else None,
    )


def plain_guide(sheet_sections: Callable[[S], tuple[Section, ...]], blank: S) -> Guide[S]:
    """For a game that describes no guide: a step for each section of its sheet."""
    asked = [section for section in sheet_sections(blank) if not section.screen_only]

    def steps(sheet: S, others: Others[S]) -> tuple[GuideStep[S], ...]:
        now = {section.id: section for section in sheet_sections(sheet)}
        made: list[GuideStep[S]] = []
        for section in (now.get(one.id, replace(one, fields=(), head=None)) for one in asked):
            fields = (one for one in section.children if not (one.hidden or one.screen_only or one.disabled))
            title = section.title or next((one.label for one in section.children), "")
            questions: tuple[Question[S], ...] = tuple(
                _plain_question(_without_buttons(one)) for one in fields
            )
            made.append(GuideStep(name=title, title=title, questions=questions))
        return (*made, name_step())

    return Guide(steps=steps, names=NAMES)


def name_step(*questions: Question[S]) -> GuideStep[S]:
    return GuideStep(
        name=tr("Name and portrait"),
        title=tr("What do they call you?"),
        explanation=tr("The last touches. A portrait is up to you."),
        questions=questions,
    )
