"""After any play, no file for the players holds a secret, nor a digest of one, anywhere in its bytes."""

import random
from collections import defaultdict
from itertools import count

import pytest

from core.exchange import exporting
from core.exchange.for_players import export_for_players
from core.games import BUILT_IN
from core.model.values import plain
from core.public.screen import screen_view
from core.storage.library import LogScope
from tests.secrets.evening import markers_in
from tests.secrets.house_season import SEASONS_UNDER_RULES
from tests.secrets.raw import confirmed, unpacked
from tests.secrets.season import Season
from tests.secrets.test_secrets import SEEDS, check

EVENINGS, STEPS = 4, 8


def files(season, folder):
    """Each file that a player can be given, with the character whose player gets it, if it is for one."""
    workspace, table = season.workspace, season.table
    for own in (None, *table.party[:1]):
        # A player's page for a phone holds all that the table's does.
        for suffix in (".md", ".csv", ".cartable", *([".html"] if own else [])):
            export_for_players(workspace, own or table.campaign, folder / f"players{suffix}")
            yield folder / f"players{suffix}", own
        if own:
            exporting.export_character(workspace, own, folder / "character.cartable")
            yield folder / "character.cartable", own
    exporting.export_log(workspace, LogScope(season.campaign), "Log", folder / "log.md")
    yield folder / "log.md", None


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize(
    ("game", "played"),
    [*((one, Season) for one in BUILT_IN.ids), *SEASONS_UNDER_RULES],
)
def test_no_file_for_players_holds_a_secret(workspace, tmp_path, monkeypatch, game, played, seed):
    dice, ticks = random.Random(seed), count(1_700_000_000, 60)
    monkeypatch.setattr(random, "SystemRandom", lambda: dice)
    monkeypatch.setattr(workspace, "now", lambda: float(next(ticks)))
    monkeypatch.setattr(workspace, "clock", workspace.now)
    season, reached, given = played(workspace, game, seed, tmp_path), set(), defaultdict(set)
    for prepare in (season.link_and_file, season.add_pictures, season.write_diaries, season.plant):
        prepare()
    for _ in range(EVENINGS):
        for _ in range(STEPS):
            season.step()
        season.between_evenings()
        check(season, "the screen", screen_view(workspace, season.campaign).table, season.forbidden)
        hidden_pages = {page.id for page in workspace.pages(season.campaign) if not page.known}
        for path, own in files(season, tmp_path):
            written, forbidden = unpacked(path.read_bytes()), season.forbidden
            if own:
                # Players read their own sheet whole, and keep the files of past weeks.
                given[own.id] |= markers_in(plain(own.sheet))
                forbidden -= given[own.id]
            if own and path.stem == "players":
                # A private diary goes back to its writer, and to no one else.
                forbidden -= markers_in(plain(workspace.pages(own.id)))
            check(season, path.name, written, forbidden)
            assert {one: season.secret.get(one) for one in confirmed(written, forbidden)} == {}, path.name
            assert [one for one in season.hidden_entries | hidden_pages if one in written] == [], path.name
            reached |= {path.name} if markers_in(written) else set()
            reached |= {"a picture"} if "IHDR" in written or "JFIF" in written else set()
    assert len(reached) == 7
    assert season.done >= {"import_notes", "import_an_earlier_file", "restore_a_version", "roll_in_secret"}
