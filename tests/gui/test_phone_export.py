"""The page for a phone, from the window."""

from gui.files import for_players
from tests.core.exchange.test_for_players import evening
from tests.gui.test_files import desk  # noqa: F401
from tests.helpers import add


def test_the_export_for_the_players_offers_it(desk, workspace):  # noqa: F811
    campaign, ids, _ = evening(workspace)

    def choose(dialog):
        dialog.reader.activated.emit([one.id for one in dialog.reader.options].index(ids[0]))
        dialog.kind.activated.emit([str(one.label) for one in dialog.kind.options].index("Page for a phone"))
        desk.press(dialog, "Export…")

    desk.run(for_players.export, campaign, answers=[(for_players.PlayersDialog, choose), desk.choosing()])
    (name,) = desk.files
    assert name.endswith(".html")
    assert f"<h1>{workspace.character(ids[0]).name}</h1>" in (desk.folder / name).read_text("utf-8")


def test_a_character_with_no_campaign_has_one(desk, workspace):  # noqa: F811
    desk.run(for_players.export_as, "", add(workspace, "impact", "Kim"), ".html", answers=[desk.choosing()])
    assert "<h1>Kim</h1>" in (desk.folder / "Kim.html").read_text("utf-8")
