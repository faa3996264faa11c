"""A table edits a game of its own in the real window."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QScrollArea

from core.games.own.starting_points import starting_definition
from core.model.kinds import CHARACTER
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.layouts import tab_stops
from gui.widgets.windows.dialogs import Dialog
from tests.gui import reach
from tests.gui.driver import all_text, answering, button, choose_from, click, press, settle, type_in
from tests.gui.rules_support import apply, control, go_to, open_rules, write
from tests.gui.test_accessible_tree import faults as accessible_faults
from tests.helpers import add
from tests.own_game_support import EVERY_KEY, own_campaign

KEY = Qt.Key
COUNT = ("roll", 0, "dice", 0, "count")


def naming(name):
    def answer(dialog):
        type_in(line := dialog.findChild(QLineEdit), name)
        press(line, KEY.Key_Return)

    return answering(answer)


def outcomes(page):
    return [one.id for one in page.draft.definition.rolls[0].outcomes]


@pytest.fixture
def page(app):
    page = open_rules(app, own_campaign(app.workspace, EVERY_KEY))
    go_to(page, "Test")
    return page


def test_from_a_starting_point_to_a_roll_with_no_formula(app):
    campaign = own_campaign(app.workspace, starting_definition("sixes"))
    hero = add(app.workspace, "own", "Maud", campaign=campaign)
    page = open_rules(app, campaign)
    go_to(page, "The sheet")
    write(page, "Might", "field", 3, "name")
    with naming("Stress"):
        choose_from(control(page, "fields", "state", "new"), "A track, like Stress")
    app.activate()
    assert {"Might", "Stress"} <= {
        str(one.label) for card in page.odds.sheet.cards for one in card.section.fields
    }
    go_to(page, "Test")
    write(page, "5", "roll", 0, "value", 0, "value", "face")
    write(page, "Trouble", "roll", 0, "outcome", 2, "name")
    click(control(page, "roll", 0, "outcome", 2, "details"))
    click(button(page.form, "Add an effect"))
    write(page, "1", "roll", 0, "outcome", 2, "effects", 0, "amount")
    assert str(dict(page.odds.chart.columns)[2]) == "5/9" and str(page.odds.bars.bars[-1].label) == "Trouble"
    apply(app, page)
    rules = app.workspace.games.definition_of(app.workspace.campaign(campaign))
    assert rules.rolls[0].outcomes[2].effects == ("stress += 1",)
    sheet = app.select(CHARACTER, hero)
    click(sheet.form.editor(("own", "vigour", "number")).action)
    assert "Might" in all_text(app.window.rolls.panel) and "Trouble" in all_text(app.window.rolls.panel)


def test_outcomes_move_by_keyboard_and_by_mouse(page):
    press(control(page, "roll", 0, "outcome", 0, "place"), KEY.Key_Down)
    settle()
    grip, first = (control(page, "roll", 0, "outcome", at, "place") for at in (1, 0))
    assert outcomes(page) == ["draw", "win", "loss"] and grip.hasFocus()
    target = grip.mapFromGlobal(first.mapToGlobal(QPoint(5, 5)))
    QTest.mousePress(grip, Qt.MouseButton.LeftButton)
    QTest.mouseMove(grip, target)
    QTest.mouseRelease(grip, Qt.MouseButton.LeftButton, pos=target)
    assert outcomes(page) == ["win", "draw", "loss"]


@pytest.mark.parametrize("path", [COUNT, ("roll", 0, "outcome", 0, "if", "right0")])
def test_a_formula_stays_as_it_is_typed_and_the_last_good_trial_is_marked(page, path):
    line, typed = control(page, *path), "chosen trait + (grit >= 2)"
    line.setFocus()
    line.selectAll()
    for count, letter in enumerate(typed, 1):
        QTest.keyClicks(line, letter)
        commit_typing()
        assert (line.text(), line.cursorPosition(), control(page, *path)) == (typed[:count], count, line)
        assert page.odds.stale.isVisible() == bool(page.draft.faults) and page.odds.bars.bars
    press(line, KEY.Key_Return)
    assert line.text() == "Chosen trait + (Grit ≥ 2)" and page.draft.faults == ()


def test_a_name_is_completed(page):
    line = control(page, *COUNT)
    line.setFocus()
    line.selectAll()
    QTest.keyClicks(line, "1 + stra")
    press(line.offers.popup(), KEY.Key_Return)
    assert (line.text(), page.draft.get(COUNT)) == ("1 + Strain", "1 + stress")


def test_a_roll_is_added_moved_and_removed(app, page):
    with naming("Luck"):
        click(page.parts.add_roll)
    app.activate()
    assert page.title.text() == "The roll “Luck”" and len(page.odds.dice.dice) == 2
    press(control(page, "roll", 2, "place"), KEY.Key_Up)
    assert [one.words for one in page.parts.buttons[2:5]] == ["Test", "Luck", "Fear"]
    click(control(page, "roll", 1, "remove"))
    assert page.title.text() == "The roll “Test”" and not page.draft.is_changed


def test_the_last_keys_typed_in_a_formula_are_in_the_draft(app, page):
    campaign, line = page.draft.holder.id, control(page, *COUNT)
    line.setFocus()
    line.end(False)
    QTest.keyClicks(line, " + ")
    app.restart()
    assert open_rules(app, campaign).draft.get(COUNT) == "trait + bonus + "


def test_every_part_is_within_reach_and_named(app):
    app.restart("fr")
    page, found = open_rules(app, own_campaign(app.workspace, EVERY_KEY)), set()
    roll = {("roll", 0, key, 0) for key in ("option", "dice", "value", "outcome", "flag", "step")}
    page.draft.unfolded = roll | {("section", 0), *(("field", at) for at in (1, 2, 4, 7, 8))}
    for size in ((1024, 640), (1366, 740)):
        app.window.resize(*size)
        for part in page.parts.buttons:
            part.click()
            settle()
            found |= set(reach.faults(app.window))
            found |= set(accessible_faults(app.window) if size[0] > 1024 else ())
        assert app.window.size().toTuple() == size
    assert not found, "\n".join(map(str, found))


def test_tab_stops_once_on_the_preview_and_the_arrows_scroll_it(app):
    page = open_rules(app, own_campaign(app.workspace, starting_definition("sixes")))
    preview = page.odds.sheet
    assert [one for one in tab_stops(page) if preview.isAncestorOf(one)] == [preview]
    preview.setFocus()
    press(preview, KEY.Key_Down)
    assert page.odds.findChild(QScrollArea).verticalScrollBar().value() > 0


def test_what_is_added_to_a_count_is_not_shown_as_added_to_its_face(app):
    page = open_rules(app, own_campaign(app.workspace, starting_definition("sixes")))
    go_to(page, "Test")
    reading = ("roll", 0, "value", 0)
    assert page.form.editors_at((*reading, "value", "plus")) == []
    click(control(page, *reading, "details"))
    write(page, "1", *reading, "value", "plus")
    click(control(page, *reading, "details"))
    assert page.draft.get((*reading, "value")).endswith(">= 6) + 1") and "then add" in all_text(page.form)


def test_a_part_that_is_opened_again_keeps_its_widgets_and_follows_the_draft(app):
    page = open_rules(app, own_campaign(app.workspace, starting_definition("sixes")))
    go_to(page, "Test")
    line = control(page, *COUNT)
    go_to(page, "The sheet")
    write(page, "Woes", "field", 2, "name")
    assert not line.isVisible()
    go_to(page, "Test")
    assert control(page, *COUNT) is line and line.isVisible() and "Woes" in line.text()


def test_a_dialog_that_grows_stays_on_its_screen(app):
    dialog = Dialog(app.window, "Growing")
    dialog.show()
    settle()
    foot = dialog.screen().availableGeometry().bottom()
    dialog.move(0, foot - dialog.frameGeometry().height())
    dialog.body.addSpacing(300)
    dialog.fit()
    settle()
    assert dialog.height() > 300 and dialog.frameGeometry().bottom() <= foot
    dialog.close()


def test_a_helper_s_cost_is_summed_up_without_a_formula_s_dot(app):
    page = open_rules(app, own_campaign(app.workspace, starting_definition("best-die")))
    go_to(page, "Action")
    assert "Strain +1 (Help)" in all_text(page.form)
