"""The notebook in the window: its tree, showing, the bin, History, paper, and a character's diary."""

import random
import re
from io import BytesIO

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QAbstractItemModelTester

from core.games import BUILT_IN
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.play.notebook import notebook, page_editing
from core.play.recovery import bin, history
from core.play.roster import roster
from core.play.roster.editing import set_picture
from gui.models.roster import ID, MARK, NOTES, RosterModel
from gui.printing.notebook_dialog import NotebookPrintDialog
from gui.printing.output import pdf_of
from gui.widgets.pictures.portraits import encoded
from tests.gui import reach
from tests.gui.driver import all_text, answering, button, click, press, pressing, settle
from tests.gui.notebook_support import add_page, keys
from tests.gui.test_markdown import VAULT
from tests.helpers import add


def story(workspace, game="loop"):
    campaign = roster.create_campaign(workspace, game, "Lake")
    ids = {"campaign": campaign, "Birds": add_page(workspace, campaign, "chapter", "Birds")}
    for category, name, fields in (
        ("clue", "Badge", {"text": "Number 4471"}),
        ("person", "Thelin", {"known": True, "gm_text": "Guilty"}),
        ("place", "Tower", {"text": "Warm concrete", "gm_text": "[[Badge]] opens it for [[Thelin]]"}),
    ):
        ids[name] = add_page(workspace, campaign, category, name, ids["Birds"], **fields)
    return ids


@pytest.fixture
def ids(app):
    made = story(app.workspace)
    app.select(PAGE, made["Tower"])
    return made


def listed(model, parent=None):
    """What stands under the Notebook heading and the campaign's notes."""
    lines = []
    for row in range(0 if parent else model.locate(NOTES).row() + 1, model.rowCount(parent or QModelIndex())):
        index = model.index(row, 0, parent or QModelIndex())
        lines.append(f"{index.data()} {index.data(MARK)}".strip())
        if model.rowCount(index):
            model.fill(index)
            lines += [f"  {line}" for line in listed(model, index)]
    return lines


def section(app):
    return app.window.roster


def test_a_first_page_is_made_typed_and_found_after_a_restart(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Lake")
    app.select(CAMPAIGN, campaign)
    app.add_page("Place")
    app.activate()
    view = app.page.page_view
    assert view.title.hasFocus()
    keys(view.title, "Tower\n")
    keys(app.window.focusWidget(), "Warm")
    app.restart()
    assert app.page.page_view.text.view.toPlainText() == "Warm"
    assert listed(section(app).model) == ["Tower"]
    tree = section(app).tree
    click(tree.viewport(), tree.visualRect(tree.model().index(0, 0)).center())
    assert app.page.main.notes.isVisible() and not app.page.page_view.isVisible()


def test_giving_showing_and_taking_back_are_marked_in_the_tree(app, ids):
    click(button(app.page, "Give Badge"))
    click(button(app.page, "Show to players"))
    assert app.workspace.campaign(ids["campaign"]).shown_page == ids["Tower"]
    rows = ["Tower known", "Thelin known", "Clues · 1 of 1", "Badge found"]
    assert listed(section(app).model) == ["Birds", *(f"  {row}" for row in rows)]
    click(button(app.page, "Take back"))
    assert "  Tower" in listed(section(app).model)
    assert app.workspace.campaign(ids["campaign"]).shown_page is None


def test_the_keyboard_reaching_the_roster_does_not_close_the_page(app, ids):
    section(app).tree.setFocus(Qt.FocusReason.TabFocusReason)
    press(section(app).tree, Qt.Key.Key_Down)
    assert app.window.selection.place == (PAGE, ids["Thelin"])


def test_dragging_files_and_orders_pages(app, ids):
    model = section(app).model
    cats = add_page(app.workspace, ids["campaign"], "chapter", "Cats")
    pier = add_page(app.workspace, ids["campaign"], "place", "Pier", cats)
    for dragged, row, onto in ((ids["Tower"], 0, cats), (ids["Badge"], -1, ""), (cats, 3, "")):
        data = model.mimeData([model.locate(dragged)])
        assert model.dropMimeData(data, Qt.DropAction.MoveAction, row, 0, model.locate(onto))
    assert "/".join(listed(model)) == ("Cats/  Tower/  Pier/Birds/  Thelin known/Clues · 0 of 1/Badge")
    assert section(app).tree.currentIndex().data(ID) == ids["Tower"] != pier


def test_a_chapter_dropped_on_another_goes_inside_it_and_never_inside_itself(app, ids):
    model, move = section(app).model, Qt.DropAction.MoveAction
    book = add_page(app.workspace, ids["campaign"], "chapter", "Book")
    assert model.dropMimeData(model.mimeData([model.locate(ids["Birds"])]), move, -1, 0, model.locate(book))
    assert listed(model)[:3] == ["Book", "  Birds", "    Tower"]
    app.select(PAGE, ids["Badge"])
    tree = section(app).tree
    assert tree.currentIndex().data(ID) == ids["Badge"] and tree.visualRect(tree.currentIndex()).isValid()
    assert not model.canDropMimeData(
        model.mimeData([model.locate(book)]), move, -1, 0, model.locate(ids["Birds"])
    )


def test_a_diarys_page_is_not_dropped_in_the_notebook(app, ids):
    page = add_page(
        app.workspace, add(app.workspace, "loop", "Maja", campaign=ids["campaign"]), "note", "Day"
    )
    app.select(PAGE, page)
    model = section(app).model
    dragged = model.mimeData([model.locate(page)])
    assert not model.dropMimeData(dragged, Qt.DropAction.MoveAction, -1, 0, model.locate(ids["Birds"]))


def test_the_tree_follows_any_sequence_of_changes(app, ids):
    workspace, campaign, chance = app.workspace, ids["campaign"], random.Random(1)
    model = section(app).model
    app.select(CAMPAIGN, campaign)
    tester = QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning)

    def some(category=None):
        return chance.choice(
            [one.id for one in workspace.pages(campaign) if category in (None, one.category)] or [""]
        )

    actions = (
        lambda: page_editing.create_page(
            workspace, campaign, chance.choice(list(notebook.CATEGORIES)), "A", some()
        ),
        lambda: page_editing.duplicate_page(workspace, some()),
        lambda: roster.rename(workspace, PAGE, some(), str(chance.random())),
        lambda: page_editing.shift_page(workspace, some(), chance.choice((-1, 1))),
        lambda: notebook.move_page(workspace, some(), some("chapter") or None, some()),
        lambda: roster.delete(workspace, PAGE, some()),
        lambda: len(workspace.stack.done) > 5 and workspace.undo(),
    )
    for action in chance.choices(actions, k=60):
        app.context.attempt(action)
        fresh = RosterModel(app.context)
        fresh.show(model.campaign, "")
        assert listed(tester.model()) == listed(fresh)


