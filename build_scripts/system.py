"""What a Linux machine must provide: Qt's libraries, a few programs and a display."""

import ctypes
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec

from build_scripts.environment import TaskFailed, check_call
from gui.app.system_packages import Needs

# Debian and Ubuntu ship their own Python in pieces.
_PYTHON = f"python3.{sys.version_info.minor}"
_SYSTEM_PYTHON = sys.base_prefix == "/usr"
_ENSUREPIP = "ensurepip"
VENV: Needs = {_ENSUREPIP: f"{_PYTHON}-venv"} if _SYSTEM_PYTHON else {}
FREEZING: Needs = {
    "objdump": "binutils",
    "strip": "binutils",
    **({f"lib{_PYTHON}.so.1.0": f"lib{_PYTHON}"} if _SYSTEM_PYTHON else {}),
}
GIT: Needs = {"git": "git"}
_DEJAVU = "DejaVu Sans"
# DejaVu is the one family that tests/fonts.conf lets the tests see. Chromium opens the page for a phone.
TESTING: Needs = {"fc-list": "fontconfig", _DEJAVU: "fonts-dejavu-core", "chromium": "chromium"}
XVFB: Needs = {"Xvfb": "xvfb"}


def _present(need: str) -> bool:
    if need == _DEJAVU:
        return "/DejaVuSans.ttf" in subprocess.getoutput("fc-list")
    if need == _ENSUREPIP:
        return find_spec(need) is not None
    if ".so" not in need:
        return shutil.which(need) is not None
    try:
        ctypes.CDLL(need)
    except OSError:
        return False
    return True


def _packages(missing: Needs) -> Sequence[str]:
    return sorted(set(missing.values()))


def require(*groups: Needs) -> None:
    """Installs what is missing if this is root on Debian or Ubuntu. Otherwise says how to."""
    if sys.platform == "linux":
        missing = {need: name for group in groups for need, name in group.items() if not _present(need)}
        if not missing:
            return
        if os.geteuid() != 0 or shutil.which("apt-get") is None:
            raise TaskFailed(
                f"This system lacks {', '.join(missing)}.\n"
                f"On Debian or Ubuntu: sudo apt-get install {' '.join(_packages(missing))}"
            )
        unattended = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        # One unreachable source fails the update, though the others may be enough.
        subprocess.call(["apt-get", "update", "-qq"], env=unattended)
        check_call(
            "apt-get", "install", "-qqy", "--no-install-recommends", *_packages(missing), env=unattended
        )


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


@contextmanager
def virtual_display() -> Iterator[dict[str, str]]:
    """Starts an Xvfb at 1600×900 on a free number. Gives the variables that lead Qt to it."""
    require(XVFB)
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            if not number:
                raise TaskFailed("Xvfb did not start.")
            yield {"DISPLAY": f":{number}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()
