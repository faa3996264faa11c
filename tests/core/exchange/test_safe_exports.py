"""With no option, an export gives away nothing private, and replaces no library."""

import json
import sqlite3
from contextlib import closing

import pytest

from core.cli import main
from core.exchange.cartable.reader import read_file
from core.exchange.disk import write_atomically
from core.games import BUILT_IN
from core.games.impact.sheet import Named
from core.games.loop.sheet import Kid
from core.model.changes import Change, patches_between
from core.model.documents import Page, new_id
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN
from tests.core.exchange.support import change, change_sheet, library_in, played
from tests.helpers import add


def add_page(workspace, name, **values):
    page = Page(id=new_id(), game="loop", name=name, **values)
    workspace.apply(Change("set-up", patches_between(None, page)))


@pytest.fixture
def library(tmp_path):
    with library_in(tmp_path / "library") as workspace:
        campaign, _ = played(workspace, "loop", rolls=3)
        change(workspace, campaign, CAMPAIGN, name="Été")
        add_page(workspace, "Le phare", campaign=campaign, gm_text="Habité")
        maud = add(
            workspace, "loop", "Maud", Kid(pride="Ma honte", pride_secret=True, drive="Voir"), campaign
        )
        add_page(workspace, "Lundi", character=maud, text="Pour moi")
        add_page(workspace, "Mardi", character=maud, text="Pour le MJ", shared=True)
        change_sheet(workspace, add(workspace, "impact", "Ilan"), hand=(Named(name="Mon atout"),))
    return tmp_path / "library"


@pytest.fixture
def export(library, tmp_path):
    def run(subject, name, *options, status=0):
        assert main(["--data-dir", str(library), "export", *options, subject, str(tmp_path / name)]) == status
        return (tmp_path / name).read_bytes().decode(errors="replace")

    return run


@pytest.mark.parametrize("name", ["log.md", "log.csv"])
def test_a_log_has_its_secrets_only_on_request(export, name):
    public = export("Été", name)
    assert "Enjeu n° 0" in public and "Enjeu n° 1" not in public
    assert "Enjeu n° 1" in export("Été", name, "--secrets")


def test_a_whole_campaign_is_said_to_be_the_gms(export, capsys):
    file = export("Été", "all.cartable")
    assert "Habité" in file and "Pour moi" in file
    assert "for the GM only" in capsys.readouterr().out


def test_a_character_leaves_without_private_diary_pages(export, capsys):
    file = export("Maud", "maud.cartable")
    assert "Pour le MJ" in file and "Ma honte" in file
    assert "Pour moi" not in file and "Lundi" not in file
    assert "--secrets" in capsys.readouterr().out
    assert "Pour moi" in export("Maud", "maud.cartable", "--secrets")
    assert "--secrets" not in capsys.readouterr().out


def test_a_players_copy_leaves_without_private_diary_pages(export, library, capsys):
    with library_in(library) as workspace:
        change(workspace, workspace.campaigns()[0].id, CAMPAIGN, for_players=True)
    file = export("Été", "copy.cartable")
    assert "Pour le MJ" in file and "Pour moi" not in file
    assert "GM" not in capsys.readouterr().out
    assert "Pour moi" in export("Été", "copy.cartable", "--secrets")


@pytest.mark.parametrize(("name", "secret"), [("Maud", "Ma honte"), ("Ilan", "Mon atout")])
def test_a_sheet_in_markdown_is_whole_for_its_own_player(export, name, secret):
    assert secret in export(name, "sheet.md")


@pytest.mark.parametrize("name", ["old.cartable", "old.md", "old.csv"])
def test_no_export_replaces_a_backup_whatever_its_name(export, library, tmp_path, capsys, name):
    assert main(["--data-dir", str(library), "backup", str(tmp_path / "all.cartable-backup")]) == 0
    backup = (tmp_path / "all.cartable-backup").rename(tmp_path / name).read_bytes()
    export("Été", name, status=2)
    export("Été", name, "--for-players", status=2)
    assert (tmp_path / name).read_bytes() == backup
    assert "is a library or a backup" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["library.db", "library.db-journal", "all.cartable-backup"])
def test_a_damaged_library_or_backup_is_not_replaced_either(tmp_path, name):
    (tmp_path / name).write_bytes(b"\0" * 512 + b"what is left")
    with pytest.raises(Refusal, match="is a library or a backup"):
        write_atomically(tmp_path / name, b"%PDF")
    assert (tmp_path / name).read_bytes().endswith(b"what is left")


@pytest.mark.parametrize("history", [True, False])
def test_the_pages_and_the_log_of_a_damaged_campaign_go_out(export, library, tmp_path, capsys, history):
    whole = json.loads(export("Été", "whole.cartable"))
    with closing(sqlite3.connect(library / "library.db")) as connection, connection:
        connection.execute("UPDATE campaigns SET body = substr(body, 1, 40)")
        connection.execute("DELETE FROM history WHERE kind = 'campaign' AND NOT ?", (history,))
    saved = json.loads(export("Été", "saved.cartable"))
    assert "“Été” cannot be read" in capsys.readouterr().err
    assert (saved["id"], saved["name"], saved["log"]) == (whole["id"], "Été", whole["log"])
    assert [page["gm_text"] for page in saved["pages"]] == ["Habité"]
    assert saved["notes"] == (whole["notes"] if history else "")
    # Or a sound copy would take what is missing for deletions.
    assert (saved["lineage"], saved["updated"]) == ("", 0)
    assert len(read_file(BUILT_IN, tmp_path / "saved.cartable").characters) == len(whole["characters"])
    public = export("Été", "log.md")
    assert "Enjeu n° 0" in public and "Enjeu n° 1" not in public
    assert "Enjeu n° 1" in export("Été", "log.csv", "--secrets")
