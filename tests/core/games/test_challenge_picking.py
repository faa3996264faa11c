"""Putting a move together, a card at a time."""

from core.games.impact.challenge import moves
from core.games.impact.challenge.picking import Picking
from core.games.impact.state import Card, Challenge, Earned, Row


def picking_after(outcome, visible, hidden):
    places = {"visible": visible, "hidden": hidden}
    cards = tuple(Card(id=one, row="row", place=place) for place, ids in places.items() for one in ids)
    earned = (Earned(id="move", outcome=outcome),)
    return Picking.start(Challenge(id="wall", rows=(Row(id="row"),), cards=cards, earned=earned))


def test_the_cards_picked_choose_a_criticals_move():
    start = picking_after("critical", "abc", "xy")
    half = start.with_card("a")
    assert not half.complete and set(half.pickable) == set("bcxy")
    whole = [half.with_card("b"), half.with_card("x"), start.with_card("x")]
    assert [one.move for one in whole] == [moves.DISCARD_TWO, moves.DISCARD_AND_REVEAL, moves.DISCARD_HIDDEN]
    assert all(one.complete for one in whole)


def test_a_move_chosen_twice_is_dropped_and_one_with_no_choice_takes_its_cards():
    start = picking_after("critical", "abc", "xy")
    assert start.with_move(moves.DISCARD_TWO).with_move(moves.DISCARD_TWO) == start
    forced = picking_after("critical", "ab", "xy").with_move(moves.DISCARD_TWO)
    assert forced.complete and set(forced.cards) == set("ab")
