"""Importing what is already there."""

import base64
import itertools
import json
import re
from functools import partial

import pytest

from core.exchange.cartable.reader import read_bytes
from core.exchange.importing import as_copy, import_file, merged, store
from core.games import BUILT_IN
from core.games.loop.sheet import Kid, Skills
from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.rolls import corrections, plain_dice
from core.play.roster import editing, roster
from core.play.words.log_text import lines_of
from core.rules import formula_parser
from core.storage.library import LogScope
from tests.core.exchange.support import (
    change,
    change_sheet,
    compared,
    contents,
    encoded,
    kid_file,
    library_in,
    packed,
    played,
    png,
    send,
    ticks,
)  # fmt: skip
from tests.core.storage.support import sql
from tests.helpers import add, sheet_of


@pytest.fixture
def pair(tmp_path):
    """A GM and a player, on one clock, who both have the same Kid with 5 XP."""
    clock = itertools.count(1_800_000_000, 60).__next__
    with library_in(tmp_path / "gm", clock=clock) as gm, library_in(tmp_path / "home", clock=clock) as home:
        campaign = roster.create_campaign(gm, "loop", "Été")
        kid = add(gm, "loop", "Zoé", Kid(xp=5), campaign, gm_notes="Secret", absent=True)
        accept(home, packed(gm, kid))
        yield gm, home, kid


def accept(workspace, content):
    comparison = compared(workspace, content)
    imported = merged(workspace, comparison, [line for line in comparison.lines if line.ticked])
    store(workspace, imported)
    return imported


def written(tmp_path, data):
    path = tmp_path / "file.txt"
    path.write_bytes(data if isinstance(data, bytes) else encoded(data))
    return path


def test_spending_xp_at_home_does_not_wipe_the_gms_conditions(pair):
    gm, home, kid = pair
    change_sheet(home, kid, xp=0, skills=Skills(sneak=1))
    change_sheet(gm, kid, conditions=("scared",), notes="A vu le robot")
    before = gm.character(kid)
    comparison = compared(gm, packed(home, kid))
    assert ticks(comparison) == {"Sneak": True, "XP": True, "Conditions": False, "Notes": False}
    accept(gm, packed(home, kid))
    after = gm.character(kid)
    assert after.sheet == Kid(xp=0, skills=Skills(sneak=1), conditions=("scared",), notes="A vu le robot")
    assert (after.campaign, after.gm_notes, after.absent) == (before.campaign, "Secret", True)

    # The player writes again before getting the sheet back.
    change_sheet(home, kid, song="Tombé du ciel")
    assert ticks(compared(gm, packed(home, kid))) == {
        "Favourite song": True,
        "Conditions": False,
        "Notes": False,
    }
    gm.undo()
    assert gm.character(kid) == before


def test_the_sheet_that_comes_back_after_the_game_brings_its_conditions(pair):
    gm, home, kid = pair
    change_sheet(gm, kid, conditions=("injured",), luck=1)
    change_sheet(home, kid, notes="Idées")
    assert ticks(compared(home, packed(gm, kid))) == {"Conditions": True, "Luck": True, "Notes": False}


def test_what_changed_on_both_sides_is_left_to_the_user(pair):
    gm, home, kid = pair
    change_sheet(gm, kid, xp=8)
    change_sheet(home, kid, xp=0)
    (line,) = compared(gm, packed(home, kid)).lines
    assert (line.ticked, str(line.remark)) == (False, "changed on both sides, from 5")
    assert (str(line.difference.ours), str(line.difference.theirs)) == ("8", "0")


def test_healing_back_to_an_earlier_state_is_still_a_change(pair):
    gm, home, kid = pair
    change_sheet(gm, kid, conditions=("upset",))
    accept(home, packed(gm, kid))
    change_sheet(gm, kid, conditions=())
    comparison = compared(home, packed(gm, kid))
    assert (comparison.older, ticks(comparison)) == (False, {"Conditions": True})


