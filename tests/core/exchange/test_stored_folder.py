"""A shared folder and two of its libraries, as format 3 left them. A table that upgrades stays in step."""

import json
import shutil

import pytest

from core.exchange.cartable.reader import read_file
from core.exchange.importing import import_file
from core.exchange.merge import home
from core.exchange.shared_folder import exchanging, receiving, sharing
from core.model.errors import Refusal
from core.storage.library import LogScope
from tests.core.exchange.support import change_sheet, library_in
from tests.helpers import ROOT, sheet_of

FIXTURES = ROOT / "tests" / "fixtures" / "format-3"
FILES = FIXTURES / "files"
INVITATION = json.loads((FILES / "loop-invitation.cartable").read_bytes())
CAMPAIGN, ELOISE = INVITATION["id"], INVITATION["characters"][0]["id"]


@pytest.fixture
def shared(tmp_path):
    return shutil.copytree(FIXTURES / "shared", tmp_path / "shared")


def moved(name, shared):
    with library_in(shutil.copytree(FIXTURES / name, shared.with_name(name))) as workspace:
        sharing.move(workspace, CAMPAIGN, shared)
        yield workspace


@pytest.fixture
def gm(shared):
    yield from moved("library", shared)


@pytest.fixture
def player(shared):
    yield from moved("player", shared)


def exchange(*workspaces):
    for workspace in workspaces:
        assert not any(one.problem or one.away for one in exchanging.exchange(workspace))


def link_of(workspace):
    return next(link for link in workspace.library.folder_links() if link.character == ELOISE)


def stakes(workspace):
    return [entry.stake for entry in workspace.whole_log(LogScope(CAMPAIGN))]


def pages(workspace):
    return {page.name: page for page in workspace.pages(CAMPAIGN)}


def test_the_gm_reads_the_letter_that_was_left(gm):
    before = stakes(gm)
    assert (sheet_of(gm, ELOISE).notes, before.count("Capter la radio")) == ("Au départ", 0)
    exchange(gm)
    assert sheet_of(gm, ELOISE).notes == "Au départ\nÉcrit à la maison"
    assert sorted(filter(None, stakes(gm))) == sorted(filter(None, [*before, "Capter la radio"]))


def test_the_player_reads_the_letter_that_was_left(player):
    assert "La lettre" not in pages(player)
    exchange(player)
    letter = pages(player)["La lettre"]
    assert letter.text == "Rendez-vous à minuit."
    assert player.picture(letter.picture).startswith(b"\x89PNG")


def test_the_conflict_still_waits_and_the_table_carries_on(gm, player):
    exchange(gm, player, gm)
    assert [(link_of(one).waiting, sheet_of(one, ELOISE).song) for one in (gm, player)] == [
        (1, "Chanson du MJ"),
        (1, "Chanson d’Éloïse"),
    ]
    asked = receiving.conflicts_of(gm, link_of(gm))
    receiving.decide(gm, asked, asked.comparison.lines)
    change_sheet(player, ELOISE, hideout="Le grenier")
    exchange(gm, player, gm)
    for one in (gm, player):
        sheet = sheet_of(one, ELOISE)
        assert (link_of(one).waiting, sheet.song, sheet.hideout) == (0, "Chanson d’Éloïse", "Le grenier")
        for stake in ("Réparer le vélo", "Grimper au pylône", "Capter la radio"):
            assert stakes(one).count(stake) == 1
    assert "SECRET" not in str((stakes(player), pages(player)))
    assert [page.name for page in gm.pages(ELOISE)] == ["Carnet"]
    assert [page.name for page in player.pages(ELOISE)] == ["Carnet", "Pour moi"]


def test_the_invitation_still_lets_its_player_in_and_the_withdrawn_one_does_not(shared, workspace):
    withdrawn = read_file(workspace.games, FILES / "loop-withdrawn-invitation.cartable")
    with pytest.raises(Refusal, match="was withdrawn"):
        sharing.check_joining(workspace, withdrawn, shared)
    path = FILES / "loop-invitation.cartable"
    assert import_file(workspace, path).notes == ()
    sharing.join(workspace, read_file(workspace.games, path), shared)
    exchange(workspace)
    assert "La lettre" in pages(workspace)


def test_a_file_for_the_gm_brings_what_the_letter_does_and_nothing_comes_twice(gm):
    import_file(gm, FILES / "loop-for-the-gm.cartable")
    by_hand = sheet_of(gm, ELOISE).notes, stakes(gm).count("Capter la radio")
    exchange(gm)
    assert by_hand == (sheet_of(gm, ELOISE).notes, stakes(gm).count("Capter la radio"))
    assert by_hand == ("Au départ\nÉcrit à la maison", 1)


def test_the_rolls_made_at_home_still_count_as_untouched_by_the_gm(gm):
    """If a new field changed their digests, a player's later corrections would be passed over."""
    rolls = [entry for entry in gm.whole_log(LogScope(CAMPAIGN)) if entry.home]
    assert {entry.stake for entry in rolls} == {"Réparer le vélo", "Grimper au pylône"}
    assert [home._digests(entry) for entry in rolls] == [entry.home.digests for entry in rolls]
