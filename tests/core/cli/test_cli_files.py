"""`cartable-cli import` and `export`."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest

from core.cli import main, opening
from core.storage.library import Library
from tests.core.exchange.support import contents, encoded, kid_file, library_in, played
from tests.helpers import ROOT, add


@pytest.fixture
def run(folder, capsys):
    def run(*words, folder=folder):
        status = main(["--data-dir", str(folder), "--lang", "en", *map(str, words)])
        return status, *capsys.readouterr()

    return run


def test_bad_files_get_a_line_each_and_the_others_come_in(run, tmp_path):
    (tmp_path / "empty.cartable").touch()
    (tmp_path / "good.txt").write_bytes(encoded(kid_file({"mana": 1}, name="Zoé\x1b[2J")))
    # Windows has no name with a line break.
    missing = "absent.cartable" if os.name == "nt" else "absent\n.cartable"
    names = ("empty.cartable", missing, "good.txt", ".")
    status, out, err = run("import", *(tmp_path / name for name in names))
    assert status == 2
    empty, absent, here = err.splitlines()
    assert empty.endswith("empty.cartable was not imported: the file is empty.")
    assert "no such file" in absent
    assert str(tmp_path) in here
    assert "was added" in out and "sheet.mana" in out and "\x1b" not in out
    assert [row["id"] for row in json.loads(run("list", "--json")[1])] == ["ab" * 16]


def test_importing_updates_and_says_when_the_file_was_older(run, workspace, tmp_path):
    path = tmp_path / "a.cartable"
    for data, said in (
        (kid_file(updated=9), "added"),
        (kid_file(updated=9), "nothing new"),
        (kid_file({"xp": 3}, updated=5), "older"),
    ):
        path.write_bytes(encoded(data))
        status, out, _ = run("import", path)
        assert status == 0
        assert said in out.replace(str(path), "")
    assert workspace.character("ab" * 16).sheet.xp == 0
    assert run("import", "--replace", path)[0] == 0
    workspace.poll()
    assert workspace.character("ab" * 16).sheet.xp == 3


def test_export_takes_an_id_or_a_name(run, workspace, tmp_path):
    kid = add(workspace, "loop", "Éloïse Cœur")
    for wanted in (kid, kid.upper(), "Éloïse Cœur", "eloise  coeur"):
        assert run("export", wanted, tmp_path / "a.cartable")[0] == 0
        assert json.loads((tmp_path / "a.cartable").read_bytes())["id"] == kid
        (tmp_path / "a.cartable").unlink()
    assert run("export", kid, tmp_path / "a.MD")[0] == 0
    assert (tmp_path / "a.MD").read_text(encoding="utf-8").startswith("# Éloïse Cœur\n")


def test_a_campaign_and_its_log(run, workspace, tmp_path):
    campaign, _ = played(workspace, "brigades", rolls=2)
    for name in ("all.cartable", "log.md", "log.csv"):
        assert run("export", "--secrets", "l'ete « 84 »", tmp_path / name)[0] == 0
        assert "Enjeu n° 1" in (tmp_path / name).read_text(encoding="utf-8")
    assert run("import", tmp_path / "all.cartable", folder=tmp_path / "other")[0] == 0
    with library_in(tmp_path / "other") as other:
        assert contents(other, campaign) == contents(workspace, campaign)


@pytest.mark.parametrize(
    ("wanted", "name", "cause"),
    [
        ("Personne", "a.cartable", "No character or campaign"),
        ("Double", "a.cartable", "Give one of their ids"),
        ("Zoé", "a.docx", ".cartable or .md"),
        ("Zoé", "nowhere/a.cartable", "no such file or folder"),
    ],
)
def test_a_bad_export_is_one_line(run, workspace, tmp_path, wanted, name, cause):
    for who in ("Zoé", "Double", "Double"):
        add(workspace, "loop", who)
    status, out, err = run("export", wanted, tmp_path / name)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err
    assert not (tmp_path / name).exists()


def test_an_import_that_cannot_be_saved_is_not_called_done(run, workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "Library", partial(Library, patience=0.02))
    (tmp_path / "a.cartable").write_bytes(encoded(kid_file()))
    with closing(sqlite3.connect(workspace.library.path)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        status, out, err = run("import", tmp_path / "a.cartable")
    assert (status, out) == (2, "")
    assert "a.cartable was not imported" in err and "locked" in err
    assert workspace.search() == []


def test_other_commands_do_not_load_the_importers(folder):
    script = "import sys; from core.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "--data-dir", str(folder), "--lang", "en", "list"]
    loaded = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.split()
    assert "core.workspace" in loaded
    assert [name for name in loaded if name.startswith(("core.exchange", "PySide6"))] == []
