"""Finds what is wrong in the definition of a table's own game."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from core.games.own.roll.plan import Plan, names
from core.games.own.roll_checks import RollChecker
from core.games.rulebook.building import game_id_faults
from core.games.rulebook.faults import Fault, unknown_name
from core.games.rulebook.field_checks import field_faults, id_faults
from core.games.rulebook.formulas import BadFormula, Effect, check_names
from core.games.rulebook.own_fields import OwnFields, readable_names
from core.games.rulebook.parsing import parse_effect, parse_formula
from core.model.definition import Definition
from core.model.text import tr


def roll_opened_by(effect: str) -> Effect | None:
    """None unless it is a sound `roll(id)`."""
    try:
        return parsed if (parsed := parse_effect(effect)).verb == "roll" else None
    except BadFormula:
        return None


def without_rolls_in_events(definition: Definition) -> Definition:
    """As the layer of fields and events takes it."""
    events = (
        replace(one, effects=tuple(text for text in one.effects if not roll_opened_by(text)))
        for one in definition.events
    )
    return replace(definition, events=tuple(events))


def faults(definition: Definition) -> Iterator[Fault]:
    sound = True
    for fault in _faults_of_each(definition):
        sound = False
        yield fault
    if sound and any(one.secret for one in definition.fields):
        yield from _secrets_told(definition)


def _secrets_told(definition: Definition) -> Iterator[Fault]:
    """Costs that would move a public field by a secret amount. An outcome's effect can be left unticked."""
    fields = OwnFields(without_rolls_in_events(definition))
    for index, roll in enumerate(definition.rolls):
        telling = Plan(fields, roll).telling(fields.secret)
        costs = [("option", at, one.cost) for at, one in enumerate(roll.options)]
        for key, at, cost in (*costs, *(("step", at, one.cost) for at, one in enumerate(roll.steps))):
            for place, effect in enumerate(map(parse_effect, cost)):
                told = sorted(names([effect.value]) & telling)
                if told and fields.by_name[effect.target.id.rpartition(".")[2]].id not in fields.secret:
                    cause = tr("“{name}” is secret, and this would give it away.", name=told[0])
                    yield Fault(("roll", index, key, at, "cost", place), cause)


def _faults_of_each(definition: Definition) -> Iterator[Fault]:
    yield from game_id_faults(definition)
    if definition.based_on:
        yield Fault(("based_on",), tr("A game of your own has no “based_on”."))
    for key, given in (
        ("set", definition.figures),
        ("add", definition.added),
        ("rename", definition.renamed),
        ("hide", definition.hidden),
        ("modifier", definition.modifiers),
    ):
        if given:
            yield Fault((key,), tr("This is for house rules: name their game in “based_on”."))
    if not re.fullmatch(r"(#([0-9a-fA-F]{3}){1,2})?", definition.colour):
        yield Fault(("colour",), tr("Write it as {form}.", form="#7a1f2b"))
    yield from id_faults((("section", index), one.id) for index, one in enumerate(definition.sections))
    yield from id_faults((("roll", index), one.id) for index, one in enumerate(definition.rolls))
    yield from _faults_of_fields_and_events(definition)
    yield from _faults_of_links(definition)
    for index, roll in enumerate(definition.rolls):
        yield from RollChecker(definition, roll, ("roll", index)).faults()


def _faults_of_fields_and_events(definition: Definition) -> Iterator[Fault]:
    for fault in field_faults(without_rolls_in_events(replace(definition, modifiers=()))):
        match fault.path:
            case ("event", int(event), "effects", int(place)):
                effects = enumerate(definition.events[event].effects)
                places = [index for index, text in effects if not roll_opened_by(text)]
                yield Fault(("event", event, "effects", places[place]), fault.cause)
            case _:
                yield fault


def _faults_of_links(definition: Definition) -> Iterator[Fault]:
    """What fields and events say of sections and rolls."""
    sections, rolls = [one.id for one in definition.sections], [one.id for one in definition.rolls]
    readable = readable_names(definition)
    for index, field in enumerate(definition.fields):
        # Where none is declared, a field's section is just a title, as in house rules.
        if sections and field.section not in ("", *sections):
            yield Fault(("field", index, "section"), unknown_name(field.section, sections))
        if field.roll not in ("", *rolls):
            yield Fault(("field", index, "roll"), unknown_name(field.roll, rolls))
        if field.plus is not None:
            try:
                check_names(parse_formula(field.plus), readable)
            except BadFormula as error:
                yield Fault(("field", index, "plus"), error.reason)
    for index, event in enumerate(definition.events):
        for place, effect in enumerate(map(roll_opened_by, event.effects)):
            if effect and effect.target.id not in rolls:
                yield Fault(("event", index, "effects", place), unknown_name(effect.target.id, rolls))
