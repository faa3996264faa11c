import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import QApplication

from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.roster import roster
from core.storage.library import Library
from core.workspace import Workspace
from gui import preferences
from gui.app.crash_report import CrashReporter
from gui.app.settings_file import settings_in
from gui.app.single_instance import SingleInstance
from gui.app.startup import open_session
from gui.models.notebook import MEMBER
from gui.shell.help_window import HelpWindow
from gui.style import theme
from gui.widgets.layouts import tab_stops
from tests.core.storage.support import spoil_page
from tests.gui.driver import (
    LEFT,
    all_text,
    answering,
    button,
    choose,
    click,
    press,
    pressing,
    settle,
    type_in,
)
from tests.gui.notebook_support import add_page
from tests.helpers import ROOT, add, reopened, sheet_of


@pytest.fixture(autouse=True)
def _checked_models(app):
    models = (app.window.roster.model, app.window.log.model)
    return [
        QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning, model)
        for model in models
    ]


def listed(app):
    """The left pane's top rows."""
    model = app.window.roster.model
    return [model.item(row).text() for row in range(model.rowCount())]


def members(app):
    """The campaign on view, and its characters."""
    panel = app.window.roster
    return panel.switcher.words, [one.data() for one in panel.model.top_rows(MEMBER)]


def place_of(app, document_id):
    return app.window.roster.tree.visualRect(app.window.roster.model.locate(document_id)).center()


