"""A table that was kept out of sight, or prepared while idle, shows what a new one would."""

from random import Random

import pytest

from core.model.documents import Clock
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.model.markdown.links import link
from core.play.roster import editing, roster
from gui.app import warming_up
from tests.core.exchange.table_support import write_page
from tests.core.storage.support import spoil
from tests.gui.driver import all_text, settle
from tests.gui.sweeps import PANEL_GAMES
from tests.helpers import add, do


def example(app, game_id):
    roster.add_examples(app.workspace)
    return next(head.id for head in app.workspace.campaigns() if head.game == game_id)


def seen(app):
    settle()
    return sorted(all_text(app.page).splitlines()), sorted(all_text(app.page.clocks).splitlines())


def anew(app, campaign_id, away):
    app.select(CHARACTER, away)
    app.window.tables.drop_if_hidden()
    app.select(CAMPAIGN, campaign_id)
    return seen(app)


@pytest.mark.parametrize("game_id", PANEL_GAMES)
def test_it_catches_up_with_whatever_changed_while_a_sheet_was_shown(app, game_id):
    workspace, dice, campaign_id = app.workspace, Random(game_id), example(app, game_id)
    away = workspace.members(campaign_id)[0].id
    changes = (
        lambda: add(workspace, game_id, f"New {dice.randrange(99)}", campaign=campaign_id),
        lambda: roster.rename(workspace, CHARACTER, away, f"Renamed {dice.randrange(99)}"),
        lambda: roster.rename(workspace, CAMPAIGN, campaign_id, f"Story {dice.randrange(99)}"),
        lambda: editing.put_clock(workspace, campaign_id, Clock("c", f"Dusk {dice.randrange(99)}", 6)),
        lambda: do(workspace, "new_scene", campaign_id),
    )
    table = app.select(CAMPAIGN, campaign_id)
    for _ in range(2):
        app.select(CHARACTER, away)
        assert not table.clocks.isVisible()
        for change in dice.choices(changes, k=4):
            change()
        workspace.undo()
        assert app.select(CAMPAIGN, campaign_id) is table and table.clocks.isVisible()
        assert seen(app) == anew(app, campaign_id, away)
        table = app.page


def test_the_campaign_that_changed_last_is_prepared_out_of_sight(app):
    campaign_id = example(app, "impact")
    roster.rename(app.workspace, CAMPAIGN, campaign_id, "Tonight")
    away = add(app.workspace, "loop", "Maja")
    sheet = app.select(CHARACTER, away)
    app.window.tables.drop_if_hidden()
    list(warming_up.prepare(app.window))
    table = app.window.tables.table
    assert (app.page, table.isVisible(), table.clocks.isVisible()) == (sheet, False, False)
    assert app.select(CAMPAIGN, campaign_id) is table
    assert seen(app) == anew(app, campaign_id, away)


def test_one_whose_campaign_can_no_longer_be_read_is_not_shown(app):
    campaign_id = example(app, "loop")
    app.select(CAMPAIGN, campaign_id)
    app.select(CHARACTER, add(app.workspace, "loop", "Maja"))
    spoil(app.workspace, campaign_id, "campaigns")
    assert "This cannot be opened" in all_text(app.select(CAMPAIGN, campaign_id))


def test_a_page_starts_at_its_top_and_keeps_its_place_behind_a_sheet(app):
    workspace, campaign_id = app.workspace, example(app, "brigades")
    away, *_ = (add(workspace, "brigades", f"Docker {n}", campaign=campaign_id) for n in range(30))
    quay, mill = (write_page(workspace, campaign_id, name, text="Rain.\n\n" * 60) for name in "AB")
    view = app.select(PAGE, quay).page_view
    bar = view.parentWidget().parentWidget().verticalScrollBar()

    def top_after(*places):
        bar.setValue(100)
        for place in places:
            app.select(*place)
        settle()
        assert view.visibleRegion().boundingRect().height() > 300
        return view.y()

    assert top_after((CHARACTER, away), (PAGE, quay)) == -100
    assert top_after((CAMPAIGN, campaign_id), (PAGE, quay)) == 0
    assert top_after((PAGE, mill)) == 0


def test_the_open_page_is_in_sight_in_the_tree_after_a_restart(app):
    campaign_id = example(app, "loop")
    *_, page_id = (write_page(app.workspace, campaign_id, f"Page {n}", text="Rain.") for n in range(40))
    app.select(PAGE, page_id)
    app.restart()
    settle()
    tree = app.window.roster.tree
    assert tree.currentIndex().data() == "Page 39"
    assert tree.viewport().rect().contains(tree.visualRect(tree.currentIndex()))


def test_a_page_left_in_editing_follows_a_rename(app):
    campaign_id = example(app, "loop")
    kid = add(app.workspace, "loop", "Maja", campaign=campaign_id)
    page_id = write_page(app.workspace, campaign_id, "The tower", text=f"Ask {link(kid, 'Maja')}")
    view = app.select(PAGE, page_id).page_view
    view.set_editing(True)
    app.select(CHARACTER, kid)
    for change, name in (
        (lambda: roster.rename(app.workspace, CHARACTER, kid, "Majken"), "Majken"),
        (app.workspace.undo, "Maja"),
    ):
        change()
        app.select(PAGE, page_id)
        assert view.editing and view.text.editor.toPlainText() == f"Ask {name}"
        app.select(CHARACTER, kid)
