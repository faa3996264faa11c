"""With no option set, an import loses no work and a file tells no more than it holds."""

import base64
import hashlib
import json
import shutil
import zlib

import pytest
from msgspec.structs import replace

from core.cli import main
from core.exchange.cartable import writer
from core.exchange.importing import import_file, merged, store
from core.games.loop.sheet import Item, Kid
from core.model.changes import Change, patches_between
from core.model.documents import Clock
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.play.log import remembering
from core.play.recovery import history
from core.play.rolls import corrections
from core.play.roster import roster
from core.storage import backup_files
from core.storage.library import LogScope
from core.workspace import Workspace
from tests.core.exchange.support import (
    change,
    change_sheet,
    compared,
    encoded,
    kid_file,
    library_in,
    packed,
    send,
    ticks,
)
from tests.core.exchange.table_support import hand_out, write_page
from tests.core.exchange.test_merge_stories import statuses
from tests.core.exchange.test_merging import accept
from tests.core.storage.support import sql
from tests.helpers import ROOT, add, sheet_of

YEAR = 365 * 24 * 3600


@pytest.fixture
def table(tmp_path):
    """A GM, and a player who has imported their own file."""
    with library_in(tmp_path / "gm") as gm, library_in(tmp_path / "home") as home:
        campaign = roster.create_campaign(gm, "loop", "Été")
        kid = add(gm, "loop", "Zoé", Kid(xp=5, items=(Item("Lampe de poche"), Item("Corde"))), campaign)
        import_file(home, hand_out(gm, kid, tmp_path / "first.cartable"))
        yield gm, home, kid, campaign


def command(workspace, *words):
    status = main(["--data-dir", str(workspace.library.folder), "--lang", "en", *map(str, words)])
    workspace.reload()
    return status


def log_of(workspace, campaign):
    return {one.stake: one.secret for one in workspace.whole_log(LogScope(campaign))}


def items_of(workspace, kid):
    return [(one.name, one.bonus) for one in sheet_of(workspace, kid).items]


def edit_items(workspace, kid, edit):
    change_sheet(workspace, kid, items=edit(*sheet_of(workspace, kid).items))


@pytest.fixture
def older_file(table, tmp_path):
    gm, _, kid, campaign = table
    rewritten, hidden = (remembering.write_line(gm, LogScope(campaign), one) for one in ("Avant", "Caché"))
    path = send(gm, campaign, tmp_path / "older.cartable")
    change_sheet(gm, kid, xp=9, notes="Récent")
    remembering.rewrite_line(gm, rewritten, "Après")
    remembering.hide_line(gm, hidden, True)
    return path


@pytest.mark.parametrize("option", [(), ("--merge",)])
def test_an_older_file_undoes_nothing(table, older_file, option):
    gm, _, kid, campaign = table
    assert command(gm, "import", *option, older_file) == 0
    assert (sheet_of(gm, kid).xp, sheet_of(gm, kid).notes) == (9, "Récent")
    assert log_of(gm, campaign) == {"Après": False, "Caché": True}


@pytest.mark.parametrize("in_window", [False, True])
def test_taking_an_older_file_keeps_a_lines_words_and_its_secrecy(table, older_file, in_window):
    gm, _, kid, campaign = table
    if in_window:
        comparison = compared(gm, older_file.read_bytes())
        store(gm, merged(gm, comparison, comparison.lines))
    else:
        assert command(gm, "import", "--replace", older_file) == 0
        (backup,) = (one for one in backup_files.listed(gm.library.folder) if one.reason == "import")
        assert "Récent" in sql(backup.path, "SELECT CAST(body AS TEXT) FROM characters")[0][0]
    assert sheet_of(gm, kid).xp == 5
    assert log_of(gm, campaign) == {"Avant": False, "Après": True, "Caché": True}


@pytest.mark.parametrize("dropped", [(), ("lineage",)])
def test_a_programs_edits_come_in(table, tmp_path, dropped):
    gm, _, kid, campaign = table
    remembering.write_line(gm, LogScope(campaign), "Avant")
    data = json.loads(send(gm, campaign, tmp_path / "a").read_bytes())
    (member,) = data["characters"]
    data["notes"], data["log"][0]["stake"] = "Du programme", "Avant, et après"
    member["sheet"] |= {"luck": 1, "items": [{"name": "Corde", "bonus": 3}]}
    for key in dropped:
        del data[key], member[key]
    accept(gm, encoded(data))
    assert (gm.campaign(campaign).notes, log_of(gm, campaign)) == ("Du programme", {"Avant, et après": False})
    assert (sheet_of(gm, kid).luck, items_of(gm, kid)) == (1, [("Corde", 3)])


