"""What one side of a shared folder removes, while the other edits it or is restored."""

import shutil
from contextlib import ExitStack

import pytest

from core.exchange.shared_folder import receiving
from core.model.kinds import PAGE
from core.model.own_values import OwnValue
from core.play.notebook import page_editing
from core.storage import library_file
from tests.core.exchange.support import change, change_sheet
from tests.core.exchange.table_support import write_page
from tests.core.exchange.test_shared_folder import NOTES, Table


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    with ExitStack() as stack:
        yield Table(tmp_path, stack)


@pytest.mark.parametrize(("remover", "decider"), [("gm", "gm"), ("home", "home"), ("home", "gm")])
@pytest.mark.parametrize("agrees", [True, False])
def test_an_edit_that_crossed_its_removal_waits_on_both_sides(table, remover, decider, agrees):
    page, sides = write_page(table.home, table.malik, "Mardi", shared=True), (table.gm, table.home)
    table.settle()
    remover, decider = getattr(table, remover), getattr(table, decider)
    (editor,) = set(sides) - {remover}
    page_editing.delete_page(remover, page)
    change(editor, page, PAGE, text="Il pleut")
    table.cross(), table.settle()
    assert [table.link(one).waiting for one in sides] == [1, 1]
    assert (remover.pages(table.malik), len(editor.pages(table.malik))) == ([], 1)
    asked = receiving.conflicts_of(decider, table.link(decider))
    receiving.decide(decider, asked, [one for one in asked.comparison.lines if one.ticked or agrees])
    table.settle()
    left = ["Il pleut"] * (agrees == (decider is remover))
    for one in sides:
        assert (table.link(one).waiting, [page.text for page in one.pages(table.malik)]) == (0, left)


@pytest.mark.parametrize(("restored", "other"), [("gm", "home"), ("home", "gm")])
def test_a_backup_of_unsent_words_does_not_bring_them_back(table, tmp_path, restored, other):
    restored, other = getattr(table, restored), getattr(table, other)
    change_sheet(restored, table.malik, notes=f"{NOTES}\nA slip.")
    backup = shutil.copy(restored.library.path, tmp_path / "backup.db")
    table.settle()
    change_sheet(other, table.malik, notes=NOTES)
    table.settle()
    folder = restored.library.folder
    restored.library.close()
    library_file.restore(folder, library_file.stage(folder, backup))
    restored.start_over()
    table.cross(), table.settle()
    assert [one.character(table.malik).sheet.notes for one in (restored, other)] == [NOTES] * 2


def test_an_added_value_with_only_its_name_is_not_sent_back_as_removed(table):
    own = {"harm": OwnValue(name="Harm")}
    change_sheet(table.home, table.malik, own=own)
    table.settle()
    assert table.gm.character(table.malik).sheet.own == own
