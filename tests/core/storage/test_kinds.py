"""What a kind of document gets from its declaration alone."""

import pytest

from core.model.changes import Change, patches_between
from core.model.definition import Definition
from core.model.documents import Page
from core.model.kinds import CAMPAIGN, CHARACTER, EDITED_KINDS, PAGE, RULEBOOK
from core.play.recovery import bin, history
from core.play.roster import editing, roster
from core.play.rulebooks import apply_rules
from tests.core.storage.support import sql
from tests.helpers import reopened


@pytest.fixture
def ids(workspace):
    campaign = roster.create_campaign(workspace, "loop", "First")
    page = Page(id="tower", game="loop", name="First", campaign=campaign)
    workspace.apply(Change("", patches_between(None, page)))
    apply_rules(workspace, workspace.campaign(campaign), Definition(id="ours", name="First", based_on="loop"))
    return {
        CAMPAIGN: campaign,
        CHARACTER: roster.create_character(workspace, "loop", "First"),
        PAGE: page.id,
        RULEBOOK: workspace.campaign(campaign).rulebook,
    }


@pytest.mark.parametrize("kind", EDITED_KINDS.values(), ids=EDITED_KINDS)
def test_it_has_a_history_and_goes_through_the_bin(workspace, ids, kind):
    roster.rename(workspace, kind, ids[kind], "Second")
    with reopened(workspace) as later:
        now, first = history.versions(later, kind, ids[kind])
    assert str(now.summary()) == f"{'Title' if kind is PAGE else 'Name'}: First → Second"
    history.restore(workspace, first)
    assert workspace.get(kind, ids[kind]).name == "First"

    roster.delete(workspace, kind, ids[kind])
    [item] = bin.contents(workspace)
    bin.restore(workspace, item)
    assert (workspace.get(kind, ids[kind]).deleted, bin.contents(workspace)) == (None, [])

    roster.delete(workspace, kind, ids[kind])
    bin.empty(workspace, bin.contents(workspace))
    assert (workspace.find(kind, ids[kind]), workspace.library.history(kind, ids[kind])) == (None, [])


def test_a_page_keeps_its_picture_until_its_owner_is_erased(workspace, ids):
    editing.set_picture(workspace, PAGE, ids[PAGE], b"map")
    roster.delete(workspace, CHARACTER, ids[CHARACTER])
    bin.empty(workspace, bin.contents(workspace))
    assert [one.name for one in workspace.owned(PAGE, ids[CAMPAIGN])] == ["First"]
    assert workspace.picture(workspace.get(PAGE, ids[PAGE]).picture) == b"map"

    roster.delete_campaign(workspace, ids[CAMPAIGN], with_characters=True)
    workspace.stack.clear()
    bin.empty(workspace, bin.contents(workspace))
    for table in ("pages", "rulebooks", "pictures", "history"):
        assert sql(workspace.library.path, f"SELECT * FROM {table}") == [], table
