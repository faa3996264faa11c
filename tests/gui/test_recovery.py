"""The history, the bin, the backups and the recovery dialog, clicked through."""

import sys
import time

import pytest
from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from core.games import BUILT_IN
from core.model.kinds import CHARACTER
from core.model.prose.excerpts import around_difference
from core.model.text import set_language
from core.play.recovery import bin
from core.play.roster import editing, roster
from core.storage import backup_files, backups
from core.storage.errors import Damaged
from core.storage.library import Library
from gui.context import Context
from gui.recovery import auto_backup
from gui.recovery.auto_backup import AutoBackup
from gui.recovery.backups import show_backups
from gui.recovery.bin import show_bin
from gui.recovery.damaged_library import recover
from gui.recovery.history import show_history
from gui.recovery.item_list import ItemList, shown_moment
from gui.widgets.buttons import Button
from gui.widgets.pictures.avatar import Portrait
from gui.widgets.windows.progress import ProgressDialog
from gui.widgets.windows.toast import Toast
from tests.core.storage.support import files, locked, names_in, spoil, spoil_page, type_in
from tests.helpers import add, edit

NOON = time.mktime((2020, 3, 14, 12, 5, 0, 0, 0, -1))


@pytest.fixture
def desk(qtbot, workspace, tmp_path):
    context = Context(workspace, QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat))
    context.window = QWidget()
    qtbot.addWidget(context.window)
    context.window.show()
    return context


@pytest.fixture
def kid(workspace):
    return add(workspace, "loop", "<b>Maja</b>")


def within(opening, use):
    """Runs `use` on the dialog that `opening` shows, then closes it if it is still there."""
    failures, used, opener = [], [], QApplication.activeModalWidget()

    def act():
        dialog = QApplication.activeModalWidget()
        if dialog in (None, opener) or isinstance(dialog, ProgressDialog):
            return
        timer.stop()
        used.append(True)
        try:
            use(dialog)
        except BaseException:
            failures.append(sys.exception())
        if dialog.isVisible():
            dialog.reject()

    timer = QTimer(interval=5)
    timer.timeout.connect(act)
    timer.start()
    result = opening()
    timer.stop()
    if failures:
        raise failures[0]
    assert used
    return result


def button(widget, words):
    [found] = [one for one in widget.findChildren(Button) if one.words == words and one.isVisible()]
    return found


def click(widget, words):
    assert button(widget, words).isEnabled()
    QTest.mouseClick(button(widget, words), Qt.MouseButton.LeftButton)


def click_and_answer(widget, words, answer):
    within(lambda: click(widget, words), lambda question: click(question, answer))


def rows(dialog):
    model = dialog.findChild(ItemList).model()
    QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning, model)
    return [model.index(row).data() for row in range(model.rowCount())]


def pick(dialog, row):
    listing = dialog.findChild(ItemList)
    place = listing.visualRect(listing.model().index(row)).center()
    QTest.mouseClick(listing.viewport(), Qt.MouseButton.LeftButton, pos=place)


def words_in(widget):
    QApplication.processEvents()
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def test_a_version_is_previewed_restored_and_undone(desk, workspace, kid):
    edit(workspace, kid, ("xp",), 3)
    type_in(workspace, kid, "player", "Sam")

    def use(dialog):
        assert "Current · Player: — → Sam" in rows(dialog)[0]
        assert "Player Sam  → —" in words_in(dialog.details)
        pick(dialog, 0)
        assert not button(dialog, "Restore this version").isEnabled()
        pick(dialog, 2)
        assert "3  → 0" in words_in(dialog.details)
        click(dialog, "Restore this version")

    within(lambda: show_history(desk, desk.window, CHARACTER, kid), use)
    assert (workspace.character(kid).player, workspace.character(kid).sheet.xp) == ("", 0)
    click(desk.window.findChild(Toast), "Undo")
    assert (workspace.character(kid).player, workspace.character(kid).sheet.xp) == ("Sam", 3)


def test_an_unreadable_character_comes_back_by_keyboard(desk, workspace, kid):
    spoil(workspace, kid)

    def use(dialog):
        assert "“<b>Maja</b>” cannot be read" in words_in(dialog)
        QTest.keyClick(dialog.versions, Qt.Key.Key_Return)

    within(lambda: show_history(desk, desk.window, CHARACTER, kid), use)
    assert workspace.character(kid).name == "<b>Maja</b>"


def test_portraits_are_compared_as_pictures(desk, workspace, kid):
    editing.set_picture(workspace, CHARACTER, kid, b"P3 1 1 255 255 0 0 ")
    editing.set_picture(workspace, CHARACTER, kid, None)

    def use(dialog):
        now, then = dialog.details.findChildren(Portrait)
        assert (now.picture, then.picture.toImage().pixelColor(0, 0).name()) == (None, "#ff0000")

    within(lambda: show_history(desk, desk.window, CHARACTER, kid), use)


