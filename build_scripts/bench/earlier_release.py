"""Runs a command in this source and in an earlier release, to compare them on one machine."""

import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from build_scripts.environment import ROOT

RELEASE = "07efd10"
# What that release needs, and is no longer locked.
_ITS_PACKAGES = ("charset-normalizer==3.5.3", "imagesize==2.0.1")
Line = tuple[str, str, str, str, bool]
"""What was measured, its figure, its ratio, the target, and whether that is met."""


class Usage(NamedTuple):
    # Of processor time, which other programs disturb less than the clock's.
    seconds: float
    mebibytes: float


def unpacked(scratch: Path) -> Path:
    """The folder of the release's source, ready to run. It is made at the first call."""
    source = scratch / RELEASE
    if not source.exists():
        archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
        with ZipFile(BytesIO(archive)) as files:
            files.extractall(source)
        for arguments in (
            ("-m", "pip", "install", "-q", "--no-deps", "--target", "packages", *_ITS_PACKAGES),
            ("-c", "from build_scripts.translations import compile_french; compile_french()"),
            ("-m", "compileall", "-q", "core", "resources"),
        ):
            subprocess.run([sys.executable, *arguments], cwd=source, check=True)
    return source


def run(source: Path, way: str, library: Path, *arguments: str | Path) -> Usage:
    """Runs `import_probe` over that source, in a process of its own."""
    probe = Path(__file__).with_name("import_probe.py")
    paths = os.pathsep.join(map(str, (source, source / "packages")))
    command = [sys.executable, "-P", probe, way, library, *arguments]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": paths}, text=True)
    return Usage(*map(float, printed.splitlines()[-1].split()))


def against_release(what: str, now: Usage, then: Usage, most: float) -> Line:
    ratio = now.seconds / then.seconds
    figure = f"{now.seconds:.1f} s, from {then.seconds:.1f} s"
    return f"{what}, against {RELEASE}", figure, f"{ratio:.2f} ×", f"≤ {most} ×", ratio <= most
