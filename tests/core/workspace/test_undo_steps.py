"""Which steps Undo joins, and which it forgets when the bin is emptied."""

import pytest
from msgspec.structs import replace

from core.model.changes import Change, Patch, patches_between
from core.model.kinds import CHARACTER
from core.model.log.entry import LogEntry
from core.play.recovery import bin
from core.play.roster import roster
from core.workspace.undo import UndoStack
from tests.helpers import add


def set_field(workspace, kid, merge="", **values):
    before = workspace.character(kid)
    patches = patches_between(before, replace(before, **values))
    workspace.apply(Change("step", patches, merge=merge, happened=bool(merge)))


@pytest.mark.parametrize(
    ("between", "after_each_undo"),
    [
        # Another field: the roll's two steps are undone together.
        ({"gm_notes": "edit"}, [("Maja", "", "edit"), ("Maja", "", "")]),
        # The field of its first step, or of its second: each change is undone in its turn.
        ({"name": "edit"}, [("edit", "", ""), ("first", "", ""), ("Maja", "", "")]),
        ({"player": "edit"}, [("first", "edit", ""), ("first", "", ""), ("Maja", "", "")]),
    ],
)
def test_a_rolls_steps_are_joined_only_past_edits_of_other_fields(workspace, between, after_each_undo):
    kid = add(workspace, "loop", "Maja")
    set_field(workspace, kid, "roll", name="first")
    set_field(workspace, kid, **between)
    set_field(workspace, kid, "roll", player="second")
    for expected in after_each_undo:
        workspace.undo()
        character = workspace.character(kid)
        assert (character.name, character.player, character.gm_notes) == expected


@pytest.mark.parametrize("side", ["done", "undone"])
@pytest.mark.parametrize(
    ("patch", "stays"),
    [
        (Patch("campaign", "erased", ("name",), "A", "B"), False),
        (Patch("character", "kid", ("campaign",), "erased", None), False),
        (Patch("character", "kid", ("campaign",), None, "erased"), False),
        (Patch("character", "kid", ("campaign",), None, "other"), True),
        (Patch("character", "kid", ("name",), "A", "erased"), True),
    ],
)
def test_a_step_that_names_an_erased_campaign_is_forgotten(side, patch, stays):
    stack, step = UndoStack(), Change("step", (patch,))
    getattr(stack, side).append(step)
    stack.forget({("campaign", "erased")})
    assert getattr(stack, side) == [step] * stays


@pytest.mark.parametrize("erased", [True, False])
def test_an_imported_log_is_forgotten_with_its_campaign_alone(erased):
    stack, step = UndoStack(), Change("import", (), added=(LogEntry(id="roll", at=1, campaign="summer"),))
    stack.done.append(step)
    stack.forget({("campaign", "summer" if erased else "other")})
    assert stack.done == [step] * (not erased)


def test_after_the_bin_is_emptied_undo_puts_no_one_back_in_an_erased_campaign(workspace):
    kid, campaign = add(workspace, "loop", "Maja"), roster.create_campaign(workspace, "loop", "Été")
    set_field(workspace, kid, campaign=campaign)
    set_field(workspace, kid, campaign=None)
    roster.rename(workspace, CHARACTER, kid, "Maya")
    roster.delete_campaign(workspace, campaign, with_characters=False)
    bin.empty(workspace, bin.contents(workspace))
    workspace.undo()
    assert (workspace.character(kid).name, workspace.character(kid).campaign) == ("Maja", None)
    workspace.undo()
    assert workspace.search() == []
