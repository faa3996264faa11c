"""The players' screen: the page on show, the roll being prepared, and that it all fits."""

import re
from itertools import groupby

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QAbstractScrollArea, QLabel

from core.games import BUILT_IN
from core.games.impact.challenge import view
from core.games.impact.variant import IMPACT
from core.games.loop.sheet import Attributes, Kid
from core.model.kinds import CAMPAIGN
from core.play.notebook import notebook
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import editing, roster
from core.play.table import showing
from core.public.screen import screen_view
from gui import preferences
from gui.games.impact.cards import CardRows
from gui.style import theme
from gui.table.players_screen import PlayersScreen
from tests.gui import reach
from tests.gui.driver import all_text, click, press, real_dice, settle, type_in
from tests.gui.sweeps import PANEL_GAMES
from tests.gui.test_access import difference
from tests.helpers import add, do, start_roll, take


def add_page(workspace, campaign, **fields):
    page = replace(
        notebook.blank_page(workspace, workspace.campaign(campaign), "place", "The tower"), **fields
    )
    return notebook.add_pages(workspace, page)


def test_a_page_and_a_roll_from_their_showing_to_their_end(app):
    workspace = app.workspace
    campaign = roster.create_campaign(workspace, "loop", "Summer")
    ana = add(workspace, "loop", "Ana", Kid(attributes=Attributes(body=2)), campaign)
    page = add_page(workspace, campaign, text="Warm [[SECRET lair|concrete]]", gm_text="SECRET robot")
    clock = replace(editing.new_clock(), secret=False, filled=1, steps_text="It rains\nSECRET flood")
    editing.put_clock(workspace, campaign, clock)
    app.select(CAMPAIGN, campaign)
    app.context.roll_asked.emit(start_roll(workspace, ana, trait="body", needed=2))
    app.window.handlers.show_players_screen()
    screen = app.window.players_screen

    def shown():
        settle()
        text = all_text(screen, hidden_too=True)
        assert "SECRET" not in text
        return text

    assert "The tower" not in shown() and "It rains" in shown()
    showing.reveal(workspace, page)
    assert "The tower\nWarm concrete" in shown()
    showing.take_back(workspace, page)
    assert "The tower" not in shown() and "concrete" not in shown()

    app.activate()
    type_in(app.roll.header.stake, "Climb")
    app.context.attempt(lambda: None)
    assert "Climb" not in shown() and "about to roll" not in shown()
    click(app.roll.header.show_early)
    # Two sixes on two dice.
    assert all(
        words in shown() for words in ("Ana is about to roll", "Climb", "2 dice", "2 successes", "2.8")
    )
    click(app.roll.header.secret)
    assert "Climb" not in shown() and "about to roll" not in shown()
    click(app.roll.header.secret)
    assert "Climb" not in shown()
    click(app.roll.real_dice)
    with real_dice("6 6"):
        click(app.roll.main)
    assert "Climb" in shown() and "Success" in shown() and "about to roll" not in shown()
    click(app.roll.header.secret)
    assert "Climb" not in shown()
    app.context.roll_asked.emit(start_roll(workspace, ana))
    assert "about to roll" not in shown()
    click(app.roll.header.show_early)
    assert "about to roll" in shown()
    app.roll.leave()
    assert "about to roll" not in shown()


def shown_early(workspace, campaign, rolling):
    rolling.shown_early = True
    return screen_view(workspace, campaign, rolling).prepared


def test_only_a_players_roll_at_this_table_is_shown_and_only_its_public_odds(workspace):
    campaign, other = (roster.create_campaign(workspace, "loop", name) for name in "AB")
    ana, bo = (add(workspace, "loop", name, Kid(), campaign) for name in ("Ana", "Bo"))
    npc, stranger = (
        add(workspace, "loop", "SECRET", Kid(), campaign, npc=True),
        add(workspace, "loop", "Cy", Kid(), other),
    )
    for rolling in (
        start_roll(workspace, npc),
        start_roll(workspace, stranger),
        ActiveRoll(workspace, "loop", campaign),
    ):
        assert shown_early(workspace, campaign, rolling) is None
    for options in ({"helper": npc}, {"rival": npc}):
        prepared = shown_early(workspace, campaign, start_roll(workspace, ana, **options))
        assert prepared and "SECRET" not in repr(prepared)
    first = start_roll(workspace, bo, trait="force", rival=ana)
    first.secret = True
    take(first, "throw", [6])
    first.finish()
    answer = start_roll(workspace, ana, trait="force", rival=bo)
    assert answer.odds() and shown_early(workspace, campaign, answer).chances == ()


