"""People and outlines in the window, for each game and for one that the window does not know."""

import pytest

from core.model.kinds import PAGE
from core.model.values import plain_fields
from core.play.notebook import page_editing
from core.play.roster import roster
from gui.notebook.page_view import PageView
from tests.core.play.test_people import VALUES, cast, set_value
from tests.fourth_game import with_sailors
from tests.gui.driver import all_text, button, choose_from, click, settle
from tests.gui.notebook_support import editor_of, keys
from tests.helpers import add, do


def opened(app, page_id):
    app.select(PAGE, page_id)
    settle()
    return next(view for view in app.window.findChildren(PageView) if view.isVisible())


@pytest.mark.parametrize("game", VALUES)
@with_sailors
def test_roll_against_fills_in_the_roll_from_a_page_that_lists_the_person(app, game):
    campaign, maja, guard = cast(app.workspace, game)
    tower = page_editing.create_page(app.workspace, campaign, "place", "Tower")
    page_editing.write_text(app.workspace, tower, "gm_text", "[[Gaston]]")
    for page_id in (tower, guard):
        choose_from(button(opened(app, page_id), "Roll against…"), "Maja")
        rolling = app.window.rolls.panel.rolling
        assert rolling.actor_id == maja and VALUES[game][2].items() <= plain_fields(rolling.options).items()
        app.window.rolls.close()


@with_sailors
def test_a_fourth_games_outline_and_values_need_nothing_of_the_window(app):
    campaign = roster.create_campaign(app.workspace, "sailors", "Sea")
    view = opened(app, page_editing.create_page(app.workspace, campaign, "chapter"))
    click(button(view, "Start from this outline"))
    assert [page.name for page in app.workspace.pages(campaign)] == ["A voyage", "The port", "The whale"]
    assert "Start from this outline" not in all_text(view)
    whale = app.workspace.pages(campaign)[-1].id
    view = opened(app, whale)
    click(button(view, "Stormy"))
    click(button(view, "Draw a name"))
    page = app.workspace.get(PAGE, whale)
    assert not page.person.stormy and page.name in app.workspace.games["sailors"].guide.names


def test_an_outlines_questions_are_placeholders(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Lake")
    chapter = page_editing.create_page(app.workspace, campaign, "chapter")
    click(button(opened(app, chapter), "Start from this outline"))
    ids = {page.name: page.id for page in app.workspace.pages(campaign)}
    assert "What do the Kids see and hear?" in all_text(opened(app, ids["First location"]))
    view = opened(app, ids["The hook"])
    editor = view.gm_text.editor
    assert editor.toPlainText() == "" and editor.placeholderText().startswith("What strange thing")
    click(view.edit_button)
    assert "What strange thing" in all_text(view)
    keys(editor_of(view, "gm_text"), "A hum")
    click(view.edit_button)
    assert "What strange thing" not in all_text(view)
    assert app.workspace.get(PAGE, ids["The hook"]).gm_text == "A hum"


def test_a_persons_prepared_challenge_is_started_from_their_page(app):
    campaign = roster.create_campaign(app.workspace, "impact", "Town")
    add(app.workspace, "impact", "Maja", campaign=campaign)
    do(app.workspace, "challenge_new", campaign, name="Duel", start=False)
    (duel,) = app.workspace.campaign(campaign).state.prepared
    captain = page_editing.create_page(app.workspace, campaign, "person", "Sorel")
    set_value(app.workspace, captain, "challenge", duel.id)
    choose_from(button(opened(app, captain), "Roll against…"), "Start the Challenge “Duel”")
    assert app.workspace.campaign(campaign).state.challenge == duel
    app.workspace.undo()
    click(button(opened(app, captain), "Start the Challenge “Duel”"))
    assert app.workspace.campaign(campaign).state.challenge == duel
