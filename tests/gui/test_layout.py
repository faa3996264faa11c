"""Every card and control is within reach, whatever the party, the window, the language and the game."""

from itertools import cycle

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QPushButton, QWidget

from core.games import BUILT_IN
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.play.roster import roster
from gui.widgets import painting
from tests.core.exchange.table_support import write_page
from tests.gui import reach
from tests.gui.driver import click, settle
from tests.gui.rules_support import give_busy_rules, open_rules
from tests.gui.sweeps import ALL_LAYOUTS, PANEL_GAMES
from tests.helpers import add, do, edit

WRAP = Qt.TextFlag.TextWordWrap.value
STARTS = {"loop": "trouble_start", "flood": "trouble_start", "impact": "challenge_new"}
SIZES = ((1024, 640), (1366, 740), (1920, 1040))
NAMES = ("Éloïse", "Bo", "Marie-Charlotte de la Tour", "Nils", "Ana", "Jean-Baptiste", "Di", "Maja", "Olle")


def table_faults(app, party):
    cards = app.page.party.cards
    found = reach.faults(app.window)
    for one in party:
        if not cards[one].isVisible():
            found.append(f"hidden: the card of {cards[one].accessibleName()}")
        found += cut_words(cards[one])
    return found


def cut_words(card):
    """A card paints its words, so `reach` does not see them."""
    controls = [one.geometry() for one in card.findChildren(QWidget) if one.isVisible()]
    for words in card.words:
        drawn = QFontMetrics(words.font).boundingRect(words.area, int(painting.LEFT) | WRAP, words.text)
        shared = [drawn & one for one in controls]
        covered = any(min(one.width(), one.height()) > reach.SLACK for one in shared)
        if covered or not card.rect().contains(drawn):
            yield f"cut: {words.text!r} on the card of {card.accessibleName()}"


@pytest.mark.parametrize(
    ("game", "language"), [*((one, "fr") for one in BUILT_IN.ids), *((one, "en") for one in PANEL_GAMES)]
)
def test_the_table_keeps_everything_within_reach(app, game, language):
    if language != "en":
        app.restart(language)
    campaign = roster.create_campaign(app.workspace, game, "The long winter")
    app.select(CAMPAIGN, campaign)
    party, found = [], {}

    def look(moment):
        settle()
        for fault in table_faults(app, party):
            found.setdefault(fault, f"{len(party)} characters, {app.window.size().toTuple()}, {moment}")

    for name, sheet in zip(NAMES, cycle(BUILT_IN[game].example().sheets.values()), strict=False):
        party.append(add(app.workspace, game, name, sheet, campaign))
        # The games share the sizes out: each party meets each size, in each language.
        turn = (len(party) + list(BUILT_IN.ids).index(game)) % len(SIZES)
        for size in SIZES if ALL_LAYOUTS else (SIZES[turn],):
            app.window.resize(*size)
            look("before the roll")
            assert app.window.size().toTuple() == size
            click(app.page.party.cards[party[-1]].roll_button)
            look("during the roll")
            app.window.rolls.close()
            look("after the roll")
    assert not found, "\n".join(f"{fault} ({when})" for fault, when in found.items())


@pytest.mark.parametrize("game", BUILT_IN.ids)
def test_house_rules_and_their_form_keep_everything_within_reach(app, game):
    app.restart("fr")
    campaign = roster.create_campaign(app.workspace, game, "The long winter")
    sheets = zip(NAMES[:5], cycle(BUILT_IN[game].example().sheets.values()))
    party = [add(app.workspace, game, name, sheet, campaign) for name, sheet in sheets]
    give_busy_rules(app.workspace, campaign)
    found = {}

    def look(place, faults=lambda: reach.faults(app.window)):
        settle()
        for fault in faults():
            found.setdefault(fault, f"{app.window.size().toTuple()}, {place}")

    for size in SIZES if ALL_LAYOUTS else SIZES[:2]:
        app.window.resize(*size)
        app.select(CHARACTER, party[0])
        look("the sheet")
        click(app.select(CAMPAIGN, campaign).party.cards[party[0]].roll_button)
        look("the roll", lambda: table_faults(app, party))
        app.window.rolls.close()
        look("the table", lambda: table_faults(app, party))
        for part in open_rules(app, campaign).parts.buttons:
            part.click()
            look(part.words)
        assert app.window.size().toTuple() == size
    assert not found, "\n".join(f"{fault} ({when})" for fault, when in found.items())


@pytest.mark.parametrize("count", [5, 8])
@pytest.mark.parametrize("game", PANEL_GAMES)
def test_with_a_board_open_the_page_keeps_most_of_the_height(app, game, count):
    app.restart("fr")
    workspace = app.workspace
    campaign = roster.create_campaign(workspace, game, "The long winter")
    sheets = zip(NAMES[:count], cycle(BUILT_IN[game].example().sheets.values()))
    party = [add(workspace, game, name, sheet, campaign) for name, sheet in sheets]
    if game == "loop":
        edit(workspace, party[0], ("conditions",), ("upset", "scared", "exhausted", "injured", "broken"))
    main = app.select(CAMPAIGN, campaign).main
    if game in STARTS:
        do(workspace, STARTS[game], campaign)
    board = main.tabs["board" if game in STARTS else "settings"]
    click(board)
    page = app.select(PAGE, write_page(workspace, campaign, "The quay", text="Rain.\n\n" * 60))
    for size in ((1366, 740), (1366, 768), (1600, 900), (1920, 1080)):
        app.window.resize(*size)
        settle()
        settle()
        assert reach.shown_in(page.page_view, app.window).height() >= 0.6 * size[1]
        cards = page.party.cards.values()
        assert len({card.y() for card in cards}) == 1
        assert all(reach.shown_in(card, app.window).size() == card.size() for card in cards)
        assert board.isChecked() == (size[0] == 1920)
        assert table_faults(app, party) == []
    app.window.resize(1366, 740)
    click(page.party.cards[party[0]].roll_button)
    settle()
    assert table_faults(app, party) == [] and page.page_view.isVisible()
    in_bar = [one for one in (*main.tabs.values(), page.page_view.show_button) if one.isVisible()]
    assert [one.words for one in in_bar if one.width() < one.sizeHint().width()] == []
    app.window.rolls.close()
    app.window.resize(1366, 768)
    settle()
    click(page.party.cards[party[0]].roll_button)
    settle()
    settle()
    assert reach.shown_in(page.page_view, app.window).height() >= 0.6 * 768


@pytest.mark.parametrize(
    ("geometry", "fault"),
    [
        ((0, 50, 90, 30), ""),
        ((0, 50, 0, 30), "squashed"),
        ((150, 50, 90, 30), "clipped"),
        ((40, 9, 90, 30), "covered"),
    ],
)
def test_the_checker_tells_each_kind_of_fault(qtbot, geometry, fault):
    window = QWidget()
    qtbot.addWidget(window)
    window.resize(200, 100)
    QPushButton("One", window).setGeometry(0, 0, 90, 30)
    QPushButton("Two", window).setGeometry(*geometry)
    window.show()
    assert "".join(line.partition(":")[0] for line in reach.faults(window)) == fault
