"""Cancelling or reopening a roll takes back the move that it earned."""

import random

import pytest

from core.games.impact.challenge import moves
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from tests.core.games.test_challenge import STRONG, Board
from tests.helpers import do, reopened, sheet_of

CRITICAL = {"faces": [6, 6], "modifier": 1}


@pytest.fixture
def board(workspace):
    return Board(workspace)


def cancel(board, entry):
    return list(map(str, corrections.cancel(board.workspace, entry.id)))


@pytest.mark.parametrize("move", STRONG)
def test_a_criticals_move_is_taken_back_and_undo_plays_it_again(board, workspace, move):
    board.lay("hhhvvv")
    before, entry = board.challenge, board.roll(**CRITICAL)
    played = board.do("move", board.yse, move=move, cards=board.cards(STRONG[move][0]))
    with reopened(workspace) as again:
        assert again.entry(played.id).follows == entry.id
    assert (cancel(board, entry), board.challenge, workspace.entry(played.id).counts) == ([], before, False)
    workspace.undo()
    assert (board.rows, workspace.entry(played.id).counts) == ([STRONG[move][1]], True)


def test_a_card_that_has_moved_since_is_named_and_the_other_comes_back(board):
    board.lay("hhh")
    fog, dog = board.cards("hh")
    board.do("name_card", card=fog, label="Fog")
    entry = board.roll(**CRITICAL)
    board.do("move", move="reveal_two", cards=[fog, dog])
    board.do("play_card", card=fog, discard=True)
    assert (cancel(board, entry)[0], board.rows) == ("A card is revealed: “Fog”.", ["hh"])


def test_a_reopened_roll_earns_its_move_once(board, workspace):
    board.lay("hhv")
    entry = board.roll(**CRITICAL)
    for _ in range(2):
        board.do("move", move="discard_hidden", cards=board.cards("h"))
        assert (corrections.reopen(workspace, entry.id), board.rows, board.offered) == ([], ["hhv"], None)
        ActiveRoll.resume(workspace, entry.id).finish()
        assert [one.outcome for one in board.challenge.earned] == ["critical"]


def test_a_move_that_stands_is_not_earned_again(board, workspace):
    board.lay("hh")
    entry = board.roll([1])
    board.do("move", move="reveal_one", cards=board.cards("h"))
    board.play("success", "discard_one", "v")
    assert corrections.reopen(workspace, entry.id)
    ActiveRoll.resume(workspace, entry.id).finish()
    assert (board.rows, board.offered) == (["h"], None)


def test_a_won_challenge_goes_on_with_the_moves_that_waited(board):
    board.lay("v")
    first, _ = board.roll([5]), board.roll([6])
    board.do("move", move="discard_one", cards=board.cards("v"))
    assert (board.challenge.result, board.offered) == ("won", None)
    assert (cancel(board, first), board.challenge.result, board.offered) == ([], "", ["discard_one"])


def test_a_move_is_taken_back_from_its_own_challenge_when_that_is_set_aside(board):
    board.lay("hv")
    before, played, waiting = board.challenge, board.roll([5]), board.roll([1])
    board.do("move", move="discard_one", cards=board.cards("v"))
    board.do("put_away")
    board.lay("v")
    board.play("success", "discard_one", "v")
    assert cancel(board, played) == cancel(board, waiting) == []
    assert (board.state.prepared, board.challenge.result) == ((before,), "won")


@pytest.mark.parametrize("since", ["conceded", "drawn", "row removed"])
def test_a_card_that_cannot_come_back_is_named(board, workspace, since):
    do(workspace, "cards_edit", board.campaign, deck="challenge", lines="2 × Fog")
    board.lay("v", "v")
    entry = board.roll([5])
    board.do("move", move="discard_one", cards=board.cards("v"))
    if since == "drawn":
        do(workspace, "cards_draw", board.campaign, board.orso, deck="challenge")
    else:
        board.do("yield" if since == "conceded" else "remove_row")
    before = board.challenge
    assert (cancel(board, entry)[0], board.challenge) == ("A visible card is discarded: “Fog”.", before)


def test_the_die_of_a_complication_is_taken_back(board, workspace):
    board.lay("h")
    entry = board.roll([5, 7], chaos=1)
    board.do("move", move="bonus_die")
    assert (cancel(board, entry), sheet_of(workspace, board.yse).bonuses, board.offered) == ([], (), None)


@pytest.mark.parametrize("seed", range(6))
def test_cancelling_every_roll_from_the_last_gives_back_the_board(board, seed):
    chance = random.Random(seed)
    board.lay("hhv", "hv", kind=("conflict", "competition")[seed % 2])
    if seed % 2:
        board.do("sides", count=3, members1=[board.yse] if seed > 1 else [])
    boards = []
    while not board.challenge.result and len(boards) < 12:
        before = board.challenge
        boards.append((before, board.roll([chance.choice([1, 5, 6, 6]) for _ in "ab"], modifier=1)))
        if board.challenge.earned:
            move, picked = chance.choice(moves.offered(before, board.challenge.earned[0])), []
            while cards := moves.pickable(before, move, picked):
                picked.append(chance.choice(cards))
            board.do("move", move=move.id, cards=picked)
    for before, entry in reversed(boards):
        assert (cancel(board, entry), board.challenge) == ([], before)
