"""`tasks.py verify`: runs both builds as a player would, from a read-only accented folder, with no Python."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from build_scripts.environment import ROOT, TaskFailed, run_task
from build_scripts.freeze import checksum, mebibytes
from build_scripts.frozen import names
from build_scripts.frozen.names import ARCHIVE, CHECKSUMS, DIST, EXE, FOLDER, SINGLE
from core import __version__
from core.storage.location import FILE_NAME, PORTABLE_FOLDER

_MOST_MEBIBYTES = {SINGLE: 55, FOLDER: 140}
_CHARACTER = ROOT / "tests" / "fixtures" / "format-1" / "files" / "loop-character.cartable"
_PATIENCE = 300
_NOBODY = 65534


def check(holds: object, what: str) -> None:
    if not holds:
        raise TaskFailed(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def _open_to_all(folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    folder.chmod(0o777)
    return folder


def _make_read_only(folder: Path) -> None:
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink() and PORTABLE_FOLDER not in path.parts:
            path.chmod(0o555 if path.is_dir() or os.access(path, os.X_OK) else 0o444)


class Player:
    """Starts programs with an empty home and an empty PATH."""

    def __init__(self, home: Path) -> None:
        self.home = _open_to_all(home)
        kept = ("DISPLAY", "QT_QPA_PLATFORM", "SYSTEMROOT", "SYSTEMDRIVE", "WINDIR")
        variables = {name: os.environ[name] for name in kept if name in os.environ}
        variables |= dict.fromkeys(("PATH", "HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(home))
        self._options: dict[str, Any] = {"env": variables, "cwd": home, "stdin": subprocess.DEVNULL}
        # Nothing is read-only to root.
        if names.LINUX and os.geteuid() == 0:
            self._options |= {"user": _NOBODY, "group": _NOBODY, "extra_groups": []}

    def run(self, *command: str | Path) -> str:
        done = subprocess.run(command, capture_output=True, timeout=_PATIENCE, check=False, **self._options)
        if done.returncode:
            said = (done.stdout + done.stderr).decode(errors="replace")
            raise TaskFailed(f"FAILED: {' '.join(map(str, command))}: code {done.returncode}\n{said}")
        return str(done.stdout, errors="replace")

    def start(self, program: Path) -> "subprocess.Popen[bytes]":
        return subprocess.Popen([program], **self._options)


def _check_files() -> None:
    if not CHECKSUMS.exists():
        raise TaskFailed("There is no build. Make one: python3 build_scripts/tasks.py build")
    sums = [line.split("  ") for line in CHECKSUMS.read_text(encoding="utf-8").splitlines()]
    check(sums and all(checksum(DIST / name) == digest for digest, name in sums), "the checksums match")
    if names.LINUX:
        for path, most in _MOST_MEBIBYTES.items():
            check(mebibytes(path) <= most, f"{path.name} weighs {mebibytes(path):.1f} MiB, of {most} allowed")


def _import_through_window(player: Player, window: Path, cli: Path, library: Path) -> str:
    """A second start hands a file to the first. Returns the id of the character in it."""
    file = Path(shutil.copyfile(_CHARACTER, player.home / "Éloïse.cartable"))
    file.chmod(0o644)
    with player.start(window) as first:
        try:
            deadline = time.monotonic() + _PATIENCE
            while not library.exists() and first.poll() is None and time.monotonic() < deadline:
                time.sleep(0.2)
            check(library.exists(), f"the window makes its library in {PORTABLE_FOLDER}")
            player.run(window, file)
            while (
                not (listed := json.loads(player.run(cli, "list", "--json"))) and time.monotonic() < deadline
            ):
                time.sleep(0.2)
            check(
                listed and first.poll() is None,
                "it imports what a second start hands it, as cartable-cli sees",
            )
        finally:
            first.kill()
    return str(listed[0]["id"])


def _check_builds(scratch: Path) -> None:
    player, place = Player(scratch / "Éloïse"), scratch / "Clé USB d’été"
    shutil.unpack_archive(ARCHIVE, place)
    folder = place / names.UNPACKED
    window, cli = (folder / names.PROGRAMS / f"{name}{EXE}" for name in ("cartable", "cartable-cli"))
    single = Path(shutil.copy(SINGLE, place))
    folder_data, single_data = (_open_to_all(beside / PORTABLE_FOLDER) for beside in (folder, place))
    _make_read_only(place)

    odds = json.loads(player.run(cli, "odds", "loop", "dice=4", "--json"))
    check(odds["outcomes"]["success"] == "671/1296", "cartable-cli gives the odds")
    character = _import_through_window(player, window, cli, folder_data / FILE_NAME)
    Path(shutil.copy(folder_data / FILE_NAME, single_data)).chmod(0o666)
    for name, program in (("folder", window), ("single", single)):
        check(player.run(program, "--version").strip() == f"Cartable {__version__}", f"{name}: --version")
        check("passed" in player.run(program, "--lang", "en", "--self-test"), f"{name}: --self-test")
        pdf = player.home / f"{name}.pdf"
        player.run(program, "--pdf", character, pdf)
        check(pdf.read_bytes().startswith(b"%PDF"), f"{name}: --pdf finds the portable library")
    check(not list(player.home.rglob(FILE_NAME)), "no library was made in the home folder")


def main() -> None:
    _check_files()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        Path(scratch).chmod(0o755)
        _check_builds(Path(scratch))


if __name__ == "__main__":
    run_task(main)
