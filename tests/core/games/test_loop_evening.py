"""What the Loop remembers across an evening: Pride for XP, what is on screen, names, and new Kids."""

import pytest
from msgspec.structs import replace

from core.games.loop.advice import unmet
from core.games.loop.group import contest, lead, trouble
from core.games.loop.sheet import Attributes, Kid, Relationship
from core.games.loop.variant import LOOP
from core.model.forms.fields import find
from core.play.rolls import corrections
from core.play.roster import creation, newcomers, roster
from core.play.table.actions import ActionRun
from core.public.table import public_table
from tests.helpers import add, do, sheet_of, start_roll, take

KID = Kid(attributes=Attributes(body=2, heart=2))


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "C")


@pytest.fixture
def kids(workspace, campaign):
    return [add(workspace, "loop", name, KID, campaign) for name in ("Ana", "Ben", "Cyd")]


def roll(workspace, kid, faces, *steps, **options):
    rolling = start_roll(workspace, kid, **options)
    take(rolling, "throw", faces)
    for step in steps:
        take(rolling, step)
    rolling.finish()
    return rolling


def on_screen(workspace, campaign):
    table = public_table(workspace, campaign).table
    return bool(trouble.on_screen(table)), bool(lead.on_screen(table))


def copy_of(workspace, campaign, kid):
    """The table as that Kid's player has it."""
    table = public_table(workspace, campaign).table
    return replace(table, campaign=replace(table.campaign, for_players=True), characters=(table.find(kid),))


@pytest.mark.parametrize("new_mystery", [False, True])
def test_pride_is_ticked_for_the_kid_who_used_it_in_this_game_session(workspace, campaign, kids, new_mystery):
    roll(workspace, kids[1], [1, 2], "pride")
    if new_mystery:
        do(workspace, "new_mystery", campaign)
    ending = ActionRun(workspace, "loop", "end_session", campaign)
    assert find(ending.questions(), ("pride_kids",)).value == (kids[1],)
    ending.run()
    assert [sheet_of(workspace, kid).xp for kid in kids] == [1, 2, 1]
    do(workspace, "new_session", campaign)
    do(workspace, "end_session", campaign)
    assert [sheet_of(workspace, kid).xp for kid in kids] == [2, 3, 2]


def test_a_lone_kids_pride_is_ticked_and_can_be_unticked(workspace):
    kid = add(workspace, "loop", "Ana", replace(KID, pride_used=True))
    ending = ActionRun(workspace, "loop", "end_session", actor_id=kid)
    question = find(ending.questions(), ("pride",))
    assert question.value is True
    ending.answer(question, False)
    ending.run()
    assert sheet_of(workspace, kid).xp == 1


@pytest.mark.parametrize("action", ["trouble_end", "new_scene", "new_session"])
def test_the_trouble_and_the_pool_leave_the_screen_and_the_dice_stay(workspace, campaign, kids, action):
    do(workspace, "trouble_start", campaign)
    roll(workspace, kids[0], [6, 2], trait="lead", use="inspire")
    assert on_screen(workspace, campaign) == (True, True)
    do(workspace, action, campaign)
    assert on_screen(workspace, campaign) == (False, False)
    assert lead.available(workspace.table(campaign, kids[1])) == 2


def test_a_trouble_that_goes_on_comes_back_with_a_public_roll(workspace, campaign, kids):
    do(workspace, "trouble_start", campaign)
    do(workspace, "new_scene", campaign)
    rolling = roll(workspace, kids[0], [6, 2])
    assert on_screen(workspace, campaign) == (True, False)
    corrections.set_secret(workspace, rolling.entry.id, True)
    assert on_screen(workspace, campaign) == (False, False)


def test_an_ended_trouble_is_put_away_with_its_scene(workspace, campaign, kids):
    for action in ("trouble_start", "trouble_end", "new_scene"):
        do(workspace, action, campaign)
    assert workspace.campaign(campaign).state.trouble is None


def test_a_players_copy_names_the_leader(workspace, campaign, kids):
    roll(workspace, kids[0], [6, 2], trait="lead", use="inspire")
    table = copy_of(workspace, campaign, kids[1])
    assert lead.leader_name(table, lead.current(table)) == "Ana"


