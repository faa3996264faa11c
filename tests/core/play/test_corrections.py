import pytest

from core.games import BUILT_IN
from core.games.loop.sheet import Attributes, Kid
from core.model.errors import Refusal
from core.play.log.reversal import NotReversible, reverse
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import roster
from core.play.words.log_text import summarise
from tests.helpers import add, do, edit, reopened, sheet_of, start_roll, take


@pytest.fixture
def kid(workspace):
    campaign = roster.create_campaign(workspace, "loop", "Summer")
    return add(workspace, "loop", "A", Kid(attributes=Attributes(body=5)), campaign)


def roll_with(workspace, kid, step, choice=""):
    roll = start_roll(workspace, kid, trait="heart")
    take(roll, "throw", [1])
    take(roll, step, [] if step == "pride" else [1], choice)
    roll.finish()
    return roll.entry.id


def test_cancelling_three_rolls_later_reverses_that_roll_alone(workspace, kid):
    lucky = roll_with(workspace, kid, "luck")
    pushed = roll_with(workspace, kid, "push", "scared")
    roll_with(workspace, kid, "luck")
    roll_with(workspace, kid, "push", "upset")
    assert corrections.cancel(workspace, lucky) == corrections.cancel(workspace, pushed) == []
    assert (sheet_of(workspace, kid).luck, sheet_of(workspace, kid).conditions) == (2, ("upset",))
    assert "cancelled" in map(str, summarise(BUILT_IN, workspace.entry(pushed)).marks)
    with pytest.raises(Refusal, match="no longer counts"):
        corrections.cancel(workspace, lucky)
    workspace.undo()
    assert sheet_of(workspace, kid).conditions == ("upset", "scared")
    assert workspace.entry(pushed).counts


def test_cancelling_gives_nothing_back_past_a_refill(workspace, kid):
    earlier = [roll_with(workspace, kid, step) for step in ("luck", "pride")]
    do(workspace, "new_session", workspace.character(kid).campaign)
    for step in ("luck", "pride"):
        roll_with(workspace, kid, step)
    for entry in earlier:
        corrections.cancel(workspace, entry)
    assert (sheet_of(workspace, kid).luck, sheet_of(workspace, kid).pride_used) == (2, True)


def test_cancelling_never_lifts_luck_above_its_maximum(workspace, kid):
    entry = roll_with(workspace, kid, "luck")
    edit(workspace, kid, ("luck",), 3)
    corrections.cancel(workspace, entry)
    assert sheet_of(workspace, kid).luck == 3


def test_reopening_keeps_the_faces_and_takes_back_the_consequences(workspace, kid):
    roll = start_roll(workspace, kid, trait="body", threat=True)
    take(roll, "throw", [1, 2, 3, 4, 5])
    roll.finish()
    assert sheet_of(workspace, kid).conditions == ("upset",)
    corrections.reopen(workspace, roll.entry.id)
    again = ActiveRoll.resume(workspace, roll.entry.id)
    take(again, "extra", [6])
    again.finish()
    assert [face.value for face in again.display().dice] == [1, 2, 3, 4, 5, 6]
    assert sheet_of(workspace, kid).conditions == ()
    assert "corrected" in map(str, summarise(BUILT_IN, again.entry).marks)
    workspace.undo()
    assert (again.display().outcome, again.entry.finished, again.entry.counts) == ("failure", True, True)
    assert sheet_of(workspace, kid).conditions == ("upset",)


def test_only_the_latest_roll_reopens(workspace, kid):
    first = roll_with(workspace, kid, "luck")
    second = roll_with(workspace, kid, "luck")
    with pytest.raises(Refusal, match="latest"):
        corrections.reopen(workspace, first)
    corrections.cancel(workspace, second)
    corrections.reopen(workspace, first)
    assert not workspace.entry(first).finished


def test_a_roll_left_open_keeps_its_faces_and_cost_after_a_crash(workspace, kid):
    roll = start_roll(workspace, kid, trait="heart")
    take(roll, "throw", [2])
    take(roll, "luck", [3])
    with reopened(workspace) as later:
        resumed = ActiveRoll.resume(later, roll.entry.id)
        assert (resumed.display().dice[0].value, sheet_of(later, kid).luck) == (3, 2)
        assert [step.id for step in resumed.steps() if not step.unavailable] == ["push", "pride"]


def test_an_undone_roll_stays_in_the_log_and_redo_replays_it(workspace, kid):
    entry = roll_with(workspace, kid, "luck")
    faces = workspace.entry(entry).roll
    workspace.undo()
    assert (workspace.entry(entry).undone, sheet_of(workspace, kid).luck) == (True, 3)
    workspace.redo()
    assert (workspace.entry(entry).roll, sheet_of(workspace, kid).luck) == (faces, 2)


def test_reversing_values():
    assert reverse(20, 12, 8, (20, 12, 10, 8, 6)) == 10
    assert reverse(["a", "b"], ["b", "c"], ["b", "c", "d"]) == ["a", "b", "d"]
    clock = {"id": "x", "name": "Alarm"}
    assert reverse([clock | {"n": 1}], [clock | {"n": 3}], [clock | {"n": 4, "name": "Bell"}]) == [
        clock | {"n": 2, "name": "Bell"}
    ]
    with pytest.raises(NotReversible):
        reverse("a", "b", "c")


@pytest.fixture
def played(workspace):
    """An IMPACT success in a Challenge, whose move has been made."""
    campaign = roster.create_campaign(workspace, "impact", "Lower Town")
    yse = add(workspace, "impact", "Ysé", campaign=campaign)
    do(workspace, "challenge_new", campaign)
    roll = start_roll(workspace, yse)
    take(roll, "throw", [5])
    roll.finish()
    card = workspace.campaign(campaign).state.challenge.at("hidden")[0]
    do(workspace, "challenge_move", campaign, move="reveal_one", cards=[card.id])
    assert len(workspace.campaign(campaign).state.challenge.at("visible")) == 2
    return campaign, roll.entry.id


def test_cancelling_takes_back_a_move_that_was_already_played(workspace, played):
    assert corrections.cancel(workspace, played[1]) == []
    assert len(workspace.campaign(played[0]).state.challenge.at("visible")) == 1


def test_reopening_takes_back_a_played_move_and_earns_it_once(workspace, played):
    campaign, entry = played
    for _ in range(2):
        assert corrections.reopen(workspace, entry) == []
        ActiveRoll.resume(workspace, entry).finish()
        challenge = workspace.campaign(campaign).state.challenge
        assert (len(challenge.earned), len(challenge.at("visible"))) == (1, 1)
        assert list(map(str, summarise(BUILT_IN, workspace.entry(entry)).changes)) == [
            "A move is to be made (Success)."
        ]


def test_a_roll_from_before_a_trouble_does_not_count_toward_it(workspace, kid):
    campaign, entry = workspace.character(kid).campaign, roll_with(workspace, kid, "pride")
    do(workspace, "trouble_start", campaign)
    corrections.reopen(workspace, entry)
    ActiveRoll.resume(workspace, entry).finish()
    assert workspace.campaign(campaign).state.trouble.shares == ()
    roll_with(workspace, kid, "luck")
    assert len(workspace.campaign(campaign).state.trouble.shares) == 1
