"""Every card and control is within reach, whatever the party, the window, the language and the game."""

import os
from itertools import cycle

import pytest
from PySide6.QtWidgets import QPushButton, QWidget

from core.games import BUILT_IN
from core.model.kinds import CAMPAIGN
from core.play.roster import roster
from gui.widgets.pictures.avatar import Portrait
from tests.gui import reach
from tests.gui.driver import click, settle
from tests.helpers import add

SIZES = ((1024, 640), (1366, 740), (1920, 1040))
NAMES = ("Éloïse", "Bo", "Marie-Charlotte de la Tour", "Nils", "Ana", "Jean-Baptiste", "Di", "Maja", "Olle")


def table_faults(app, party):
    cards = app.page.party.cards
    found = reach.faults(app.window)
    for one in party:
        if not all(part.isVisible() for part in (cards[one], cards[one].findChild(Portrait))):
            found.append(f"hidden: the card or the portrait of {cards[one].accessibleName()}")
    return found


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("game", BUILT_IN.ids)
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
        for size in SIZES if os.environ.get("CARTABLE_ALL_LAYOUTS") else (SIZES[turn],):
            app.window.resize(*size)
            look("before the roll")
            assert app.window.size().toTuple() == size
            click(app.page.party.cards[party[-1]].roll_button)
            look("during the roll")
            app.window.rolls.close()
            look("after the roll")
    assert not found, "\n".join(f"{fault} ({when})" for fault, when in found.items())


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