def test_an_older_file_is_called_so_and_nothing_is_ticked(pair):
    gm, _, kid = pair
    old = packed(gm, kid)
    change_sheet(gm, kid, xp=7)
    comparison = compared(gm, old)
    assert (comparison.older, ticks(comparison)) == (True, {"XP": False})
    assert accept(gm, old).outcome == "kept"


def test_a_late_import_does_not_make_a_newer_file_look_older(pair):
    gm, home, kid = pair
    change_sheet(gm, kid, xp=6)
    first = packed(gm, kid)
    change_sheet(gm, kid, xp=7)
    accept(home, first)
    assert not compared(home, packed(gm, kid)).older


def test_with_no_shared_version_what_changes_in_play_is_unticked(workspace):
    kid = add(workspace, "loop", "Éloïse Cœur", read_bytes(BUILT_IN, encoded(kid_file())).main.sheet)
    comparison = compared(workspace, encoded(kid_file({"xp": 3, "conditions": [], "luck": 4}, id=kid)))
    assert ticks(comparison) == {"Conditions": False, "Luck": False, "XP": True}
    assert [str(line.difference.theirs) for line in comparison.lines] == ["", "4", "3"]
    assert compared(workspace, encoded(kid_file({"xp": 3}, id=kid, updated=1000))).older


def test_a_mixed_sheet_spends_no_more_luck_than_its_age_allows(workspace):
    change_sheet(workspace, accept(workspace, encoded(kid_file({"luck": 0}))).id, luck=4)
    imported = accept(workspace, encoded(kid_file({"age": 14, "luck": 0})))
    kid = sheet_of(workspace, imported.id)
    assert (kid.age, kid.luck, BUILT_IN["loop"].variant.luck_left(kid)) == (14, 4, 1)


def test_a_mixed_sheet_is_settled(workspace):
    def brigadiste(most):
        return encoded(kid_file() | {"game": "brigades", "sheet": {"forme": 1, "max_forme": most}})

    change_sheet(workspace, accept(workspace, brigadiste(6)).id, forme=5)
    imported = accept(workspace, brigadiste(3))
    sheet = sheet_of(workspace, imported.id)
    assert (sheet.forme, sheet.max_forme) == (3, 3)
    assert [str(note).split(" — ")[1] for note in imported.notes] == ["Adjusted to the rules. Forme: 5 → 3"]


def test_an_identical_file_changes_nothing(pair):
    gm, home, kid = pair
    before = gm.library.path.read_bytes()
    assert accept(gm, packed(home, kid)).outcome == "identical"
    assert gm.library.path.read_bytes() == before


def test_replacing_takes_the_file_and_the_history_keeps_the_rest(pair, tmp_path):
    gm, home, kid = pair
    editing.set_picture(home, CHARACTER, kid, png())
    change_sheet(gm, kid, conditions=("scared",))
    assert import_file(gm, send(home, kid, tmp_path / "zoe.cartable"), merge=False).outcome == "updated"
    assert (sheet_of(gm, kid), gm.picture(gm.character(kid).portrait)) == (Kid(xp=5), png())
    now, replaced, *_ = gm.library.history(CHARACTER, kid)
    assert (now.cause, replaced.document.sheet.conditions) == ("import", ("scared",))


@pytest.mark.parametrize(("more", "lines"), [({}, {}), ({"portrait": ""}, {"Portrait": True})])
def test_only_a_file_that_says_so_removes_a_portrait(workspace, more, lines):
    accept(workspace, encoded(kid_file(portrait=base64.b64encode(png()).decode())))
    assert ticks(compared(workspace, encoded(kid_file(**more)))) == lines


