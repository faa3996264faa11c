"""Send to the GM, from the File menu, the sheet and a player's copy of the campaign."""

import pytest

from core.exchange.importing import import_file
from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.log import remembering
from core.storage.library import LogScope
from gui.files import file_dialogs
from tests.core.exchange.support import library_in, played
from tests.core.exchange.table_support import hand_out
from tests.gui.driver import answering, button, click, pressing

SEND = "Send to the GM…"


def command(app):
    app.window.menus.refresh()
    return next(action for action in app.window.menus.actions if action.text() == SEND)


@pytest.fixture
def gm(tmp_path):
    with library_in(tmp_path / "gm") as workspace:
        yield workspace


def test_each_way_sends_what_was_written_at_home(app, gm, tmp_path, monkeypatch):
    campaign, (own, second, *_) = played(gm, "loop", rolls=0)
    import_file(app.workspace, hand_out(gm, own, tmp_path / "a.cartable"))
    path = tmp_path / "home.cartable"
    monkeypatch.setattr(file_dialogs, "file_to_write", lambda *_: path)

    def author_of_a_line_sent_by(send):
        line = remembering.write_line(app.workspace, LogScope(campaign), "Je fouille le grenier")
        send()
        assert "Give this file to the GM" in app.toast()
        import_file(gm, path)
        return gm.entry(line).character

    for place in ((CHARACTER, own), (CAMPAIGN, campaign)):
        page = app.select(*place)
        assert author_of_a_line_sent_by(lambda page=page: click(button(page, SEND))) == own
        assert author_of_a_line_sent_by(command(app).trigger) == own
    import_file(app.workspace, hand_out(gm, second, tmp_path / "a.cartable"))
    with answering(pressing(gm.character(second).name)):
        assert author_of_a_line_sent_by(command(app).trigger) == second


def test_the_gm_is_not_offered_it(app):
    campaign, (own, *_) = played(app.workspace, "loop", rolls=0)
    assert app.select(CHARACTER, own).send_button.accessibleName() == "Export this character…"
    assert not command(app).isEnabled()
    app.select(CAMPAIGN, campaign)
    assert not command(app).isEnabled()
