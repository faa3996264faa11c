"""Files for the players: what they hold, and what importing one does on either side."""

import json

import pytest

from core.cli import main
from core.exchange.cartable.reader import read_file
from core.exchange.importing import import_file, merged, store
from core.games import BUILT_IN
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.model.rows import linking_rows
from core.model.values import set_at
from core.play.roster import editing, roster
from core.play.table import showing
from core.play.words.log_text import lines_of
from core.public.log import public_log
from core.rules.dice import random_source
from core.storage.library import LogScope
from tests.core.exchange.support import (
    change,
    change_sheet,
    compared,
    contents,
    library_in,
    played,
    png,
    send,
)
from tests.core.exchange.table_support import hand_out, write_page
from tests.helpers import add, start_roll


@pytest.fixture
def player(tmp_path):
    with library_in(tmp_path / "player") as workspace:
        yield workspace


def evening(workspace, game="loop"):
    campaign, ids = played(workspace, game)
    tower = write_page(workspace, campaign, "La tour", text="Elle penche", gm_text="Un robot y dort")
    editing.set_picture(workspace, PAGE, tower, png(shade=9))
    showing.reveal(workspace, tower)
    write_page(workspace, campaign, "Le coupable", text="La maire")
    write_page(workspace, ids[0], "Mardi", text="Il pleut", gm_text="Faux souvenir", shared=True)
    return campaign, ids, tower


def everything(workspace, campaign, ids):
    return contents(workspace, campaign), [workspace.pages(one) for one in (campaign, *ids)]


@pytest.mark.parametrize("game", BUILT_IN.ids)
def test_a_player_gets_the_known_pages_the_public_log_and_a_sheet_that_rolls(
    workspace, player, tmp_path, game
):
    campaign, ids, tower = evening(workspace, game)
    imported = import_file(player, hand_out(workspace, ids[0], tmp_path / "a.cartable"))
    assert (imported.id, imported.notes) == (ids[0], ())
    ((page,), (diary,), (own,)) = (
        player.pages(campaign),
        player.pages(ids[0]),
        player.table(campaign).characters,
    )
    assert (page.id, page.text, page.gm_text, player.picture(page.picture)) == (
        tower,
        "Elle penche",
        "",
        png(shade=9),
    )
    # The example's sheet may link to a person, whom these players do not know.
    sheet = workspace.character(ids[0]).sheet
    for path, _ in linking_rows(sheet):
        sheet = set_at(sheet, (*path, "link"), "")
    assert (own.sheet, own.gm_notes, diary.gm_text) == (sheet, "", "")
    log, theirs = (list(one.whole_log(LogScope(campaign))) for one in (workspace, player))
    assert ["\n".join(lines_of(BUILT_IN, one)) for one in theirs] == [
        "\n".join(one.lines()) for one in public_log(workspace, log)
    ]
    assert sum(bool(one.roll) for one in theirs) == 7
    rolling = start_roll(player, own.id)
    while not rolling.display().outcome:
        step = next(one for one in rolling.steps() if not one.unavailable)
        rolling.take(step.id, "", list(map(random_source(1), step.dice)))
    rolling.finish()
    assert player.log(LogScope(campaign))[0].character == own.id


def test_the_tables_file_has_no_sheet_and_no_version(workspace, tmp_path):
    campaign, _, _ = evening(workspace)
    send(workspace, campaign, tmp_path / "whole.cartable")
    file = json.loads(hand_out(workspace, campaign, tmp_path / "a.cartable").read_bytes())
    assert (file["characters"], file["lineage"], [page["lineage"] for page in file["pages"]]) == (
        [],
        "",
        [""],
    )


def test_a_players_versions_are_only_those_of_the_sheet_and_the_diary(workspace, tmp_path):
    campaign, ids, _ = evening(workspace)
    send(workspace, campaign, tmp_path / "whole.cartable")
    file = read_file(BUILT_IN, hand_out(workspace, ids[0], tmp_path / "a.cartable"))
    parts = {(key[1], one.part) for key, ancestry in file.ancestries.items() for one in ancestry.versions}
    assert parts == {(ids[0], "sheet"), (ids[0], "contents"), (workspace.pages(ids[0])[0].id, "page")}


