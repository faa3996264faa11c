"""The log's card of a secret roll shows what waits, and applies it."""

from core.games.loop.sheet import Kid
from core.model.kinds import CAMPAIGN
from core.play.roster import roster
from gui.log.cards import apply_button
from gui.models.log import SUMMARY
from tests.gui.driver import click, real_dice, settle
from tests.helpers import add, edit, sheet_of, start_roll, take


def test_one_click_on_the_card_applies_what_waits(app):
    workspace = app.workspace
    campaign = roster.create_campaign(workspace, "loop", "Summer")
    ana = add(workspace, "loop", "Ana", Kid(), campaign)
    app.select(CAMPAIGN, campaign)
    app.context.roll_asked.emit(start_roll(workspace, ana, trait="body", threat=True))
    settle()
    click(app.roll.header.secret)
    click(app.roll.real_dice)
    with real_dice("1"):
        click(app.roll.main)
    click(app.roll.main)
    assert "waits in the log" in app.toast() and sheet_of(workspace, ana).conditions == ()
    log = app.window.log
    click(log.view.viewport(), apply_button(log.cards.card_area(log.model.index(0))).center().toPoint())
    assert sheet_of(workspace, ana).conditions == ("upset",)
    app.context.undo()
    assert sheet_of(workspace, ana).conditions == () and log.model.entries[0].waiting


def test_a_waiting_card_follows_the_sheet(app):
    workspace = app.workspace
    campaign = roster.create_campaign(workspace, "loop", "Summer")
    ana = add(workspace, "loop", "Ana", Kid(), campaign)
    rolling = start_roll(workspace, ana, trait="body")
    rolling.set_stake("", True)
    take(rolling, "throw", [1])
    take(rolling, "luck", [6])
    rolling.finish()
    app.select(CAMPAIGN, campaign)

    def waiting():
        return " ".join(map(str, app.window.log.model.index(0).data(SUMMARY).waiting))

    assert "3 → 2" in waiting()
    edit(workspace, ana, ("luck",), 2)
    assert "2 → 1" in waiting()
