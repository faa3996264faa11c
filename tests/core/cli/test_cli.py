import json
import os
import subprocess
import sys

import pytest

from core.cli import main
from tests.helpers import ROOT, add, cases


def keys(case):
    options = case["options"].items()
    return [f"{key}={','.join(map(str, x)) if isinstance(x, list) else x}" for key, x in options]


@pytest.fixture
def run(capsys):
    def run(*words):
        code = main(["--lang", "en", *map(str, words)])
        printed = capsys.readouterr()
        return code, printed.out, printed.err

    return run


@pytest.mark.parametrize("case", cases("odds"))
def test_odds(run, case):
    code, out, _ = run("odds", case["game"], *keys(case), "--json")
    assert (code, json.loads(out)) == (0, {"outcomes": case["outcomes"]})


@pytest.mark.parametrize("case", cases("rolls"), ids=lambda case: case["why"])
def test_roll(run, case):
    code, out, _ = run(
        "roll", case["game"], "--json", *keys(case), "--faces", ",".join(map(str, case["faces"]))
    )
    assert code == 0
    assert json.loads(out).items() >= case["expect"].items()


def test_a_seed_repeats(run):
    assert run("roll", "loop", "dice=20", "--seed", 5) == run("roll", "loop", "dice=20", "--seed", 5)
    assert run("roll", "loop", "dice=20", "--seed", 5) != run("roll", "loop", "dice=20", "--seed", 6)


def test_for_a_person_in_french(run):
    assert "Réussite    51,8\u00a0%  671/1296" in run("odds", "loop", "dice=4", "--lang=fr")[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "COMMAND"),
        ("juggle", "juggle"),
        ("odds", "GAME"),
        ("odds chess", "chess"),
        ("odds loop dice", "key=value"),
        ("odds loop dices=3", "dices"),
        ("odds loop dice=61", "60"),
        ("odds loop dice=-1", "-1"),
        ("odds loop dice=two", "two"),
        ("odds loop dice=1 dice=2", "twice"),
        ("odds loop dice=1 --wat", "--wat"),
        ("odds brigades tools=5,5,5", "2 values"),
        ("odds impact d6=60 twist=4", "60"),
        ("roll loop dice=2 --faces 1,7", "cannot show 7"),
        ("roll loop dice=2 --faces 1", "Too few"),
        ("roll loop dice=2 --faces 1,2,3", "Too many"),
        ("roll loop dice=2 --faces 1,2 --seed 3", "--seed: not allowed with argument --faces"),
        ("roll loop dice=2 --seed x", "whole number"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(run, words, cause):
    code, out, err = run(*words.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_list_in_an_ascii_locale_with_no_qt(workspace, folder):
    character = add(workspace, "loop", "Éloïse Cœur 🎲")
    script = "import sys; from core.cli import main; main(); assert 'PySide6' not in sys.modules"
    for flags in (["--json"], []):
        done = subprocess.run(
            [sys.executable, "-c", script, "--data-dir", str(folder), "list", *flags],
            cwd=ROOT,
            env=os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"},
            capture_output=True,
            check=True,
        )
        if flags:
            assert json.loads(done.stdout) == [{"id": character, "name": "Éloïse Cœur 🎲", "game": "loop"}]
        else:
            assert character.encode() in done.stdout
