from random import Random

import pytest
from msgspec.structs import replace

from core.games.rulebook.building import faults_of
from core.games.rulebook.rules_page import rules_page
from core.games.rulebook.toml_file import from_toml, to_toml
from core.model.definition import FieldDefinition
from core.model.documents import Character
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Group, Note, walk
from core.play.roster.creation import random_sheet
from core.rules.table import Table
from tests.house_game import GAME, GAMES, file_of, rules

WHOLE = """name = { en = "Ours", fr = "Les nôtres" }
hide = ["nerve"]
rename = { nerve = "Cran" }
set = { calm = 4, tides = true }
add.skill = [{ id = "nœuds", name = "Nœuds", attribute = "lower" }]
field = [
  { id = "stress", kind = "counter", max = "3 + grit", resets = "session" },
  { id = "grit", kind = "dots", start = 0 },
  { id = "luck", kind = "die", choices = [4, 6], start = 6 },
  { id = "harm", kind = "boxes", choices = [{ id = "cut" }, { id = "bruised" }] },
  { id = "rank", kind = "choice", choices = [{ id = "mate", value = 1 }], start = "mate" },
  { id = "left", kind = "computed", value = "6 - stress - cut" },
]
event = [{ id = "storm", effects = ["stress += 1", "tick(harm)"] }]
modifier = [{ name = "Stress", value = "0 - stress / 3" }]
"""


def test_a_file_comes_back_the_same_however_it_was_saved():
    definition = rules(WHOLE)
    assert definition.figures == {"calm": 4, "tides": True}
    assert from_toml("\ufeff" + to_toml(definition).replace("\n", "\r\n"), GAMES) == definition
    assert not GAMES.versions


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"cartable-game"', '"other"', "format: "),
        ("version = 1", "version = 2", "version: These rules need a newer"),
        ('"sailors"', '"sailor"', "based_on: “sailor” is unknown. Did you mean “sailors”?"),
        ('id = "ours"', 'id = "loop"', "id: “loop” is reserved"),
        ('"Cran"', "Cran", "line 7, “rename = { nerve = Cran }”: a value is"),
        ("hide =", "hid =", "hid: “hid” is unknown. Did you mean “hide”?"),
        ("resets", "reset", "field.stress.reset: “reset” is unknown. Did you mean “resets”?"),
        ('"counter"', '"conter"', "field.stress.kind: “conter” is unknown. Did you mean “counter”?"),
        ("calm = 4", "clam = 4", "set.clam: “clam” is unknown. Did you mean “calm”?"),
        ("calm = 4", "calm = 13", "set.calm: must be a whole number from 1 to 12"),
        ("calm = 4", "calm = true", "set.calm: must be a whole number"),
        ("calm = 4", "calm = 4000000", "set.calm: must be 1000000 at most"),
        ("calm = 4", "calm = 9", "set.calm: is above the gale"),
        ("add.skill", "add.skil", "Did you mean “skill”?"),
        ('"lower"', '"lowr"', "add.skill.nœuds.attribute: “lowr” is unknown. Did you mean “lower”?"),
        ('attribute = "lower"', "cost = 1", "add.skill.nœuds.cost: "),
        ('["nerve"]', '["nerf"]', "hide.1: “nerf” is unknown. Did you mean “nerve”?"),
        ('id = "cut"', 'id = "grit"', "field.harm.choices.grit.id: The id “grit” is used twice."),
        ('id = "luck"', 'id = "trait"', "field.trait.id: “trait” is reserved"),
        ("start = 0", 'start = "left"', "in a circle: stress → grit → left → stress."),
        ("start = 6", "start = 8", "field.luck.start: "),
        ("start = 0", "start = 0, secret = true", "modifier.1.value: “stress” is secret"),
        ("0 - stress", "0 - stres", "modifier.1.value: column 5: “stres” is unknown. Did you mean “stress”?"),
        ("0 - stress", "sum(stress)", "no dice to read"),
        ("tick(harm)", "tick(grit)", "event.storm.effects.2: column 6: “grit” is not a set of boxes."),
        ("tick(harm)", "roll(harm)", "House rules cannot open a roll"),
        ("stress +=", "helped.stress +=", "nor change a helper’s field"),
        ("stress +=", "left +=", "An effect cannot change “left”."),
    ],
)
def test_a_fault_names_its_place_and_its_cause(old, new, said):
    with pytest.raises(Refusal) as error:
        from_toml(file_of(WHOLE).replace(old, new), GAMES)
    assert said in str(error.value)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("#" * 2**20, "1 MB"),
        ("".join(f'[[field]]\nid = "f{n}"\nkind = "box"\n' for n in range(501)), "500 rows"),
        (
            "".join(
                f'[[field]]\nid = "f{n}"\nkind = "computed"\nvalue = "{n}{"+1" * 240}"\n' for n in range(210)
            ),
            "All the formulas together hold 100000 characters at most",
        ),
        ("a = " + "[" * 100_000, "too deeply"),
        ("a = " + "9" * 100_000, "too long"),
        ("a" + ".a" * 400_000 + " = 1", "line 5"),
    ],
    ids=["size", "fields", "formulas", "depth", "digits", "key"],
)
def test_the_limits(body, said):
    with pytest.raises(Refusal, match=said):
        rules(body)


def test_the_form_gets_every_fault_with_its_path():
    wrong = FieldDefinition(id="a", kind="dots", max="1 +")
    definition = replace(rules(""), figures={"gale": 0}, fields=(wrong,))
    assert [one.path for one in faults_of(GAME, definition)] == [("set", "gale"), ("field", 0, "max")]


def play(game, chance):
    sheet = random_sheet(game, game.new_sheet(), (), chance)
    table = Table(None, (Character(id="ann", game=game.id, name="Ann", sheet=sheet),), "ann")
    for action in game.actions:
        table = action.run(table, Answers())
    for field in walk(game.sheet_sections(table.sheet)):
        if not isinstance(field, Note | Group):
            field.check(field.value)
    assert rules_page(game)


def test_any_damage_to_a_file_gives_rules_that_play_or_a_refusal():
    chance, read = Random(1), 0
    values = ["1", "-1", "1.5", "true", '""', '"stress"', '"text"', '"list"', "[]", "{}", "[1]", "2020-01-01"]
    for _ in range(1000):
        words = file_of(WHOLE).replace(",", " ,").split(" ")
        place = chance.choice([n + 1 for n, word in enumerate(words) if word == "="])
        words[place - chance.choice((0, 0, 0, 2))] = chance.choice((*values, chance.choice(words), "\ud800"))
        try:
            definition = from_toml(" ".join(words), GAMES)
        except Refusal as refusal:
            assert str(refusal)
        else:
            read += 1
            play(GAMES.copy().under("sailors", definition), chance)
            assert from_toml(to_toml(definition), GAMES) == definition
    assert read > 30
