"""A shared folder, through real windows and their worker processes."""

import os
import pickle
import time
from contextlib import closing
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QPoint, QProcess
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from core.exchange.cartable.reader import read_file
from core.exchange.importing import import_file
from core.exchange.shared_folder import exchanging, sharing, worker
from core.model.kinds import CAMPAIGN, CHARACTER, ENTRY
from core.model.text import say, set_language
from core.play.log.remembering import write_line
from core.play.notebook.page_editing import write_text
from core.play.roster import roster
from core.storage import library_file
from core.storage.library import Library, LogScope
from core.workspace import Workspace
from gui.files import file_dialogs
from gui.files.merge import MergeDialog
from gui.notebook.page_view import PageView
from gui.sharing import exchanges, joining
from gui.sharing.dialog import SharingDialog
from gui.sharing.exchanges import Exchanges, exchanges_of
from gui.sharing.worker_process import WorkerProcess
from gui.widgets import screen_reader
from gui.widgets.editing.incoming import incoming, moved
from gui.widgets.editing.inputs import typing_watch
from tests.gui.accessible_tree import faults
from tests.gui.driver import Driver, all_text, answering, button, click, pressing, settle
from tests.helpers import add, edit

NOTES = ("notes",)
PATIENCE_MS = 60_000


def choosing(path):
    def choose(dialog: QFileDialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return choose


def exchange(app, sending=False):
    """Has the window send, or only look, and waits until it has taken in the answer."""
    running, answers = exchanges_of(app.context), []
    app.qtbot.waitUntil(lambda: running.sending is None, timeout=PATIENCE_MS)
    running.worker.answered.connect(answers.append)
    running.send_now() if sending else running.look_now()

    def over():
        return bool(answers) and not running._arrived and not (sending and running.unsent)

    app.qtbot.waitUntil(over, timeout=PATIENCE_MS)
    running.worker.answered.disconnect(answers.append)
    settle()


def status(app):
    return app.window.roster.table_status


class Table:
    """The window is the GM's. Malik has joined, in a library that has no window."""

    def __init__(self, app, tmp_path):
        self.folder, self.home = tmp_path / "Dropbox", tmp_path / "home"
        self.folder.mkdir()
        self.campaign = roster.create_campaign(app.workspace, "loop", "Summer")
        self.malik = add(app.workspace, "loop", "Malik", campaign=self.campaign)
        edit(app.workspace, self.malik, NOTES, "bike\nradio\ntorch")
        sharing.share(app.workspace, self.campaign, self.folder)
        invitation = tmp_path / "Malik.cartable"
        sharing.write_invitation(app.workspace, self.malik, invitation)
        self.player = Workspace(Library(self.home))
        import_file(self.player, invitation)
        sharing.join(self.player, read_file(self.player.games, invitation), self.folder)
        exchanging.exchange(app.workspace)
        exchanging.exchange(self.player)
        app.select(CHARACTER, self.malik)

    def notes_in(self, workspace):
        return workspace.character(self.malik).sheet.notes

    def player_writes(self, notes):
        edit(self.player, self.malik, NOTES, notes)
        exchanging.exchange(self.player)


@pytest.fixture
def table(app, tmp_path):
    made = Table(app, tmp_path)
    with closing(made.player.library):
        yield made


@pytest.fixture
def other(qtbot, tmp_path):
    """Opens a second window, over the library at home."""
    opened = []
    yield lambda: opened.append(Driver(qtbot, tmp_path / "home")) or opened[0]
    for driver in opened:
        driver.quit()


def test_the_gm_shares_and_a_player_joins(app, other, tmp_path):
    shared, outbox = tmp_path / "Dropbox" / "Table", tmp_path / "outbox"
    shared.mkdir(parents=True)
    outbox.mkdir()
    campaign = roster.create_campaign(app.workspace, "loop", "Summer")
    malik = add(app.workspace, "loop", "Malik", campaign=campaign)
    add(app.workspace, "loop", "Zoé", campaign=campaign)
    app.select(CAMPAIGN, campaign)
    app.session._start_exchanges()
    assert status(app) is None and app.context.findChild(Exchanges) is None
    seen = []

    def read(dialog):
        assert not list(faults(dialog))
        seen.append(all_text(dialog))
        return seen[-1]

    def set_up(dialog):
        read(dialog)
        click(button(dialog, "Choose the folder…"))
        click(button(dialog, "Save the invitations…"))
        assert "An invitation is for one player alone" in read(dialog)
        assert not list(shared.rglob("*.cartable"))
        click(button(dialog, "Save the invitations…"))
        assert "The 2 invitations are in" in read(dialog) and "No news yet" in seen[-1]
        click(button(dialog, "Close"))

    with answering(set_up, choosing(shared), choosing(shared), choosing(outbox)):
        app.window.handlers.show_sharing()
    exchange(app, sending=True)
    assert status(app).line.words.startswith("Table up to date · ") and not list(faults(app.window))

    def join(dialog):
        click(button(dialog, "Choose the folder…"))
        assert "Your table is not in “outbox” yet" in read(dialog) and button(dialog, "Wait for it there")
        click(button(dialog, "Choose the folder…"))

    player = other()
    with answering(join, choosing(outbox), choosing(shared.parent)):
        player.window.handlers.import_files([outbox / "Malik.cartable"])
    assert player.window.selection.place == (CHARACTER, malik)
    assert "The table is in “Table”" in player.toast()
    exchange(player, sending=True)
    exchange(app)

    def withdraw(dialog):
        assert "Last heard from today" in read(dialog)
        click(button(dialog, "Withdraw the invitation of Malik…"))
        assert "Invitation withdrawn" in read(dialog)
        click(button(dialog, "Close"))

    with answering(withdraw, pressing("Withdraw")):
        click(status(app).line)
    exchange(player)
    assert status(player).line.words == "Invitation withdrawn"

    def withdrawn(dialog):
        assert read(dialog).count("Invitation withdrawn") == 1 and "Send now" not in seen[-1]
        click(button(dialog, "Close"))

    with answering(withdrawn):
        click(status(player).line)

    # A new invitation leads straight to the folder, though the player's sheet has moved on.
    sharing.invite(app.workspace, malik)
    sharing.write_invitation(app.workspace, malik, outbox / "Malik.cartable")
    edit(player.workspace, malik, NOTES, "Since then")
    with answering(pressing("Choose the folder…"), choosing(shared)):
        player.window.handlers.import_files([outbox / "Malik.cartable"])
    assert "You have joined" in player.toast()
    assert player.workspace.character(malik).sheet.notes == "Since then"
    assert "key" not in " ".join(seen).lower()

    with answering(pressing("Stop sharing…"), pressing("Stop sharing")):
        click(status(app).line)
    settle()
    assert status(app).isHidden() and not app.workspace.library.folder_links()
    assert exchanges_of(app.context).worker.process.state() == QProcess.ProcessState.NotRunning


def test_the_keyboard_stays_on_the_main_button_when_others_appear(app, tmp_path, monkeypatch):
    (folder := tmp_path / "Dropbox").mkdir()
    for module in (file_dialogs, joining):
        monkeypatch.setattr(module, "shared_folder", lambda parent: folder)
    campaign = roster.create_campaign(app.workspace, "loop", "Summer")
    add(app.workspace, "loop", "Malik", campaign=campaign)
    for dialog, appearing in (
        (SharingDialog(app.context, app.window, campaign), "Send now"),
        (joining.FolderDialog(app.window, "Join", "absent", Mock()), "Wait for it there"),
    ):
        dialog.show()
        dialog.activateWindow()
        settle()
        click(main := button(dialog, "Choose the folder…"))
        assert button(dialog, appearing) and dialog.focusWidget() is main
        dialog.reject()


def test_two_windows_stay_in_step_while_one_is_typed_in(app, table, other):
    player = other()
    # Its look, half a second after the launch, could fall between two of those that are counted here.
    player.session._first_exchange.stop()
    notes = player.select(CHARACTER, table.malik).form.editor(NOTES).control
    exchange(player, sending=True)
    player.activate()
    notes.setFocus()
    notes.moveCursor(QTextCursor.MoveOperation.End)
    edit(app.workspace, table.malik, NOTES, "red 🚲\nbike\nradio\ntorch")
    exchange(app, sending=True)
    running = exchanges_of(player.context)

    # Keys that are not committed yet when the GM's change is about to be applied.
    def type_on(_):
        running.worker.answered.disconnect(type_on)
        QTest.keyClicks(notes, " and map")
        assert typing_watch.pending

    running.worker.answered.connect(type_on)
    exchange(player)
    assert notes.toPlainText() == "bike\nradio\ntorch and map"
    for _ in "map":
        notes.moveCursor(QTextCursor.MoveOperation.Left, QTextCursor.MoveMode.KeepAnchor)
    bars = [bar for bar in player.page.findChildren(type(notes.verticalScrollBar())) if bar.maximum()]
    for bar in bars:
        bar.setValue(40)
    exchange(player)
    assert notes.toPlainText() == "red 🚲\nbike\nradio\ntorch and map"
    cursor = notes.textCursor()
    assert (cursor.selectedText(), cursor.position() < cursor.anchor()) == ("map", True)
    assert {bar.value() for bar in bars} == {40}
    assert QApplication.focusWidget() is notes and QApplication.activeModalWidget() is None
    QTest.keyClicks(notes, "rope")
    exchange(player, sending=True)
    exchange(app)
    assert table.notes_in(app.workspace) == "red 🚲\nbike\nradio\ntorch and rope"

    edit(app.workspace, table.malik, ("age",), 14)
    exchange(app, sending=True)
    exchange(player)
    player.context.undo()
    assert "rope" not in table.notes_in(player.workspace)
    assert player.workspace.character(table.malik).sheet.age == 14


def test_a_page_and_a_line_keep_their_caret(app):
    malik = add(app.workspace, "loop", "Malik Ben")
    name = app.select(CHARACTER, malik).name
    name.setFocus()
    name.setSelection(6, 3)
    with incoming():
        roster.rename(app.workspace, CHARACTER, malik, "Mr Malik Ben")
    assert (name.selectedText(), name.cursorPosition()) == ("Ben", 12)

    app.window.handlers.new_page()
    settle()
    page_id, view = app.window.selection.id, app.window.findChild(PageView)
    lines = [f"Day {number}" for number in range(60)]
    write_text(app.workspace, page_id, "text", "\n\n".join(lines))
    view.set_editing(True)
    editor = view.text.editor
    editor.setFocus()
    editor.moveCursor(QTextCursor.MoveOperation.Start)
    assert editor.find("Day 30")
    settle()
    editor.verticalScrollBar().setValue(50)
    with incoming():
        write_text(app.workspace, page_id, "text", "\n\n".join(["**First**", *lines, "Last"]))
    settle()
    assert editor.toPlainText().endswith("Last") and editor.textCursor().selectedText() == "Day 30"
    assert editor.hasFocus() and editor.verticalScrollBar().value() == 50


def test_a_conflict_waits_behind_the_badge(app, table, monkeypatch):
    monkeypatch.setattr(screen_reader, "speak", speak := Mock())
    edit(app.workspace, table.malik, NOTES, "bike\nwalkie\ntorch")
    table.player_writes("bike\nphone\ntorch")
    exchange(app)
    assert status(app).badge.words == "1 conflict to decide" and QApplication.activeModalWidget() is None
    assert table.notes_in(app.workspace) == "bike\nwalkie\ntorch" and not list(faults(app.window))
    exchange(app)
    speak.assert_called_once_with(app.window, "1 conflict to decide")

    def take_theirs(dialog):
        assert isinstance(dialog, MergeDialog) and "Malik’s copy" in all_text(dialog)
        assert "Keep both" not in all_text(dialog) and "Samba" not in all_text(dialog)
        click(button(dialog, "Tick all"))
        click(button(dialog, "Take 1 change"))

    slip = write_line(app.workspace, LogScope(table.campaign), "A slip")
    edit(app.workspace, table.malik, ("song",), "Samba")
    with answering(take_theirs):
        click(status(app).badge)
    assert app.workspace.character(table.malik).sheet.song == "Samba"
    exchange(app)
    exchanging.exchange(table.player)
    assert table.player.find(ENTRY, slip) is None
    assert table.notes_in(app.workspace) == "bike\nphone\ntorch" and status(app).badge.isHidden()


def test_an_open_roll_and_a_log_being_read_are_left_alone(app, table):
    for number in range(30):
        write_line(app.workspace, LogScope(table.campaign), f"Line {number}")
    view = app.window.log.view
    settle()
    view.verticalScrollBar().setValue(view.verticalScrollBar().maximum() // 2)
    settle()

    def being_read():
        top = view.indexAt(QPoint(0, 0))
        return app.window.log.model.entries[top.row()].id, view.visualRect(top).bottom()

    before = being_read()
    assert view.verticalScrollBar().value()

    def waits_for_the_roll(notes):
        app.window.handlers.roll()
        former = table.notes_in(app.workspace)
        table.player_writes(notes)
        exchange(app)
        app.workspace.poll()
        assert app.roll and table.notes_in(app.workspace) == former
        app.roll.leave()
        exchange(app)

    waits_for_the_roll("bike")
    assert table.notes_in(app.workspace) == "bike" and being_read() == before
    # So many that the worker stores them itself, and the window reads the library again.
    for number in range(25):
        write_line(table.player, LogScope(table.campaign), f"At home {number}")
    waits_for_the_roll("radio")
    app.workspace.poll()
    settle()
    assert len(app.window.log.model.entries) > 25 and being_read() == before


def test_it_outlasts_a_dead_worker_an_absent_folder_and_a_restore(app, table, tmp_path, monkeypatch):
    monkeypatch.setattr(exchanges, "LOOK_MS", 50)
    backup = tmp_path / "all.cartable-backup"
    library_file.save(app.folder, backup, lambda *_: None, games=app.games)
    exchange(app, sending=True)
    process = exchanges_of(app.context).worker.process
    process.kill()
    process.waitForFinished()
    table.player_writes("bike")
    table.folder.rename(tmp_path / "unplugged")
    exchange(app)
    assert status(app).line.words == "Folder away" and not table.folder.exists()
    (tmp_path / "unplugged").rename(table.folder)
    app.qtbot.waitUntil(lambda: table.notes_in(app.workspace) == "bike", timeout=PATIENCE_MS)

    with answering(pressing("Restore")):
        app.window.handlers.import_files([backup])
    assert not app.workspace.stack.done
    app.qtbot.waitUntil(lambda: table.notes_in(app.workspace) == "bike", timeout=PATIENCE_MS)


def test_a_change_waits_a_minute_and_leaves_at_closing(app, table, monkeypatch):
    exchange(app, sending=True)
    running, later = exchanges_of(app.context), [0]
    monkeypatch.setattr(exchanges, "monotonic", lambda: time.monotonic() + later[0])
    monkeypatch.setattr(exchanges, "CLOSING_MS", PATIENCE_MS)

    def players_notes_after(seconds):
        later[0] += seconds
        exchange(app)
        exchanging.exchange(table.player)
        return table.notes_in(table.player)

    # Steady play: a change every 45 seconds.
    for number in range(6):
        edit(app.workspace, table.malik, NOTES, str(number))
        assert status(app).line.words == "Sending in a moment"
        assert players_notes_after(45) == "bike\nradio\ntorch"
    edit(app.workspace, table.malik, NOTES, "at last")
    assert players_notes_after(29) == "bike\nradio\ntorch"
    edit(app.workspace, table.malik, NOTES, "a slip")
    assert players_notes_after(10) == "bike\nradio\ntorch"
    edit(app.workspace, table.malik, NOTES, "at last")
    assert players_notes_after(21) == "at last"

    # A slip made just as a change falls due does not leave with it.
    edit(app.workspace, table.malik, NOTES, "due")
    app.qtbot.waitUntil(lambda: running.sending is None and not running._arrived, timeout=PATIENCE_MS)
    later[0] += 61
    running.worker.end(0)
    running._ask()
    assert running.sending
    edit(app.workspace, table.malik, NOTES, "another slip")
    assert players_notes_after(1) == "at last"
    edit(app.workspace, table.malik, NOTES, "quiet")
    assert players_notes_after(61) == "quiet"

    edit(app.workspace, table.malik, NOTES, "good night")
    worker_id = running.worker.process.processId()
    app.quit()
    exchanging.exchange(table.player)
    assert table.notes_in(table.player) == "good night"
    if os.name == "posix":
        with pytest.raises(ProcessLookupError):
            os.kill(worker_id, 0)


def test_the_worker_follows_the_windows_language(app, monkeypatch, capsys):
    asking, requests = WorkerProcess(app.folder, app.context), []
    asking.process = Mock(write=lambda line: requests.append(line.decode()))
    for code in ("fr", "en"):
        set_language(code)
        asking.ask(sending=False)
    monkeypatch.setattr(worker, "signal", Mock())
    monkeypatch.setattr(worker, "answer", lambda *_: say("Cancel"))
    monkeypatch.setattr("sys.stdin", requests)
    assert worker.serve(app.folder) == 0
    answers = [pickle.loads(bytes.fromhex(line)) for line in capsys.readouterr().out.split()]
    assert answers == ["Annuler", "Cancel"]


@pytest.mark.parametrize(
    ("former", "expected"),
    [
        ("ab|cd", "Xab|cd"),
        ("ab|cd", "ab|cdX"),
        ("ab|cd", "ab|Xcd"),
        ("abcd|", "ad|"),
        ("a\u2029b|c\u2029d", "XX\u2029a\u2029b|c\u2029Y"),
        ("a\u2029bc|", "🎲\u2029bc|"),
        ("|", "|new"),
        ("go|ne", "|"),
    ],
)
def test_a_caret_stays_by_the_same_words(former, expected):
    def place(marked):
        return len(marked.partition("|")[0].encode("utf-16-le")) // 2

    assert moved(place(former), former.replace("|", ""), expected.replace("|", "")) == place(expected)
