"""What is spoken of contests, cards, Challenges, lists and the page editor, with a screen reader on."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from core.games import BUILT_IN
from core.games.impact import GAME
from core.games.impact.decks import hands
from core.games.loop.sheet import Kid
from core.model.changes import Change, patches_between
from core.model.documents import Clock
from core.model.forms.fields import Option
from core.model.kinds import CAMPAIGN, PAGE
from core.play.roster import roster
from core.public.table import public_table
from gui.games.panels import public_panel_for
from gui.widgets import screen_reader
from gui.widgets.editing.pickers import Combo
from gui.widgets.layouts import tab_stops
from tests.gui.accessible_tree import spoken, start_challenge
from tests.gui.driver import answering, button, choose, click, press, pressing, real_dice, settle
from tests.gui.notebook_support import add_page, keys, open_editor
from tests.gui.test_screen_reader import party
from tests.helpers import add, start_roll, take

TIDE = Clock(id="tide", name="Tide", size=3, filled=1, steps_text="Ankles\nKnees\nWaist")


@pytest.fixture(autouse=True)
def notices(monkeypatch):
    """What is spoken without taking the focus."""
    said = []
    for name in ("listening", "on_linux", "switched_on"):
        monkeypatch.setattr(screen_reader, name, lambda: True)
    monkeypatch.setattr(screen_reader, "speak", lambda window, words: said.append(words))
    return said


def heard():
    """The words that last took the focus."""
    settle()
    focused = QApplication.focusWidget()
    copies = [one for one in focused.findChildren(QLabel) if one.hasFocus()]
    return spoken(copies[-1] if copies else focused)


def test_the_arrows_of_a_closed_list_say_its_value(qtbot):
    combo = Combo(lambda chosen: None)
    qtbot.addWidget(combo)
    combo.show_options((Option("a", "Ana"), Option("b", "Bo"), Option("c", "Cy")), "a")
    combo.show()
    combo.activateWindow()
    settle()
    for name in ("Bo", "Cy"):
        press(combo, Qt.Key.Key_Down)
        assert heard() == name


def test_a_contest_says_who_rolls_and_then_who_won(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Summer")
    ana, bo = (add(app.workspace, "loop", name, Kid(), campaign) for name in ("Ana", "Bo"))
    roll = start_roll(app.workspace, ana, trait="force", rival=bo)
    take(roll, "throw", [6])
    roll.finish()
    opener = button(app.select(CAMPAIGN, campaign).panel, "Bo · Roll")
    assert heard() == "Summer — Cartable"
    opener.setFocus()
    click(opener)
    assert heard().startswith("Roll 1 die · Bo · ")
    click(app.roll.real_dice)
    with real_dice("2"):
        click(app.roll.main)
    app.activate()
    click(app.roll.main)
    assert heard().startswith("Kid against Kid · Ana: 1 success · Bo: 0 successes · Ana wins")


def test_a_drawn_card_is_named_and_a_played_one_leaves_the_keyboard_in_the_hand(app, notices):
    campaign, members = party(app, "impact")
    decks = start_challenge(app, campaign).decks
    click(decks.holders[members[0].id])
    assert not any("New card" in words for words in notices)
    click(decks.draw)
    drawn = hands.hand_of(GAME.own(app.workspace.table(campaign)), members[0].id)[-1]
    assert notices[-1] == f"New card: {hands.playable(drawn).title}"
    decks.spread.cards[-1].setFocus()
    click(decks.spread.cards[-1])
    with answering(pressing("Apply")):
        choose("Play…")
    app.activate()
    assert QApplication.focusWidget() in decks.spread.cards


def test_an_earned_move_takes_the_focus_and_its_result_is_spoken(app, qtbot, notices):
    campaign, members = party(app, "impact")
    panel = start_challenge(app, campaign)
    assert panel.title in tab_stops(panel) and panel.standing.text() in spoken(panel.title)
    with answering(pressing(f"{members[0].name} · Success")):
        click(panel.announce)
    app.activate()
    qtbot.waitUntil(panel.turn.heading.hasFocus)
    assert heard().startswith(f"{members[0].name}: Success. ")
    assert all(one.words in heard() for one in panel.turn.buttons.values())
    notices.clear()
    click(panel.turn.leave)
    assert len(notices) == 1 and heard() == spoken(panel.title)


def test_a_players_panel_is_read_whole_and_keeps_its_secrets(app, qtbot):
    campaign, _ = party(app, "impact")
    cards = [face.card for face in start_challenge(app, campaign).rows.faces.values() if face.card.label]
    panel = public_panel_for(BUILT_IN["impact"])
    qtbot.addWidget(panel)
    panel.show_table(public_table(app.workspace, campaign).table)
    panel.show()
    panel.activateWindow()
    settle()
    panel.setFocus()
    assert {(card.place, card.label in heard()) for card in cards} == {("visible", True), ("hidden", False)}


def test_a_players_copy_built_before_the_reader_listens_has_its_clocks_and_cards_on_tab(app, monkeypatch):
    campaign, _ = party(app, "impact")
    start_challenge(app, campaign)
    app.select(None, "")
    before = app.workspace.campaign(campaign)
    after = replace(before, for_players=True, clocks=(TIDE,))
    app.workspace.apply(Change(label="", patches=patches_between(before, after)))
    monkeypatch.setattr(screen_reader, "listening", lambda: False)
    panel = app.select(CAMPAIGN, campaign).panel
    assert panel not in tab_stops(app.window)
    monkeypatch.setattr(screen_reader, "listening", lambda: True)
    stops = list(tab_stops(app.window))
    assert panel in stops
    assert "Tide · 1 of 3" in map(spoken, stops)


def test_advancing_a_clock_says_the_step_that_it_reaches(app, notices):
    campaign, _ = party(app, "loop")
    before = app.workspace.campaign(campaign)
    app.workspace.apply(Change(label="", patches=patches_between(before, replace(before, clocks=(TIDE,)))))
    app.select(CAMPAIGN, campaign)
    click(button(app.window, "Tide · Advance"))
    assert notices[-1] == "Tide · 2 of 3 · Knees"


def test_the_editor_says_its_emphasis_and_its_links(app, notices):
    campaign = roster.create_campaign(app.workspace, "loop", "Summer")
    add_page(app.workspace, campaign, "place", "Tower")
    editor = open_editor(app, add_page(app.workspace, campaign, "note", "Plan"))
    for _ in range(2):
        QTest.keySequence(editor, "Ctrl+B")
    keys(editor, "[[Tow\n")
    assert notices == ["Bold: yes", "Bold: no", "Link to Tower · Place", "Linked to Tower"]
    app.activate()
    press(editor, Qt.Key.Key_Escape)
    assert heard() == "Edit"
    page = app.select(PAGE, app.window.selection.id).page_view
    page.text.view.setFocus()
    settle()
    press(page.text.view, Qt.Key.Key_Tab)
    assert heard() == "Link: Tower"
