"""Starting a game of the table's own in the real window, and sending it on."""

import os

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from core.games.own.starting_points import IDS, starting_definition
from core.model.definition import OWN_GAME, FieldDefinition, shown
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.play.roster.creation import create_random
from core.play.rulebooks import apply_rules, rulebooks
from core.play.words.log_text import summarise
from core.storage.library import LogScope
from gui.files import file_dialogs
from gui.printing.dialog import PrintDialog
from gui.style import theme
from gui.table.players.party import NamedDots
from gui.widgets.labels import Label
from tests.core.exchange.table_support import write_page
from tests.core.exchange.test_own_games_travel import damage
from tests.gui import reach
from tests.gui.driver import (
    Driver,
    all_text,
    answering,
    button,
    choose,
    click,
    press,
    pressing,
    real_dice,
    settle,
    type_in,
)
from tests.gui.test_layout import NAMES, SIZES, table_faults
from tests.random_games import DREAD, HEIST, campaign_of, game_in, with_outcome, with_row

ALL_LAYOUTS = os.environ.get("CARTABLE_ALL_LAYOUTS")


def another_game(app, keys, row=None, finish="Create"):
    def answer(dialog):
        type_in(dialog.name, "Nuit")
        click(button(dialog, "Another game…"))
        games = dialog.others.list
        if row is None:
            click(button(dialog, "Take from a file…"))
        else:
            games.setCurrentIndex(games.model().index(row))
        click(button(dialog, finish))

    with answering(answer):
        app.shortcut(keys)
    app.activate()
    return app.window.selection.document


def told(library, campaign):
    return [summarise(library.games, one).lines() for one in library.whole_log(LogScope(campaign))]


@pytest.mark.parametrize("point", IDS)
def test_each_starting_point_is_made_edited_rolled_printed_and_sent(app, qtbot, tmp_path, monkeypatch, point):
    workspace, start = app.workspace, starting_definition(point)
    campaign = another_game(app, "Ctrl+Shift+N", IDS.index(point))
    (hero,) = workspace.table(campaign.id).characters
    rules = workspace.game_of(campaign).definition
    assert replace(rules, id=point) == start and hero.name == str(shown(start.sample))
    assert app.window.roster.model.index(1, 0).data() == "The game’s rules"

    for outcome in rules.rolls[0].outcomes:
        rules = with_outcome(rules, rules.rolls[0].id, outcome.id, name=f"Ours {outcome.id}")
    track = FieldDefinition(id="our_track", name="Our track", kind="counter", max=5, card=True)
    apply_rules(workspace, campaign, rules := replace(rules, fields=(*rules.fields, track)))
    page = app.select(CHARACTER, hero.id)
    assert "Our track" in all_text(page) and str(shown(start.name)) in all_text(page.header)

    click(page.roll_button)
    for _ in range(2):
        press(app.roll.focusWidget() or app.roll, Qt.Key.Key_Return)
    app.window.rolls.close()
    assert "Ours " in str(told(workspace, campaign.id))

    monkeypatch.setattr("gui.printing.dialog.file_to_write", lambda *_: tmp_path / "out.pdf")
    monkeypatch.setattr(file_dialogs, "file_to_write", lambda *_: tmp_path / "out.cartable")
    printing = PrintDialog(app.context, app.window, hero.id, None)
    qtbot.addWidget(printing)
    printing.show()
    click(printing.export_button)
    printed = " ".join(
        word for one in PdfReader(tmp_path / "out.pdf").pages for word in one.extract_text().split()
    )
    assert "Our track" in printed and hero.name in printed

    app.activate()
    app.select(CAMPAIGN, campaign.id)
    app.window.handlers.export("campaign")
    second = Driver(qtbot, tmp_path / "second")
    try:
        second.window.handlers.import_files([tmp_path / "out.cartable"])
        assert "Our track" in all_text(second.select(CHARACTER, hero.id))
        assert second.workspace.game_of(second.workspace.character(hero.id)).definition == rules
        assert told(second.workspace, campaign.id) == told(workspace, campaign.id)
    finally:
        second.quit()


def test_a_character_takes_its_game_from_a_file_and_the_library_then_offers_it(app, monkeypatch):
    monkeypatch.setattr(file_dialogs, "rules_to_open", lambda *_: HEIST)
    hero = another_game(app, "Ctrl+N", finish="Random character")
    campaign = another_game(app, "Ctrl+Shift+N", 0)
    app.select(CHARACTER, hero.id)
    app.window.handlers.new_random_character()
    made = (hero, campaign, app.window.selection.document)
    assert [app.workspace.game_of(one).definition for one in made] == [game_in(HEIST)] * 3


def test_a_dropped_game_offers_to_be_played(app):
    app.window.handlers.import_files([HEIST])
    settle()
    assert "Throw a few d6" in all_text(app.page)
    click(button(app.page, "New campaign with these rules"))
    assert app.window.selection.game.definition == rulebooks(app.workspace)[0].rules == game_in(HEIST)


