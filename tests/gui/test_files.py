"""Importing and exporting from the window, clicked through."""

import base64
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit, QWidget

from core.exchange import importing as core_importing
from core.exchange.cartable import writer
from core.exchange.cartable.reader import read_file
from core.games import BUILT_IN
from core.games.loop.sheet import Kid, Skills
from core.model.kinds import CHARACTER
from core.model.prose.excerpts import around_difference
from core.model.text import set_language
from core.play.roster import roster
from core.storage import transactions
from core.storage.library import LogScope
from gui.context import Context
from gui.files import exporting, merge
from gui.files.file_dialogs import files_to_open
from gui.files.importing import import_files
from gui.files.merge import MergeDialog
from gui.files.report import ReportDialog
from gui.widgets.buttons import Button
from gui.widgets.windows.dialogs import Dialog
from gui.widgets.windows.progress import ProgressDialog
from gui.widgets.windows.toast import Toast
from tests.core.exchange.support import (
    change_sheet,
    contents,
    encoded,
    kid_file,
    library_in,
    played,
    png,
    send,
)
from tests.helpers import ROOT, add, edit, reopened, sheet_of


class Desk:
    """A window's context, and a user who answers its dialogs in turn."""

    def __init__(self, qtbot, workspace, folder):
        self.qtbot, self.folder = qtbot, folder
        self.context = Context(workspace, QSettings(str(folder.parent / "a.ini"), QSettings.Format.IniFormat))
        self.context.settings.setValue("files/folder", str(folder))
        self.window = self.context.window = QWidget()
        self.selected = []
        self.context.selection_asked.connect(lambda *shown: self.selected.append(shown))
        qtbot.addWidget(self.window)
        self.window.show()

    def run(self, command, *arguments, answers=()):
        """Each answer is a kind of dialog and what to do in it. Any other dialog fails the test."""
        waiting, faults = list(answers), []

        def answer():
            dialog = QApplication.activeModalWidget()
            expected = bool(waiting) and isinstance(dialog, waiting[0][0])
            if isinstance(dialog, ProgressDialog) and not (expected and waiting[0][0] is ProgressDialog):
                return
            if dialog is not None:
                try:
                    assert expected, f"Unexpected: {self.words(dialog)}"
                    waiting.pop(0)[1](dialog)
                except Exception as fault:
                    faults.append(fault)
                    dialog.reject()

        timer = QTimer(interval=5)
        timer.timeout.connect(answer)
        timer.start()
        try:
            result = command(self.context, self.window, *arguments)
        finally:
            timer.stop()
        if faults:
            raise faults[0]
        assert not waiting
        return result

    def click(self, widget):
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)

    def press(self, dialog, words):
        self.click(next(one for one in dialog.findChildren(Button) if one.words == words and one.isVisible()))

    def pressing(self, words, kind=Dialog, saying=""):
        def act(dialog):
            assert saying in self.words(dialog)
            self.press(dialog, words)

        return kind, act

    def choosing(self, typed=None):
        def act(dialog):
            if typed is not None:
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(typed))
            dialog.accept()

        return QFileDialog, act

    def words(self, widget):
        return "\n".join(label.text() for label in widget.findChildren(QLabel))

    @property
    def toast(self):
        return next(one for one in self.window.findChildren(Toast) if not one.isHidden())

    def file(self, name, data):
        (self.folder / name).write_bytes(data if isinstance(data, bytes) else encoded(data))
        return self.folder / name

    @property
    def files(self):
        return sorted(path.name for path in self.folder.iterdir())


@pytest.fixture
def desk(qtbot, workspace, tmp_path):
    (tmp_path / "files").mkdir()
    return Desk(qtbot, workspace, tmp_path / "files")


@pytest.fixture
def returned(desk, workspace, tmp_path):
    """The GM's Kid took a condition while her player spent XP at home."""
    kid = add(workspace, "loop", "<b>Zoé</b>", Kid(xp=5), roster.create_campaign(workspace, "loop", "Été"))
    path = send(workspace, kid, desk.folder / "zoe.cartable")
    change_sheet(workspace, kid, conditions=("scared",))
    with library_in(tmp_path / "home") as home:
        core_importing.import_file(home, path)
        change_sheet(home, kid, xp=0, skills=Skills(sneak=1), song="Tombé du ciel")
        return kid, send(home, kid, path)


