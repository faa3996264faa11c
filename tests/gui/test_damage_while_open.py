"""A document that is damaged while it is on screen."""

import sqlite3
from contextlib import closing

import pytest

from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.play.roster import roster
from gui.files import exporting, file_dialogs
from tests.core.exchange.test_safe_exports import add_page
from tests.gui.driver import all_text, button, click, settle
from tests.helpers import add


def write_behind(app, statement, *values):
    app.workspace.flush()
    with closing(sqlite3.connect(app.workspace.library.path)) as connection, connection:
        connection.execute(statement, values)
    app.workspace.poll()
    settle()


@pytest.mark.parametrize("game_id", ["loop", "brigades", "impact"])
@pytest.mark.parametrize("shown", ["table", "page", "roll", "details"])
def test_a_campaign_damaged_at_its_table_says_so_and_can_be_exported(
    app, tmp_path, monkeypatch, game_id, shown
):
    campaign = roster.create_campaign(app.workspace, game_id, "Été")
    maud = add(app.workspace, game_id, "Maud", campaign=campaign)
    add_page(app.workspace, "Le phare", campaign=campaign, gm_text="Habité")
    lighthouse = app.workspace.pages(campaign)[0].id
    table = app.select(*((PAGE, lighthouse) if shown == "page" else (CAMPAIGN, campaign)))
    click(table.players_button)
    if shown == "roll":
        click(table.party.cards[maud].roll_button)
    elif shown == "details":
        click(table.party.cards[maud].more)
    app.workspace.flush()
    with closing(sqlite3.connect(app.workspace.library.path)) as connection:
        [[body]] = connection.execute("SELECT body FROM campaigns")

    write_behind(app, "UPDATE campaigns SET body = substr(body, 1, 40)")
    assert "“Été” cannot be read" in all_text(app.page)
    monkeypatch.setattr(file_dialogs, "file_to_write", lambda *_: tmp_path / "saved.cartable")
    monkeypatch.setattr(exporting, "inform", lambda *_: None)
    click(button(app.page, "Export…"))
    assert "Habité" in (tmp_path / "saved.cartable").read_text("utf-8")

    write_behind(app, "UPDATE campaigns SET body = ?", body)
    assert list(app.page.party.cards) == [maud]


@pytest.mark.parametrize("shown", ["sheet", "roll"])
def test_a_character_damaged_on_their_sheet_is_named(app, shown):
    sheet = app.select(CHARACTER, add(app.workspace, "loop", "Maud"))
    if shown == "roll":
        click(sheet.roll_button)
    write_behind(app, "UPDATE characters SET body = '{oops'")
    assert "“Maud” cannot be read" in all_text(app.page)
