"""Modifiers and events."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from core.games.rulebook.formulas import BadFormula, Call, Name, Node
from core.games.rulebook.own_fields import name_of, readable_names
from core.games.rulebook.parsing import parse_formula
from core.model.definition import MAX_ITEMS, MAX_NUMBER, ModifierDefinition, shown
from core.model.forms.fields import Choice, Counter, Field, Group, Note, Option, Section
from core.model.text import DisplayText, tr
from core.model.values import Path
from core.play.rules_form.draft import id_from
from core.play.rules_form.form import Form, Press
from core.play.rules_form.own_fields import formula_hint
from core.play.rules_form.usual import draw_adder, draw_lines, effect_lines, first_effect

_FORMULA = "formula"
# With more events than this, each is folded.
_FEW_EVENTS = 6


class _Modifier(NamedTuple):
    """`amount` for "every" `step` of the field, "from" that step on, or "always"."""

    way: str
    amount: int = -1
    step: int = 1
    field: str = ""

    def formula(self) -> str | int:
        if self.way == "always":
            return self.amount
        return f"{self.amount} * ({self.field} {'/' if self.way == 'every' else '>='} {self.step})"


def _factored(node: Node) -> tuple[int, Node]:
    """A number, and the rest that it multiplies: 1 if the number is all."""
    match node:
        case int():
            return node, 1
        case Call("+", (0, rest)):
            return _factored(rest)
        case Call("-", (rest,)):
            number, factor = _factored(rest)
            return -number, factor
        case Call("*", (left, Name() | Call() as right)) if _factored(left)[1] == 1:
            return _factored(left)[0], right
    return 1, node


def _read_modifier(formula: str | int, fields: list[str]) -> _Modifier:
    amount, factor = 0, None
    with suppress(BadFormula):
        amount, factor = _factored(parse_formula(formula))
    first = next(iter(fields), "")
    match factor:
        case 1:
            return _Modifier("always", amount, 1, first)
        case Name(key) if key in fields:
            return _Modifier("every", amount, 1, key)
        case Call("/" | ">=" as sign, (Name(key), int(step))) if key in fields and step > 0:
            return _Modifier("every" if sign == "/" else "from", amount, step, key)
    return _Modifier(_FORMULA, field=first)


def _field_options(form: Form, keys: list[str]) -> tuple[Option, ...]:
    return tuple(Option(key, form.wording.names[key]) for key in keys)


def _number(path: Path, label: DisplayText, value: int, least: int, signed: bool = False) -> Counter:
    return Counter(
        path=path, label=label, bare=True, value=value, least=least, most=MAX_NUMBER, signed=signed
    )


def _modifier_lines(form: Form, item: Path, modifier: ModifierDefinition) -> Iterator[Field]:
    draft, path, keys = form.draft, (*item, "value"), list(readable_names(form.definition))
    picked = _read_modifier(modifier.value, keys)
    way = _FORMULA if path in draft.as_formula else picked.way

    def write(key: str, value: str | int) -> None:
        if (key, value) == ("way", _FORMULA):
            draft.as_formula.add(path)
        else:
            draft.as_formula.discard(path)
            draft.put(path, picked._replace(**{key: value}).formula())  # type: ignore[arg-type]

    no_field = "" if keys else tr("First add a field, such as a track.")
    ways = (
        Option("every", tr("for every"), disabled=no_field),
        Option("from", tr("with at least"), disabled=no_field),
        Option("always", tr("on every roll")),
        Option(_FORMULA, tr("by a formula")),
    )
    cells: dict[str, Field] = {
        "amount": _number((*item, "amount"), tr("Added to the roll"), picked.amount, -MAX_NUMBER, True),
        "way": Choice(path=(*item, "way"), label=tr("When it counts"), bare=True, value=way, options=ways),
        "step": _number((*item, "step"), tr("How many"), picked.step, 1),
        "field": Choice(
            path=(*item, "of"),
            label=tr("Field"),
            bare=True,
            value=picked.field,
            options=_field_options(form, keys),
        ),
    }
    used = {_FORMULA: ("way",), "always": ("amount", "way")}.get(way, tuple(cells))
    yield form.words((*item, "name"), tr("Name"))
    bound = tuple(form.bind(cells[key], partial(write, key)) for key in used)
    yield Group(path=(*item, "picked"), label=tr("Added to the roll"), bare=False, fields=bound)
    if way == _FORMULA:
        box = form.formula(path, tr("Formula"), formula_hint(form), needed=True, wide=True)
        yield form.sentence(path, tr("Formula"), box)


def modifier_cards(form: Form) -> Iterator[Section]:
    modifiers, keys = form.definition.modifiers, list(readable_names(form.definition))
    for index, modifier in enumerate(modifiers):
        item = ("modifier", index)
        yield form.card(
            f"modifier:{index}", shown(modifier.name), _modifier_lines(form, item, modifier), item
        )

    def add(name: str) -> None:
        named = next((key for key in keys if key == id_from(name, ())), keys[-1] if keys else "")
        value = _Modifier("every" if named else "always", field=named).formula()
        form.draft.append(("modifier",), {"name": name, "value": value})

    about = tr("A modifier changes every roll, as in “−1 die for every 3 Stress”.")
    adder = form.adder(tr("Add a modifier"), add)
    button = form.buttons(("modifier", "new"), adder, hidden=len(modifiers) >= MAX_ITEMS)
    yield form.card("add", "", (Note(path=("about",), label=about, bare=True, value=about), button))


def event_cards(form: Form) -> Iterator[Section]:
    draft, events = form.draft, form.definition.events
    first = first_effect(form, "-=")
    no_field = "" if first else tr("First add a field, such as a track.")

    def add_effect(path: Path, name: str) -> None:
        form.add(path, first, ("of",))

    def lines(index: int) -> Iterator[Field]:
        item = ("event", index)
        path, name = (*item, "effects"), name_of(events[index])
        unfolder = form.unfolder(item, name) if len(events) > _FEW_EVENTS else None
        handle = form.handle(item, name, range(len(events)))
        cells = (handle, form.name(item, tr("Name")), unfolder, form.cross(item, name))
        yield form.sentence(item, *cells, covers=(item,))
        if unfolder is None or unfolder.unfolded:
            yield from effect_lines(form, path, tr("then"))
            yield from draw_lines(form, item)
            more = form.button(
                tr("Add an effect"), Press(partial(add_effect, path)), "plus", disabled=no_field
            )
            adders = form.buttons((*path, "new"), more), draw_adder(form, item)
            yield form.sentence((*path, "new"), *adders, indented=True)

    def add(name: str) -> None:
        key = id_from(name, [one.id for one in events])
        form.add(("event",), {"id": key, "name": name, "effects": [first] if first else []}, ("name",))
        draft.unfolded = {("event", len(events))}

    about = tr("An event is offered under “Time passes”, and changes the fields that you added.")
    button = form.buttons(
        ("event", "new"), form.adder(tr("Add an event"), add), hidden=len(events) >= MAX_ITEMS
    )
    note = Note(path=("about",), label=about, bare=True, value=about, explains=True)
    listed = form.paged(("event",), range(len(events)), lines)
    yield form.card("events", "", (note, *listed, button), covers=[("event",)])
