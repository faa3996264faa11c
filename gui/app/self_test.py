"""`cartable --self-test`: uses the real window in a temporary library, and loads all that a build must hold.

Its findings are for whoever made the build, and are in English, like the traceback that comes with them.
"""

import faulthandler
import pkgutil
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QFontInfo, QImage, QPainter, QRawFont
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

import core
import gui
from core.exchange.html_text import read_html
from core.exchange.importing import import_file
from core.exchange.shared_folder import letters, sharing
from core.exchange.shared_folder.outcomes import Outcome
from core.exchange.starter import starter_files
from core.games import BUILT_IN
from core.model.documents import AnyCharacter
from core.model.text import LANGUAGES, language, say, set_language
from core.play.manual import RULES
from core.play.roster import roster
from core.rules.game import AnyGame
from core.storage.library import Library
from core.storage.location import STARTER_FOLDER, beside_program, data_folder
from core.workspace import Workspace
from gui import preferences
from gui.app.session import PATIENCE, AppSession
from gui.app.settings_file import settings_in
from gui.app.startup import application
from gui.form.button_rows import ChipsEditor
from gui.form.editors import Editor
from gui.printing.command import write_pdf
from gui.roster.dialogs import CreateDialog
from gui.sharing.exchanges import CLOSING_MS
from gui.sharing.worker_process import WorkerProcess
from gui.sheet.page import SheetPage
from gui.sheet.portrait import SUFFIXES, read_portrait
from gui.shell.help_window import HelpWindow
from gui.shell.welcome import app_icon
from gui.shell.window import MainWindow
from gui.style import fonts, theme
from gui.widgets import icons
from gui.widgets.editing.dots import Dots
from gui.widgets.pictures.portraits import decoded

# After this, the process shows where it is stuck, and ends with code 1.
MOST_SECONDS = 240.0
_NAME = "Éloïse Cœur"
_PLAYER = "Zoé"
_MOST_STEPS = 6


class Failure(Exception):
    pass


def _expect(holds: object, what: str) -> None:
    if not holds:
        raise Failure(f"Expected {what}.")


def _settle() -> None:
    for _ in range(3):
        QApplication.processEvents()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _click(widget: QWidget) -> None:
    _expect(widget.isVisible() and widget.isEnabled(), f"a usable {type(widget).__name__}")
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)
    _settle()


def _press(widget: QWidget, key: Qt.Key) -> None:
    QTest.keyClick(widget, key)
    _settle()


def _type(widget: QWidget, text: str) -> None:
    widget.setFocus()
    for letter in text:
        QTest.sendKeyEvent(
            QTest.KeyAction.Click, widget, Qt.Key.Key_unknown, letter, Qt.KeyboardModifier.NoModifier
        )


def _character(window: MainWindow) -> AnyCharacter:
    return window.context.workspace.character(window.selection.id)


def _sheet(window: MainWindow) -> SheetPage:
    if not isinstance(window.page, SheetPage):
        raise Failure("Expected a sheet.")
    return window.page


