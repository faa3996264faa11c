"""How few clicks and keys a roll takes, and what it says to someone who cannot see it."""

import pytest
from PySide6.QtCore import QAbstractAnimation, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.games import BUILT_IN
from core.model import text
from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.roster import roster
from gui import preferences
from gui.actions.running import open_roll
from gui.style import theme
from gui.table.party import PartyCard
from gui.widgets.layouts import tab_stops
from gui.widgets.windows.hint_line import HintLine
from tests.core.play.test_people import cast
from tests.gui.driver import (
    all_text,
    answering,
    button,
    click,
    press,
    real_dice,
    settle,
    type_in,
)
from tests.gui.sweeps import PANEL_GAMES
from tests.helpers import add, sheet_of

ENTER, TAB = Qt.Key.Key_Return, Qt.Key.Key_Tab
WHO = {"loop": "Zoé", "brigades": "Nadia", "impact": "Ysé", "flood": "Fanny"}


def card_at_the_table(app, game_id):
    roster.add_examples(app.workspace)
    campaign = next(header.id for header in app.workspace.campaigns() if header.game == game_id)
    cards = app.select(CAMPAIGN, campaign).findChildren(PartyCard)
    return next(card for card in cards if card.accessibleName() == WHO[game_id])


def open_on_the_sheet(app, game_id="loop"):
    app.select(CHARACTER, add(app.workspace, game_id, "A"))
    app.shortcut("Ctrl+R")
    app.roll.window().activateWindow()
    settle()
    return app.roll


def keys(sequence):
    QTest.keySequence(QApplication.focusWidget(), QKeySequence(sequence))
    settle()


@pytest.mark.parametrize(
    ("game_id", "most", "choices", "in_the_sum"),
    [
        ("loop", 3, [("trait", "Lead")], ["Heart 4", "Lead 2"]),
        ("brigades", 3, [("skill", "Negotiate")], ["EXP 21", "Negotiate (2d10)"]),
        ("impact", 3, [("empreinte", "Raised")], ["Raised on the water 2"]),
        (
            "loop",
            6,
            [("trait", "Force"), ("item", "The caretaker"), ("helper", "Malik"), ("needed", "2")],
            ["Force 2", "keys 2", "Malik 1"],
        ),
        (
            "brigades",
            6,
            [("base", "CS"), ("skill", "Rouse"), ("tool", "Dented"), ("obstacle", "−12")],
            ["CS 24", "crowd (3d10)", "megaphone 6", "12"],
        ),
        (
            "impact",
            6,
            [("empreinte", "Ten years"), ("marques", "Sees"), ("danger", "NORMAL"), ("chaos", "2")],
            ["contraband 2", "dark 1", "chaos 2"],
        ),
    ],
)
def test_clicks_from_the_table_to_a_result(app, game_id, most, choices, in_the_sum):
    clicked = []

    def count(widget):
        # A control that must be scrolled to would cost one more gesture.
        assert widget.visibleRegion().contains(widget.rect().center())
        clicked.append(widget)
        click(widget)

    count(card_at_the_table(app, game_id).roll_button)
    for key, words in choices:
        offered = app.roll.form.editor((key,)).buttons
        count(next(one for one in offered if one.words.lower().startswith(words.lower())))
    count(app.roll.main)
    assert app.roll.stage.verdict.isVisible() and app.roll.rolling.display().outcome
    assert all(words in app.roll.stage.breakdown.text().replace("\u00a0", " ") for words in in_the_sum)
    assert len(clicked) <= most


def test_tiles_show_values_and_answer_the_arrows(app):
    click(card_at_the_table(app, "loop").roll_button)
    tiles = {tile.words: tile for tile in app.roll.form.editor(("trait",)).buttons}
    assert [tiles[name].worth for name in ("Sneak", "Charm", "Mind")] == ["7 d", "4 d", "3 d"]
    assert [tile for tile in tiles.values() if tile in tab_stops(app.window)] == [tiles["Sneak"]]
    press(tiles["Sneak"], Qt.Key.Key_Down)
    assert (app.roll.rolling.options.trait, tiles["Force"].hasFocus()) == ("force", True)


