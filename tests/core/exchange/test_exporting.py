"""Writing files: atomically, under safe names, and with users' text kept as text."""

import csv
import errno
import io
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from core.exchange import exporting
from core.exchange.cartable import writer
from core.exchange.cartable.reader import read_file
from core.exchange.disk import safe_file_name, write_atomically
from core.exchange.importing import import_file
from core.exchange.markdown import block, sheet_markdown
from core.games import BUILT_IN
from core.games.loop.sheet import Item, Kid
from core.model.errors import Refusal
from core.model.forms.fields import TextBox, walk
from core.model.text import set_language
from core.play.rolls import plain_dice
from core.play.roster import roster
from core.rules import formula_parser
from core.storage.library import LogScope
from tests.core.exchange.support import change, change_sheet, contents, library_in, played, send
from tests.core.storage.support import sql
from tests.helpers import add, do, start_roll, take


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.mark.parametrize(("owner", "step"), [(Path, "open"), (os, "fsync"), (Path, "replace")])
def test_a_failure_at_any_step_leaves_the_old_file_alone(owner, step, out, monkeypatch):
    path = out / "zoé.cartable"
    path.write_bytes(b"old")

    def fail(*_, **__):
        raise OSError(errno.ENOSPC, "full")

    with monkeypatch.context() as patch, pytest.raises(Refusal, match=r"zoé\.cartable.*the disk is full"):
        patch.setattr(owner, step, fail)
        write_atomically(path, b"new")
    assert [(one.name, one.read_bytes()) for one in out.iterdir()] == [("zoé.cartable", b"old")]


@pytest.mark.parametrize(("held", "expected"), [(4, b"new"), (99, b"old")])
def test_a_file_that_is_held_for_a_moment_is_waited_for(held, expected, out, monkeypatch):
    path, real, pauses = out / "a.cartable", Path.replace, []
    path.write_bytes(b"old")

    def replace(draft, target):
        if len(pauses) < held:
            raise PermissionError(errno.EACCES, "in use")
        return real(draft, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr("time.sleep", pauses.append)
    try:
        write_atomically(path, b"new")
    except Refusal as refusal:
        assert "in use" in str(refusal)
        assert sum(pauses) == pytest.approx(1)
    assert [one.read_bytes() for one in out.iterdir()] == [expected]


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("A/B", "A B"), ("Qui ?", "Qui"), ("CON", "_CON"), ("nul.txt", "_nul.txt"), ("..", "Unnamed"),
        ("", "Unnamed"), ("../x\n", "x"), ("Éloïse Cœur 🎲", "Éloïse Cœur 🎲"), ("é" * 300, "é" * 60),
    ],
)  # fmt: skip
def test_any_name_makes_a_file_name(name, stem):
    assert safe_file_name(name, ".md") == f"{stem}.md"


def test_each_player_gets_a_file_and_equal_names_are_kept_apart(workspace, out):
    campaign = roster.create_campaign(workspace, "loop", "Été")
    players = [add(workspace, "loop", name, campaign=campaign) for name in ("Zoé", "ZOE", "Zoé (2)", "A/B")]
    add(workspace, "loop", "Le Gardien", campaign=campaign, npc=True)
    files = exporting.player_files(workspace, campaign, out, [])
    assert sorted(one.id for one in files.values()) == sorted(players)
    assert len({path.name.lower().replace("é", "e") for path in files}) == 4
    assert {path.parent for path in files} == {out}


def test_an_export_never_replaces_the_library(workspace):
    with pytest.raises(Refusal, match="the library itself"):
        send(workspace, add(workspace, "loop", "Zoé"), workspace.library.path)


def test_a_file_too_big_to_import_is_not_written(workspace, out, monkeypatch):
    monkeypatch.setattr(writer, "MAX_BYTES", 500)
    with pytest.raises(Refusal, match="200 MB"):
        send(workspace, add(workspace, "loop", "Zoé"), out / "a.cartable")
    assert not list(out.iterdir())


def test_an_unreadable_member_is_named_and_the_others_go_out(workspace, out):
    campaign, ids = played(workspace, "loop", rolls=0)
    sql(workspace.library.path, "UPDATE characters SET body = '{' WHERE name = 'Le Gardien'")
    workspace.reload()
    (note,) = exporting.export_campaign(workspace, workspace.campaign(campaign), out / "a.cartable")
    assert "Le Gardien" in str(note)
    assert {one.id for one in read_file(BUILT_IN, out / "a.cartable").characters} == set(ids[:-1])


def test_a_locked_library_never_gives_half_a_log(workspace, out):
    campaign, _ = played(workspace, "loop", rolls=1)
    with closing(sqlite3.connect(workspace.library.path)) as rival, pytest.raises(Refusal, match="locked"):
        rival.execute("BEGIN EXCLUSIVE")
        exporting.export_log(workspace, LogScope(campaign), "", out / "log.csv")
    assert not list(out.iterdir())


