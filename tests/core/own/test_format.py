import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.cli.main import main
from core.games import BUILT_IN
from core.games.own.trial import Trial
from core.games.rulebook.toml_file import from_toml, to_toml
from core.model.errors import Refusal
from core.play.roster.creation import random_sheet
from core.rules.dice import random_source
from tests.core.own.support import FOLDER, file_with, game_with, passing, sample

HEIST, DREAD = FOLDER / "heist.toml", FOLDER / "dread.toml"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("highest(pool), low", "highest(pol), low", "roll.action.value.result.value: column 22: .*“pool”"),
        ('"trait + effort', '"result + effort', "circle: (size → result|result → size)"),
        ('tone = "bad",', 'tone = "bad", if = "1",', "roll.action.outcome.failure.if: The last outcome"),
        (', if = "result = 6"', "", "outcome.success.if: Only the last"),
        ("if(size > 0, size, 2)", "result", "dice.pool.count: .*“result” reads dice"),
        ("if(size > 0, size, 2)", "count(pool = 6)", "dice.pool.count: .*cannot read dice"),
        ('"if(size > 0, size, 2)"', "61", "60 dice at most"),
        ('2)", sides = 6', '2)", sides = 1001', "dice.pool.sides: .*1000"),
        ('2)", sides = 6', '2)", sides = 6, faces = [1]', "either its sides or its faces"),
        ('2)", sides = 6', '2)", sids = 6', "“sides”"),
        ('id = "effort"', 'id = "stress"', "option.stress.id: .*used twice"),
        ('id = "effort"', 'id = "steps"', "reserved"),
        ('id = "partial"', 'id = "success"', "used twice"),
        ('id = "resist"', 'id = "action"', "used twice"),
        ('roll = "resist"', 'roll = "resit"', "field.nerve.roll: .*“resist”"),
        ('kind = "list", min = 0, max = 1, section = "story"', 'kind = "list", section = "stor"', "“story”"),
        ('from = "gear"', 'from = "gears"', "option.tool.from: .*“gear”"),
        ("helped.stress", "helped.stres", "option.helped.cost.1: .*“stress”"),
        ("helped.stress", "helpd.stress", "“helped”"),
        ("tick(harm)", "tick(heat)", "not a set of boxes"),
        ("tick(harm)", "roll(resit)", "“resist”"),
        ("heat += 1", "size += 1", "cannot change “size”"),
        ('"result >= 4"', '"critical"', "“critical” is not known yet"),
        ('"result >= 4"', '"vice"', "a text, not a number"),
        ('tone = "mixed"', 'tone = "mixd"', "“mixed”"),
        ('"#7a1f2b"', '"red"', "colour: "),
        ('colour = "#7a1f2b"', "set = { luck_base = 3 }", "based_on"),
        ('colour = "#7a1f2b"', 'based_on = "loop"', "a game of your own"),
    ],
)
def test_a_fault_names_its_place_its_cause_and_the_nearest_name(old, new, said):
    text = HEIST.read_text(encoding="utf-8")
    assert old in text
    with pytest.raises(Refusal, match=said):
        from_toml(text.replace(old, new, 1), BUILT_IN)


def test_a_step_shares_a_fields_id_until_a_formula_names_it():
    luck, step = [{"id": "luck", "kind": "counter", "start": 1}], {"id": "luck", "cost": ["luck -= 1"]}
    roll = {"dice": [{"id": "d", "sides": 2}], "outcome": passing("sum(d) = 2")}
    assert (
        Trial(game_with(luck, **roll, step=[step | {"reroll": ["d"]}])).odds(["luck"]).outcomes["no"] == 0.25
    )
    with pytest.raises(Refusal, match="used twice"):
        game_with(luck, **roll, step=[step | {"if": "luck"}])


def played(definition, seed):
    """Everything but a refusal goes through."""
    game = BUILT_IN.copy().under(definition.game, definition)
    game.sheet_sections(random_sheet(game, game.new_sheet(), (), Random(seed)))
    for roll in definition.rolls:
        trial, steps = Trial(definition, roll.id, {"trait": 2}), [one.id for one in roll.steps]
        assert game.rolls.read(trial.roll(random_source(seed), steps)).outcome
        assert sum(trial.odds(steps).outcomes.values()) == 1


def test_any_damage_to_a_file_gives_a_game_that_plays_or_a_refusal():
    chance, read = Random(1), 0
    values = [
        "1",
        "-1",
        "0",
        "true",
        '""',
        '"stress"',
        '"trait"',
        '"sum(base)"',
        "[]",
        "{}",
        "[1]",
        '["fear"]',
    ]
    for seed in range(400):
        words = (
            chance.choice((HEIST, DREAD))
            .read_text(encoding="utf-8")
            .replace(",", " ,")
            .replace("\n", " \n")
            .split(" ")
        )
        place = chance.choice([n + 1 for n, word in enumerate(words) if word == "="])
        words[place - chance.choice((0, 0, 0, 2))] = chance.choice((*values, chance.choice(words)))
        try:
            definition = from_toml(" ".join(words), BUILT_IN)
            played(definition, seed)
        except Refusal as refusal:
            assert str(refusal)
        else:
            read += 1
            assert from_toml(to_toml(definition), BUILT_IN) == definition
    assert read > 30


NAMES = st.sampled_from(["d", "v", "n", "go", "no", "pal", "pal.n", "trait", "sum(d)", "0", "3", "1000000"])
FORMS = [
    "{} + {}",
    "{} < {}",
    "{} / {}",
    "{} and {}",
    "highest({}, {})",
    "count({} > {})",
    "pick({}, {})",
    "-{}",
]
FORMULAS = st.recursive(
    NAMES, lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner), max_leaves=4
)


