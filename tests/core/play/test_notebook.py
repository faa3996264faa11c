"""Pages, their links, and what players know of them."""

import pytest
from msgspec.structs import replace

from core.games import BUILT_IN
from core.model.kinds import PAGE
from core.model.markdown import links
from core.play.notebook import notebook
from core.play.roster import roster
from core.play.table import showing
from core.play.words.log_text import lines_of
from core.public.pages import public_pages
from core.storage.library import LogScope
from tests.helpers import reopened


@pytest.fixture
def campaign(workspace):
    return workspace.campaign(roster.create_campaign(workspace, "loop", "Lake"))


def add_page(workspace, campaign, name, category="note", **values):
    return notebook.add_pages(
        workspace, replace(notebook.blank_page(workspace, campaign, category, name), **values)
    )


def test_pages_keep_the_order_that_they_are_given(workspace, campaign):
    one, two, three = (add_page(workspace, campaign, name) for name in ("Z", "Y", "X"))
    notebook.move_page(workspace, three, None, before_id=one)
    notebook.move_page(workspace, one, None)
    with reopened(workspace) as later:
        assert [page.id for page in later.pages(campaign.id)] == [three, two, one]


def test_a_link_survives_a_rename_and_is_listed_by_its_target(workspace, campaign):
    badge = add_page(workspace, campaign, "Badge [1]")
    text = f"See {links.link(badge, 'Badge [1]')}."
    tower = add_page(workspace, campaign, "Tower", gm_text=text)
    roster.rename(workspace, PAGE, badge, "Key *2*")
    assert notebook.with_current_names(workspace, text) == rf"See [Key \*2\*](cartable:{badge})."
    assert [page.id for page in notebook.citing(workspace, campaign.id, badge)] == [tower]
    assert [page.id for page in notebook.linked_pages(workspace, workspace.get(PAGE, tower))] == [badge]


def test_players_know_a_page_from_when_it_is_shown_until_it_is_taken_back(workspace, campaign):
    stranger = add_page(workspace, campaign, "The mayor in disguise", "person")
    clue = add_page(
        workspace, campaign, "Tape", "clue", text=links.link(stranger, "A stranger"), gm_text="Forged"
    )
    assert public_pages(workspace, campaign.id) == []
    showing.reveal(workspace, clue)
    [seen] = public_pages(workspace, campaign.id)
    assert (seen.name, seen.text, seen.gm_text) == ("Tape", "A stranger", "")
    assert workspace.campaign(campaign.id).shown_page == clue
    assert lines_of(BUILT_IN, workspace.log(LogScope(campaign.id))[0]) == [
        "Clue found",
        "A clue comes to light: “Tape”.",
    ]
    showing.take_back(workspace, clue)
    assert (public_pages(workspace, campaign.id), workspace.campaign(campaign.id).shown_page) == ([], None)
