"""One text with the licence of everything that a build really holds."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from importlib import metadata
from pathlib import Path, PurePath

import PySide6
from PySide6.QtCore import qVersion

from build_scripts.environment import ROOT, TaskFailed
from build_scripts.frozen.contents import HIDDEN_MODULES, Entry
from core import __version__

_TEXTS = ROOT / "resources" / "licences"
# Their wheels have no licence text: ours are in resources/licences.
_QT = ("PySide6", "shiboken6")
Section = tuple[str, str]


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _python() -> Section:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE*.txt"):
            return f"Python {sys.version.split()[0]}", _read(path)
    raise TaskFailed("This Python has no LICENSE.txt to ship with it.")


def _packages(modules: Iterable[str]) -> Iterator[Section]:
    owners = metadata.packages_distributions()
    tops = {module.partition(".")[0] for module in modules} - {*_QT}
    # PyInstaller's launcher is in every executable.
    for name in sorted({"pyinstaller", *(owner for top in tops for owner in owners.get(top, ()))}):
        package = metadata.distribution(name)
        # Older wheels keep it beside their metadata, not in a folder of licences.
        files = [
            file
            for file in package.files or ()
            if file.parts[0].endswith(".dist-info") and file.parts[1].lower().startswith(("licen", "copying"))
        ]
        if not files:
            raise TaskFailed(f"{name} is in the build, and has no licence text to ship.")
        yield f"{name} {package.version}", "\n".join(_read(Path(file.locate())) for file in files)


def _system_libraries(binaries: Sequence[Entry]) -> Iterator[Section]:
    """Those taken from the build machine. Debian and Ubuntu keep a notice for each."""
    if not shutil.which("dpkg-query"):
        return
    patterns = [f"*/{Path(source).resolve().name}" for _, source, _ in binaries if _is_system(source)]
    owners = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True, check=False)
    for package in sorted({line.partition(":")[0] for line in owners.stdout.splitlines()}):
        if (notice := Path("/usr/share/doc", package, "copyright")).exists():
            yield f"{package} (its source: apt-get source {package})", _read(notice)


def _is_system(source: str) -> bool:
    return source.startswith(("/lib", "/usr/lib"))


def licences(modules: Iterable[str], binaries: Sequence[Entry]) -> str:
    has_icu = any("icudata" in PurePath(name).name for name, _, _ in binaries)
    sections = [
        (f"Cartable {__version__}", _read(ROOT / "LICENSE")),
        ("Qt and PySide6", _read(_TEXTS / "Qt.txt").format(qt=qVersion(), pyside=PySide6.__version__)),
        ("GNU Lesser General Public License, version 3", _read(_TEXTS / "LGPL-3.0.txt")),
        ("GNU General Public License, version 3", _read(_TEXTS / "GPL-3.0.txt")),
        *([("ICU", _read(_TEXTS / "ICU.txt"))] if has_icu else []),
        _python(),
        ("SQLite", "SQLite is in the public domain."),
        ("Lucide's icons", _read(ROOT / "resources" / "icons" / "lucide.txt")),
        *_packages((*modules, *HIDDEN_MODULES)),
        *_system_libraries(binaries),
    ]
    contents = "".join(f"- {title}\n" for title, _ in sections)
    texts = "".join(f"\n\n{'=' * 79}\n{title}\n{'=' * 79}\n\n{text.strip()}" for title, text in sections)
    return f"Cartable, and the software, fonts and icons that come with it\n\n{contents}{texts}\n"