def test_each_game_has_its_own_title_and_colour_and_a_move_between_them_is_asked(app):
    workspace = app.workspace
    campaigns = [campaign_of(workspace, game_in(path), path.stem) for path in (HEIST, DREAD)]
    heroes = [create_random(workspace, OWN_GAME, "Zoé", one, seed=1) for one in campaigns]
    for hero in heroes:
        page, game = app.select(CHARACTER, hero), workspace.game_of(workspace.character(hero))
        assert {theme.game_around(one).accent for one in (page, app.window.roster)} == {game.accent}
    before = workspace.character(heroes[1]).sheet.own
    for answer, campaign in (("Cancel", campaigns[1]), ("Change game", campaigns[0])):
        with answering(pressing(answer)):
            app.window.handlers.move_to(campaigns[0])
        assert workspace.character(heroes[1]).campaign == campaign
    app.window.handlers.move_to(None)
    with answering(pressing("Change game")):
        app.window.handlers.move_to(campaigns[1])
    assert workspace.character(heroes[1]).sheet.own == before
    click(app.window.roster.switcher)
    assert "heist\tHeist" in [one.text() for one in QApplication.activePopupWidget().actions()]
    choose("heist")


def test_a_damaged_game_is_told_over_the_values_that_it_leaves(app):
    hero = create_random(app.workspace, OWN_GAME, "Zoé", campaign_of(app.workspace, game_in(HEIST)), seed=1)
    damage(app.workspace)
    page = app.select(CHARACTER, hero)
    assert "“Été” is missing or damaged" in app.toast()
    assert app.workspace.character(hero).sheet.own["vice"].text in all_text(page)


@pytest.mark.parametrize(
    "source", [pytest.param(HEIST, id="heist"), *(IDS if ALL_LAYOUTS else ("twenty", "percent"))]
)
def test_a_tables_own_game_keeps_everything_within_reach(app, source):
    app.restart("fr")
    campaign = campaign_of(app.workspace, starting_definition(source) if source in IDS else game_in(source))
    party = [create_random(app.workspace, OWN_GAME, name, campaign, seed=1) for name in NAMES[:5]]
    found = {}
    for size in SIZES if ALL_LAYOUTS else SIZES[:1]:
        app.window.resize(*size)
        app.select(CHARACTER, party[0])
        found[size, "the sheet"] = reach.faults(app.window)
        click(app.select(CAMPAIGN, campaign).party.cards[party[0]].roll_button)
        settle()
        found[size, "the roll"] = table_faults(app, party)
        app.window.rolls.close()
        settle()
        found[size, "the table"] = table_faults(app, party)
        assert app.window.size().toTuple() == size
    assert not {place: faults for place, faults in found.items() if faults}


@pytest.mark.parametrize("most", [4, 6, 9])
def test_the_players_screen_keeps_names_and_long_tracks_whole(app, most):
    rules = game_in(HEIST)
    campaign = campaign_of(app.workspace, replace(rules, fields=with_row(rules.fields, "stress", max=most)))
    for name in ("Alex", "Charlie", "Maud Keraval", "Lou", "Noa"):
        create_random(app.workspace, OWN_GAME, name, campaign, seed=1)
    app.window.handlers.show_players_screen(campaign)
    screen = app.window.handlers.players.screen
    screen.resize(1200, 670)
    settle()
    tracks = [one for one in screen.findChildren(NamedDots) if one.isVisible()]
    assert len(tracks) == 5
    for track in tracks:
        name = track.parentWidget().findChild(Label)
        assert track.parentWidget().rect().contains(track.geometry())
        assert name.width() >= name.fontMetrics().horizontalAdvance(name.text())


def test_the_party_makes_room_for_one_who_joined_while_the_table_was_hidden(app):
    app.restart("fr")
    campaign = campaign_of(app.workspace, starting_definition("percent"))
    party = [create_random(app.workspace, OWN_GAME, name, campaign, seed=1) for name in "ABCDE"]
    app.select(CAMPAIGN, campaign)
    create_random(app.workspace, OWN_GAME, "F", campaign, seed=1)
    app.select(CHARACTER, party[0])
    cards = app.select(CAMPAIGN, campaign).party.cards.values()
    assert len(cards) == 6
    assert all(reach.shown_in(one, app.window).height() >= one.heightForWidth(one.width()) for one in cards)


def test_the_notebooks_people_and_real_dice_serve_a_tables_own_game(app):
    campaign = campaign_of(app.workspace, game_in(HEIST))
    hero = create_random(app.workspace, OWN_GAME, "Zoé", campaign, seed=1)
    fence = write_page(app.workspace, campaign, "The fence", category="person", text="Owes us.")
    table = app.select(PAGE, fence)
    assert "The fence" in all_text(table)
    click(table.party.cards[hero].roll_button)
    click(button(app.roll, "No trait"))
    click(button(app.roll, "I roll real dice"))
    with real_dice("6 4"):
        press(app.roll, Qt.Key.Key_Return)
    # With no die to throw, the lower of two counts.
    assert "At a cost" in str(told(app.workspace, campaign))