@pytest.mark.parametrize(
    ("game", "how"), [("impact", "merge"), ("brigades", "merge"), ("loop", "all ticked")]
)
def test_back_in_the_gms_library_it_changes_nothing(workspace, player, tmp_path, game, how):
    campaign, ids, tower = evening(workspace, game)
    files = [hand_out(workspace, one, tmp_path / f"{one}.cartable") for one in (campaign, ids[0])]
    import_file(player, files[1])
    files.append(send(player, campaign, tmp_path / "copy.cartable"))
    showing.take_back(workspace, tower)
    change(workspace, ids[0], absent=True, npc=True)
    if how != "all ticked":
        change_sheet(workspace, ids[0], notes="Depuis")
    before = everything(workspace, campaign, ids)
    for path in files:
        if how == "all ticked":
            comparison = compared(workspace, path.read_bytes())
            store(workspace, merged(workspace, comparison, comparison.lines))
        else:
            import_file(workspace, path)
        assert everything(workspace, campaign, ids) == before


def test_it_brings_back_no_character_that_the_gm_removed(workspace, tmp_path):
    campaign, ids, _ = evening(workspace)
    path = hand_out(workspace, ids[0], tmp_path / "a.cartable")
    roster.delete(workspace, CHARACTER, ids[0])
    assert "was not added" in str(import_file(workspace, path).notes[-1])
    assert ids[0] not in [one.id for one in workspace.members(campaign)]


def test_the_tables_file_leaves_a_player_their_sheet(workspace, player, tmp_path):
    campaign, ids, _ = evening(workspace)
    for subject in (ids[0], campaign, ids[1]):
        import_file(player, hand_out(workspace, subject, tmp_path / "a.cartable"))
    assert {one.id for one in player.members(campaign)} == set(ids[:2])


def test_a_players_own_notes_are_never_offered_for_erasing(workspace, player, tmp_path):
    campaign, ids, tower = evening(workspace)
    import_file(player, hand_out(workspace, ids[0], tmp_path / "a.cartable"))
    change(player, campaign, CAMPAIGN, notes="Mes soupçons")
    change(player, tower, PAGE, gm_text="À fouiller")
    change(player, ids[0], gm_notes="À moi")
    assert compared(player, hand_out(workspace, ids[0], tmp_path / "b.cartable").read_bytes()).lines == []


def test_the_whole_campaign_makes_a_players_copy_a_gms(workspace, player, tmp_path):
    campaign, ids, _ = evening(workspace)
    import_file(player, hand_out(workspace, ids[0], tmp_path / "a.cartable"))
    import_file(player, send(workspace, campaign, tmp_path / "b.cartable"))
    change(workspace, campaign, CAMPAIGN, shown_page=None)
    assert everything(player, campaign, ids) == everything(workspace, campaign, ids)


def test_an_npc_has_no_file_and_a_lone_character_has_one(workspace, tmp_path):
    _, ids, _ = evening(workspace)
    with pytest.raises(Refusal, match="NPC"):
        hand_out(workspace, ids[-1], tmp_path / "a.cartable")
    alone = add(workspace, "loop", "Seule", gm_notes="Ment")
    file = read_file(BUILT_IN, hand_out(workspace, alone, tmp_path / "a.cartable"))
    assert (file.campaign, file.main.name, file.main.gm_notes) == (None, "Seule", "")


def test_the_command_line_writes_each_format(workspace, tmp_path, capsys):
    campaign, ids, _ = evening(workspace)

    def export(subject, name):
        words = ["export", "--for-players", subject, str(tmp_path / name)]
        return main(["--data-dir", str(workspace.library.folder), *words]) or (tmp_path / name).read_text(
            "utf-8"
        )

    for suffix in ("cartable", "md", "csv"):
        table, own = export(campaign, f"table.{suffix}"), export(ids[0], f"own.{suffix}")
        assert ("Enjeu n° 2" in table, "Elle penche" in table) == (True, suffix != "csv")
        assert ("Il pleut" in table, "Il pleut" in own) == (False, suffix != "csv")
        secrets = ("Enjeu n° 1", "robot y dort", "coupable", "Marée", "Ment sur", "habité", "Faux", "Gardien")
        assert [one for one in secrets if one in table + own] == []
    assert export(campaign, "a.pdf") == 2
    assert ".cartable, .html, .md or .csv" in capsys.readouterr().err
