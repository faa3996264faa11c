"""Notices, menus, file dialogs and the players' screen, in the ways that they can get in the user's way."""

import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QScrollArea, QWidget
from shiboken6 import delete, isValid

from core.games.loop.sheet import Kid
from core.model.kinds import CAMPAIGN
from core.play.roster import roster
from core.public.table import public_table
from gui.files.file_dialogs import file_to_write
from gui.printing.dialog import PrintDialog
from gui.shell.window import MainWindow
from gui.widgets.buttons import add_item, pop_up
from gui.widgets.frames import card
from gui.widgets.labels import Label
from gui.widgets.layouts import column, framed
from gui.widgets.windows.dialogs import Dialog
from gui.widgets.windows.toast import Toast
from tests.core.public.test_projection import rolled
from tests.gui import reach
from tests.gui.driver import all_text, answering, choose, click, settle
from tests.helpers import add, reopened

LONG = "Used or changed since, so not taken back:\n" + "\n".join(["Luck: 2 → 3"] * 20)


@pytest.fixture
def table(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Lake")
    maja = add(app.workspace, "loop", "Maja", Kid(pride="I can fly", pride_secret=True), campaign)
    app.select(CAMPAIGN, campaign)
    return campaign, maja


def covered(window):
    (toast,) = (one for one in window.findChildren(Toast) if one.isVisible())
    assert window.rect().contains(toast.geometry())
    controls = (
        one
        for one in window.findChildren(QWidget)
        if one.isVisible() and one.focusPolicy() != Qt.FocusPolicy.NoFocus and not toast.isAncestorOf(one)
    )
    found = [one for one in controls if reach.shown_in(one, window).intersects(toast.geometry())]
    menus = window.menuBar().actions() if isinstance(window, MainWindow) else ()
    return found + [one for one in menus if window.menuBar().actionGeometry(one).intersects(toast.geometry())]


@pytest.mark.parametrize("words", ["Copied.", "A long line. " * 30, LONG], ids=len)
def test_a_notice_is_one_line_beside_the_menus_and_moves_nothing(app, table, words):
    click(app.page.party.cards[table[1]].roll_button)
    panes = app.window.panes.geometry()
    app.context.tell(words, undoable=True)
    for size in ((1000, 600), (1366, 740)):
        app.window.resize(*size)
        settle()
        assert not covered(app.window)
    toast = app.window.findChild(Toast)
    assert app.window.panes.geometry() == panes and app.window.menuBar().geometry().contains(toast.geometry())
    assert toast.details.isVisible() == (words != "Copied.")


def test_a_notice_that_is_cut_can_be_read_whole(app):
    app.context.warn(LONG)

    def read(dialog):
        assert LONG in all_text(dialog)
        dialog.reject()

    with answering(read):
        click(app.window.findChild(Toast).details)
        settle()


def test_a_dialog_grows_for_a_notice_so_that_its_buttons_stay_put(app):
    dialog = Dialog(app.window, "Title")
    button = dialog.add_confirm("OK")
    dialog.show()
    settle()
    size, place = dialog.size(), reach.shown_in(button, dialog)
    toast = Toast(dialog, LONG[:60], True, None)
    settle()
    assert not covered(dialog) and reach.shown_in(button, dialog) == place
    toast.dismiss()
    assert dialog.size() == size
    dialog.close()


def test_a_warning_goes_when_the_user_has_had_time_to_read_it_and_moves_on(app, table):
    app.context.warn(LONG)
    click(app.page.party.cards[table[1]].roll_button)
    assert not app.toast()
    app.context.warn("Too late")
    app.window.findChild(Toast)._reading_time_ended()
    assert app.toast() == "Too late"
    roster.rename(app.workspace, CAMPAIGN, table[0], "Pond")
    assert not app.toast()


def test_a_menu_item_runs_after_its_menu_and_may_delete_its_owner(app):
    owner, running = QWidget(app.window), []

    def fill(menu):
        add_item(menu, "Delete", lambda: (running.append("item"), delete(owner)))
        menu.triggered.connect(lambda: running.append("menu"))

    pop_up(owner, fill, app.window.pos())
    assert isinstance(QApplication.activePopupWidget(), QMenu)
    choose("Delete")
    assert running == ["menu", "item"] and not isValid(owner)


def test_a_first_window_leaves_room_for_bars_that_the_system_does_not_report(app):
    app.context.settings.remove("window/geometry")
    app.window._restore()
    room = app.window.screen().availableSize() - QSize(70, 70)
    assert app.window.isMaximized()
    assert app.window.normalGeometry().size().boundedTo(room) == app.window.normalGeometry().size()


@pytest.mark.parametrize("focused", [True, False])
def test_a_typed_path_is_taken_as_it_is(app, tmp_path, focused):
    (tmp_path / "sheets").mkdir()
    app.context.settings.setValue("files/folder", str(tmp_path))
    path = tmp_path / "sheets" / "maja.pdf"

    def type_path(dialog):
        line = dialog.findChild(QLineEdit, "fileNameEdit")
        line.clear()
        line.setCompleter(None)
        line.setFocus() if focused else line.clearFocus()
        QTest.keyClicks(line, str(path))
        dialog.accept()

    with answering(type_path):
        assert file_to_write(app.context, app.window, "Export", "Maja", "PDF", ".pdf") == path


def test_the_players_screen_outlives_an_unreadable_roller(app, table):
    campaign, maja = table
    rolled(app.workspace, maja)
    screen = app.window.handlers.show_players_screen() or app.window.players_screen
    with closing(sqlite3.connect(app.workspace.library.path)) as other, other:
        other.execute("UPDATE characters SET body = '{' WHERE id = ?", (maja,))
    app.workspace.poll()
    settle()
    assert screen.isVisible() and "Maja" in all_text(screen.roll)
    with reopened(app.workspace) as fresh:
        assert (public_table(fresh, campaign).roll.who, public_table(fresh, campaign).party) == ("Maja", ())


def test_the_partys_print_out_holds_secrets_only_when_asked_to(app, table):
    dialog = PrintDialog(app.context, app.window, None, table[0])
    assert "I can fly" not in str(dialog._sheets())
    dialog.secrets.click()
    assert "I can fly" in str(dialog._sheets())


def test_a_dialog_makes_room_at_once_for_a_text_that_grows_in_a_card(app):
    dialog, words = Dialog(app.window, "Title"), Label("Short", wrap=True)
    dialog.body.addWidget(card(framed(column(words))))
    dialog.show()
    settle()
    words.setText("A much longer text. " * 12)
    dialog.fit()
    settle()
    assert dialog.findChild(QScrollArea).verticalScrollBar().maximum() == 0
    dialog.close()
