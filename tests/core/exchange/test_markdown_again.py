"""Importing again finds each file's page, and only that one."""

import hashlib
import shutil

import pytest
from msgspec.structs import replace

from core.exchange.markdown_folder.exporting import export_notebook
from core.exchange.markdown_folder.fingerprint import fingerprint, unmarked_parts
from core.exchange.markdown_folder.importing import import_pages
from core.model.kinds import PAGE
from core.model.markdown import links
from core.play.notebook import notebook, page_editing
from core.play.roster import roster
from tests.core.exchange.test_markdown_folder import by_name, change, picture, write


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "Lake")


def texts(workspace, campaign):
    return sorted(page.text + page.gm_text for page in workspace.pages(campaign))


@pytest.mark.parametrize("together", [False, True])
def test_two_folders_of_one_name_give_two_pages(workspace, campaign, tmp_path, together):
    folders = [write(tmp_path / name / "Notes", {"Intro.md": name}) for name in ("one", "two")]
    for paths in [folders] if together else [[one] for one in folders]:
        import_pages(workspace, campaign, paths)
    assert texts(workspace, campaign) == ["one", "two"]
    import_pages(workspace, campaign, [write(folders[1], {"Intro.md": "zwei"})])
    assert texts(workspace, campaign) == ["one", "zwei"]


def test_the_same_words_in_another_folder_keep_their_own_links_and_picture(workspace, campaign, tmp_path):
    for colour in ("red", "blue"):
        files = {
            "Intro.md": "[[Foe]]",
            "Foe.md": colour,
            "Map.md": "![[map.png]]",
            "map.png": picture(colour),
        }
        import_pages(workspace, campaign, [write(tmp_path / colour / "Notes", files | {"End.md": colour})])
    pages = workspace.pages(campaign)
    foes = [links.linked_ids(page.gm_text)[0] for page in pages if page.name == "Intro"]
    assert [workspace.get(PAGE, foe).gm_text for foe in foes] == ["red", "blue"]
    assert [workspace.picture(one.picture) for one in pages if one.picture] == [
        picture("red"),
        picture("blue"),
    ]


def test_a_folder_that_is_mostly_like_another_keeps_its_own_links(workspace, campaign, tmp_path):
    for name in ("one", "two"):
        files = {"Intro.md": "[[Foe]]", "Rules.md": "the same", "Foe.md": name}
        import_pages(workspace, campaign, [write(tmp_path / name / "Notes", files)])
    intros = [page for page in workspace.pages(campaign) if page.name == "Intro"]
    foes = [workspace.get(PAGE, links.linked_ids(page.gm_text)[0]) for page in intros]
    assert [foe.gm_text for foe in foes] == ["one", "two"]


def test_a_note_like_one_whose_folder_is_gone_is_not_taken_for_it(workspace, campaign, tmp_path):
    for name in ("one", "two"):
        folder = write(tmp_path / name / "Notes", {"Intro.md": "[[Foe]]", "Foe.md": name})
        assert import_pages(workspace, campaign, [folder]).counts == {"added": 2}
        shutil.rmtree(folder)
    intros = [page for page in workspace.pages(campaign) if page.name == "Intro"]
    assert [workspace.get(PAGE, *links.linked_ids(one.gm_text)).gm_text for one in intros] == ["one", "two"]


def test_a_folder_that_differs_only_by_a_picture_is_another(workspace, campaign, tmp_path):
    for colour in ("red", "blue"):
        files = {"Intro.md": "[[Map]]", "Map.md": "![[map.png]]", "map.png": picture(colour)}
        folder = write(tmp_path / colour / "Notes", files)
        assert import_pages(workspace, campaign, [folder]).counts == {"added": 2}
        shutil.rmtree(folder)


def test_a_moved_folder_keeps_its_pages(workspace, campaign, tmp_path):
    folder = write(tmp_path / "Notes", {"Act/Intro.md": "one"})
    import_pages(workspace, campaign, [folder])
    moved = shutil.move(folder, tmp_path / "Moved")
    assert import_pages(workspace, campaign, [moved]).counts == {"same": 2}
    import_pages(workspace, campaign, [write(moved, {"Act/Intro.md": "two"})])
    assert texts(workspace, campaign) == ["", "two"]


