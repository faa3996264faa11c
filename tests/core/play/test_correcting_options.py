"""Any option of a thrown roll can be corrected. The dice stay, and only the added ones are thrown."""

from random import Random

import pytest
from msgspec.structs import replace

from core.games import BUILT_IN
from core.games.brigades.sheet import Bases, Brigadiste, Skill, Tool
from core.games.impact.sheet import Sheet
from core.games.loop.sheet import Attributes, Item, KeptDice, Kid
from core.model.errors import Refusal
from core.model.forms.fields import walk
from core.model.log.rolls import UNKNOWN, Thrown
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from core.play.rolls.amending import Amendment
from core.play.roster import roster
from core.play.words.log_text import lines_of
from core.public.log import public_entry
from core.rules.dice import ListedFaces
from tests.helpers import add, do, edit, sheet_of, start_roll, take

KID = Kid(attributes=Attributes(body=3), items=(Item("Rope", 2),), kept_dice=(KeptDice("Map", 1),))
NADIA = Brigadiste(bases=Bases(exp=20), skills=(Skill("Talk", 2), Skill("Run", 3)), tools=(Tool("Van", 3),))


def thrown(workspace, character, faces, step="throw", **options):
    """Cartable throws, and gets these faces."""
    rolling = start_roll(workspace, character, **options)
    rolling.take(step, source=ListedFaces(faces))
    return rolling


def amending(workspace, rolling, **options):
    amendment = Amendment(workspace, rolling.entry.id)
    for key, value in options.items():
        amendment.choose(next(one for one in walk(amendment.fields()) if one.path == (key,)), value)
    return amendment


def correct(workspace, rolling, added=(), **options):
    source = ListedFaces(added)
    amending(workspace, rolling, **options).apply({}, source)
    source.check_all_used()
    ActiveRoll.resume(workspace, rolling.entry.id).finish()


def lying(rolling):
    return [face.value for face in rolling.display().dice]


def test_a_forgotten_item_throws_its_two_dice_and_no_other(workspace):
    kid = add(workspace, "loop", "A", KID)
    rolling = thrown(workspace, kid, [1, 2, 3], threat=True)
    rolling.finish()
    correct(workspace, rolling, [6, 4], item="1:Rope")
    assert (lying(rolling), rolling.display().outcome) == ([1, 2, 3, 6, 4], "success")
    assert "Rope\xa02" in lines_of(BUILT_IN, rolling.entry)[1] and sheet_of(workspace, kid).conditions == ()
    workspace.undo()
    assert (lying(rolling), sheet_of(workspace, kid).conditions) == ([1, 2, 3], ("upset",))


def test_added_dice_are_pushed_with_the_others(workspace):
    kid = add(workspace, "loop", "A", KID)
    rolling = thrown(workspace, kid, [1, 6, 3])
    rolling.take("push", "upset", source=ListedFaces([4, 5]))
    correct(workspace, rolling, [2, 6, 3], item="1:Rope")
    assert (lying(rolling), sheet_of(workspace, kid).conditions) == ([4, 6, 5, 3, 6], ("upset",))


@pytest.mark.parametrize("faces", [[1, 2, 3, 6, 6], [6, 6, 3, 2, 1]])
def test_the_last_dice_go_whatever_they_show(workspace, faces):
    rolling = thrown(workspace, add(workspace, "loop", "A", KID), faces, item="1:Rope")
    correct(workspace, rolling, item="")
    assert lying(rolling) == faces[:3]


def test_a_push_can_be_left_with_no_die(workspace):
    rolling = thrown(workspace, add(workspace, "loop", "A", KID), [6, 6, 1])
    rolling.take("push", "upset", source=ListedFaces([6]))
    correct(workspace, rolling, modifier=-1)
    assert lying(rolling) == [6, 6]


def test_what_changed_on_the_sheet_since_stays_out_of_the_roll(workspace):
    kid = add(workspace, "loop", "A", KID)
    rolling = thrown(workspace, kid, [1, 2, 3])
    rolling.finish()
    edit(workspace, kid, ("conditions",), ("scared",))
    edit(workspace, kid, ("attributes", "body"), 5)
    correct(workspace, rolling, [5], modifier=1)
    assert [(term.source, term.amount) for term in rolling.roll.pool.terms] == [
        ("body", 3),
        ("sneak", 0),
        ("modifier", 1),
    ]


def test_an_item_lost_since_does_not_stop_a_correction_that_leaves_the_pool(workspace):
    kid = add(workspace, "loop", "A", KID)
    rolling = thrown(workspace, kid, [6, 2, 3, 4, 5], item="1:Rope")
    edit(workspace, kid, ("items",), ())
    correct(workspace, rolling, needed=2)
    assert (lying(rolling), rolling.display().outcome) == ([6, 2, 3, 4, 5], "failure")


@pytest.mark.parametrize("secret", [False, True])
def test_kept_dice_are_paid_for_and_given_back(workspace, secret):
    kid = add(workspace, "loop", "A", KID, roster.create_campaign(workspace, "loop", "C"))
    rolling = thrown(workspace, kid, [1, 2, 3])
    rolling.set_stake("", secret)
    correct(workspace, rolling, [4], kept="1:Map")
    assert sheet_of(workspace, kid).kept_dice == (KID.kept_dice if secret else ())
    assert len(rolling.entry.waiting) == int(secret)
    correct(workspace, rolling, kept="")
    assert (sheet_of(workspace, kid), rolling.entry.costs, rolling.entry.waiting) == (KID, (), ())


