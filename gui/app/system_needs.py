"""Says what the system lacks, where Qt would abort or blame the wrong library."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

from core.model.errors import Refusal
from core.model.text import DisplayText, join, tr

# As for any other refusal of the command line.
EXIT_CODE = 2
# The programs with which Linux desktops show a message, and their arguments before it.
_MESSAGE_BOXES = {
    "zenity": ("--error", "--no-markup", "--title=Cartable", "--text"),
    "kdialog": ("--title", "Cartable", "--error"),
    "xmessage": ("-center",),
}


def _with_package(problem: DisplayText, need: str) -> Refusal:
    from gui.app.system_packages import QT, WINDOWS_ON_SCREEN

    package = {**QT, **WINDOWS_ON_SCREEN}.get(need) if sys.platform == "linux" else None
    command = f"sudo apt-get install {package}"
    return Refusal(
        join((problem, tr("On Debian or Ubuntu: {command}", command=command) if package else ""), " ")
    )


def missing_library(error: BaseException) -> Refusal | None:
    """From the words of Linux's loader, which start with the file that it could not load."""
    import re

    found = re.match(r"(?:[^:]*/)?(lib[\w.+-]+\.so[.\d]*): (.*)", str(error))
    if not found:
        return None
    problem = tr(
        "The system library {name} is missing or cannot be used ({cause}).", name=found[1], cause=found[2]
    )
    return _with_package(problem, found[1])


def _why_no_window(said: list[str]) -> Refusal:
    """Qt blames libxcb-cursor0 whatever its X11 plugin lacks. Loading the plugin tells the truth."""
    import ctypes

    from PySide6.QtCore import QLibraryInfo

    try:
        ctypes.CDLL(f"{QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)}/platforms/libqxcb.so")
    except OSError as error:
        # A frozen build wraps the loader's error in its own.
        if refusal := missing_library(error.__cause__ or error):
            return refusal
    # The last words only advise reinstalling.
    causes = (words.strip() for words in said[:-1] if "xcb-cursor0" not in words)
    return Refusal(tr("No window can be opened: {cause}", cause=" — ".join(causes)))


@contextmanager
def explaining_abort() -> Iterator[None]:
    """Around the making of the QApplication, which ends the process if it cannot reach the screen."""
    from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler

    said: list[str] = []

    def hear(kind: QtMsgType, _: QMessageLogContext, words: str) -> None:
        said.append(words)
        if kind == QtMsgType.QtFatalMsg:
            report(_why_no_window(said), on_screen=True)
            # Qt would abort as soon as this returns.
            os._exit(EXIT_CODE)

    qInstallMessageHandler(hear)
    try:
        yield
    finally:
        qInstallMessageHandler(None)
        for words in said:
            print(words, file=sys.stderr)


def report(refusal: Refusal, on_screen: bool = False) -> None:
    """`on_screen` is for someone who double-clicked, and so reads no terminal."""
    line = " ".join(str(refusal).splitlines())
    print("cartable:", line, file=sys.stderr, flush=True)
    has_screen = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    program = next(filter(shutil.which, _MESSAGE_BOXES), None)
    if on_screen and has_screen and program and not sys.stderr.isatty():
        from subprocess import DEVNULL, Popen

        words = textwrap.fill(line, break_on_hyphens=False)
        Popen([program, *_MESSAGE_BOXES[program], words], stdout=DEVNULL, stderr=DEVNULL)
