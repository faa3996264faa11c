"""What the GM needs during a roll is in sight, without scrolling, at a full table."""

from itertools import cycle

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QLabel

from core.games import BUILT_IN
from core.model.changes import Change, patches_between
from core.model.documents import Clock
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.play.roster import editing, roster
from gui.widgets.editing.tiles import Tile
from tests.core.exchange.table_support import write_page
from tests.gui import reach
from tests.gui.driver import all_text, answering, button, click, press, settle, type_in
from tests.gui.sweeps import PANEL_GAMES
from tests.helpers import add, do, edit, sheet_of

NAMES = ("Éloïse", "Malik", "Marie-Charlotte", "Nino", "Inès", "Jean-Baptiste", "Zoé", "Olle")
STEPS = "A bird speaks\nFlocks follow the bus\nThe cat is gone\nThe school is ringed\nThe tower sends"
STARTS = {"loop": "trouble_start", "flood": "trouble_start", "impact": "challenge_new"}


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
            choices = [one for one in app.roll.form.findChildren(Tile) if one.isVisible()]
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


@pytest.mark.parametrize("game", PANEL_GAMES)
def test_a_new_table_builds_only_the_party_and_the_notes(app, game):
    campaign = roster.create_campaign(app.workspace, game, "New")
    character = add(app.workspace, game, "Ana", campaign=campaign)
    page = app.select(CAMPAIGN, campaign)
    main = page.main
    assert (main.panel, main.settings, main.page_view, page.main.details, page.clock_line) == (None,) * 5
    click(page.party.cards[character])
    assert reach.faults(app.window) == [] and page.main.details.character_id == character
    app.select(CHARACTER, character)
    assert "Add a clock" not in all_text(app.window)


def shown_tabs(main):
    return [key for key, tab in main.tabs.items() if tab.isChecked()]


def test_the_board_comes_forward_when_a_challenge_starts_and_the_users_choice_is_kept(app):
    campaign = roster.create_campaign(app.workspace, "impact", "Town")
    add(app.workspace, "impact", "Ysé", campaign=campaign)
    main = app.select(CAMPAIGN, campaign).main
    do(app.workspace, "challenge_new", campaign)
    settle()
    assert main.panel.isVisible() and main.tabs["board"].words == "Défi · 4 cards left"
    click(main.tabs["page"])
    editing.put_clock(app.workspace, campaign, Clock("c"))
    assert not main.panel.isVisible() and main.notes.isVisible()
    press(main.tabs["page"], Qt.Key.Key_Right)
    app.select(CAMPAIGN, roster.create_campaign(app.workspace, "impact", "Other"))
    app.restart()
    assert app.page.main.panel.isVisible()


