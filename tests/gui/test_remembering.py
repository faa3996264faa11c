"""Writing in the log, titles, the recap and the search, through the real window."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from core.model.changes import Change, patches_between
from core.model.documents import Clock
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.play.log import remembering
from core.play.notebook import notebook, page_editing
from core.play.rolls import plain_dice
from core.play.roster import editing, roster
from core.play.table import clocks, showing
from core.rules.formula_parser import parse
from core.storage.library import LogScope
from gui.models.log import DIVIDERS, SUMMARY
from gui.models.search import EXCERPT
from tests.gui.driver import all_text, answering, button, click, press, pressing, settle, type_in
from tests.gui.sweeps import PANEL_GAMES
from tests.helpers import add, do, edit


def write(app, words):
    type_in(app.window.log.writer.line, words)
    press(app.window.log.writer.line, Qt.Key.Key_Return)


def click_row(view, row):
    click(view.viewport(), view.visualRect(view.model().index(row)).center())


@pytest.mark.parametrize("game", PANEL_GAMES)
def test_an_evening_is_written_down_then_recapped_after_a_restart(app, game):
    campaign = roster.create_campaign(app.workspace, game, "Summer")
    app.select(CAMPAIGN, campaign)
    write(app, "The lights go out")
    click(app.window.log.writer.secret)
    write(app, "The janitor did it")

    def give_title(dialog):
        type_in(dialog.focusWidget(), "The school")
        click(button(dialog, "OK"))

    with answering(give_title):
        app.window.handlers.edit_titles()
    app.restart()
    assert app.window.log.model.index(0).data(DIVIDERS) == ["Session 1", "Scene 1: The school"]
    assert "Scene 1: The school" in all_text(app.page)

    def read(dialog):
        assert dialog.text.toPlainText() == "Scene 1: The school\nThe lights go out."
        assert "The janitor did it." in dialog.gm_text.toPlainText()
        click(button(dialog, "Copy"))
        click(button(dialog, "Show to the players"))

    with answering(read):
        click(app.window.log.recap_button)
    assert (
        QGuiApplication.clipboard().text()
        == "Recap of session 1\n\nScene 1: The school\n\nThe lights go out."
    )
    [page] = app.workspace.pages(campaign)
    assert (app.window.selection.place, app.workspace.campaign(campaign).shown_page) == (
        (PAGE, page.id),
        page.id,
    )


def test_the_log_says_secret_of_whatever_players_do_not_see(app):
    workspace = app.workspace
    campaign = roster.create_campaign(workspace, "loop", "Summer")
    ana = add(workspace, "loop", "Ana", campaign=campaign)
    tower = page_editing.create_page(workspace, campaign, "place", "Tower")
    for clock in (Clock("storm", "Storm", 4), Clock("plot", "Plot", 4, secret=True)):
        editing.put_clock(workspace, campaign, clock)
    app.select(CAMPAIGN, campaign)
    plain_dice.throw(workspace, parse("1d6"), campaign, ana)
    showing.reveal(workspace, tower)
    for clock_id in ("storm", "plot"):
        clocks.move_clock(workspace, campaign, clock_id, 1)

    def marked():
        settle()
        model = app.window.log.model
        marks = [map(str, model.index(row).data(SUMMARY).marks) for row in reversed(range(4))]
        names = ("roll", "page", "storm", "plot")
        return {name for name, its in zip(names, marks, strict=True) if "secret" in its}

    assert marked() == {"plot"}
    showing.take_back(workspace, tower)
    assert marked() == {"plot", "page"}
    player = workspace.character(ana)
    workspace.apply(Change("NPC", patches_between(player, replace(player, npc=True))))
    assert marked() == {"plot", "page", "roll"}
    editing.put_clock(workspace, campaign, replace(workspace.campaign(campaign).clocks[0], secret=True))
    assert marked() == {"plot", "page", "roll", "storm"}
    for _ in range(3):
        workspace.undo()
    assert marked() == {"plot"}


def test_a_lone_characters_line_is_undone_and_a_draft_stays_with_its_log(app):
    ana, bo = (add(app.workspace, "loop", name) for name in ("Ana", "Bo"))
    app.select(CHARACTER, ana)
    write(app, "Dear diary")
    assert [(one.character, one.stake) for one in app.window.log.model.entries] == [(ana, "Dear diary")]
    with answering(pressing("Strike out")):
        app.open_entry(0)
    assert app.window.log.model.entries[0].cancelled
    app.window.log.writer.line.setFocus()
    for _ in range(2):
        app.shortcut("Ctrl+Z")
    assert app.window.log.model.entries == []
    type_in(app.window.log.writer.line, "Half a thou")
    app.select(CHARACTER, bo)
    assert app.window.log.writer.line.text() == ""
    app.select(CHARACTER, ana)
    assert app.window.log.writer.line.text() == "Half a thou"


def test_the_search_opens_what_is_picked_and_the_log_leads_to_a_page(app):
    workspace, panel = app.workspace, app.window.roster
    campaign = roster.create_campaign(workspace, "loop", "Summer")
    ana = add(workspace, "loop", "Ana", campaign=campaign)
    edit(workspace, ana, ("problem",), "Afraid of the hérons")
    page = notebook.blank_page(workspace, workspace.campaign(campaign), "place", "The pond")
    notebook.add_pages(workspace, replace(page, gm_text="A HERON keeps watch"))
    remembering.write_line(workspace, LogScope(campaign), "Héron feathers")
    type_in(panel.search, "heron")
    found = panel.results.found
    assert [found.index(row).data(EXCERPT).word for row in range(found.rowCount())] == [
        "HERON",
        "hérons",
        "Héron",
    ]
    press(panel.search, Qt.Key.Key_Return)
    assert app.window.selection.place == (PAGE, page.id)
    click_row(panel.results, 1)
    assert app.window.selection.place == (CHARACTER, ana)
    with answering(pressing("Make secret")):
        click_row(panel.results, 2)
    assert app.window.selection.id == campaign and app.window.log.model.entries[0].secret
    press(panel.search, Qt.Key.Key_Escape)
    assert panel.results.isHidden() and panel.tree.isVisible()

    showing.reveal(workspace, page.id)
    settle()
    area = app.window.log.view.visualRect(app.window.log.model.index(0))
    click(app.window.log.view.viewport(), area.center() / 2 + area.bottomRight() / 2)
    assert app.window.selection.place == (PAGE, page.id)


def test_last_weeks_recap_is_offered_until_play_begins(app):
    workspace, log = app.workspace, app.window.log
    campaign, other = (roster.create_campaign(workspace, "loop", name) for name in ("Summer", "Winter"))
    app.select(CAMPAIGN, campaign)
    write(app, "The lights go out")
    do(workspace, "new_session", campaign)
    for _ in range(2):
        with answering(pressing("Show to the players")):
            click(log.recap_button)
        assert log.recapped == 1
    write(app, "They come back on")
    assert log.recapped == 2
    workspace.undo()
    assert log.recapped == 1
    write(app, "It stays dark")
    type_in(log.search, "lights")
    assert log.recapped == 2
    app.select(CAMPAIGN, other)
    assert log.recapped == 1
