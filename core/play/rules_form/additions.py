"""What a table adds to the game's own lists, renames or hides."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from core.games.rulebook.building import house_of
from core.model.definition import shown
from core.model.forms.fields import Group, Note, Section, Toggle
from core.model.text import tr
from core.play.rules_form.draft import id_from
from core.play.rules_form.form import Form
from core.rules.house import Addition


def addition_cards(addition: Addition, form: Form) -> Iterator[Section]:
    book, path = form.draft.book, ("add", addition.id)
    house = house_of(book, form.definition)
    taken = {*book.house_rules.terms, *(one.id for items in form.definition.added.values() for one in items)}

    def add(name: str) -> None:
        form.draft.append(path, {"id": id_from(name, taken), "name": name})

    for index, added in enumerate(items := house.added[addition.id]):
        item = (*path, index)
        fields = (
            form.words((*item, "name"), tr("Name")),
            *(form.bind(replace(one, path=(*item, *one.path))) for one in addition.fields(house, added)),
            form.words((*item, "hint"), tr("Hint"), tr("What players read when they point at it")),
        )
        yield form.card(f"{addition.id}:{added.id}", shown(added.name), fields, item)
    if len(items) < addition.most and not form.draft.locked:
        yield form.card("add", "", (form.buttons((*path, "new"), form.adder(addition.add_label, add)),))


def term_cards(form: Form) -> Iterator[Section]:
    hidden = form.definition.hidden

    def hide(key: str, on: bool) -> None:
        form.draft.put(("hide",), (*hidden, key) if on else tuple(one for one in hidden if one != key))

    lines = []
    for key, name in form.draft.book.house_rules.terms.items():
        label = tr("New name for “{name}”", name=name)
        tick = Toggle(
            path=("hidden", key),
            label=tr("Hide “{name}”", name=name),
            caption=tr("Hide"),
            value=key in hidden,
        )
        former = Note(
            path=("former", key),
            label=name,
            bare=True,
            value=tr("Usual: {value}", value=name),
            hidden=key not in form.definition.renamed,
        )
        cells = (
            form.words(("rename", key), label, name, True, None),
            former,
            form.bind(tick, partial(hide, key)),
        )
        lines.append(Group(path=("term", key), label=name, fields=cells))
    about = tr("Type over a name to change it. What is hidden keeps its value on each sheet.")
    note = Note(path=("hide",), label=about, bare=True, value=about, explains=True)
    yield form.card("terms", "", (note, *lines))


def name_cards(form: Form) -> Iterator[Section]:
    fields = (
        form.words(("name",), tr("Name"), tr("House rules")),
        form.words(("pitch",), tr("In a few words")),
        form.words(("credit",), tr("Written by")),
    )
    yield form.card("name", "", fields)
