"""Random edits of a rulebook, over whatever figures, additions and terms its game declares."""

from msgspec.structs import replace

from core.games import BUILT_IN
from core.games.rulebook.building import faults_of, house_of
from core.model.definition import Added, EventDefinition, FieldDefinition, ModifierDefinition
from core.model.forms.fields import Chips
from tests.random_games import edited_game

HOUSE_GAMES = [game.id for game in BUILT_IN if game.load_house_rules]
STRESS = FieldDefinition(id="stress", name="Stress", kind="counter", max=6, card=True)
FIELDS = (
    STRESS,
    FieldDefinition(id="oath", name="Oath", kind="text", secret=True),
    FieldDefinition(id="marked", name="Marked", kind="box"),
    FieldDefinition(id="gear", name="Gear", kind="list"),
)


def _toggled(rows, row):
    others = tuple(one for one in rows if one.id != row.id)
    return others if len(others) < len(rows) else (*rows, row)


def _set_figure(dice, book, rules):
    figure = dice.choice(book.house_rules.figures)
    if figure.options:
        value = dice.choice(figure.options).id
    elif isinstance(figure.usual, bool):
        value = not rules.figures.get(figure.id, figure.usual)
    else:
        value = max(figure.least, min(figure.most, figure.usual + dice.randint(-3, 3)))
    return replace(rules, figures=rules.figures | {figure.id: value})


def _put_figure_back(dice, book, rules):
    return replace(rules, figures={key: one for key, one in rules.figures.items() if dice.random() < 0.5})


def _add_or_drop(dice, book, rules):
    if not book.house_rules.additions:
        return rules
    addition = dice.choice(book.house_rules.additions)
    added = Added(id=f"our_{addition.id}", name=f"Our {addition.id} {dice.randrange(9)}")
    for field in addition.fields(house_of(book, rules), added):
        value = tuple(one.id for one in field.options[:3]) if isinstance(field, Chips) else field.value
        added = replace(added, **{field.path[0]: value})
    return replace(
        rules, added=rules.added | {addition.id: _toggled(rules.added.get(addition.id, ()), added)}
    )


def _rename_or_hide(dice, book, rules):
    terms = dice.sample(list(book.house_rules.terms), min(3, len(book.house_rules.terms)))
    renamed = {term: f"Renamed {term} {dice.randrange(9)}" for term in terms[1:]}
    return replace(rules, renamed=renamed, hidden=tuple(terms[:1]))


def _add_or_drop_field(dice, book, rules):
    field = dice.choice(FIELDS)
    field = replace(field, name=f"{field.name} {dice.randrange(9)}", max=field.max and dice.randint(2, 9))
    fields = _toggled(rules.fields, field)
    if not any(one.id == "stress" for one in fields):
        return replace(rules, fields=fields, events=(), modifiers=())
    scare = EventDefinition(id="scare", name=f"Scare {dice.randrange(9)}", effects=("stress += 2",))
    nerves = ModifierDefinition(name=f"Nerves {dice.randrange(9)}", value="1 - stress / 3")
    return replace(rules, fields=fields, events=(scare,), modifiers=(nerves,))


def edited(dice, rules, times=3):
    """Rules that can be played: an edit that the game refuses is not made."""
    if not rules.based_on:
        return edited_game(dice, rules, times)
    book = BUILT_IN[rules.based_on]
    edits = (_set_figure, _set_figure, _put_figure_back, _add_or_drop, _rename_or_hide, _add_or_drop_field)
    for edit in dice.choices(edits, k=times):
        if not faults_of(book, after := edit(dice, book, rules)):
            rules = after
    return rules
