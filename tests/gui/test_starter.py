"""What goes with a program that is handed out: its starter files, and what About says of it."""

import json
import subprocess
import sys

import pytest
from msgspec.structs import replace

from core.exchange.exporting import export_character
from core.exchange.importing import import_file
from core.exchange.starter import starter_files
from core.model.changes import Change, patches_between
from core.storage.library import Library
from core.storage.location import beside_program, data_folder
from core.workspace import Workspace
from gui.files.starter import offer_starter_files
from tests.core.storage.support import names_in
from tests.gui.driver import all_text, answering, button, click, pressing
from tests.helpers import ROOT


def write(folder, name, **more):
    folder.mkdir(exist_ok=True)
    content = {"format": "cartable", "version": 2, "id": name, "game": "loop", "name": name, "sheet": {}}
    (folder / f"{name}.cartable").write_text(json.dumps(content | more), encoding="utf-8")


@pytest.fixture
def starter(tmp_path):
    for name in ("Maja", "Éloïse"):
        write(tmp_path / "starter", name)
    return tmp_path / "starter"


def start(app, starter, *answers):
    """Starts again, and returns what each dialog said."""
    said = []

    def answer(words):
        def handler(dialog):
            said.append(all_text(dialog))
            click(button(dialog, words)) if words else dialog.reject()

        return handler

    app.quit()
    app.start()
    with answering(*map(answer, answers)):
        offer_starter_files(app.session.context, app.window, starter)
    return "\n".join(said)


def edit_document(workspace, character_id, **values):
    before = workspace.character(character_id)
    workspace.apply(Change("Edit", patches_between(before, replace(before, **values))))


def held(app):
    return sorted(names_in(app.workspace.library.path))


def test_they_are_offered_once_and_imported_as_one_undo(app, starter):
    said = start(app, starter, "Import now", "Close")
    assert "2 files came with Cartable" in said and "• Maja\n• Éloïse" in said
    assert held(app) == ["Maja", "Éloïse"]
    app.workspace.undo()
    assert not app.workspace.members(None)
    assert start(app, starter) == ""


@pytest.mark.parametrize(
    ("answer", "again"), [("Ask me next time", True), ("", True), ("Do not import", False)]
)
def test_only_a_refusal_is_remembered(app, starter, answer, again):
    start(app, starter, answer)
    assert held(app) == []
    assert ("Maja" in start(app, starter, *[""] * again)) == again


def test_a_changed_file_is_offered_alone_and_merged_with_the_players_changes(app, starter):
    gm = Workspace(Library(starter.parent / "gm"))
    file = starter / "Maja.cartable"
    maja = import_file(gm, file).id
    export_character(gm, gm.character(maja), file)
    start(app, starter, "Import now", "Close")
    edit_document(app.workspace, maja, player="Sam")
    edit_document(gm, maja, name="Maja Berg")
    export_character(gm, gm.character(maja), file)
    gm.library.close()

    app.quit()
    app.start()
    said = []

    def take(dialog):
        said.append(all_text(dialog))
        click(button(dialog, "Import now"))

    with answering(take, lambda merge: merge.accept()):
        offer_starter_files(app.session.context, app.window, starter)
    assert "A file is new or has changed" in said[0] and "Éloïse" not in said[0]
    merged = app.workspace.character(maja)
    assert (merged.name, merged.player) == ("Maja Berg", "Sam")
    assert start(app, starter) == ""


def test_a_file_that_fails_is_named_and_offered_again(app, starter):
    (starter / "Cut.cartable").write_text('{"format": "cart', encoding="utf-8")
    assert "Cut.cartable was not imported" in start(app, starter, "Import now", "Close")
    assert held(app) == ["Maja", "Éloïse"]
    said = start(app, starter, "Do not import")
    assert "Cut" in said and "Maja" not in said


def test_only_cartable_files_count(starter):
    for name in ("._Maja.cartable", "notes.txt", "LOUD.CARTABLE"):
        (starter / name).write_text(name, encoding="utf-8")
    (starter / "folder.cartable").mkdir()
    names = {path.name for path in starter_files(starter).values()}
    assert names == {"LOUD.CARTABLE", "Maja.cartable", "Éloïse.cartable"}


@pytest.mark.parametrize("program", ["cartable.exe", "Cartable.app/Contents/MacOS/cartable"])
def test_the_folder_is_beside_a_built_program_and_makes_no_library_there(monkeypatch, starter, program):
    monkeypatch.setattr(sys, "executable", str(starter.parent / program))
    assert beside_program("starter") is None
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert beside_program("starter") == starter
    assert starter.parent not in data_folder().parents


# The real start-up of a built program, in which Enter answers every dialog.
_FIRST_START = """
import sys
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from gui.app import startup

def answer():
    dialog = app.activeModalWidget()
    if dialog and not dialog.property("working"):
        QTimer.singleShot(0, dialog, lambda: QTest.keyClick(dialog, Qt.Key.Key_Return))

app = startup.application()
timer = QTimer(interval=50, timeout=answer)
timer.start()
startup.AppSession.bring_forward = lambda session, files: session.end()
sys.frozen, sys.executable = True, sys.argv[1]
sys.exit(startup.run(sys.argv[2], "en", ["a file, which comes after the offer"]))
"""


def test_the_first_start_offers_them(starter, folder):
    command = [sys.executable, "-c", _FIRST_START, starter.parent / "cartable", folder]
    subprocess.run(command, cwd=ROOT, timeout=60, check=True)
    assert sorted(names_in(folder / "library.db")) == ["Maja", "Éloïse"]


@pytest.mark.parametrize(
    ("copy", "advice"),
    [
        ("source", "pip"),
        ("installed", "installer"),
        ("unpacked", "over this one"),
        ("portable", "Keep the folder"),
    ],
)
def test_about_says_where_the_library_is_and_how_to_update_this_copy(app, monkeypatch, copy, advice):
    program = app.folder.parent
    monkeypatch.setattr(sys, "executable", str(program / "cartable"))
    monkeypatch.setattr(sys, "frozen", copy != "source", raising=False)
    if copy == "installed":
        (program / "uninstall.exe").touch()
    if copy == "portable":
        monkeypatch.setattr("gui.shell.about.PORTABLE_FOLDER", app.folder.name)

    def read(dialog):
        assert advice in all_text(dialog) and str(app.folder / "library.db") in all_text(dialog)
        pressing("Close")(dialog)

    with answering(read):
        app.window.handlers.show_about()
