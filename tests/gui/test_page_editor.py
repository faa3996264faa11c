"""Writing on a page: the toolbar, links, pasting and pictures."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QImage, QTextCursor
from PySide6.QtWidgets import QApplication

from core.model.kinds import CHARACTER, PAGE
from core.play.roster import roster
from core.play.table import showing
from core.public.pages import previewed_text, public_page
from gui.widgets.editing.inputs import commit_typing
from tests.gui.driver import button, click, press
from tests.gui.notebook_support import add_page, keys, open_editor
from tests.gui.test_markdown import VAULT
from tests.helpers import add

CONTROL = Qt.KeyboardModifier.ControlModifier
KEY = Qt.Key


@pytest.fixture
def campaign(app):
    return roster.create_campaign(app.workspace, "loop", "Lake")


@pytest.fixture
def tower(app, campaign):
    return add_page(app.workspace, campaign, "place", "Tower")


def stored(app, page_id):
    commit_typing()
    return app.workspace.get(PAGE, page_id)


def test_the_toolbar_gives_headings_lists_and_emphasis(app, tower):
    editor = open_editor(app, tower)
    steps = ("Heading", "Door\nA "), ("Bold", "big"), ("Bold", " dog\n"), ("List", "one\n\ttwo\n\n\n")
    for words, typed in (*steps, ("Numbered list", "go\nrun\n\n"), ("Quote", "Woof"), ("Italic", " again")):
        click(button(app.page.page_view.text, words))
        keys(editor, typed)
    assert (
        stored(app, tower).text
        == "## Door\n\nA **big** dog\n\n- one\n  - two\n\n1. go\n2. run\n\n> Woof *again*"
    )


def test_typed_markdown_takes_effect_and_html_stays_text(app, tower):
    keys(open_editor(app, tower), "# Door\n- a **big** 🎲 *old* dog\n\n<b>2 * 3</b>")
    assert stored(app, tower).text == "## Door\n\n- a **big** 🎲 *old* dog\n\n<b>2 * 3</b>"
    click(button(app.page, "Done"))
    assert app.page.page_view.text.view.toPlainText() == "Door\na big 🎲 old dog\n<b>2 * 3</b>"


def test_editing_one_paragraph_leaves_the_rest_as_imported(app, campaign):
    page = add_page(app.workspace, campaign, "note", "Vault", gm_text=VAULT)
    editor = open_editor(app, page, "gm_text")
    for after, typed in (("The dog", " often"), ("hail", " or snow")):
        assert editor.find(after)
        press(editor, KEY.Key_Right)
        keys(editor, typed)
    expected = VAULT.replace("The dog", "The dog often").replace("hail", "hail or snow")
    assert stored(app, page).gm_text == expected.replace("|:----|-------:|", "| --- | --- |")


def test_brackets_link_to_a_page_or_a_character_or_create_what_is_missing(app, campaign, tower):
    kid, key = (
        add(app.workspace, "loop", "Éloïse", campaign=campaign),
        add_page(app.workspace, campaign, "clue", "Key"),
    )
    editor = open_editor(app, tower)
    keys(editor, "[[eloi\n has [[key]], in [[The well\n.")
    well = app.workspace.pages(campaign)[-1]
    assert well.name == "The well"
    assert (
        stored(app, tower).text
        == f"[Éloïse](cartable:{kid}) has [Key](cartable:{key}), in [The well](cartable:{well.id})."
    )
    click(button(app.page, "Done"))
    click(app.page.page_view.text.view.viewport(), QPoint(8, 8))
    assert app.window.selection.place == (CHARACTER, kid)
    assert app.select(PAGE, key).page_view.linked.citing.toPlainText() == "Cited in: Tower"


def test_a_link_follows_a_rename_which_players_do_not_learn(app, campaign):
    stranger = add_page(app.workspace, campaign, "person", "A stranger")
    page = add_page(
        app.workspace, campaign, "place", "Beach", text="[[a stranger]] and [[A stranger|his dog]]"
    )
    showing.reveal(app.workspace, page)
    roster.rename(app.workspace, PAGE, stranger, "The thief")
    editor = open_editor(app, page)
    assert editor.toPlainText() == "The thief and his dog"
    assert previewed_text(app.workspace, app.workspace.get(PAGE, page)).startswith("[The thief]")
    editor.moveCursor(QTextCursor.MoveOperation.End)
    keys(editor, " wait")
    commit_typing()
    assert public_page(app.workspace, page).text == "A stranger and his dog wait"


def test_cut_and_paste_keep_links_and_other_programs_give_only_text(app, campaign, tower):
    text = f"## Up\n\nSee the **old** [Tower](cartable:{tower})\n\n- one\n- two"
    page = add_page(app.workspace, campaign, "note", "Plan", text=text)
    editor = open_editor(app, page)
    editor.selectAll()
    press(editor, KEY.Key_X, CONTROL)
    assert stored(app, page).text == ""
    press(open_editor(app, page, "gm_text"), KEY.Key_V, CONTROL)
    assert stored(app, page).gm_text == text
    web = QMimeData()
    web.setHtml('<img src="/etc/a.png"><b>Hi</b>')
    web.setText("Hi\nthere\n\nyou")
    open_editor(app, tower).insertFromMimeData(web)
    assert stored(app, tower).text == "Hi\nthere\n\nyou"
    QApplication.clipboard().clear()


def test_a_picture_is_reduced_and_decoded_at_the_size_shown(app, tower, tmp_path):
    def kept_size():
        return QImage.fromData(app.workspace.picture(stored(app, tower).picture)).size().toTuple()

    image = QImage(3200, 400, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.darkBlue)
    QApplication.clipboard().setImage(image)
    press(open_editor(app, tower), KEY.Key_V, CONTROL)
    QApplication.clipboard().clear()
    picture = app.page.page_view.picture
    picture.grab()
    assert kept_size() == (2560, 320) and picture.pixmap.width() == picture.width() < 900

    image.copy(0, 0, 900, 300).save(str(tmp_path / "map.png"))
    (tmp_path / "bad.png").write_text("no picture")
    for name in ("map.png", "bad.png"):
        app.window.handlers.take_dropped([tmp_path / name])
    assert kept_size() == (900, 300) and "bad.png" in app.toast()
    app.context.undo()
    assert kept_size() == (2560, 320)
