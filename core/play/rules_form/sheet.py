"""A whole game's name and colour, and its sheet."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from core.games.rulebook.field_checks import KINDS_TAKING
from core.games.rulebook.own_fields import NUMBERS, choices_of, name_of, sizes_of
from core.model.definition import MAX_FIELDS, MAX_ITEMS, MAX_NUMBER, FieldDefinition, FieldKind
from core.model.forms.fields import Counter, Field, Note, Section, TextBox, Toggle, options_of
from core.model.text import DisplayText, tr
from core.model.values import Path, plain_fields
from core.play.rules_form.controls import Swatches, Words
from core.play.rules_form.draft import id_from
from core.play.rules_form.form import Cell, Form
from core.play.rules_form.own_fields import KINDS, detail_lines, new_field

_COLOURS = {
    "#a8481c": tr("Rust"),
    "#9b2335": tr("Crimson"),
    "#8a2f7a": tr("Plum"),
    "#5546a8": tr("Violet"),
    "#1f5c99": tr("Ocean"),
    "#14696b": tr("Teal"),
    "#38692c": tr("Moss"),
    "#7d5f0c": tr("Ochre"),
    "#4a5560": tr("Slate"),
}
_LANGUAGES = {"fr": "Français", "en": "English"}
# With more fields than this, one section is shown at a time.
_MANY_FIELDS = 40


def identity_cards(form: Form) -> Iterator[Section]:
    draft, colour = form.draft, form.definition.colour
    texts = {
        "name": tr("Name"),
        "pitch": tr("In a few words"),
        "credit": tr("Written by"),
        "sample": tr("Name of the sample character"),
    }
    yield form.card("name", tr("The game"), (form.words((key,), label) for key, label in texts.items()))
    swatches = Swatches(path=("swatch",), label=tr("Colour"), value=colour, options=options_of(_COLOURS))
    typed = TextBox(path=("colour",), label=tr("Or any other"), hint="#7a1f2b", value=colour)
    line = form.sentence(("colour",), form.bind(swatches, partial(draft.put, ("colour",))), form.bind(typed))
    yield form.card("colour", tr("Colour"), (line,))
    label = tr("Language of the texts that you edit")
    language = form.choice(
        ("language",), label, _LANGUAGES, draft.language, partial(setattr, draft, "language")
    )
    about = tr("A text can be in both languages. Editing one leaves the other as it is.")
    note = Note(path=("about",), label=about, bare=True, value=about)
    key = form.bind(
        TextBox(path=("id",), label=tr("Short name, for the command line"), value=form.definition.id)
    )
    yield form.card("more", tr("To share it"), (form.sentence(("language",), label, language), note, key))


def _change_kind(form: Form, item: Path, field: FieldDefinition, kind: FieldKind) -> None:
    """It keeps what the new kind can use."""
    if kind == field.kind:
        return
    alike = any({kind, field.kind} <= set(group) for group in (NUMBERS, ("boxes", "choice")))
    dropped = [
        key
        for key in (*KINDS_TAKING, "sample")
        if kind not in KINDS_TAKING.get(key, (kind,)) or (key in ("start", "choices", "sample") and not alike)
    ]
    dropped += ("min", "max") if kind == "computed" else ()
    kept = {key: one for key, one in plain_fields(field).items() if key not in dropped}
    fresh = {key: one for key, one in new_field(form, kind, field.id).items() if key in KINDS_TAKING}
    form.draft.put(item, fresh | kept | {"kind": kind})


def _sample_lines(form: Form, item: Path, field: FieldDefinition) -> Iterator[Field]:
    path, label, sample = (*item, "sample"), tr("The sample character has"), field.sample
    cells: tuple[Cell, ...] = ()
    if field.kind == "text":
        cells = (form.words(path, label, blank=None),)
    elif field.kind == "box":
        cells = (
            form.bind(Toggle(path=path, label=tr("Ticked for the sample character"), value=bool(sample))),
        )
    elif field.kind in NUMBERS:
        start = field.start if isinstance(field.start, int) else 0
        value = sample if isinstance(sample, int) else start
        cells = (form.bind(Counter(path=path, label=label, value=value, least=-MAX_NUMBER, most=MAX_NUMBER)),)
    elif field.kind in KINDS_TAKING["choices"]:
        labels: dict[str | int, DisplayText] = {"": "—"}
        labels |= {one.id: name_of(one) for one in choices_of(field)}
        labels |= {one: f"d{one}" for one in sizes_of(field) if field.kind == "die"}
        chosen = sample if isinstance(sample, str | int) else ""
        cells = (
            label,
            form.choice(path, label, labels, chosen, lambda one: form.draft.put(path, one or None)),
        )
    elif field.kind == "list":
        rows = sample if isinstance(sample, tuple) else ()

        def lines(index: int) -> Iterator[Field]:
            row = (*path, index)
            number = Counter(
                path=(*row, "number"),
                label=tr("Number"),
                bare=True,
                value=rows[index].number,
                least=-MAX_NUMBER,
                most=MAX_NUMBER,
            )
            name, note = form.name(row, label), form.words((*row, "note"), tr("Note"), bare=True)
            yield form.sentence(
                row, name, form.bind(number), note, form.cross(row, name.value), indented=True
            )

        yield from form.paged(path, range(len(rows)), lines)
        add = form.adder(
            tr("Add a row for the sample character"), lambda name: form.add(path, {"name": name})
        )
        cells = (form.buttons((*path, "new"), add),)
    if cells:
        yield form.sentence(path, *cells, indented=True)


def _idea_lines(form: Form, item: Path, field: FieldDefinition) -> Iterator[Field]:
    path = (*item, "ideas")

    def lines(index: int) -> Iterator[Field]:
        idea = form.words((*path, index), tr("Idea {number}", number=index + 1))
        yield form.sentence(idea.path, idea, form.cross(idea.path, idea.value), indented=True)

    yield from form.paged(path, range(len(field.ideas)), lines)
    if field.ideas or field.kind in ("text", "list"):
        add = form.adder(tr("Add an idea for the guide"), partial(form.add, path))
        yield form.sentence((*path, "new"), form.buttons((*path, "new"), add), indented=True)


def _field_lines(
    form: Form, titles: Mapping[str, DisplayText], places: Sequence[int], index: int
) -> Iterator[Field]:
    field, item = form.definition.fields[index], ("field", index)
    name, rolls = name_of(field), {one.id: name_of(one) for one in form.definition.rolls}
    change = partial(_change_kind, form, item, field)
    kind = form.choice((*item, "kind"), tr("Kind of “{name}”", name=name), KINDS, field.kind, change)
    rolled = tr("rolls “{name}”", name=rolls[field.roll]) if field.roll in rolls else ""
    unfolder = form.unfolder(item, name)
    yield form.sentence(
        item,
        form.handle(item, name, places),
        form.name(item, tr("Name")),
        kind,
        Words(path=(*item, "rolled"), label=rolled, muted=True, hidden=not rolled),
        unfolder,
        form.cross(item, name),
        covers=(item,),
    )
    if not unfolder.unfolded:
        return
    cells: list[Cell] = [
        tr("In"),
        form.choice((*item, "section"), tr("Place on the sheet"), titles, field.section),
    ]
    if field.kind != "text" or field.roll:
        labels = {"": tr("is not rolled")} | {
            key: tr("rolls “{name}”", name=one) for key, one in rolls.items()
        }
        cells.append(form.choice((*item, "roll"), tr("Its roll"), labels, field.roll))
    if field.roll or field.plus is not None:
        cells += (tr("with its value +"), form.formula((*item, "plus"), tr("Added to it in that roll"), "0"))
    yield form.sentence((*item, "section"), *cells, indented=True)
    yield from detail_lines(form, item, field)
    yield from _idea_lines(form, item, field)
    yield from _sample_lines(form, item, field)


def _add_field(form: Form, section: str, places: Sequence[int], kind: FieldKind, name: str) -> None:
    """It takes after the last of its kind in the section, so that a new skill rolls like the others."""
    fields, field = form.definition.fields, new_field(form, kind, name)
    for model in [fields[at] for at in places if fields[at].kind == kind != "counter"][-1:]:
        taken = ("min", "max", "start", "roll", *["choices"] * (kind == "die"))
        shape = {key: one for key, one in plain_fields(model).items() if key in taken}
        field |= shape if kind in (*NUMBERS, "die") else {}
    place = places[-1] + 1 if places else len(fields)
    form.draft.insert(("field",), place, field | {"section": section})
    form.draft.unfolded = {("field", place)}
    form.show_last_page(("fields", section), len(places))
    form.entered = ("field", place, "name")


def _section_lines(form: Form, index: int, places: Sequence[int]) -> Iterator[Field]:
    sections, item = form.definition.sections, ("section", index)
    section, path = sections[index], ("section", index, "points")
    name, unfolder = name_of(section), form.unfolder(item, name_of(section))
    points = Counter(
        path=path, label=tr("Points to spend at creation"), value=section.points or 0, most=MAX_NUMBER
    )
    kinds = {form.definition.fields[at].kind for at in places}
    spends = section.points is not None or unfolder.unfolded or kinds & {"dots", "die"}
    yield form.sentence(
        item,
        form.handle(item, name, range(len(sections))),
        replace(form.name(item, tr("Name of the section")), strong=True),
        form.bind(points, lambda number: form.draft.put(path, number or None)) if spends else None,
        unfolder,
        # Its fields stay on the sheet.
        form.cross(item, name, {("field", at, "section"): None for at in places}),
        covers=(item,),
    )
    if unfolder.unfolded:
        yield form.hint_line(item)


def _add_section(form: Form, name: str) -> None:
    """Where none was declared, the titles that the fields gave become sections too."""
    sections, changes = form.draft.items(("section",)), dict[Path, object]()
    ids = {one.id: one.id for one in form.definition.sections}
    for index, field in enumerate(() if sections else form.definition.fields):
        if field.section:
            if field.section not in ids:
                ids[field.section] = id_from(field.section, ids.values())
                sections.append({"id": ids[field.section], "name": field.section})
            changes["field", index, "section"] = ids[field.section]
    form.draft.put_all(
        changes | {("section",): [*sections, {"id": id_from(name, ids.values()), "name": name}]}
    )
    form.draft.pages["sections",] = len(sections)
    form.entered = ("section", len(sections), "name")


def sheet_cards(form: Form) -> Iterator[Section]:
    draft, fields, sections = form.draft, form.definition.fields, form.definition.sections
    titles = {one.id: name_of(one) for one in sections}
    titles |= {one.section: one.section for one in fields if one.section not in titles}
    titles[""] = tr("Outside any section")
    places = {key: [at for at, one in enumerate(fields) if one.section == key] for key in titles}
    shown = list(enumerate(key for key in titles if key or places[key] or not sections))
    if len(fields) + len(sections) > _MANY_FIELDS:
        chosen = min(draft.pages.get(("sections",), 0), len(shown) - 1)
        turn, label = partial(draft.pages.__setitem__, ("sections",)), tr("Section shown")
        picker = form.choice(("sections",), label, {at: titles[key] for at, key in shown}, chosen, turn)
        hidden = [("field", at) for at, one in enumerate(fields) if one.section != shown[chosen][1]]
        yield form.card("sections", "", (form.sentence(("sections",), label, picker),), covers=hidden)
        shown = [shown[chosen]]
    for index, key in shown:
        is_declared = index < len(sections)
        lines = [
            *(_section_lines(form, index, places[key]) if is_declared else ()),
            *form.paged(("fields", key), places[key], partial(_field_lines, form, titles, places[key])),
        ]
        adders = {
            str(kind): (label, partial(_add_field, form, key, places[key], kind))
            for kind, label in KINDS.items()
        }
        menu = form.menu(("fields", key, "new"), tr("Add a field"), adders, tr("Add a field"))
        lines.append(form.sentence(menu.path, replace(menu, hidden=len(fields) >= MAX_FIELDS)))
        covers = [("field", at) for at in places[key]]
        yield form.card(f"section:{key}", "" if is_declared else titles[key], lines, covers=covers)
    if len(sections) < MAX_ITEMS and not draft.locked:
        add = form.adder(tr("Add a section"), partial(_add_section, form))
        yield form.card("add", "", (form.buttons(("section", "new"), add),))
