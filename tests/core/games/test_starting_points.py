import re
from fractions import Fraction
from random import Random

import icepool
import pytest
from icepool import d6, d20

from core.games import BUILT_IN
from core.games.own.sample import sample_name, sample_sheet
from core.games.own.starting_points import IDS, starting_definition, starting_points
from core.games.own.trial import Trial
from core.games.rulebook.toml_file import from_toml, to_toml
from core.games.rulebook.usual_formulas import read_amount, read_change, read_condition
from core.model.forms.fields import walk
from core.model.text import LANGUAGES, fold, set_language
from core.model.values import plain
from core.play.roster.creation import random_sheet
from core.rules.content import folder_of
from core.rules.dice import random_source
from tests.core.games.test_usual_formulas import written_again

each_point = pytest.mark.parametrize("key", IDS)
each_language = pytest.mark.parametrize("language", LANGUAGES)


def game_of(key):
    return BUILT_IN.copy().under("own", starting_definition(key))


def test_every_file_is_listed_with_its_own_name_pitch_and_colour():
    listed = starting_points()
    assert {one.id for one in listed} == {path.stem for path in folder_of("own").glob("*.toml")}
    for shown in ("name", "pitch", "colour"):
        assert len({str(getattr(one, shown)) for one in listed} - {""}) == 8


@each_point
def test_it_imports_and_is_written_again_whole(key):
    definition = from_toml((folder_of("own") / f"{key}.toml").read_text(encoding="utf-8"), BUILT_IN)
    assert definition == starting_definition(key) == from_toml(to_toml(definition), BUILT_IN)


@each_point
@each_language
def test_the_sample_and_random_characters_keep_to_the_rules(key, language):
    set_language(language)
    game = game_of(key)
    sample = sample_sheet(game)
    assert sample_name(game)
    assert set(sample.own) == {one.id for one in game.definition.fields if one.sample is not None}
    drawn = [game.guide.finish(random_sheet(game, game.new_sheet(), (), Random(seed))) for seed in range(3)]
    for sheet in (sample, *drawn):
        assert all(one.settled for one in game.guide.questions(sheet, ()))
        assert not [one.advice for one in walk(game.sheet_sections(sheet)) if one.advice]
    assert drawn[0] != drawn[1]


def texts(data, language):
    if isinstance(data, dict) and language in data:
        yield data[language]
    elif isinstance(data, dict | list | tuple):
        for one in data.values() if isinstance(data, dict) else data:
            yield from texts(one, language)


@each_point
@each_language
def test_renaming_a_field_leaves_its_old_name_in_no_other_text(key, language):
    definition = starting_definition(key)
    everything = fold("\n".join(texts(plain(definition), language)))
    for field in definition.fields:
        name = fold(getattr(field.name, language))
        assert len(re.findall(rf"(?<![\w-]){re.escape(name)}\b", everything)) == 1, name
        assert field.hint and (field.ideas or field.kind not in ("text", "list"))


def test_lists_can_show_every_formula_but_the_choice_between_two_d20():
    unusual = []
    for definition in map(starting_definition, IDS):
        amounts = [f for one in definition.fields for f in (one.value, one.plus, one.max) if f]
        tests, effects = [], [f for one in definition.events for f in one.effects]
        for roll in definition.rolls:
            results = (*roll.outcomes, *roll.flags)
            amounts += [one.count for one in roll.dice] + [one.value for one in roll.values]
            tests += [one.condition for one in (*results, *roll.steps) if one.condition]
            tests += [f for one in roll.steps for f in one.reroll]
            effects += [f for one in results for f in one.effects]
            effects += [f for one in (*roll.options, *roll.steps) for f in one.cost]
        for read, some in ((read_amount, amounts), (read_condition, tests), (read_change, effects)):
            unusual += [one for one in some if read(one) is None or written_again(read, one) != str(one)]
    assert unusual == ["if(edge = 0, 1, 2)", "if(edge = -1, lowest(dice), highest(dice))"]


