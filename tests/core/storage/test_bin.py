import pytest

from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.recovery import bin
from core.play.rolls import plain_dice
from core.play.roster import editing, roster
from core.rules import formula_parser
from core.storage.errors import Unavailable, Unreadable
from core.storage.library import LogScope
from tests.core.storage.support import dump, locked, spoil, sql
from tests.helpers import add, reopened


@pytest.fixture
def lake(workspace):
    return roster.create_campaign(workspace, "loop", "Lake")


@pytest.fixture
def kids(workspace, lake):
    return [add(workspace, "loop", name, campaign=lake) for name in ("Ada", "Bo", "Cleo")]


def names(headers):
    return [header.name for header in headers]


def binned(workspace):
    return {item.header.name: item for item in bin.contents(workspace)}


def throw(workspace, character_id):
    return plain_dice.throw(workspace, formula_parser.parse("d6"), actor_id=character_id)


def empty(workspace):
    bin.empty(workspace, bin.contents(workspace))


def test_a_campaign_comes_back_with_those_deleted_at_the_same_moment(workspace, lake, kids):
    roster.delete(workspace, CHARACTER, kids[0])
    roster.delete_campaign(workspace, lake, with_characters=True)
    with reopened(workspace) as again:
        assert list(binned(again)) == ["Lake", "Bo", "Cleo", "Ada"]
    bin.restore(workspace, binned(workspace)["Lake"])
    assert (names(workspace.members(lake)), list(binned(workspace))) == (["Bo", "Cleo"], ["Ada"])
    bin.restore(workspace, binned(workspace)["Ada"])
    assert names(workspace.members(lake)) == ["Ada", "Bo", "Cleo"]
    workspace.undo()
    assert list(binned(workspace)) == ["Ada"]


def test_a_character_whose_campaign_is_in_the_bin_comes_back_with_none(workspace, lake, kids):
    roster.delete_campaign(workspace, lake, with_characters=True)
    bin.restore(workspace, binned(workspace)["Bo"])
    assert (workspace.character(kids[1]).campaign, names(workspace.members(None))) == (None, ["Bo"])


def test_emptying_leaves_no_trace_of_what_was_in_the_bin(workspace, lake, kids):
    loner = add(workspace, "loop", "Dag")
    for one in (*kids, loner):
        editing.set_picture(workspace, CHARACTER, one, one.encode())
        throw(workspace, one)
    roster.delete_campaign(workspace, lake, with_characters=True)
    roster.delete(workspace, CHARACTER, loner)
    empty(workspace)
    for table in ("characters", "campaigns", "entries", "history", "pictures"):
        assert sql(workspace.library.path, f"SELECT * FROM {table}") == [], table
    assert workspace.undo() == ""


def test_emptying_spares_the_others_and_a_living_campaigns_log(workspace, lake, kids):
    entry = throw(workspace, kids[0])
    roster.rename(workspace, CHARACTER, kids[1], "Bosse")
    roster.delete(workspace, CHARACTER, kids[0])
    empty(workspace)
    assert [one.id for one in workspace.log(LogScope(lake))] == [entry]
    assert str(workspace.undo()) == "Rename Bo"
    assert names(workspace.members(lake)) == ["Bo", "Cleo"]


def test_portraits_that_a_sheet_history_undo_or_redo_need_stay(workspace, kids):
    ada, bo, cleo = kids
    for image in (b"history", b"shared"):
        editing.set_picture(workspace, CHARACTER, ada, image)
    for image in (b"spare", b"shared"):
        editing.set_picture(workspace, CHARACTER, cleo, image)
    roster.delete(workspace, CHARACTER, cleo)
    workspace.stack.clear()
    for image in (b"undo", b"sheet", b"redo"):
        editing.set_picture(workspace, CHARACTER, bo, image)
    workspace.undo()
    sql(workspace.library.path, "DELETE FROM history WHERE document = ?", bo)
    empty(workspace)
    left = {image for (image,) in sql(workspace.library.path, "SELECT image FROM pictures")}
    assert left == {b"history", b"shared", b"undo", b"sheet", b"redo"}


def test_only_what_was_shown_and_is_still_in_the_bin_is_erased(workspace, other, kids):
    roster.delete(workspace, CHARACTER, kids[0])
    shown = bin.contents(workspace)
    bin.restore(other, binned(other)["Ada"])
    roster.delete(other, CHARACTER, kids[1])
    bin.empty(workspace, shown)
    assert (names(workspace.search()), list(binned(workspace))) == (["Ada", "Cleo"], ["Bo"])


def test_a_locked_library_refuses_to_empty_its_bin(workspace, kids):
    roster.delete(workspace, CHARACTER, kids[0])
    before, shown = dump(workspace.library.path), bin.contents(workspace)
    with locked(workspace.library.path), pytest.raises(Unavailable, match="locked"):
        bin.empty(workspace, shown)
    assert dump(workspace.library.path) == before
    assert str(workspace.undo()) == "Delete Ada"


@pytest.mark.parametrize("with_characters", [True, False])
def test_an_unreadable_character_stays_in_the_roster_untouched(workspace, lake, kids, with_characters):
    editing.set_picture(workspace, CHARACTER, kids[1], b"face")
    sql(workspace.library.path, "DELETE FROM history")
    body = spoil(workspace, kids[1])
    assert names(workspace.members(None)) == []
    copy = roster.duplicate(workspace, CAMPAIGN, lake)
    assert (names(workspace.members(copy)), names(workspace.members(lake))) == (
        ["Ada", "Cleo"],
        ["Ada", "Bo", "Cleo"],
    )

    roster.delete_campaign(workspace, lake, with_characters)
    assert "Bo" in names(workspace.members(None))
    workspace.undo()
    assert names(workspace.members(None)) == []
    workspace.redo()
    empty(workspace)
    with reopened(workspace) as again:
        assert "Bo" in names(again.members(None))
        assert [header.owner for header in again.search("bo")] == [None]
        with pytest.raises(Unreadable, match="“Bo” cannot be read"):
            again.character(kids[1])
    assert sql(workspace.library.path, "SELECT body FROM characters WHERE id = ?", kids[1]) == [(body,)]
    assert sql(workspace.library.path, "SELECT image FROM pictures") == [(b"face",)]


def test_the_characters_of_an_unreadable_campaign_still_roll(workspace, lake, kids):
    spoil(workspace, lake, "campaigns")
    entry = throw(workspace, kids[0])
    assert [one.id for one in workspace.log(LogScope(character=kids[0]))] == [entry]