def test_a_second_click_drops_an_optional_choice(app):
    click(card_at_the_table(app, "brigades").roll_button)
    for expected in ("n1", ""):
        click(button(app.roll, "−5"))
        assert app.roll.rolling.options.obstacle == expected


def test_a_second_tool_is_a_second_click_and_a_size_can_count_twice(app):
    def tools():
        return app.roll.rolling.options.tool, app.roll.rolling.options.second_tool

    click(card_at_the_table(app, "brigades").roll_button)
    own = app.roll.form.editor(("tool",)).buttons[0]
    twice = button(app.roll, "Tools · Twice")
    click(own)
    first = tools()[0]
    assert own.words in first and not twice.isEnabled()
    for clicked, expected in (
        ("+5", (first, "n1")),
        ("+10", (first, "n3")),
        (own.words, ("", "n3")),
        ("Tools · Twice", ("n3", "n3")),
        ("Tools · Twice", ("n3", "")),
    ):
        click(button(app.roll, clicked))
        assert tools() == expected


def test_one_against_holds_the_other_kids_and_the_notebooks_people(app):
    campaign, maja, _ = cast(app.workspace, "loop")
    rival = add(app.workspace, "loop", "Bo", campaign=campaign)
    app.select(CAMPAIGN, campaign)
    open_roll(app.context, "loop", campaign, maja)
    settle()
    against = app.roll.form.editor(("against",)).buttons
    assert [tile.words.split(" ")[0] for tile in against] == ["Bo", "Someone", "Gaston"]
    for index, expected in ((0, (rival, False)), (2, ("", True)), (0, (rival, False))):
        click(against[index])
        assert (app.roll.rolling.options.rival, app.roll.rolling.options.needed > 1) == expected
        assert [tile for tile in against if tile.isChecked()] == [against[index]]