def test_a_row_that_was_swapped_for_a_like_one_is_a_question(table):
    gm, home, kid, _ = table
    edit_items(gm, kid, lambda lamp, rope: (replace(lamp, bonus=3), rope))
    edit_items(home, kid, lambda lamp, rope: (Item("Couteau de poche"), rope))
    assert ("Items", "conflict") in statuses(compared(gm, packed(home, kid)))
    accept(gm, packed(home, kid))
    assert sorted(items_of(gm, kid)) == [("Corde", 1), ("Couteau de poche", 1), ("Lampe de poche", 3)]


@pytest.mark.parametrize("with_ids", [True, False])
def test_a_row_that_was_moved_and_renamed_takes_the_other_sides_bonus(table, with_ids):
    gm, home, kid, _ = table
    edit_items(gm, kid, lambda lamp, rope: (rope, replace(lamp, name="Torche")))
    edit_items(home, kid, lambda lamp, rope: (replace(lamp, bonus=2), rope))
    data = json.loads(packed(home, kid))
    for row in () if with_ids else data["sheet"]["items"]:
        del row["id"]
    accept(gm, encoded(data))
    assert items_of(gm, kid) == [("Corde", 1), ("Torche", 2)]


def test_a_row_added_on_both_sides_is_one_row_from_then_on(table):
    gm, home, kid, _ = table
    for side in (gm, home):
        change_sheet(side, kid, items=(Item("Clé"),))
    files = packed(home, kid), packed(gm, kid)
    assert [accept(side, file).outcome for side, file in zip((gm, home), files, strict=True)] == [
        "identical"
    ] * 2
    edit_items(gm, kid, lambda key: (replace(key, bonus=2),))
    edit_items(home, kid, lambda key: (replace(key, name="Passe-partout"),))
    accept(gm, packed(home, kid))
    assert items_of(gm, kid) == [("Passe-partout", 2)]


@pytest.mark.parametrize(("ticked", "xp"), [(False, 6), (True, 7)])
def test_one_xp_on_each_side_is_asked_once(table, ticked, xp):
    gm, home, kid, _ = table
    for side in (gm, home):
        change_sheet(side, kid, xp=6)
    comparison = compared(gm, packed(home, kid))
    assert statuses(comparison) == [("XP", "twice")]
    store(gm, merged(gm, comparison, comparison.lines * ticked))
    assert statuses(compared(home, packed(gm, kid))) == [("XP", "incoming")] * ticked
    accept(home, packed(gm, kid))
    assert (sheet_of(gm, kid).xp, sheet_of(home, kid).xp) == (xp, xp)


def test_the_command_names_xp_that_may_count_twice(table, tmp_path, capsys):
    gm, home, kid, _ = table
    for side in (gm, home):
        change_sheet(side, kid, xp=6)
    command(gm, "import", send(home, kid, tmp_path / "a"))
    said = capsys.readouterr().out
    assert ("Zoé — XP changed alike" in said, "“7”" in said, "nothing new" in said) == (True, True, False)


def test_xp_that_came_by_way_of_a_third_library_is_no_question(table, tmp_path):
    gm, home, kid, _ = table
    change_sheet(gm, kid, xp=6)
    with library_in(tmp_path / "friend") as friend:
        accept(friend, packed(gm, kid))
        accept(home, packed(friend, kid))
    change_sheet(home, kid, notes="Idées")
    assert statuses(compared(gm, packed(home, kid))) == [("Notes", "incoming")]


def test_conflicts_that_crossed_undecided_are_asked_again_on_both_sides(table):
    gm, home, kid, _ = table
    change_sheet(gm, kid, song="Celle du MJ")
    change_sheet(home, kid, song="Celle de Zoé")
    for _ in range(2):
        files = packed(home, kid), packed(gm, kid)
        for side, file in zip((gm, home), files, strict=True):
            assert statuses(compared(side, file)) == [("Favourite song", "conflict")]
            accept(side, file)


