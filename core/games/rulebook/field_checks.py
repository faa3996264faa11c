"""Finds what is wrong in a rulebook's fields, events and modifiers, whatever its game."""

import re
from collections.abc import Iterable, Iterator, Mapping
from graphlib import CycleError

from core.games.rulebook.faults import Fault, unknown_name
from core.games.rulebook.formulas import BadFormula, Effect, Node, check_names, names_in
from core.games.rulebook.own_fields import (
    NUMBERS,
    OwnFields,
    choices_of,
    readable_names,
    sizes_of,
    written_formulas,
)
from core.games.rulebook.parsing import KEYWORDS, parse_effect, parse_formula
from core.model.definition import ChoiceDefinition, Definition, FieldDefinition, InBoth
from core.model.text import excerpt, tr
from core.model.values import Path, plain_fields

_NEVER_IDS = ("roll", "steps", "trait", "not", "non")
RESERVED_IDS = (*_NEVER_IDS, *KEYWORDS)
"""Those to keep clear of when making an id up."""
MAX_SIDES = 1000
KINDS_TAKING = {
    "start": (*NUMBERS, "text", "die", "box", "choice"),
    "min": (*NUMBERS, "list", "computed"),
    "max": (*NUMBERS, "list", "computed"),
    "choices": ("die", "boxes", "choice"),
    "value": ("computed",),
    "resets": (*NUMBERS, "text", "die", "box", "boxes", "choice", "list"),
}
"""For each key that not every field takes, the kinds that do."""


def id_faults(ids: Iterable[tuple[Path, str]], in_formulas: bool = False) -> Iterator[Fault]:
    """Takes the path and the id of items that must be told apart."""
    seen = set()
    for path, name in ids:
        if not re.fullmatch(r"\w+", name):
            yield Fault((*path, "id"), tr("An id holds only letters, digits and _."))
        elif in_formulas and name in _NEVER_IDS:
            yield Fault((*path, "id"), tr("“{name}” is reserved: choose another id.", name=name))
        elif name in seen:
            yield Fault((*path, "id"), tr("The id “{name}” is used twice.", name=name))
        seen.add(name)


def field_faults(definition: Definition) -> Iterator[Fault]:
    sound = True
    for fault in _faults_of_each(definition):
        sound = False
        yield fault
    if not sound:
        return
    try:
        yield from _faults_between(definition, OwnFields(definition))
    except CycleError as error:
        circle = error.args[1][::-1]
        index, field = next((i, one) for i, one in enumerate(definition.fields) if one.id == circle[0])
        names = readable_names(definition)
        key = next(
            key
            for key, text in written_formulas(field).items()
            if any(names[name.id].id == circle[1] for name in names_in(parse_formula(text)))
        )
        cause = tr("These depend on each other in a circle: {ids}.", ids=excerpt(" → ".join(circle), 200))
        yield Fault(("field", index, key), cause)


def _choice_ids(path: Path, field: FieldDefinition) -> list[tuple[Path, str]]:
    listed = enumerate(field.choices)
    return [((*path, "choices", i), one.id) for i, one in listed if isinstance(one, ChoiceDefinition)]


def _faults_of_each(definition: Definition) -> Iterator[Fault]:
    names = readable_names(definition)
    texts = {one.id for one in definition.fields if one.kind == "text"}
    ids: list[tuple[Path, str]] = []
    for index, field in enumerate(definition.fields):
        ids += [(("field", index), field.id), *_choice_ids(("field", index), field) * (field.kind == "boxes")]
    yield from id_faults(ids, in_formulas=True)
    yield from id_faults((("event", index), one.id) for index, one in enumerate(definition.events))

    def formula_faults(path: Path, text: str | int, is_effect: bool = False) -> Iterator[Fault]:
        try:
            effect = parse_effect(str(text)) if is_effect else None
            formula = effect.value if effect else parse_formula(text)
            for name in (*([effect.target] if effect else ()), *names_in(formula)):
                if name.id in texts:
                    raise BadFormula(name.column, tr("“{name}” is a text, not a number.", name=name.id))
            if effect:
                check_target(effect, names)
            check_names(formula, names)
        except BadFormula as error:
            yield Fault(path, error.reason)

    for index, field in enumerate(definition.fields):
        yield from shape_faults(("field", index), field)
        for key, text in written_formulas(field).items():
            yield from formula_faults(("field", index, key), text)
    for index, event in enumerate(definition.events):
        for place, text in enumerate(event.effects):
            yield from formula_faults(("event", index, "effects", place), text, is_effect=True)
    for index, modifier in enumerate(definition.modifiers):
        if not modifier.name:
            yield Fault(("modifier", index, "name"), tr("must not be empty"))
        yield from formula_faults(("modifier", index, "value"), modifier.value)


