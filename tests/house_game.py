"""The tests' own game, made to take house rules."""

from fractions import Fraction

from msgspec.structs import replace

from core.games import Games
from core.games.rulebook.toml_file import from_toml
from core.model.forms.fields import Choice, Option
from core.model.own_values import HasOwnValues
from core.model.values import InvalidValue, Prose
from core.rules.house import Addition, Figure, HouseRules
from core.rules.table import Table
from tests import fourth_game


class Sailor(HasOwnValues, frozen=True):
    nerve: int = 10
    ship: Prose = ""


class Sea(HasOwnValues, frozen=True):
    pass


def make(house):
    if house.figures["calm"] > house.figures["gale"]:
        raise InvalidValue("calm", "is above the gale")
    rolls = fourth_game.GAME.rolls

    def bonus(table):
        return sum(value for _, value in house.modifiers(table))

    def odds(keys):
        afloat = Fraction(keys.number("nerve") + bonus(Table()), 20)
        return {"afloat": afloat, "overboard": 1 - afloat}

    def prepare(table, options):
        return fourth_game.Pool(rolls.prepare(table, options).target + bonus(table))

    changed = replace(rolls, prepare=prepare, quick=replace(rolls.quick, odds=odds))
    return replace(GAME, load_rolls=lambda: changed)


def _deck(house, added):
    decks = (Option("upper", "Upper"), Option("lower", "Lower"))
    return (Choice(path=("attribute",), label="Deck", value=added.attribute or "upper", options=decks),)


RULES = HouseRules(
    figures=(
        Figure(id="calm", label="Calm", usual=3, least=1, most=12, group="Wind"),
        Figure(id="gale", label="Gale", usual=8, least=1, most=12, group="Wind"),
        Figure(id="tides", label="Tides", usual=False, group="Sea"),
    ),
    additions=(Addition(id="skill", title="Skills", add_label="Add", fields=_deck),),
    terms={"nerve": "Nerve"},
    make=make,
    sample_odds=lambda house: (),
)
GAME = replace(
    fourth_game.GAME, sheet_type=Sailor, state_type=Sea, new_sheet=Sailor, load_house_rules=lambda: RULES
)
GAMES = Games(GAME)


def file_of(body, game="sailors"):
    return f'format = "cartable-game"\nversion = 1\nid = "ours"\nbased_on = "{game}"\n{body}'


def rules(body, game="sailors"):
    return from_toml(file_of(body, game), GAMES)
