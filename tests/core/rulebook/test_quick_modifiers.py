"""Which modifiers a campaign's quick roll takes."""

import pytest

from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import roster
from core.play.rulebooks import apply_rules
from tests.house_game import rules

RULES = """field = [
  { id = "nerve", kind = "counter", start = 1 },
  { id = "heat", kind = "counter", start = 2, shared = true },
  { id = "twice", kind = "computed", value = "2 * heat" },
  { id = "mixed", kind = "computed", value = "nerve + heat" },
]
modifier = [
  { name = "Personal", value = "nerve" },
  { name = "Mixed", value = "mixed" },
  { name = "Shared", value = "twice" },
  { name = "Flat", value = 1 },
]
"""


@pytest.mark.parametrize("game", ["loop", "flood", "brigades", "impact"])
def test_only_those_that_need_no_sheet(workspace, game):
    campaign = roster.create_campaign(workspace, game, "Ours")
    apply_rules(workspace, workspace.campaign(campaign), rules(RULES, game))
    shown = str(ActiveRoll(workspace, game, campaign).display().breakdown)
    assert [name for name in ("Personal", "Mixed", "Shared", "Flat") if name in shown] == ["Shared", "Flat"]


def test_an_open_roll_follows_a_change_of_the_rules(workspace):
    campaign = roster.create_campaign(workspace, "loop", "Ours")
    apply_rules(workspace, workspace.campaign(campaign), rules(RULES, "loop"))
    rolling = ActiveRoll(workspace, "loop", campaign)
    assert "Flat" in str(rolling.display().breakdown)
    apply_rules(workspace, workspace.campaign(campaign), rules(RULES.replace("Flat", "Level"), "loop"))
    assert "Level" in str(rolling.display().breakdown)
