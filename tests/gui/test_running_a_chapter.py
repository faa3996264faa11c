"""From the roster to a chapter and the players' screen, and what a player's copy leaves out."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from core.games import BUILT_IN
from core.games.brigades.state import Avatar, BrigadesState, Hub, WeakPoint
from core.model.changes import Change, patches_between
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.play.log import remembering
from core.play.roster import editing, roster
from core.play.search import excerpt_of
from core.play.table import showing
from core.public.recap import recap_for_chat, written_recap
from core.storage.library import LogScope
from gui.actions.running import open_roll
from gui.games.impact.cards import CardFace
from gui.models.roster import ID
from tests.gui.driver import LEFT, all_text, button, click, settle
from tests.gui.notebook_support import add_page
from tests.gui.sweeps import PANEL_GAMES
from tests.gui.test_notebook import section, story
from tests.helpers import add, do


def change_campaign(workspace, campaign_id, **fields):
    before = workspace.campaign(campaign_id)
    workspace.apply(Change("", patches_between(before, replace(before, **fields))))
    settle()


def test_the_row_that_is_clicked_is_the_one_opened_and_highlighted(app):
    ids = story(app.workspace)
    rows = [(CHARACTER, add(app.workspace, "loop", name, campaign=ids["campaign"])) for name in "ABCDEF" * 4]
    app.select(*rows[0])
    tree = app.window.roster.tree
    for place in (rows[2], rows[23], (PAGE, ids["Badge"]), rows[5], (CAMPAIGN, ids["campaign"])):
        index = tree.model().locate(place[1])
        tree.scrollTo(index, tree.ScrollHint.PositionAtBottom)
        point = tree.visualRect(index).center()
        QTest.mousePress(tree.viewport(), LEFT, pos=point)
        QTest.mouseMove(tree.viewport(), point + QPoint(1, 0))
        QTest.mouseRelease(tree.viewport(), LEFT, pos=point)
        settle()
        assert app.window.selection.place == place
        assert [one.data(ID) for one in tree.selectedIndexes()] == [place[1]]
        assert tree.indexAt(point).data(ID) == place[1]


def test_the_chapter_in_play_is_unfolded_and_lists_its_pages(app):
    ids = story(app.workspace)
    app.select(CAMPAIGN, roster.create_campaign(app.workspace, "loop", "Other"))
    app.select(CAMPAIGN, ids["campaign"])
    assert section(app).tree.isExpanded(section(app).model.locate(ids["Birds"]))
    assert "Prepare a chapter" not in all_text(app.page)
    view = app.select(PAGE, ids["Birds"]).page_view
    assert not view.editing
    assert all(words in all_text(view) for words in ("Tower", "Give Badge", "Roll against Thelin"))


@pytest.mark.parametrize("game", PANEL_GAMES)
def test_a_scenes_title_is_read_whole_and_the_buttons_keep_to_one_line(app, game):
    app.restart("fr")
    campaign = roster.create_campaign(app.workspace, game, "Summer")
    remembering.set_titles(app.workspace, campaign, 1, 1, "", "Un inconnu à l’arrêt de car, sous la pluie")
    page = app.select(CAMPAIGN, campaign)
    assert page.header.time.width() >= page.header.time.sizeHint().width()
    assert page.quick_button.y() < page.header.title.geometry().bottom()


def test_the_players_screen_shows_the_hub_and_no_avatar(app):
    campaign = roster.create_campaign(app.workspace, "brigades", "Docks")
    app.select(CAMPAIGN, campaign)
    app.window.handlers.show_players_screen()
    assert "Hub" not in all_text(app.window.players_screen)
    state = BrigadesState("brawl", Hub("Canteen", 6, 4, 8, 12), (Avatar("Valmont"),), (WeakPoint("Vain"),))
    change_campaign(app.workspace, campaign, state=state)
    shown = " ".join(all_text(app.window.players_screen).split())
    assert "Hub: Canteen CE 6 · CC 4 · CS 8 · CR 12" in shown and "Vain" in shown and "Valmont" not in shown


def test_a_players_copy_shows_the_clocks_and_the_challenge_and_moves_neither(app):
    campaign = roster.create_campaign(app.workspace, "impact", "Town")
    add(app.workspace, "impact", "Maja", campaign=campaign)
    editing.put_clock(app.workspace, campaign, replace(editing.new_clock(), secret=False, steps_text="Rain"))
    do(app.workspace, "challenge_new", campaign, name="Duel")
    page = app.select(CAMPAIGN, campaign)

    def controls():
        click(button(page, "More for Maja"))
        found = [one for one in page.main.details.notes.findChildren(QAbstractButton) if one.isVisible()]
        click(page.main.close_button)
        reading = (page.clocks.rows[0].steps_button, *page.panel.findChildren(CardFace))
        shown = (one for part in (page.panel, page.clocks) for one in part.findChildren(QAbstractButton))
        return [*found, *(one for one in shown if one.isVisible() and one not in reading)]

    change_campaign(app.workspace, campaign, for_players=True)
    assert "Duel" in all_text(page.panel) and not controls() and not page.clocks.rows[0].pie.isEnabled()
    change_campaign(app.workspace, campaign, for_players=False)
    assert {"Advance", "Absent"} <= {getattr(one, "words", "") or one.accessibleName() for one in controls()}


def test_pages_shown_one_after_another_make_one_sentence_of_the_recap(workspace):
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    for category, name in (("place", "Pier"), ("person", "Ana"), ("clue", "Key"), ("place", "Mill")):
        showing.reveal(workspace, add_page(workspace, campaign, category, name))
    told = recap_for_chat(workspace, written_recap(workspace, LogScope(campaign), 1))
    assert (
        "The group discovers “Pier”, and meets Ana. A clue comes to light: “Key”. The group discovers “Mill”."
    ) in told


def test_a_page_opens_in_sight_before_a_challenge_which_a_move_brings_back(app):
    ids = story(app.workspace, "impact")
    party = [add(app.workspace, "impact", name, campaign=ids["campaign"]) for name in "ABCDEFGH"]
    do(app.workspace, "challenge_new", ids["campaign"], name="Duel")
    app.select(CAMPAIGN, ids["campaign"])
    page = app.select(PAGE, ids["Tower"])
    settle()
    assert page.page_view.gm_text.visibleRegion().boundingRect() == page.page_view.gm_text.rect()
    open_roll(app.context, "impact", actor_id=party[0])
    settle()
    assert page.page_view.isVisible()
    app.window.rolls.close()
    do(app.workspace, "challenge_announce", ids["campaign"], outcome="success")
    settle()
    assert page.panel.turn.isVisible() and not page.page_view.isVisible()


def test_an_excerpt_is_around_the_longest_word_asked(workspace):
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    page = add_page(
        workspace, campaign, "note", "Docks", text="Carnet des dockers", gm_text="Trois conteneurs"
    )
    assert excerpt_of(BUILT_IN, workspace.get(PAGE, page), "de conteneur").word == "conteneurs"
