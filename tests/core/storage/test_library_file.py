"""The whole library as one file, through the command line; and copies in a second folder."""

import shutil
from contextlib import closing

import pytest

from core.cli import main
from core.model.errors import Refusal
from core.model.kinds import CHARACTER
from core.play.roster import editing, roster
from core.storage import backup_files, backups, library_file, second_folder
from core.storage.library import Library
from tests.core.storage.support import DAY, START, Cancelled, dump, files, names_in, spoil_page, sql
from tests.helpers import ROOT, add

FORMAT_1 = ROOT / "tests" / "fixtures" / "format-1"


def cli(folder, *words):
    return main(["--lang", "en", "--data-dir", str(folder), *map(str, words)])


@pytest.fixture
def saved(workspace, folder, tmp_path):
    kid = add(workspace, "loop", "Maja")
    editing.set_picture(workspace, CHARACTER, kid, b"P3 1 1 255 255 0 0 " * 900)
    assert cli(folder, "backup", tmp_path / "tout été") == 0
    return tmp_path / "tout été"


def test_a_new_computer_gets_every_row(saved, workspace, tmp_path):
    assert cli(tmp_path / "new" / "data", "restore", saved) == 0
    assert dump(tmp_path / "new" / "data" / "library.db") == dump(workspace.library.path)
    assert [path.name for path in (tmp_path / "new" / "data").iterdir()] == ["library.db"]


def test_an_open_window_follows_and_what_was_replaced_is_kept(saved, workspace, folder):
    add(workspace, "loop", "Olle")
    assert cli(folder, "restore", saved) == 0
    workspace.poll()
    assert [header.name for header in workspace.members(None)] == ["Maja"]
    (kept,) = backup_files.listed(folder)
    assert cli(folder, "restore", kept.path) == 0
    assert names_in(workspace.library.path) == ["Maja", "Olle"]


@pytest.mark.parametrize(
    "wreck", [lambda path: path.write_bytes(b"x"), lambda path: spoil_page(path, "entries")]
)
def test_a_damaged_library_is_set_aside(saved, workspace, folder, wreck):
    workspace.library.close()
    wreck(workspace.library.path)
    left = workspace.library.path.read_bytes()
    assert cli(folder, "restore", saved) == 0
    assert (names_in(workspace.library.path), list(files(folder / "damaged").values())) == (["Maja"], [left])


def test_a_library_of_format_1_is_restored_and_left_as_it_is(tmp_path):
    old = shutil.copy(FORMAT_1 / "library" / "library.db", tmp_path / "old.db")
    assert cli(tmp_path / "new", "restore", old) == 0
    with closing(Library(tmp_path / "new")) as library:
        assert sorted(header.name for header in library.search(())) == names_in(old) != []
    assert old.read_bytes() == (FORMAT_1 / "library" / "library.db").read_bytes()


def _cut(size):
    return lambda path: path.write_bytes(path.read_bytes()[:size])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        *((_cut(size), "cut short") for size in (80, 4096, -4096, -1)),
        (_cut(0), "not a backup"),
        (lambda path: shutil.copy(FORMAT_1 / "files" / "loop-campaign.cartable", path), "not a backup"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "not a backup"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer Cartable"),
        (lambda path: sql(path, "DROP TABLE shared"), "damaged"),
        (lambda path: spoil_page(path, "history"), "damaged"),
        (lambda path: path.unlink(), "no such file"),
    ],
)
def test_a_bad_file_changes_nothing(saved, folder, capsys, spoil, cause):
    spoil(saved)
    before = files(folder)
    assert cli(folder, "restore", saved) == 2
    assert cause in capsys.readouterr().err
    assert files(folder) == before


def test_a_save_that_fails_leaves_what_was_there(saved, workspace, folder, tmp_path, capsys):
    def cancel(done, total):
        raise Cancelled

    add(workspace, "loop", "Olle")
    before = files(tmp_path)
    with pytest.raises(Cancelled):
        library_file.save(folder, saved, cancel)
    for out in (workspace.library.path, tmp_path, tmp_path / "absent" / "out"):
        assert cli(folder, "backup", out) == 2
    assert cli(tmp_path / "mistyped", "backup", saved) == 2
    assert cli(folder, "import", saved) == 2
    assert "cartable-cli restore" in capsys.readouterr().err
    assert files(tmp_path) == before


def test_a_second_folder_catches_up_after_an_absence(workspace, folder, tmp_path):
    kid, place = add(workspace, "loop", "Maja"), tmp_path / "stick"
    for day, reason in enumerate(("manual", "automatic", "automatic")):
        roster.rename(workspace, CHARACTER, kid, f"Day {day}")
        backups.take(folder, reason, clock=lambda day=day: START + day * DAY)
    assert (second_folder.copy_backups(folder, place), place.exists()) == (False, False)
    second_folder.prepare(folder, place)
    for _ in range(2):
        assert second_folder.copy_backups(folder, place)
        assert [names_in(one.path) for one in backup_files.listed(place)] == [["Day 2"], ["Day 0"]]
    shutil.rmtree(folder / "backups")
    roster.rename(workspace, CHARACTER, kid, "Day 3")
    backups.take(folder, "automatic", clock=lambda: START + 3 * DAY)
    second_folder.copy_backups(folder, place)
    assert [names_in(one.path) for one in backup_files.listed(place)] == [["Day 3"], ["Day 2"], ["Day 0"]]
    with pytest.raises(Refusal, match="outside the library"):
        second_folder.prepare(folder, folder / "inside")


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("zoe.cartable", FORMAT_1 / "files" / "loop-character.cartable"),
        ("notes.cartable-backup", ROOT / "LICENSE"),
        ("library.db", FORMAT_1 / "library" / "library.db"),
    ],
)
def test_a_backup_replaces_only_a_backup(saved, workspace, folder, tmp_path, capsys, name, source):
    shutil.copy(source, tmp_path / name)
    assert cli(folder, "backup", tmp_path / name) == 2
    assert "is not a backup" in capsys.readouterr().err
    assert (tmp_path / name).read_bytes() == source.read_bytes()
    add(workspace, "loop", "Olle")
    assert (cli(folder, "backup", saved), names_in(saved)) == (0, ["Maja", "Olle"])
