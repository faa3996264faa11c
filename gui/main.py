"""`cartable`: the command line of the window, and start-up."""

import os
import sys
from argparse import SUPPRESS, Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from core import __version__
from core.arguments import Parser, in_asked_language
from core.model.errors import Refusal
from core.model.text import LANGUAGES, say, tr
from core.storage.location import data_folder
from gui.app.launch import launch
from gui.app.system_needs import EXIT_CODE, missing_library, report


def _parser() -> Parser:
    parser = Parser(prog="cartable", description=say("Characters and dice for four tabletop games."))
    parser.add_argument("files", metavar="FILE", nargs="*", type=Path, help=say("files to import"))
    parser.add_argument("--data-dir", metavar="DIR", help=say("the library’s folder"))
    parser.add_argument("--lang", choices=LANGUAGES, help=say("the language"))
    parser.add_argument(
        "--pdf",
        nargs=2,
        metavar=("NAME", "OUT.pdf"),
        help=say("write a character’s sheet or a campaign’s GM’s screen as a PDF, with no window"),
    )
    parser.add_argument("--self-test", action="store_true", help=say("try the window in a temporary library"))
    # The window starts itself so, to keep that library's shared campaigns in step.
    parser.add_argument("--exchanges", type=Path, help=SUPPRESS)
    parser.add_argument(
        "--version", action="version", version=f"Cartable {__version__}", help=say("show the version")
    )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    # A windowed executable has no streams.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    for_window = False
    words = sys.argv[1:] if argv is None else argv
    try:
        with in_asked_language(words):
            arguments = _parser().parse_intermixed_args(words)
        if arguments.exchanges:
            from core.exchange.shared_folder.worker import serve

            return serve(arguments.exchanges)
        for_window = not (arguments.pdf or arguments.self_test)
        return _write_pdf(arguments) if arguments.pdf else _open_window(arguments)
    except Refusal as refusal:
        report(refusal, for_window)
    except ImportError as error:
        if not (lacking := missing_library(error)):
            raise
        report(lacking, for_window)
    return EXIT_CODE


def _open_window(arguments: Namespace) -> int:
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise Refusal(tr("There is no display to open a window on. cartable-cli works without one."))
    if arguments.self_test:
        from gui.app.self_test import self_test

        return self_test()
    return launch(arguments.data_dir, arguments.lang, arguments.files)


def _write_pdf(arguments: Namespace) -> int:
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtGui import QGuiApplication

    from core.storage.library import Library
    from core.workspace import Workspace
    from gui.printing.command import write_pdf

    _application = QGuiApplication.instance() or QGuiApplication(["cartable"])
    with closing(Library(data_folder(arguments.data_dir))) as library:
        write_pdf(Workspace(library), arguments.pdf[0], Path(arguments.pdf[1]))
    return 0
