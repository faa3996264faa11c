"""Links written as [[Title]] lead to the same place after a rename."""

import random

import pytest

from core.exchange.importing import import_file
from core.model.kinds import CHARACTER, PAGE
from core.model.markdown import links
from core.play.notebook import notebook, page_editing
from core.play.recovery import history
from core.play.roster import roster
from tests.core.exchange.support import library_in, send
from tests.core.exchange.table_support import write_page
from tests.helpers import add


def leads_to(workspace, page_id):
    page = workspace.get(PAGE, page_id)
    return links.linked_ids(notebook.shown_text(workspace, page, f"{page.text} {page.gm_text}"))


@pytest.fixture
def lake(workspace):
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    ana, bo = (add(workspace, "loop", name, campaign=campaign) for name in ("Anaïs", "Bo"))
    tower = write_page(workspace, campaign, "Tower", known=True)
    note = write_page(workspace, campaign, "Note", text="[[anais]] [[Bo|him]]", gm_text="[[Tower#Roof]]")
    diary = write_page(workspace, bo, "Monday", text="[[Anaïs]], [[Bo]] and [[Tower]], `[[Bo]]`")
    return [ana, bo, tower], note, diary


@pytest.mark.parametrize("seed", range(5))
def test_links_outlast_any_renames_and_each_is_one_undo(workspace, lake, seed):
    (targets, note, diary), dice = lake, random.Random(seed)
    for _ in range(6):
        before = [workspace.get(PAGE, one) for one in (note, diary)]
        renamed = dice.choice(targets)
        kind = PAGE if renamed == targets[2] else CHARACTER
        name = workspace.get(kind, renamed).name
        workspace.typing.end_run()
        roster.rename(workspace, kind, renamed, dice.choice(sorted({"Bo", "Tower", "Zoé", ""} - {name})))
        assert leads_to(workspace, note) == leads_to(workspace, diary) == targets
        workspace.undo()
        assert [workspace.get(PAGE, one) for one in (note, diary)] == before
        assert workspace.get(kind, renamed).name == name
        workspace.redo()
    assert workspace.get(PAGE, diary).text.endswith("`[[Bo]]`")


def test_links_outlast_a_name_that_comes_in_a_file(workspace, lake, tmp_path):
    targets, note, diary = lake
    with library_in(tmp_path / "player") as player:
        import_file(player, send(workspace, targets[0], tmp_path / "out.cartable"))
        roster.rename(player, CHARACTER, targets[0], "Nana")
        import_file(workspace, send(player, targets[0], tmp_path / "back.cartable"), True)
    assert leads_to(workspace, note) == leads_to(workspace, diary) == targets
    page = workspace.get(PAGE, note)
    assert notebook.shown_text(workspace, page, page.text).startswith("[Nana]")


def test_links_outlast_a_name_that_comes_back_from_the_history(workspace):
    ana = add(workspace, "loop", "Ana")
    roster.rename(workspace, CHARACTER, ana, "Zoé")
    diary = write_page(workspace, ana, "Monday", text="[[Zoé]]")
    history.restore(workspace, history.versions(workspace, CHARACTER, ana)[-1])
    assert (workspace.character(ana).name, leads_to(workspace, diary)) == ("Ana", [ana])


@pytest.mark.parametrize("copy_id", ["0", "z"])
def test_a_chapter_and_its_copy_each_link_to_their_own_pages(workspace, monkeypatch, copy_id):
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    chapter = write_page(workspace, campaign, "One", category="chapter", text="[[Key]]")
    key = write_page(workspace, campaign, "Key", chapter=chapter, gm_text="[[One]]")
    outside = write_page(workspace, campaign, "Note", text="[[Key]]")
    # Of two pages with one title, the lower id is found.
    monkeypatch.setattr(page_editing, "new_id", iter([f"{copy_id}1", f"{copy_id}2"]).__next__)
    copy = page_editing.duplicate_page(workspace, chapter)
    assert leads_to(workspace, chapter) == leads_to(workspace, outside) == [key]
    assert (leads_to(workspace, copy), leads_to(workspace, f"{copy_id}2")) == ([f"{copy_id}2"], [copy])