@each_point
def test_every_roll_is_played_to_an_outcome_with_its_steps(key):
    game = game_of(key)
    for roll in game.definition.rolls:
        trial = Trial(game.definition, roll.id, {"trait": 45 if key == "percent" else 4})
        played = [trial.roll(random_source(seed), [one.id for one in roll.steps]) for seed in range(30)]
        read = {trial.standing(one).reader.outcome.of.id for one in played}
        assert read <= {one.id for one in roll.outcomes} and len(read) >= min(2, len(roll.outcomes))


def banded(die, last, **lowest):
    """Each total becomes the first outcome whose lowest total it reaches."""
    return die.map(lambda total: next((name for name, least in lowest.items() if total >= least), last))


def again_on(die, outcome):
    return die.map(lambda first: die if first == outcome else first)


def sixes(count):
    return banded(count @ (d6 == 6), "failure", triumph=3, success=1)


def best_die(*faces):
    if faces.count(6) > 1:
        return "masterstroke"
    return {6: "success", 5: "partial", 4: "partial"}.get(max(faces), "failure")


def twenty(die, needed):
    return die.map(lambda n: {20: "critical", 1: "fumble"}.get(n, "success" if n >= needed else "failure"))


def percent(tens):
    """Against 55."""
    total = 10 * (icepool.d10.lowest(tens) - 1) + icepool.d10 - 1
    return banded(total, "brilliant", disaster=98, failure=55, success=27, clean=11)


def plus_minus(total):
    """Against 2."""
    return banded(total, "failure", triumph=5, success=3, tie=2)


def exploding(total):
    return banded(total, "failure", feat=9, success=4)


FOUR = 4 @ (icepool.d3 - 2)
OPEN_D8 = icepool.d8.explode(depth=9)


@pytest.mark.parametrize(
    ("key", "roll", "given", "steps", "expected"),
    [
        ("no-rules", "throw", {"how_many": 3}, [], icepool.Die(["thrown"])),
        ("sixes", "test", {"trait": 5, "helped": 1}, [], sixes(6)),
        ("sixes", "test", {"trait": 1, "modifier": -3}, [], sixes(1)),
        ("sixes", "test", {"trait": 7}, ["push"], again_on(sixes(7), "failure")),
        ("three-bands", "move", {"trait": -1}, [], banded(2 @ d6 - 1, "failure", success=10, partial=7)),
        ("best-die", "action", {"trait": 2, "effort": 1}, [], icepool.map(best_die, d6, d6, d6, d6)),
        ("best-die", "resist", {"grit": 2}, [], banded(d6.highest(2), "hit", unharmed=6, scare=4)),
        ("twenty", "check", {"trait": 3}, [], twenty(d20, 9)),
        ("twenty", "check", {"trait": 3, "edge": "advantage"}, [], twenty(d20.highest(2), 9)),
        ("twenty", "check", {"target": 15, "edge": "disadvantage"}, [], twenty(d20.lowest(2), 15)),
        ("twenty", "damage", {"doubled": 1}, [], icepool.Die(["dealt"])),
        ("percent", "test", {"trait": 55}, [], percent(1)),
        ("percent", "test", {"trait": 75, "difficulty": "hard", "bonus": 2}, [], percent(3)),
        ("percent", "test", {"trait": 55}, ["insist"], again_on(percent(1), "failure")),
        ("plus-minus", "action", {"trait": 1}, [], plus_minus(FOUR + 1)),
        ("plus-minus", "action", {}, ["surge"], plus_minus(FOUR.map(lambda n: n + 2 * (n < 2)))),
        ("plus-minus", "action", {}, ["again"], again_on(plus_minus(FOUR), "failure")),
        ("exploding", "test", {"trait": 8, "wounds": 1}, [], exploding(OPEN_D8 - 1)),
        ("exploding", "test", {"trait": 8}, ["retry"], again_on(exploding(OPEN_D8), "failure")),
    ],
)
def test_the_odds_are_icepools(key, roll, given, steps, expected):
    odds = Trial(starting_definition(key), roll, given).odds(steps).outcomes
    assert {name: one for name, one in odds.items() if one} == {
        name: Fraction(ways, expected.denominator()) for name, ways in expected.items()
    }


def test_a_mishap_is_a_1_on_the_die():
    assert Trial(starting_definition("exploding"), given={"trait": 6}).odds().flags == {
        "mishap": Fraction(1, 6)
    }
