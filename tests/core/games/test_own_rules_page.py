import re
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from core.games import BUILT_IN
from core.games.own.play_aids import play_aids
from core.games.own.starting_points import IDS, starting_definition
from core.games.rulebook.formula_words import FormulaWords
from core.games.rulebook.rules_page import rules_page
from core.games.rulebook.toml_file import from_toml
from core.model.definition import Definition
from core.model.markdown.display import plain_text
from core.model.text import LANGUAGES, set_language
from core.model.values import plain
from tests.core.own.test_odds import definitions

# Every id holds "q_", which no sentence does.
GAME = """
format = "cartable-game"
version = 1
id = "q_game"
name = "Night"
section = [{ id = "q_body", name = "Body", points = 3 }]
field = [
  { id = "q_wits", name = "Wits", kind = "dots", section = "q_body", roll = "q_test", plus = "q_size" },
  { id = "q_size", name = "Size", kind = "choice", choices = [{ id = "q_big", name = "Big", value = 2 }] },
  { id = "q_fear", name = "Fear", kind = "counter", max = "q_wits * q_size", resets = "scene" },
  { id = "q_harm", name = "Harm", kind = "boxes", choices = [{ id = "q_cut", name = "Cut" }] },
  { id = "q_gear", name = "Gear", kind = "list", max = 2 },
  { id = "q_doom", name = "Doom", kind = "counter", shared = true },
]
event = [{ id = "q_dawn", name = "Dawn", effects = ["q_doom = 0", "roll(q_test)"] }]

[[roll]]
id = "q_test"
name = "Test"
option = [
  { id = "q_tool", name = "Tool", kind = "row", from = "q_gear", if = "not q_cut" },
  { id = "q_ally", name = "Ally", kind = "helper", cost = ["q_ally.q_fear += 1"] },
]
dice = [
  { id = "q_pool", count = "max(1, trait + q_tool)", sides = 6 },
  { id = "q_dark", name = "Dark", count = 1, faces = [-1, 0, 1] },
]
value = [{ id = "q_hits", name = "Hits", value = "count(q_pool >= 5)" }]
outcome = [
  { id = "q_win", name = "Win", tone = "good", if = "q_hits + q_nerve >= 2" },
  { id = "q_loss", name = "Loss", tone = "bad", text = "Run", effects = ["tick(q_harm)", "q_doom += 2"] },
]
flag = [{ id = "q_omen", name = "Omen", if = "sum(q_dark * q_dark) > mod(q_doom, 2)" }]

[[roll.step]]
id = "q_nerve"
name = "Nerve"
if = "q_loss"
times = "q_wits"
cost = ["q_fear += 1"]
reroll = ["q_pool < 5", "mod(q_dark, 2)"]
most = 2
add = { q_dark = 1 }
best_of = "q_hits"
"""
DEFINITION = from_toml(GAME, BUILT_IN)


def page_of(definition):
    return plain_text(rules_page(BUILT_IN.copy().under("own", definition))).replace("\u00a0", " ")


def paper_of(definition):
    aids = play_aids(definition)
    said = [one for aid in aids for one in (aid.title, *aid.sentences, *sum(aid.rows, ()))]
    return "\n".join(map(str, said)).replace("\u00a0", " ")


@pytest.mark.parametrize("written", [page_of, paper_of])
def test_the_page_and_paper_say_the_whole_roll_and_what_time_does(written):
    text = written(DEFINITION)
    for said in (
        "Add to your score: Size for Wits.",
        "Tool: the number on one line of “Gear”. Only if “Cut” does not apply.",
        "Ally: counts as 1 if another character helps you. Cost: +1 Fear of whoever helps.",
        "Number of d6 “Ordinary” to throw: your score + Tool (never less than 1).",
        "Throw 1 “Dark” die. Faces: −1, 0, 1.",
        "Hits: count the “Ordinary” dice that show at least 5.",
        "Hits + Nerve: at least 2",
        "Run. A box to tick in Harm, +2 Doom.",
        "(Dark × Dark) > mod(Doom, 2)",
        "Nerve: reroll the “Ordinary” dice that show less than 5 and each die for which mod(Dark, 2) "
        "(2 at most, of your choice), add 1 “Dark” die. The new dice stand only if they raise Hits. "
        "Cost: +1 Fear. Only if “Loss” applies. Times per roll: Wits.",
        "Reset Fear.",
        "Doom set to 0, a “Test” roll.",
    ):
        assert said in text


