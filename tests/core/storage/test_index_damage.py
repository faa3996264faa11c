"""A damaged search index is rebuilt, and whatever `backup` accepts, `restore` accepts."""

import shutil
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from core.model.errors import Refusal
from core.model.kinds import CHARACTER, ENTRY, PAGE
from core.model.markdown.links import link
from core.play.log import remembering
from core.play.recovery import bin
from core.play.roster import editing, roster
from core.storage import backup_files, backups, library_file, schema
from core.storage.library import Library, LogScope
from core.storage.search_words import query
from core.workspace import Workspace
from tests.core.exchange.table_support import write_page
from tests.core.storage.support import dump, files, spoil_page, sql
from tests.core.storage.test_library_file import cli
from tests.helpers import ROOT, add

WORDS = [
    f"{table}_words_{part}"
    for table in ("document", "entry")
    for part in ("data", "idx", "content", "config")
]
INDEX = ["searched", *WORDS]
KEPT = ["characters", "campaigns", "pages", "entries", "pictures", "history", "shared", "revision"]
SECTOR = 512


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    with closing(Library(tmp_path_factory.mktemp("sound"))) as library:
        workspace = Workspace(library)
        campaign = roster.create_campaign(workspace, "loop", "Été")
        kid = add(workspace, "loop", "Maja", campaign=campaign)
        editing.set_picture(workspace, CHARACTER, kid, b"P3 1 1 255 255 0 0 " * 900)
        for number in range(6):
            words = " ".join(f"mot{number}x{other}" for other in range(300))
            write_page(workspace, campaign, f"Phare {number}", text=f"{link(kid, 'Maja')} {words}")
            remembering.write_line(workspace, LogScope(campaign), f"Orage {words[:400]}")
        roster.delete(workspace, CHARACTER, add(workspace, "loop", "Olle"))
    sql(library.path, "INSERT INTO shared VALUES ('character', ?, 'sheet', 'a', x'00')", kid)
    return library.path


def copy_of(path, folder):
    folder.mkdir(exist_ok=True)
    return shutil.copy(path, folder / "library.db")


def spoil_row(path, table, dice):
    """One value of one row is replaced, or the row goes."""
    names = [row[1] for row in sql(path, f"PRAGMA table_info({table})")]
    first = dice.choice(sql(path, f"SELECT {names[0]} FROM {table}"))[0]
    value = dice.choice([dice.randbytes(dice.randrange(1, 40)), b"", "x", -7, None])
    with suppress(sqlite3.IntegrityError):
        if value is None:
            sql(path, f"DELETE FROM {table} WHERE {names[0]} = ?", first)
        else:
            sql(path, f"UPDATE {table} SET {dice.choice(names)} = ? WHERE {names[0]} = ?", value, first)


def spoil_sector(path, table, dice):
    """A sector that holds something, in the table's first page or in one that it points to."""
    [(page,)] = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    [(size,)] = sql(path, "PRAGMA page_size")
    data = bytearray(path.read_bytes())
    start = (page - 1) * size
    if data[start] in (2, 5) and dice.random() < 0.7:
        start = (int.from_bytes(data[start + 8 : start + 12]) - 1) * size
    at = dice.choice([at for at in range(start, start + size, SECTOR) if any(data[at : at + SECTOR])])
    data[at : at + SECTOR] = dice.choice([bytes(SECTOR), dice.randbytes(SECTOR)])
    path.write_bytes(data)


def drop(path, table, _):
    sql(path, f"DROP TABLE {table}")


HARMS = [spoil_row, spoil_row, spoil_row, spoil_sector, spoil_sector, drop]


def found(folder):
    with closing(Library(folder)) as library:
        return [len(library.matching(*asked, -1)) for asked in ((PAGE, "phare"), (ENTRY, "orage"))]


def kept_rows(path):
    return [sql(path, f"SELECT * FROM {table}") for table in KEPT if table != "revision"]


@pytest.mark.parametrize("table", [*KEPT, *INDEX])
def test_what_backup_accepts_restore_accepts(sound, tmp_path, table):
    dice = Random(table)
    for number, harm in enumerate(HARMS):
        folder, out, new = (tmp_path / f"{name}{number}" for name in ("old", "out", "new"))
        harm(path := copy_of(sound, folder), table, dice)
        before = path.read_bytes()
        if cli(folder, "backup", out) != 0:
            assert (table in KEPT, out.exists(), path.read_bytes()) == (True, False, before)
            continue
        assert cli(new, "restore", out) == 0
        if table in INDEX:
            assert kept_rows(new / "library.db") == kept_rows(path) == kept_rows(sound)
            assert found(new) == found(folder) == [6, 6]


