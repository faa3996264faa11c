"""Files for the players, and pages' pictures, through the window's dialogs."""

from core.exchange.cartable.pictures import encode_picture, picture_size
from core.exchange.cartable.reader import read_file
from core.exchange.importing import import_file
from core.games import BUILT_IN
from gui.files import exporting, for_players
from gui.files.importing import import_files
from gui.files.merge import MergeDialog
from gui.files.report import ReportDialog
from tests.core.exchange.support import change_sheet, kid_file, library_in, png, send
from tests.core.exchange.table_support import write_page
from tests.core.exchange.test_for_players import evening, everything
from tests.gui.test_files import desk  # noqa: F401


def test_a_players_file_goes_out_and_only_the_sheet_comes_back(desk, workspace, tmp_path):  # noqa: F811
    campaign, ids, _ = evening(workspace)

    def choose(dialog):
        assert "Gardien" not in str([one.label for one in dialog.reader.options])
        dialog.reader.activated.emit([one.id for one in dialog.reader.options].index(ids[0]))
        assert "but not your notes" in desk.words(dialog)
        desk.press(dialog, "Export…")

    desk.run(for_players.export, campaign, answers=[(for_players.PlayersDialog, choose), desk.choosing()])
    (name,) = desk.files
    with library_in(tmp_path / "player") as player:
        import_file(player, desk.folder / name)
        change_sheet(player, ids[0], xp=9)
        write_page(player, campaign, "Une idée")
        path = send(player, campaign, tmp_path / "back.cartable")
    before = everything(workspace, campaign, ids)
    answers = [
        desk.pressing("Take 1 change", MergeDialog, "only the sheet and the diary"),
        desk.pressing("Close", ReportDialog, "left as they are"),
    ]
    desk.run(import_files, [path], answers=answers)
    assert workspace.character(ids[0]).sheet.xp == 9
    change_sheet(workspace, ids[0], xp=next(one for one in before[0][1] if one.id == ids[0]).sheet.xp)
    assert everything(workspace, campaign, ids) == before


def test_each_players_file_has_their_own_sheet_alone(desk, workspace):  # noqa: F811
    campaign, ids, tower = evening(workspace)
    desk.run(exporting.export_players, campaign, answers=[desk.choosing()])
    files = [read_file(BUILT_IN, desk.folder / name) for name in desk.files]
    assert sorted([one.id for one in file.characters] for file in files) == sorted([one] for one in ids[:-1])
    assert {page.id for file in files for page in file.pages_of(file.campaign)} == {tower}


def test_a_pages_picture_is_reduced_less_than_a_portrait(desk, workspace):  # noqa: F811
    black, white = (encode_picture(png(5120, 20, shade)) for shade in (0, 255))
    path = desk.file(
        "a.cartable", kid_file(version=2, portrait=black, pages=[{"title": "a", "picture": white}])
    )
    desk.run(import_files, [path], answers=[desk.pressing("Close", ReportDialog, "2560 pixels")])
    digests = workspace.character("ab" * 16).portrait, workspace.pages("ab" * 16)[0].picture
    assert [picture_size(workspace.picture(one)) for one in digests] == [(512, 2), (2560, 10)]
