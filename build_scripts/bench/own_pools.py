"""The largest usual roll of each starting point that has odds, and a library in which to make them."""

from pathlib import Path

from msgspec.structs import replace

from core.games.own.roll.pool import NO_TRAIT
from core.games.own.starting_points import starting_definition
from core.games.own.trial import Given, Trial
from core.model.definition import OWN_GAME
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import roster
from core.play.rulebooks import apply_rules
from core.rules.table import SOMEONE_ELSE
from core.storage.library import Library
from core.workspace import Workspace

LARGEST: dict[str, tuple[Given, tuple[str, ...]]] = {
    "sixes": ({"trait": 10, "helped": 1, "modifier": 3}, ("push",)),
    "three-bands": ({"trait": 2, "helped": 1}, ()),
    "best-die": ({"trait": 3, "effort": 1, "helped": 1}, ()),
    "twenty": ({"trait": 4, "edge": "advantage", "target": 15}, ()),
    "percent": ({"trait": 70, "bonus": 2}, ("insist",)),
    "plus-minus": ({"trait": 4, "difficulty": 6}, ("again", "surge", "surge")),
    "exploding": ({"trait": 12, "target": 8}, ("retry",)),
}
"""What is given, and the steps."""


def build_library(folder: Path) -> str:
    """A campaign named after each starting point, with one character. Returns the id of one of those."""
    workspace = Workspace(Library(folder))
    for point in LARGEST:
        campaign_id = roster.create_campaign(workspace, OWN_GAME, point)
        apply_rules(workspace, workspace.campaign(campaign_id), starting_definition(point))
        character_id = roster.create_character(workspace, OWN_GAME, "Alex", campaign_id)
    workspace.library.close()
    return character_id


def largest_roll(workspace: Workspace, campaign_id: str) -> ActiveRoll:
    point = workspace.campaign(campaign_id).name
    options = Trial(starting_definition(point), given=LARGEST[point][0]).options
    preset = replace(options, trait=NO_TRAIT, helpers=dict.fromkeys(options.helpers, SOMEONE_ELSE))
    return ActiveRoll(workspace, OWN_GAME, campaign_id, workspace.members(campaign_id)[0].id, preset)
