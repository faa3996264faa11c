"""In the window: a forgotten item, a clock's side, a newcomer, and what the players' panel shows."""

from core.games import BUILT_IN
from core.games.loop.sheet import Attributes, Item, Kid
from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.roster import creation, roster
from core.public.table import public_table
from gui.games.loop.public_panel import PublicPanel
from gui.table.clock_dialog import ClockDialog
from tests.gui.driver import all_text, answering, button, click, pick, real_dice, type_in
from tests.helpers import add, do, start_roll, take

KID = Kid(attributes=Attributes(body=2), items=(Item("Rope", 2),))


def test_a_forgotten_item_is_added_to_a_roll_against_a_trouble(app):
    def add_the_rope(dialog):
        pick(dialog.form.editor(("item",)), "1:Rope")
        assert dialog.pool.text().endswith("4 dice")
        (line,) = dialog.lines.values()
        type_in(line, "1 2 6 6\n")

    campaign = roster.create_campaign(app.workspace, "loop", "Summer")
    add(app.workspace, "loop", "Ana", KID, campaign)
    do(app.workspace, "trouble_start", campaign)
    app.select(CAMPAIGN, campaign)
    click(button(app.page.panel, "Ana · Roll"))
    click(app.roll.real_dice)
    with real_dice("1 2"):
        click(app.roll.main)
    with answering(add_the_rope):
        click(app.roll.correct)
    click(app.roll.main)
    assert app.workspace.campaign(campaign).state.trouble.rolled == 2


def test_a_brigades_clock_is_given_its_side(app):
    def give_it_to_the_brigade(dialog):
        side = dialog.form.editor(("side",))
        assert side.field.value == "opposition"
        pick(side, "players")
        click(button(dialog, "OK"))

    campaign = roster.create_campaign(app.workspace, "brigades", "Docks")
    with answering(give_it_to_the_brigade):
        ClockDialog(app.context, app.window, campaign, None).run()
    assert app.workspace.campaign(campaign).clocks[0].side == "players"


def test_the_first_kid_is_asked_about_a_newcomer_until_they_decline(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Summer")
    ana, ben = (creation.create_random(app.workspace, "loop", name, campaign) for name in ("Ana", "Ben"))
    assert "nothing yet of" not in all_text(app.select(CHARACTER, ben))
    assert "nothing yet of Ben" in all_text(app.select(CHARACTER, ana))
    click(button(app.page, "No, thanks"))
    app.select(CHARACTER, ben)
    assert "nothing yet of" not in all_text(app.select(CHARACTER, ana))
    app.select(CHARACTER, creation.create_random(app.workspace, "loop", "Cyd", campaign))
    click(button(app.select(CHARACTER, ana), "Answer…"))
    assert "YOU AND CYD" in all_text(app.window).upper()


def test_the_players_panel_empties_when_the_trouble_ends(qtbot, workspace):
    campaign = roster.create_campaign(workspace, "loop", "Summer")
    ana = add(workspace, "loop", "Ana", KID, campaign)
    do(workspace, "trouble_start", campaign)
    rolling = start_roll(workspace, ana, trait="lead", use="inspire")
    take(rolling, "throw", [6])
    rolling.finish()
    panel = PublicPanel(BUILT_IN["loop"])
    qtbot.addWidget(panel)
    panel.show_table(public_table(workspace, campaign).table)
    assert panel.in_play and "Lead pool · Ana" in all_text(panel.build(1), hidden_too=True)
    do(workspace, "trouble_end", campaign)
    panel.show_table(public_table(workspace, campaign).table)
    assert not panel.in_play
