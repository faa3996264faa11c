import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton

from core.games.loop.sheet import Kid
from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.roster import roster
from tests.fourth_game import with_sailors
from tests.gui.driver import all_text, answering, button, click, press, settle, type_in
from tests.helpers import add, sheet_of

COMPLETE = "This character is complete."


def create(app, *choices, name=""):
    def fill(dialog):
        type_in(dialog.name, name)
        for words in choices:
            click(button(dialog, words))

    with answering(fill):
        click(app.window.roster.new_button)
    settle()
    return guide(app)


def guide(app):
    return app.window.handlers.guide.page


def made(app):
    return app.window.selection.document


def set_dots(form, path, value):
    dots = form.editor(path).control
    click(dots, dots.centre_of(value).toPoint())


def test_a_newcomer_makes_a_complete_kid_step_by_step(app):
    lake = roster.create_campaign(app.workspace, "loop", "Lake")
    add(app.workspace, "loop", "Malik", Kid(type="jock"), lake)
    app.select(CAMPAIGN, lake)
    page = create(app, "Create")
    assert not app.page.isVisible() and "Jock (Malik)" in all_text(page)
    click(button(page, "Computer Geek"))
    click(page.next_button)

    click(button(page, "11 years old · Luck 4"))
    assert "7 attribute points left" in all_text(page.cards[1])
    for attribute, level in (("tech", 5), ("mind", 4)):
        set_dots(page.cards[1].form, ("attributes", attribute), level)
    click(page.next_button)

    for skill, level in (("program", 3), ("calculate", 3), ("comprehend", 3), ("sneak", 2)):
        set_dots(page.cards[0].form, ("skills", skill), level)
    assert "1 skill point too many · Sneak starts at 1 at most" in all_text(page.cards[0])
    set_dots(page.cards[0].form, ("skills", "sneak"), 1)
    assert [one.done for one in page.steps.buttons] == [True] * 3 + [False] * 5
    for _ in range(5):
        click(page.next_button)
        for card in page.cards:
            assert COMPLETE not in all_text(page)
            click(card.ideas.buttons[0])
    assert page.next_button.words == "Finish as it is"
    type_in(page.name_card.name, "Éloïse")
    app.qtbot.waitUntil(lambda: COMPLETE in all_text(page))
    click(button(page, "Finish creation"))
    assert guide(app) is None and app.page.isVisible() and "Resume the guide" not in all_text(app.page)

    app.restart()
    kid = made(app).sheet
    assert (made(app).name, kid.type, kid.age, kid.luck, kid.in_creation) == ("Éloïse", "geek", 11, 4, False)
    assert (kid.iconic_item, kid.relationships[0].name, len(kid.relationships)) == (
        "Programmable calculator",
        "Malik",
        3,
    )


@pytest.mark.parametrize("game", ["Tales from the Loop", "Brigades", "IMPACT"])
def test_the_guide_is_left_resumed_and_finished_at_random(app, game):
    page = create(app, f"Game · {game}", "Create")
    click(button(page, "This step at random"))
    press(page.title, Qt.Key.Key_Return)
    title, so_far = page.title.text(), made(app)
    press(page.title, Qt.Key.Key_Escape)
    app.restart()
    click(button(app.page, "Resume the guide"))
    page = guide(app)
    assert (page.index, page.title.text(), made(app)) == (1, title, so_far)
    click(button(page, "Draw it all at random"))
    assert COMPLETE in all_text(page)
    for step in page.steps.buttons:
        click(step)
        assert all(
            one.accessibleName() or one.text()
            for one in page.findChildren(QAbstractButton)
            if one.isVisible()
        )
    click(page.next_button)
    assert app.page.isVisible() and "Resume the guide" not in all_text(app.page)


def test_typing_survives_a_change_of_step_and_undoing_the_character_closes_the_guide(app):
    page = create(app, "Game · IMPACT", "Create")
    type_in(page.cards[0].form.editor(("concept",)).control, "<b>Smuggler</b>")
    click(page.next_button)
    assert made(app).sheet.concept == "<b>Smuggler</b>"
    app.shortcut("Ctrl+Z")
    assert made(app).sheet.concept == "" and guide(app)
    app.shortcut("Ctrl+Z")
    assert guide(app) is None and app.page.isVisible()


def test_a_gm_gets_a_ready_character_or_an_npc_with_no_advice(app):
    lake = roster.create_campaign(app.workspace, "loop", "Lake")
    app.select(CAMPAIGN, lake)
    assert create(app, "Random character") is None
    assert made(app).name and made(app).sheet.pride and (made(app).campaign, made(app).npc) == (lake, False)
    assert create(app, "An NPC, with no creation rules", "Create", name="Guard") is None
    assert (made(app).name, made(app).npc) == ("Guard", True)
    assert "points left" not in all_text(app.page) and "Resume the guide" not in all_text(app.page)


def test_a_click_on_a_dot_is_announced_only_after_creation(app):
    kid = add(app.workspace, "loop", "Maja")
    page = app.select(CHARACTER, kid)
    set_dots(page.form, ("skills", "sneak"), 1)
    assert app.toast() == ""
    click(button(page, "Finish creation"))
    set_dots(page.form, ("skills", "sneak"), 4)
    assert app.toast() == "Maja now has 4 in Sneak."
    click(button(app.window, "Undo"))
    assert sheet_of(app.workspace, kid).skills.sneak == 1


@with_sailors
def test_a_fourth_game_gets_a_guide_from_its_description_alone(app):
    page = create(app, "Game · Sailors", "Create")
    assert [one.words for one in page.steps.buttons] == ["Sailor", "Name and portrait"]
    assert page.summary.left.text() == "Ship, Name"
    click(page.cards[0].form.editor(("nerve",)).control.more)
    type_in(page.cards[1].form.editor(("ship",)).control, "Pequod")
    click(page.next_button)
    click(button(page, "Name · At random"))
    assert COMPLETE in all_text(page)
    click(page.next_button)
    assert made(app).name and (made(app).sheet.nerve, made(app).sheet.ship) == (11, "Pequod")