def test_the_page_says_the_sheet():
    page = page_of(DEFINITION)
    for said in ("3 points", "from 0 to Wits × Size", "one of these: Big (2)", "Shared by the table"):
        assert said in page


def test_paper_says_how_to_work_out_what_a_screen_would():
    paper = paper_of(starting_definition("twenty"))
    assert "Fight and Heave: Might ÷ 2 − 5." in paper
    assert "Hit points: Might + 2 × Level at most." in paper


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_id_is_shown(language):
    set_language(language)
    assert "q_" not in page_of(DEFINITION) + paper_of(DEFINITION)


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("count(pool >= 5)", "comptez les dés qui font au moins 5"),
        ("count(pool >= 6)", "comptez les dés qui font 6"),
        ("count(pool < wits)", "comptez les dés qui font moins que Astuce"),
        ("count(wits > pool)", "comptez les dés qui font moins que Astuce"),
        ("sum(pool) + trait - 1", "la somme des dés + votre score − 1"),
        ("highest(pool, 2)", "la somme des 2 plus hauts dés"),
        ("if(fear, lowest(pool), 3)", "le plus bas des dés si « Peur » s’applique, sinon 3"),
        ("wits * vigour + (not cold and 1)", "Astuce × Vigueur + (non Froid et 1)"),
    ],
)
def test_a_formula_in_french(formula, said):
    set_language("fr")
    definition = starting_definition("sixes")
    assert FormulaWords(definition, definition.rolls[0]).value(formula).replace("\u00a0", " ") == said


def with_texts(data, text):
    if isinstance(data, dict) and "fr" in data:
        return text
    if isinstance(data, dict):
        return {key: with_texts(one, text) for key, one in data.items()}
    return [with_texts(one, text) for one in data] if isinstance(data, list | tuple) else data


@pytest.mark.parametrize("key", IDS)
def test_a_users_text_stays_text(key):
    def page(text):
        return page_of(msgspec.convert(with_texts(plain(starting_definition(key)), text), Definition))

    text = "[x] <b>a | *b* ![e](f) [[g]] `h` &amp; {i}\n> ==j=="
    assert page(text).replace("\u2060", "") == page("0word").replace("0word", text.replace("\n", " "))


@pytest.mark.parametrize("key", IDS)
def test_a_starting_point_prints_its_reminder(key):
    game = BUILT_IN.copy().under("own", starting_definition(key))
    assert game.play_aids(None) == play_aids(game.definition) != ()


@settings(max_examples=60)
@given(definitions())
def test_any_game_has_a_page_and_a_reminder_that_name_each_step(definition):
    for text in (page_of(definition), paper_of(definition)):
        assert "throw" in text.lower()
        assert all(f"{step.id}: " in text for step in definition.rolls[0].steps)


def test_rules_too_long_to_show_stop_and_say_so():
    (roll,) = DEFINITION.rolls
    outcomes = tuple(replace(one, text="word " * 400) for one in roll.outcomes)
    rolls = tuple(replace(roll, id=f"r{index}", outcomes=outcomes) for index in range(49))
    long = replace(DEFINITION, rolls=(roll, *rolls))
    for written in (page_of, paper_of):
        assert "too long" in written(long) and len(written(long)) < 110_000
        assert "too long" not in written(DEFINITION)


def test_the_examples_of_the_reference_import():
    reference = (Path(__file__).parents[3] / "docs" / "rulebook-format.md").read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(.*?)```", reference, re.DOTALL)
    assert [from_toml(one, BUILT_IN).game for one in examples] == ["loop", "own"]
