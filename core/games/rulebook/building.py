"""From a rulebook's definition to the `Game` that plays it."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice

from core.games.rulebook.faults import Fault, InvalidRules, path_of
from core.games.rulebook.field_checks import field_faults
from core.games.rulebook.house_checks import addition_faults, house_faults
from core.games.rulebook.own_fields import OwnFields
from core.games.rulebook.values import modifiers
from core.games.rulebook.wrapping import following_the_table, with_own_fields
from core.model.definition import Definition, shown
from core.model.text import excerpt, tr
from core.model.values import InvalidValue, Json, plain
from core.rules.game import AnyGame
from core.rules.house import House

# Each fault looks for the nearest name, which takes time.
MOST_FAULTS = 20
# In characters, for the distinct formulas of one rulebook. Parsing that many takes about two seconds.
MAX_FORMULAS = 100_000
_FORMULA_KEYS = {
    *("start", "min", "max", "value", "plus", "if", "count", "sides"),
    *("effects", "cost", "times", "reroll", "most", "best_of"),
}


def house_of(book: AnyGame, definition: Definition, fields: OwnFields | None = None) -> House:
    """Checks nothing. It has its modifiers only if `fields` is given."""
    rules = book.house_rules
    return House(
        figures={one.id: definition.figures.get(one.id, one.usual) for one in rules.figures},
        added={one.id: definition.added.get(one.id, ()) for one in rules.additions},
        renamed={key: shown(words) for key, words in definition.renamed.items()},
        hidden=frozenset(definition.hidden),
        modifiers=partial(modifiers, fields) if fields and definition.modifiers else lambda table: (),
        modifier_words=partial(_modifier_words, definition) if definition.modifiers else tuple,
    )


def _modifier_words(definition: Definition) -> list[str]:
    # Only paper needs it.
    from core.games.rulebook.formula_words import FormulaWords

    words = FormulaWords(definition)
    return [f"{shown(one.name)} ({excerpt(words.amount(one.value), 120)})" for one in definition.modifiers]


def game_id_faults(definition: Definition) -> Iterator[Fault]:
    if not re.fullmatch(r"[\w-]+", definition.id):
        yield Fault(("id",), tr("This id holds only letters, digits, - and _."))


def _formulas_in(data: Json, is_formula: bool = False) -> Iterator[str]:
    if isinstance(data, dict):
        for key, inner in data.items():
            if key == "add" and isinstance(inner, dict):
                yield from (one for one in inner.values() if isinstance(one, str))
            yield from _formulas_in(inner, key in _FORMULA_KEYS)
    elif isinstance(data, list):
        for inner in data:
            yield from _formulas_in(inner, is_formula)
    elif is_formula and isinstance(data, str):
        yield data


def _faults(book: AnyGame, definition: Definition) -> Iterator[Fault]:
    yield from game_id_faults(definition)
    whole = [("section",)] * bool(definition.sections) + [("roll",)] * bool(definition.rolls)
    rolled = (("field", n, "roll") for n, one in enumerate(definition.fields) if one.roll or one.plus)
    for path in (*whole, *rolled):
        yield Fault(path, tr("This is for a game of your own, which has no “based_on”."))
    if definition.based_on not in ("", book.id):
        yield Fault(("based_on",), tr("These rules are not for {game}.", game=book.title))
        return
    of_house = list(islice(house_faults(book.house_rules, definition), MOST_FAULTS))
    yield from of_house or addition_faults(book.house_rules, house_of(book, definition))
    yield from field_faults(definition)


def build(book: AnyGame, definition: Definition, given: Mapping[str, int] | None = None) -> AnyGame:
    """Raises `InvalidRules`, with each fault and its path, for a definition that the game cannot play.

    `given` is for a roll with no sheet: what some names stand for in formulas.
    """
    data = plain(definition)
    if sum(map(len, set(_formulas_in(data)))) > MAX_FORMULAS:
        cause = tr("All the formulas together hold {most} characters at most.", most=MAX_FORMULAS)
        raise InvalidRules([Fault((), cause)], data)
    if book.from_definition:
        whole: AnyGame = book.from_definition(definition)
        return whole
    if faults := list(islice(_faults(book, definition), MOST_FAULTS)):
        raise InvalidRules(faults, data)
    return following_the_table(OwnFields(definition, given), partial(_made, book))


def _made(book: AnyGame, fields: OwnFields) -> AnyGame:
    definition = fields.definition
    try:
        game: AnyGame = book.house_rules.make(house_of(book, definition, fields))
    except InvalidValue as error:
        path = path_of(error)
        is_figure = any(path == (one.id,) for one in book.house_rules.figures)
        fault = Fault(("set", *path) if is_figure else path, error.cause)
        raise InvalidRules([fault], plain(definition)) from None
    return with_own_fields(game, fields) if definition.fields or definition.events else game


def faults_of(book: AnyGame, definition: Definition) -> tuple[Fault, ...]:
    """Empty if the game can play that definition."""
    try:
        build(book, definition)
    except InvalidRules as error:
        return error.faults
    return ()
