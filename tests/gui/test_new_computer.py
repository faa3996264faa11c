"""Saving everything, restoring it, the second folder, and long work that can be cancelled."""

import time

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from core.play.roster import roster
from core.storage import backup_files, transactions
from core.workspace import undo
from gui.files import file_dialogs
from gui.printing.dialog import PrintDialog
from gui.recovery.auto_backup import AutoBackup
from gui.recovery.second_folder import SecondFolder
from gui.widgets.windows import progress
from gui.widgets.windows.dialogs import Dialog
from tests.core.storage.support import DAY, dump, names_in
from tests.gui.driver import all_text, answering, button, click, pressing
from tests.helpers import ROOT, add

FORMAT_1 = ROOT / "tests" / "fixtures" / "format-1"


@pytest.fixture
def cancelling():
    """A timer which, once started, cancels any progress dialog."""

    def cancel():
        if isinstance(shown := QApplication.activeModalWidget(), progress.ProgressDialog):
            shown.reject()

    timer = QTimer(interval=0)
    timer.timeout.connect(cancel)
    yield timer
    timer.stop()


def test_the_welcome_page_restores_and_a_backup_that_is_imported_asks_first(app, tmp_path, monkeypatch):
    old, saved = FORMAT_1 / "library" / "library.db", tmp_path / "all.cartable-backup"
    monkeypatch.setattr(file_dialogs, "backup_to_open", lambda *_: old)
    monkeypatch.setattr(file_dialogs, "file_to_write", lambda *_: saved)
    with answering(pressing("Restore")):
        click(button(app.page, "Restore from a file…"))
    assert sorted(header.name for header in app.workspace.search()) == names_in(old)
    app.window.handlers.save_everything()
    add(app.workspace, "loop", "Later")
    for answer, found in (("Cancel", 1), ("Restore", 0)):
        with answering(pressing(answer)):
            app.window.handlers.import_files([saved])
        assert len(app.workspace.search("Later")) == found
    assert "Later" in names_in(backup_files.listed(app.folder)[0].path)
    assert not list(app.folder.glob("*.part*"))


def test_only_a_long_absence_of_the_second_folder_is_mentioned(app, qtbot, tmp_path, monkeypatch):
    def one_round():
        automatic = AutoBackup(app.context)
        with qtbot.waitSignal(automatic.checked, timeout=30_000) as round_over:
            pass
        automatic.stop()
        assert not str(round_over.args[0])

    said, stick = [], tmp_path / "stick"
    monkeypatch.setattr(app.context, "warn", said.append)
    add(app.workspace, "loop", "Maja")
    stick.mkdir()
    second = SecondFolder(app.context.settings)
    second.choose(app.folder, stick)
    one_round()
    assert names_in(backup_files.listed(second.place)[0].path) == ["Maja"]
    stick.rename(tmp_path / "unplugged")
    for days, mentions in ((13, 0), (15, 1)):
        app.context.settings.setValue("backups/second_folder_seen", int(time.time() - days * DAY))
        one_round()
        assert len(said) == mentions
    assert "Plug it in" in str(said[0])
    assert not stick.exists()


@pytest.mark.parametrize("warning", ["Plug it in", "The disk is full."])
def test_a_warning_about_backups_does_not_go_with_a_dialog(app, qtbot, tmp_path, monkeypatch, warning):
    if warning == "Plug it in":
        app.context.settings.setValue("backups/second_folder", str(tmp_path / "unplugged"))
    else:
        monkeypatch.setattr("gui.recovery.auto_backup._back_up", lambda *_: warning)
    # Only this test's round may warn.
    monkeypatch.setattr("gui.recovery.auto_backup.AutoBackup", lambda *_: None)
    question = Dialog(app.window, "A question", 460)
    question.open()
    automatic = AutoBackup(app.context)
    with qtbot.waitSignal(automatic.checked, timeout=30_000):
        pass
    question.reject()
    qtbot.waitUntil(lambda: warning in app.toast())
    automatic.stop()


def test_undoing_a_long_import_can_be_cancelled(app, monkeypatch, cancelling):
    def until_cancelled(games, connection, writes, report):
        store(games, connection, writes, report)
        while True:
            report(1, 2)
            time.sleep(0.01)

    store = transactions.store
    monkeypatch.setattr(undo, "LONG", 2)
    app.window.handlers.import_files([FORMAT_1 / "files" / "impact-campaign.cartable"])
    before, party = dump(app.workspace.library.path), app.workspace.search()
    with monkeypatch.context() as patch:
        patch.setattr(transactions, "store", until_cancelled)
        cancelling.start()
        app.context.undo()
        cancelling.stop()
    assert dump(app.workspace.library.path) == before
    app.context.undo()
    assert (app.workspace.search(), app.workspace.campaigns()) == ([], [])
    app.context.redo()
    assert app.workspace.search() == party != []


def test_a_layout_and_its_pdf_can_be_cancelled(app, tmp_path, monkeypatch, cancelling):
    campaign = roster.create_campaign(app.workspace, "loop", "Lake")
    for name in ("Maja", "Olle"):
        add(app.workspace, "loop", name, campaign=campaign)
    monkeypatch.setattr(progress, "_UNNOTICED_SECONDS", 0)
    monkeypatch.setattr("gui.printing.dialog.file_to_write", lambda *_: tmp_path / "out.pdf")
    cancelling.start()
    dialog = PrintDialog(app.context, app.window, None, campaign)
    cancelling.stop()
    dialog.show()
    assert "The layout was cancelled." in all_text(dialog)
    click(button(dialog, "Try again"))
    assert len(dialog.preview.pages) == 2
    cancelling.start()
    click(dialog.export_button)
    assert (dialog.isVisible(), (tmp_path / "out.pdf").exists()) == (True, False)
    dialog.reject()


def test_saving_everything_leaves_a_file_that_is_no_backup(app, tmp_path, monkeypatch):
    (mine := tmp_path / "zoe.cartable-backup").write_bytes(b'{"name": "Zoe"}')
    monkeypatch.setattr(file_dialogs, "file_to_write", lambda *_: mine)
    app.window.handlers.save_everything()
    assert "is not a backup" in app.toast()
    assert mine.read_bytes() == b'{"name": "Zoe"}'
