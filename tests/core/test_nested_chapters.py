"""Chapters inside chapters."""

import random

import pytest

from core.model.documents import ListedPage
from core.model.errors import Refusal
from core.model.kinds import PAGE
from core.play.notebook import notebook, page_editing
from core.play.notebook.contents import with_depths
from core.play.recovery import bin as the_bin
from core.play.roster import roster
from core.public.pages import public_pages
from tests.core.exchange.table_support import write_page

WHOLE = ["Book", "-Map", "-Act", "--Scene", "---Note", "End"]


def nested_book(workspace):
    """The ids of the campaign, under "", and of its pages, by title. Players know all but the act."""
    ids = {"": roster.create_campaign(workspace, "loop", "Lake")}
    for name, category, above in (
        ("Book", "chapter", None),
        ("Act", "chapter", "Book"),
        ("Scene", "chapter", "Act"),
        ("Note", "note", "Scene"),
        ("Map", "place", "Book"),
        ("End", "chapter", None),
    ):
        ids[name] = write_page(workspace, ids[""], name, category=category, known=name != "Act")
        notebook.move_page(workspace, ids[name], ids.get(above))
    return ids


def outline(pages):
    return ["-" * depth + page.name for page, depth in with_depths(pages)]


def test_a_chapter_is_read_with_all_that_it_holds(workspace):
    assert outline(workspace.pages(nested_book(workspace)[""])) == WHOLE


@pytest.mark.parametrize("inner", ["Book", "Act", "Scene"])
def test_a_chapter_cannot_go_inside_itself(workspace, inner):
    ids = nested_book(workspace)
    with pytest.raises(Refusal, match="inside itself"):
        notebook.move_page(workspace, ids["Book"], ids[inner])


def test_every_page_is_listed_once_however_a_file_ties_its_chapters():
    for seed in range(200):
        draw = random.Random(seed)
        pages = [
            ListedPage(name, name, draw.choice(["chapter"] * 3 + ["note"]), draw.choice("abcdefgz"), 0, 0, 0)
            for name in "abcdefg"
        ]
        assert sorted(page.id for page, _ in with_depths(pages)) == list("abcdefg")


def test_a_chapter_goes_to_the_bin_and_comes_back_whole_but_unknown(workspace):
    ids = nested_book(workspace)
    page_editing.delete_chapter(workspace, ids["Book"])
    assert outline(workspace.pages(ids[""])) == ["End"]
    the_bin.restore(workspace, next(one for one in the_bin.contents(workspace) if one.header.name == "Book"))
    assert outline(workspace.pages(ids[""])) == WHOLE
    assert outline(public_pages(workspace, ids[""])) == ["End"]


def test_a_chapter_deleted_alone_leaves_its_pages_to_the_one_around_it(workspace):
    ids = nested_book(workspace)
    page_editing.delete_page(workspace, ids["Act"])
    assert outline(workspace.pages(ids[""])) == ["Book", "-Map", "-Scene", "--Note", "End"]


def test_a_chapter_is_duplicated_whole_beside_itself(workspace):
    ids = nested_book(workspace)
    page_editing.duplicate_page(workspace, ids["Act"])
    assert outline(workspace.pages(ids[""])) == [*WHOLE[:-1], "-Act (2)", "--Scene", "---Note", "End"]


def test_a_new_chapter_comes_beside_the_open_one(workspace):
    ids = nested_book(workspace)
    new = page_editing.create_page(workspace, ids[""], "chapter", "Next", ids["Note"])
    assert workspace.get(PAGE, new).chapter == ids["Act"]


def test_players_get_a_page_under_the_nearest_chapter_that_they_know(workspace):
    pages = public_pages(workspace, nested_book(workspace)[""])
    assert outline(pages) == ["Book", "-Map", "-Scene", "--Note", "End"]
