"""The log's pane: cards and lines, and the filters behind their icon."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from core.games.loop.sheet import Kid
from core.model.kinds import CAMPAIGN
from core.play.log.remembering import write_line
from core.play.roster import roster
from core.storage.library import LogScope
from gui.models.log import SECRET
from gui.style import theme
from tests.gui.driver import click, pick, press, settle, type_in
from tests.helpers import add, start_roll, take


@pytest.fixture
def ana(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Summer")
    ana = add(app.workspace, "loop", "Ana", Kid(), campaign)
    rolling = start_roll(app.workspace, ana)
    take(rolling, "throw", [6] * rolling.roll.pool.dice)
    rolling.finish()
    write_line(app.workspace, LogScope(campaign), "It lies", True)
    write_line(app.workspace, LogScope(campaign), "It rains", False)
    app.select(CAMPAIGN, campaign)
    return ana


def test_a_roll_is_a_card_and_an_event_is_a_line(app, ana):
    log = app.window.log
    settle()
    image, rows = app.window.grab().toImage(), [log.model.index(row) for row in range(3)]
    areas = [log.cards.card_area(row).toRect() for row in rows]
    ends = (area.adjusted(0, area.height() // 2, -4, 0).topRight() for area in areas)
    behind = [image.pixelColor(log.view.viewport().mapTo(app.window, end)).name() for end in ends]
    assert behind == [theme.LIGHT.side, theme.LIGHT.side, theme.LIGHT.card]
    assert areas[0].height() <= 24 and [row.data(SECRET) for row in rows] == [False, True, False]


def test_the_filters_are_made_when_asked_for_and_none_stays_on_out_of_sight(app, ana):
    log = app.window.log
    assert log.findChild(QComboBox) is None
    click(log.search_button)
    filters = log.open_filters()
    assert app.window.focusWidget() is filters.search
    type_in(filters.search, "rains")
    assert [entry.stake for entry in log.model.entries] == ["It rains"]
    pick(filters.whose, ana)
    assert log.model.entries == []
    press(filters.search, Qt.Key.Key_Escape)
    assert (len(log.model.entries), filters.isVisible(), log.search_button.isChecked()) == (3, False, False)
    app.shortcut("Ctrl+L")
    assert filters.isVisible() and app.window.focusWidget() is filters.search


def test_the_eye_says_who_will_read_the_line(app, ana):
    eye = app.window.log.writer.secret
    assert eye.icon_name == "eye"
    click(eye)
    assert eye.icon_name == "eye-off" and "will not read" in eye.toolTip()
