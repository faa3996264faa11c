"""Teens in the window."""

from core.games.flood.sheet import Scar, Teen
from core.games.loop.sheet import Kid
from core.model.kinds import CHARACTER
from tests.gui.driver import all_text, button, click
from tests.helpers import add, sheet_of


def test_a_kid_becomes_a_teen_in_the_guide(app):
    kid = add(app.workspace, "loop", "Maja", Kid())
    click(button(app.select(CHARACTER, kid), "Become a Teen…"))
    assert "What kind of Teen are you?" in all_text(app.window)
    assert sheet_of(app.workspace, kid) == Kid()


def test_a_scars_d6_is_thrown_from_the_sheet(app):
    teen = add(app.workspace, "flood", "Elsa", Teen(scars=(Scar("Cold"), Scar("Dark", risk=1))))
    page = app.select(CHARACTER, teen)
    assert "16.7" in all_text(page)
    click(button(page, "Throw the Scar’s d6"))
    sheet = sheet_of(app.workspace, teen)
    assert sheet.scars[1].die and sheet.removed == (sheet.scars[1].die == 1)
