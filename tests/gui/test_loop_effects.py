from core.games.loop.sheet import Attributes, KeptDice, Kid
from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.roster import roster
from tests.gui.driver import all_text, answering, button, click, pressing, real_dice, settle, type_in
from tests.helpers import add, sheet_of, start_roll, take


def test_questions_and_effects_are_picked_in_the_roll(app):
    kid = add(app.workspace, "loop", "Ana", Kid(attributes=Attributes(mind=3)))
    app.select(CHARACTER, kid)
    click(app.page.form.editor(("skills", "investigate")).action)
    click(app.roll.real_dice)
    with real_dice("6 6 1"):
        click(app.roll.main)
    questions, effects = (app.roll.consequences.editor((key, "picks")) for key in ("questions", "effects"))
    for index in (0, 3, 5):
        click(questions.buttons[index])
    click(effects.buttons[0])
    assert [index for index, tile in enumerate(questions.buttons) if tile.isChecked()] == [3, 5]
    click(effects.buttons[0])
    type_in(app.roll.consequences.editor(("kept", "words")).control, "The hatch")
    click(app.roll.main)
    assert sheet_of(app.workspace, kid).kept_dice == (KeptDice("The hatch", 1),)
    assert "Kept dice".upper() in all_text(app.page).upper()


def test_a_contest_and_the_lead_pool_at_the_table_and_on_the_players_screen(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Summer")
    ana, bo = (add(app.workspace, "loop", name, Kid(), campaign) for name in ("Ana", "Bo"))
    for options in ({"trait": "lead"}, {"trait": "force", "rival": bo}):
        roll = start_roll(app.workspace, ana, **options)
        take(roll, "throw", [6])
        roll.finish()
    app.select(CAMPAIGN, campaign)
    click(button(app.page.panel, "Bo · Roll"))
    click(button(app.roll, "Lead pool · 1"))
    click(app.roll.real_dice)
    with real_dice("6 2"):
        click(app.roll.main)
    click(app.roll.main)
    with answering(pressing("Apply")):
        click(button(app.page.panel, "Bo · Buy a success…"))
    app.shortcut("F5")
    settle()
    public = all_text(app.window.players_screen)
    assert "Bo wins" in public and "1 die of 2" in public
    click(button(app.page.panel, "Ana · Push…"))
    assert app.roll.rolling.entry.id == roll.entry.id
    assert button(app.roll, "Pride").isEnabled()