def test_keeping_both(pair):
    gm, home, kid = pair
    change_sheet(home, kid, xp=0)
    before = gm.character(kid)
    imported = as_copy(gm, compared(gm, packed(home, kid)))
    gm.apply(imported.change)
    copy = gm.character(imported.id)
    assert re.fullmatch("[0-9a-f]{32}", copy.id)
    assert (copy.name, copy.sheet.xp, copy.campaign) == ("Zoé (imported)", 0, before.campaign)
    assert gm.character(kid) == before


@pytest.mark.parametrize("with_campaign", [False, True])
def test_a_character_in_the_bin_comes_back(pair, with_campaign):
    gm, home, kid = pair
    campaign = gm.character(kid).campaign
    if with_campaign:
        roster.delete_campaign(gm, campaign, with_characters=True)
    else:
        roster.delete(gm, CHARACTER, kid)
    assert accept(gm, packed(home, kid)).outcome == "restored"
    assert [header.id for header in gm.members(None if with_campaign else campaign)] == [kid]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("0f8fad5b-d9cb-469f-a165-70867728950e", "0F8FAD5BD9CB469FA16570867728950E"),
        ("Kid-1", "kid-1"),
    ],
)
def test_an_id_in_another_spelling_is_the_same_character(workspace, tmp_path, first, second):
    import_file(workspace, written(tmp_path, kid_file(id=first)))
    assert import_file(workspace, written(tmp_path, kid_file({"xp": 2}, id=second))).outcome == "updated"
    assert [header.id for header in workspace.search()] == [first]


def test_a_file_with_no_id_comes_in_once_and_never_replaces_a_namesake_unasked(workspace, tmp_path):
    path = written(tmp_path, kid_file(id=None))
    assert [import_file(workspace, path).outcome for _ in range(2)] == ["added", "identical"]
    other = encoded(kid_file({"xp": 2}, id=None))
    assert ticks(compared(workspace, other, by_name=True)) == {"XP": True}
    assert import_file(workspace, written(tmp_path, other)).outcome == "added"


def test_an_id_that_another_game_uses_replaces_nothing(workspace, tmp_path):
    other = add(workspace, "impact", "Ysé")
    path = written(tmp_path, kid_file(id=other))
    imported = import_file(workspace, path)
    assert (imported.outcome, workspace.character(other).game) == ("added", "impact")
    assert "another id" in str(imported.notes[0])
    assert import_file(workspace, path).outcome == "identical"


def test_an_unreadable_character_is_left_untouched(workspace, tmp_path):
    path = written(tmp_path, kid_file())
    import_file(workspace, path)
    sql(workspace.library.path, "UPDATE characters SET body = '{'")
    workspace.reload()
    assert import_file(workspace, path).id != "ab" * 16
    assert sql(workspace.library.path, f"SELECT body FROM characters WHERE id = '{'ab' * 16}'") == [("{",)]


@pytest.mark.parametrize("game", BUILT_IN.ids)
def test_a_campaign_played_elsewhere_is_caught_up(game, workspace, tmp_path):
    campaign, ids = played(workspace, game, rolls=3)
    path = send(workspace, campaign, tmp_path / "all.cartable")
    with library_in(tmp_path / "laptop") as laptop:
        import_file(laptop, path)
        corrections.annotate(laptop, laptop.log(LogScope(campaign))[0].id, "Mémorable")
        plain_dice.throw(laptop, formula_parser.parse("d20"), campaign)
        add(laptop, game, "Nouvelle", campaign=campaign)
        change(laptop, ids[0], gm_notes="Autre chose", absent=True)
        change(laptop, campaign, CAMPAIGN, scene=9, session=4, clocks=(), notes="")
        content = send(laptop, campaign, path).read_bytes()
        gm = {"loop": "GM", "flood": "GM", "brigades": "PP", "impact": "Intrigueur"}[game]
        labels = ["Notes", "Session", "Clocks", "Log", "Absent", f"Notes for the {gm}", "New character"]
        assert ticks(compared(workspace, content)) == dict.fromkeys(labels, True)
        accept(workspace, content)
        assert contents(workspace, campaign) == contents(laptop, campaign)


