"""Pages, names and pictures while another program locks the library, and once it lets go."""

import hashlib

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

from core.model.changes import Change, patches_between
from core.model.documents import Clock
from core.model.kinds import CHARACTER, PAGE
from core.model.markdown.links import link
from core.play.roster import editing, roster
from core.play.table import showing
from gui.widgets.pictures.portraits import encoded
from tests.core.exchange.table_support import write_page
from tests.core.storage.support import locked
from tests.gui.driver import all_text, settle
from tests.helpers import add


@pytest.fixture
def campaign(app):
    return roster.create_campaign(app.workspace, "loop", "Lake")


def test_a_new_name_waits_to_be_saved(workspace):
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    kid = add(workspace, "loop", "Kim", campaign=campaign)
    with locked(workspace.library.path):
        roster.rename(workspace, CHARACTER, kid, "Kimberly")
    assert workspace.flush() and workspace.library.load(CHARACTER, kid).name == "Kimberly"


@pytest.mark.parametrize("read_before", [False, True])
def test_a_page_that_could_not_be_opened_opens_by_itself(app, campaign, read_before):
    workspace = app.workspace
    mill = write_page(workspace, campaign, "Mill")
    inn = write_page(workspace, campaign, "Inn", text=f"Near {link(mill, 'Mill')}")
    workspace.reload()
    if read_before:
        workspace.get(PAGE, inn)
    with locked(workspace.library.path):
        assert "locked" in all_text(app.select(PAGE, inn))
    workspace.poll()
    settle()
    assert app.page.page_view.text.view.toPlainText() == "Near Mill"


def test_a_picture_that_could_not_be_read_is_read_again(app, campaign):
    image = QImage(9, 9, QImage.Format.Format_RGB32)
    image.fill(0x123456)
    digest = hashlib.sha256(data := encoded(image)).hexdigest()
    workspace = app.workspace
    page = workspace.get(PAGE, write_page(workspace, campaign, "Map"))
    view = app.select(PAGE, page.id).page_view.picture
    other = workspace.get(PAGE, write_page(workspace, campaign, "Plan"))
    workspace.apply(
        Change("", patches_between(other, replace(other, picture=digest)), pictures={digest: data})
    )
    with locked(workspace.library.path):
        view.show_picture(digest, app.context.stored_picture)
        assert app.context.picture(digest) is None and not view.readable
    view.show_picture(digest, app.context.stored_picture)
    assert app.context.picture(digest) is not None and view.readable


def test_what_the_gm_hides_leaves_the_players_screen(app, campaign):
    workspace = app.workspace
    mill, inn = (write_page(workspace, campaign, name) for name in ("Mill", "Inn"))
    yard = write_page(workspace, campaign, "Yard", text=link(mill, "Mill"))
    editing.put_clock(workspace, campaign, Clock("c", "Doom"))
    showing.reveal(workspace, inn)
    workspace.reload()
    app.select(PAGE, inn)
    app.window.handlers.show_players_screen()
    screen = app.window.handlers.players.screen
    assert (screen.view.page.name, len(screen.view.table.clocks)) == ("Inn", 1)
    workspace.get(PAGE, yard)
    with locked(workspace.library.path):
        showing.reveal(workspace, yard)
        showing.take_back(workspace, inn)
        editing.put_clock(workspace, campaign, Clock("c", "Doom", secret=True))
        assert (screen.view.page, screen.view.table.clocks) == (None, ())
    workspace.poll()
    assert screen.view.page.name == "Yard"
