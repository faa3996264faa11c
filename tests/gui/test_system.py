"""Signals, shutdowns, locks, files from the Finder, the keys of macOS, and a library that vanishes."""

import os
import subprocess
import sys
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QObject, Qt, QUrl
from PySide6.QtGui import QFileOpenEvent, QKeySequence

from core.model.kinds import CHARACTER
from core.play.roster import roster
from gui.app.single_instance import SingleInstance
from gui.app.system_events import OpenedFiles
from gui.widgets.keys import full_screen_key
from tests.core.storage.support import locked, names_in
from tests.gui.driver import answering, button, click, press, pressing, type_in
from tests.helpers import ROOT, add, reopened

posix_only = pytest.mark.skipif(
    os.name == "nt", reason="Windows has no such signal, and removes no open file."
)

# The real start-up. Once it handles signals, it types, opens a dialog, and is told to end.
_TYPIST = """
import os, signal, sys
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from gui.app import startup
from gui.widgets.editing import inputs

inputs._TYPING_MS = 600_000

def type_and_end(session):
    def act():
        QTest.keyClicks(session.window.page.player, "Sam")
        os.kill(os.getpid(), signal.SIGTERM)
        if sys.argv[2] == "dialog":
            session.window.handlers.rename()
    QTimer.singleShot(0, act)

startup.AppSession.warm_up = type_and_end
sys.exit(startup.run(sys.argv[1], "en", []))
"""


@posix_only
@pytest.mark.parametrize("during", ["typing", "dialog"])
def test_sigterm_keeps_the_last_keys_and_frees_the_lock(workspace, folder, during):
    kid = add(workspace, "loop", "Maja")
    ended = subprocess.run([sys.executable, "-c", _TYPIST, folder, during], cwd=ROOT, timeout=60)
    assert ended.returncode == 0
    with reopened(workspace) as again:
        assert (again.character(kid).player, (folder / "cartable.lock").exists()) == ("Sam", False)


def test_a_shutdown_writes_what_is_typed_or_asks(app):
    kid = add(app.workspace, "loop", "Maja")
    page, manager = app.select(CHARACTER, kid), Mock()
    type_in(page.player, "Sam")
    app.session.prepare_for_shutdown(manager)
    with reopened(app.workspace) as again:
        assert (again.character(kid).player, manager.cancel.called) == ("Sam", False)
    with locked(app.workspace.library.path, "IMMEDIATE"):
        type_in(page.player, "Samir")
        with answering(pressing("Cancel")):
            app.session.prepare_for_shutdown(manager)
        assert manager.cancel.called
        manager.allowsInteraction.return_value = False
        app.session.prepare_for_shutdown(manager)
    assert "Samir" in (app.folder / "unsaved" / "Maja.cartable").read_text(encoding="utf-8")


@pytest.mark.parametrize("left", ["", "4242\ncartable\nanother-computer\nits-machine-id\nits-boot-id\n"])
def test_a_lock_that_no_one_holds_is_cleared_and_a_held_one_is_not(qapp, tmp_path, left):
    (tmp_path / "cartable.lock").write_text(left, encoding="utf-8")
    first, second = SingleInstance(tmp_path), SingleInstance(tmp_path)
    assert (first.claim(), first.take_over()) == (False, True)
    assert (second.claim(), second.take_over()) == (False, False)
    first.release()


def test_files_that_the_system_repeats_are_opened_together_and_once(qtbot, tmp_path):
    owner, taken, paths = QObject(), [], [tmp_path / "a.cartable", tmp_path / "b.cartable"]
    opened = OpenedFiles(owner)
    for path in paths * 2:
        opened.eventFilter(owner, QFileOpenEvent(QUrl.fromLocalFile(path)))
    opened.start(taken.append, paths[:1])
    qtbot.waitUntil(lambda: bool(taken))
    assert taken == [paths]


def test_on_macos_no_menu_takes_a_key_of_the_system_or_of_typing(app, monkeypatch):
    kid = add(app.workspace, "loop", "Maja")
    app.quit()
    with monkeypatch.context() as patch:
        patch.setattr("gui.shell.commands.sys", Mock(platform="darwin"))
        patch.setattr("gui.shell.menus.sys", Mock(platform="darwin"))
        app.start()
    keys = [key for action in app.window.menus.actions for key in action.shortcuts()]
    taken = ("Ctrl+Del", "Ctrl+Backspace", "Ctrl+F1", "F9", "F10", "F11", "Ctrl+H", "Ctrl+M")
    assert [key for key in taken if QKeySequence(key) in keys] == []
    for widget, binned in ((app.select(CHARACTER, kid).player, False), (app.window.roster.tree, True)):
        widget.setFocus()
        press(widget, Qt.Key.Key_Backspace, Qt.KeyboardModifier.ControlModifier)
        assert bool(app.workspace.character(kid).deleted) == binned


@posix_only
def test_a_deleted_library_is_announced_and_put_back(app):
    add(app.workspace, "loop", "Maja")
    path = app.workspace.library.path
    path.unlink()
    app.workspace.poll()
    assert (app.window.roster.save_state.text(), "deleted" in app.window.alert.message.text()) == (
        "Not saved",
        True,
    )
    click(button(app.window.alert, "Put the library back"))
    assert (app.window.alert.isVisible(), names_in(path)) == (False, ["Maja"])

    app.workspace.poll()
    path.unlink()
    with answering(pressing("Cancel")):
        assert not app.window.close()
    with answering(pressing("Put the library back")):
        assert app.window.close()
    assert names_in(path) == ["Maja"]


def test_the_players_screen_has_a_key_for_full_screen(app):
    app.window.handlers.show_players_screen(roster.create_campaign(app.workspace, "loop", "Lake"))
    screen, key = app.window.players_screen, full_screen_key()[0]
    press(screen, key.key(), key.keyboardModifiers())
    assert screen.isFullScreen()
