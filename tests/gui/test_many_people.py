"""Of many people in a notebook, the likeliest have a tile in a roll, and a search finds the rest."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from core.model.kinds import CAMPAIGN, PAGE
from core.model.markdown.links import link
from core.play.notebook import page_editing, people
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import roster
from gui.actions.running import open_roll
from gui.widgets.editing.tiles import Tile
from tests.core.play.test_people import pick, throw
from tests.gui.driver import answering, click, press, pressing, settle
from tests.helpers import add

FAR = "Éloïse de la Tour, gardienne du phare"


def crowd(app, game, count):
    workspace = app.workspace
    campaign = workspace.campaign(roster.create_campaign(workspace, game, "Lake"))
    names = [*(f"P{number}" for number in range(count - 1)), FAR]
    ids = [page_editing.create_page(workspace, campaign.id, "person", name) for name in names]
    app.select(CAMPAIGN, campaign.id)
    return campaign.id, add(workspace, game, "Maja", campaign=campaign.id), ids


def tiles(app, game, maja):
    open_roll(app.context, game, actor_id=maja)
    settle()
    return app.roll.form.editor(people.ROLL_PATHS[False]).buttons


def places(app):
    return [one.geometry() for one in app.roll.findChildren(Tile) if one.isVisible()]


def test_each_person_of_a_usual_notebook_is_one_click(app):
    _, maja, _ = crowd(app, "impact", 12)
    assert [one.words for one in tiles(app, "impact", maja)] == [*(f"P{at}" for at in range(11)), FAR]


def test_the_people_of_the_open_page_and_of_the_latest_rolls_have_a_tile(app):
    _, maja, ids = crowd(app, "impact", 13)
    rolling = ActiveRoll(app.workspace, "impact", actor_id=maja)
    pick(rolling, index=8)
    throw(rolling)
    page_editing.write_text(app.workspace, ids[11], "gm_text", link(ids[9], "P9"))
    app.select(PAGE, ids[11])
    shown = tiles(app, "impact", maja)
    assert [one.words for one in shown] == ["P0", "P1", "P7", "P9", "P11", "Search…"]
    page_editing.write_text(app.workspace, ids[11], "gm_text", link(ids[8], "P8"))
    assert [one.words for one in shown] == ["P0", "P1", "P7", "P9", "P11", "Search…"]


@pytest.mark.parametrize("game", ["loop", "brigades", "impact"])
def test_a_search_finds_anyone_and_moves_nothing(app, game):
    _, maja, ids = crowd(app, game, 13)
    search, before = tiles(app, game, maja)[-1], places(app)

    def find(dialog):
        QTest.keyClicks(dialog.line, "zz")
        press(dialog.line, Qt.Key.Key_Return)
        assert dialog.isVisible() and dialog.list.count() == 0
        dialog.line.clear()
        QTest.keyClicks(dialog.line, "phare eloise")
        press(dialog.line, Qt.Key.Key_Return)

    with answering(pressing("Cancel")):
        click(search)
    assert not search.isChecked()
    for _ in range(2):
        with answering(find):
            click(search)
        assert (search.words, search.isChecked(), places(app)) == (FAR, True, before)
        rolling = app.roll.rolling
        assert [one.page for one in throw(rolling.successor(maja)).people] == [ids[-1]]
        click(search)
        assert (search.words, search.isChecked(), places(app)) == ("Search…", False, before)
