"""The merge dialog asks whether a change made alike on both sides happened once or twice."""

import pytest

from core.games.loop.sheet import Kid
from gui.files.importing import import_files
from gui.files.merge import MergeDialog
from tests.core.exchange.support import change_sheet, library_in, packed, send
from tests.core.exchange.test_merging import accept
from tests.gui.test_files import desk  # noqa: F401
from tests.helpers import add, sheet_of


@pytest.mark.parametrize(("twice", "xp"), [(False, 6), (True, 7)])
def test_xp_counts_twice_only_if_that_very_line_is_ticked(desk, workspace, tmp_path, twice, xp):  # noqa: F811
    kid = add(workspace, "loop", "Zoé", Kid(xp=5))
    with library_in(tmp_path / "home") as home:
        accept(home, packed(workspace, kid))
        change_sheet(home, kid, xp=6, song="Tombé du ciel")
        path = send(home, kid, tmp_path / "zoe.cartable")
    change_sheet(workspace, kid, xp=6)

    def answer(dialog):
        assert "Once, or twice?" in desk.words(dialog)
        desk.press(dialog, "Tick all")
        if twice:
            next(check for line, check in dialog.checks.items() if line.status == "twice").click()
        desk.press(dialog, "Take 2 changes" if twice else "Take 1 change")

    desk.run(import_files, [path], answers=[(MergeDialog, answer)])
    assert (sheet_of(workspace, kid).xp, sheet_of(workspace, kid).song) == (xp, "Tombé du ciel")