def lineage_of(content):
    return zlib.decompress(base64.b64decode(json.loads(content)["lineage"])).decode()


def test_a_lineage_is_alike_whatever_was_erased(table, tmp_path):
    gm, _, kid, campaign = table
    gm.library.close()
    skeletons, ids = [], []
    for index, name in enumerate(("Malik", "Malik", "Ingrid")):
        with library_in(shutil.copytree(gm.library.folder, tmp_path / str(index))) as copy:
            items = sheet_of(copy, kid).items
            change_sheet(
                copy, kid, notes=f"Gardé\n{name}", items=(*items, Item(name)), age=10 + len(name) % 2
            )
            send(copy, campaign, tmp_path / "a")
            change_sheet(copy, kid, notes="Gardé", items=items, age=12)
            lineage = lineage_of(packed(copy, kid))
        assert hashlib.sha256(name.encode()).hexdigest()[:10] not in lineage
        skeletons.append([version[3:5] for version in json.loads(lineage)])
        ids.append(json.loads(lineage)[1][1])
    # The same words give another id each time, so no guess can be checked against one.
    assert (skeletons, len(set(ids))) == (skeletons[:1] * 3, 3)


def test_a_clock_that_was_a_year_ahead_holds_up_no_file(table, tmp_path):
    gm, home, kid, campaign = table
    ahead = Workspace(gm.library, lambda: gm.now() + YEAR)
    import_file(home, hand_out(ahead, kid, tmp_path / "a.cartable"))
    write_page(gm, campaign, "La tour", known=True)
    assert import_file(home, hand_out(gm, kid, tmp_path / "a.cartable")).notes == ()
    assert [one.name for one in home.pages(campaign)] == ["La tour"]


def test_a_file_that_seems_older_can_be_taken_and_the_next_follow_it(table, tmp_path):
    gm, home, kid, campaign = table
    ahead = hand_out(Workspace(gm.library, lambda: gm.now() + YEAR), kid, tmp_path / "ahead.cartable")
    # As after restoring a backup from before that file.
    sql(gm.library.path, "DELETE FROM shared WHERE part = 'sent'")
    page = write_page(gm, campaign, "La tour", known=True)
    later = hand_out(gm, kid, tmp_path / "a.cartable")
    import_file(home, ahead)
    comparison = compared(home, later.read_bytes())
    assert (comparison.older, [line.ticked for line in comparison.lines]) == (True, [False])
    store(home, merged(home, comparison, comparison.lines))
    change(gm, page, PAGE, text="Elle penche")
    import_file(home, hand_out(gm, kid, tmp_path / "a.cartable"))
    assert home.get(PAGE, page).text == "Elle penche"


@pytest.mark.parametrize("seen_before", [False, True])
def test_a_late_file_does_not_bring_back_a_page(table, tmp_path, seen_before):
    gm, home, kid, campaign = table
    page = write_page(gm, campaign, "La tour", known=True)
    if seen_before:
        import_file(home, hand_out(gm, kid, tmp_path / "0.cartable"))
    change(gm, page, PAGE, text="Elle penche")
    first = hand_out(gm, kid, tmp_path / "1.cartable")
    change(gm, page, PAGE, known=False)
    import_file(home, hand_out(gm, kid, tmp_path / "2.cartable"))
    imported = import_file(home, first)
    assert (imported.change.patches, home.pages(campaign)) == ((), [])
    older, advice = map(str, imported.notes)
    assert (older, "--replace" in advice) == ("The file is older than your copy.", True)


def test_a_line_hidden_after_an_export_is_withdrawn_by_the_next(table, tmp_path):
    gm, home, kid, campaign = table
    scope = LogScope(campaign)
    hidden, noted, rewritten = (
        remembering.write_line(gm, scope, one) for one in ("Oups", "Aïe", "Malik ment")
    )
    import_file(home, hand_out(gm, kid, tmp_path / "1.cartable"))
    remembering.write_line(home, scope, "À la maison")
    corrections.annotate(home, noted, "Ma note")
    for line in (hidden, noted):
        remembering.hide_line(gm, line, True)
    remembering.rewrite_line(gm, rewritten, "Quelqu’un ment")
    never_sent = remembering.write_line(gm, scope, "Jamais", secret=True)
    second = hand_out(gm, kid, tmp_path / "2.cartable")
    assert [one for one in (hidden, never_sent) if one in second.read_text("utf-8")] == []
    for file in (second, tmp_path / "1.cartable"):
        import_file(home, file)
        assert log_of(home, campaign).keys() == {"À la maison", "Ma note", "Quelqu’un ment"}


