"""However a shared folder treats its files, a table converges, loses nothing and keeps its secrets."""

import os
import random
from contextlib import closing

import pytest
from msgspec.structs import replace

from core.games import BUILT_IN
from core.model.definition import OWN_GAME
from core.model.rows import linking_rows
from core.model.values import set_at
from core.play import rulebooks
from tests.core.exchange.in_step_table import FORGED, Table, markers

SEEDS = int(os.environ.get("CARTABLE_SEEDS", "1"))
GAMES = (*BUILT_IN.ids, OWN_GAME)
STEPS = 120


def shared_with(seat, player):
    """What that library holds of all that the GM and that player should both have."""
    workspace = seat.workspace
    campaign, character = workspace.campaign(seat.campaign), workspace.character(player.character)
    sheet = character.sheet
    # A link to a page that the players do not know stays with the GM.
    for path, _ in linking_rows(sheet):
        sheet = set_at(sheet, (*path, "link"), "")
    known = {page.id: page for page in workspace.pages(campaign.id) if page.known}
    return {
        "sheet": (character.player, sheet),
        "diary": {page.id: page.text for page in workspace.pages(character.id) if page.shared},
        "notebook": {
            page.id: (page.name, page.text, {pin for pin in page.pins if pin.page in known})
            for page in known.values()
        },
        "clocks": [(clock.name, clock.filled) for clock in campaign.clocks if not clock.secret],
        "rules": replace(rulebooks.draft_of(workspace, campaign), id="any"),
        "log": sorted(
            entry.stake
            for entry in seat.log()
            if markers(entry.stake) and entry.counts and entry.finished and not (entry.secret or entry.page)
        ),
    }


def struck_for(seat, gm):
    """A player keeps their own lines that the GM's log no longer shows to the table."""
    own = (one for one in gm.log() if one.home and one.character == seat.character)
    return markers([one.stake for one in own if one.event and not one.counts])


@pytest.mark.parametrize("seed", range(2 * SEEDS))
def test_a_table_stays_in_step(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    # For the ids, which decide some ties.
    monkeypatch.setattr(os, "urandom", random.Random(seed).randbytes)
    if seed % 2:
        # Libraries keep few versions, so that a few exchanges go as far as many would.
        for module in ("model.merge.thinning", "exchange.shared_folder.receiving", "exchange.merge.waiting"):
            monkeypatch.setattr(f"core.{module}.RECENT", 2)
        for module in ("model.merge.thinning", "storage.shared_table"):
            monkeypatch.setattr(f"core.{module}.MOST_KEPT", 6)
    with closing(Table(tmp_path, GAMES[seed % len(GAMES)], seed)) as table:
        try:
            for _ in range(STEPS):
                table.step()
            assert table.settle(), "it never goes quiet"
        finally:
            print(*table.story, sep="\n")
        ledger, held = table.ledger, {seat: seat.held() for seat in table.seats}
        for seat in table.seats:
            table.check_secrets(seat)
            assert not any(link.waiting for link in seat.workspace.library.folder_links())
            assert not {one for one in ledger.kept - held[seat] if seat in ledger.keepers[one]}, (
                f"{seat} lost it"
            )
            assert not ledger.removed & held[seat] - struck_for(seat, table.gm), f"it came back to {seat}"
        assert FORGED not in table.gm.stored()
        for player in table.players:
            at_home = shared_with(player, player)
            at_home["log"] = [one for one in at_home["log"] if one not in struck_for(player, table.gm)]
            assert at_home == shared_with(table.gm, player), player
        assert ledger.kept and ledger.removed
