"""The campaign's notes are a page: links, boxes and paper. Those of earlier releases read as they did."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from core.exchange.cartable.ids import renamed
from core.exchange.cartable.reader import read_bytes
from core.exchange.importing import import_file
from core.exchange.markdown_folder.exporting import export_notebook
from core.exchange.markdown_folder.importing import import_pages
from core.model.changes import Change, patches_between
from core.model.kinds import CAMPAIGN, PAGE
from core.model.markdown import links
from core.model.markdown.blocks import text_of
from core.model.markdown.campaign_notes import markdown_of, stored_as
from core.model.markdown.display import for_reading
from core.play.notebook import notebook, page_editing
from core.play.roster import roster
from core.play.search import excerpt_of, search
from core.public.printed_notebook import pages_to_print
from tests.core.exchange.support import library_in, send

SIGNS = [*"*_`~#>+|\\<&:.", "**", "a", "b", " ", "\n", "\n\n", "1. ", "    ", "<b>", "&amp;", "--", "```"]
texts = st.lists(st.sampled_from(SIGNS), max_size=25).map("".join)
seeded = settings(
    max_examples=200 * int(os.environ.get("CARTABLE_SEEDS", 1)), derandomize=True, deadline=None
)


def lines(text):
    return [line.split() for line in text.split("\n") if line.strip()]


@seeded
@given(texts)
def test_plain_notes_read_sign_for_sign_and_line_for_line(notes):
    blocks = for_reading(markdown_of(notes))
    assert lines("\n".join(text_of(one.spans) for one in blocks)) == lines(notes)
    assert not any(span.bold or span.italic or span.code for one in blocks for span in one.spans)
    assert stored_as(markdown_of(notes)) == notes


@seeded
@given(texts)
def test_any_markdown_comes_back_from_the_notes(markdown):
    assert markdown_of(stored_as(markdown)) == markdown


def with_notes(workspace, notes):
    campaign = workspace.campaign(roster.create_campaign(workspace, "loop", "Lake"))
    workspace.apply(Change("", patches_between(campaign, replace(campaign, notes=notes))))
    return campaign.id, page_editing.create_page(workspace, campaign.id, "place", "Tower")


def test_a_tick_changes_one_character_of_plain_notes(workspace):
    lake, _ = with_notes(workspace, "2*3*4\n  <b>\n- [ ] map")
    page_editing.toggle_box(workspace, lake, "gm_text", 0)
    assert workspace.campaign(lake).notes == "2*3*4\n  <b>\n- [x] map"


def test_their_links_follow_a_rename_and_a_copy_and_are_cited(workspace):
    lake, tower = with_notes(workspace, "*See* [[Tower]]")
    roster.rename(workspace, PAGE, tower, "Mast")
    assert [one.id for one in notebook.citing(workspace, lake, tower)] == [lake]
    _, pages = pages_to_print(workspace, workspace.campaign(lake), None, gm_text=True, unknown=True)
    assert text_of(for_reading(pages[-1].gm_text)[0].spans) == "*See* Mast"
    copy = roster.duplicate(workspace, CAMPAIGN, lake)
    assert links.linked_ids(workspace.campaign(copy).notes) == [workspace.pages(copy)[0].id]


def test_a_search_finds_their_words_and_not_their_marks(workspace):
    lake, tower = with_notes(workspace, "")
    page_editing.write_text(workspace, lake, "gm_text", f"**Climb** {links.link(tower, 'up')}")
    (found,) = search(workspace, "climb")
    assert str(excerpt_of(workspace.games, found, "climb")) == "Climb up"
    assert search(workspace, "cartable") == []


@pytest.mark.parametrize("start", ["", "# Monday\n"])
def test_two_sides_that_each_tick_a_line_get_both(workspace, tmp_path, start):
    lake, tower = with_notes(workspace, "")
    text = start + "- [{}] map\n- [{}] dice\n- [ ] tea"
    for one in (lake, tower):
        page_editing.write_text(workspace, one, "gm_text", text.format(" ", " "))
    with library_in(tmp_path / "other") as other:
        import_file(other, send(workspace, lake, tmp_path / "a.cartable"))
        for one in (lake, tower):
            page_editing.toggle_box(workspace, one, "gm_text", 0)
            page_editing.toggle_box(other, one, "gm_text", 1)
        import_file(workspace, send(other, lake, tmp_path / "b.cartable"))
    merged = {page_editing.page_or_notes(workspace, one).gm_text for one in (lake, tower)}
    assert merged == {text.format("x", "x")}


def test_boxes_come_back_from_a_markdown_folder(workspace, tmp_path):
    lake, tower = with_notes(workspace, "")
    texts = {"text": "- [x] map\n  - [ ] key", "gm_text": "1. [ ] dice\n\n> - [x] tea"}
    for name, text in texts.items():
        page_editing.write_text(workspace, tower, name, text)
    folder = export_notebook(workspace, lake, tmp_path)
    elsewhere = roster.create_campaign(workspace, "loop", "Sea")
    page = workspace.get(PAGE, import_pages(workspace, elsewhere, [folder]).first_added)
    assert {"text": page.text, "gm_text": page.gm_text} == texts


def test_a_campaign_imported_as_a_copy_links_to_its_own_pages(workspace, tmp_path):
    lake, tower = with_notes(workspace, "")
    page_editing.write_text(workspace, lake, "gm_text", links.link(tower, "Tower"))
    contents = read_bytes(workspace.games, send(workspace, lake, tmp_path / "a.cartable").read_bytes())
    copy = renamed(workspace.games, contents, {lake: "new-lake", tower: "new-tower"})
    assert links.linked_ids(copy.campaign.notes) == ["new-tower"]
