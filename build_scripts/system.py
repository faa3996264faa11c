"""What a Linux machine must provide: Qt's libraries, a font, a few programs and a display."""

import ctypes
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.util import find_spec

from build_scripts.environment import TaskFailed, check_call

# A library or a program, and its package on Debian and Ubuntu.
Needs = Mapping[str, str]

FONT = "a font"
QT: Needs = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libbrotlidec.so.1": "libbrotli1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libxkbcommon.so.0": "libxkbcommon0",
    FONT: "fonts-dejavu-core",
}
# Whichever of these is missing, Qt aborts and blames libxcb-cursor0.
WINDOWS_ON_SCREEN: Needs = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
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
_XVFB: Needs = {"Xvfb": "xvfb"}


def _present(need: str) -> bool:
    if need == FONT:
        return shutil.which("fc-list") is not None and bool(subprocess.getoutput("fc-list"))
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
    return sorted({*missing.values(), *(["fontconfig"] if FONT in missing else [])})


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
    require(_XVFB)
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            if not number:
                raise TaskFailed("Xvfb did not start.")
            yield {"DISPLAY": f":{number}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()