def test_a_roll_against_a_trouble_is_corrected_and_its_share_follows(workspace):
    campaign = roster.create_campaign(workspace, "loop", "C")
    kid, friend = (add(workspace, "loop", name, KID, campaign) for name in "AB")
    do(workspace, "trouble_start", campaign)
    rolling = thrown(workspace, kid, [6, 2, 3])
    rolling.finish()
    shown = {one.path[0] for one in walk(Amendment(workspace, rolling.entry.id).fields()) if not one.hidden}
    assert {"trait", "item", "helper", "modifier"} <= shown
    correct(workspace, rolling, [6], helper=friend)
    assert [share.successes for share in workspace.campaign(campaign).state.trouble.shares] == [2]


def test_an_npc_added_as_a_helper_is_not_named_to_players(workspace):
    campaign = roster.create_campaign(workspace, "loop", "C")
    kid, spy = (
        add(workspace, "loop", "A", KID, campaign),
        add(workspace, "loop", "Spy", KID, campaign, npc=True),
    )
    rolling = thrown(workspace, kid, [6, 2, 3])
    amending(workspace, rolling, helper=spy).apply({})
    assert "Spy" in str(lines_of(BUILT_IN, rolling.entry))
    assert "Spy" not in str(public_entry(workspace, rolling.entry).lines())


def test_real_dice_that_are_added_must_be_typed(workspace):
    rolling = start_roll(workspace, add(workspace, "loop", "A", KID))
    take(rolling, "throw", [1, 2, 3])
    amendment = amending(workspace, rolling, item="1:Rope")
    [line] = amendment.typed_dice()
    assert line.text == "1 2 3" and "5d6" in line.label
    with pytest.raises(Refusal, match="5 faces are needed"):
        amendment.apply({})
    amendment.apply({line: "1 2 3 6 5"})
    assert lying(rolling) == [1, 2, 3, 6, 5]


def test_a_count_of_sixes_is_asked_for_again_when_the_pool_changes(workspace):
    rolling = start_roll(workspace, add(workspace, "loop", "A", KID))
    rolling.take("throw", real=[Thrown("d6", 6, (6, UNKNOWN, UNKNOWN))])
    amendment = amending(workspace, rolling, modifier=-1)
    with pytest.raises(Refusal):
        amendment.apply({})
    amendment.apply({amendment.typed_dice()[0]: "0"})
    assert rolling.display().outcome == "failure"


def test_brigades_keeps_its_d60_through_another_skill_a_tool_and_an_obstacle(workspace):
    rolling = thrown(workspace, add(workspace, "brigades", "N", NADIA), [3, 4, 35], "all", skill="1:Talk")
    assert rolling.display().outcome == "failure"
    correct(workspace, rolling, [5], skill="1:Run", tool="1:Van", obstacle="n1")
    assert (lying(rolling), rolling.display().outcome) == ([3, 4, 5, 35], "partial")
    assert str(rolling.display().total) == f"Threshold {20 + 12 + 10 - 5}"


def test_4r_and_fatigue_are_never_offered_after_the_d60(workspace):
    rolling = thrown(workspace, add(workspace, "brigades", "N", NADIA), [35], "all")
    offered = {one.path[0] for one in walk(Amendment(workspace, rolling.entry.id).fields())}
    assert "obstacle" in offered and not offered & {"four_r", "fatigue", "extra_dice"}


def test_impact_pays_for_a_forgotten_spark_and_throws_its_die(workspace):
    hero = add(workspace, "impact", "Y", replace(Sheet(), sparks=1))
    rolling = thrown(workspace, hero, [2])
    rolling.finish()
    correct(workspace, rolling, [6], sparks=("star",))
    assert (rolling.roll.faces("d6"), rolling.display().outcome) == ((2,), "critical")
    assert sheet_of(workspace, hero).sparks == 0


@pytest.mark.parametrize("seed", range(12))
def test_a_corrected_roll_is_the_right_roll_with_the_same_dice(workspace, seed):
    chance = Random(seed)
    wrong, right = (
        {
            "item": chance.choice(["", "1:Rope"]),
            "kept": chance.choice(["", "1:Map"]),
            "modifier": chance.randint(-4, 3),
            "needed": chance.randint(1, 3),
            "threat": chance.random() < 0.5,
        }
        for _ in range(2)
    )
    faces = [chance.randint(1, 6) for _ in range(9)]
    kids = [add(workspace, "loop", "A", KID) for _ in range(2)]
    rolling, witness = thrown(workspace, kids[0], faces, **wrong), thrown(workspace, kids[1], faces, **right)
    rolling.finish()
    witness.finish()
    correct(workspace, rolling, faces[len(lying(rolling)) : len(lying(witness))], **right)
    assert (rolling.display(), sheet_of(workspace, kids[0])) == (
        witness.display(),
        sheet_of(workspace, kids[1]),
    )
    corrections.cancel(workspace, rolling.entry.id)
    assert sheet_of(workspace, kids[0]) == KID
