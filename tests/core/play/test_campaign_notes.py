"""The campaign's notes are a page: links, boxes and paper. Those of earlier releases read as they did."""

import json
import os
import shutil
import zlib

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
from core.model.markdown.campaign_notes import from_plain_text
from core.model.markdown.display import for_reading, plain_text
from core.model.values import MAX_TEXT
from core.play.notebook import notebook, page_editing
from core.play.recovery import history
from core.play.roster import roster
from core.play.search import excerpt_of, search
from core.play.words.differences import differences
from core.public.printed_notebook import pages_to_print
from tests.core.exchange.support import library_in, send
from tests.core.storage.support import sql
from tests.core.storage.test_stored_libraries import FIXTURES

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
    blocks = for_reading(from_plain_text(notes))
    assert lines("\n".join(text_of(one.spans) for one in blocks)) == lines(notes)
    assert not any(span.bold or span.italic or span.code for one in blocks for span in one.spans)


def test_plain_notes_that_fill_their_limit_are_not_cut():
    assert from_plain_text("*" * MAX_TEXT) == "*" * MAX_TEXT


def test_those_of_format_2_keep_their_stars_in_a_library_its_history_and_a_merge(tmp_path):
    old = tmp_path / "old"
    old.mkdir()
    path = shutil.copy(FIXTURES / "format-2" / "library" / "library.db", old)
    sent = json.loads((FIXTURES / "format-2" / "files" / "loop-campaign.cartable").read_bytes())
    lake, first = sent["id"], sent["notes"]
    ((body,),) = sql(path, "SELECT body FROM campaigns WHERE id = ?", lake)
    body = json.dumps(json.loads(body) | {"notes": f"*1* {first}"})
    sql(path, "UPDATE campaigns SET body = ? WHERE id = ?", body, lake)
    sql(path, "UPDATE history SET body = ? WHERE document = ?", zlib.compress(body.encode()), lake)
    (tmp_path / "sent.cartable").write_text(json.dumps(sent | {"notes": f"{first}\n2*3*4"}))
    with library_in(old) as workspace:
        notes = workspace.campaign(lake).notes
        assert plain_text(notes).startswith("*1* Cet exemple")
        assert {one.snapshot.document.notes for one in history.versions(workspace, CAMPAIGN, lake)} == {notes}
        page_editing.write_text(workspace, lake, "gm_text", f"**Bold**\n\n{notes}")
        import_file(workspace, tmp_path / "sent.cartable")
        merged = plain_text(workspace.campaign(lake).notes)
        assert merged.startswith("Bold\n*1* Cet exemple") and merged.endswith("\n2*3*4")


def test_history_shows_a_change_of_emphasis_and_nothing_else(workspace):
    lake, _ = with_notes(workspace, "Tea")
    before = workspace.campaign(lake)
    page_editing.write_text(workspace, lake, "gm_text", "**Tea**")
    (told,) = differences(workspace.games, before, workspace.campaign(lake))
    assert (told.before, told.after) == ("Tea", "**Tea**")


def test_they_go_to_a_markdown_folder_and_come_back(workspace, tmp_path):
    lake, tower = with_notes(workspace, "")
    notes = f"- [ ] Climb {links.link(tower, 'Tower')}"
    page_editing.write_text(workspace, lake, "gm_text", notes)
    folder = export_notebook(workspace, lake, tmp_path)
    file = folder / "Campaign notes.md"
    assert file.read_text("utf-8").rstrip().endswith("- [ ] Climb [[Tower]]")
    assert import_pages(workspace, lake, [folder]).change.is_empty
    file.write_text(file.read_text("utf-8").replace("[ ]", "[x]"), "utf-8")
    import_pages(workspace, lake, [folder])
    assert workspace.campaign(lake).notes == notes.replace("[ ]", "[x]")
    page_editing.write_text(workspace, lake, "gm_text", "Changed here")
    assert import_pages(workspace, lake, [folder]).counts["conflict"] == 1
    assert workspace.campaign(lake).notes == "Changed here" and len(workspace.pages(lake)) == 1
    sea = roster.create_campaign(workspace, "loop", "Sea")
    import_pages(workspace, sea, [folder])
    assert [(one.name, one.text) for one in workspace.pages(sea)] == [("Tower", ""), ("Campaign notes", "")]


def with_notes(workspace, notes):
    campaign = workspace.campaign(roster.create_campaign(workspace, "loop", "Lake"))
    workspace.apply(Change("", patches_between(campaign, replace(campaign, notes=notes))))
    return campaign.id, page_editing.create_page(workspace, campaign.id, "place", "Tower")


def test_a_tick_changes_one_character(workspace):
    lake, _ = with_notes(workspace, "2*3*4\n  <b>\n- [ ] map")
    page_editing.toggle_box(workspace, lake, "gm_text", 0)
    assert workspace.campaign(lake).notes == "2*3*4\n  <b>\n- [x] map"


def test_their_links_follow_a_rename_and_a_copy_and_are_cited(workspace):
    lake, tower = with_notes(workspace, "**See** [[Tower]]")
    roster.rename(workspace, PAGE, tower, "Mast")
    assert [one.id for one in notebook.citing(workspace, lake, tower)] == [lake]
    _, pages = pages_to_print(workspace, workspace.campaign(lake), None, gm_text=True, unknown=True)
    assert text_of(for_reading(pages[-1].gm_text)[0].spans) == "See Mast"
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
