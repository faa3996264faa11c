"""The core rolls of games of many shapes, written to the format and put through the command line."""

import json
from fractions import Fraction

import pytest
from icepool import Die, d, highest

from core.cli.main import main
from core.play.rules_form.wording import Wording
from tests.core.own.support import file_with, passing


@pytest.fixture
def run(folder, tmp_path, capsys):
    def run(text, words):
        (path := tmp_path / "game.toml").write_text(text, encoding="utf-8")
        command, *keys = words.split()
        status = main(["--data-dir", str(folder), "--lang", "en", command, str(path), *keys, "--json"])
        out, error = capsys.readouterr()
        assert not status, error
        return json.loads(out)

    return run


def game(dice, test, field=(), **lists):
    groups = [{"id": key, **one} for key, one in dice.items()]
    return file_with(field, dice=groups, outcome=passing(test), **lists)


def of(count, sides, **more):
    return {"count": count, "sides": sides, **more}


def named(kind, key, **more):
    return {"id": key, "kind": kind, **more}


def value(formula):
    return [{"id": "v", "value": formula}]


def ace(sides):
    return d(sides).explode(depth=9)


def invoked():
    fudge = 4 @ (d(3) - 2) + 1
    return fudge.map(lambda total: total if total >= 4 else fudge) + 2 >= 4


def lowest_rerolled(*dice):
    hits, missed = sum(one >= 6 for one in dice), sum(one < 6 for one in dice)
    return hits if hits >= 3 else hits + min(2, missed) @ (d(10) >= 6)