def test_only_a_newer_file_says_that_the_gm_withdrew_a_line(table, tmp_path):
    gm, home, kid, campaign = table
    late = hand_out(gm, kid, tmp_path / "1.cartable")
    line = remembering.write_line(gm, LogScope(campaign), "Plus tard")
    import_file(home, hand_out(gm, kid, tmp_path / "2.cartable"))
    remembering.hide_line(gm, line, True)
    newer = hand_out(gm, kid, tmp_path / "3.cartable")
    said = [
        [(str(one.difference.theirs), one.ticked) for one in compared(home, file.read_bytes()).lines]
        for file in (late, newer)
    ]
    assert said == [[("1 entry that the file lacks", False)], [("1 entry withdrawn by the GM", True)]]


@pytest.mark.parametrize("known_as_a_player", [False, True])
def test_an_exported_npc_is_still_one(table, tmp_path, known_as_a_player):
    gm, home, kid, _ = table
    npc = kid if known_as_a_player else add(gm, "loop", "Le Gardien")
    change(gm, npc, npc=True)
    assert command(home, "import", "--into", "Été", send(gm, npc, tmp_path / "a.cartable")) == 0
    assert home.character(npc).npc


def test_a_private_page_stays_home_and_its_absence_bins_nothing(table, tmp_path):
    gm, home, kid, _ = table

    def to_the_gm():
        content = writer.encode(writer.character_contents(home, home.character(kid)))
        accept(gm, content)
        import_file(home, hand_out(gm, kid, tmp_path / "a.cartable"))
        return content

    def diaries():
        return [sorted(one.name for one in side.pages(kid)) for side in (gm, home)]

    private = write_page(home, kid, "Intime")
    shared = write_page(home, kid, "Partagée", shared=True)
    assert b"Intime" in packed(home, kid)
    content = to_the_gm()
    assert private not in content.decode() + lineage_of(content)
    assert (diaries(), gm.get(PAGE, shared).position) == ([["Partagée"], ["Intime", "Partagée"]], 1)
    change(home, shared, PAGE, shared=False, text="Repris")
    assert b"Repris" not in to_the_gm()
    assert (diaries(), home.get(PAGE, shared).shared) == ([["Partagée"], ["Intime", "Partagée"]], False)


def test_a_damaged_campaigns_pages_and_log_go_out_and_blank_nothing_elsewhere(table, tmp_path):
    gm, _, _, campaign = table
    change(gm, campaign, CAMPAIGN, notes="Le phare")
    with library_in(tmp_path / "laptop") as laptop:
        import_file(laptop, send(gm, campaign, tmp_path / "a"))
        write_page(gm, campaign, "La tour")
        remembering.write_line(gm, LogScope(campaign), "Il pleut")
        sql(gm.library.path, "UPDATE campaigns SET body = '{'")
        gm.reload()
        accept(laptop, writer.encode(writer.campaign_contents(gm, campaign)))
        assert [one.name for one in laptop.pages(campaign)] == ["La tour"]
        assert (log_of(laptop, campaign), laptop.campaign(campaign).notes) == (
            {"Il pleut": False},
            "Le phare",
        )


def foundry_kid(folder, xp, uuid=None, **more):
    data = json.loads((ROOT / "tests" / "fixtures" / "foundry" / "kid-system.json").read_bytes()) | more
    data["system"]["exp"] = xp
    data["_stats"] = {"exportSource": {"uuid": uuid}}
    (folder / "kid.json").write_bytes(encoded(data))
    return folder / "kid.json"


@pytest.mark.parametrize("versions_kept", [True, False])
@pytest.mark.parametrize("uuids", [("Actor.a", "Actor.a"), (None, None), (None, "Actor.a")])
def test_a_foundry_kid_imported_again_is_an_update(workspace, tmp_path, uuids, versions_kept):
    kid = import_file(workspace, foundry_kid(tmp_path, 1, uuids[0])).id
    if not versions_kept:
        sql(workspace.library.path, "DELETE FROM shared")
    change_sheet(workspace, kid, song="Écrit ici")
    assert command(workspace, "import", foundry_kid(tmp_path, 2, uuids[1])) == 0
    assert [(one.id, sheet_of(workspace, kid).xp) for one in workspace.search()] == [(kid, 2)]
    assert sheet_of(workspace, kid).song == "Écrit ici"


