"""The panes follow the window's width while a roll is beside the table."""

from core.model.kinds import CAMPAIGN
from core.play.roster import roster
from tests.gui.driver import click, settle


def test_the_log_comes_and_goes_with_the_room(app):
    table = app.select(CAMPAIGN, roster.create_campaign(app.workspace, "impact", "Tides"))
    click(table.quick_button)
    side = app.window.panes.side
    for width, shut in ((1366, True), (1920, False), (1366, True)):
        app.window.resize(width, 740)
        settle()
        assert side.is_shut == shut and table.width() >= 460
    app.window.rolls.close()
    settle()
    assert not side.is_shut


def test_the_panes_grow_with_the_window(app):
    table = app.select(CAMPAIGN, roster.create_campaign(app.workspace, "impact", "Tides"))
    app.window.resize(1366, 740)
    settle()
    click(table.quick_button)
    height = app.window.rolls.panel.height()
    app.window.resize(1366, 840)
    settle()
    assert app.window.panes.height() == app.window.rolls.panel.height() == height + 100