def test_unsaved_work_is_rescued_from_memory_and_imports_again(workspace, out):
    campaign, ids = played(workspace, "loop", rolls=1)
    lone = add(workspace, "loop", "Solo")
    workspace.table(campaign)
    (out / "Solo.cartable").write_bytes(b"precious")
    with closing(sqlite3.connect(workspace.library.path)) as rival:
        rival.execute("BEGIN EXCLUSIVE")
        change_sheet(workspace, ids[0], notes="Écrit pendant la panne")
        change(workspace, lone, name="Solo", gm_notes="À garder")
        entry = plain_dice.throw(workspace, formula_parser.parse("d6"), campaign)
        assert not workspace.saved
        written, failures = exporting.rescue(workspace, out)
    assert (failures, (out / "Solo.cartable").read_bytes()) == ([], b"precious")
    assert (out / "Solo - Notes for the GM.txt").read_text(encoding="utf-8") == "À garder"
    with library_in(workspace.library.folder) as later:
        for path in written:
            if path.suffix == ".cartable":
                import_file(later, path)
        assert later.entry(entry) == workspace.entry(entry)
        assert contents(later, campaign) == contents(workspace, campaign)


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("**a** _b_ `c` ~d~ a|b", r"\*\*a\*\* \_b\_ \`c\` \~d\~ a\|b"),
        ("![x](y) <b> &amp; D&D", r"!\[x\](y) \<b\> \&amp; D&D"),
        ("# titre #", r"\# titre \#"),
        ("- a", r"\- a"),
        ("12. a", r"12\. a"),
        ("===", r"\==="),
        ("    code", "code"),
    ],
)
def test_text_is_not_markdown(text, markdown):
    assert block(text) == markdown


@pytest.mark.parametrize("game", BUILT_IN.ids)
def test_a_sheet_in_markdown_has_all_its_texts_and_none_of_the_gms(game, workspace):
    character = workspace.character(played(workspace, game, rolls=0)[1][0])
    text = sheet_markdown(BUILT_IN, character).replace("\\", "")
    fields = walk(BUILT_IN[game].sheet_sections(character.sheet))
    values = [one.value for one in fields if isinstance(one, TextBox) and not one.hidden]
    assert text.startswith(f"# {character.name}\n")
    assert [line for value in values for line in value.splitlines() if line.strip() not in text] == []
    assert "Ment sur" not in text


def test_a_kid_in_markdown(workspace):
    sheet = Kid(items=(Item("Corde", 2),), hideout="Cabane\nprès du lac\n\n# ici")
    text = sheet_markdown(BUILT_IN, workspace.character(add(workspace, "loop", "<b>Bob</b>\n2", sheet)))
    assert text.startswith("# \\<b\\>Bob\\</b\\> 2\n")
    assert "- **Body**: 1 ●○○○○\n" in text
    assert "## Items\n\n- Corde · +2\n" in text
    assert "- **Hideout**: Cabane  \n  près du lac\n\n  \\# ici\n" in text


@pytest.fixture
def evening(workspace):
    campaign = roster.create_campaign(workspace, "loop", "Été")
    kid = add(workspace, "loop", "=1+1", Kid(), campaign)
    for stake, secret in (('@everyone; "a"\n*b*', False), ("Caché", True)):
        rolling = start_roll(workspace, kid, trait="body")
        rolling.stake, rolling.secret = stake, secret
        take(rolling, "throw", [6])
        rolling.finish()
        do(workspace, "new_scene", campaign)
    return LogScope(campaign)


@pytest.mark.parametrize(("language", "separator"), [("en", ";"), ("fr", ",")])
def test_the_log_in_csv(workspace, evening, out, language, separator, monkeypatch):
    monkeypatch.setattr("core.exchange.csv.list_separator", lambda: separator)
    set_language(language)
    exporting.export_log(workspace, evening, "Été", out / "log.CSV", secrets=True)
    content = (out / "log.CSV").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=separator))
    assert [len(row) for row in rows] == [13] * 5
    assert (rows[1][1:4], rows[1][5]) == (["1", "1", "'=1+1"], '\'@everyone; "a"\n*b*')
    assert "d6 [6]" in rows[1][7]
    assert rows[3][5] == "Caché"


def test_the_log_in_markdown_can_leave_secrets_out(workspace, evening, out):
    exporting.export_log(workspace, evening, "Été", out / "log.md", secrets=False)
    text = (out / "log.md").read_text(encoding="utf-8")
    assert text.startswith("# Log · Été\n\n## Session 1 · ")
    assert (
        text.index("### Scene 1") < text.index("\\*b\\*") < text.index("Success") < text.index("### Scene 2")
    )
    assert "Caché" not in text
