"""The merge dialog asks whether a change made alike on both sides happened once or twice."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit

from core.games.loop.sheet import Item, Kid
from core.model.kinds import CHARACTER
from gui.files.importing import import_files
from gui.files.merge import MergeDialog
from gui.widgets.editing.inputs import commit_typing
from tests.core.exchange.support import change_sheet, encoded, kid_file, library_in, packed, send
from tests.core.exchange.test_merging import accept
from tests.gui.driver import settle, type_in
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


def test_typing_goes_on_in_a_row_whose_id_goes_with_its_name(app):
    kid = accept(app.workspace, encoded(kid_file({"items": [{"name": "Lampe"}]}))).id
    derived = sheet_of(app.workspace, kid).items[0].id
    form = app.select(CHARACTER, kid).form
    app.activate()
    line = next(one for one in form.editor(("items",)).findChildren(QLineEdit) if one.text() == "Lampe")
    line.setFocus()
    ids = []
    for name in ("Qz", "Qzw"):
        type_in(line, name)
        commit_typing()
        settle()
        (row,) = sheet_of(app.workspace, kid).items
        assert (app.window.focusWidget(), row.name) == (line, name)
        ids.append(row.id)
    assert derived != ids[0] == ids[1]


def test_a_row_that_was_typed_over_is_listed_to_check(desk, workspace, tmp_path):  # noqa: F811
    kid = add(workspace, "loop", "Zoé", Kid(items=(Item("Lampe de poche"),)))
    (lamp,) = sheet_of(workspace, kid).items
    with library_in(tmp_path / "home") as home:
        accept(home, packed(workspace, kid))
        change_sheet(home, kid, items=(replace(lamp, name="Couteau de poche"),))
        path = send(home, kid, tmp_path / "zoe.cartable")
    change_sheet(workspace, kid, items=(replace(lamp, bonus=3),))

    def answer(dialog):
        assert "To check" in desk.words(dialog)
        desk.press(dialog, "Untick all")
        desk.press(dialog, "Take nothing")

    desk.run(import_files, [path], answers=[(MergeDialog, answer)])
    assert sheet_of(workspace, kid).items == (Item("Lampe de poche", 3),)
