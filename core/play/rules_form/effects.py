"""Modifiers and events: picked from lists, with a formula for what the lists cannot say."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from core.games.rulebook.formulas import BadFormula, Call, Name
from core.games.rulebook.own_fields import name_of, readable_names
from core.games.rulebook.parsing import parse_effect
from core.model.definition import MAX_ITEMS, MAX_NUMBER, ModifierDefinition, shown
from core.model.forms.fields import Choice, Counter, Field, Group, Note, Option, Section
from core.model.text import DisplayText, tr
from core.model.values import Path
from core.play.rules_form.draft import id_from
from core.play.rules_form.form import Form, Press
from core.play.rules_form.own_fields import formula_hint
from core.play.rules_form.wording import factored

_FORMULA = "formula"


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


def _read_modifier(formula: str | int, fields: list[str]) -> _Modifier:
    amount, factor = factored(formula)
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
        yield form.formula(path, tr("Formula"), formula_hint(form), needed=True)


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


class _Effect(NamedTuple):
    field: str
    verb: str = "+="
    amount: int = 1

    def formula(self) -> str:
        return f"tick({self.field})" if self.verb == "tick" else f"{self.field} {self.verb} {self.amount}"


def _targets(form: Form) -> list[str]:
    named = readable_names(form.definition).items()
    return [key for key, field in named if field.kind not in ("computed", "list")]


def _read_effect(text: str, targets: list[str]) -> _Effect:
    try:
        effect = parse_effect(text)
    except BadFormula:
        return _Effect(next(iter(targets), ""), _FORMULA)
    if effect.target.id in targets and effect.verb != "roll" and isinstance(effect.value, int):
        return _Effect(effect.target.id, effect.verb, effect.value)
    return _Effect(next(iter(targets), ""), _FORMULA)


def _effect_line(form: Form, path: Path, text: str) -> Group:
    draft, targets = form.draft, _targets(form)
    picked = _read_effect(text, targets)
    verb = _FORMULA if path in draft.as_formula else picked.verb

    def write(key: str, value: str | int) -> None:
        if (key, value) == ("verb", _FORMULA):
            draft.as_formula.add(path)
        else:
            draft.as_formula.discard(path)
            draft.put(path, picked._replace(**{key: value}).formula())  # type: ignore[arg-type]

    has_boxes = any(one.id == picked.field and one.kind == "boxes" for one in form.definition.fields)
    verbs = (
        Option("+=", tr("goes up by")),
        Option("-=", tr("goes down by")),
        Option("=", tr("becomes")),
        *([Option("tick", tr("gets a box ticked"))] if has_boxes or verb == "tick" else []),
        Option(_FORMULA, tr("by a formula")),
    )
    options = _field_options(form, targets)
    cells: dict[str, Field] = {
        "field": Choice(
            path=(*path, "of"), label=tr("Field"), bare=True, value=picked.field, options=options
        ),
        "verb": Choice(path=(*path, "verb"), label=tr("What happens"), bare=True, value=verb, options=verbs),
        "amount": _number((*path, "amount"), tr("How many"), picked.amount, 0),
    }
    used = {_FORMULA: ("verb",), "tick": ("field", "verb")}.get(verb, tuple(cells))
    line = [form.bind(cells[key], partial(write, key)) for key in used]
    if verb == _FORMULA:
        line.append(form.formula(path, tr("Formula"), needed=True))
    remover = form.remover(path, form.wording.shown(text))
    return Group(path=path, label=tr("What happens"), bare=False, fields=tuple(line), action=remover)


def event_cards(form: Form) -> Iterator[Section]:
    draft, events, targets = form.draft, form.definition.events, _targets(form)
    no_field = "" if targets else tr("First add a field, such as a track.")
    first = [_Effect(key, "-=").formula() for key in targets[:1]]

    def add_effect(path: Path, name: str) -> None:
        draft.append(path, first[0])

    for index, event in enumerate(events):
        item = ("event", index)
        path = (*item, "effects")
        more = form.button(tr("Add an effect"), Press(partial(add_effect, path)), "plus", disabled=no_field)
        lines = (
            form.words((*item, "name"), tr("Name")),
            *(_effect_line(form, (*path, place), text) for place, text in enumerate(event.effects)),
            form.buttons((*path, "new"), more),
        )
        yield form.card(f"event:{event.id}", name_of(event), lines, item)

    def add(name: str) -> None:
        key = id_from(name, [one.id for one in events])
        draft.append(("event",), {"id": key, "name": name, "effects": first})

    about = tr("An event is offered under “Time passes”, and changes the fields that you added.")
    button = form.buttons(
        ("event", "new"), form.adder(tr("Add an event"), add), hidden=len(events) >= MAX_ITEMS
    )
    yield form.card("add", "", (Note(path=("about",), label=about, bare=True, value=about), button))
