"""A Compétition between several sides."""

import pytest

from core.games import BUILT_IN
from core.games.impact.sheet import Sheet
from core.play.words.log_text import lines_of
from core.public.table import public_table
from tests.core.games.test_challenge import Board
from tests.helpers import add, start_roll, take


@pytest.fixture
def board(workspace):
    return Board(workspace)


def takes(board, who, side=0):
    board.do("announce", who, outcome="success")
    return board.do("move", who, move=board.offered[side], cards=board.cards("v"))


@pytest.mark.parametrize(
    ("yse", "orso", "seized", "verdict", "told"),
    [
        (2, 1, 1, "The Compétition goes to Ysé", "The side “Ysé” wins the Challenge"),
        (0, 2, 1, "The Compétition goes to Orso", "The side “Orso” wins the Challenge"),
        (2, 2, 3, "The Intrigueur wins the Challenge", "The Intrigueur wins the Challenge"),
        (2, 2, 1, "The Challenge ends in a draw", "it is a draw."),
        (1, 0, 1, "The Challenge ends in a draw", "it is a draw."),
    ],
)
def test_the_largest_pile_of_all_wins(board, yse, orso, seized, verdict, told):
    board.do("new", kind="competition", one_each=True, visible=yse + orso, hidden=seized)
    for who in [board.yse] * yse + [board.orso] * orso:
        takes(board, who)
    for _ in range(seized):
        last = board.play("failure", "seize", "h")
    assert (str(board.public.result[0]), told in lines_of(BUILT_IN, last)[-1]) == (verdict, True)
    assert {side.name: len(side.cards) for side in board.challenge.sides} == {"Ysé": yse, "Orso": orso}


def test_a_team_shares_a_pile_and_a_rival_npc_has_its_own(board, workspace):
    rival = add(workspace, "impact", "The Warden", Sheet(), board.campaign, npc=True)
    board.lay("vvvv", kind="competition")
    board.do("sides", count=3, members0=[board.yse, board.orso], members1=[rival], name2="The crowd")
    takes(board, board.yse)
    assert lines_of(BUILT_IN, takes(board, board.orso))[-2:] == [
        "A card is taken.",
        "The side “Orso, Ysé” has 2 cards.",
    ]
    takes(board, rival)
    assert str(board.public.standing) == (
        "Orso, Ysé: 2 cards · Side 2: 1 card · The crowd: 0 cards · Intrigueur: 0 cards"
    )
    public = repr(public_table(workspace, board.campaign).table)
    assert (rival in public, "Warden" in public) == (False, False)
    takes(board, None, side=2)
    assert [len(side.cards) for side in board.challenge.sides] == [2, 1, 1]
    board.do("duplicate")
    assert [(side.name, side.cards) for side in board.state.prepared[0].sides][2] == ("The crowd", ())


def test_players_see_whose_side_a_move_is_for(board, workspace):
    board.do("new", kind="competition", one_each=True, visible=1, hidden=0)
    rolling = start_roll(workspace, board.orso)
    take(rolling, "throw", [5])
    rolling.finish()
    assert [str(move.label) for move in board.public.turn.moves] == ["Take 1 visible for Orso"]


def test_sides_that_make_no_sense_are_refused(board):
    board.lay("vv", kind="competition")
    board.refuses("one side only", "sides", members0=[board.yse], members1=[board.yse])
    board.do("sides", count=3, members2=[board.yse])
    takes(board, board.yse)
    board.refuses("has taken cards", "sides", count=2)
    board.do("rename", kind="conflict")
    board.refuses("Only a Compétition", "sides")


def test_a_side_that_concedes_does_not_win(board):
    board.do("new", kind="competition", one_each=True, visible=4, hidden=0)
    for who in (board.yse, board.yse, board.orso):
        takes(board, who)
    board.do("concede", board.yse)
    board.do("yield")
    assert board.challenge.winner == "Orso"