def test_one_file_from_the_menu_is_added_selected_and_undoable(desk, workspace):
    desk.file("a.cartable", kid_file())
    desk.run(
        lambda context, parent: import_files(context, parent, files_to_open(context, parent)),
        answers=[desk.choosing("a.cartable")],
    )
    assert desk.selected == [(CHARACTER, "ab" * 16)]
    assert desk.toast.label.text() == "“Éloïse Cœur” was added."
    desk.press(desk.toast, "Undo")
    assert workspace.search() == []


def test_a_batch_gets_one_report_and_one_undo(desk, workspace):
    paths = [
        desk.file("bad.cartable", kid_file({"age": "douze"})),
        desk.file("a.cartable", kid_file({"mana": 1})),
        ROOT / "tests" / "fixtures" / "foundry" / "kid-system.json",
    ]

    def read(report):
        for words in ("1 file could not", "sheet.age: must be a whole number", "sheet.mana", "Crosse"):
            assert words in desk.words(report)
        desk.press(report, "Close")

    desk.run(import_files, paths, answers=[(ReportDialog, read)])
    assert [header.name for header in workspace.search()] == ["Éloïse Cœur", "Maël Cœurjoli"]
    workspace.undo()
    assert workspace.search() == []


def test_changes_are_ticked_field_by_field(desk, workspace, returned):
    kid, path = returned

    def choose(dialog):
        checks = {check.words: check for check in dialog.checks.values()}
        assert [words for words, check in checks.items() if not check.isChecked()] == ["Conditions"]
        assert all(label.textFormat() == Qt.TextFormat.PlainText for label in dialog.findChildren(QLabel))
        assert all(check.accessibleName() for check in checks.values())
        desk.click(checks["Favourite song"])
        desk.press(dialog, "Take 2 changes")

    desk.run(import_files, [path], answers=[(MergeDialog, choose)])
    assert sheet_of(workspace, kid) == Kid(xp=0, skills=Skills(sneak=1), conditions=("scared",))
    assert workspace.character(kid).campaign


@pytest.mark.parametrize(("button", "count"), [("Keep both", 2), ("Cancel", 1)])
def test_keeping_both_or_cancelling_leaves_the_copy_alone(desk, workspace, returned, button, count):
    kid, path = returned
    before = workspace.character(kid)
    desk.run(import_files, [path], answers=[desk.pressing(button, MergeDialog)])
    assert (workspace.character(kid), len(workspace.search())) == (before, count)


def test_an_older_file_in_french_with_its_portrait(desk, workspace):
    desk.run(import_files, [desk.file("a.cartable", kid_file())])
    set_language("fr")
    path = desk.file("a.cartable", kid_file(updated=1_700_000_000, portrait=base64.b64encode(png()).decode()))

    def choose(dialog):
        assert "plus ancien" in desk.words(dialog) and "novembre 2023" in desk.words(dialog)
        assert any(not label.pixmap().isNull() for label in dialog.findChildren(QLabel))
        desk.press(dialog, "Tout cocher")
        desk.press(dialog, "Reprendre 1 changement")

    desk.run(import_files, [path], answers=[(MergeDialog, choose)])
    assert workspace.picture(workspace.character("ab" * 16).portrait) == png()


def test_the_folded_lines_of_a_large_campaign_still_count(desk, workspace, monkeypatch):
    monkeypatch.setattr(merge, "_LINES_AT_FIRST", 0)
    campaign, ids = played(workspace, "loop", rolls=0)
    before, path = contents(workspace, campaign), send(workspace, campaign, desk.folder / "all.cartable")
    for kid in ids[:2]:
        change_sheet(workspace, kid, xp=42)

    def choose(dialog):
        desk.press(dialog, "Tick all")
        desk.press(dialog, "Show 1 difference")
        assert [check.isChecked() for check in dialog.checks.values()] == [True]
        desk.press(dialog, "Take 2 changes")

    desk.run(import_files, [path], answers=[(MergeDialog, choose)])
    assert contents(workspace, campaign) == before


