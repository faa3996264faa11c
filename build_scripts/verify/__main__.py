"""Runs both builds from a read-only accented folder, with no Python, then Windows' installer."""

import json
import os
import shutil
import tempfile
from pathlib import Path

from build_scripts.environment import TaskFailed, run_task
from build_scripts.freeze import checksum, mebibytes
from build_scripts.frozen import names
from build_scripts.frozen.names import ARCHIVE, CHECKSUMS, DIST, EXE, FOLDER, INSTALLER, SINGLE
from build_scripts.frozen.quick_start import PAGES
from build_scripts.verify.installer import check_installer
from build_scripts.verify.player import CHARACTER, Player, check, open_to_all, wait_for
from core import __version__
from core.storage.location import FILE_NAME, PORTABLE_FOLDER, STARTER_FOLDER

_MOST_MEBIBYTES = {SINGLE: 60, FOLDER: 150}
_REFUSED = 2


def _make_read_only(folder: Path) -> None:
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink() and PORTABLE_FOLDER not in path.parts:
            path.chmod(0o555 if path.is_dir() or os.access(path, os.X_OK) else 0o444)


def _check_files() -> None:
    if not CHECKSUMS.exists():
        raise TaskFailed("There is no build. Make one: python3 build_scripts/tasks.py build")
    sums = [line.split("  ") for line in CHECKSUMS.read_text(encoding="utf-8").splitlines()]
    check(sums and all(checksum(DIST / name) == digest for digest, name in sums), "the checksums match")
    if names.LINUX:
        for path, most in _MOST_MEBIBYTES.items():
            check(mebibytes(path) <= most, f"{path.name} weighs {mebibytes(path):.1f} MiB, of {most} allowed")


def _unpack(place: Path) -> Path:
    shutil.unpack_archive(ARCHIVE, place)
    return place / names.UNPACKED


def _import_through_window(player: Player, window: Path, cli: Path, library: Path) -> str:
    """A second start hands a file to the first. Returns the id of the character in it."""
    file = Path(shutil.copyfile(CHARACTER, player.home / "Éloïse.cartable"))
    file.chmod(0o644)
    with player.start(window) as first:
        try:
            wait_for(lambda: library.exists() or first.poll() is not None)
            check(library.exists(), f"the window makes its library in {PORTABLE_FOLDER}")
            player.run(window, file)
            check(
                wait_for(lambda: player.characters(cli)) and first.poll() is None,
                "it imports what a second start hands it, as cartable-cli sees",
            )
        finally:
            first.kill()
    return player.characters(cli)[0]


def _check_lacking_system(player: Player, window: Path, character: str) -> None:
    """An empty file hides the system's library. Qt itself needs the first, and its X11 plugin the second."""
    for library in ("libEGL.so.1", "libX11-xcb.so.1"):
        (open_to_all(player.home / library) / library).touch()
        said = player.run(window, code=_REFUSED, LD_LIBRARY_PATH=str(player.home / library))
        check(library in said and "Traceback" not in said, f"with no {library}, the window names it")
    no_fonts, pdf = player.home / "fonts.conf", player.home / "own-fonts.pdf"
    no_fonts.write_text("<fontconfig/>", encoding="utf-8")
    player.run(window, "--pdf", character, pdf, FONTCONFIG_FILE=str(no_fonts))
    check(b"FiraSans" in pdf.read_bytes(), "on a system with no font, --pdf writes with ours")


def _check_update(library: Path, place: Path) -> None:
    data = place / names.UNPACKED / PORTABLE_FOLDER
    data.mkdir(parents=True)
    kept = Path(shutil.copy(library, data))
    _unpack(place)
    check(
        checksum(kept) == checksum(library), "unpacking the archive over a portable copy leaves its library"
    )


def _check_builds(scratch: Path) -> None:
    player, place = Player(scratch / "Éloïse"), scratch / "Clé USB d’été"
    folder = _unpack(place)
    check(not list(place.rglob(PORTABLE_FOLDER)), "the archive holds no library")
    check(all((folder / page.file_name).is_file() for page in PAGES.values()), "it holds both quick starts")
    window, cli = (folder / names.PROGRAMS / f"{name}{EXE}" for name in ("cartable", "cartable-cli"))
    single = Path(shutil.copy(SINGLE, place))
    folder_data, single_data = (open_to_all(beside / PORTABLE_FOLDER) for beside in (folder, place))
    # The build's own starter files go beside the single file: nobody is here to answer the window's offer.
    if (folder / STARTER_FOLDER).exists():
        (folder / STARTER_FOLDER).rename(place / STARTER_FOLDER)
    shutil.copyfile(CHARACTER, open_to_all(place / STARTER_FOLDER) / "0 verify.cartable")
    _make_read_only(place)

    odds = json.loads(player.run(cli, "odds", "loop", "dice=4", "--json"))
    check(odds["outcomes"]["success"] == "671/1296", "cartable-cli gives the odds")
    character = _import_through_window(player, window, cli, folder_data / FILE_NAME)
    Path(shutil.copy(folder_data / FILE_NAME, single_data)).chmod(0o666)
    for name, program in (("folder", window), ("single", single)):
        check(player.run(program, "--version").strip() == f"Cartable {__version__}", f"{name}: --version")
        said = player.run(program, "--lang", "en", "--self-test")
        check("passed" in said, f"{name}: --self-test")
        check(
            ("0 verify" in said) == (program == single), f"{name}: it reads the starter files beside it alone"
        )
        pdf = player.home / f"{name}.pdf"
        player.run(program, "--pdf", character, pdf)
        check(pdf.read_bytes().startswith(b"%PDF"), f"{name}: --pdf finds the portable library")
    if names.LINUX:
        _check_lacking_system(player, window, character)
    check(not list(player.home.rglob(FILE_NAME)), "no library was made in the home folder")
    _check_update(folder_data / FILE_NAME, scratch / "update")


def main() -> None:
    _check_files()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        Path(scratch).chmod(0o755)
        _check_builds(Path(scratch))
        if INSTALLER.exists():
            check_installer(Path(scratch))


if __name__ == "__main__":
    run_task(main)
