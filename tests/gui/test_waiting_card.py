"""The log's card of a secret roll shows what waits, and applies it."""

from core.games.loop.sheet import Kid
from core.model.kinds import CAMPAIGN
from core.play.roster import roster
from gui.log.cards import apply_button
from gui.models.log import SUMMARY
from tests.gui.driver import click, pick, real_dice, settle, type_in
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

    assert "down to 2 Luck points" in waiting()
    edit(workspace, ana, ("luck",), 2)
    assert "down to 1 Luck point" in waiting()


def test_an_npcs_roll_shows_as_secret_and_the_next_players_does_not(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Summer")
    ana = add(app.workspace, "loop", "Ana", Kid(), campaign)
    guard = add(app.workspace, "loop", "Guard", Kid(), campaign, npc=True)
    app.select(CAMPAIGN, campaign)
    app.context.roll_asked.emit(start_roll(app.workspace, guard))
    settle()
    header = app.roll.header
    type_in(header.stake, "Listen")
    click(app.roll.main)
    assert header.secret.isChecked() and not header.secret.isEnabled()
    pick(header.roller, ana)
    assert not header.secret.isChecked() and header.secret.isEnabled()


def test_a_log_that_was_scrolled_down_shows_a_new_roll(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Summer")
    ana = add(app.workspace, "loop", "Ana", Kid(), campaign)
    app.select(CAMPAIGN, campaign)
    for _ in range(15):
        take(start_roll(app.workspace, ana), "throw", [1])
    settle()
    bar = app.window.log.view.verticalScrollBar()
    bar.setValue(bar.maximum())
    settle()
    assert bar.value() > 0
    take(start_roll(app.workspace, ana), "throw", [6])
    settle()
    assert bar.value() == 0