def test_a_file_that_arrives_during_an_import_joins_it(desk, workspace, returned):
    def meanwhile(dialog):
        import_files(desk.context, desk.window, [desk.file("b.cartable", kid_file())])
        desk.press(dialog, "Cancel")

    answers = [(MergeDialog, meanwhile), desk.pressing("Close", ReportDialog, "Éloïse Cœur")]
    desk.run(import_files, [returned[1]], answers=answers)
    assert len(workspace.search()) == 2


def test_a_large_portrait_is_reduced(desk, workspace):
    path = desk.file("a.cartable", kid_file(portrait=base64.b64encode(png(1024, 600)).decode()))
    desk.run(import_files, [path], answers=[desk.pressing("Close", saying="reduced to 512")])
    picture = QImage.fromData(workspace.picture(workspace.character("ab" * 16).portrait))
    assert (picture.width(), picture.height()) == (512, 300)


def test_long_texts_are_shown_where_they_differ():
    ours, theirs = around_difference("a" * 900 + " chat " + "z" * 900, "a" * 900 + " chien " + "z" * 900)
    assert "chat" in ours and "chien" in theirs and len(theirs) < 250


def held_until_cancelled(desk, monkeypatch, owner, name):
    """Makes a step of the work last until Cancel is clicked."""
    clicked, real = threading.Event(), getattr(owner, name)

    def slow(*arguments):
        assert clicked.wait(30)
        return real(*arguments)

    def cancel(dialog):
        desk.press(dialog, "Cancel")
        clicked.set()

    monkeypatch.setattr(owner, name, slow)
    return ProgressDialog, cancel


def test_an_import_cancelled_while_it_writes_changes_nothing(desk, workspace, monkeypatch):
    path = ROOT / "tests" / "fixtures" / "format-1" / "files" / "loop-campaign.cartable"
    cancel = held_until_cancelled(desk, monkeypatch, transactions, "store")
    desk.run(import_files, [path], answers=[cancel])
    assert "was cancelled" in desk.toast.label.text()
    with reopened(workspace) as later:
        assert (later.campaigns(), later.search(), workspace.stack.done) == ([], [], [])


def test_a_cancelled_export_writes_nothing(desk, workspace, monkeypatch):
    campaign, _ = played(workspace, "loop", rolls=1)
    cancel = held_until_cancelled(desk, monkeypatch, writer, "encode")
    desk.run(exporting.export_campaign, campaign, answers=[desk.choosing(), cancel])
    assert (desk.files, desk.toast.label.text()) == ([], "Export cancelled. Nothing was written.")


def test_exports_suggest_a_safe_name_and_keep_their_suffix(desk, workspace):
    campaign, ids = played(workspace, "impact", rolls=2)
    kid = add(workspace, "loop", "A/B ?")
    desk.run(exporting.export_character, kid, answers=[desk.choosing()])
    desk.run(exporting.export_markdown, ids[0], answers=[desk.choosing("Dr. Who")])
    desk.run(exporting.export_campaign, campaign, answers=[desk.choosing()])
    assert desk.files == ["A B.cartable", "Dr. Who.md", "GM only - L’été « 84 ».cartable"]
    assert read_file(BUILT_IN, desk.folder / "A B.cartable").main == workspace.character(kid)
    assert read_file(BUILT_IN, desk.folder / desk.files[2]).campaign == workspace.campaign(campaign)


def test_the_log_as_csv_without_its_secrets(desk, workspace):
    campaign, _ = played(workspace, "loop", rolls=2)

    def choose(dialog):
        desk.press(dialog, "CSV…")

    answers = [(exporting.LogDialog, choose), desk.choosing()]
    desk.run(exporting.export_log, LogScope(campaign), answers=answers)
    text = (desk.folder / "L’été « 84 » - Log.csv").read_text(encoding="utf-8")
    assert "Enjeu n° 0" in text and "Enjeu n° 1" not in text


