"""What players may see is settled when a thing happens, and the unknown is secret."""

import pytest
from msgspec.structs import replace

from core.games.loop.sheet import Kid
from core.model.documents import Clock
from core.model.kinds import CHARACTER
from core.play.recovery import bin
from core.play.rolls import corrections
from core.play.roster import editing, roster
from core.public.characters import public_party
from core.public.log import public_entry
from core.public.table import public_table
from tests.helpers import add, start_roll, take


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "Lake")


def rolled(workspace, character, **options):
    roll = start_roll(workspace, character, **options)
    take(roll, "throw", [6] * roll.roll.pool.dice)
    roll.finish()
    return roll.entry


def test_an_npcs_roll_stays_secret_after_the_npc_is_erased(workspace, campaign):
    rolled(workspace, add(workspace, "loop", "Maja", Kid(), campaign))
    guard = add(workspace, "loop", "Guard", Kid(), campaign, npc=True)
    entry = rolled(workspace, guard)
    roster.delete(workspace, CHARACTER, guard)
    bin.empty(workspace, bin.contents(workspace))
    assert public_table(workspace, campaign).roll.who == "Maja"
    assert public_entry(workspace, replace(entry, players=None)) is None
    corrections.set_secret(workspace, entry.id, False)
    assert public_table(workspace, campaign).roll.who == "Guard"


@pytest.mark.parametrize("format_1", [False, True])
def test_a_helper_is_named_unless_an_npc(workspace, campaign, format_1):
    maja, olle = (add(workspace, "loop", name, Kid(), campaign) for name in ("Maja", "Olle"))
    guard = add(workspace, "loop", "Guard", Kid(), campaign, npc=True)
    entries = [rolled(workspace, maja, helper=helper) for helper in (olle, guard)]
    if format_1:
        entries = [replace(entry, players=None, with_npc=False) for entry in entries]
    with_olle, with_guard = ("".join(public_entry(workspace, entry).lines()) for entry in entries)
    assert "Olle" in with_olle
    assert "Guard" not in with_guard


def test_a_secret_clock_is_left_out_of_a_public_entry(workspace, campaign):
    entry = rolled(workspace, add(workspace, "loop", "Maja", Kid(), campaign))
    for clock in (Clock("a", "Dawn"), Clock("b", "Raid", secret=True)):
        editing.put_clock(workspace, campaign, clock)
    table = workspace.table(campaign)
    entry = replace(entry, effects=table.patches_to(table.move_clock("a", 1).move_clock("b", 1)))
    assert list(map(str, public_entry(workspace, entry).changes)) == ["The clock “Dawn” moves to 1 of 6."]


def test_the_party_has_no_npc_no_gm_notes_and_no_secret_field(workspace, campaign):
    add(workspace, "loop", "Maja", Kid(pride="Hidden", pride_secret=True), campaign, gm_notes="Hidden")
    add(workspace, "loop", "Olle", Kid(pride="Open"), campaign)
    add(workspace, "loop", "Hidden", Kid(), campaign, npc=True)
    for seen in (public_party(workspace, campaign), public_table(workspace, campaign).table):
        assert "Open" in str(seen)
        assert "Hidden" not in str(seen)
