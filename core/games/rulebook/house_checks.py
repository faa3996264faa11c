"""Finds what a game's `HouseRules` do not allow in a rulebook's figures, additions, renames and hides."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.games.rulebook.faults import Fault, unknown_name
from core.games.rulebook.field_checks import id_faults
from core.model.definition import Added, Definition, FigureValue
from core.model.errors import Refusal
from core.model.forms.fields import Chips, Choice, Number, Picker
from core.model.text import DisplayText, tr
from core.model.values import Path, plain_fields
from core.rules.house import Addition, Figure, House, HouseRules


def house_faults(rules: HouseRules, definition: Definition) -> Iterator[Fault]:
    figures = {one.id: one for one in rules.figures}
    for key, value in definition.figures.items():
        if cause := _why_not(figures[key], value) if key in figures else unknown_name(key, figures):
            yield Fault(("set", key), cause)
    most = {one.id: one.most for one in rules.additions}
    for kind, items in definition.added.items():
        if kind not in most:
            yield Fault(("add", kind), unknown_name(kind, most))
        elif len(items) > most[kind]:
            yield Fault(("add", kind), tr("a list holds {most} rows at most", most=most[kind]))
    yield from id_faults(
        (("add", kind, index), one.id)
        for kind, items in definition.added.items()
        for index, one in enumerate(items)
    )
    for key, name in definition.renamed.items():
        if key not in rules.terms:
            yield Fault(("rename", key), unknown_name(key, rules.terms))
        elif isinstance(name, str) and not name.strip():
            yield Fault(("rename", key), tr("must not be empty"))
    for index, key in enumerate(definition.hidden):
        if key not in rules.terms:
            yield Fault(("hide", index), unknown_name(key, rules.terms))


def _why_not(figure: Figure, value: FigureValue) -> DisplayText:
    if isinstance(figure.usual, bool):
        return "" if isinstance(value, bool) else tr("must be true or false")
    if figure.options:
        if any(type(one.id) is type(value) and one.id == value for one in figure.options):
            return ""
        return unknown_name(str(value), (str(one.id) for one in figure.options))
    if type(value) is int and figure.least <= value <= figure.most:
        return ""
    return tr("must be a whole number from {least} to {most}", least=figure.least, most=figure.most)


def addition_faults(rules: HouseRules, house: House) -> Iterator[Fault]:
    """For a house whose figures are sound, since they can decide what an addition may be."""
    for addition in rules.additions:
        for index, added in enumerate(house.added[addition.id]):
            yield from _faults_of_added(("add", addition.id, index), addition, house, added)


def _faults_of_added(path: Path, addition: Addition, house: House, added: Added) -> Iterator[Fault]:
    fields = {str(one.path[0]): one for one in addition.fields(house, added)}
    known = ("id", "name", "hint", *fields)
    for key in plain_fields(added):
        if key not in known:
            yield Fault((*path, key), unknown_name(key, known))
    for key, field in fields.items():
        if isinstance(field, Picker):
            options = [str(one.id) for one in field.options]
            chosen = (field.value,) if isinstance(field, Choice) else getattr(field, "value", ())
            if unknown := [str(one) for one in chosen if str(one) not in options]:
                yield Fault((*path, key), unknown_name(unknown[0], options))
                continue
        try:
            if isinstance(field, Number | Chips | Choice):
                replace(field, disabled="").check(field.value)
        except Refusal as refusal:
            yield Fault((*path, key), refusal.reason)
