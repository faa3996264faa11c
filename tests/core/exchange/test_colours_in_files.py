"""A character has the same colour in the GM's library and in the player's."""

import pytest
from msgspec.structs import replace

from core.exchange.importing import import_file, joining
from core.model.changes import Change, patches_between
from core.model.colours import party_colours
from core.play.roster import roster
from tests.core.exchange.support import library_in, send
from tests.core.exchange.table_support import hand_out
from tests.helpers import add


def colours(workspace, campaign):
    return party_colours(workspace.table(campaign).characters)


@pytest.mark.parametrize("stored", [None, 3])
@pytest.mark.parametrize("had_the_sheet", [False, True])
def test_a_players_file_brings_the_gms_colour(workspace, tmp_path, stored, had_the_sheet):
    campaign, file = roster.create_campaign(workspace, "loop", "Lake"), tmp_path / "own.cartable"
    party = [add(workspace, "loop", name, campaign=campaign, colour=stored) for name in "ABCDEFGH"]
    kid = max(party)
    with library_in(tmp_path / "player") as player:
        if had_the_sheet:
            import_file(player, send(workspace, kid, file))
        for _ in range(2):
            import_file(player, hand_out(workspace, kid, file), True)
            if player.character(kid).campaign is None:
                roster.move_character(player, kid, campaign)
            here = colours(workspace, campaign)
            assert colours(player, campaign) == {kid: here[kid]}
            # It changes by next week, and the player's old file does not bring it back.
            before, free = workspace.character(kid), min(set(range(10)) - set(here.values()))
            workspace.apply(Change("", patches_between(before, replace(before, colour=free))))
            import_file(workspace, file, True)
            assert colours(workspace, campaign)[kid] == free


def test_a_character_who_joins_from_a_file_changes_no_colour(workspace, tmp_path):
    campaign = workspace.campaign(roster.create_campaign(workspace, "loop", "Lake"))
    with library_in(tmp_path / "player") as player:
        for name in "ABCDEFGHIJ":
            before = colours(workspace, campaign.id)
            imported = import_file(
                workspace, send(player, add(player, "loop", name), tmp_path / "a.cartable")
            )
            workspace.apply(joining(workspace, [imported], campaign))
            assert before.items() < colours(workspace, campaign.id).items()
    assert sorted(one.colour for one in workspace.table(campaign.id).characters) == list(range(10))
