"""Hovering a name that is cut gives it whole."""

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from core.model.kinds import CAMPAIGN, PAGE
from core.model.markdown.links import link
from core.play.log import remembering
from core.play.roster import roster
from core.storage.library import LogScope
from gui.widgets.labels import tooltip
from tests.core.exchange.table_support import write_page
from tests.gui.driver import button, settle

LONG = "The <b>night</b> when all the machines of the valley stopped, and no one came to mend them"


def hovered(widget, point):
    settle()
    widget.window().grab()
    QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, point, widget.mapToGlobal(point)))
    return QToolTip.text()


def hovered_row(view, row):
    return hovered(view.viewport(), view.visualRect(view.model().index(row, 0)).center())


def test_in_the_trees_the_log_and_the_tables_header(app):
    workspace = app.workspace
    campaign = roster.create_campaign(workspace, "loop", f"Campaign {LONG}")
    write_page(workspace, campaign, f"Page {LONG}")
    remembering.write_line(workspace, LogScope(campaign), "Dusk")
    # The header is wide, and a narrow font could fit LONG in it.
    scene = f"{LONG} {'W' * 25}"
    remembering.set_titles(workspace, campaign, 1, 1, LONG, scene)
    table = app.select(CAMPAIGN, campaign)
    assert hovered(app.window.roster.switcher, QPoint(9, 9)) == tooltip(
        f"Campaign {LONG}\nGo to another campaign"
    )
    assert hovered_row(app.window.roster.tree, 5) == tooltip(f"Page {LONG}")
    assert hovered_row(app.window.log.view, 0) == tooltip(f"Session 1: {LONG}\nScene 1: {scene}")
    assert hovered(table.header.title, QPoint(9, 9)) == tooltip(LONG)
    assert hovered(table.header.time, QPoint(9, 9)) == tooltip(table.header.time.text())
    QToolTip.hideText()


def test_the_links_under_a_page_are_not_cut(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Summer")
    clue = write_page(app.workspace, campaign, f"Clue {LONG}", category="clue", text="A badge")
    place = write_page(app.workspace, campaign, f"Place {LONG}", text=link(clue, "A badge"))
    linked = app.select(PAGE, place).page_view.linked
    button(linked, f"Clue {LONG}").click()
    assert linked.citing.toPlainText() == f"Cited in: Place {LONG}"
