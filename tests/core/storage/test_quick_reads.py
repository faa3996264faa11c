"""What is read through a listing or the search index agrees with reading every document."""

from contextlib import ExitStack
from random import Random

import pytest
from msgspec.structs import astuple, replace

from core.model.changes import Change, patches_between, patches_of
from core.model.documents import new_id
from core.model.kinds import ENTRY, PAGE
from core.model.log.entry import WRITTEN, LogEntry
from core.model.markdown.links import link
from core.play.notebook import notebook, people
from core.play.roster import roster
from core.storage.library import LogScope
from core.storage.search_words import query
from tests.core.storage.support import START, locked, spoil

LISTED = ("id", "name", "category", "chapter", "position", "known", "finished")


@pytest.fixture
def campaigns(workspace):
    return [workspace.campaign(roster.create_campaign(workspace, "loop", name)) for name in "AB"]


@pytest.mark.parametrize("seed", range(3))
def test_a_search_of_the_log_comes_newest_first_however_it_was_written(workspace, campaigns, seed):
    dice, entries = Random(seed), []
    for _ in range(6):
        new = [
            LogEntry(
                id=new_id(),
                game="loop",
                campaign=dice.choice(campaigns).id,
                at=START + dice.randrange(12) * 1200,
                event=WRITTEN,
                stake=dice.choice(("robot", "robe", "tour")),
            )
            for _ in range(15)
        ]
        workspace.apply(Change("", patches_of((None, one) for one in new)))
        entries += new
    matching = sorted(((one.at, one.id, one.campaign) for one in entries if "rob" in one.stake), reverse=True)
    for limit in (1, 4, 25, -1):
        newest = [entry_id for _, entry_id, _ in matching][: limit if limit > 0 else None]
        assert workspace.library.matching(ENTRY, "rob", limit) == newest
    read, scope = [], LogScope(campaigns[0].id)
    while page := workspace.log(scope, read[-1] if read else None, 4, query("rob")):
        read += page
    assert [one.id for one in read] == [one for _, one, owner in matching if owner == scope.campaign]


@pytest.mark.parametrize("seed", range(4))
def test_the_contents_and_what_cites_a_page_follow_any_edits(workspace, campaigns, seed):
    dice, (campaign, _) = Random(seed), campaigns
    pages, cited = {}, {}
    with ExitStack() as lock:
        for turn in range(40):
            page_id = dice.choice([None, *pages])
            before = pages.get(page_id)
            page = before or notebook.blank_page(workspace, dice.choice(campaigns), "note", f"Page n°{turn}.")
            targets = dice.sample(list(pages.values()), min(len(pages), dice.randrange(3)))
            texts = [dice.choice((link(one.id, "là"), f"[[{one.name}]]")) for one in targets]
            page = pages[page.id] = replace(
                page,
                category=dice.choice(("chapter", "place", "clue")),
                position=dice.choice((0, 1.5, 1 / 3, -2e-7)),
                known=dice.random() < 0.5,
                finished=dice.random() < 0.5,
                deleted=START if dice.random() < 0.2 else None,
                text="".join(texts[:1]),
                gm_text="".join(texts[1:]),
            )
            cited[page.id] = {one.id for one in targets}
            workspace.apply(
                Change("", patches_between(before, page) if before else patches_of([(None, page)]))
            )
            if turn == 30:
                # From here on, edits wait in the queue.
                lock.enter_context(locked(workspace.library.path, "IMMEDIATE"))
            elif dice.random() < 0.4:
                workspace.reload()
            alive = [one for one in pages.values() if one.campaign == campaign.id and one.deleted is None]
            alive.sort(key=lambda one: (one.position, one.id))
            listed = [tuple(getattr(one, name) for name in LISTED) for one in alive]
            assert list(map(astuple, workspace.listed_pages(campaign.id))) == listed
            for target in alive:
                citing = [one.id for one in alive if target.id in cited[one.id] and one is not target]
                assert [one.id for one in notebook.citing(workspace, campaign.id, target.id)] == citing
        assert not workspace.saved


def add_people(workspace, campaign):
    ann = notebook.blank_page(workspace, campaign, "person", "Ann")
    bob = replace(notebook.blank_page(workspace, campaign, "person", "Bob"), text=link(ann.id, "Ann"))
    notebook.add_pages(workspace, ann, bob)
    return ann, bob


def test_a_damaged_page_leaves_the_others_listed(workspace, campaigns):
    ann, bob = add_people(workspace, campaigns[0])
    spoil(workspace, ann.id, "pages")
    assert [one.id for one in workspace.listed_pages(campaigns[0].id)] == [bob.id]


def test_a_locked_file_stops_neither_a_roll_nor_an_open_page(workspace, campaigns):
    owner_id = campaigns[0].id
    ann, bob = add_people(workspace, campaigns[0])
    workspace.reload()
    # What a table has read once it is open.
    workspace.game_at(bob.game, owner_id)
    workspace.listed_pages(owner_id)
    workspace.get(PAGE, bob.id)
    with locked(workspace.library.path):
        assert [way.page.id for way in people.offered(workspace, owner_id)] == [bob.id]
        citing = workspace.pages_that_may_cite(owner_id, ann.id)
        assert [one.id for one in citing] == [bob.id]
    workspace.poll()
    assert {way.page.id for way in people.offered(workspace, owner_id)} == {ann.id, bob.id}


def test_a_roll_offers_people_as_they_now_are_without_keeping_their_texts(workspace, campaigns):
    def offered():
        return [(way.page.name, way.page.text) for way in people.offered(workspace, campaigns[0].id)]

    ann, bob = add_people(workspace, campaigns[0])
    workspace.reload()
    assert sorted(offered()) == [("Ann", ""), ("Bob", "")]
    assert workspace.get(PAGE, bob.id).text == bob.text != ""
    workspace.apply(Change("", patches_between(ann, replace(ann, name="Anna"))))
    assert sorted(name for name, _ in offered()) == ["Anna", "Bob"]
    workspace.undo()
    spoil(workspace, bob.id, "pages")
    workspace.reload()
    assert offered() == [("Ann", "")]
