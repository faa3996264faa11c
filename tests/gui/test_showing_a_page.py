"""What the GM sees of a page's side for the players, before and as it is shown."""

import pytest
from PySide6.QtCore import QPoint, Qt

from core.exchange.markdown_folder.importing import import_pages
from core.model.kinds import PAGE
from core.model.markdown import links
from core.model.markdown.display import plain_text
from core.play.roster import roster
from core.public.pages import public_page
from gui.models.roster import MARK
from gui.widgets.pictures.picture_view import PictureView
from tests.core.exchange.test_markdown_again import imported_before
from tests.core.exchange.test_markdown_folder import change, picture, write
from tests.gui.driver import all_text, answering, button, click, press, pressing, settle
from tests.gui.notebook_support import add_page
from tests.secrets.test_kept_recap import Session

KEEP = "Move to “For you alone”"


@pytest.fixture
def campaign(app):
    return roster.create_campaign(app.workspace, "loop", "Lake")


def with_picture(app, campaign, folder, public=False, note="Solution: ![[m.png]]"):
    vault = write(folder / "Vault", {"Maze.md": note, "m.png": picture("red")})
    return import_pages(app.workspace, campaign, [vault], is_public=lambda _: public).first_added


def test_an_unmarked_picture_stands_on_the_players_side_and_is_not_shown_unasked(app, campaign, tmp_path):
    page = with_picture(app, campaign, tmp_path)
    view = app.select(PAGE, page).page_view
    assert "what the players see" in all_text(view).lower()
    assert view.picture.mapTo(view, QPoint(0, view.picture.height())).y() <= view.gm_text.y()

    def press_enter(dialog):
        assert dialog.findChild(PictureView).readable
        press(dialog.focusWidget(), Qt.Key.Key_Return)

    with answering(press_enter):
        click(view.show_button)
    assert public_page(app.workspace, page) is None
    with answering(pressing(KEEP)):
        click(view.show_button)
    click(view.show_button)
    assert public_page(app.workspace, page).picture == ""
    kept = app.workspace.get(PAGE, *links.linked_ids(app.workspace.get(PAGE, page).gm_text))
    assert (app.workspace.picture(kept.picture), kept.known) == (picture("red"), False)


@pytest.mark.parametrize(("public", "note"), [(True, "![[m.png]]"), (False, "> [!players]\n> ![[m.png]]")])
def test_a_picture_marked_for_the_players_is_shown_at_once(app, campaign, tmp_path, public, note):
    page = with_picture(app, campaign, tmp_path, public, note)
    click(app.select(PAGE, page).page_view.show_button)
    assert public_page(app.workspace, page).picture


def test_text_imported_by_the_previous_release_is_not_shown_unasked(app, campaign):
    page = imported_before(app.workspace, campaign, "Notes/Mayor.md", "Mayor", "He lies.")
    with answering(pressing(KEEP)):
        click(app.select(PAGE, page).page_view.show_button)
    now = app.workspace.get(PAGE, page)
    assert (now.text, now.gm_text, now.known) == ("", "He lies.", False)


def test_a_former_name_is_not_shown_unasked_and_can_be_replaced(app, campaign):
    lair = add_page(app.workspace, campaign, "place", "The lair")
    page = add_page(app.workspace, campaign, "note", "Walk", text=links.link(lair, "The lair"))
    roster.rename(app.workspace, PAGE, lair, "A cave")
    view = app.select(PAGE, page).page_view

    def read(dialog):
        assert "• The lair (now A cave)" in all_text(dialog)
        dialog.reject()

    with answering(read):
        click(view.show_button)
    click(button(view, "Let them read the new names"))
    change(app.workspace, app.workspace.get(PAGE, page), known=True)
    assert public_page(app.workspace, page).text == "A cave"


def test_the_players_text_is_read_as_they_get_it(app, campaign):
    page = add_page(app.workspace, campaign, "note", "Inn", text="[the cellar](GM/cellar.pdf)")
    assert app.select(PAGE, page).page_view.text.view.toPlainText() == "the cellar"


def test_the_gms_callout_is_headed_in_the_readers_language():
    assert plain_text("> [!mj]\n> He lies.") == "GM\nHe lies."


def test_a_recap_held_back_is_not_said_to_be_on_the_screen(app):
    session = Session(app.workspace)
    app.select(PAGE, session.id)
    model = app.window.roster.model
    assert model.locate(session.id).data(MARK) == "known"
    session.hide["Owls"]()
    settle()
    assert model.locate(session.id).data(MARK) == "held back"
    assert "Take off the screen" not in all_text(app.page)