def test_a_foundry_kid_is_known_by_its_uuid_whatever_its_name(workspace, tmp_path):
    kid = import_file(workspace, foundry_kid(tmp_path, 1)).id
    import_file(workspace, foundry_kid(tmp_path, 2, "Actor.a"))
    assert import_file(workspace, foundry_kid(tmp_path, 2, "Actor.b")).outcome == "added"
    assert import_file(workspace, foundry_kid(tmp_path, 2, "Actor.a", name="Autre")).id == kid
    assert workspace.get(CHARACTER, kid).name == "Autre"


def test_a_foundry_export_that_was_imported_before_changes_nothing(workspace, tmp_path):
    for xp, order in ((1, 0), (2, 0), (1, 100)):
        kid = import_file(workspace, foundry_kid(tmp_path, xp, "Actor.a", sort=order)).id
    assert sheet_of(workspace, kid).xp == 2


@pytest.mark.parametrize(
    ("exports", "xp"), [([(1, 10), (2, 20), (1, 30)], 1), ([(1, 10), (3, 30), (2, 20)], 3)]
)
def test_foundry_exports_are_ordered_by_their_dates(workspace, tmp_path, exports, xp):
    for value, second in exports:
        data = json.loads(foundry_kid(tmp_path, value, "Actor.a").read_bytes())
        data["_stats"]["modifiedTime"] = (1_790_000_000 + second) * 1000
        kid = accept(workspace, encoded(data)).id
    assert sheet_of(workspace, kid).xp == xp


@pytest.mark.parametrize("uuid", [None, "Actor.a"])
@pytest.mark.parametrize("own_id", [None, "ab" * 16])
def test_a_hand_written_kid_is_not_taken_for_a_foundry_namesake(workspace, tmp_path, uuid, own_id):
    kid = accept(workspace, encoded(kid_file({"xp": 7}, name="Maël", id=own_id))).id
    path = foundry_kid(tmp_path, 2, uuid, name="Maël")
    assert compared(workspace, path.read_bytes(), by_name=True).contents.matched_by_name
    assert (import_file(workspace, path).outcome, sheet_of(workspace, kid).xp) == ("added", 7)
    assert not compared(workspace, path.read_bytes(), by_name=True).contents.matched_by_name


def test_files_written_after_a_wrong_clock_and_a_restore_come_in(table, tmp_path):
    gm, home, kid, campaign = table
    ahead = Workspace(gm.library, lambda: gm.now() + YEAR)
    write_page(gm, campaign, "Reprise", known=True)
    late = hand_out(ahead, kid, tmp_path / "late.cartable")
    import_file(home, hand_out(ahead, kid, tmp_path / "a.cartable"))
    assert compared(home, late.read_bytes()).older
    sql(gm.library.path, "DELETE FROM shared WHERE part = 'sent'")
    write_page(gm, campaign, "La tour", known=True)
    assert import_file(home, hand_out(gm, kid, tmp_path / "a.cartable")).notes == ()
    assert sorted(one.name for one in home.pages(campaign)) == ["La tour", "Reprise"]


def test_replacing_with_an_older_campaign_shows_nothing_again(table, tmp_path, capsys):
    gm, _, kid, campaign = table
    taken_back, binned, kept = (write_page(gm, campaign, name, known=True) for name in "ABC")
    change(gm, campaign, CAMPAIGN, clocks=(Clock("marée", name="Marée"),))
    path = send(gm, campaign, tmp_path / "older.cartable")
    change(gm, taken_back, PAGE, known=False, gm_text="Depuis")
    change(gm, binned, PAGE, deleted=gm.now())
    change(gm, campaign, CAMPAIGN, clocks=(Clock("marée", name="Marée", filled=2, secret=True),))
    change(gm, kid, npc=True)
    change_sheet(gm, kid, pride_secret=True, xp=9)
    assert command(gm, "import", "--replace", path) == 0
    assert "“A”: what the file would have shown the players is hidden." in capsys.readouterr().out
    pages = {one.id: (one.known, one.gm_text) for one in gm.pages(campaign)}
    assert pages == {taken_back: (False, ""), binned: (False, ""), kept: (True, "")}
    assert [(one.secret, one.filled) for one in gm.campaign(campaign).clocks] == [(True, 0)]
    assert (gm.character(kid).npc, sheet_of(gm, kid).pride_secret, sheet_of(gm, kid).xp) == (True, True, 5)