def test_a_chapter_is_copied_binned_and_restored_with_its_pages(app, ids):
    workspace, campaign = app.workspace, ids["campaign"]
    page_editing.write_text(workspace, ids["Tower"], "text", f"[Badge](cartable:{ids['Badge']})")
    app.select(PAGE, ids["Birds"])
    app.shortcut("Ctrl+D")
    copies = {
        page.name: page for page in workspace.pages(campaign) if page.chapter == app.window.selection.id
    }
    assert copies["Tower"].text == f"[Badge](cartable:{copies['Badge'].id})" and not copies["Thelin"].known
    with answering(pressing("Delete all")):
        app.window.handlers.delete()
    assert len(workspace.pages(campaign)) == 4 and app.window.selection.place == (CAMPAIGN, campaign)
    chapter = next(item for item in bin.contents(workspace) if item.header.name == "Birds (2)")
    roster.delete_campaign(workspace, campaign, with_characters=True)
    with pytest.raises(Refusal, match="Lake"):
        bin.restore(workspace, chapter)
    workspace.undo()
    bin.restore(workspace, chapter)
    assert len(workspace.pages(campaign)) == 8


def test_history_tells_a_page_s_changes_in_words(app, ids):
    workspace, tower = app.workspace, ids["Tower"]
    first = history.versions(workspace, PAGE, tower)[-1]
    page_editing.write_text(workspace, tower, "text", f"**Cold** [Badge](cartable:{ids['Badge']})")
    page_editing.set_category(workspace, tower, "clue")
    assert [
        (str(one.label), str(one.before), str(one.after)) for one in history.preview(workspace, first)
    ] == [
        ("Kind of page", "Clue", "Place"),
        ("What the players see", "Cold Badge", "Warm concrete"),
    ]


