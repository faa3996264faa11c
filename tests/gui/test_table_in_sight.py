"""What the GM needs during a roll is in sight, without scrolling, at a full table."""

from itertools import cycle

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect

from core.games import BUILT_IN
from core.model.changes import Change, patches_between
from core.model.documents import Clock
from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.roster import editing, roster
from gui.form.editors import Editor
from tests.gui import reach
from tests.gui.driver import all_text, answering, button, click, settle, type_in
from tests.helpers import add, do, sheet_of

NAMES = ("Éloïse", "Malik", "Marie-Charlotte", "Nino", "Inès", "Jean-Baptiste", "Zoé", "Olle")
STEPS = "A bird speaks\nFlocks follow the bus\nThe cat is gone\nThe school is ringed\nThe tower sends"
STARTS = {"loop": "trouble_start", "impact": "challenge_new"}


def full_table(app, game):
    workspace, example = app.workspace, BUILT_IN[game].example()
    campaign = workspace.campaign(roster.create_campaign(workspace, game, "The long winter"))
    workspace.apply(Change("Example", patches_between(campaign, replace(campaign, state=example.state))))
    sheets = zip(NAMES, cycle(example.sheets.values()))
    party = [add(workspace, game, name, sheet, campaign.id) for name, sheet in sheets]
    for clock in (Clock("a", "Countdown", 5, 2, True, STEPS), Clock("b", "Alert", 4), Clock("c", "Tide")):
        editing.put_clock(workspace, campaign.id, clock)
    if game in STARTS and not BUILT_IN[game].at_table.in_play(workspace.table(campaign.id)):
        do(workspace, STARTS[game], campaign.id)
    app.select(CAMPAIGN, campaign.id)
    return party


def in_sight(app, widget):
    whole = QRect(widget.mapTo(app.window, QPoint()), widget.size())
    return widget.isVisible() and not whole.isEmpty() and reach.shown_in(widget, app.window) == whole


def played(page, game):
    """The parts of the game's panel that a roll bears on."""
    if game == "loop":
        return [button(page.main.panel, "Conclure"), button(page.main.panel, "Zoé · Lancer")]
    panel = page.main.panel
    return [panel.title, panel.rows, panel.announce, panel.surpass] if game == "impact" else []


@pytest.mark.parametrize("game", BUILT_IN.ids)
def test_eight_characters_and_a_roll_leave_the_rest_in_sight(app, game):
    app.restart("fr")
    party = full_table(app, game)
    page, sheets = app.page, len(BUILT_IN[game].example().sheets)
    for size, rollers in (((1366, 740), party[:sheets]), ((1920, 1040), party[:1])):
        app.window.resize(*size)
        settle()
        for roller in rollers:
            click(page.party.cards[roller].roll_button)
            settle()
            clocks = page.clocks if size[0] == 1920 else page.clock_line
            assert len(clocks.rows) == 3
            choices = [one for one in app.roll.form.findChildren(Editor) if one.isVisible()]
            assert len(choices) > 4
            wanted = [*page.party.cards.values(), *clocks.rows, *played(page, game), *choices, app.roll.main]
            assert [
                type(one).__name__ + one.accessibleName() for one in wanted if not in_sight(app, one)
            ] == []
            if size[0] == 1920:
                assert in_sight(app, app.window.log.view) and app.window.log.view.height() > 300
            assert reach.faults(app.window) == []
            app.window.rolls.close()
            settle()
            assert all(in_sight(app, one) for one in page.clocks.rows)
            assert not page.clock_line.isVisible()


@pytest.mark.parametrize("game", BUILT_IN.ids)
def test_a_new_table_builds_only_the_party_and_the_notes(app, game):
    campaign = roster.create_campaign(app.workspace, game, "New")
    character = add(app.workspace, game, "Ana", campaign=campaign)
    page = app.select(CAMPAIGN, campaign)
    main = page.main
    assert (main.panel, main.settings, main.page_view, page.party.details, page.clock_line) == (None,) * 5
    click(page.party.cards[character])
    assert reach.faults(app.window) == [] and page.party.details.character_id == character
    app.select(CHARACTER, character)
    assert "Add a clock" not in all_text(app.window)


def test_the_panel_unfolds_when_a_challenge_starts_and_the_users_choice_is_kept(app):
    campaign = roster.create_campaign(app.workspace, "impact", "Town")
    add(app.workspace, "impact", "Ysé", campaign=campaign)
    main = app.select(CAMPAIGN, campaign).main
    do(app.workspace, "challenge_new", campaign)
    settle()
    assert main.panel.isVisible()
    click(main.panel_button)
    editing.put_clock(app.workspace, campaign, Clock("c"))
    assert not main.panel.isVisible()
    click(main.panel_button)
    app.select(CAMPAIGN, roster.create_campaign(app.workspace, "impact", "Other"))
    app.restart()
    assert app.page.main.panel.isVisible()


def test_a_countdown_is_written_advanced_and_logged(app):
    page = app.select(CAMPAIGN, roster.create_campaign(app.workspace, "loop", "Birds"))

    def write(dialog):
        type_in(dialog.form.editor(("name",)).control, "Doom")
        type_in(dialog.steps.editor(("steps_text",)).control, "<b>Birds</b>\nCats\nTower")
        click(button(dialog, "OK"))

    with answering(write):
        click(page.clocks.add)
    (row,) = page.clocks.rows
    click(row.advance)
    assert row.progress.text() == "1 of 3 · secret" and "✓ <b>Birds</b>" in all_text(row)
    click(row.advance)
    click(row.advance)
    assert row.progress.text() == "3 of 3 · full · secret" and not row.advance.isVisible()
    assert len(app.window.log.model.entries) == 3


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("loop", lambda kid: (kid.problem, kid.pride)),
        ("brigades", lambda sheet: (f"EXP\u00a0{sheet.bases.exp}", f"CR\u00a0{sheet.bases.cr}")),
        ("impact", lambda sheet: (sheet.elan, sheet.felure, *(one.name for one in sheet.serious))),
    ],
)
def test_what_the_gm_keeps_in_mind_is_one_click_away(app, game, words):
    campaign = roster.create_campaign(app.workspace, game, "Table")
    page = app.select(CAMPAIGN, campaign)
    for name, sheet in BUILT_IN[game].example().sheets.items():
        character = add(app.workspace, game, name, sheet, campaign)
        settle()
        click(page.party.cards[character].more)
        assert all(one in all_text(page.party.details) for one in words(sheet))


def test_luck_and_pride_are_changed_on_the_card(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Table")
    kid = add(app.workspace, "loop", "Ana", campaign=campaign)
    card = app.select(CAMPAIGN, campaign).party.cards[kid]
    click(card.once)
    click(card.dots, card.dots.centre_of(1).toPoint())
    sheet = sheet_of(app.workspace, kid)
    assert (sheet.pride_used, sheet.luck, app.page.party.details) == (True, 1, None)


def test_a_clock_can_be_added_and_seen_with_the_log_shut(app):
    page = app.select(CAMPAIGN, roster.create_campaign(app.workspace, "loop", "Birds"))
    app.window.panes.toggle(app.window.log)
    settle()
    with answering(lambda dialog: click(button(dialog, "OK"))):
        click(button(page, "+ Add a clock"))
    settle()
    assert [in_sight(app, row) for row in page.clock_line.rows] == [True]
