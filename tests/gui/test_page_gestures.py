"""Moving words between a page's texts, showing, sharing, naming, pasting and printing it."""

import io

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QMimeData, QSizeF, Qt
from PySide6.QtGui import QTextCursor

from core.model.documents import Clock
from core.model.kinds import CAMPAIGN, PAGE
from core.model.prose.hyphens import with_cut_words_joined
from core.play.roster import roster
from gui.printing.notebook import lay_out_notebook
from gui.printing.notebook_dialog import NotebookPrintDialog
from gui.printing.output import pdf_of
from gui.printing.page_elements import Sign, Typeface
from tests.gui.driver import all_text, answering, button, click, press, pressing
from tests.gui.notebook_support import add_page, editor_of, open_editor
from tests.helpers import add
from tests.secrets.test_restoring import change

TABLE = "| A | B |\n| --- | --- |\n"


@pytest.fixture
def campaign(app):
    return roster.create_campaign(app.workspace, "loop", "Lake")


def texts(app, page_id):
    page = app.workspace.get(PAGE, page_id)
    return page.text, page.gm_text


def put_caret(editor, first, last=None):
    """In the word `first`, or else from its start to the end of `last`."""
    cursor = editor.document().find(first)
    cursor.setPosition(cursor.selectionStart())
    if last:
        cursor.setPosition(editor.document().find(last).selectionEnd(), QTextCursor.MoveMode.KeepAnchor)
    editor.setTextCursor(cursor)


@pytest.mark.parametrize(
    ("text", "place", "left", "taken"),
    [
        ("One\n\nTwo __b__\n\nThree __c__", ["Two"], "One\n\nThree __c__", "Two __b__"),
        ("## One\n\nTwo", ["One"], "Two", "## One"),
        ("- One\n- Two\n- Three", ["Two"], "- One\n- Three", "- Two"),
        ("🦉 One *Two* Three", ["Two", "Two"], "🦉 One Three", "*Two*"),
        ("One Two\n\n> Three\n\nFour Five", ["Two", "Four"], "One\n\nFive", "Two\n\n> Three\n\nFour"),
        (f"{TABLE}| One | x |\n| Two | y |", ["Two"], f"{TABLE}| One | x |", f"{TABLE}| Two | y |"),
        (
            f"{TABLE}| One | x |\n| Two | y&#10;z |",
            ["Two"],
            f"{TABLE}| One | x |",
            f"{TABLE}| Two | y&#10;z |",
        ),
    ],
)
def test_a_key_moves_a_paragraph_or_the_selection_as_one_undo(app, campaign, text, place, left, taken):
    page = add_page(app.workspace, campaign, "note", "Mill", text="Seen", gm_text=text)
    editor = open_editor(app, page, "gm_text")
    put_caret(editor, *place)
    press(editor, Qt.Key.Key_M, Qt.KeyboardModifier.ControlModifier)
    assert texts(app, page) == (f"Seen\n\n{taken}", left)
    assert editor.document().find(place[0]).isNull()
    app.workspace.undo()
    assert texts(app, page) == ("Seen", text)


def test_a_button_moves_words_to_the_gms_text_with_their_links(app, campaign):
    miller = add_page(app.workspace, campaign, "person", "Miller")
    page = add_page(app.workspace, campaign, "note", "Mill", text="One\n\nTwo [[Miller]]")
    view = app.select(PAGE, page).page_view
    put_caret(editor_of(view), "Two")
    click(button(view, "Move to “For you alone”"))
    assert texts(app, page) == ("One", f"Two [Miller](cartable:{miller})")
    assert "Two Miller" in view.gm_text.editor.toPlainText() and "Moved" in app.toast()


def test_show_lists_the_hidden_titles_that_the_text_gives_away(app, campaign):
    for name, known in (("Miller", False), ("Cellar", False), ("Pond", True)):
        add_page(app.workspace, campaign, "note", name, known=known)
    page = add_page(app.workspace, campaign, "note", "Mill", text="[[miller#Why]] [[Cellar|a door]] [[Pond]]")
    view = app.select(PAGE, page).page_view

    def read(dialog):
        assert [line for line in all_text(dialog).splitlines() if "•" in line] == ["• Miller"]
        dialog.reject()

    with answering(read):
        click(view.show_button)
    assert not app.workspace.get(PAGE, page).known
    with answering(pressing("Show all the same")):
        click(view.show_button)
    assert app.workspace.get(PAGE, page).known and "hidden from the players: Miller" in all_text(view)


def test_a_diarys_page_is_private_until_it_is_shared(app):
    page = add_page(app.workspace, add(app.workspace, "loop", "Ana"), "note", "Monday", text="Dear diary")
    view = app.select(PAGE, page).page_view
    assert "Private" in view.status.text() and not app.workspace.get(PAGE, page).shared
    click(button(view, "Share with the GM"))
    assert "Shared with the GM" in view.status.text() and app.workspace.get(PAGE, page).shared
    click(button(view, "Make private"))
    assert not app.workspace.get(PAGE, page).shared


