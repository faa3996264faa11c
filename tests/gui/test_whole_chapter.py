"""A chapter of each game through the real window, from its outline to a player's own library."""

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLineEdit

from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.roster import roster
from core.play.roster.creation import create_random
from gui.models.roster import MARK
from gui.models.search import EXCERPT
from tests.gui.driver import (
    all_text,
    answering,
    button,
    choose_from,
    click,
    pick,
    press,
    type_in,
)
from tests.gui.notebook_support import keys
from tests.gui.sweeps import PANEL_GAMES

ENTER = Qt.Key.Key_Return
GM_BUTTONS = {
    *("Show to players", "Take back", "Roll against…", "Give", "Draw a name", "Players’ screen"),
    *("Advance", "Add a clock", "Prepare a chapter", "Start from this outline"),
    "Titles of the session and the scene",
}


def command(app, label):
    return next(action for action in app.window.menus.actions if action.text() == label)


def naming(path):
    def handler(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return handler


def write_page(app, kind, title, public, secret):
    app.add_page(kind)
    app.activate()
    view = app.page.page_view
    keys(view.title, f"{title}\n")
    keys(view.text.editor, public)
    view.gm_text.editor.setFocus()
    keys(view.gm_text.editor, secret)
    click(button(app.page, "Done"))
    return view.page_id


def prepare(app):
    """Returns the pages that the players will know."""
    click(button(app.page, "Prepare a chapter"))
    click(button(app.page, "Start from this outline"))
    section = app.window.roster
    assert section.tree.isExpanded(section.model.top_rows("chapter")[0])
    clue = write_page(app, "Clue", "Badge", "Number 4471", "SECRET key")
    write_page(app, "Person", "SECRET warden", "Tall", "SECRET spy")
    place = write_page(app, "Place", "Tower", "Warm concrete", "SECRET: [[Badge\n, [[warden\n")
    return clue, place


def play(app):
    app.window.handlers.show_players_screen()
    app.activate()
    click(button(app.page, "Show to players"))
    click(button(app.page, "Give Badge"))
    choose_from(button(app.page, "Roll against…"), "Maja")
    app.activate()
    type_in(app.roll.header.stake, "Slip past")
    click(app.roll.main)
    shown = all_text(app.window.players_screen)
    assert "Warm concrete" in shown and "Slip past" in shown and "SECRET" not in shown
    while app.roll and not app.roll.rolling.over:
        click(app.roll.main)
    app.window.rolls.close()
    writer = app.window.log.writer
    for words in ("The lights go out", "SECRET fuse"):
        type_in(writer.line, words)
        press(writer.line, ENTER)
        click(writer.secret)


def remember(app, pdf):
    def read(dialog):
        told = dialog.text.toPlainText()
        assert all(words in told for words in ("Tower", "Badge", "to slip past", "The lights go out")), told
        assert "SECRET" not in told and "SECRET fuse" in dialog.gm_text.toPlainText()
        click(button(dialog, "Print…"))
        dialog.reject()

    def save(dialog):
        click(button(dialog, "Export to PDF…"))
        dialog.reject()

    with answering(read, save, naming(pdf)):
        click(app.window.log.recap_button)
    printed = PdfReader(pdf).pages[0].extract_text()
    assert "lights" in printed and "SECRET" not in printed


def found(app, words):
    panel = app.window.roster
    type_in(panel.search, words)
    rows = panel.results.found
    return [rows.index(row).data(EXCERPT).word for row in range(rows.rowCount())]


def buttons_of(app):
    visible = [one for one in app.window.findChildren(QAbstractButton) if one.isVisible()]
    return {name for one in visible for name in (getattr(one, "words", ""), one.accessibleName())}


@pytest.mark.parametrize("game", PANEL_GAMES)
def test_a_chapter_is_prepared_played_remembered_and_shared(app, tmp_path, game):
    campaign = roster.create_campaign(app.workspace, game, "Summer")
    maja = create_random(app.workspace, game, campaign_id=campaign, seed=2)
    roster.rename(app.workspace, CHARACTER, maja, "Maja")
    app.select(CAMPAIGN, campaign)
    known = prepare(app)
    play(app)
    app.restart()
    assert app.page.page_view.text.view.toPlainText() == "Warm concrete"
    assert {"Take back", "Roll against…", "Players’ screen"} <= buttons_of(app)
    remember(app, tmp_path / "recap.pdf")
    assert found(app, "WARDEN")

    def for_maja(dialog):
        pick(dialog.reader, maja)
        click(button(dialog, "Export…"))

    path = tmp_path / "maja.cartable"
    with answering(for_maja, naming(path)):
        command(app, "For the players, without secrets…").trigger()
    assert "SECRET" not in path.read_text(encoding="utf-8")
    app.quit()

    app.folder = tmp_path / "player"
    app.start()
    with answering(naming(path)):
        click(button(app.page, "Import a file…"))
    assert {page.id for page in app.workspace.pages(campaign)} == set(known)
    app.select(CAMPAIGN, campaign)
    assert "a player’s copy" in all_text(app.page) and not GM_BUTTONS & buttons_of(app)
    assert not command(app, "Players’ screen").isEnabled()
    assert found(app, "secret") == [] and found(app, "CONCRÈTE") == ["concrete"]
    press(app.window.roster.search, ENTER)
    press(app.window.roster.search, Qt.Key.Key_Escape)
    view = app.page.page_view
    assert view.text.view.toPlainText() == "Warm concrete"
    assert app.window.roster.tree.currentIndex().data(MARK) == ""
    click(view.edit_button)
    assert view.gm_text.isHidden() and not GM_BUTTONS & buttons_of(app)

    def read(dialog):
        assert all(words in dialog.text.toPlainText() for words in ("Badge", "to slip past", "lights go out"))
        assert "Show to the players" not in all_text(dialog)
        click(button(dialog, "Close"))

    with answering(read):
        click(app.window.log.recap_button)
