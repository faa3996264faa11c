"""One import, given `window` or `cli`, a library's folder and a file. Prints its seconds and peak memory."""

import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from build_scripts.bench.memory import peak_mebibytes


def _timed(work: Callable[[], object]) -> None:
    start = perf_counter()
    work()
    print(perf_counter() - start, peak_mebibytes())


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
    way, folder, file = sys.argv[1:]
    if way == "window":
        _in_window(Path(folder), Path(file))
    else:
        from core.cli import main

        _timed(lambda: main(["--data-dir", folder, "import", file]))
