"""Where the builds go, and what they are called."""

import platform
import sys

from build_scripts.environment import ROOT
from core import __version__

LINUX, MACOS, WINDOWS = (sys.platform == name for name in ("linux", "darwin", "win32"))
_SYSTEM = "windows" if WINDOWS else "macos" if MACOS else sys.platform
RELEASE = f"cartable-{__version__}-{_SYSTEM}-{platform.machine().lower().replace('amd64', 'x86_64')}"

WORK = ROOT / "build"
DIST = ROOT / "dist"
FOLDER = DIST / "folder"
EXE = ".exe" if WINDOWS else ""
SINGLE = DIST / f"cartable{EXE}"
ARCHIVE = DIST / f"{RELEASE}{'.zip' if WINDOWS else '.tar.gz'}"
INSTALLER = DIST / f"{RELEASE}-setup.exe"
# The one folder in the archive.
UNPACKED = "Cartable"
LICENCES = DIST / f"{RELEASE}-licences.txt"
CHECKSUMS = DIST / "SHA256SUMS"
# Where the programs are, within the folder build.
PROGRAMS = "Cartable.app/Contents/MacOS" if MACOS else "."