def test_a_file_does_not_undo_an_edit_made_in_an_export(workspace, campaign, tmp_path):
    folder = write(tmp_path / "Notes", {"Intro.md": "first"})
    import_pages(workspace, campaign, [folder])
    note = export_notebook(workspace, campaign, tmp_path) / "Intro.md"
    for before, after in (("first", "second"), ("second", "third")):
        note.write_text(note.read_text("utf-8").replace(before, after), "utf-8")
        import_pages(workspace, campaign, [note])
    assert import_pages(workspace, campaign, [folder]).counts == {"conflict": 1}
    assert texts(workspace, campaign) == ["third"]


def imported_before(workspace, campaign, key, name, text=None, **values):
    """A page as the previous release left it: no source, and its text on the players' side."""

    def digest(words):
        return hashlib.sha256(words.encode()).hexdigest()[:32]

    page = notebook.blank_page(workspace, workspace.campaign(campaign), "note" if text else "chapter", name)
    page = replace(page, id=digest(f"{campaign}/{key}"), text=text or "", **values)
    stamp = f"{digest(text) if text else 'folder'} {fingerprint(page)}"
    return notebook.add_pages(workspace, replace(page, imported=stamp))


def test_pages_of_the_previous_release_are_recognised(workspace, campaign, tmp_path):
    chapter = imported_before(workspace, campaign, "Notes/Act/Scene", "Act › Scene")
    intro = imported_before(workspace, campaign, "Notes/Act/Scene/Intro.md", "Intro", "one", chapter=chapter)
    end = imported_before(workspace, campaign, "Notes/End.md", "End", "old")
    shown = imported_before(workspace, campaign, "Notes/Shown.md", "Shown", "seen", known=True)
    other = write(tmp_path / "b" / "Notes", {"Act/Scene/Intro.md": "two"})
    files = {"Act/Scene/Intro.md": "one", "End.md": "new", "Shown.md": "seen"}
    folder = write(tmp_path / "a" / "Notes", files)
    import_pages(workspace, campaign, [folder])
    pages = by_name(workspace, campaign)
    assert pages.keys() == {"Act", "Scene", "Intro", "End", "Shown"} and len(workspace.pages(campaign)) == 6
    assert (pages["Scene"].id, pages["Scene"].chapter) == (chapter, pages["Act"].id)
    now = [workspace.get(PAGE, one) for one in (intro, end, shown)]
    assert [(page.text, page.gm_text) for page in now] == [("", "one"), ("old", ""), ("seen", "")]
    # A file that differs may be another of the same name.
    assert (pages["End"].id != end, pages["End"].gm_text) == (True, "new")
    assert import_pages(workspace, campaign, [other]).counts == {"same": 2, "added": 1}


def test_an_edited_then_deleted_page_stays_in_the_bin(workspace, campaign, tmp_path):
    folder = write(tmp_path / "Notes", {"Intro.md": "one"})
    intro = import_pages(workspace, campaign, [folder]).first_added
    change(workspace, workspace.get(PAGE, intro), gm_text="edited")
    roster.delete(workspace, PAGE, intro)
    again = import_pages(workspace, campaign, [write(folder, {"Intro.md": "two"})])
    assert (workspace.pages(campaign), workspace.get(PAGE, intro).gm_text) == ([], "edited")
    assert str(again.headline) == "1 page stays in the bin."
    assert str(again.notes[0]).startswith("Intro.md: Its page is in the bin")
    workspace.purge([(PAGE.name, intro)])
    import_pages(workspace, campaign, [folder])
    assert texts(workspace, campaign) == ["two"]


def test_a_duplicate_is_not_taken_for_a_page_that_format_2_imported(workspace, campaign, tmp_path):
    folder = write(tmp_path / "one", {"Act/Intro.md": "It rains.", "Act/End.md": "It clears."})
    import_pages(workspace, campaign, [folder], is_public=lambda _: True)
    copy = workspace.get(PAGE, page_editing.duplicate_page(workspace, by_name(workspace, campaign)["Act"].id))
    copies = page_editing.pages_within(workspace, copy)
    assert [unmarked_parts(one) for one in copies] == [("", "")] * 2
    import_pages(workspace, campaign, [write(tmp_path / "two", {"Intro.md": "It rains."})])
    assert page_editing.pages_within(workspace, copy) == copies
