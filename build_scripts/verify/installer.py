"""Installs, opens a file, installs again and uninstalls, silently, on Windows."""

import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from build_scripts.freeze import checksum
from build_scripts.frozen.names import FOLDER, INSTALLER
from build_scripts.verify.player import CHARACTER, Player, check, wait_for
from core.storage.location import FILE_NAME, PORTABLE_FOLDER, STARTER_FOLDER, UNINSTALLER

_LISTED = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Cartable"
_CLASSES = r"Software\Classes"
_STILL_RUNNING = 2


def _registered(key: str, name: str = "") -> str:
    """A value of the user's registry, or nothing."""
    value = ""
    if sys.platform == "win32":
        import winreg

        try:
            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
                value = winreg.QueryValueEx(opened, name)[0]
        except FileNotFoundError:
            pass
    return value


def _files(folder: Path) -> dict[Path, str]:
    return {path.relative_to(folder): checksum(path) for path in folder.rglob("*") if path.is_file()}


def _install(place: Path) -> int:
    # As one line: NSIS takes all that follows /D= for the folder, and refuses quotes.
    return subprocess.call(f'"{INSTALLER}" /S /D={place}')


def _open_file(player: Player, place: Path) -> None:
    """With the command that a double-click runs. While that window is open, the installer must wait."""
    window, library = place / "cartable.exe", place / PORTABLE_FOLDER / FILE_NAME
    file_type = _registered(rf"{_CLASSES}\.cartable")
    command = _registered(rf"{_CLASSES}\{file_type}\shell\open\command")
    check(command == f'"{window}" "%1"', ".cartable files open with the installed program")
    # Nobody is here to answer their offer.
    shutil.rmtree(place / STARTER_FOLDER, ignore_errors=True)
    library.parent.mkdir()
    with player.start(window, CHARACTER) as running:
        try:
            wait_for(lambda: library.exists() or running.poll() is not None)
            check(wait_for(lambda: player.characters(place / "cartable-cli.exe")), "it imports such a file")
            check(
                _install(place) == _STILL_RUNNING
                and running.poll() is None
                and (place / "licences.txt").exists(),
                "the installer leaves a running copy alone",
            )
        finally:
            running.kill()


def check_installer(scratch: Path) -> None:
    if _registered(_LISTED, "InstallLocation"):
        print("skipped: the installer, which would take the place of the Cartable installed here")
        return
    place = scratch / "Programmes d’Éloïse" / "Cartable"
    data = place / PORTABLE_FOLDER
    shortcut = (
        platformdirs.user_data_path(roaming=True) / "Microsoft/Windows/Start Menu/Programs/Cartable.lnk"
    )
    try:
        check(_install(place) == 0, "the installer runs")
        installed = _files(place)
        check(
            installed.pop(Path(UNINSTALLER), "") and installed == _files(FOLDER),
            "it installs the folder build",
        )
        check(shortcut.exists(), "it adds the Start menu entry")
        check(_registered(_LISTED, "InstallLocation") == str(place), "Windows lists it among the programs")
        _open_file(Player(scratch / "Zoé"), place)
        library = _files(data)
        (place / "licences.txt").write_text("of an older version", encoding="utf-8")
        check(_install(place) == 0, "it installs over itself")
        check(installed.items() <= _files(place).items(), "that renews the program")
        check(_files(data) == library, "that leaves the library")
    finally:
        if (place / UNINSTALLER).exists():
            subprocess.call([place / UNINSTALLER, "/S"])
            # It goes on from a copy of itself, and this is the last that it removes.
            wait_for(lambda: not _registered(_LISTED, "InstallLocation"))
    check(list(place.iterdir()) == [data] and _files(data) == library, "uninstalling leaves only the library")
    check(
        not (shortcut.exists() or _registered(rf"{_CLASSES}\.cartable")),
        "it removes the entry and the file type",
    )
