"""What the log for players leaves out besides words: whole events, and what became secret since."""

import pytest
from msgspec.structs import replace

from core.games.loop.sheet import Kid
from core.model.changes import Patch
from core.model.forms.fields import Toggle
from core.model.kinds import CHARACTER
from core.play.rolls import corrections
from core.play.roster import editing, roster
from core.public.log import public_entry
from core.public.table import public_table
from tests.core.public.test_projection import rolled
from tests.helpers import add, do, edit


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "Lake")


def test_preparing_a_challenge_and_naming_a_hidden_card_leave_no_trace(workspace):
    campaign = roster.create_campaign(workspace, "impact", "Ship")
    prepared = do(workspace, "challenge_new", campaign, name="Storm", start=False)
    (challenge,) = workspace.campaign(campaign).state.prepared
    started = do(workspace, "challenge_start", campaign, challenge=challenge.id)
    card = challenge.at("hidden")[0].id
    named = do(workspace, "challenge_name_card", campaign, card=card, label="Mast")
    turned = do(workspace, "challenge_turn_card", campaign, card=card)
    removed = do(workspace, "challenge_turn_card", campaign, card=card)
    assert public_entry(workspace, prepared) is None and public_entry(workspace, named) is None
    assert "Storm" in str(public_entry(workspace, started).lines())
    assert all("Mast" in str(public_entry(workspace, entry).lines()) for entry in (turned, removed))
    assert public_entry(workspace, replace(turned, undone=True)) is None


def test_an_event_on_npcs_alone_is_left_out(workspace, campaign):
    guard = add(workspace, "loop", "Guard", Kid(conditions=("upset",)), campaign, npc=True)
    assert public_entry(workspace, do(workspace, "take_condition", actor=guard)) is None
    healed = do(workspace, "new_mystery", campaign)
    assert healed.effects and public_entry(workspace, healed) is None


def test_the_rolls_of_someone_who_turns_out_to_be_an_npc_are_hidden_until_shown(workspace, campaign):
    guard, maja = (add(workspace, "loop", name, Kid(), campaign) for name in ("Guard", "Maja"))
    own, helped = rolled(workspace, guard), rolled(workspace, maja, helper=guard)
    editing.edit_document(workspace, CHARACTER, guard, Toggle(path=("npc",), label="", value=False), True)
    assert public_entry(workspace, own) is None
    assert "Guard" not in str(public_entry(workspace, helped).lines())
    corrections.set_secret(workspace, own.id, False)
    assert public_entry(workspace, workspace.entry(own.id)).who == "Guard"


def test_the_log_is_silent_on_a_pride_made_secret_later(workspace, campaign):
    maja = add(workspace, "loop", "Maja", Kid(pride="Old"), campaign)
    entry = replace(
        rolled(workspace, maja), effects=(Patch("character", maja, ("sheet", "pride"), "Old", "New"),)
    )
    assert "Pride" in str(public_entry(workspace, entry).lines())
    edit(workspace, maja, ("pride_secret",), True)
    assert "Pride" not in str(public_entry(workspace, entry).lines())


def test_an_imported_entry_cannot_bring_the_gms_notes_into_view(workspace, campaign):
    maja = add(workspace, "loop", "Maja", Kid(), campaign)
    notes = (
        Patch("character", maja, ("gm_notes",), "", "Hidden"),
        Patch("campaign", campaign, ("notes",), "", "Hidden"),
    )
    assert "Hidden" not in str(
        public_entry(workspace, replace(rolled(workspace, maja), effects=notes)).lines()
    )


def test_a_new_game_session_clears_the_last_roll(workspace, campaign):
    rolled(workspace, add(workspace, "loop", "Maja", Kid(), campaign))
    do(workspace, "new_session", campaign)
    assert public_table(workspace, campaign).roll is None
    workspace.undo()
    assert public_table(workspace, campaign).roll.who == "Maja"


def test_a_new_clock_is_secret(workspace, campaign):
    editing.put_clock(workspace, campaign, editing.new_clock())
    assert workspace.campaign(campaign).clocks and not public_table(workspace, campaign).clocks


def test_a_card_says_nothing_of_a_secret_field(workspace, campaign):
    for name, secret in (("Maja", True), ("Olle", False)):
        add(workspace, "loop", name, Kid(pride_used=True, pride_secret=secret), campaign)
    assert ["Pride used" in map(str, card.lines) for card in public_table(workspace, campaign).party] == [
        False,
        True,
    ]