@pytest.mark.parametrize("table", INDEX)
def test_writing_goes_on_over_a_damaged_index(sound, tmp_path, table):
    dice = Random(table)
    for harm in HARMS:
        harm(copy_of(sound, tmp_path), table, dice)
        with closing(Library(tmp_path)) as library:
            workspace = Workspace(library)
            [campaign] = workspace.campaigns()
            roster.rename(workspace, PAGE, workspace.pages(campaign.id)[0].id, "Girouette")
            remembering.write_line(workspace, LogScope(campaign.id), "Girouette")
            bin.empty(workspace, bin.contents(workspace))
            assert workspace.saved
            assert [len(library.matching(kind, "girou", -1)) for kind in (PAGE, ENTRY)] == [1, 1]


@pytest.mark.parametrize(
    "count",
    [
        lambda library, _: library.matching(PAGE, "phare", -1),
        lambda library, _: library.may_cite(library.search(["maja"])[0].id),
        lambda library, campaign: library.log(LogScope(campaign), (9e9, ""), 50, query("orage")),
    ],
)
def test_a_search_rebuilds_the_index_and_another_program_follows(sound, tmp_path, count):
    path = copy_of(sound, tmp_path)
    for table in ("document_words_data", "entry_words_data"):
        spoil_page(path, table)
    with closing(Library(tmp_path)) as library, closing(Library(tmp_path)) as other:
        campaign = other.latest_campaign()
        assert len(count(library, campaign)) == len(count(other, campaign)) == 6
    assert (sql(path, "PRAGMA integrity_check"), kept_rows(path)) == ([("ok",)], kept_rows(sound))


@pytest.mark.parametrize("by", ["search", "backup"])
def test_damage_that_only_hides_words_is_found(sound, tmp_path, capsys, by):
    sql(copy_of(sound, tmp_path), "DELETE FROM searched WHERE kind = 'page'")
    if by == "search":
        assert (cli(tmp_path, "search", "phare"), capsys.readouterr().out.count("Phare")) == (0, 6)
    else:
        backups.take(tmp_path, "automatic")
    assert found(tmp_path) == [6, 6]


def test_a_library_that_is_damaged_elsewhere_too_is_left_as_it_is(sound, tmp_path):
    path = copy_of(sound, tmp_path)
    for table in ("document_words_data", "history"):
        spoil_page(path, table)
    before = path.read_bytes()
    with pytest.raises(Refusal, match="is damaged"):
        found(tmp_path)
    assert path.read_bytes() == before


def test_a_backup_made_with_a_damaged_index_is_restored(sound, tmp_path):
    copy_of(sound, tmp_path)
    backup = backups.take(tmp_path).backup
    spoil_page(backup.path, "document_words_data")
    assert backup_files.is_good(backup)
    assert (cli(tmp_path / "new", "restore", backup.path), found(tmp_path / "new")) == (0, [6, 6])


@pytest.mark.parametrize("table", ["document_words_data", "searched"])
def test_a_library_of_format_2_is_migrated_over_a_damaged_index(tmp_path, table):
    path = copy_of(ROOT / "tests/fixtures/format-2/library/library.db", tmp_path)
    page_id, name = sql(path, "SELECT id, name FROM pages WHERE deleted IS NULL")[0]
    spoil_page(path, table)
    with closing(Library(tmp_path)) as library:
        assert page_id in library.matching(PAGE, name, -1)
    assert sql(path, "PRAGMA user_version") == [(schema.VERSION,)]


@pytest.mark.parametrize(("version", "table"), [(1, "portraits"), (2, "shared")])
def test_an_old_library_that_could_not_be_restored_is_not_called_saved(tmp_path, version, table):
    path = copy_of(ROOT / f"tests/fixtures/format-{version}/library/library.db", tmp_path)
    assert cli(tmp_path, "backup", tmp_path / "whole") == 0
    assert dump(tmp_path / "whole") == dump(path)
    drop(path, table, None)
    assert (cli(tmp_path, "backup", tmp_path / "out"), (tmp_path / "out").exists()) == (2, False)


def test_a_backup_cut_anywhere_changes_nothing(sound, workspace, folder, tmp_path):
    add(workspace, "loop", "Later")
    # The file then ends inside a picture, where SQLite's own check sees no damage.
    sql(copy_of(sound, tmp_path), "INSERT INTO pictures VALUES ('last', ?)", b"x" * 100_000)
    library_file.save(tmp_path, out := tmp_path / "out")
    whole, before, dice = out.read_bytes(), files(folder), Random(1)
    for size in (*range(0, len(whole), 4096), *dice.sample(range(len(whole)), 40), len(whole) - 1):
        out.write_bytes(whole[:size])
        assert (cli(folder, "restore", out), files(folder)) == (2, before), size
