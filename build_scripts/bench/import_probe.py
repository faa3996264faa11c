"""Given `window`, a library's folder and a file to import; or `cli`, a library's folder and a command.

Prints its seconds of processor time and its peak memory. With `cli`, it also runs over an earlier release.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from time import process_time

from build_scripts.bench.memory import peak_mebibytes


def _timed(work: Callable[[], object]) -> None:
    start = process_time()
    work()
    print(process_time() - start, peak_mebibytes())


def _in_window(folder: Path, file: Path) -> None:
    from PySide6.QtWidgets import QApplication

    from core.storage.library import Library
    from gui import preferences
    from gui.app.session import AppSession
    from gui.app.settings_file import settings_in

    application, settings = QApplication([]), settings_in(folder)
    preferences.apply_language("fr")
    preferences.apply_look(settings)
    session = AppSession(Library(folder), settings)
    session.deferred.finish()
    application.processEvents()

    def work() -> None:
        session.window.handlers.import_files([file])
        application.processEvents()

    _timed(work)
    session.stop()


if __name__ == "__main__":
    way, folder, *arguments = sys.argv[1:]
    if way == "window":
        _in_window(Path(folder), Path(arguments[0]))
    else:
        from core.cli import main

        def command() -> None:
            if status := main(["--data-dir", folder, *arguments]):
                sys.exit(status)

        _timed(command)