def test_replacing_takes_what_the_gm_has_shown_elsewhere(table, tmp_path):
    gm, _, _, campaign = table
    page = write_page(gm, campaign, "La tour")
    with library_in(tmp_path / "laptop") as laptop:
        import_file(laptop, send(gm, campaign, tmp_path / "a"))
        change(laptop, page, PAGE, known=True, text="Elle penche")
        import_file(gm, send(laptop, campaign, tmp_path / "a"), merge=False)
    assert (gm.get(PAGE, page).known, gm.get(PAGE, page).text) == (True, "Elle penche")


def test_the_command_names_a_row_that_may_have_been_swapped(table, tmp_path, capsys):
    gm, home, kid, _ = table
    edit_items(gm, kid, lambda lamp, rope: (replace(lamp, bonus=3), rope))
    edit_items(home, kid, lambda lamp, rope: (replace(lamp, name="Couteau de poche"), rope))
    command(gm, "import", send(home, kid, tmp_path / "a"))
    assert "To check in Zoé — Items: “Lampe de poche” became “Couteau de poche”" in capsys.readouterr().out


def test_a_version_that_differs_only_by_being_known_has_nothing_to_restore(table):
    gm, _, _, campaign = table
    page = write_page(gm, campaign, "La tour", known=True)
    gm.apply(
        Change(
            "", patches_between(gm.get(PAGE, page), replace(gm.get(PAGE, page), known=False)), cause="event"
        )
    )
    known = next(one for one in history.versions(gm, PAGE, page) if one.snapshot.document.known)
    assert (history.is_current(gm, known), history.would_change(gm, known)) == (False, False)


def test_a_file_with_no_past_shows_nothing_again_unless_it_is_ticked(table, tmp_path):
    gm, _, kid, campaign = table
    page = write_page(gm, campaign, "La tour", known=True)
    change(gm, campaign, CAMPAIGN, clocks=(Clock("marée", name="Marée"),))
    data = json.loads(send(gm, campaign, tmp_path / "a").read_bytes())
    for record in (data, *data["pages"], *data["characters"]):
        del record["lineage"], record["updated"]
    data["notes"] = "Du programme"
    change(gm, page, PAGE, known=False)
    change(gm, campaign, CAMPAIGN, clocks=(Clock("marée", name="Marée", secret=True),))
    change(gm, kid, npc=True)
    comparison = compared(gm, encoded(data))
    assert ticks(comparison) == {"Notes": True, "Clocks": False, "NPC": False, "Known to the players": False}
    store(gm, merged(gm, comparison, comparison.lines))
    assert gm.get(PAGE, page).known


@pytest.mark.parametrize("own_id", [None, "mael"])
def test_nor_is_a_hand_written_kid_that_an_earlier_format_imported(workspace, tmp_path, own_id):
    accept(workspace, encoded(kid_file({"xp": 7}, name="Maël", id=own_id)))
    sql(workspace.library.path, "DELETE FROM shared")
    assert import_file(workspace, foundry_kid(tmp_path, 2, name="Maël")).outcome == "added"


@pytest.mark.parametrize("whole", [False, True])
def test_a_page_that_was_binned_here_and_hidden_there_comes_back(table, tmp_path, whole):
    gm, _, _, campaign = table
    page = write_page(gm, campaign, "La tour", known=True)
    with library_in(tmp_path / "laptop") as laptop:
        import_file(laptop, send(gm, campaign, tmp_path / "a"))
        change(laptop, page, PAGE, known=False, text="Elle penche")
        change(gm, page, PAGE, deleted=gm.now())
        comparison = compared(gm, send(laptop, campaign, tmp_path / "a").read_bytes())
    store(gm, merged(gm, comparison, None if whole else comparison.lines))
    assert [(one.text, one.known) for one in gm.pages(campaign)] == [("Elle penche", False)]
