"""IMPACT's panels serve a library's own variant of it."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from core.games import BUILT_IN, Games
from core.model.definition import Definition
from core.model.kinds import CAMPAIGN
from core.play import rulebooks
from core.play.roster import roster
from core.public.table import public_table
from gui.games.impact.announce import AnnounceDialog
from gui.games.impact.deck_bar import DeckBar
from gui.games.impact.turn import TurnStrip
from gui.games.panels import public_panel_for
from tests.helpers import do

VARIANT = replace(BUILT_IN["impact"], id="shock")


@pytest.mark.parametrize("games", [Games(VARIANT)])
def test_a_variants_challenge_is_played_from_the_gms_panel(app):
    campaign = roster.create_campaign(app.workspace, "shock", "Onde")
    do(app.workspace, "challenge_new", campaign, deck="")
    app.select(CAMPAIGN, campaign)
    panel = app.page.panel
    assert AnnounceDialog(app.window.context, panel, campaign).form.editor(("danger",))
    public = public_panel_for(VARIANT)
    public.show_table(public_table(app.workspace, campaign).table)
    assert public.in_play
    assert panel.do("put_away")
    assert app.workspace.campaign(campaign).state.challenge is None


def test_the_open_board_follows_house_rules(app):
    campaign = roster.create_campaign(app.workspace, "impact", "Onde")
    do(app.workspace, "challenge_new", campaign, deck="")
    do(app.workspace, "challenge_announce", campaign, outcome="success", intention="manoeuvre")
    app.select(CAMPAIGN, campaign)
    rules = Definition(
        id="ours", figures={"joker_cards": 5}, renamed={"manoeuvre": "Scheme"}, hidden=("resist",)
    )
    rulebooks.apply_rules(app.workspace, app.workspace.campaign(campaign), rules)
    QApplication.processEvents()
    panel = app.page.panel
    assert panel.findChild(TurnStrip).heading.text() == "Scheme · Success"
    assert panel.findChild(DeckBar).decks["impact"].accessibleName() == "Impact deck: 33 to draw"
    intention = AnnounceDialog(app.window.context, panel, campaign).form.editor(("intention",))
    assert [str(one.label) for one in intention.field.options] == ["Act", "Scheme"]
