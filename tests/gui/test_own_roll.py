"""A table's own game is rolled in the same panel as the others."""

from msgspec.structs import replace

from core.games.own.sample import sample_sheet
from core.games.own.starting_points import starting_definition
from core.model.definition import EventDefinition
from core.model.kinds import CHARACTER
from core.play.roster import roster
from core.play.rulebooks import apply_rules
from gui.actions.running import run_action
from gui.form.editors import DiceBadge
from tests.gui.driver import all_text, answering, button, click, real_dice, settle
from tests.helpers import add


def open_from_a_badge(app, point):
    workspace = app.workspace
    campaign = roster.create_campaign(workspace, "own", "Ours")
    apply_rules(workspace, workspace.campaign(campaign), starting_definition(point))
    sheet = sample_sheet(workspace.game_of(workspace.campaign(campaign)))
    app.select(CHARACTER, add(workspace, "own", "Ada", sheet, campaign))
    settle()
    click(next(one for one in app.page.findChildren(DiceBadge) if one.isVisible()))
    app.roll.real_dice.setChecked(True)
    return app.roll


def test_an_outcome_that_calls_for_a_roll_opens_it(app):
    panel = open_from_a_badge(app, "best-die")
    with real_dice(" ".join("1" * len(panel.stage.tray.dice))):
        click(panel.main)
    assert "Then roll" in all_text(panel)
    click(panel.main)
    assert (app.roll.rolling.options.roll, app.roll.rolling.entry) == ("resist", None)


def test_fudge_dice_show_their_values(app):
    panel = open_from_a_badge(app, "plus-minus")
    with real_dice("- 0 +1 +"):
        click(panel.main)
    shown = [(face.words, face.lit) for face in panel.stage.tray.dice]
    assert shown == [("−1", True), ("0", True), ("+1", True), ("+1", True)]


def test_an_event_opens_its_roll_for_each_character(app):
    workspace = app.workspace
    campaign = roster.create_campaign(workspace, "own", "Ours")
    events = (EventDefinition(id="ambush", effects=("roll(resist)",)),)
    rules = replace(starting_definition("best-die"), events=events)
    apply_rules(workspace, workspace.campaign(campaign), rules)
    party = [roster.create_character(workspace, "own", name, campaign) for name in ("Ada", "Bo")]
    with answering(lambda dialog: click(button(dialog, "Apply"))):
        assert run_action(app.context, app.window, "own", "+ambush", campaign)
    for one in party:
        settle()
        rolling = app.roll.rolling
        assert (rolling.actor_id, rolling.options.roll, rolling.entry) == (one, "resist", None)
        click(app.roll.main)
        click(app.roll.main)
    assert app.window.rolls.panel is None