def test_drawing_a_name_over_another_is_announced_and_undone_alone(app, campaign):
    page = add_page(app.workspace, campaign, "person", "")
    view = app.select(PAGE, page).page_view
    roster.rename(app.workspace, PAGE, page, "Miller")
    click(button(view, "Draw a name"))
    assert app.toast() == f"“Miller” is now called “{app.workspace.get(PAGE, page).name}”."
    app.workspace.undo()
    assert app.workspace.get(PAGE, page).name == "Miller"


def test_a_word_cut_by_a_pdf_is_pasted_whole(app, campaign):
    page, copied = add_page(app.workspace, campaign, "note", "Mill"), QMimeData()
    copied.setText("Ils entrent dans le labo-\nratoire abandonné.")
    editor = open_editor(app, page)
    editor.insertFromMimeData(copied)
    assert editor.toPlainText() == "Ils entrent dans le laboratoire abandonné."


@pytest.mark.parametrize(
    ("pasted", "mended"),
    [
        ("l’élec-\r\ntricité", "l’électricité"),
        ("LABO-\nRATOIRE", "LABORATOIRE"),
        ("ta\xad\nble", "table"),
        ("peut-\nêtre, dit-\nil", "peut-être, dit-il"),
        ("Saint-\nDenis, arc-en-\nciel", "Saint-Denis, arc-en-ciel"),
        ("un chou-fleur, ce chou-\nfleur", "un chou-fleur, ce chou-fleur"),
        ("contredire, contre-\ndire", "contredire, contredire"),
        ("1980-\n1985 -\nfin\n- un\n- deux-\n\ntrois", "1980-\n1985 -\nfin\n- un\n- deux-\n\ntrois"),
    ],
)
def test_only_what_is_plainly_one_word_loses_its_hyphen(pasted, mended):
    assert with_cut_words_joined(pasted) == mended


def sheets(pages):
    return [one.extract_text() for one in PdfReader(io.BytesIO(pdf_of(pages, "a4", ""))).pages]


def test_the_printed_notebook_has_its_clocks_and_for_the_gm_its_notes(app, campaign):
    add_page(app.workspace, campaign, "note", "Mill", known=True)
    clocks = (Clock("a", "Tide", 4, 1, False, "Damp\nFlood"), Clock("b", "Doom", 12, 2, True, "Omen"))
    change(app.workspace, CAMPAIGN, campaign, clocks=clocks, notes="# *Plans*")
    dialog = NotebookPrintDialog(app.context, app.window, campaign, None)
    words = ("Tide", "1/4", "Damp", "Flood", "Doom", "2/12", "Omen", "For you alone Plans")

    def printed():
        text = " ".join(" ".join(sheets(dialog.preview.pages)).split())
        marks = [mark for page in dialog.preview.pages for _, strip in page.strips for mark in strip.marks]
        circles = [mark.filled for mark in marks if isinstance(mark, Sign) and mark.name == "circle"]
        return [word for word in words if word in text], "".join("○●"[filled] for filled in circles)

    assert printed() == (["Tide", "1/4", "Damp"], "●○○○" + "●")
    dialog.gm_text.click()
    assert printed() == (list(words), "●○○○" + "●" + "○" + "●●" + "○" * 10 + "●")


def test_a_titles_margin_does_not_push_its_text_off_the_next_sheet(app, campaign):
    for name in ("First", "Second"):
        add_page(app.workspace, campaign, "note", name, gm_text="Body")
    pages, typeface = app.workspace.pages(campaign), Typeface()

    def count(height):
        return len(lay_out_notebook(app.workspace, pages, "Lake", typeface, QSizeF(300, height)))

    # Whatever the font, a sheet that just holds the first page holds the second too.
    least = next(
        height
        for height in range(140, 260)
        if len(lay_out_notebook(app.workspace, pages[:1], "Lake", typeface, QSizeF(300, height))) == 1
    )
    assert {count(height) for height in range(least, least + 16)} == {2}


def test_no_sheet_ends_on_a_heading_of_a_text_or_on_a_bare_chapter(app, campaign):
    book = add_page(app.workspace, campaign, "chapter", "Book", text="Body")
    act = add_page(app.workspace, campaign, "chapter", "Act", book)
    add_page(app.workspace, campaign, "note", "Mill", act, text="Body\n\n## Part\n\nBody", gm_text="Body")
    for height in range(180, 300, 9):
        size, pages = QSizeF(300, height), app.workspace.pages(campaign)
        printed = sheets(lay_out_notebook(app.workspace, pages, "Lake", Typeface(), size))
        assert {sheet.split("Lake")[0].split()[-1] for sheet in printed} == {"Body"}
