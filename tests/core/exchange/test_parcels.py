"""What comes out of a letter is what the same file, sent by hand, would give."""

import random

import pytest
from msgspec.structs import replace

from core.exchange.cartable import writer
from core.exchange.cartable.format import FileContents
from core.exchange.cartable.reader import read_bytes, read_file
from core.exchange.shared_folder import letters, parcels
from core.games import BUILT_IN
from core.model.documents import Campaign, Page
from core.model.errors import Refusal
from tests.core.exchange.table_support import hand_out
from tests.core.exchange.test_for_players import evening

SECRET, KEY = b"s" * 32, b"k" * 32


def through(folder, contents, now):
    letters.send(folder, SECRET, [letters.Outgoing(KEY, parcels.packed(contents))], now)
    return parcels.unpacked(BUILT_IN, letters.receive(folder, letters.directory_of(SECRET), KEY))


@pytest.mark.parametrize("game", BUILT_IN.ids)
def test_a_players_file_comes_through_whole(workspace, tmp_path, game):
    _, ids, _ = evening(workspace, game)
    by_hand = read_file(BUILT_IN, hand_out(workspace, ids[0], tmp_path / "a.cartable"))
    got = through(tmp_path, by_hand, by_hand.ancestry(by_hand.main).updated)
    assert got.from_gm and len(got.pictures) == 2
    assert replace(got, digest="", in_letter=False) == replace(by_hand, digest="")


def test_a_characters_file_comes_through_whole(workspace, tmp_path):
    _, ids, _ = evening(workspace)
    contents = writer.character_contents(workspace, workspace.character(ids[0]))
    by_hand = read_bytes(BUILT_IN, writer.encode(contents))
    assert replace(through(tmp_path, contents, 5), digest="", in_letter=False) == replace(by_hand, digest="")


@pytest.mark.parametrize("sections", [{}, {"head": [b"[]"]}, {"head": [b"{}"], "log": [b"]"]}])
def test_a_letter_that_holds_no_file_is_refused(sections):
    with pytest.raises(Refusal):
        parcels.unpacked(BUILT_IN, letters.Letter(1, letters.Parcel(sections)))


def test_positions_follow_the_gms_order_however_often_pages_are_slipped_in():
    chance, order, positions = random.Random(1), ["a", "b"], {}
    campaign = Campaign(id="c", game="loop", name="", state=BUILT_IN["loop"].state_type())
    for turn in range(150):
        # At first always at the same place, until no number is left between two pages.
        page = str(turn) if turn < 80 else order.pop(chance.randrange(len(order)))
        order.insert(1 if turn < 80 else chance.randrange(len(order)), page)
        pages = tuple(Page(id=one, game="loop", name="", campaign="c") for one in order)
        contents = FileContents(characters=(), campaign=campaign, pages=pages)
        positions = {one.id: one.position for one in parcels.keeping_positions(contents, positions).pages}
        assert list(positions) == order and list(positions.values()) == sorted(set(positions.values()))
