import pytest

from core.games.loop.group import trouble
from core.games.loop.sheet import Kid
from core.model.errors import Refusal
from core.play.rolls import corrections
from core.play.roster import roster
from tests.helpers import add, do, sheet_of, start_roll, take


@pytest.fixture
def party(workspace):
    campaign = roster.create_campaign(workspace, "loop", "Summer")
    kids = [add(workspace, "loop", name, Kid(), campaign) for name in "ABC"]
    add(workspace, "loop", "Teacher", Kid(), campaign, npc=True)
    add(workspace, "loop", "Away", Kid(), campaign, absent=True)
    return campaign, kids


def state(workspace, campaign):
    table = workspace.table(campaign)
    return trouble.current(table), trouble.standing(table, trouble.current(table))


@pytest.mark.parametrize(
    ("factor", "total", "expected"),
    [
        (2, 2, "lost"),
        (2, 3, "buying"),
        (2, 5, "buying"),
        (2, 6, "won"),
        (3, 4, "lost"),
        (3, 5, "buying"),
        (4, 12, "won"),
    ],
)
def test_trouble_results_for_three_kids(workspace, party, factor, total, expected):
    campaign, kids = party
    do(workspace, "trouble_start", campaign, factor=factor)
    for kid, successes in zip(kids, (0, 1, total - 1), strict=True):
        assert state(workspace, campaign)[1] == "rolling"
        do(workspace, "trouble_tell", actor=kid, successes=successes)
    assert state(workspace, campaign)[0].threat == 3 * factor
    assert state(workspace, campaign)[1] == expected


def test_trouble_successes_are_bought_with_conditions(workspace, party):
    campaign, kids = party
    do(workspace, "trouble_start", campaign, factor=2)
    with pytest.raises(Refusal, match="once all have rolled"):
        do(workspace, "trouble_buy", actor=kids[0])
    for kid, successes in zip(kids, (2, 1, 1), strict=True):
        do(workspace, "trouble_tell", actor=kid, successes=successes)
    do(workspace, "trouble_buy", actor=kids[0], condition="injured")
    do(workspace, "trouble_buy", actor=kids[0], condition="scared")
    assert sheet_of(workspace, kids[0]).conditions == ("scared", "injured")
    with pytest.raises(Refusal):
        do(workspace, "trouble_buy", actor=kids[1])
    do(workspace, "trouble_end", campaign)
    assert state(workspace, campaign)[0].result == "partial"


def test_a_roll_counts_once_toward_the_trouble_and_can_be_cancelled(workspace, party):
    campaign, kids = party
    do(workspace, "trouble_start", campaign)
    entries = []
    for kid in (kids[0], kids[1], kids[0]):
        roll = start_roll(workspace, kid, trait="body")
        take(roll, "throw", [6])
        roll.finish()
        entries.append(roll.entry.id)
    assert state(workspace, campaign)[0].total == 2
    corrections.cancel(workspace, entries[0])
    assert [share.character for share in state(workspace, campaign)[0].shares] == [kids[1]]
