import pytest
from msgspec.structs import replace

from core.model.changes import Change, patches_between
from core.model.kinds import CHARACTER
from core.play.recovery import history
from core.play.rolls import plain_dice
from core.play.roster import editing, roster
from core.rules import formula_parser
from core.storage import backups
from core.storage.errors import Unreadable
from core.storage.library import LogScope
from tests.core.storage.support import DAY, START, spoil, sql, type_in
from tests.helpers import add, edit, reopened, sheet_of


def held(workspace, character_id, name="player"):
    return [
        getattr(one.snapshot.document, name) for one in history.versions(workspace, CHARACTER, character_id)
    ]


@pytest.fixture
def kid(workspace):
    return roster.create_character(workspace, "loop", "Maja")


def test_each_version_says_when_and_what_changed(workspace, clock, kid):
    clock.now += 60
    roster.rename(workspace, CHARACTER, kid, "Maja Lind")
    workspace.undo()
    with reopened(workspace) as again:
        told = [
            (one.at, str(one.cause), str(one.summary())) for one in history.versions(again, CHARACTER, kid)
        ]
    assert told == [
        (START + 60, "Undo", "Name: Maja Lind → Maja"),
        (START + 60, "Edit", "Name: Maja → Maja Lind"),
        (START, "Created", ""),
    ]


def test_a_burst_of_typing_is_one_entry_until_a_pause_or_another_field(workspace, clock, kid):
    for words in ("S", "Sa", "Sam"):
        clock.now += 1
        type_in(workspace, kid, "player", words)
    clock.now += 300
    type_in(workspace, kid, "player", "Samir")
    type_in(workspace, kid, "gm_notes", "late")
    assert held(workspace, kid) == ["Samir", "Samir", "Sam", ""]


def test_an_hour_of_typing_leaves_points_to_go_back_to(workspace, clock, kid):
    for minute in range(1, 61):
        clock.now += 60
        type_in(workspace, kid, "gm_notes", "x" * minute)
    # The latest 50, the last of the first ten minutes, and the first.
    assert [len(notes) for notes in held(workspace, kid, "gm_notes")] == [*range(60, 10, -1), 9, 0]


def test_a_paragraph_wiped_in_the_middle_of_a_burst_is_kept(workspace, kid):
    paragraph = "The robot hid in the barn. " * 5
    type_in(workspace, kid, "gm_notes", paragraph)
    type_in(workspace, kid, "gm_notes", "a")
    assert held(workspace, kid, "gm_notes") == ["a", paragraph, ""]


def test_a_long_text_is_summed_up_by_what_was_written_and_erased(workspace, clock, kid):
    for hideout in ("barn", "lake"):
        clock.now += 300
        type_in(
            workspace, kid, "gm_notes", f"Since the night of the storm, the robot hides in the {hideout}."
        )
    assert (
        str(history.versions(workspace, CHARACTER, kid)[0].summary())
        == "Notes for the GM: +\u00a0lake, −\u00a0barn"
    )


def test_moving_is_neither_a_version_nor_an_update(workspace, clock, kid):
    clock.now += 60
    roster.move_character(workspace, kid, roster.create_campaign(workspace, "loop", "Lake"))
    assert (len(held(workspace, kid)), workspace.updated(CHARACTER, kid)) == (1, START)
    type_in(workspace, kid, "player", "Sam")
    assert (workspace.updated(CHARACTER, kid), workspace.updated(CHARACTER, "nobody")) == (START + 60, 0)


