"""Marks that Obsidian and French keyboards leave in a note."""

from core.exchange.markdown_folder.importing import import_pages
from core.model.kinds import PAGE
from core.model.markdown.blocks import Span
from core.model.markdown.display import for_reading, plain_text
from core.model.markdown.links import link
from core.play.notebook import notebook
from core.play.roster import roster
from tests.core.exchange.table_support import write_page


def test_readers_see_highlights_and_footnotes_without_their_marks():
    assert for_reading("A ==big dog==.")[0].spans == (Span("A "), Span("big dog", bold=True), Span("."))
    assert plain_text("Maja[^1] ^a1b2c3\n\n[^1]: Her sister") == "Maja[1]\n[1] Her sister"
    assert plain_text("a == b == c, x==y==z, 2 ^3, `==d==`") == "a == b == c, x==y==z, 2 ^3, ==d=="


def test_a_title_changed_in_the_folder_keeps_the_links_to_its_page(workspace, tmp_path):
    campaign, note = roster.create_campaign(workspace, "loop", "Lake"), tmp_path / "Tower.md"
    note.write_text("Tall")
    tower = import_pages(workspace, campaign, [note]).first_added
    citing = write_page(workspace, campaign, "Walk", text="[[Tower]]")
    note.write_text("---\ntitle: Belfry\n---\nTall")
    import_pages(workspace, campaign, [note])
    page = workspace.get(PAGE, citing)
    assert notebook.shown_text(workspace, page, page.text) == link(tower, "Belfry")


def test_a_terminals_colour_codes_leave_nothing(workspace, tmp_path):
    campaign, note = roster.create_campaign(workspace, "loop", "Lake"), tmp_path / "Robot.md"
    note.write_text("\x1b[1;32m\x1b[KREADY\x1b[0m at [32m] deep")
    assert (
        workspace.get(PAGE, import_pages(workspace, campaign, [note]).first_added).gm_text
        == "READY at [32m] deep"
    )