def check_target(effect: Effect, names: Mapping[str, FieldDefinition]) -> None:
    target = effect.target
    if effect.verb == "roll" or "." in target.id:
        raise BadFormula(1, tr("House rules cannot open a roll, nor change a helper’s field."))
    check_names(target, names)
    field = names[target.id]
    if effect.verb == "tick" and (field.kind, field.id) != ("boxes", target.id):
        raise BadFormula(target.column, tr("“{name}” is not a set of boxes.", name=target.id))
    if field.kind in ("computed", "list"):
        raise BadFormula(target.column, tr("An effect cannot change “{name}”.", name=target.id))


def shape_faults(path: Path, field: FieldDefinition) -> Iterator[Fault]:
    kind, start = field.kind, field.start
    for key in plain_fields(field):
        if kind not in KINDS_TAKING.get(key, (kind,)):
            yield Fault((*path, key), tr("A field of kind “{kind}” does not take this.", kind=kind))
            return
    if kind == "computed" and field.value is None:
        yield Fault((*path, "value"), tr("must not be empty"))
    if kind in ("boxes", "choice") and not 0 < len(choices_of(field)) == len(field.choices):
        yield Fault((*path, "choices"), tr("List its choices, each with an id and a name."))
    elif kind == "choice":
        yield from id_faults(_choice_ids(path, field))
        if start is not None and start not in (ids := [one.id for one in choices_of(field)]):
            yield Fault((*path, "start"), unknown_name(str(start), ids))
    elif kind == "text":
        if isinstance(start, int):
            yield Fault((*path, "start"), tr("must be a text"))
    elif isinstance(start, InBoth) or (isinstance(start, bool) and kind != "box"):
        yield Fault((*path, "start"), tr("must be a whole number"))
    elif kind == "die":
        sizes = sizes_of(field)
        if choices_of(field) or not all(0 <= one <= MAX_SIDES for one in sizes):
            cause = tr("must be a whole number from {least} to {most}", least=0, most=MAX_SIDES)
            yield Fault((*path, "choices"), cause)
        elif len(set(sizes)) < len(sizes):
            yield Fault((*path, "choices"), tr("A size is given twice."))
        elif isinstance(start, int) and start not in sizes:
            yield Fault((*path, "start"), unknown_name(str(start), map(str, sizes)))
    else:
        least = 0 if field.min is None and kind not in ("number", "computed") else field.min
        for key, value in (("max", field.max), ("start", start)):
            if isinstance(value, int) and isinstance(least, int) and value < least:
                yield Fault((*path, key), tr("must be {least} at least", least=least))
        if isinstance(start, int) and isinstance(field.max, int) and start > field.max:
            yield Fault((*path, "start"), tr("must be {most} at most", most=field.max))


def _faults_between(definition: Definition, fields: OwnFields) -> Iterator[Fault]:
    """Formulas that read what they cannot have, or would tell a secret."""

    def secrets_told(path: Path, formula: Node) -> Iterator[Fault]:
        for key in sorted(fields.secret.intersection(fields.read_by(formula))):
            yield Fault(path, tr("“{name}” is secret, and this would give it away.", name=key))

    for index, field in enumerate(definition.fields):
        for key, formula in fields.formulas[field.id].items():
            for other in fields.read_by(formula):
                if field.shared and not fields.by_id[other].shared:
                    cause = tr("A shared field cannot depend on a character’s “{name}”.", name=other)
                    yield Fault(("field", index, key), cause)
    for index, event in enumerate(definition.events):
        for place, effect in enumerate(map(parse_effect, event.effects)):
            if fields.by_name[effect.target.id].id not in fields.secret:
                yield from secrets_told(("event", index, "effects", place), effect.value)
    for index, modifier in enumerate(definition.modifiers):
        yield from secrets_told(("modifier", index, "value"), parse_formula(modifier.value))
