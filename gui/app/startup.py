"""Takes the lock, opens the library and runs the event loop."""

import gc
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication

from core.model.text import tr
from core.storage.errors import Damaged, LibraryError, Unavailable
from core.storage.library import Library
from core.storage.location import data_folder
from gui import preferences
from gui.app.crash_report import CrashReporter
from gui.app.session import PATIENCE, AppSession, settings_in
from gui.app.single_instance import SingleInstance

# Long enough for the first paint, which nothing else should delay.
_SETTLED_MS = 100


def application() -> QApplication:
    # As an argument: `setStyle` would have PySide load QStyle, which is slow.
    made = QApplication.instance() or QApplication(["cartable", "-style", "fusion"])
    assert isinstance(made, QApplication)
    made.setApplicationName("Cartable")
    made.setDesktopFileName("cartable")
    return made


def open_session(folder: Path, settings: QSettings) -> AppSession | None:
    """None if the library cannot be opened, once the user has been told why."""
    title = tr("The library cannot be opened")
    while True:
        library = None
        try:
            library = Library(folder, PATIENCE)
            return AppSession(library, settings)
        except LibraryError as problem:
            from gui.widgets.dialogs import ask, inform

            if library:
                library.close()
            if isinstance(problem, Damaged):
                from gui.recovery.damaged_library import recover

                if not recover(folder, problem):
                    return None
            elif not isinstance(problem, Unavailable):
                inform(None, title, problem.reason)
                return None
            elif ask(None, title, problem.reason, (tr("Try again"),)) is None:
                return None


def run(data_dir: str | None, language: str | None, files: Sequence[Path]) -> int:
    app = application()
    folder = data_folder(data_dir)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    settings = settings_in(folder)
    preferences.apply_language(language or preferences.read(settings, preferences.LANGUAGE))
    preferences.apply_look(settings)
    instance = SingleInstance(folder)
    if not instance.claim():
        if instance.hand_over(files):
            return 0
        from gui.widgets.dialogs import inform

        inform(None, "Cartable", tr("Another Cartable has this library open, and does not answer."))
        return 1
    sys.excepthook = reporter = CrashReporter(folder)
    try:
        session = open_session(folder, settings)
    except Exception as error:
        reporter.show(error, reporter.write(error))
        session = None
    if session is None:
        instance.release()
        return 1
    reporter.context = session.context

    def settle() -> None:
        from gui.shell.welcome import app_icon

        gc.freeze()
        gc.enable()
        app.setWindowIcon(app_icon())
        instance.listen(session.bring_forward)
        session.warm_up()
        if files:
            session.bring_forward(files)

    if sys.platform == "darwin":
        app.installEventFilter(session)
    QTimer.singleShot(_SETTLED_MS, settle)
    try:
        return app.exec()
    finally:
        session.stop()
        instance.release()