class _Trial(QObject):
    """One library, and the window over it."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._answer: Callable[[CreateDialog], None] | None = None
        self._watch = QTimer(self, interval=20)
        self._watch.timeout.connect(self._answer_dialog)

    def _answer_dialog(self) -> None:
        """Whatever happens, the dialog is closed: nobody else is there to do it."""
        dialog, answer = QApplication.activeModalWidget(), self._answer
        if not isinstance(dialog, QDialog) or dialog.property("working"):
            return
        self._answer = None
        try:
            if answer is None or not isinstance(dialog, CreateDialog):
                raise Failure(f"Unexpected dialog: {dialog.windowTitle()}")
            answer(dialog)
            _expect(not dialog.isVisible(), "the dialog to close")
        except Exception:
            dialog.reject()
            raise

    @contextmanager
    def _opened(self) -> Iterator[MainWindow]:
        settings = settings_in(self._folder)
        preferences.apply_look(settings)
        library = Library(self._folder, PATIENCE)
        session = AppSession(library, settings)
        self._watch.start()
        try:
            _expect(QTest.qWaitForWindowExposed(session.window, 30_000), "the window on screen")
            session.deferred.finish()
            yield session.window
            _expect(session.window.close() and session.context.workspace.saved, "to quit with all saved")
        finally:
            session.window.hand_over()
            session.window.deleteLater()
            session.stop()
            session.deleteLater()
            _settle()
            self._watch.stop()

    def _create(self, window: MainWindow, game: AnyGame, open_dialog: Callable[[], object]) -> None:
        def fill(dialog: CreateDialog) -> None:
            games = dialog.form.editor(("game",))
            assert isinstance(games, ChipsEditor)
            _click(games.buttons[list(BUILT_IN.ids).index(game.id)])
            _type(dialog.name, _NAME)
            QTest.keyClick(dialog.name, Qt.Key.Key_Return)

        self._answer = fill
        open_dialog()
        _settle()
        made = window.selection.document
        _expect(made and (made.name, made.game) == (_NAME, game.id), "what was created to be shown")

    def _leave_guide(self, window: MainWindow) -> None:
        if guide := window.handlers.guide.page:
            QTest.keyClick(guide.title, Qt.Key.Key_Escape)
            _settle()
        _expect(guide and window.page.isVisible(), "the guide to open, and to give way to the sheet")

    def _edit(self, window: MainWindow) -> None:
        before = _character(window).sheet
        editors = [one.control for one in window.page.findChildren(Editor) if one.isVisible()]
        for dots in editors:
            if isinstance(dots, Dots) and dots.isEnabled() and dots.value() < dots.maximum():
                at = dots.centre_of(dots.value() + 1).toPoint()
                QTest.mouseClick(dots, Qt.MouseButton.LeftButton, pos=at)
                _expect(_character(window).sheet != before, "a click on a dot to change the sheet")
                break
        # Left uncommitted: the roll that follows must not lose it.
        _type(_sheet(window).player, _PLAYER)

    def _roll(self, window: MainWindow) -> None:
        _click(_sheet(window).roll_button)
        for _ in range(_MOST_STEPS):
            if window.rolls.panel:
                _expect(not window.rolls.panel.grab().isNull(), "the roll to be painted")
                _press(window.rolls.panel.main, Qt.Key.Key_Return)
        log = window.context.workspace.log(window.selection.scope)
        _expect(window.rolls.panel is None and log and log[0].roll and log[0].finished, "a finished roll")

    def _open_table(self, window: MainWindow, game: AnyGame) -> None:
        self._create(window, game, window.handlers.new_campaign)
        window.handlers.show_players_screen()
        _settle()
        for shown in (window.page, window.players_screen):
            _expect(shown and shown.isVisible() and not shown.grab().isNull(), "the table and its screen")

    def play(self, game: AnyGame) -> None:
        with self._opened() as window:
            self._create(window, game, lambda: _click(window.roster.new_button))
            self._leave_guide(window)
            self._edit(window)
            self._roll(window)
            character, log = _character(window), window.context.workspace.log(window.selection.scope)
            _expect(character.player == _PLAYER, "what was typed to reach the character")
        with self._opened() as window:
            workspace = window.context.workspace
            _expect(window.selection.document == character, "the same character after reopening")
            _expect(workspace.log(window.selection.scope) == log, "the same log after reopening")
            pdf = self._folder / "sheet.pdf"
            write_pdf(workspace, character.id, pdf)
            _expect(b"/Font" in pdf.read_bytes(), "a PDF with text")
            for code in LANGUAGES:
                set_language(code)
                pages = HelpWindow(window, BUILT_IN, game)
                for subject_id in (RULES + game.id, "quick-start"):
                    pages.go_to(subject_id)
                    _expect(pages.page.toPlainText(), f"the help’s page “{subject_id}” in “{code}”")
            self._open_table(window, game)


def _check_french() -> None:
    preferences.apply_language("fr")
    _expect(say("Cancel") == "Annuler", "our French")
    _expect(QCoreApplication.translate("QPlatformTheme", "Cancel") == "Annuler", "Qt’s French")


def _check_fonts() -> None:
    """Qt would use another font, and say nothing."""
    for file in fonts.FILES:
        _expect(file.is_file() and QRawFont(str(file), 12).isValid(), f"the font {file.name}")
    for font in (theme.font(), theme.title_font()):
        _expect(QFontInfo(font).family() == font.family(), f"text in {font.family()}")


def _check_icons() -> None:
    """Each one that the build holds leaves a mark. Painting one that it lacks raises a KeyError."""
    blank = QImage(24, 24, QImage.Format.Format_RGB32)
    blank.fill(Qt.GlobalColor.white)
    for name in icons.sources():
        image = blank.copy()
        with QPainter(image) as painter:
            icons.paint_icon(painter, name, QPointF(12, 12), "black", 24)
        _expect(image != blank, f"the icon {name}")


def _check_pictures(folder: Path) -> None:
    icon = app_icon().pixmap(64).toImage()
    _expect(not icon.isNull() and icon.pixelColor(icon.rect().center()).alpha(), "the SVG icon")
    from PIL import Image

    prompt = b"a lighthouse at dusk"
    for suffix in SUFFIXES:
        photo = folder / f"photo{suffix}"
        Image.new("RGB", (1024, 256), "red").save(photo, comment=prompt, xmp=prompt)
        stored = read_portrait(photo)
        # Qt reads what Pillow stores, and what formats 1 and 2 stored as it came.
        for shown in (decoded(stored), decoded(photo.read_bytes())):
            _expect(shown.height() == 128 and shown.pixelColor(9, 9).red() > 240, f"a {suffix} portrait")
        _expect(prompt not in stored, f"a {suffix} portrait to lose its metadata")


def _check_files(folder: Path) -> None:
    """An import needs the encodings that are loaded by name. The starter files are those beside this copy."""
    file = folder / "file.cartable"
    text = f'{{"format": "cartable", "version": 1, "game": "loop", "name": "{_NAME}", "sheet": {{}}}}'
    starter = beside_program(STARTER_FOLDER)
    with closing(Library(folder / "files", PATIENCE)) as library:
        for encoding in ("utf-8", "utf-16", "cp1252"):
            file.write_text(text, encoding=encoding)
            _expect(import_file(Workspace(library), file).name == _NAME, f"a file in {encoding} to be read")
        for path in starter_files(starter).values() if starter else ():
            print(f"{STARTER_FOLDER}: {path.name!a}...", flush=True)
            import_file(Workspace(library), path)


def _check_sealing(folder: Path) -> None:
    secret, key, words = letters.new_secret(), letters.new_secret(), _NAME.encode()
    letters.send(folder, secret, [letters.Outgoing(key, letters.Parcel({"head": [words]}))], now=1)
    letter = letters.receive(folder, letters.directory_of(secret), key)
    _expect(letter and letter.parcel.sections == {"head": [words]}, "a sealed letter to open")


def _check_worker(folder: Path) -> None:
    """The program starts itself to exchange through a shared folder, and reads the answer."""
    (shared := folder / "shared").mkdir()
    with closing(Library(folder / "sharing", PATIENCE)) as library:
        workspace, answers = Workspace(library), list[list[Outcome] | None]()
        campaign_id = roster.create_campaign(workspace, "loop", _NAME)
        roster.create_character(workspace, "loop", _NAME, campaign_id)
        sharing.share(workspace, campaign_id, shared)
        worker = WorkerProcess(library.folder, application())
        worker.answered.connect(answers.append)
        worker.ask(sending=True)
        while not answers and worker.process.waitForReadyRead(-1):
            pass
        worker.end(CLOSING_MS)
        _expect(answers and answers[0] and answers[0][0].links, "the worker to send to the table")


def _check_modules() -> None:
    for package in (core, gui):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__"):
                import_module(module.name)
    # These are imported inside functions.
    import_module("PySide6.QtNetwork")
    import_module("markdown_it").MarkdownIt().parse("[a](b) &eacute;")
    _expect(read_html("<p>&eacute;</p>").public == "é", "HTML to be read")
    import_module("yaml").safe_load("a: b")
    _expect(data_folder().is_absolute(), "a place for the library")


def _try_everything(folder: Path, errors: list[BaseException]) -> None:
    _check_french()
    _check_fonts()
    _check_pictures(folder)
    _check_icons()
    _check_sealing(folder)
    for game in BUILT_IN:
        if not errors:
            print(f"{game.id}...", flush=True)
            preferences.apply_language("fr")
            _Trial(folder / game.id).play(game)
    _check_files(folder)
    _check_worker(folder)
    _check_modules()


def self_test() -> int:
    faulthandler.dump_traceback_later(MOST_SECONDS, exit=True)
    asked = language()
    errors: list[BaseException] = []
    # Qt reports an error in a slot here, and goes on.
    sys.excepthook = lambda kind, error, trace: errors.append(error)
    threading.excepthook = lambda raised: errors.append(raised.exc_value or Failure(raised))
    application().setQuitOnLastWindowClosed(False)
    try:
        with tempfile.TemporaryDirectory(prefix="cartable-é-", ignore_cleanup_errors=True) as folder:
            _try_everything(Path(folder), errors)
    except Exception as error:
        errors.append(error)
    faulthandler.cancel_dump_traceback_later()
    set_language(asked)
    for found in errors:
        traceback.print_exception(found)
    verdict = say("The self-test failed.") if errors else say("The self-test passed.")
    print(f"{verdict} (Cartable {core.__version__}, {QApplication.platformName()})", flush=True)
    return 1 if errors else 0
