"""A secret roll leaves no trace in a field that is still at its start, until the GM applies it."""

import pytest

from core.model.definition import OWN_GAME
from core.model.forms.fields import find, walk
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import editing
from core.play.roster.creation import create_random
from core.play.table.actions import ActionRun
from core.rules.dice import random_source
from tests.random_games import HEIST, campaign_of, game_in


@pytest.mark.parametrize(("meanwhile", "stress"), [("nothing", 2), ("an edit", 5), ("a rest", 0)])
def test_a_secret_cost_waits_whole(workspace, meanwhile, stress):
    campaign = campaign_of(workspace, game_in(HEIST))
    hero = create_random(workspace, OWN_GAME, "Zoé", campaign, seed=1)
    before, game = workspace.character(hero).sheet, workspace.game_at(OWN_GAME, campaign)

    def counter():
        return find(game.sheet_sections(workspace.character(hero).sheet), ("own", "stress", "number"))

    rolling = ActiveRoll(workspace, OWN_GAME, campaign, hero)
    rolling.choose(next(one for one in walk(rolling.form()) if one.path[-1] == "effort"), True)
    rolling.set_stake("", True)
    rolling.take(rolling.steps()[0].id, source=random_source(1))
    rolling.finish()
    assert workspace.character(hero).sheet == before
    if meanwhile == "an edit":
        editing.edit_sheet(workspace, hero, counter(), 3)
    elif meanwhile == "a rest":
        ActionRun(
            workspace, OWN_GAME, next(one.id for one in game.actions if "rest" in one.id), campaign
        ).run()
    assert corrections.apply_waiting(workspace, rolling.entry.id) == []
    assert counter().value == stress
    assert corrections.cancel(workspace, rolling.entry.id) == []
    assert counter().value == max(0, stress - 2)