def test_an_older_campaign_file_removes_nothing(workspace, tmp_path):
    campaign, _ = played(workspace, "loop", rolls=2)
    path = send(workspace, campaign, tmp_path / "all.cartable")
    add(workspace, "loop", "Nouvelle", campaign=campaign)
    plain_dice.throw(workspace, formula_parser.parse("d20"), campaign)
    before = contents(workspace, campaign)
    assert import_file(workspace, path).outcome == "identical"
    assert contents(workspace, campaign) == before


def test_a_campaign_in_the_bin_comes_back_whole(workspace, tmp_path):
    campaign, _ = played(workspace, "loop", rolls=2)
    before, path = contents(workspace, campaign), send(workspace, campaign, tmp_path / "all.cartable")
    roster.delete_campaign(workspace, campaign, with_characters=True)
    assert import_file(workspace, path).outcome == "restored"
    assert contents(workspace, campaign) == before


def test_a_campaign_file_takes_no_one_out_of_another_campaign(pair, tmp_path):
    gm, home, kid = pair
    path = send(gm, gm.character(kid).campaign, tmp_path / "all.cartable")
    own = roster.create_campaign(home, "loop", "Hiver")
    roster.move_character(home, kid, own)
    assert "stays in the campaign “Hiver”" in str(import_file(home, path).notes[0])
    assert home.character(kid).campaign == own


@pytest.mark.parametrize("game", BUILT_IN.ids)
def test_a_campaign_kept_twice_shares_no_id_with_the_first(game, workspace, tmp_path):
    campaign, ids = played(workspace, game)
    before = contents(workspace, campaign)
    content = send(workspace, campaign, tmp_path / "all.cartable").read_bytes()
    imported = as_copy(workspace, compared(workspace, content))
    workspace.apply(imported.change)
    assert contents(workspace, campaign) == before
    _, members, images, log = contents(workspace, imported.id)
    assert ([one.sheet for one in members], images) == ([one.sheet for one in before[1]], before[2])
    assert list(map(partial(lines_of, BUILT_IN), log)) == list(map(partial(lines_of, BUILT_IN), before[3]))
    copy = send(workspace, imported.id, tmp_path / "copy.cartable").read_text(encoding="utf-8")
    assert [old for old in (campaign, *ids) if old in copy] == []


def test_entries_that_another_campaign_has_are_not_taken_from_it(workspace, tmp_path):
    campaign, _ = played(workspace, "loop", rolls=2)
    before = contents(workspace, campaign)
    data = json.loads(send(workspace, campaign, tmp_path / "all.cartable").read_bytes())
    path = written(tmp_path, data | {"id": "other", "characters": []})
    assert [import_file(workspace, path).outcome for _ in range(2)] == ["added", "identical"]
    assert contents(workspace, campaign) == before
    assert len(contents(workspace, "other")[3]) == len(before[3])


def test_a_file_edited_by_another_program_descends_from_the_version_exported(pair):
    gm, _, kid = pair
    change_sheet(gm, kid, conditions=("upset",))
    data = json.loads(packed(gm, kid))
    change_sheet(gm, kid, conditions=())
    data["sheet"]["xp"] = 9
    accept(gm, encoded(data))
    assert (sheet_of(gm, kid).xp, sheet_of(gm, kid).conditions) == (9, ())


@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_a_condition_that_comes_and_goes_is_never_mistaken_for_the_players_change(pair, rounds):
    gm, home, kid = pair
    states = [("upset",), (), ("upset",), ()]
    for conditions in states[:rounds]:
        change_sheet(gm, kid, conditions=conditions)
        accept(home, packed(gm, kid))
    change_sheet(gm, kid, conditions=states[rounds])
    change_sheet(home, kid, xp=0)
    accept(gm, packed(home, kid))
    assert (sheet_of(gm, kid).xp, sheet_of(gm, kid).conditions) == (0, states[rounds])
