"""Going back in time while the players watch."""

import pytest
from msgspec.structs import replace

from core.cli import main
from core.model.changes import Change, patches_between
from core.model.documents import Clock
from core.model.kinds import CAMPAIGN
from core.play.roster import editing, roster
from core.storage import library_file
from gui.recovery.history import HistoryDialog
from tests.gui.driver import all_text, settle


@pytest.fixture
def campaign(app):
    return roster.create_campaign(app.workspace, "loop", "Summer")


@pytest.mark.parametrize("noticed_by", ["start_over", "poll"])
def test_a_restored_backup_closes_the_players_screen(app, campaign, tmp_path, noticed_by):
    workspace, file = app.workspace, tmp_path / "saved.sqlite"
    editing.put_clock(workspace, campaign, Clock("c", "Doom"))
    library_file.save(workspace.library.folder, file)
    editing.put_clock(workspace, campaign, Clock("c", "Doom", secret=True))
    app.window.handlers.show_players_screen(campaign)
    roster.duplicate(workspace, CAMPAIGN, campaign)
    workspace.library.close()
    workspace.reload()
    assert app.window.players_screen
    assert main(["--data-dir", str(workspace.library.folder), "--lang", "en", "restore", str(file)]) == 0
    getattr(workspace, noticed_by)()
    assert app.window.players_screen is None and not workspace.campaign(campaign).clocks[0].secret
    app.window.handlers.show_players_screen(campaign)
    workspace.reload()
    assert "Doom" in all_text(app.window.players_screen)


def test_what_is_not_restored_is_not_said_to_be_so_now(app, campaign):
    for clock in (Clock("c", "Doom comes to town", 6, 1), Clock("c", "Doom comes to town", 6, 4, True)):
        before = app.workspace.campaign(campaign)
        app.workspace.apply(Change("", patches_between(before, replace(before, clocks=(clock,)))))
    dialog = HistoryDialog(app.context, app.window, CAMPAIGN, campaign)
    dialog.show()
    settle()
    restored, withheld = all_text(dialog.details).lower().split("not restored")
    assert "now\ndoom comes to town · 4/6" in restored
    assert "after restoring\ndoom comes to town · 1/6 · secret" in withheld
    dialog.reject()
