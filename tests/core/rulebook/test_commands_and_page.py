import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from core.cli.main import main
from core.games import BUILT_IN
from core.games.rulebook.toml_file import from_toml
from tests.house_game import file_of

HOUSE = Path(__file__).with_name("loop-house.toml")
PAGE = (Path(__file__).parents[3] / "docs" / "rulebook-format.md").read_text(encoding="utf-8")


@pytest.fixture
def run(folder, capsys):
    def run(*words):
        status = main(["--data-dir", str(folder), "--lang", "en", *map(str, words)])
        return status, *capsys.readouterr()

    return run


def failure(run, *words):
    return Fraction(json.loads(run("odds", *words, "--json")[1])["outcomes"]["failure"])


def test_odds_and_rolls_follow_a_file_and_its_fields(run, folder):
    assert failure(run, HOUSE, "dice=4") == Fraction(2, 3) ** 4
    assert failure(run, HOUSE, "dice=4", "stress=6") == Fraction(2, 3) ** 2
    rolled = json.loads(run("roll", HOUSE, "dice=3", "stress=3", "--faces", "5,1", "--json")[1])
    assert (rolled["outcome"], rolled["faces"]) == ("success", [5, 1])
    assert "Success" in run("roll", HOUSE, "dice=3", "stress=3", "--faces", "5,1")[1]
    assert "from 0 to 6" in run("odds", HOUSE, "stress=7")[2]
    assert "Unknown game" in run("odds", "notre-loop")[2]
    assert not folder.exists()


def test_imported_rules_go_by_their_id(run):
    run("import", HOUSE)
    assert failure(run, "notre-loop", "dice=4", "stress=3") == Fraction(2, 3) ** 3
    assert "notre-loop" in run("odds", "notre")[2]


def test_a_choice_is_given_by_its_id_and_a_box_by_its_own(run, tmp_path):
    body = """name = "Été"
field = [
  { id = "rank", kind = "choice", choices = [{ id = "low", value = 1 }, { id = "high", value = 3 }] },
  { id = "harm", kind = "boxes", choices = [{ id = "cut" }] },
]
modifier = [{ name = "All", value = "rank - harm" }]
"""
    file = tmp_path / "ours.toml"
    file.write_bytes(file_of(body, "loop").replace("\n", "\r\n").encode("cp1252"))
    assert failure(run, file, "dice=1") == Fraction(5, 6) ** 2
    assert failure(run, file, "dice=1", "rank=high", "cut=1") == Fraction(5, 6) ** 3
    assert "one of low, high" in run("odds", file, "rank=3")[2]


def test_the_reference_s_example_imports():
    assert from_toml(re.search("```toml\n(.*?)```", PAGE, re.DOTALL)[1], BUILT_IN).id == "notre-loop"


@pytest.mark.parametrize("game", [one for one in BUILT_IN if one.load_house_rules], ids=lambda game: game.id)
def test_the_reference_names_every_figure_and_addition(game):
    rules = game.house_rules
    keys = [f"`{one.id}`" for one in rules.figures] + [f"add.{one.id}" for one in rules.additions]
    assert [key for key in keys if key not in PAGE] == []
