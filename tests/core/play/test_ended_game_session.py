"""After the end of a game session, play starts the next one, and book-keeping does not."""

import pytest

from core.games.brigades.sheet import Brigadiste
from core.games.loop.sheet import Kid
from core.model.changes import Change, patches_between
from core.model.documents import Clock, Page
from core.play.log import remembering
from core.play.rolls import plain_dice
from core.play.roster import editing, roster
from core.play.table import clocks, showing
from core.play.table.actions import after_long_gap
from core.rules import formula_parser
from core.storage.library import LogScope
from tests.helpers import add, do, reopened, sheet_of, start_roll

SPENT = {"loop": Kid(luck=0, pride_used=True), "brigades": Brigadiste(four_r_used=True)}


def ended(workspace, game="loop", alone=False):
    campaign = None if alone else roster.create_campaign(workspace, game, "C")
    character = add(workspace, game, "A", SPENT[game], campaign)
    do(workspace, "end_session", campaign, None if campaign else character)
    return campaign, character


def log(workspace, campaign, character=None):
    entries = workspace.log(LogScope(campaign) if campaign else LogScope(character=character), limit=20)
    return [(one.event, one.session, one.scene) for one in reversed(entries) if one.counts]


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize(("game", "step"), [("loop", "throw"), ("brigades", "all")])
def test_a_roll_starts_the_next_game_session_once(workspace, game, step, alone):
    campaign, character = ended(workspace, game, alone)
    with reopened(workspace) as again:
        for _ in range(2):
            start_roll(again, character).take(step)
        assert log(again, campaign, character) == [
            ("end_session", 1, 1),
            ("new_session", 2, 1),
            ("", 2, 1),
            ("", 2, 1),
        ]


def test_that_roll_has_what_a_new_game_session_gives_back(workspace):
    _, kid = ended(workspace)
    start_roll(workspace, kid).take("throw")
    assert (sheet_of(workspace, kid).luck, sheet_of(workspace, kid).pride_used) == (3, False)
    _, nadia = ended(workspace, "brigades")
    rolling = start_roll(workspace, nadia, four_r=True)
    rolling.take("all")
    assert len(rolling.roll.faces("four_r")) == 1 and sheet_of(workspace, nadia).four_r_used


def test_opening_a_roll_starts_nothing_and_asks_nothing(workspace):
    campaign, kid = ended(workspace)
    rolling = start_roll(workspace, kid)
    rolling.steps()
    assert not after_long_gap(workspace, rolling.table)
    assert (workspace.table(campaign).time, sheet_of(workspace, kid).luck) == ((1, 1), 0)


@pytest.mark.parametrize(
    ("game", "action"),
    [
        ("loop", "new_scene"),
        ("loop", "trouble_start"),
        ("loop", "anchor_scene"),
        ("brigades", "ordinary_scene"),
    ],
)
def test_an_event_of_play_starts_it_at_its_first_scene(workspace, game, action):
    campaign, _ = ended(workspace, game)
    do(workspace, action, campaign)
    assert log(workspace, campaign)[1:] == [("new_session", 2, 1), (action, 2, 1)]


def test_a_clock_starts_it(workspace):
    campaign, _ = ended(workspace)
    editing.put_clock(workspace, campaign, Clock("c"))
    clocks.move_clock(workspace, campaign, "c", 1)
    assert log(workspace, campaign)[-1] == ("clock_moved", 2, 1)


@pytest.mark.parametrize(("recap", "session"), [(False, 2), (True, 1)])
def test_showing_a_page_starts_it_unless_it_is_the_recap(workspace, recap, session):
    campaign, _ = ended(workspace)
    page = Page(id=remembering.recap_id(campaign, 1) if recap else "p", game="loop", campaign=campaign)
    workspace.apply(Change("set-up", patches_between(None, page)))
    showing.reveal(workspace, page.id)
    assert log(workspace, campaign)[-1] == ("page_shown", session, 1)


def test_plain_dice_start_it(workspace):
    campaign, _ = ended(workspace)
    plain_dice.throw(workspace, formula_parser.parse("d6"), campaign)
    assert log(workspace, campaign)[-1] == ("", 2, 1)


def test_book_keeping_stays_in_the_ended_one_and_starting_by_hand_skips_none(workspace):
    campaign, kid = ended(workspace)
    remembering.write_line(workspace, LogScope(campaign), "Next time, the lighthouse.")
    do(workspace, "new_mystery", campaign)
    do(workspace, "new_session", campaign)
    start_roll(workspace, kid).take("throw")
    assert [session for _, session, _ in log(workspace, campaign)] == [1, 1, 1, 2, 2]


def test_an_end_that_was_undone_starts_nothing(workspace):
    campaign, kid = ended(workspace)
    workspace.undo()
    start_roll(workspace, kid).take("throw")
    assert log(workspace, campaign) == [("", 1, 1)]
