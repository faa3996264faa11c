"""Pictures that formats 1 and 2 stored at their full size."""

from PySide6.QtGui import QImage

from core.model.kinds import CHARACTER, PAGE
from core.play.roster import editing, roster
from core.play.table import showing
from gui.table.players_feed import PlayersFeed
from gui.widgets.pictures import picture_view
from gui.widgets.pictures.portraits import encoded
from tests.gui.notebook_support import add_page
from tests.helpers import add


def test_they_are_decoded_once_and_shown_within_the_limits(app, monkeypatch):
    workspace, image = app.workspace, QImage(5120, 1280, QImage.Format.Format_RGB32)
    image.fill("teal")
    large, decoded, decode = encoded(image), [], picture_view.clean_picture
    monkeypatch.setattr(
        picture_view, "clean_picture", lambda *given: decoded.append(given[0]) or decode(*given)
    )
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    kid, page = (
        add(workspace, "loop", "Ana", campaign=campaign),
        add_page(workspace, campaign, "place", "Map"),
    )
    editing.set_picture(workspace, PAGE, page, large)
    editing.set_picture(workspace, CHARACTER, kid, large)
    assert app.context.picture(workspace.character(kid).portrait).size().toTuple() == (512, 128)
    view = app.select(PAGE, page).page_view.picture
    for width in (200, 400):
        view.setFixedSize(width, width // 4)
        assert view.grab().toImage().pixelColor(50, 25).green() in range(124, 132)
    showing.reveal(workspace, page)
    feed = PlayersFeed(app.context, app.window)
    assert feed.open(campaign).backdrop.picture.size().toTuple() == (2560, 640)
    feed.close()
    assert decoded.count(large) == 1
    assert workspace.picture(workspace.get(PAGE, page).picture) == large
