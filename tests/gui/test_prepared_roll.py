"""The roll beside the table is built while the window is idle."""

from core.model.kinds import CAMPAIGN
from gui.actions.running import open_roll
from gui.app import warming_up
from gui.widgets.editing.tiles import Tile
from tests.gui.driver import settle
from tests.gui.test_warming_up import example_of


def test_a_roll_that_was_prepared_beside_the_table_opens_as_any_other(app):
    character = app.workspace.character(example_of(app, "brigades"))
    app.select(CAMPAIGN, character.campaign)
    last = app.workspace.table(character.campaign).party[-1].id

    def opened():
        open_roll(app.context, "brigades", actor_id=last)
        settle()
        seen = [(one.words, one.geometry()) for one in app.roll.findChildren(Tile) if one.isVisible()]
        app.window.rolls.close()
        return sorted(seen, key=str)

    list(warming_up._prepare_at_table(app.window))
    assert app.window.rolls.panel is None
    prepared = opened()
    app.restart()
    assert prepared and prepared == opened()