def test_a_change_deep_in_a_long_text_is_what_is_shown():
    now, then = around_difference("a" * 900 + "b" * 900, "a" * 900 + "LOST" + "b" * 900)
    assert (now, then) == (f"…{'a' * 60}{'b' * 60}…", f"…{'a' * 60}LOST{'b' * 60}…")


def test_the_bin_restores_and_empties_only_once_confirmed(desk, workspace, kid):
    lake = roster.create_campaign(workspace, "loop", "Lake")
    add(workspace, "loop", "Olle", campaign=lake)
    roster.delete_campaign(workspace, lake, with_characters=True)
    roster.delete(workspace, CHARACTER, kid)

    def use(dialog):
        assert [line.split(" · ")[0] for line in rows(dialog)] == ["<b>Maja</b>", "Lake", "Olle"]
        assert "with 1 character · deleted today" in rows(dialog)[1]
        pick(dialog, 1)
        click(dialog, "Restore")
        within(
            lambda: click(dialog, "Empty the bin…"), lambda asked: QTest.keyClick(asked, Qt.Key.Key_Return)
        )
        assert len(rows(dialog)) == 1
        with locked(workspace.library.path):
            click_and_answer(dialog, "Empty the bin…", "Erase for good")
        assert "locked" in dialog.error.text()
        click_and_answer(dialog, "Empty the bin…", "Erase for good")
        assert (rows(dialog), button(dialog, "Restore").isEnabled(), dialog.error.text()) == ([], False, "")

    within(lambda: show_bin(desk, desk.window), use)
    assert ([header.name for header in workspace.members(lake)], bin.contents(workspace)) == (["Olle"], [])
    assert workspace.find(CHARACTER, kid) is None


def test_backing_up_then_restoring_reloads_and_clears_undo(desk, workspace, folder, kid, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda address: not opened.append(address.toLocalFile()))

    def back_up(dialog):
        assert not button(dialog, "Restore…").isEnabled()
        click(dialog, "Back up now")
        assert "Made at your request · 1 character" in rows(dialog)[0]
        click(dialog, "Open the folder")

    def restore(dialog):
        click_and_answer(dialog, "Restore…", "Cancel")
        assert workspace.character(kid).name == "Olle"
        click_and_answer(dialog, "Restore…", "Restore")

    within(lambda: show_backups(desk, desk.window), back_up)
    assert opened == [(folder / "backups").as_posix()]
    roster.rename(workspace, CHARACTER, kid, "Olle")
    within(lambda: show_backups(desk, desk.window), restore)
    assert (workspace.character(kid).name, workspace.undo()) == ("<b>Maja</b>", "")
    assert "The library is back as it was today" in words_in(desk.window)


def test_a_long_restore_can_be_cancelled(desk, workspace, folder, kid, monkeypatch):
    backups.take(folder)
    roster.rename(workspace, CHARACTER, kid, "Olle")

    def endless(source, target, progress):
        while True:
            progress(1, 2)
            time.sleep(0.01)

    def cancel():
        if isinstance(shown := QApplication.activeModalWidget(), ProgressDialog):
            QTest.keyClick(shown, Qt.Key.Key_Escape)

    def use(dialog):
        timer = QTimer(dialog, interval=10)
        timer.timeout.connect(cancel)
        timer.start()
        click_and_answer(dialog, "Restore…", "Restore")
        assert (dialog.isVisible(), len(rows(dialog))) == (True, 1)

    monkeypatch.setattr(backups, "copy", endless)
    within(lambda: show_backups(desk, desk.window), use)
    assert names_in(workspace.library.path) == ["Olle"]
    assert workspace.undo()


@pytest.mark.parametrize("way", [("Restore…", "Restore"), ("Back up now", "Restore this backup")])
def test_a_library_found_damaged_while_open_is_set_aside(desk, workspace, folder, kid, way):
    backups.take(folder)
    roster.rename(workspace, CHARACTER, kid, "Olle")
    spoil_page(workspace.library.path, "entries")
    wreck = workspace.library.path.read_bytes()
    within(lambda: show_backups(desk, desk.window), lambda dialog: click_and_answer(dialog, *way))
    assert workspace.character(kid).name == "<b>Maja</b>"
    assert list(files(folder / "damaged").values()) == [wreck]


def damage(workspace):
    workspace.library.close()
    workspace.library.path.write_bytes(b"wreck")
    with pytest.raises(Damaged) as raised:
        Library(workspace.library.folder)
    return raised.value


