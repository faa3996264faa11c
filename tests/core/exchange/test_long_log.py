"""A log that is imported in bulk ends as one that is imported entry by entry."""

from contextlib import closing

import pytest

from core.exchange.cartable.reader import read_file
from core.exchange.importing import as_copy, import_file, store, together
from core.exchange.merge.comparing import compare
from core.games import BUILT_IN
from core.model.changes import Change, patches_of
from core.play.rolls import corrections
from core.storage import search_words, transactions
from core.storage.library import Library, LogScope
from core.workspace import Workspace, undo
from core.workspace.undo import is_long
from tests.core.storage.support import Cancelled, dump, sql
from tests.helpers import ROOT

FILES = ROOT / "tests" / "fixtures" / "format-1" / "files"


@pytest.fixture
def counting_as_long(monkeypatch):
    def start():
        monkeypatch.setattr(undo, "LONG", 2)
        monkeypatch.setattr(transactions, "_BATCH", 2)

    return start


def stored(workspace):
    queries = ("* FROM entries", "id, words FROM searched, entry_words WHERE number = entry_words.rowid")
    return [sorted(sql(workspace.library.path, f"SELECT {query}")) for query in queries]


@pytest.mark.parametrize("game", ["loop", "brigades", "impact"])
def test_it_is_imported_undone_and_redone_whole(workspace, tmp_path, counting_as_long, game):
    path = FILES / f"{game}-campaign.cartable"
    with closing(Library(tmp_path / "patched")) as library:
        contents = read_file(BUILT_IN, path)
        Workspace(library).apply(
            Change("", patches_of((None, one) for one in (*contents.documents, *contents.log)))
        )
        expected = stored(Workspace(library))
    counting_as_long()
    imported = import_file(workspace, path)
    assert imported.change.added == contents.log
    assert is_long(workspace.stack.done[-1])
    assert stored(workspace) == expected
    assert import_file(workspace, path).outcome == "identical"
    workspace.undo()
    assert (stored(workspace), workspace.campaigns()) == ([[], []], [])
    workspace.redo()
    assert stored(workspace) == expected
    store(workspace, as_copy(workspace, compare(workspace, read_file(BUILT_IN, path))))
    assert len(stored(workspace)[0]) == 2 * len(expected[0])


@pytest.mark.parametrize("game", ["loop", "brigades", "impact"])
def test_rolls_are_indexed_from_the_reading_that_checked_them(workspace, monkeypatch, game):
    def words():
        return [(entry_id, set(text.split())) for entry_id, text in stored(workspace)[1]]

    monkeypatch.setattr(search_words, "_roll_words", {})
    with monkeypatch.context() as patched:
        patched.setattr(search_words, "keep_roll_words", lambda *_: pytest.fail("A roll was read again"))
        import_file(workspace, FILES / f"{game}-campaign.cartable")
    imported = words()
    assert search_words._roll_words
    # With room for one roll, the index reads them itself.
    search_words._roll_words.clear()
    monkeypatch.setattr(search_words, "_MOST_ROLLS_KEPT", 1)
    workspace.undo()
    workspace.redo()
    assert words() == imported
    assert len(search_words._roll_words) == 1


def test_a_cancel_at_any_step_changes_nothing(workspace, counting_as_long):
    counting_as_long()
    import_file(workspace, FILES / "loop-campaign.cartable")
    for act in (workspace.undo, workspace.redo):
        before, steps = dump(workspace.library.path), list(workspace.stack.done)
        for last in range(100):
            calls = iter(range(last))

            def progress(done, total, calls=calls):
                if next(calls, None) is None:
                    raise Cancelled

            try:
                act(progress)
                break
            except Cancelled:
                assert (dump(workspace.library.path), workspace.stack.done) == (before, steps)
        assert last > 2
        assert workspace.stack.done != steps


def test_one_step_can_add_a_log_and_change_an_entry_of_it(workspace, counting_as_long):
    counting_as_long()
    path = FILES / "loop-campaign.cartable"
    first = import_file(workspace, path)
    corrections.annotate(workspace, workspace.log(LogScope(first.id))[0].id, "Mémorable")
    note, expected = workspace.stack.done[-1], stored(workspace)
    workspace.stack.done[:] = [together([first, type(first)(first.kind, first.id, "", "updated", note, ())])]
    workspace.undo()
    assert stored(workspace) == [[], []]
    workspace.redo()
    assert stored(workspace) == expected
