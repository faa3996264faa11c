"""The `.part` files of a program that was killed, and of one that is still at work."""

import shutil
import subprocess
import sys

import pytest

from core.storage import drafts, library_file
from tests.core.storage.support import names_in
from tests.core.storage.test_library_file import FORMAT_1, cli
from tests.helpers import ROOT

# Runs a command, and waits once its first copy is made.
PAUSED = """
import sys
from core.cli import main
from core.storage import backups
copy = backups.copy
def pause(*given):
    copy(*given)
    backups.copy = copy
    print("copied", flush=True)
    input()
backups.copy = pause
sys.exit(main(sys.argv[1:]))
"""
OLD = FORMAT_1 / "library" / "library.db"


def paused(folder, *words):
    command = [sys.executable, "-c", PAUSED, "--data-dir", folder, *words]
    process = subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert process.stdout.readline().strip() == b"copied"
    return process


def parts(folder):
    return sorted(folder.rglob("*.part*"))


@pytest.mark.parametrize("task", ["backup", "restore", "migration"])
def test_the_next_run_removes_what_a_killed_one_left(folder, tmp_path, task):
    folder.mkdir()
    shutil.copy(OLD, folder)
    words = {"backup": ("backup", tmp_path / "out"), "restore": ("restore", OLD), "migration": ("list",)}[
        task
    ]
    with paused(folder, *words) as process:
        process.kill()
    assert parts(tmp_path)
    assert cli(folder, *(words if task == "backup" else ("list",))) == 0
    assert parts(tmp_path) == []


def test_the_draft_of_a_program_that_is_at_work_stays(workspace, folder):
    with paused(folder, "restore", OLD) as process:
        held = parts(folder)
        assert (cli(folder, "list"), parts(folder)) == (0, held)
        process.communicate(b"\n")
    assert (process.returncode, names_in(folder / "library.db"), parts(folder)) == (0, names_in(OLD), [])


def test_this_programs_own_draft_stays_and_so_do_files_of_other_names(workspace, folder):
    others = [folder / name for name in ("film.0a0a0a0a.part", "library.db.part", "library.db.my-notes.part")]
    for path in (*others, folder / "library.db.0a0a0a0a.part", folder / "library.db.0b0b0b0b.part-journal"):
        path.write_bytes(b"half")
    staged = library_file.stage(folder, OLD)
    library_file.restore(folder, staged)
    assert staged.draft.exists()
    drafts.discard(staged.draft)
    assert parts(folder) == sorted(others)
