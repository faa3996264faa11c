"""`tasks.py build`: the single file, the folder, its archive and installer, the licences, the checksums."""

import argparse
import hashlib
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from build_scripts.environment import ROOT, TaskFailed, check_call, run_task
from build_scripts.frozen import names
from build_scripts.frozen.icons import SVG
from build_scripts.frozen.installer import find_nsis, write_installer
from build_scripts.frozen.names import ARCHIVE, CHECKSUMS, DIST, FOLDER, LICENCES, SINGLE, UNPACKED, WORK
from build_scripts.frozen.quick_start import add_quick_start
from build_scripts.frozen.starter import add_starter, checked_starter
from core.storage.location import PORTABLE_FOLDER


def mebibytes(path: Path) -> float:
    files = [one for one in (path, *path.rglob("*")) if one.is_file() and not one.is_symlink()]
    return sum(file.stat().st_size for file in files) / 2**20


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def add_desktop_files(folder: Path) -> None:
    sources = ROOT / "resources" / "desktop"
    (folder / "desktop").mkdir()
    for source in (sources / "cartable.desktop", sources / "cartable.xml", SVG):
        shutil.copy(source, folder / "desktop")
    Path(shutil.copy(sources / "add-to-menu.sh", folder)).chmod(0o755)


def _ownerless(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def write_archive(folder: Path, archive: Path) -> None:
    """A tar keeps the links and the permissions that Linux and macOS need."""
    if archive.suffix == ".zip":
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
            for path in sorted(folder.rglob("*")):
                packed.write(path, UNPACKED / path.relative_to(folder))
    else:
        with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
            tar.add(folder, UNPACKED, filter=_ownerless)


def glibc_needed(folder: Path) -> str:
    binaries = [folder / "cartable", *folder.rglob("*.so*")]
    headers = subprocess.check_output(["objdump", "-p", *binaries], text=True)
    return f"2.{max(map(int, re.findall(r'GLIBC_2[.]([0-9]+)', headers)))}"


def _clear(needed: Iterable[Path]) -> None:
    for file in needed:
        if {WORK.resolve(), DIST.resolve()} & {*file.resolve().parents}:
            raise TaskFailed(f"{file} would be lost. Move it out of {WORK.name}/ and {DIST.name}/ first.")
    # A build tried in portable mode may have somebody's characters beside it.
    for library in DIST.glob(f"**/{PORTABLE_FOLDER}"):
        raise TaskFailed(f"{library} would be lost. Move it out of {DIST.name}/ first.")
    for folder in (WORK, DIST):
        if folder.exists():
            shutil.rmtree(folder)
        folder.mkdir()


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(prog="tasks.py build")
    parser.add_argument(
        "starter", nargs="*", type=Path, help="a .cartable file to hand out, or a folder of them"
    )
    starter = checked_starter(parser.parse_args(arguments).starter)
    _clear(starter.values())
    frozen, spec = WORK / "frozen", Path(__file__).parent / "frozen" / "cartable.spec"
    places = ("--workpath", str(WORK), "--distpath", str(frozen))
    print("Freezing...", flush=True)
    check_call(sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places, spec)
    (frozen / f"single{names.EXE}").rename(SINGLE)
    if names.MACOS:
        FOLDER.mkdir()
        (frozen / "Cartable.app").rename(FOLDER / "Cartable.app")
    else:
        (frozen / "folder").rename(FOLDER)
    shutil.copy(LICENCES, FOLDER / "licences.txt")
    if names.LINUX:
        add_desktop_files(FOLDER)
    add_quick_start(FOLDER)
    add_starter(FOLDER, starter)
    write_archive(FOLDER, ARCHIVE)
    made = [SINGLE, ARCHIVE]
    if names.WINDOWS and (nsis := find_nsis()):
        write_installer(nsis, FOLDER, names.INSTALLER, WORK)
        made.append(names.INSTALLER)
    elif names.WINDOWS:
        print("No installer was made: it needs NSIS 3 (winget install NSIS.NSIS).")
    sums = "".join(f"{checksum(path)}  {path.name}\n" for path in (*made, LICENCES))
    CHECKSUMS.write_text(sums, encoding="utf-8", newline="\n")
    for path in (FOLDER, *made):
        print(f"{mebibytes(path):6.1f} MiB  {path.relative_to(ROOT)}")
    if names.LINUX:
        print(f"They need glibc {glibc_needed(FOLDER)} or later.")


if __name__ == "__main__":
    run_task(lambda: main(sys.argv[1:]))
