"""Takes the lock, opens the library and runs the event loop."""

import gc
import sys
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from pathlib import Path

from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication

from core.model.text import tr
from core.storage.errors import Damaged, LibraryError, Unavailable
from core.storage.library import Library
from core.storage.location import STARTER_FOLDER, beside_program, data_folder
from gui import preferences
from gui.app.crash_report import CrashReporter
from gui.app.session import PATIENCE, AppSession
from gui.app.settings_file import settings_in
from gui.app.single_instance import SingleInstance
from gui.app.system_needs import explaining_abort

# A window that starts minimised is not painted.
_UNPAINTED_MS = 1000


def application() -> QApplication:
    # As an argument: `setStyle` would have PySide load QStyle, which is slow.
    arguments = ["cartable", "-style", "fusion"]
    if sys.platform == "darwin":
        # macOS repeats, as files to open, the arguments that Qt was not told of.
        arguments += sys.orig_argv[1:]
    made = QApplication.instance()
    if made is None:
        with explaining_abort() if sys.platform == "linux" else nullcontext():
            made = QApplication(arguments)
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
            from gui.shell.welcome import app_icon
            from gui.widgets.windows.dialogs import ask, inform

            QApplication.setWindowIcon(app_icon())
            if library:
                library.close()
            if isinstance(problem, Damaged):
                from gui.recovery.damaged_library import recover

                if not recover(folder, problem, settings):
                    return None
            elif not isinstance(problem, Unavailable):
                inform(None, title, problem.reason)
                return None
            elif ask(None, title, problem.reason, (tr("Try again"),)) is None:
                return None


def run(data_dir: str | None, language: str | None, files: Sequence[Path]) -> int:
    app = application()
    opened = None
    if sys.platform == "darwin":
        from gui.app.system_events import OpenedFiles

        # Before any dialog, whose event loop would drop them.
        opened = OpenedFiles(app)
        app.installEventFilter(opened)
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
        if not instance.take_over():
            from gui.widgets.windows.dialogs import inform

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
        from gui.app.system_events import on_ending_signals
        from gui.shell.welcome import app_icon

        gc.freeze()
        gc.enable()
        app.setWindowIcon(app_icon())
        on_ending_signals(session, session.end)
        app.commitDataRequest.connect(session.prepare_for_shutdown, Qt.ConnectionType.DirectConnection)
        instance.listen(session.bring_forward)
        session.warm_up()
        if starter := beside_program(STARTER_FOLDER):
            from gui.files.starter import offer_starter_files

            # Before the files that were opened, which may be later versions of these.
            offer_starter_files(session.context, session.window, starter)
        if opened:
            opened.start(session.bring_forward, files)
        elif files:
            session.bring_forward(files)

    # After the first paint, which nothing else should delay.
    settling = QTimer(session, singleShot=True, interval=_UNPAINTED_MS)
    settling.timeout.connect(settle)
    settling.start()
    session.deferred.left.append(lambda: settling.start(0) if settling.isActive() else None)
    try:
        return app.exec()
    finally:
        session.stop()
        instance.release()
