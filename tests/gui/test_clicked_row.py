"""The row that is clicked is the one that opens, though the list scrolls as it unfolds."""

from core.model.kinds import CAMPAIGN
from core.play.roster import roster
from tests.core.exchange.table_support import write_page
from tests.gui.driver import click
from tests.helpers import add


def test_a_folded_campaign_above_the_open_one(app):
    workspace, tree = app.workspace, app.window.roster.tree
    campaigns = [roster.create_campaign(workspace, "loop", name) for name in "ABC"]
    for campaign in campaigns:
        write_page(workspace, campaign, "The tower")
        for number in range(5):
            add(workspace, "loop", f"Kid {number}", campaign=campaign)
    app.select(CAMPAIGN, campaigns[0])
    for row in (0, 1):
        tree.collapse(tree.model().index(row, 0))
    app.select(CAMPAIGN, campaigns[2])
    click(tree.viewport(), tree.visualRect(tree.model().index(1, 0)).center())
    assert app.window.selection.place == (CAMPAIGN, campaigns[1])
    assert tree.isExpanded(tree.currentIndex())