def test_a_board_behind_a_page_is_not_built_until_there_is_room_beside_it(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Lake")
    add(app.workspace, "loop", "Ana", campaign=campaign)
    do(app.workspace, "trouble_start", campaign)
    app.select(CHARACTER, add(app.workspace, "loop", "Bo"))
    app.window.tables.drop_if_hidden()
    main = app.select(PAGE, write_page(app.workspace, campaign, "Pier", text="Rain.")).main
    assert (main.panel, main.notes, main.tabs["board"].words) == (None, None, "Extended Trouble · 0 of 2")
    app.window.resize(1920, 1040)
    settle()
    assert shown_tabs(main) == ["page", "board"] and in_sight(app, main.panel)
    click(main.close_button)
    assert shown_tabs(main) == ["page"] and main.page_view.width() > main.width() - 20


def test_a_characters_details_take_a_tab_and_give_it_back(app):
    first, second, *_ = full_table(app, "impact")
    main, cards = app.page.main, app.page.party.cards
    for character in (first, second):
        click(cards[character].more)
        assert (shown_tabs(main), main.details.character_id) == (["details"], character)
    click(main.close_button)
    assert shown_tabs(main) == ["board"] and app.window.focusWidget() is cards[second].more
    click(cards[first].more)
    roster.delete(app.workspace, CHARACTER, first)
    settle()
    assert (shown_tabs(main), main.details) == (["board"], None)
    newcomer = add(app.workspace, "impact", "Ana", campaign=app.page.campaign_id)
    settle()
    page = app.page
    click(page.party.cards[newcomer].more)
    app.select(CHARACTER, second)
    app.workspace.undo()
    assert app.select(CAMPAIGN, page.campaign_id) is page and main.details is None


def test_a_linked_challenge_is_made_as_one(app):
    campaign = roster.create_campaign(app.workspace, "impact", "Town")
    page = app.select(CAMPAIGN, campaign)
    click(page.main.tabs["board"])

    def link_three(dialog):
        assert all(f"{kind}: " in all_text(dialog) for kind in ("Défi", "Conflit", "Compétition"))
        click(dialog.form.editor(("linked",)).control)
        click(dialog.form.editor(("parts",)).control.more)
        click(button(dialog, "Apply"))

    with answering(link_three):
        click(page.panel.shelf.new)
    challenge = app.workspace.campaign(campaign).state.challenge
    laid = [sorted(card.place for card in challenge.cards if card.row == row.id) for row in challenge.rows]
    assert laid == [["hidden", "hidden", "hidden", "visible"]] * 3 and challenge.locked


def test_clocks_that_fit_are_whole_at_any_width_of_their_pane(app):
    full_table(app, "brigades")
    for width in range(200, 280, 4):
        app.window.panes.setSizes([220, 1144 - width, width])
        settle()
        assert all(in_sight(app, one) for one in app.page.clocks.rows), width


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
    assert (row.progress.text(), row.steps_button.words, row.secret.isVisible()) == (
        "1/3",
        "Next: Cats",
        True,
    )
    click(row.steps_button)
    listed = [one.text() for one in row.findChildren(QLabel) if one.isVisible()]
    assert listed[-5:] == ["<b>Birds</b>", "2", "Cats", "3", "Tower"]
    click(row.advance)
    click(row.advance)
    assert row.progress.accessibleName() == "Doom · 3 of 3 · full · secret" and not row.advance.isVisible()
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
        assert all(one in all_text(page.main.details) for one in words(sheet))


def test_luck_and_pride_are_changed_on_the_card(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Table")
    kid = add(app.workspace, "loop", "Ana", campaign=campaign)
    card = app.select(CAMPAIGN, campaign).party.cards[kid]
    click(card.once)
    click(card.dots, card.dots.centre_of(1).toPoint())
    sheet = sheet_of(app.workspace, kid)
    assert (sheet.pride_used, sheet.luck, app.page.main.details) == (True, 1, None)
    assert card.once.icon_name == "star-off"


def test_conditions_agree_with_the_character(app):
    app.restart("fr")
    campaign = roster.create_campaign(app.workspace, "loop", "Table")
    kid = add(app.workspace, "loop", "Ana", campaign=campaign)
    edit(app.workspace, kid, ("conditions",), ("scared",))
    editing.edit_document(app.workspace, CHARACTER, kid, editing.agreement_field("neutral"), "feminine")
    page = app.select(CAMPAIGN, campaign)
    assert [one.text for one in page.party.cards[kid].words] == ["Ana", "Chance", "Effrayée"]
    click(page.party.cards[kid].more)
    assert "Contrariée" in all_text(page.main.details)


def test_a_clock_can_be_added_and_seen_with_the_log_shut(app):
    page = app.select(CAMPAIGN, roster.create_campaign(app.workspace, "loop", "Birds"))
    app.window.panes.toggle(app.window.log)
    settle()
    with answering(lambda dialog: click(button(dialog, "OK"))):
        click(button(page, "Add a clock"))
    settle()
    assert [in_sight(app, row) for row in page.clock_line.rows] == [True]
    click(page.clock_line.rows[0].advance)
    assert page.clock_line.rows[0].pie.value() == 1
