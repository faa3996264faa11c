"""The diagram of links, and a sheet's links to people, in the real window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from core.games.loop.sheet import Relationship
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.play.notebook import page_editing
from core.play.roster import roster
from gui.printing.notebook_dialog import NotebookPrintDialog
from gui.widgets import screen_reader
from tests.core.exchange.table_support import write_page
from tests.gui.driver import button, click, press, settle
from tests.gui.test_page_gestures import sheets
from tests.helpers import add, edit, sheet_of


def test_the_diagram_follows_edits_and_leads_to_pages(app, monkeypatch):
    workspace, spoken = app.workspace, []
    monkeypatch.setattr(screen_reader, "speak_as", lambda _, words: spoken.append(words))
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    main = app.select(CAMPAIGN, campaign).main
    assert main.tabs["links"].isHidden()
    beach = write_page(workspace, campaign, "The beach", category="place")
    badge = write_page(workspace, campaign, "The badge", category="clue")
    settle()
    click(button(main, "Links"))
    click(button(main.links, "“The badge” is found nowhere."))
    assert app.window.selection.place == (PAGE, badge) and not main.links.isVisible()

    click(button(main, "Links"))
    page_editing.write_text(workspace, beach, "gm_text", "[[The badge]]")
    settle()
    view = main.links.view
    view.setFocus()
    for _ in range(2):
        press(view, Qt.Key.Key_Right)
    assert sorted(spoken) == [
        "The badge · Clue · Unknown to players\n“The badge” is found here: the beach.",
        "The beach · Place · Unknown to players\n“The badge” is found here: the beach.\n"
        "No clue leads to the beach.",
    ]
    click(view, view.area_of(beach).center().toPoint())
    assert app.window.selection.place == (PAGE, beach)
    click(button(main, "Links"))
    press(view, Qt.Key.Key_Return)
    assert main.page_view.isVisible()


def test_only_the_gm_s_print_of_a_chapter_ends_with_its_diagram(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Lake")
    chapter = write_page(app.workspace, campaign, "One", category="chapter", known=True)
    write_page(app.workspace, campaign, "Beach", category="place", chapter=chapter, gm_text="[[Badge]]")
    write_page(app.workspace, campaign, "Badge", category="clue", chapter=chapter)
    dialog = NotebookPrintDialog(app.context, app.window, campaign, chapter)
    drawn = []
    for box in (dialog.gm_text, dialog.unknown, dialog.gm_text):
        box.click()
        drawn.append("found here" in " ".join(sheets(dialog.preview.pages)[-1].split()))
    assert drawn == [False, True, False]


def test_brackets_in_a_relationship_offer_people_and_the_link_is_followed(app):
    workspace = app.workspace
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    doctor = write_page(workspace, campaign, "Dr Thelin", category="person")
    zoe = add(workspace, "loop", "Zoé", campaign=campaign)
    edit(workspace, zoe, ("relationships",), (Relationship("", "My aunt"), Relationship("Ally")))
    form = app.select(CHARACTER, zoe).form

    def pick(path, typed):
        editor = form.editor(("relationships", *path))
        app.activate()
        editor.control.setFocus()
        QTest.keyClicks(editor.control, typed)
        assert editor.picker.list.isVisible()
        press(editor.picker.list, Qt.Key.Key_Return)
        assert not editor.picker.list.isVisible()
        QTest.keyClicks(editor.control, "!")
        editor.control.typing.commit()
        return editor

    pick((1, "bond"), "Knows [[Bob")
    editor = pick((0, "name"), "Dear [[the")
    bob = workspace.pages(campaign)[-1]
    assert (bob.name, bob.category) == ("Bob", "person")
    assert sheet_of(workspace, zoe).relationships == (
        Relationship("Dear Dr Thelin!", "My aunt", link=doctor),
        Relationship("Ally", "Knows Bob!", link=bob.id),
    )
    click(editor.follow)
    assert app.window.selection.place == (PAGE, doctor)
