import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from core.games import BUILT_IN
from core.games.loop.sheet import Attributes, Kid, Skills
from core.model.kinds import CHARACTER
from core.storage.library import LogScope
from gui.models.log import SUMMARY
from tests.fourth_game import with_sailors
from tests.gui.driver import (
    all_text,
    answering,
    button,
    choose,
    click,
    pick,
    press,
    pressing,
    real_dice,
    settle,
    type_in,
)
from tests.helpers import add, sheet_of

ENTER, TAB = Qt.Key.Key_Return, Qt.Key.Key_Tab


@pytest.fixture
def kid(app):
    character = add(
        app.workspace, "loop", "Éloïse", Kid(attributes=Attributes(tech=2), skills=Skills(program=1))
    )
    app.select(CHARACTER, character)
    return character


def open_program(app):
    click(app.page.form.editor(("skills", "program")).action)
    return app.roll


def log(app):
    return app.window.log.model.entries


def test_a_newcomer_makes_a_kid_rolls_pushes_quits_and_finds_it_all(app):
    def create(dialog):
        type_in(dialog.name, "Zoé")
        press(dialog.name, ENTER)

    with answering(create):
        click(button(app.page, "New character"))
    click(button(app.window, "Go to the sheet"))
    dots = app.page.form.editor(("attributes", "tech")).control
    click(dots, dots.centre_of(3).toPoint())
    roll = open_program(app)
    click(roll.real_dice)
    with real_dice("1 2 3"):
        click(roll.main)
    assert roll.stage.verdict.text() == "Failure, for now"
    assert "42.1%" in button(roll, "Push").toolTip()
    click(button(roll, "Push"))
    with real_dice(tally="2"):
        choose("Scared")
    assert "1 to spare" in roll.stage.detail.text()
    assert "only once" in button(roll, "Push").toolTip()

    app.restart()
    assert app.page.name.text() == "Zoé"
    assert button(app.page, "Conditions · Scared").isChecked()
    told = app.window.log.model.index(0).data(Qt.ItemDataRole.AccessibleTextRole)
    assert all(
        words in told
        for words in ("d6 [1 2 3]", "Pushed: d6 [6 6 ?]", "Success", "Zoé is now scared", "real dice")
    )
    assert log(app)[0].finished


def test_a_plain_roll_is_a_click_and_enter(app, kid):
    roll = open_program(app)
    press(roll.window().focusWidget(), ENTER)
    assert len(log(app)[0].roll.faces("d6")) == 3
    press(roll.window().focusWidget(), ENTER)
    assert app.roll is None
    assert log(app)[0].finished


def test_create_and_roll_by_keyboard_alone(app):
    def create(dialog):
        QTest.keyClicks(dialog.focusWidget(), "Kim")
        press(dialog.focusWidget(), ENTER)

    def tab_to(name):
        for _ in range(80):
            press(app.window.focusWidget() or app.window, TAB)
            if app.window.focusWidget().accessibleName().startswith(name):
                return app.window.focusWidget()
        raise AssertionError(name)

    with answering(create):
        app.shortcut("Ctrl+N")
    app.activate()
    # To the guide's second step, and from there to the sheet.
    press(app.window.focusWidget(), ENTER)
    press(tab_to("Body"), Qt.Key.Key_Right)
    press(app.window.focusWidget(), Qt.Key.Key_Escape)
    press(tab_to("Force"), Qt.Key.Key_3)
    press(tab_to("Roll Force"), Qt.Key.Key_Space)
    press(app.roll.window().focusWidget(), ENTER)
    assert (log(app)[0].who, len(log(app)[0].roll.faces("d6"))) == ("Kim", 5)


def test_breakdown_and_odds_follow_the_options(app, kid):
    roll = open_program(app)
    click(roll.form.editor(("modifier",)).control.more)
    pick(roll.form.editor(("helper",)), "someone-else")
    type_in(roll.form.editor(("helper_name",)).control, "Lou")
    click(button(roll, "Successes · 2"))
    assert "help from Lou" in roll.stage.breakdown.text()
    assert (roll.stage.total.text(), len(roll.stage.tray.dice)) == ("5 dice", 5)
    # 1 − (5/6)^5 − 5 × (1/6) × (5/6)^4
    assert "On the first throw 19.6%" in all_text(roll.odds)


def test_a_wrong_face_is_refused_and_changes_nothing(app, kid):
    def mistype(dialog):
        type_in(dialog.lines[0][1], "1 2 7")
        click(button(dialog, "OK"))
        assert dialog.error.text() == "A d6 cannot show 7."
        click(button(dialog, "Cancel"))

    click(open_program(app).real_dice)
    with answering(mistype):
        click(app.roll.main)
    assert log(app) == []


def test_becoming_broken_is_warned_of(app):
    worn = add(app.workspace, "loop", "A", Kid(conditions=("upset", "scared", "exhausted", "injured")))
    app.select(CHARACTER, worn)
    click(open_program(app).real_dice)
    with real_dice("1"):
        click(app.roll.main)
    with answering(pressing("Cancel")):
        click(button(app.roll, "Push"))
    assert not sheet_of(app.workspace, worn).broken


def test_closing_applies_the_consequence_chosen_and_copy_gives_the_result(app, kid):
    roll = open_program(app)
    click(roll.form.editor(("threat",)).control)
    type_in(roll.header.stake, "Stop the robot")
    click(roll.real_dice)
    with real_dice(tally="0"):
        click(roll.main)
    pick(roll.consequences.editor(("condition", "choice")), "injured")
    click(roll.copy_button)
    assert QApplication.clipboard().text().startswith("Éloïse · Program\nStop the robot\n")
    roll.window().close()
    settle()
    assert sheet_of(app.workspace, kid).conditions == ("injured",)