def test_the_d60_of_a_success_is_not_in_the_games_red(app):
    click(card_at_the_table(app, "brigades").roll_button)
    click(app.roll.real_dice)
    with real_dice("1"):
        click(app.roll.main)
    app.roll.stage.tray.tumbling.stop()
    picture = app.roll.stage.tray.grab().toImage()
    seen = {picture.pixelColor(x, picture.height() // 2).name() for x in range(picture.width())}
    assert theme.colours().good in seen and theme.accent(app.roll).name() not in seen


def test_a_step_has_a_key_that_is_shown_and_listed(app):
    def read(dialog):
        assert all(f"Alt+{key.letter}" in all_text(dialog) for key in roll.rolling.rules.step_keys.values())
        dialog.reject()

    roll = open_on_the_sheet(app)
    keys("Alt+I")
    assert roll.rolling.entry is None
    keys("Return")
    keys(button(roll, "Pride").key)
    assert [move.step for move in roll.rolling.roll.moves] == ["throw", "pride"]
    with answering(read):
        app.shortcut("Ctrl+F1")


@pytest.mark.parametrize("language", text.LANGUAGES)
def test_no_step_key_opens_a_menu(app, language):
    app.restart(language)
    menus = {QKeySequence.mnemonic(title.text()).toString() for title in app.window.menuBar().actions()}
    for game in BUILT_IN:
        own = [f"Alt+{key.letter}" for key in game.rolls.step_keys.values()]
        assert len(set(own) - menus) == len(own)


@pytest.mark.parametrize("game_id", PANEL_GAMES)
def test_the_result_takes_the_focus_and_a_key_repeats_it(app, game_id):
    def listen(dialog):
        assert title in dialog.focusWidget().accessibleName()
        press(dialog.focusWidget(), ENTER)

    roll = open_on_the_sheet(app, game_id)
    assert any("%" in stop.accessibleName() for stop in tab_stops(roll))
    assert all(card.key for card in roll.steps.cards)
    keys("Return")
    title, spoken = str(roll.rolling.display().title), QApplication.focusWidget().accessibleName()
    assert spoken.startswith(title) and all(str(face.value) in spoken for face in roll.stage.tray.dice)
    assert all(card.key for card in roll.steps.cards)
    with answering(listen):
        keys("F4")
    press(roll.stage.tray, ENTER)
    assert app.roll is None
    with answering(listen):
        app.shortcut("F4")


def test_plain_dice_are_spoken_and_enter_throws_again(app):
    def throw(dialog):
        for _ in range(2):
            press(dialog.focusWidget(), ENTER)
            assert dialog.focusWidget().accessibleName().startswith("Total: ")
        press(dialog.focusWidget(), Qt.Key.Key_D)
        assert dialog.focusWidget().text() == "d"
        dialog.reject()

    with answering(throw):
        app.shortcut("Ctrl+K")
    assert len(app.window.log.model.entries) == 2


@pytest.mark.parametrize(("setting", "state"), [("on", "Running"), ("off", "Stopped")])
def test_dice_tumble_unless_turned_off_and_the_result_does_not_wait(app, setting, state):
    app.window.handlers.prefer(preferences.TUMBLE, setting)
    roll = open_on_the_sheet(app)
    roll.main.click()
    assert roll.stage.tray.tumbling.state() == QAbstractAnimation.State[state]
    assert roll.stage.verdict.text()
    roll.stage.tray.repaint()
    roll.main.click()
    assert app.window.log.model.entries[0].finished


def test_a_finished_roll_is_corrected_from_the_log_and_again_in_its_window(app):
    def ask_for_two(dialog):
        click(dialog.form.editor(("needed",)).buttons[1])
        click(button(dialog, "Correct"))

    def retype(dialog):
        (line,) = dialog.lines.values()
        assert line.text() == "6 1"
        type_in(line, "6 6\n")

    roll = open_on_the_sheet(app)
    click(roll.form.editor(("modifier",)).control.more)
    click(roll.real_dice)
    with real_dice("6 1"):
        click(roll.main)
    click(roll.main)
    with answering(lambda dialog: click(button(dialog, "Correct…")), ask_for_two):
        app.open_entry(0)
    assert "Failure" in app.roll.stage.verdict.text()
    with answering(retype):
        click(app.roll.correct)
    assert "Success" in app.roll.stage.verdict.text()


def test_enter_in_a_list_starts_the_next_row(app):
    character = add(app.workspace, "brigades", "Nadia")
    click(app.select(CHARACTER, character).form.editor(("tools",)).add)
    for name in ("Rope\n", "Van\n", "\n"):
        type_in(app.window.focusWidget(), name)
        settle()
    assert [tool.name for tool in sheet_of(app.workspace, character).tools] == ["Rope", "Van"]
    first, second = (app.page.form.editor(("tools", index, "name")).control for index in (0, 1))
    type_in(first, "Map\n")
    assert second.hasFocus()


@pytest.mark.parametrize("place", ["sheet", "table", "roll"])
def test_the_hint_of_what_has_the_focus_is_in_sight_and_covers_nothing(app, place):
    card = card_at_the_table(app, "loop")
    if place != "table":
        app.select(CHARACTER, card.character_id)
    if place == "roll":
        app.shortcut("Ctrl+R")
    window = app.roll.window() if app.roll else app.window
    window.activateWindow()
    settle()
    explained = 0
    for _ in range(30):
        press(window.focusWidget(), TAB)
        if hint := (focused := window.focusWidget()).accessibleDescription():
            line = window.findChild(HintLine, options=Qt.FindChildOption.FindChildrenRecursively)
            assert line.isVisible() and hint.splitlines()[0] in line.text()
            assert window.childAt(focused.mapTo(window, focused.rect().center())) is not line
            explained += 1
    assert explained >= 3


def test_enter_starts_the_next_row_past_suggestions_that_were_not_picked(app):
    character = add(app.workspace, "brigades", "Nadia")
    click(app.select(CHARACTER, character).form.editor(("skills",)).add)
    line = app.window.focusWidget()
    type_in(line, "Tenir")
    assert line.completer().popup().isVisible()
    press(line.completer().popup(), ENTER)
    assert [skill.name for skill in sheet_of(app.workspace, character).skills] == ["Tenir"]
    assert app.page.form.editor(("skills", 1, "name")).control.hasFocus()
