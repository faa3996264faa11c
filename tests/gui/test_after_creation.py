"""Where creation stands goes with the character, and what follows it is announced."""

import pytest

from core.exchange import exporting
from core.exchange.importing import import_file
from core.games.loop.sheet import Kid
from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.roster import creation, roster
from core.storage.library import Library
from core.workspace import Workspace
from gui.table.party_card import PartyCard
from tests.gui.driver import all_text, button, click
from tests.gui.reach import faults
from tests.helpers import add, sheet_of


@pytest.mark.parametrize("game", ["loop", "brigades", "impact", "flood"])
def test_an_unfinished_character_is_so_on_another_computer(app, tmp_path, game):
    elsewhere = Workspace(Library(tmp_path / "elsewhere"))
    made = roster.create_character(elsewhere, game, "Noa")
    exporting.export_character(elsewhere, elsewhere.character(made), tmp_path / "noa.cartable")
    assert not sheet_of(elsewhere, creation.create_random(elsewhere, game)).in_creation
    elsewhere.library.close()
    import_file(app.workspace, tmp_path / "noa.cartable")
    page = app.select(CHARACTER, made)
    assert "Resume the guide" in all_text(page)
    click(button(page, "Finish creation"))
    assert "Resume the guide" not in all_text(page) and not sheet_of(app.workspace, made).in_creation
    app.context.undo()
    assert "Resume the guide" in all_text(page)


def test_a_click_on_a_dot_of_a_party_card_is_announced(app):
    lake = roster.create_campaign(app.workspace, "loop", "Lake")
    maja = add(app.workspace, "loop", "Maja", Kid(age=11, luck=4), lake)
    dots = app.select(CAMPAIGN, lake).findChild(PartyCard).dots
    click(dots, dots.centre_of(2).toPoint())
    assert app.toast() == "Maja is down to 2 Luck points."
    app.context.undo()
    assert sheet_of(app.workspace, maja).luck == 4


def test_an_npc_gets_no_creation_advice(app):
    lake = roster.create_campaign(app.workspace, "loop", "Lake")
    for npc in (False, True):
        kid = add(app.workspace, "loop", "Maja", Kid(in_creation=True), lake, npc=npc)
        assert ("points left" in all_text(app.select(CHARACTER, kid))) is not npc


def test_the_gms_notes_on_a_lone_character_are_read_on_demand(app):
    maja = add(app.workspace, "loop", "Maja", gm_notes="She is a cyborg")
    page = app.select(CHARACTER, maja)
    assert "cyborg" not in all_text(page)
    click(button(page, "Read the notes"))
    assert page.gm_notes.form.editor(("gm_notes",)).control.toPlainText() == "She is a cyborg"
    assert "Read the notes" not in all_text(app.select(CHARACTER, add(app.workspace, "loop", "Nils")))
    assert "Read the notes" in all_text(app.select(CHARACTER, maja))


def test_brigades_quick_roll_squashes_nothing(app):
    app.select(CHARACTER, add(app.workspace, "brigades", "Ana"))
    app.shortcut("Ctrl+Shift+R")
    assert list(faults(app.roll)) == []
