"""The fields that a table adds to its sheets."""

from collections.abc import Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from core.games.rulebook.field_checks import KINDS_TAKING, MAX_SIDES
from core.games.rulebook.own_fields import NUMBERS, choices_of, name_of, sizes_of
from core.games.rulebook.values import USUAL_DOTS
from core.model.definition import MAX_FIELDS, MAX_NUMBER, FieldDefinition, FieldKind
from core.model.errors import Refusal
from core.model.forms.fields import (
    Chips,
    Choice,
    Counter,
    Field,
    Option,
    Section,
    Toggle,
    options_of,
)
from core.model.text import DisplayText, join, say, tr
from core.model.values import Path
from core.play.rules_form.controls import Sentence
from core.play.rules_form.draft import id_from
from core.play.rules_form.form import Cell, Form
from core.play.rules_form.usual import formula_switch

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
SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
_MOST_SIZES = 40


def formula_hint(form: Form) -> DisplayText:
    example = next((one.id for one in form.definition.fields if one.kind != "text"), None)
    return tr("A formula, such as {name} / 2 + 1", name=form.wording.word_for(example) if example else 6)


def new_field(form: Form, kind: FieldKind, name: str) -> dict[str, object]:
    key = form.new_id(name)
    field = {"id": key, "name": name, "kind": kind, **_STARTS_AS.get(kind, {})}
    if kind in ("boxes", "choice"):
        field["choices"] = [{"id": form.new_id(f"{key} 1"), "name": say("Choice {number}", number=1)}]
    return field


def _choices(form: Form, item: Path, field: FieldDefinition) -> Iterator[Field]:
    path, listed = (*item, "choices"), choices_of(field)

    def lines(index: int) -> Iterator[Field]:
        one, place, label = listed[index], (*path, index), tr("Choice {number}", number=index + 1)
        worth = Counter(
            path=(*place, "value"),
            label=join((label, tr("Counts as"))),
            caption=tr("Counts as"),
            value=one.value,
            least=-MAX_NUMBER,
            most=MAX_NUMBER,
            hidden=field.kind != "choice",
        )
        handle = form.handle(place, name_of(one), range(len(listed)))
        cross = form.cross(place, name_of(one), {(*item, "start"): None} if field.start == one.id else {})
        yield form.sentence(place, handle, form.name(place, label), form.bind(worth), cross, indented=True)

    def add(name: str) -> None:
        key = form.new_id(name) if field.kind == "boxes" else id_from(name, [one.id for one in listed])
        form.add(path, {"id": key, "name": name}, ("name",))

    yield from form.paged(path, range(len(listed)), lines)
    adder = form.buttons((*path, "new"), form.adder(tr("Add a choice"), add))
    yield form.sentence((*path, "new"), adder, indented=True, covers=(path,))


def _start(form: Form, item: Path, field: FieldDefinition) -> Iterator[Cell]:
    path, label, start = (*item, "start"), tr("Starts at"), field.start
    if field.kind == "text":
        yield form.words(path, label, blank=None)
    elif field.kind == "choice" and (listed := choices_of(field)):
        names = {one.id: name_of(one) for one in listed}
        yield from (label, form.choice(path, label, names, str(start or listed[0].id)))
    elif field.kind in ("box", "die"):
        is_formula = isinstance(start, str) or path in form.draft.as_formula
        if is_formula:
            yield from (label, form.formula(path, label))
        elif field.kind == "box":
            yield form.bind(Toggle(path=path, label=tr("Starts ticked"), value=bool(start)))
        else:
            sizes = {one.id: one.label for one in dice_options(sizes_of(field))}
            value = start if isinstance(start, int) else sizes_of(field)[0]
            yield from (label, form.choice(path, label, sizes, value))
        if not isinstance(start, str):
            yield formula_switch(form, path, is_formula)


def _when_blank(field: FieldDefinition, key: str) -> DisplayText:
    """What applies while its "min", "max" or "start" is not given."""
    if key == "max":
        return str(USUAL_DOTS) if field.kind == "dots" else ""
    if key == "min":
        return "0" if field.kind in ("dots", "counter") else ""
    if isinstance(field.min, str):
        return ""
    # It starts at the nearest to 0 that its bounds allow.
    start = max(0, field.min or 0)
    return str(min(start, field.max) if isinstance(field.max, int) else start)