def test_paper_holds_the_gm_s_text_and_unknown_pages_only_if_asked(app, ids):
    dialog = NotebookPrintDialog(app.context, app.window, ids["campaign"], ids["Tower"])

    def printed():
        marks = [mark for page in dialog.preview.pages for _, strip in page.strips for mark in strip.marks]
        text = " ".join(
            QTextDocument.toPlainText(mark.document) for mark in marks if hasattr(mark, "document")
        )
        return {word for word in ("Birds", "Warm", "opens", "Thelin", "Guilty", "4471") if word in text}

    assert printed() == {"Warm"}
    dialog.scopes["chapter"].click()
    assert printed() == {"Thelin"}
    dialog.unknown.click()
    assert printed() == {"Birds", "Warm", "Thelin", "4471"}
    dialog.gm_text.click()
    assert printed() == {"Birds", "Warm", "opens", "Thelin", "Guilty", "4471"}


@pytest.mark.parametrize("marker", ["", "> - ", "| "])
def test_a_long_chapter_reaches_the_pdf_word_for_word(app, ids, marker):
    words = [f"w{number}x" for number in range(3000)]
    for start in range(0, 3000, 300):
        table = f"| {words[start]} |\n|-|\n| {words[start + 1]} |"
        gap = "\n" if marker == "| " else "\n\n"
        text = f"{table}{gap}{marker}{' '.join(words[start + 2 : start + 300])}"
        add_page(app.workspace, ids["campaign"], "note", "Part", ids["Birds"], text=text, known=True)
    dialog = NotebookPrintDialog(app.context, app.window, ids["campaign"], ids["Birds"])
    sheets = PdfReader(BytesIO(pdf_of(dialog.preview.pages, "a4", "Birds"))).pages
    assert len(sheets) > 2
    found = re.findall(r"w\d+x", " ".join(sheet.extract_text() for sheet in sheets))
    if marker == "| ":
        # A table's first row is repeated on each sheet that the table reaches.
        assert sorted(
            [*set(found) & set(words[::300]), *(one for one in found if one not in words[::300])]
        ) == sorted(words)
    else:
        assert found == words


@pytest.mark.parametrize("in_campaign", [False, True])
def test_a_character_keeps_a_diary_that_reaches_no_secret(app, ids, in_campaign):
    kid = add(app.workspace, "loop", "Maja", campaign=ids["campaign"] if in_campaign else None)
    app.select(CHARACTER, kid)
    app.add_page("Note", "Diary")
    view = app.page.page_view
    assert not view.gm_text.isVisible() and not view.show_button.isVisible()
    keys(view.text.editor, "[[Badge]] [[Thelin]] ")
    click(button(app.page, "Done"))
    assert "People here" not in all_text(view)
    click(button(app.page, "Back to the sheet"))
    (page,) = app.workspace.pages(kid)
    assert page.text == "[[Badge]] " + (
        f"[Thelin](cartable:{ids['Thelin']})" if in_campaign else "[[Thelin]]"
    )
    app.select(PAGE, page.id)
    app.window.handlers.delete()
    assert app.window.selection.place == (CHARACTER, kid)


def laid_out():
    """A text's new height goes up one layout at each turn of the event loop."""
    for _ in range(3):
        settle()


@pytest.mark.parametrize(("game", "language"), list(zip(BUILT_IN.ids, ("fr", "en", "fr"), strict=False)))
def test_a_page_keeps_everything_within_reach(app, game, language):

    if language != "en":
        app.restart(language)
    workspace, made = app.workspace, story(app.workspace, game)
    party = [
        add(workspace, game, f"Marie-Charlotte {number}", campaign=made["campaign"]) for number in range(8)
    ]
    page_editing.write_text(
        workspace, made["Thelin"], "gm_text", f"[[Tower]] [[Badge]] {'x' * 200}\n\n{VAULT}"
    )
    roster.rename(workspace, PAGE, made["Badge"], "A badge with a very long name " * 4)
    set_picture(workspace, PAGE, made["Tower"], encoded(app.window.grab().toImage()))
    diary = add_page(workspace, party[0], "note", "Monday", text=VAULT)
    found = {}
    for page in (made["Tower"], made["Thelin"], diary):
        for editing in (False, True):
            app.select(PAGE, page).page_view.set_editing(editing)
            for size in ((1024, 640), (1920, 1040), (1366, 740)):
                app.window.resize(*size)
                laid_out()
                assert app.window.size().toTuple() == size
                found |= dict.fromkeys(reach.faults(app.window), (size, editing))
        if page != diary:
            app.window.handlers.quick_roll()
            laid_out()
            found |= dict.fromkeys(reach.faults(app.page), "during a roll")
            app.window.rolls.close()
    assert not found, "\n".join(f"{fault} {when}" for fault, when in found.items())