def test_a_file_for_each_player_replaces_none_unasked(desk, workspace):
    campaign = roster.create_campaign(workspace, "loop", "Été")
    for name, npc in (("Zoé", False), ("Zoé", False), ("Le Gardien", True)):
        add(workspace, "loop", name, campaign=campaign, npc=npc)
    old = desk.file("Zoé.cartable", b"old")
    desk.run(exporting.export_players, campaign, answers=[desk.choosing(), desk.pressing("Cancel")])
    assert (desk.files, old.read_bytes()) == (["Zoé.cartable"], b"old")
    answers = [desk.choosing(), desk.pressing("Replace", saying="Zoé.cartable")]
    desk.run(exporting.export_players, campaign, answers=answers)
    assert desk.files == ["Zoé (2).cartable", "Zoé.cartable"]
    assert len({read_file(BUILT_IN, desk.folder / name).characters[0].id for name in desk.files}) == 2


def test_over_a_locked_library_nothing_is_imported_and_edits_are_rescued(desk, workspace):
    kid = add(workspace, "loop", "Zoé")
    path = desk.file("a.cartable", kid_file())
    with closing(sqlite3.connect(workspace.library.path)) as rival:
        rival.execute("BEGIN EXCLUSIVE")
        edit(workspace, kid, ("notes",), "Écrit pendant la panne")
        desk.run(import_files, [path], answers=[desk.pressing("Close", ReportDialog, "locked")])
        assert desk.run(exporting.rescue_unsaved, answers=[(QFileDialog, QFileDialog.reject)]) is False
        answers = [desk.choosing(), desk.pressing("Close", saying="Zoé.cartable")]
        assert desk.run(exporting.rescue_unsaved, answers=answers) is True
    assert read_file(BUILT_IN, desk.folder / "Zoé.cartable").main.sheet.notes == "Écrit pendant la panne"
    assert len(workspace.search()) == 1


def test_a_merge_overtaken_by_another_program_is_refused(desk, workspace, returned):
    kid, path = returned

    def meanwhile(dialog):
        with reopened(workspace) as other:
            change_sheet(other, kid, xp=9)
        desk.press(dialog, "Take 3 changes")

    answers = [(MergeDialog, meanwhile), desk.pressing("Close", ReportDialog, "changed in the meantime")]
    desk.run(import_files, [path], answers=answers)
    workspace.poll()
    assert sheet_of(workspace, kid) == Kid(xp=9, conditions=("scared",))


def test_the_window_and_the_command_line_write_at_once(desk, workspace, monkeypatch):
    # As long as the command line waits for a lock, so that a busy machine fails no read.
    monkeypatch.setattr(workspace.library, "_patience", 5)
    workspace.library.close()
    kid = add(workspace, "loop", "Zoé")
    theirs, ours = ([desk.file(f"{side}{n}", kid_file(id=f"{side}{n}")) for n in range(25)] for side in "ab")
    command = [sys.executable, "-m", "core.cli", "--data-dir", workspace.library.folder, "import", *theirs]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL) as process:
        typed = ""
        while process.poll() is None or ours:
            typed += "x"
            edit(workspace, kid, ("notes",), typed)
            if workspace.flush() and ours:
                desk.run(import_files, [ours.pop()])
            desk.qtbot.wait(10)
    workspace.poll()
    assert (process.returncode, workspace.saved, len(workspace.search())) == (0, True, 51)
    with reopened(workspace) as later:
        assert (sheet_of(later, kid).notes, len(later.search())) == (typed, 51)


@pytest.mark.parametrize("button", ["Add to the campaign", "Leave out of it"])
def test_the_open_campaign_is_offered_to_new_characters_of_its_game(desk, workspace, button):
    campaign, other = (roster.create_campaign(workspace, game, "Été") for game in ("loop", "impact"))
    paths = [desk.file("a.cartable", kid_file())]
    desk.run(import_files, paths, campaign, answers=[desk.pressing(button, saying="Éloïse Cœur")])
    assert workspace.character("ab" * 16).campaign == (campaign if button.startswith("Add") else None)
    workspace.undo()
    assert workspace.search() == []
    desk.run(import_files, paths, other)
    assert workspace.character("ab" * 16).campaign is None