def test_a_players_copy_names_who_won_a_contest(workspace, campaign, kids):
    roll(workspace, kids[0], [6, 2], rival=kids[1])
    roll(workspace, kids[1], [1, 2])
    table = copy_of(workspace, campaign, kids[2])
    assert str(contest.explanation(LOOP, table, contest.current(table))) == "Ana wins."


def test_a_players_copy_names_who_rolled_against_the_trouble_and_waits_for_the_rest(
    workspace, campaign, kids
):
    do(workspace, "trouble_start", campaign)
    roll(workspace, kids[0], [6, 2])
    roll(workspace, kids[1], [1, 2])
    table = copy_of(workspace, campaign, kids[1])
    assert sorted(trouble.named_kids(table, trouble.current(table)).values()) == ["Ana", "Ben"]
    assert str(trouble.explanation(LOOP, table, trouble.current(table))) == "1 Kid has yet to roll."


@pytest.mark.parametrize("seeds", [(1, 1, 1, 1, 1, 1), (1, 2, 3, 4, 5, 6), (7, 8, 9, 10, 11, 12)])
def test_random_kids_share_no_npc(workspace, campaign, seeds):
    made = [creation.create_random(workspace, "loop", campaign_id=campaign, seed=seed) for seed in seeds]
    npcs = [row.name for kid in made for row in sheet_of(workspace, kid).relationships[-2:]]
    assert len(set(npcs)) == 12


def test_the_first_kid_is_asked_about_later_ones_and_never_about_an_npc(workspace, campaign):
    first, second = (
        creation.create_random(workspace, "loop", name, campaign, seed=1) for name in ("Ana", "Ben")
    )
    creation.create_random(workspace, "loop", "Spy", campaign, npc=True, seed=1)
    asked = [newcomers.unmet(workspace, workspace.character(kid)) for kid in (first, second)]
    assert asked == [("Ben",), ()]
    guide = creation.Creation(workspace, first)
    [question] = [one for one in guide.steps()[guide.first_open_step()].questions if one.blank]
    assert str(question.title) == "You and Ben"
    guide.take(question, question.ideas[0])
    assert newcomers.unmet(workspace, workspace.character(first)) == ()
    assert len(sheet_of(workspace, first).relationships) == 3


def test_one_written_relationship_is_enough_to_be_asked():
    assert unmet(Kid(relationships=(Relationship("Tom", "x"),)), ("Tom", "Zoé")) == ("Zoé",)
    assert unmet(Kid(relationships=(Relationship(),)), ("Tom", "Zoé")) == ()


def test_the_example_kids_are_asked_about_a_new_kid_and_no_other(workspace):
    roster.add_examples(workspace)
    [campaign] = [one.id for one in workspace.campaigns() if one.game == "loop"]
    kids = workspace.table(campaign).characters
    add(workspace, "loop", "Ana", campaign=campaign)
    assert [newcomers.unmet(workspace, kid) for kid in kids] == [("Ana",)] * 3


def test_a_first_name_stands_for_the_whole_name():
    kid = Kid(relationships=(Relationship("lea", "x"), Relationship("Tom Roy", "y")))
    assert unmet(kid, ("Léa Martin", "Tom", "Tommy")) == ("Tommy",)


def test_pride_spent_in_a_secret_roll_that_still_waits_earns_its_xp(workspace):
    campaign = roster.create_campaign(workspace, "loop", "Summer")
    ana, ben = (add(workspace, "loop", name, KID, campaign) for name in ("Ana", "Ben"))
    rolling = start_roll(workspace, ana, trait="body")
    rolling.secret = True
    take(rolling, "throw", [1, 1])
    take(rolling, "pride")
    rolling.finish()
    entry = do(workspace, "end_session", campaign)
    assert [sheet_of(workspace, one).xp for one in (ana, ben)] == [2, 1]
    assert not sheet_of(workspace, ana).pride_used
    assert {patch.path for patch in entry.effects if patch.id == ana} == {("sheet", "xp")}
