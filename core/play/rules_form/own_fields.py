"""The fields that a table adds to its sheets."""

from collections.abc import Iterator, Mapping
from functools import partial

from core.games.rulebook.field_checks import KINDS_TAKING
from core.games.rulebook.own_fields import NUMBERS, choices_of, name_of, sizes_of
from core.model.definition import MAX_NUMBER, ChoiceDefinition, FieldDefinition, FieldKind
from core.model.forms.fields import (
    Chips,
    Choice,
    Counter,
    Field,
    Group,
    Option,
    Section,
    Toggle,
    options_of,
)
from core.model.text import DisplayText, join, say, tr
from core.model.values import Path
from core.play.rules_form.draft import id_from
from core.play.rules_form.form import Form

KINDS: Mapping[FieldKind, DisplayText] = {
    "counter": tr("A track, like Stress"),
    "dots": tr("Dots, like a skill"),
    "number": tr("A number, like money"),
    "text": tr("Some words, like a motto"),
    "box": tr("A box to tick"),
    "boxes": tr("Several boxes to tick"),
    "choice": tr("One choice from a list"),
    "die": tr("A die, such as a d8"),
    "list": tr("A list that the player fills in"),
    "computed": tr("A number worked out from others"),
}
_STARTS_AS: Mapping[FieldKind, Mapping[str, object]] = {
    "counter": {"max": 6, "card": True},
    "dots": {"max": 5},
    "computed": {"value": 0},
}
_RESETS = {
    "": tr("Never"),
    "scene": tr("At each new scene"),
    "session": tr("At each new game session"),
    "rest": tr("After a rest"),
}
_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)


def formula_hint(form: Form) -> DisplayText:
    example = next((one.id for one in form.definition.fields if one.kind != "text"), None)
    return tr("A formula, such as {name} / 2 + 1", name=form.wording.word_for(example) if example else 6)


def _add(form: Form, kind: FieldKind, name: str) -> None:
    key = id_from(name, form.wording.names)
    field = {"id": key, "name": name, "kind": kind, **_STARTS_AS.get(kind, {})}
    if kind in ("boxes", "choice"):
        first = say("Choice {number}", number=1)
        field["choices"] = [{"id": id_from(f"{key} 1", form.wording.names), "name": first}]
    form.draft.append(("field",), field)


def _choices(form: Form, item: Path, field: FieldDefinition) -> Iterator[Field]:
    path = (*item, "choices")
    taken = {*form.wording.names, *(one.id for one in choices_of(field))}
    for index, one in enumerate(field.choices):
        if isinstance(one, ChoiceDefinition):
            label = tr("Choice {number}", number=index + 1)
            worth = Counter(
                path=(*path, index, "value"),
                label=join((label, tr("Counts as"))),
                caption=tr("Counts as"),
                value=one.value,
                least=-MAX_NUMBER,
                most=MAX_NUMBER,
                hidden=field.kind != "choice",
            )
            name = form.words((*path, index, "name"), label, bare=True)
            remover = form.remover((*path, index), name_of(one))
            yield Group(path=(*path, index), label=label, fields=(name, form.bind(worth)), action=remover)

    def add(name: str) -> None:
        form.draft.append(path, {"id": id_from(name, taken), "name": name})

    yield form.buttons((*path, "new"), form.adder(tr("Add a choice"), add))


def _start(form: Form, item: Path, field: FieldDefinition) -> Iterator[Field]:
    path, label, start = (*item, "start"), tr("Starts at"), field.start
    if field.kind == "text":
        yield form.words(path, label, blank=None)
    elif field.kind == "choice" and (listed := choices_of(field)):
        options = tuple(Option(one.id, name_of(one)) for one in listed)
        yield form.bind(Choice(path=path, label=label, value=str(start or listed[0].id), options=options))
    elif field.kind in ("box", "die") and isinstance(start, str):
        yield form.formula(path, label)
    elif field.kind == "box":
        yield form.bind(Toggle(path=path, label=tr("Starts ticked"), value=bool(start)))
    elif field.kind == "die":
        sizes = sizes_of(field)
        value = start if isinstance(start, int) else sizes[0]
        yield form.bind(Choice(path=path, label=label, value=value, options=_dice(sizes)))


def _place(form: Form, item: Path, field: FieldDefinition) -> Choice:
    book = form.draft.book
    titles = {one.id: one.paper_title or one.title for one in book.sheet_sections(book.sheet_type())}
    own = {one.section: one.section for one in form.definition.fields if one.section not in titles}
    places = {"": tr("Wherever it fits")} | {
        key: title for key, title in (titles | own).items() if key and title
    }
    return Choice(
        path=(*item, "section"),
        label=tr("Place on the sheet"),
        value=field.section,
        options=options_of(places),
    )


def _dice(sizes: tuple[int, ...]) -> tuple[Option, ...]:
    return tuple(Option(sides, f"d{sides}") for sides in sorted(set(sizes)))


def _lines(form: Form, item: Path, field: FieldDefinition) -> Iterator[Field]:
    kind = field.kind
    yield form.words((*item, "name"), tr("Name"))
    if kind in KINDS_TAKING["max"]:
        hint = tr("A number or a formula")
        bounds = [
            form.formula((*item, "min"), tr("At least"), hint),
            form.formula((*item, "max"), tr("At most"), hint),
        ]
        if kind in NUMBERS:
            bounds.append(form.formula((*item, "start"), tr("Starts at"), hint))
        yield Group(path=(*item, "bounds"), label=name_of(field), fields=tuple(bounds))
    elif kind == "computed":
        yield form.formula((*item, "value"), tr("Formula"), formula_hint(form))
    elif kind == "die":
        path, sizes = (*item, "choices"), sizes_of(field)
        chips = Chips(path=path, label=tr("Sizes"), value=sizes, options=_dice((*_SIDES, *sizes)))
        yield form.bind(chips, lambda picked: form.draft.put(path, sorted(picked)))
    elif kind in KINDS_TAKING["choices"]:
        yield from _choices(form, item, field)
    yield from _start(form, item, field)
    if kind in KINDS_TAKING["resets"]:
        label, options = tr("Goes back to its start"), options_of(_RESETS)
        yield form.bind(Choice(path=(*item, "resets"), label=label, value=field.resets, options=options))
    if not field.shared:
        yield form.bind(_place(form, item, field))
    yield form.words((*item, "hint"), tr("Hint"), tr("What players read when they point at it"))
    chips_shown = (
        form.chip((*item, "card"), tr("On the card"), tr("Shown on the character’s card at the table.")),
        form.chip(
            (*item, "secret"), tr("Kept secret"), tr("Kept from the players’ screen and from other players.")
        ),
        form.chip((*item, "shared"), tr("Shared by the table"), tr("One value for the whole campaign.")),
    )
    yield Group(path=(*item, "marks"), label=name_of(field), fields=chips_shown)


def field_cards(form: Form) -> Iterator[Section]:
    for index, field in enumerate(form.definition.fields):
        item, title = ("field", index), join((name_of(field), KINDS[field.kind]))
        yield form.card(f"field:{field.id}", title, _lines(form, item, field), item)
    if not form.draft.locked:
        adders = (form.adder(label, partial(_add, form, kind)) for kind, label in KINDS.items())
        yield form.card("add", tr("Add to every sheet"), (form.buttons(("field", "new"), *adders),))
