"""The Loop's panels serve any game of its family."""

from core.games.loop.sheet import Attributes, Kid
from core.model.kinds import CAMPAIGN
from core.play.roster import roster
from core.public.table import public_table
from gui.games.panels import public_panel_for
from gui.widgets.labels import Label
from tests.gui.driver import all_text, button, click, real_dice
from tests.helpers import add, do
from tests.loop_variants import FAMILY, with_family


def trouble_at(workspace, game, **answers):
    campaign = roster.create_campaign(workspace, game, "Camp")
    for name in ("Ana", "Ben"):
        add(workspace, game, name, Kid(attributes=Attributes(body=2)), campaign)
    do(workspace, "trouble_start", campaign, **answers)
    return campaign


@with_family
def test_a_variants_trouble_is_played_from_the_gms_panel(app):
    campaign = trouble_at(app.workspace, "scouts")
    app.select(CAMPAIGN, campaign)
    assert "2 Scouts have yet to roll." in all_text(app.page.panel)
    click(button(app.page.panel, "Ana · Roll"))
    click(app.roll.real_dice)
    with real_dice("5 4"):
        click(app.roll.main)
    click(app.roll.main)
    assert "1 of 6" in all_text(app.page.panel)
    panel = public_panel_for(FAMILY["scouts"])
    panel.show_table(public_table(app.workspace, campaign).table)
    assert "1 Scout has yet to roll." in all_text(panel.build(1), hidden_too=True)


def test_a_troubles_score_stands_apart_from_its_title(qtbot, workspace):
    campaign = trouble_at(workspace, "loop", words="Shut the valve")
    panel = public_panel_for(workspace.games["loop"])
    qtbot.addWidget(panel)
    panel.show_table(public_table(workspace, campaign).table)
    panel.resize(420, 500)
    panel.show()
    title, score = (
        next(label for label in panel.findChildren(Label) if words in label.text())
        for words in ("Shut the valve", "0 of 4")
    )
    assert score.x() - title.geometry().right() >= 3 * title.fontMetrics().horizontalAdvance(" ")
