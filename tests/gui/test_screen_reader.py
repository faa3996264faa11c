"""What is spoken, and when, with a screen reader on."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.play.roster import roster
from gui.widgets import screen_reader
from gui.widgets.editing.dots import Dots
from gui.widgets.layouts import tab_stops
from gui.widgets.markdown.view import MarkdownView
from gui.widgets.windows.hint_line import HintLine
from tests.core.exchange.table_support import write_page
from tests.gui.accessible_tree import spoken, start_challenge
from tests.gui.driver import answering, button, click, press, real_dice, settle, type_in
from tests.gui.rules_support import open_rules


@pytest.fixture(autouse=True)
def orca(monkeypatch):
    for name in ("listening", "on_linux", "switched_on"):
        monkeypatch.setattr(screen_reader, name, lambda: True)


def party(app, game_id):
    roster.add_examples(app.workspace)
    campaign = next(header.id for header in app.workspace.campaigns() if header.game == game_id)
    return campaign, app.workspace.members(campaign)


def test_a_throw_says_what_is_left_and_each_step_is_spoken_anew(app):
    def listen(dialog):
        assert spoken(dialog.focusWidget()) == spoken(tray)
        dialog.reject()

    app.select(CHARACTER, roster.create_character(app.workspace, "loop", "Maud"))
    app.shortcut("Ctrl+R")
    roll, tray = app.roll, app.roll.stage.tray
    click(roll.real_dice)
    with real_dice("2"):
        click(roll.main)
    assert spoken(tray).startswith("Failure, for now") and "Push (Alt+P)" in spoken(tray)
    with answering(listen):
        app.window.handlers.repeat_last_result()
    roll.window().activateWindow()
    settle()
    click(next(card for card in roll.steps.cards if card.step.id == "pride"))
    assert spoken(tray).startswith("Success") and tray.hasFocus()
    assert [spoken(one) for one in tray.findChildren(QLabel) if one.hasFocus()] == [spoken(tray)]


def test_a_label_spoken_again_keeps_the_focus(qtbot):
    label = QLabel()
    qtbot.addWidget(label)
    label.show()
    label.activateWindow()
    settle()
    for name in ("One", "Two", "Two"):
        label.setAccessibleName(name)
        screen_reader.give_focus(label, had_it=True)
        settle()
        assert QApplication.focusWidget() is label
        assert [spoken(one) for one in label.findChildren(QLabel)] == [name]


def test_a_surpass_is_spoken_and_repeated(app):
    def throw(dialog):
        click(dialog.real)
        type_in(dialog.faces, " ".join("6" * count))
        click(button(dialog, "Surpass"))

    def listen(dialog):
        assert "The players surpass the Challenge" in spoken(dialog.focusWidget())
        dialog.reject()

    campaign, _ = party(app, "impact")
    panel = start_challenge(app, campaign)
    count = sum(2 if face.card.place == "hidden" else 1 for face in panel.rows.faces.values())
    with answering(throw):
        click(panel.surpass)
    said = spoken(app.window.focusWidget())
    assert said.startswith(panel.verdict.words.text()) and said.count("d6 6") == count
    with answering(listen):
        app.shortcut("F4")


def test_party_controls_say_whose_they_are(app):
    campaign, members = party(app, "loop")
    cards = app.select(CAMPAIGN, campaign).party.cards
    for one in members:
        card = cards[one.id]
        assert all(one.name in spoken(part) for part in (card.roll_button, card.more, card.dots, card.once))


def test_dots_say_their_new_maximum(qtbot):
    dots = Dots(print)
    qtbot.addWidget(dots)
    dots.setAccessibleName("Luck")
    dots.show_number(1, 0, 3)
    assert spoken(dots) == "Luck, maximum 3"


def test_arrows_only_name_a_row_which_any_other_key_opens(app):
    _, members = party(app, "loop")
    app.select(CHARACTER, members[0].id)
    tree = app.window.roster.tree
    tree.setFocus()
    settle()
    press(tree, Qt.Key.Key_Down)
    assert (tree.currentIndex().data(), app.window.selection.id) == (members[1].name, members[0].id)
    QTest.keySequence(tree, "Ctrl+R")
    assert app.roll.rolling.actor_id == members[1].id


def test_tab_reaches_the_log_on_its_newest_entry(app):
    app.select(CHARACTER, roster.create_character(app.workspace, "loop", "Maud"))
    view = app.window.log.view
    for _ in range(2):
        app.shortcut("Ctrl+R")
        click(app.roll.main)
        app.roll.leave()
        app.activate()
        view.clearFocus()
        view.setFocus(Qt.FocusReason.TabFocusReason)
        assert view.currentIndex().row() == 0
    assert view.model().rowCount() == 2


def test_a_warning_is_a_notification(app):
    app.context.warn("The disk is full.")
    (notice,) = [
        one for one in app.window.findChildren(QWidget) if one.accessibleName() == "The disk is full."
    ]
    assert QAccessible.queryAccessibleInterface(notice).role() == QAccessible.Role.Notification


def said_for(widget):
    """The words that stand in for those of the widget that has the focus."""
    settle()
    return [spoken(one) for one in widget.findChildren(QLabel) if one.hasFocus()]


def test_a_row_of_the_left_pane_says_what_kind_of_page_it_is(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Lake")
    pages = [write_page(app.workspace, campaign, kind, category=kind) for kind in ("map", "table", "place")]
    app.select(CAMPAIGN, campaign)
    rows = map(app.window.roster.tree.model().locate, pages)
    kinds = [row.data(Qt.ItemDataRole.AccessibleDescriptionRole) for row in rows]
    assert kinds == ["Map", "Random table", "Place"]


def test_the_diagram_names_itself_and_hands_the_keyboard_to_the_page_that_it_opens(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Lake")
    beach = write_page(app.workspace, campaign, "Beach", category="place", known=True)
    main = app.select(CAMPAIGN, campaign).main
    app.activate()
    click(main.tabs["links"])
    main.links.view.setFocus(Qt.FocusReason.TabFocusReason)
    assert said_for(main.links.view)[0].splitlines()[:3] == [
        "Links",
        "The arrows go from one to the next, and Enter opens it.",
        "Beach · Place",
    ]
    press(main.links.view, Qt.Key.Key_Return)
    assert app.window.selection.place == (PAGE, beach) and main.tabs["page"].hasFocus()


def test_a_table_is_spoken_by_rows_without_its_bars(qtbot):
    view = MarkdownView("| d4 | Result |\n|---|---|\n| 1-3 | Rain |\n| 4 | Fog |")
    qtbot.addWidget(view)
    view.show()
    view.activateWindow()
    settle()
    view.clearFocus()
    view.setFocus(Qt.FocusReason.TabFocusReason)
    assert said_for(view) == ["Text\nd4, Result\n1-3, Rain\n4, Fog"]
    for row in ("d4, Result", "1-3, Rain", "4, Fog"):
        press(view, Qt.Key.Key_Down)
        assert said_for(view) == [row]


def test_the_rules_keep_the_hints_at_the_foot_and_leave_the_keyboard_on_a_name(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Lake")
    app.activate()
    app.window.focusNextPrevChild(True)
    page = open_rules(app, campaign)
    hints = app.window.centralWidget().findChild(HintLine, options=Qt.FindChildOption.FindDirectChildrenOnly)
    hints.show()
    settle()
    assert page.y() < hints.y()
    click(button(page, "Back"))
    assert spoken(app.window.focusWidget()) == "Lake — Cartable"


def test_tab_stops_on_the_status_of_the_rules(app):
    page = open_rules(app, roster.create_campaign(app.workspace, "loop", "Lake"))
    assert "These are the book’s rules." in map(spoken, tab_stops(page))


def test_enter_on_a_random_table_goes_to_draw_and_tab_to_its_faults(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Lake")
    rows = "| d6 | Sky |\n|---|---|\n| 1-2 | Rain |\n| 5-6 | Fog |"
    app.select(PAGE, write_page(app.workspace, campaign, "Weather", category="table", gm_text=rows))
    app.activate()
    app.window.roster.tree.setFocus()
    press(app.window.roster.tree, Qt.Key.Key_Return)
    draw = app.window.focusWidget()
    assert spoken(draw) == "Draw"
    press(draw, Qt.Key.Key_Tab)
    assert app.window.focusWidget() is draw.parentWidget().remarks