def drop(app, document_id, widget, point):
    click(app.window.roster.tree.viewport(), place_of(app, document_id))
    dragged = app.window.roster.model.mimeData(app.window.roster.tree.selectedIndexes())
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        event = kind(QPointF(point), Qt.DropAction.MoveAction, dragged, LEFT, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(widget, event)


def naming(name):
    def handler(dialog):
        type_in(dialog.focusWidget(), name)
        press(dialog.focusWidget(), Qt.Key.Key_Return)

    return handler


def test_the_examples_and_undoing_them(app):
    click(button(app.page, "Open the examples"))
    assert listed(app)[:7] == ["The table", "House rules", "Characters", "Éloïse", "Malik", "Zoé", "Notebook"]
    assert (members(app)[0], app.page.name.text()) == ("The Summer of Machines", "Éloïse")
    app.shortcut("Ctrl+Z")
    assert listed(app) == ["Characters"]
    assert "Welcome" in all_text(app.page)
    app.shortcut("Ctrl+Y")
    assert app.page.name.text() == "Éloïse"


def test_create_rename_duplicate_drag_and_delete(app):
    lone = add(app.workspace, "loop", "Zed")
    with answering(naming("Summer")):
        app.shortcut("Ctrl+Shift+N")
    campaign = app.window.selection.id
    with answering(naming("Kim")):
        app.shortcut("Ctrl+N")
    app.shortcut("Ctrl+D")
    with answering(naming("Abel")):
        app.shortcut("F2")
    assert members(app) == ("Summer", ["Abel", "Kim"])

    app.switch_to("No campaign")
    assert listed(app) == ["Characters", "Zed", "Diary"]
    switcher = app.window.roster.switcher
    drop(app, lone, switcher, switcher.rect().center())
    choose("Summer")
    assert members(app) == ("Summer", ["Abel", "Kim", "Zed"])
    app.shortcut("Ctrl+Del")
    assert "Zed is in the bin" in app.toast()
    click(button(app.window, "Undo"))
    assert app.page.name.text() == "Zed"

    click(app.window.roster.tree.viewport(), place_of(app, campaign))
    app.shortcut("Ctrl+D")
    assert members(app) == ("Summer (2)", ["Abel", "Kim", "Zed"])
    with answering(pressing("Keep them")):
        app.shortcut("Ctrl+Del")
    assert members(app) == ("No campaign", ["Abel", "Kim", "Zed"])
    app.switch_to("Summer")
    assert members(app) == ("Summer", ["Abel", "Kim", "Zed"])
    assert app.window.selection.place == (CAMPAIGN, campaign)


def test_a_character_is_dragged_to_a_campaign_that_a_search_lists(app):
    kim = add(app.workspace, "loop", "Kim", campaign=roster.create_campaign(app.workspace, "loop", "Lake 1"))
    second = roster.create_campaign(app.workspace, "loop", "Lake 2")
    type_in(app.window.roster.search, "lake")
    settle()
    drop(app, kim, app.window.roster.tree.viewport(), place_of(app, second))
    assert listed(app) == ["Lake 1", "Lake 2", "Kim"]


def test_the_switcher_makes_and_renames_a_campaign(app):
    with answering(naming("Summer")):
        app.switch_to("New campaign…")
    with answering(naming("Winter")):
        app.switch_to("Rename…")
    assert (members(app), listed(app)) == (
        ("Winter", []),
        ["The table", "House rules", "Characters", "Notebook", "Campaign notes"],
    )


def test_each_plus_stands_on_its_heading_and_tab_reaches_it(app):
    roster.add_examples(app.workspace)
    app.select(CHARACTER, app.workspace.search("malik")[0].id)
    panel = app.window.roster
    pluses = list(panel.listing.add_buttons.values())
    assert [panel.tree.indexAt(one.geometry().center()).data() for one in pluses] == [
        *("Characters", "Notebook", "Diary")
    ]
    assert list(tab_stops(panel)) == [panel.switcher, panel.search, panel.tree, *pluses]


def test_the_rules_open_at_their_start(app):
    app.window.handlers.show_rules()
    settle()
    dialog = app.window.findChild(HelpWindow)
    bar = dialog.page.verticalScrollBar()
    assert bar.value() == 0 < bar.maximum()
    dialog.close()


def test_a_character_cannot_join_another_games_campaign(app):
    campaign = roster.create_campaign(app.workspace, "impact", "Town")
    app.select(CHARACTER, add(app.workspace, "loop", "Kim"))
    app.window.handlers.move_to(campaign)
    assert "a campaign of IMPACT" in app.toast()
    assert app.window.selection.document.campaign is None


def test_search_ignores_accents_and_finds_campaigns(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Été")
    add(app.workspace, "loop", "Éloïse Cœur 🎲", campaign=campaign)
    add(app.workspace, "loop", "100% Bob")
    search = app.window.roster.search
    for typed, expected in (
        ("%", ["No campaign", "100% Bob"]),
        ("ete", ["Été", "Éloïse Cœur 🎲"]),
        ("zz", []),
    ):
        type_in(search, typed)
        assert listed(app) == expected
    type_in(search, "eloise coeur")
    press(search, Qt.Key.Key_Return)
    assert app.page.name.text() == "Éloïse Cœur 🎲"


@pytest.mark.parametrize("name", ["A/B", "Qui ?", "CON", "..", "", "x" * 300, "<b>D&D</b>"])
def test_any_name_is_stored_and_widens_nothing(app, name):
    character = add(app.workspace, "loop", "A", campaign=roster.create_campaign(app.workspace, "loop", name))
    app.select(CHARACTER, character).name.clear()
    type_in(app.page.name, name)
    app.page.name.typing.touch()
    app.restart()
    assert app.page.name.text() == name
    click(app.page.roll_button)
    assert app.roll.window().width() <= 960
    app.shortcut("Ctrl+T")
    assert app.window.width() == 1366


def test_markup_in_a_name_stays_text(app):
    roster.create_character(
        app.workspace, "loop", "<b>D&D</b>", roster.create_campaign(app.workspace, "loop", "C")
    )
    assert app.window.menus.undo.text() == "Undo: Create <b>D&&D</b>"
    card = next(iter(app.page.party.cards.values()))
    assert card.words[0].text == "<b>D&D</b>"
    assert "&lt;b&gt;" in card.toolTip()


def test_language_theme_and_text_size_change_over_the_same_workspace(app):
    kid = add(app.workspace, "loop", "Kim")
    type_in(app.page.form.editor(("notes",)).control, "typed")
    for key, value in (
        (preferences.LANGUAGE, "fr"),
        (preferences.THEME, "dark"),
        (preferences.TEXT_SIZE, "130"),
    ):
        app.window.handlers.prefer(key, value)
        settle()
    assert "Lancer les dés" in all_text(app.window)
    assert app.window.palette().window().color().lightness() < 60
    assert app.window.roster.switcher.height() == 39
    assert app.window.menus.undo.text() == "Annuler\u00a0: Modifier «\u00a0Notes\u00a0» (Kim)"
    assert sheet_of(app.workspace, kid).notes == "typed"
    app.restart()
    assert theme.colours().dark


def test_the_window_reopens_where_it_was(app):
    roster.add_examples(app.workspace)
    wanted = app.workspace.search("malik")[0].id
    app.select(CHARACTER, wanted)
    app.shortcut("F10")
    app.window.resize(700, 500)
    settle()
    app.quit()
    session = open_session(app.folder, settings_in(app.folder))
    app.session = session
    assert (app.window.size().toTuple(), app.window.selection.place) == ((700, 500), (CHARACTER, wanted))
    assert app.window.panes.sizes()[2] == 0


def test_a_preference_reaches_the_disk_by_itself(tmp_path, qtbot):
    settings, file = settings_in(tmp_path), tmp_path / "settings.ini"
    for value in ("first", "second"):
        settings.setValue("view/example", value)
        qtbot.waitUntil(lambda value=value: file.exists() and value in file.read_text())


def test_a_failed_write_stays_on_screen_is_retried_and_holds_up_quitting(app):
    kid = add(app.workspace, "loop", "Kim")
    settle()
    with closing(sqlite3.connect(app.workspace.library.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        click(app.page.form.editor(("xp",)).control.more)
        assert "locked" in app.window.alert.message.text()
        assert (app.window.alert.isVisible(), app.window.roster.save_state.text()) == (True, "Not saved")
        click(app.page.roll_button)
        click(app.roll.main)
        with answering(pressing("Try again"), pressing("Cancel")):
            assert not app.window.close()
    app.qtbot.waitUntil(lambda: app.window.roster.save_state.text() == "Saved")
    assert not app.window.alert.isVisible()
    with reopened(app.workspace) as later:
        assert (sheet_of(later, kid).xp, len(later.log(app.window.selection.scope))) == (1, 1)


def test_an_unreadable_character_is_named_and_the_others_open(app):
    bad, good = add(app.workspace, "loop", "Bad"), add(app.workspace, "loop", "Good")
    with closing(sqlite3.connect(app.workspace.library.path)) as other, other:
        other.execute("UPDATE characters SET body = '{oops' WHERE id = ?", (bad,))
    app.restart()
    assert "“Bad” cannot be read" in all_text(app.page)
    assert app.window.roster.tree.currentIndex().data() == "Bad"
    click(app.select(CHARACTER, good).roll_button)
    assert app.roll is not None


def test_an_unreadable_campaign_still_lists_its_characters(app):
    roster.add_examples(app.workspace)
    campaign = app.workspace.search("malik")[0].owner
    add_page(app.workspace, campaign, "note", "Tower")
    app.select(CAMPAIGN, campaign)
    with closing(sqlite3.connect(app.workspace.library.path)) as other, other:
        other.execute("UPDATE campaigns SET body = '{oops' WHERE id = ?", (campaign,))
    app.restart()
    assert "cannot be read" in all_text(app.page)
    assert members(app) == ("The Summer of Machines", ["Éloïse", "Malik", "Zoé"])


def test_a_newer_library_is_refused_untouched(app, tmp_path):
    with closing(Library(tmp_path)) as library, closing(sqlite3.connect(library.path)) as other:
        other.execute("PRAGMA user_version = 99")
    before = library.path.read_bytes()

    def read(dialog):
        assert "newer Cartable" in all_text(dialog)
        click(button(dialog, "Close"))

    with answering(read):
        assert open_session(tmp_path, settings_in(tmp_path)) is None
    assert library.path.read_bytes() == before


def test_a_second_start_hands_its_files_to_the_first(app, tmp_path):
    first, handed = SingleInstance(app.folder), []
    assert first.claim()
    first.listen(handed.extend)
    command = [sys.executable, "-m", "gui", "--data-dir", str(app.folder), str(tmp_path / "é.cartable")]
    # The first call changes what listens.
    for calls in (1, 2):
        with subprocess.Popen(command, cwd=ROOT, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}) as second:
            try:
                app.qtbot.waitUntil(lambda: second.poll() is not None, timeout=60_000)
            finally:
                second.kill()
        assert (second.returncode, handed) == (0, [tmp_path / "é.cartable"] * calls)
    first.release()


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_shown_and_logged(app, monkeypatch):
    reporter, shown = CrashReporter(app.folder), []
    reporter.context = app.context
    monkeypatch.setattr(sys, "excepthook", reporter)

    def read(dialog):
        shown.append(all_text(dialog))
        click(button(dialog, "Close"))

    with answering(read):
        QTimer.singleShot(0, lambda: 1 / 0)
        app.qtbot.waitUntil(lambda: bool(shown))
    assert "errors.log" in shown[0]
    assert "ZeroDivisionError" in (app.folder / "errors.log").read_text(encoding="utf-8")


def test_a_damaged_roster_is_met_before_the_window_opens(app, tmp_path):
    with closing(Library(tmp_path)) as library:
        workspace = Workspace(library)
        roster.create_campaign(workspace, "loop", "Summer")
        settings_in(tmp_path).setValue("window/selection", f"character:{add(workspace, 'loop', 'Kim')}")
    spoil_page(library.path, "campaigns_listed")

    def read(dialog):
        assert "is damaged" in all_text(dialog)
        dialog.reject()

    with answering(read):
        assert open_session(tmp_path, settings_in(tmp_path)) is None