def test_recovery_offers_the_backup_with_its_date_and_quitting_touches_nothing(qapp, workspace, folder, kid):
    backups.take(folder, clock=lambda: NOON)
    damaged, before = damage(workspace), files(folder)

    def leave(dialog):
        assert "14 March 2020 at 12:05" in words_in(dialog)
        click(dialog, "Quit")

    assert not within(lambda: recover(folder, damaged), leave)
    assert files(folder) == before
    assert within(lambda: recover(folder, damaged), lambda dialog: click(dialog, "Restore this backup"))
    assert names_in(workspace.library.path) == ["<b>Maja</b>"]


def test_with_no_backup_an_empty_library_is_started_only_on_request(qapp, workspace, folder, kid):
    damaged = damage(workspace)
    assert not within(
        lambda: recover(folder, damaged), lambda dialog: QTest.keyClick(dialog, Qt.Key.Key_Return)
    )
    assert within(
        lambda: recover(folder, damaged),
        lambda dialog: click_and_answer(dialog, "Start an empty library…", "Start an empty library"),
    )
    assert (names_in(workspace.library.path), list(files(folder / "damaged").values())) == ([], [b"wreck"])


@pytest.fixture
def keep(desk, qtbot):
    """Runs one round of the keeper, which the first call starts, and returns the warnings on screen."""
    made = []

    def one_round():
        for toast in desk.window.findChildren(Toast):
            toast.hide()
        if not made:
            made.append(AutoBackup(desk, desk.window))
        qtbot.waitUntil(lambda: not made[0]._worker.is_alive(), timeout=20_000)
        # The end of that round is still queued, and must not pass for the end of the next.
        qtbot.wait(1)
        with qtbot.waitSignal(made[0].checked, timeout=20_000):
            made[0].timer.timeout.emit()
        qtbot.wait(10)
        return [toast.label.text() for toast in desk.window.findChildren(Toast) if toast.isVisible()]

    yield one_round
    for one in made:
        one.stop()


def test_the_keeper_backs_up_only_what_has_changed(workspace, folder, kid, keep):
    assert (keep(), keep(), len(backup_files.listed(folder))) == ([], [], 1)
    roster.rename(workspace, CHARACTER, kid, "Olle")
    keep()
    assert [names_in(one.path) for one in backup_files.listed(folder)] == [["Olle"], ["<b>Maja</b>"]]


def test_an_automatic_backup_goes_on_only_while_the_window_is_free(desk, folder, kid, qtbot, monkeypatch):
    monkeypatch.setattr(auto_backup, "_MOST_WAIT_SECONDS", 60)
    automatic = AutoBackup(desk, desk.window)
    automatic._worker.join(0.5)
    assert backup_files.listed(folder) == []
    with qtbot.waitSignal(automatic.checked, timeout=20_000):
        pass
    assert len(backup_files.listed(folder)) == 1
    automatic.stop()


def test_the_keeper_reports_a_failure_once_then_damage(workspace, folder, kid, keep):
    (folder / "backups").write_bytes(b"")
    [warning] = keep()
    assert "No backup could be made: a file stands where a folder should be" in warning
    assert keep() == []
    (folder / "backups").unlink()
    spoil(workspace, kid)
    assert "could not be read: <b>Maja</b>" in keep()[0]
    add(workspace, "loop", "Olle")
    spoil_page(workspace.library.path, "entries")
    assert "is damaged" in keep()[0]


def test_damage_with_no_backup_advises_exporting(workspace, kid, keep):
    spoil_page(workspace.library.path, "entries")
    assert "export your characters" in keep()[0]


@pytest.mark.parametrize("large", [False, True])
def test_a_short_session_is_backed_up_at_quit_or_at_the_next_start(
    desk, workspace, folder, keep, monkeypatch, large
):
    if large:
        monkeypatch.setattr(auto_backup, "QUICK_BYTES", 0)
    first = AutoBackup(desk, desk.window)
    first._worker.join()
    add(workspace, "loop", "Olle")
    first.stop()
    assert backups.is_due(folder) == large
    keep()
    assert [names_in(one.path) for one in backup_files.listed(folder)] == [["Olle"]]


@pytest.mark.parametrize("game", list(BUILT_IN), ids=lambda game: game.id)
def test_each_dialog_opens_in_french_with_every_control_named(desk, workspace, folder, game):
    set_language("fr")
    hero = add(workspace, game.id, "Éloïse", next(iter(game.example().sheets.values())))
    roster.delete(workspace, CHARACTER, add(workspace, game.id, "Olle"))
    backups.take(folder)
    titles = []

    def use(dialog):
        titles.append(dialog.windowTitle())
        assert rows(dialog)
        assert dialog.findChild(ItemList).accessibleName()
        assert dialog.grab().height() <= 700

    within(lambda: show_history(desk, desk.window, CHARACTER, hero), use)
    within(lambda: show_bin(desk, desk.window), use)
    within(lambda: show_backups(desk, desk.window), use)
    assert titles == ["Historique — Éloïse", "Corbeille", "Sauvegardes"]
    assert str(shown_moment(NOON)) == "le 14 mars 2020 à 12:05"