@pytest.mark.parametrize(("players", "picture"), [(1, (900, 1600)), (5, (1600, 900)), (9, None)])
@pytest.mark.parametrize("game", BUILT_IN.ids)
def test_everything_fits_and_grows_with_the_window(qtbot, workspace, game, players, picture):
    campaign, sheets = (
        roster.create_campaign(workspace, game, "Summer " * 40),
        BUILT_IN[game].example().sheets,
    )
    party = [
        add(workspace, game, f"Maximilian-Alexander the {number}th", sheet, campaign)
        for number, sheet in zip(range(players), list(sheets.values()) * 9, strict=False)
    ]
    for _ in range(players):
        clock = replace(
            editing.new_clock(), name="The tide", secret=False, filled=1, steps_text="Water " * players
        )
        editing.put_clock(workspace, campaign, clock)
    page = add_page(
        workspace,
        campaign,
        text="The concrete is warm, even at night.\n\n" * players**2,
        picture="a" * 64 if picture else "",
    )
    showing.reveal(workspace, page)
    if game != "brigades":
        action, answers = (
            ("challenge_new", {"hidden": players, "visible": 3})
            if game == "impact"
            else ("trouble_start", {})
        )
        do(workspace, action, campaign, **answers)
    rolling = start_roll(workspace, party[0])
    rolling.shown_early = True
    rolling.stake = "Get past the gate unseen. " * players
    screen = PlayersScreen(BUILT_IN[game], lambda digest: QPixmap(*picture) if picture else None)
    qtbot.addWidget(screen)
    zooms = []
    for size in ((1366, 740), (1920, 1080)):
        screen.resize(*size)
        screen.show_view(screen_view(workspace, campaign, rolling))
        screen.show()
        settle()
        assert reach.faults(screen) == [] and not screen.findChildren(QAbstractScrollArea)
        text, image, parts = screen.page.text_area, screen.backdrop.picture_area, screen.page.parts
        assert screen.page.rect().contains(text)
        if picture:
            assert screen.rect().contains(image) and not image.intersects(screen.party.geometry())
            assert image.width() / image.height() == pytest.approx(picture[0] / picture[1], 0.01)
        assert screen.page.document.size().height() <= text.height() * parts
        assert screen.page.document.defaultFont().pixelSize() >= 17 and screen.roll.zoom > 0.45
        zooms.append(screen.party.zoom)
        while not rolling.display().outcome:
            rolling.take(next(step.id for step in rolling.steps() if step.primary))
    assert zooms[1] > 1.25 * zooms[0]
    press(screen, Qt.Key.Key_Left)
    assert screen.page.part == parts - 1 and (players < 9 or parts > 1)


def open_screen(qtbot, workspace, campaign, picture=None, colours=theme.DARK):
    screen = PlayersScreen(
        workspace.game_of(workspace.campaign(campaign)), lambda digest: (digest and picture) or None
    )
    qtbot.addWidget(screen)
    screen.set_colours(colours)
    screen.resize(1366, 740)
    screen.show_view(screen_view(workspace, campaign))
    screen.show()
    settle()
    return screen


def party_of_five(workspace, game):
    campaign, sheets = roster.create_campaign(workspace, game, "Summer"), BUILT_IN[game].example().sheets
    return campaign, [add(workspace, game, name, next(iter(sheets.values())), campaign) for name in "ABCDE"]


