import json

import pytest
from msgspec.structs import replace

from core.games.loop.state import Share, Trouble
from core.model.changes import Change, patches_between, patches_of
from core.model.documents import Character, Page, new_id
from core.model.kinds import CAMPAIGN, PAGE
from core.model.values import plain
from core.play.roster import roster
from tests.core.exchange.support import played
from tests.helpers import add, sheet_of, start_roll, take


@pytest.mark.parametrize("game", ["loop", "brigades", "impact", "flood"])
def test_a_copied_campaign_refers_to_nothing_of_the_original(workspace, game):
    campaign, members = played(workspace, game)
    chapter = Page(id=new_id(), game=game, campaign=campaign, category="chapter")
    filed = Page(id=new_id(), game=game, campaign=campaign, chapter=chapter.id)
    diary = Page(id=new_id(), game=game, character=members[0])
    workspace.apply(Change("", patches_of((None, page) for page in (chapter, filed, diary))))
    copy = workspace.table(roster.duplicate(workspace, CAMPAIGN, campaign))
    documents = [copy.campaign, *copy.characters]
    pages = [workspace.get(PAGE, page.id) for one in documents for page in workspace.owned(PAGE, one.id)]
    written = json.dumps(plain([*documents, *pages]))
    assert (len(copy.characters), len(pages)) == (len(members), 3)
    assert [old for old in (campaign, *members, chapter.id, filed.id, diary.id) if old in written] == []


def test_a_trouble_follows_its_copied_kids_even_with_an_id_that_is_a_word(workspace):
    campaign = workspace.campaign(roster.create_campaign(workspace, "loop", "Lake"))
    sheet = sheet_of(workspace, add(workspace, "loop", "Other"))
    kid = Character(id="maja", game="loop", name="maja", sheet=sheet, campaign=campaign.id)
    trouble = Trouble(id="t", kids=("maja",), shares=(Share("maja", 2),))
    during = replace(campaign, state=replace(campaign.state, trouble=trouble))
    workspace.apply(Change("", patches_between(None, kid) + patches_between(campaign, during)))
    copy = workspace.table(roster.duplicate(workspace, CAMPAIGN, campaign.id))
    [twin], copied = copy.characters, copy.campaign.state.trouble
    assert (twin.name, copied.kids, copied.share_of(twin.id).successes) == ("maja", (twin.id,), 2)


@pytest.fixture
def proud(workspace):
    """A roll of ones, then Pride."""
    rolling = start_roll(workspace, add(workspace, "loop", "Maja"), trait="body")
    take(rolling, "throw", [1] * rolling.steps()[0].dice[0].count)
    take(rolling, "pride")
    return rolling


def standing(workspace, rolling):
    return rolling.entry.counts, rolling.roll.took("pride"), sheet_of(workspace, rolling.actor_id).pride_used


def test_a_step_that_threw_no_dice_is_undone_alone(workspace, proud):
    assert str(workspace.undo()).startswith("Pride")
    assert standing(workspace, proud) == (True, False, False)
    workspace.undo()
    assert not proud.entry.counts
    workspace.redo()
    workspace.redo()
    assert standing(workspace, proud) == (True, True, True)


@pytest.mark.parametrize("then", ["luck", "finish"])
def test_later_dice_or_the_end_make_the_roll_one_undo_again(workspace, proud, then):
    proud.finish() if then == "finish" else proud.take("luck")
    assert str(workspace.undo()).startswith("Roll")
    assert standing(workspace, proud) == (False, True, False)
    workspace.redo()
    assert standing(workspace, proud) == (True, True, True)