def shape_lines(form: Form, item: Path, field: FieldDefinition) -> Iterator[Field]:
    """What its kind takes: its bounds, its choices, its start."""
    kind, cells = field.kind, list[Cell]()
    if kind == "computed":
        cells += (tr("Formula"), form.formula((*item, "value"), tr("Formula"), formula_hint(form), wide=True))
    # Few computed fields have bounds, since their formula can say as much.
    if kind in KINDS_TAKING["max"] and (kind != "computed" or (field.min, field.max) != (None, None)):
        labels = {"min": tr("At least"), "max": tr("At most"), "start": tr("Starts at")}
        for key in labels if kind in NUMBERS else ("min", "max"):
            cells += (labels[key], form.formula((*item, key), labels[key], _when_blank(field, key)))
    elif kind == "die":
        path, sizes = (*item, "choices"), sizes_of(field)
        options = dice_options((*SIDES, *sizes))[:_MOST_SIZES]
        chips = Chips(path=path, label=tr("Sizes"), value=sizes, options=options, most=MAX_FIELDS)

        def add(typed: str) -> None:
            if not (sides := typed.removeprefix("d")).isdecimal():
                raise Refusal(tr("A die has from 2 to {most} sides.", most=MAX_SIDES))
            form.draft.put(path, sorted({*sizes, int(sides[:5])}))

        other = form.buttons((*path, "new"), form.adder(tr("Another size"), add))
        picker = form.bind(chips, lambda picked: form.draft.put(path, sorted(picked)))
        yield from (picker, form.sentence(path, other, indented=True))
    elif kind in KINDS_TAKING["choices"]:
        yield from _choices(form, item, field)
    if cells := [*cells, *_start(form, item, field)]:
        yield form.sentence((*item, "shape"), *cells, indented=True)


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


def dice_options(sizes: tuple[int, ...]) -> tuple[Option, ...]:
    return tuple(Option(sides, f"d{sides}") for sides in sorted(set(sizes)))


def detail_lines(form: Form, item: Path, field: FieldDefinition) -> Iterator[Field]:
    """What a field has in house rules and in a whole game alike."""
    yield from shape_lines(form, item, field)
    if field.kind in KINDS_TAKING["resets"]:
        path, label = (*item, "resets"), tr("Goes back to its start")
        yield form.sentence(path, label, form.choice(path, label, _RESETS, field.resets), indented=True)
    yield form.hint_line(item)
    chips_shown = (
        form.chip((*item, "card"), tr("On the card"), tr("Shown on the character’s card at the table.")),
        form.chip(
            (*item, "secret"), tr("Kept secret"), tr("Kept from the players’ screen and from other players.")
        ),
        form.chip((*item, "shared"), tr("Shared by the table"), tr("One value for the whole campaign.")),
    )
    yield form.sentence((*item, "marks"), *chips_shown, indented=True)


def _lines(form: Form, item: Path, field: FieldDefinition) -> Iterator[Field]:
    place = None if field.shared else form.bind(_place(form, item, field))
    yield form.sentence(item, tr("Name"), form.name(item, tr("Name")), place)
    for line in detail_lines(form, item, field):
        yield replace(line, indented=False) if isinstance(line, Sentence) else line


def field_cards(form: Form) -> Iterator[Section]:
    for index, field in enumerate(form.definition.fields):
        item, title = ("field", index), join((name_of(field), KINDS[field.kind]))
        yield form.card(f"field:{field.id}", title, _lines(form, item, field), item)

    def add(kind: FieldKind, name: str) -> None:
        form.draft.append(("field",), new_field(form, kind, name))

    if not form.draft.locked:
        adders = (form.adder(label, partial(add, kind)) for kind, label in KINDS.items())
        yield form.card("add", tr("Add to every sheet"), (form.buttons(("field", "new"), *adders),))