@pytest.mark.parametrize("colours", [theme.DARK, theme.LIGHT], ids=["dark", "light"])
@pytest.mark.parametrize("game", PANEL_GAMES)
def test_the_picture_has_the_screen_and_never_lies_under_a_word(qtbot, workspace, game, colours):
    campaign, party = party_of_five(workspace, game)
    editing.put_clock(workspace, campaign, replace(editing.new_clock(), name="Tide", secret=False))
    showing.reveal(workspace, add_page(workspace, campaign, text="Warm concrete.", picture="a" * 64))
    rolling = start_roll(workspace, party[0])
    while not rolling.display().outcome:
        step = next(step for step in rolling.steps() if step.primary)
        take(rolling, step.id, [2] * sum(dice.count for dice in step.dice))
    showing.reveal(workspace, add_page(workspace, campaign, category="clue"), on_screen=False)
    picture = QPixmap(1600, 900)
    picture.fill("#ff00ff")
    screen = open_screen(qtbot, workspace, campaign, picture, colours)
    image = screen.grab().toImage()
    points = [(x, y) for x in range(0, 1366, 20) for y in range(0, 740, 20)]
    assert sum(image.pixelColor(*point).name() == "#ff00ff" for point in points) > len(points) / 2
    labels = [one for one in screen.findChildren(QLabel) if one.isVisible() and one.text()]
    assert {"Tide", "New clue", "The tower"} <= {one.text() for one in labels}
    for label in labels:
        behind = image.pixelColor(label.mapTo(screen, label.rect().topRight() + QPoint(0, -1))).name()
        assert behind in (colours.card, colours.side), label.text()
        assert difference(label.palette().color(label.foregroundRole()).name(), behind) >= 4.5, label.text()
    assert theme.colours() == theme.LIGHT


def test_the_screen_is_dark_under_a_light_theme_until_the_gm_asks(app):
    app.select(CAMPAIGN, roster.create_campaign(app.workspace, "loop", "Summer"))
    app.window.handlers.show_players_screen()

    def background():
        settle()
        return app.window.players_screen.grab().toImage().pixelColor(2, 2).name()

    assert (theme.colours(), background()) == (theme.LIGHT, theme.DARK.page)
    app.window.handlers.prefer(preferences.PLAYERS_THEME, "light")
    assert background() == theme.LIGHT.page


def test_an_open_roll_shows_its_choices_with_their_odds_and_luck_keeps_its_name(qtbot, workspace):
    campaign = roster.create_campaign(workspace, "loop", "Summer")
    ana = add(workspace, "loop", "Ana", Kid(attributes=Attributes(body=2), age=12, luck=2), campaign)
    take(start_roll(workspace, ana, trait="body"), "throw", [1, 2])
    screen = open_screen(qtbot, workspace, campaign)
    # A six on either of two dice: 11 in 36.
    assert re.search(r"Push\n30\.6.?%", "\n".join(one.text() for one in screen.roll.findChildren(QLabel)))
    assert "Luck 2 of 3" in all_text(screen.party)


def test_the_danger_stays_once_the_dice_are_thrown(qtbot, workspace):
    campaign, party = party_of_five(workspace, "impact")
    rolling = start_roll(workspace, party[0], danger="normal")
    rolling.take(next(step.id for step in rolling.steps() if step.primary))
    assert "Danger NORMAL" in all_text(open_screen(qtbot, workspace, campaign).roll)


@pytest.mark.parametrize("width", [480, 1200])
def test_cards_have_the_same_numbers_and_lines_on_both_screens(qtbot, workspace, width):
    campaign, _ = party_of_five(workspace, "impact")
    do(workspace, "challenge_new", campaign, hidden=7, visible=2)
    table = workspace.table(campaign)
    board = CardRows(adopt=lambda face: None)
    qtbot.addWidget(board)
    board.show_rows(view.of_challenge(IMPACT, table, table.state.challenge).rows)
    board.setFixedWidth(width)
    board.show()
    screen = open_screen(qtbot, workspace, campaign)

    def lines(rows):
        faces = sorted(rows.faces.values(), key=lambda face: (face.y(), face.x()))
        return [
            [(one.number, one.card.id) for one in line] for _, line in groupby(faces, lambda face: face.y())
        ]

    assert lines(board) == lines(screen.panel.rows) and reach.faults(board) == []
    assert [[number for number, _ in line] for line in lines(board)] == [[1, 2, 3, 4, 5, 6], [7, 8, 9]]