@settings(max_examples=25)
@given(FORMULAS | st.text(max_size=8))
def test_any_text_as_any_formula_gives_a_value_or_a_refusal(text):
    usual = dict.fromkeys(("offered", "count", "value", "test", "if", "times", "most", "add", "cost"), "1")
    usual |= {"sides": "3", "reroll": "d", "best_of": "v"}
    for place in usual:
        at = usual | {place: text}
        step = {key: at[key] for key in ("if", "times", "most", "best_of")}
        try:
            definition = game_with(
                [{"id": "n", "kind": "number"}],
                option=[{"id": "pal", "kind": "helper", "if": at["offered"]}],
                dice=[{"id": "d", "count": at["count"], "sides": at["sides"]}],
                value=[{"id": "v", "value": at["value"]}],
                outcome=passing(f"({at['test']}) > 2"),
                step=[
                    {
                        "id": "go",
                        "reroll": [at["reroll"]],
                        "add": {"d": at["add"]},
                        "cost": [f"n += {at['cost']}"],
                        **step,
                    }
                ],
            )
            played(definition, 0)
        except Refusal as refusal:
            assert str(refusal)


def test_a_random_character_spends_the_points_of_each_section():
    game = BUILT_IN.copy().under("own", sample("heist"))
    for seed in range(10):
        sheet = random_sheet(game, game.new_sheet(), (), Random(seed))
        assert sum(sheet.own[key].number for key in ("prowl", "tinker", "sway") if key in sheet.own) == 4
        assert all(one.settled for one in game.guide.questions(sheet, ()))
    budgets = [str(line) for one in game.guide.questions(game.new_sheet(), ()) for line in one.budget]
    assert budgets == ["Actions: 4 points left"]


def test_with_no_points_traits_are_drawn_within_their_bounds():
    game = BUILT_IN.copy().under("own", sample("dread"))
    sheets = [random_sheet(game, game.new_sheet(), (), Random(seed)) for seed in range(40)]
    assert {one.own["wits"].number for one in sheets} == set(range(1, 6))
    assert {one.own["observe"].number for one in sheets} == set(range(6))


@pytest.fixture
def run(folder, capsys):
    def run(*words):
        status = main(["--data-dir", str(folder), "--lang", "en", *map(str, words)])
        out, error = capsys.readouterr()
        return error if status else json.loads(out) if "--json" in words else out

    return run


def test_odds_by_file_and_by_id(run):
    expected = {"critical": "1/36", "success": "5/18", "partial": "4/9", "failure": "1/4"}
    assert run("odds", HEIST, "trait=2", "effort=1", "maimed=1", "--json") == {
        "outcomes": expected,
        "flags": {},
    }
    assert run("odds", HEIST, "roll=resist", "--json")["outcomes"] == {"resisted": "1/1"}
    run("import", DREAD)
    # One die, then that one again with a stress die.
    pushed = {"outcomes": {"success": "91/216", "failure": "125/216"}, "flags": {"panic": "5/36"}}
    assert run("odds", "dread", "trait=1", "steps=push", "--json") == pushed
    assert run("odds", "dread", "stress=10", "steps=push", "--json") == run(
        "odds", "dread", "stress=10", "--json"
    )
    assert run("new", "dread", "--json")["game"] == "dread"


def test_faces_go_throw_by_throw_and_group_by_group(run, tmp_path):
    keys = ("trait=2", "stress=1", "needed=2", "steps=push,push")
    faces = [6, 2, 3, 4, 6, 1]
    rolled = run("roll", DREAD, *keys, "--faces", ",".join(map(str, faces)), "--json")
    assert rolled == {"outcome": "success", "flags": ["panic"], "faces": faces}
    assert run("roll", DREAD, *keys, "--faces", "6,2,1", "--json")["outcome"] == "failure"
    seeded = run("roll", DREAD, *keys, "--seed", 4, "--json")
    assert run("roll", DREAD, *keys, "--faces", ",".join(map(str, seeded["faces"])), "--json") == seeded
    dice = [{"id": "a", "count": 2, "sides": 4, "explode": True}, {"id": "b", "faces": [-1, 0, 1]}]
    (file := tmp_path / "mine.toml").write_text(
        file_with(dice=dice, outcome=passing("highest(a) + sum(b) = 9"))
    )
    assert run("roll", file, "--faces", "4,2,1,4,2", "--json")["outcome"] == "yes"
    assert "[−1]" in run("roll", file, "--faces", "4,2,1,4,2")


def test_a_choice_is_given_by_its_id(run, tmp_path):
    choices = [{"id": "low", "value": 1}, {"id": "high", "value": 3}]
    rank, edge = ({"id": key, "kind": "choice", "choices": choices} for key in ("rank", "edge"))
    text = file_with(
        [rank], option=[edge], dice=[{"id": "d", "sides": 8}], outcome=passing("sum(d) <= rank + edge")
    )
    (file := tmp_path / "mine.toml").write_text(text)
    for keys, chance in (((), "1/4"), (("rank=high",), "1/2"), (("rank=high", "edge=high"), "3/4")):
        assert run("odds", file, *keys, "--json")["outcomes"]["yes"] == chance
    assert "low, high" in run("odds", file, "edge=3")


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("needed=4", "from 1 to 3"),
        ("steps=psh", "“push”"),
        ("roll=tst", "“test”"),
        ("luck=1", "Unknown key"),
        ("trait=61", "60 dice"),
    ],
)
def test_a_wrong_key_is_named(run, keys, said):
    assert said in run("odds", DREAD, keys)
