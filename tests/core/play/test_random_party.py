"""Characters drawn at random for one party."""

import pytest

from core.play.roster import creation, roster


@pytest.mark.parametrize("seed", range(3))
def test_they_do_not_share_a_story_while_ideas_last(workspace, seed):
    campaign = roster.create_campaign(workspace, "impact", "Town")
    for number in range(5):
        creation.create_random(workspace, "impact", campaign_id=campaign, seed=10 * seed + number)
    sheets = [one.sheet for one in workspace.table(campaign).characters]
    for key in ("concept", "felure", "elan"):
        assert len({getattr(sheet, key) for sheet in sheets}) == 5


def test_a_party_larger_than_the_ideas_is_still_complete(workspace):
    campaign = roster.create_campaign(workspace, "impact", "Town")
    made = [creation.create_random(workspace, "impact", campaign_id=campaign, seed=seed) for seed in range(8)]
    assert [creation.Creation(workspace, one).left() for one in made] == [[]] * 8
