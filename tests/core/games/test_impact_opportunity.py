"""Where an Opportunity card comes from, and what a manoeuvre is said to give."""

import pytest

from core.games import BUILT_IN
from core.games.impact import GAME
from core.games.impact.roll import pool
from core.games.impact.sheet import Named
from core.games.impact.variant import IMPACT
from core.model.errors import Refusal
from core.model.forms.fields import find
from core.model.log.rolls import Roll
from core.model.values import typed
from core.play.rolls import corrections
from core.play.rolls.amending import Amendment
from core.play.words.log_text import lines_of
from tests.core.games.test_challenge import Board
from tests.helpers import edit, sheet_of, start_roll


@pytest.fixture
def board(workspace):
    return Board(workspace)


def lay_opportunities(board, *rows):
    board.lay(*rows)
    for card in board.challenge.cards:
        board.do("name_card", card=card.id, card_kind="opportunity")


def sources(board):
    return [one.id for one in find(start_roll(board.workspace, board.yse).form(), ("opportunity",)).options]


def test_only_a_card_that_is_there_is_offered(board, workspace):
    lay_opportunities(board, "h")
    assert sources(board) == ["", "paper"]
    for source in ("hand", "challenge"):
        with pytest.raises(Refusal):
            pool.prepare(IMPACT, workspace.table(None, board.yse), pool.Options(opportunity=source))
    board.do("turn_card", card=board.cards("h")[0])
    edit(workspace, board.yse, ("hand",), (Named("Opportunité"),))
    assert sources(board) == ["", "hand", "challenge", "paper"]


@pytest.mark.parametrize(
    ("source", "discarded", "told", "held", "rows"),
    [
        ("hand", True, "Opportunity from the hand", 0, ["vv"]),
        ("challenge", False, "Opportunity from the Challenge", 1, ["vv"]),
        ("challenge", True, "Opportunity from the Challenge", 1, ["v"]),
        ("paper", True, "Opportunity on paper", 1, ["vv"]),
    ],
)
def test_the_log_says_where_the_card_came_from(board, workspace, source, discarded, told, held, rows):
    lay_opportunities(board, "vv")
    edit(workspace, board.yse, ("hand",), (Named("Opportunité"),))
    first, second = board.cards("vv")
    entry = board.roll(
        [1, 1, 1], opportunity=source, opportunity_card=second, opportunity_discarded=discarded
    )
    assert told in lines_of(BUILT_IN, entry)[-1]
    assert (len(sheet_of(workspace, board.yse).hand), board.rows, board.cards("v")) == (held, rows, [first])
    assert corrections.cancel(workspace, entry.id) == []
    assert (len(sheet_of(workspace, board.yse).hand), board.rows) == (1, ["vv"])


def test_a_locked_card_is_played_and_stays(board):
    lay_opportunities(board, "h", "v")
    board.roll([1, 1, 1], opportunity="challenge", opportunity_discarded=True)
    assert board.rows == ["h", "v"]


@pytest.mark.parametrize(
    ("cards", "kind", "faces", "story", "offered"),
    [
        ("h", "obstacle", [1, 1, 1], "You gain no dice, but the attempt reveals a card.", ["reveal_one"]),
        ("hh", "conflict", [1, 7, 7], "up to two cards are revealed.", ["reveal_two"]),
        ("h", "obstacle", [5, 1, 1], "or a card revealed.", None),
        ("v", "obstacle", [1, 1, 1], "You gain no edge.", None),
        ("hv", "competition", [1, 1, 1], "You gain no edge. The move is the Intrigueur’s.", ["hide"]),
    ],
)
def test_a_manoeuvres_words_agree_with_its_move(board, cards, kind, faces, story, offered):
    board.lay(cards, kind=kind)
    entry = board.roll(faces, intention="manoeuvre", chaos=2)
    assert (str(GAME.rolls.read(entry.roll).story).endswith(story), board.offered) == (True, offered)


def test_a_roll_of_an_older_format_reads_the_same():
    terms = [
        {"die": "d6", "source": "base", "amount": 1},
        {"die": "d6", "source": "opportunity", "amount": 2},
    ]
    roll = Roll(typed({"opportunity": True}, pool.Options), typed({"terms": terms}, pool.Pool))
    shown = GAME.rolls.read(roll)
    assert (str(shown.breakdown), shown.tags) == ("D6: base\xa01 + Opportunity\xa02", ())


def test_correcting_a_roll_takes_back_its_move_and_keeps_its_card_discarded(board, workspace):
    lay_opportunities(board, "hvv")
    entry = board.roll([5, 1, 1], opportunity="challenge", opportunity_discarded=True)
    board.do("move", move="reveal_one", cards=board.cards("h"))
    amendment = Amendment(workspace, entry.id)
    amendment.choose(find(amendment.fields(), ("intention",)), "resist")
    assert (amendment.apply({}), board.rows, board.offered) == ([], ["hv"], None)


def test_two_opportunities_are_told_apart_by_their_place(board, workspace):
    lay_opportunities(board, "vv", "v")
    form = start_roll(workspace, board.yse, opportunity="challenge").form()
    labels = [str(one.label) for one in find(form, ("opportunity_card",)).options]
    assert labels == [f"Opportunity · Row {row}, card {card}" for row, card in ((1, 1), (1, 2), (2, 1))]