WILD = game(
    {"die": of(1, "trait", explode=True), "wild": of(1, 6, explode=True)},
    "v >= 8",
    [named("counter", "bennies", start=2)],
    value=value("max(sum(die), sum(wild))"),
    flag=[{"id": "snake", "if": "sum(die) = 1 and sum(wild) = 1"}],
    step=[{"id": "benny", "times": 3, "cost": ["bennies -= 1"], "reroll": ["die", "wild"], "best_of": "v"}],
)
PERCENT = game(
    {"tens": {"count": "1 + abs(bonus)", "faces": list(range(0, 100, 10))}, "unit": {"faces": [*range(10)]}},
    "if(bonus >= 0, lowest(if(tens + v = 0, 100, tens + v)), highest(if(tens + v = 0, 100, tens + v))) <= 45",
    option=[named("number", "bonus", min=-2, max=2)],
    value=value("sum(unit)"),
)
EDGES = [{"id": "normal", "value": 0}, {"id": "avantage", "value": 1}, {"id": "gêne", "value": -1}]
EXCLUSIVE = game(
    {"d": of("1 + good + poor", 20)},
    "if(poor, lowest(d), highest(d)) >= 11",
    option=[named("box", "good", **{"if": "not poor"}), named("box", "poor", **{"if": "not good"})],
)
D6 = {"d": of(1, 6)}
CASES = {
    "wild die, with two of three rerolls paid for": (
        WILD,
        "trait=8 steps=benny,benny,benny",
        lambda: highest(*[ace(8), ace(6)] * 3) >= 8,
    ),
    "roll and keep": (
        game({"d": of(4, 10, explode=True)}, "highest(d, trait) >= 20"),
        "trait=2",
        lambda: ace(10).highest(4, 2) >= 20,
    ),
    "disadvantage, in French": (
        game(
            {"dé": of("1 + abs(état)", 20)},
            "si(état < 0, lowest(dé), highest(dé)) + dextérité >= 15 et non épuisé ou 0",
            [named("number", "dextérité"), named("box", "épuisé")],
            option=[named("choice", "état", choices=EDGES)],
        ),
        "état=gêne dextérité=3",
        lambda: d(20).lowest(2) >= 12,
    ),
    "d100 with penalty dice": (
        PERCENT,
        "bonus=-2",
        lambda: d(10).map(lambda unit: ((d(10) * 10 + unit - 12) % 100 + 1).highest(3)) <= 45,
    ),
    "Fudge with invokes": (
        game(
            {"f": {"count": 4, "faces": [-1, 0, 1]}},
            "sum(f) + trait + 2 * invoke >= 4",
            [named("counter", "fate", start=2)],
            step=[
                {"id": "again", "cost": ["fate -= 1"], "reroll": ["f"]},
                {"id": "invoke", "times": 5, "cost": ["fate -= 1"]},
            ],
        ),
        "trait=1 steps=again,invoke,invoke",
        invoked,
    ),
    "two dice rerolled at most": (
        game({"d": of(4, 10)}, "count(d >= 6) >= 3", step=[{"id": "will", "reroll": ["d < 6"], "most": 2}]),
        "steps=will",
        lambda: d(10).pool(4).expand().map(lowest_rerolled, star=True) >= 3,
    ),
    "a push that adds a die": (
        game(
            {"base": of(3, 6), "stress": of(0, 6)},
            "count(base = 6) + count(stress = 6)",
            step=[{"id": "push", "reroll": ["base < 6", "stress < 6"], "add": {"stress": 1}}],
        ),
        "steps=push",
        lambda: 7 @ (d(6) == 6) > 0,
    ),
    "a row, and faces read by pick": (
        game(
            {"d": of("gear", 8)},
            "sum(pick(d - 4, 0, 1, 1, 2)) >= 2",
            [named("list", "items", max=3)],
            option=[named("row", "gear", **{"from": "items"})],
        ),
        "gear=3",
        lambda: 3 @ Die([0, 0, 0, 0, 0, 1, 1, 2]) >= 2,
    ),
    "negative division": (
        game({"d": of(1, 20)}, "(sum(d) - 10) / 3 = -1 or mod(-sum(d), 7) = 1 or 5 / 0"),
        "",
        lambda: d(20).map(lambda face: (face - 10) // 3 == -1 or -face % 7 == 1),
    ),
    "options that rule each other out": (EXCLUSIVE, "poor=1", lambda: d(20).lowest(2) >= 11),
    "gold, in French": (
        game(
            D6, "sum(d) <= or or or = 0", [named("counter", "or")], step=[{"id": "et", "cost": ["or -= 1"]}]
        ),
        "or=2 steps=et",
        lambda: d(6) <= 2,
    ),
    "boxes named by numbers": (
        game(D6, "sum(d) > 1 + harm", [named("boxes", "harm", choices=[{"id": "1"}, {"id": "2"}])]),
        "2=1",
        lambda: d(6) > 2,
    ),
    "a die size that is no die": (
        game(D6 | {"e": of(1, "skill")}, "sum(d) + sum(e) > 4", [named("die", "skill", choices=[0, 6])]),
        "skill=0",
        lambda: d(6) > 4,
    ),
    "a computed field with a floor": (
        game(D6, "sum(d) <= luck", [named("computed", "luck", value="-3", min=2)]),
        "",
        lambda: d(6) <= 2,
    ),
    "a start that follows the table": (
        game(
            D6,
            "sum(d) <= coin",
            [
                named("number", "tier", shared=True),
                named("counter", "coin", start="tier + 1", max="tier + 4"),
            ],
        ),
        "tier=3",
        lambda: d(6) <= 4,
    ),
    "dots with no max": (
        game({"d": of(1, 10)}, "sum(d) <= wits", [named("dots", "wits")]),
        "wits=7",
        lambda: d(10) <= 7,
    ),
    "left out with no start": (
        game(D6, "sum(d) > 2 + a + b", [named("dots", "a", min=1)], option=[named("number", "b", min=1)]),
        "",
        lambda: d(6) > 2,
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_odds_equal_icepools(run, case):
    text, keys, expected = CASES[case]
    assert Fraction(run(text, f"odds {keys}")["outcomes"]["yes"]) == expected().probability(True)


@pytest.mark.parametrize(
    ("text", "keys", "faces", "outcome", "flags"),
    [
        (WILD, "trait=4", [4, 6, 4, 1, 2], "yes", []),
        (WILD, "trait=4 steps=benny", [1, 1, 1, 1], "no", ["snake"]),
        (WILD, "trait=4 steps=benny,benny", [2, 3, 1, 1, 3, 6, 2], "yes", []),
        (PERCENT, "bonus=1", [1, 5, 1], "yes", []),
        (PERCENT, "bonus=-1", [1, 5, 1], "no", []),
    ],
)
def test_given_faces(run, text, keys, faces, outcome, flags):
    rolled = run(text, f"roll {keys} --faces {','.join(map(str, faces))}")
    assert rolled == {"outcome": outcome, "flags": flags, "faces": faces}


def test_the_editor_tells_the_id_or_from_the_keyword():
    wording = Wording((("or", "Pièces"), ("ou", "Lieu")), french=True)
    assert wording.shown("or > 1 or ou and or") == "Pièces > 1 ou Lieu et Pièces"
    assert wording.stored("Pièces > 1 ou Lieu et Pièces") == "or > 1 or ou and or"