def test_restoring_is_undoable_and_leaves_the_campaign_as_it_is(workspace, kid):
    editing.set_picture(workspace, CHARACTER, kid, b"first")
    wanted = history.versions(workspace, CHARACTER, kid)[0]
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    roster.move_character(workspace, kid, campaign)
    edit(workspace, kid, ("xp",), 4)
    editing.set_picture(workspace, CHARACTER, kid, b"second")
    plain_dice.throw(workspace, formula_parser.parse("d6"), actor_id=kid)
    before = workspace.character(kid), workspace.campaign(campaign), workspace.log(LogScope(campaign))
    assert [change.patch.path for change in history.preview(workspace, wanted)] == [
        ("portrait",),
        ("sheet", "xp"),
    ]

    history.restore(workspace, wanted)
    restored = workspace.character(kid)
    assert (restored.sheet.xp, restored.campaign, workspace.picture(restored.portrait)) == (
        0,
        campaign,
        b"first",
    )
    assert (workspace.campaign(campaign), workspace.log(LogScope(campaign))) == before[1:]
    assert history.is_current(workspace, wanted)
    workspace.undo()
    assert workspace.character(kid) == before[0]


def play_for_years(workspace, clock, kid, years):
    for week in range(52 * years):
        clock.now += 7 * DAY
        for turn in range(4):
            clock.now += 900
            type_in(workspace, kid, "gm_notes", "x" * (4 * week + turn + 1))


def test_history_thins_with_age_but_keeps_what_was_replaced(workspace, other, clock, kid):
    def later():
        clock.now += 200

    type_in(workspace, kid, "player", "before the import")
    later()
    character = workspace.character(kid)
    workspace.apply(Change("", patches_between(character, replace(character, player="file")), cause="import"))
    type_in(workspace, kid, "player", "before the restore")
    later()
    history.restore(workspace, history.versions(workspace, CHARACTER, kid)[-1])
    type_in(other, kid, "player", "overruled")
    type_in(workspace, kid, "player", "winner")
    play_for_years(workspace, clock, kid, 3)

    assert held(workspace, kid)[-5:] == ["overruled", "before the restore", "file", "before the import", ""]
    notes = held(workspace, kid, "gm_notes")
    assert list(map(len, notes[:48])) == list(range(624, 576, -1))
    # Of 624: the latest 50, the weeks of one year, and the months of two more.
    assert 110 < len(notes) < 130


def test_a_stored_state_that_no_version_holds_is_kept_when_replaced(workspace, kid):
    path = workspace.library.path
    sql(path, """UPDATE characters SET body = replace(body, '"player":""', '"player":"by hand"')""")
    workspace.reload()
    character = workspace.character(kid)
    workspace.apply(Change("", patches_between(character, replace(character, player="file")), cause="import"))
    found = history.versions(workspace, CHARACTER, kid)
    assert [(one.snapshot.document.player, one.snapshot.pinned) for one in found] == [
        ("file", False),
        ("by hand", True),
        ("", False),
    ]


def test_history_brings_back_an_unreadable_character_and_keeps_its_bytes(workspace, kid):
    edit(workspace, kid, ("xp",), 3)
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    roster.move_character(workspace, kid, campaign)
    spoil(workspace, kid)
    with pytest.raises(Unreadable, match="Maja"):
        workspace.character(kid)
    history.restore(workspace, history.versions(workspace, CHARACTER, kid)[0])
    with reopened(workspace) as again:
        assert (sheet_of(again, kid).xp, again.character(kid).campaign) == (3, campaign)
    assert [header.id for header in workspace.members(campaign)] == [kid]
    assert sql(workspace.library.path, "SELECT cause FROM history WHERE pinned") == [("found",)]


def test_a_backup_brings_it_back_when_its_history_is_spoilt_too(workspace, folder):
    kid = add(workspace, "loop", "Maja", player="Sam")
    editing.set_picture(workspace, CHARACTER, kid, b"face")
    backups.take(folder)
    sql(workspace.library.path, "UPDATE history SET body = x'00'")
    sql(workspace.library.path, "DELETE FROM pictures")
    spoil(workspace, kid)
    [version] = history.versions(workspace, CHARACTER, kid)
    assert str(version.cause) == "From a backup"
    history.restore(workspace, version)
    assert workspace.character(kid).player == "Sam"
    assert workspace.picture(workspace.character(kid).portrait) == b"face"
