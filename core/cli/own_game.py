"""`odds` and `roll` for a table's own game."""

import json
from argparse import Namespace
from collections.abc import Sequence

from core.cli.house_rules import field_keys
from core.cli.keys import given_keys
from core.cli.output import show
from core.games import BUILT_IN
from core.games.own.roll.plan import Plan
from core.games.own.roll.pool import offered
from core.games.own.roll.work import ON_THE_COMMAND_LINE, Budget
from core.games.own.trial import Given, Trial, plan_of
from core.games.rulebook.own_fields import choices_of, name_of
from core.model.definition import MAX_ITEMS, MAX_NUMBER, OWN_GAME, Definition
from core.model.errors import Refusal
from core.model.log.entry import AnyEntry, LogEntry
from core.model.log.rolls import Roll
from core.model.text import excerpt, percent, tr
from core.play.words.log_text import lines_of
from core.rules.dice import ListedFaces, parse_numbers, random_source
from core.rules.game import QuickKey

_ANY = range(-MAX_NUMBER, MAX_NUMBER + 1)


def _word(pairs: Sequence[str], key: str) -> str:
    first, *others = [pair.partition("=")[2] for pair in pairs if pair.startswith(f"{key}=")] or [""]
    if others:
        raise Refusal(tr("The key “{name}” is given twice.", name=key))
    return first


def _choices(plan: Plan) -> dict[str, list[str]]:
    """By the id of a field or an option, those of its choices."""
    fields = {one.id: choices_of(one) for one in plan.fields.in_order if one.kind == "choice"}
    options = {one.id: one.choices for one in plan.roll.options if one.kind == "choice"}
    return {key: [one.id for one in some] for key, some in (fields | options).items()}


def _trial(definition: Definition, pairs: Sequence[str]) -> tuple[Trial, list[str]]:
    """With the ids of the steps to take."""
    plan = plan_of(definition, _word(pairs, "roll"))
    steps = [one.strip() for one in _word(pairs, "steps").split(",") if one.strip()]
    if len(steps) > MAX_ITEMS:
        raise Refusal(tr("{name} takes {most} values at most.", name="steps", most=MAX_ITEMS))
    choices = _choices(plan)
    keys = (
        *(QuickKey(name, _ANY) for name in ("roll", "steps", "trait")),
        *field_keys(plan.fields.definition),
        *(QuickKey(one.id, range(2) if one.kind in ("box", "helper") else _ANY) for one in plan.roll.options),
        *(QuickKey(key, (), words={one: n for n, one in enumerate(ids)}) for key, ids in choices.items()),
    )
    read = given_keys(keys, [one for one in pairs if not one.startswith(("roll=", "steps="))])
    numbers = {key: one for key, one in read.items() if isinstance(one, int)}
    given: Given = {key: choices[key][n] if key in choices else n for key, n in numbers.items()}
    trial = Trial(plan, given=given, zeroed=True)
    bounds = {
        one.option.id: one.bounds for one in offered(plan, trial.purse, trial.options, None, real=False)
    }
    for option in (one for one in plan.roll.options if one.id in numbers):
        if option.id in bounds:
            least, most = bounds[option.id]
            given_keys([QuickKey(option.id, range(least, most + 1))], [f"{option.id}={numbers[option.id]}"])
        elif numbers[option.id]:
            raise Refusal(tr("“{name}” is offered only if {test}.", name=option.id, test=option.condition))
    return trial, steps


def odds(definition: Definition, arguments: Namespace) -> None:
    trial, steps = _trial(definition, arguments.keys)
    chances = trial.odds(steps, Budget(ON_THE_COMMAND_LINE))
    every = chances.outcomes | chances.flags
    exact = {key: f"{one.numerator}/{one.denominator}" for key, one in every.items()}
    if arguments.json:
        parts = {"outcomes": chances.outcomes, "flags": chances.flags}
        print(json.dumps({part: {key: exact[key] for key in keys} for part, keys in parts.items()}))
        return
    labels = {one.of.id: excerpt(name_of(one.of)) for one in (*trial.plan.outcomes, *trial.plan.flags)}
    width = max(map(len, labels.values()))
    for key, label in labels.items():
        print(f"{label:<{width}}  {percent(every[key])!s:>8}  {exact[key]}")


def roll(definition: Definition, arguments: Namespace) -> None:
    trial, steps = _trial(definition, arguments.keys)
    listed = None if arguments.faces is None else ListedFaces(parse_numbers(arguments.faces))
    thrown = trial.roll(listed or random_source(arguments.seed), steps)
    if listed:
        listed.check_all_used()
    if arguments.json:
        reader = trial.standing(thrown).reader
        faces = [face for move in thrown.moves for group in move.thrown for face in group.faces]
        flags = [one.of.id for one in reader.flags]
        print(json.dumps({"outcome": reader.outcome.of.id, "flags": flags, "faces": faces}))
        return
    games = BUILT_IN.copy()
    version = games.under(OWN_GAME, definition).version
    entry: AnyEntry = LogEntry(
        id="quick", at=0, game=OWN_GAME, rules=version, roll=Roll(thrown.options, thrown.pool, thrown.moves)
    )
    for line in lines_of(games, entry):
        show(line)
