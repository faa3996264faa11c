import os

import pytest

from core.cli import main


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("odds", "argument manquant\u00a0: GAME"),
        ("list --wat", "argument inconnu\u00a0: --wat"),
        ("juggle", "ne peut pas valoir 'juggle'"),
        ("dice d6 --seed", "--seed\u00a0: attend une valeur"),
        ("dice d6 --seed x", "pas un nombre entier"),
        ("dice d6 --faces 1 --seed 1", "--seed\u00a0: ne s’emploie pas avec --faces"),
    ],
)
@pytest.mark.parametrize("asking", ["--lang fr {}", "{} --lang=fr"])
def test_a_complaint_is_in_the_language_asked_for(capsys, asking, words, cause):
    assert main(asking.format(words).split()) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(("asked", "start"), [("fr", "utilisation"), ("en", "usage")])
def test_the_help_is_too_whatever_the_system_says(capsys, monkeypatch, asked, start):
    monkeypatch.setenv("LANGUAGE", "fr:de")
    with pytest.raises(SystemExit):
        main(["--help", "--lang", asked])
    assert capsys.readouterr().out.startswith(start)
    assert os.environ["LANGUAGE"] == "fr:de"


def test_public_without_a_campaign_is_refused_before_anything_is_made(capsys, tmp_path):
    assert (
        main(["--lang", "en", "--data-dir", str(tmp_path / "new"), "import", "--public", "a.cartable"]) == 2
    )
    assert "--into" in capsys.readouterr().err
    assert not (tmp_path / "new").exists()
