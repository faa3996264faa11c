"""A rulebook's modifiers hold alike in every game that takes house rules."""

import pytest

from core.games import BUILT_IN
from core.model.definition import Definition, FieldDefinition, ModifierDefinition
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import roster
from core.play.rulebooks import apply_rules
from core.play.table.gm_screen import gm_screen
from core.rules.table import Table
from tests.random_rules import HOUSE_GAMES

pytestmark = pytest.mark.parametrize("game_id", HOUSE_GAMES)


def foggy(game_id):
    return Definition(id="ours", based_on=game_id, modifiers=(ModifierDefinition(name="Fog", value=2),))


def test_a_roll_with_no_sheet_counts_them(workspace, game_id):
    campaign = roster.create_campaign(workspace, game_id, "Winter")
    by_the_book = ActiveRoll(workspace, game_id, campaign).display()
    apply_rules(workspace, workspace.campaign(campaign), foggy(game_id))
    shown = ActiveRoll(workspace, game_id, campaign).display()
    assert "Fog" in str(shown.breakdown)
    assert str(shown.total) != str(by_the_book.total)


def test_paper_names_them(game_id):
    def on_paper(game):
        return " ".join(str(one) for aid in game.play_aids(Table()) for one in aid.sentences)

    assert "Fog (2)" in on_paper(BUILT_IN.under(game_id, foggy(game_id)))
    assert "modifiers" not in on_paper(BUILT_IN[game_id])


def test_the_gms_screen_gives_one_that_reads_a_sheet(workspace, game_id):
    campaign = roster.create_campaign(workspace, game_id, "Winter")
    stress = FieldDefinition(id="stress", name="Stress", kind="dots", max=6)
    panic = ModifierDefinition(name="Panic", value="-(stress / 3)")
    rules = Definition(id="ours", based_on=game_id, fields=(stress,), modifiers=(panic,))
    apply_rules(workspace, workspace.campaign(campaign), rules)
    sentences = [str(one) for aid in gm_screen(workspace, campaign).aids for one in aid.sentences]
    assert any("Panic (−Stress ÷ 3)" in one for one in sentences)