def test_undoing_under_an_open_roll(app, kid):
    click(open_program(app).main)
    app.context.undo()
    assert "no longer counts" in all_text(app.roll)
    assert not app.roll.steps.isVisible()
    for _ in range(2):
        app.context.undo()
    assert app.roll is None


def test_a_brigades_roll_stopped_after_the_d10s_is_resumed_after_a_restart(app):
    character = add(app.workspace, "brigades", "Nadia")
    page = app.select(CHARACTER, character)
    type_in(page.form.editor(("bases", "exp")).control.spin, "20")
    click(page.form.editor(("skills",)).add)
    type_in(page.form.editor(("skills", 0, "name")).control, "Haranguer")
    click(button(page, "1d10"))
    click(app.roll.real_dice)
    with real_dice("0"):
        click(app.roll.steps.cards[0])
    assert app.roll.stage.total.text() == "Threshold 30"

    app.restart()
    with answering(pressing("Resume")):
        app.open_entry(0)
    with real_dice("1"):
        click(next(card for card in app.roll.steps.cards if card.step.id == "fatigue"))
    with real_dice("10"):
        click(app.roll.main)
    assert (app.roll.rolling.display().outcome, app.roll.stage.scale.scale.mark) == ("major", 10)
    click(app.roll.main)
    assert (sheet_of(app.workspace, character).fatigue, sheet_of(app.workspace, character).liberte) == (12, 1)


def test_an_impact_roll_wounds_and_gives_a_spark(app):
    character = add(app.workspace, "impact", "Ysé")
    click(app.select(CHARACTER, character).roll_button)
    pick(app.roll.form.editor(("danger",)), "low")
    click(button(app.roll, "Chaos (DT) · 2"))
    click(app.roll.real_dice)
    with real_dice("5", "7 8"):
        click(app.roll.main)
    click(app.roll.main)
    app.restart()
    hurt = sheet_of(app.workspace, character)
    assert (len(hurt.serious), hurt.sparks) == (1, 1)
    click(app.page.roll_button)
    assert [face.sides for face in app.roll.stage.tray.dice] == [6, 10, 8, 8]


@with_sailors
def test_a_fourth_game_is_edited_rolled_and_stored_with_no_change_to_the_window(app):

    def create(dialog):
        click(button(dialog, "Game · Sailors"))
        click(button(dialog, "Skip the guide"))

    with answering(create):
        click(app.window.roster.new_button)
    type_in(app.page.form.editor(("ship",)).control, "Pequod")
    click(button(app.page, "d20"))
    click(app.roll.form.editor(("storm",)).control)
    assert "Afloat 25.0%" in all_text(app.roll)
    click(app.roll.real_dice)
    with real_dice("6"):
        click(app.roll.main)
    app.restart()
    sailor = app.window.selection.document.sheet
    assert (sailor.ship, sailor.nerve) == ("Pequod", 9)
    assert "Overboard" in str(app.window.log.model.index(0).data(SUMMARY).verdict)


def test_plain_dice_and_a_quick_roll_need_no_sheet(app):
    def throw(dialog):
        type_in(dialog.formula, "2d6+1")
        assert dialog.range.text() == "From 3 to 13, 8.0 on average."
        click(dialog.real_dice)
        press(dialog.formula, ENTER)
        assert dialog.stage.verdict.text() == "Total: 12"
        click(button(dialog, "Close"))

    with real_dice("5 6", after=[throw]):
        app.shortcut("Ctrl+K")
    for game_id in BUILT_IN.ids:
        app.window.handlers.quick_roll(game_id)
        settle()
        click(app.roll.main)
        assert app.roll.rolling.display().outcome
    app.restart()
    assert [entry.game for entry in app.workspace.log(LogScope())] == [*reversed(BUILT_IN.ids), ""]


def test_the_options_grow_with_the_rows_that_appear(app):
    app.select(CHARACTER, add(app.workspace, "impact", "Ysé"))
    click(app.page.roll_button)
    click(button(app.roll, "Chaos by factors"))
    settle()
    factors = app.roll.form.editor(("factors",))
    assert len(factors.buttons) == 8
    assert all(chip.visibleRegion().boundingRect() == chip.rect() for chip in factors.buttons)


def test_the_dialog_keeps_nothing_of_the_roll_before(app, kid):
    click(open_program(app).main)
    type_in(app.roll.header.stake, "The door")
    click(app.roll.copy_button)
    click(app.roll.main)
    assert app.roll is None
    click(app.page.form.editor(("skills", "sneak")).action)
    assert (app.roll.rolling.entry, app.roll.header.stake.text(), app.toast()) == (None, "", "")
    assert app.roll.form.board.isEnabled() and app.roll.form.editor(("trait",)).field.value == "sneak"
    assert log(app)[0].stake == "The door"


def test_warming_up_shows_and_stores_nothing(app, kid):
    app.session.warm_up()
    app.qtbot.waitUntil(lambda: bool(app.window.findChildren(QDialog)))
    assert (app.roll, app.window.findChild(QDialog).isVisible(), log(app)) == (None, False, [])
    assert open_program(app).stage.total.text() == "3 dice"


def test_an_open_roll_goes_on_in_larger_text(app, kid):
    click(open_program(app).main)
    app.window.handlers.prefer("view/text_size", "115")
    settle()
    assert not log(app)[0].finished
    assert app.roll.isVisible() and app.roll.rolling.entry.id == log(app)[0].id
