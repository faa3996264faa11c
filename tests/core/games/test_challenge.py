"""The rules of Challenges, on a real workspace."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.games import BUILT_IN
from core.games.impact import GAME
from core.games.impact.challenge import view
from core.games.impact.sheet import Sheet
from core.games.impact.variant import IMPACT
from core.model.changes import Change, patches_between
from core.model.errors import Refusal
from core.model.log.rolls import Decision
from core.play.rolls import corrections
from core.play.roster import roster
from core.play.words.log_text import lines_of
from core.public.table import public_table
from core.storage.library import LogScope
from tests.helpers import add, do, reopened, sheet_of, start_roll, take


class Board:
    """A campaign of two players. Rows are written as "hhv": two hidden cards and a visible one."""

    def __init__(self, workspace):
        self.workspace = workspace
        self.campaign = roster.create_campaign(workspace, "impact", "Lower Town")
        self.yse, self.orso = (
            add(workspace, "impact", name, Sheet(), self.campaign) for name in ("Ysé", "Orso")
        )

    def do(self, action, actor=None, **answers):
        return do(self.workspace, f"challenge_{action}", self.campaign, actor, **answers)

    def lay(self, first, *more, kind="obstacle"):
        self.do("new", name="Escape", kind=kind, hidden=first.count("h"), visible=first.count("v"))
        for row in more:
            self.do("add_row", hidden=row.count("h"), visible=row.count("v"))

    @property
    def state(self):
        return self.workspace.campaign(self.campaign).state

    @property
    def challenge(self):
        return self.state.challenge

    @property
    def rows(self):
        challenge = self.challenge
        return ["".join(sorted(card.place[0] for card in challenge.in_row(row.id))) for row in challenge.rows]

    @property
    def offered(self):
        turn = view.of_challenge(IMPACT, self.workspace.table(self.campaign), self.challenge).turn
        return turn and [move.id for move in turn.moves]

    @property
    def public(self):
        table = public_table(self.workspace, self.campaign).table
        return table.state.challenge and view.of_challenge(IMPACT, table, table.state.challenge)

    def cards(self, faces, row=0):
        left = list(self.challenge.in_row(self.challenge.rows[row].id))
        return [left.pop([card.place[0] for card in left].index(face)).id for face in faces]

    def play(self, outcome, move, faces="", row=0):
        self.do("announce", self.yse, outcome=outcome)
        return self.do("move", self.yse, move=move, cards=self.cards(faces, row))

    def roll(self, faces, decision=None, secret=False, **options):
        rolling = start_roll(self.workspace, self.yse, **{"chaos": 0} | options)
        rolling.secret = secret
        take(rolling, "throw", faces)
        if decision:
            rolling.decide("manoeuvre", Decision(choice=decision))
        rolling.finish()
        return rolling.entry

    def refuses(self, cause, action, actor=None, **answers):
        before = self.workspace.table(self.campaign), len(self.workspace.stack.done)
        with pytest.raises(Refusal, match=cause):
            self.do(action, actor, **answers)
        assert (self.workspace.table(self.campaign), len(self.workspace.stack.done)) == before

    def flag(self, character_id, **flags):
        one = self.workspace.character(character_id)
        self.workspace.apply(Change("flag", patches_between(one, replace(one, **flags))))


@pytest.fixture
def board(workspace):
    return Board(workspace)


STRONG = {
    "discard_hidden": ("h", "hhvvv"),
    "discard_two": ("vv", "hhhv"),
    "reveal_two": ("hh", "hvvvvv"),
    "discard_and_reveal": ("vh", "hhvvv"),
}
DISCARD, REVEAL = {"discard_one": ("v", "hhhvv")}, {"reveal_one": ("h", "hhvvvv")}
MOVES = {
    "critical": STRONG,
    "success": DISCARD | REVEAL,
    "complication": DISCARD,
    "opportunity": REVEAL,
    "failure": REVEAL,
    "disaster": STRONG,
}


@pytest.mark.parametrize("kind", ["obstacle", "conflict"])
@pytest.mark.parametrize("outcome", MOVES)
def test_challenge_every_move_of_every_outcome(board, kind, outcome):
    board.lay("hhhvvv", kind=kind)
    board.do("announce", board.yse, outcome=outcome)
    assert board.offered == list(MOVES[outcome])
    for move, (faces, left) in (STRONG | DISCARD | REVEAL).items():
        if move not in MOVES[outcome]:
            board.refuses("does not allow", "move", move=move, cards=board.cards(faces))
            continue
        board.do("move", move=move, cards=board.cards(faces))
        assert (board.rows, board.offered) == ([left], None)
        board.workspace.undo()


def test_challenge_moves_take_the_right_cards_and_all_they_can(board):
    board.lay("hvvv")
    board.do("announce", outcome="critical")
    board.refuses("another card", "move", move="discard_two", cards=board.cards("v"))
    board.refuses("cannot take", "move", move="discard_two", cards=board.cards("vvv"))
    board.refuses("cannot take", "move", move="discard_two", cards=board.cards("vh"))
    board.refuses("cannot take", "move", move="discard_and_reveal", cards=board.cards("h") * 2)
    board.do("move", move="reveal_two", cards=board.cards("h"))
    board.refuses("no move", "announce", outcome="failure")
    board.refuses("No move", "move", move="discard_one", cards=board.cards("v"))
    board.do("announce", outcome="disaster")
    assert (board.rows, board.offered) == (["vvvv"], ["discard_two", "discard_and_reveal"])


@pytest.mark.parametrize(
    ("cards", "labels"),
    [
        ("v", ["Discard 1 visible"]),
        ("h", ["Discard 1 hidden", "Reveal 1 hidden"]),
        ("vv", ["Discard 2 visible", "Discard 1 visible"]),
        (
            "hv",
            [
                "Discard 1 hidden",
                "Discard 1 visible",
                "Reveal 1 hidden",
                "Discard 1 visible and reveal 1 hidden",
            ],
        ),
    ],
)
def test_challenge_moves_are_named_for_what_they_can_do(board, cards, labels):
    board.lay(cards)
    board.do("announce", outcome="critical")
    assert [str(move.label) for move in board.public.turn.moves] == labels


@pytest.mark.parametrize(("face", "offered"), [(1, ["hide"]), (5, None)])
def test_competition_failed_resistance_lets_the_intrigueur_move(board, face, offered):
    board.lay("hv", kind="competition")
    board.roll([face], intention="resist")
    assert board.offered == offered


def test_challenge_is_won_with_its_last_card_and_the_log_says_so(board):
    board.lay("v")
    board.do("name_card", card=board.cards("v")[0], label="The dog")
    entry = board.play("success", "discard_one", "v")
    assert lines_of(BUILT_IN, entry)[1:] == [
        "A visible card is discarded: “The dog”.",
        "The players win the Challenge “Escape”.",
    ]
    board.refuses("No Challenge", "announce", outcome="success")
    board.do("put_away")
    assert board.state == GAME.state_type()


def test_challenge_complication_with_nothing_to_discard_gives_a_die(board, workspace):
    board.lay("hh")
    board.roll([5, 7], chaos=1)
    assert board.offered == ["bonus_die"]
    board.do("move", move="bonus_die")
    board.roll([1, 1])
    assert (board.rows, sheet_of(workspace, board.yse).bonuses) == (["hh"], ())


def test_challenge_move_earned_by_a_roll_survives_a_restart_and_can_be_cancelled(board, workspace):
    board.lay("hv")
    first, _ = board.roll([5]), board.roll([1])
    with reopened(workspace) as again:
        earned = again.campaign(board.campaign).state.challenge.earned
    assert [(one.character, one.outcome) for one in earned] == [
        (board.yse, "success"),
        (board.yse, "failure"),
    ]
    corrections.cancel(workspace, first.id)
    assert board.offered == ["reveal_one"]
    board.do("pass")
    assert (board.offered, board.rows) == (None, ["hv"])


def test_challenge_resisting_earns_no_move(board):
    board.lay("hv")
    board.roll([5], intention="resist")
    assert board.offered is None


@pytest.mark.parametrize(
    ("faces", "decision", "offered", "dice"),
    [
        ([5, 1, 1, 1], None, None, 2),
        ([5, 1, 1, 1], "reveal", ["reveal_one"], 0),
        ([6, 6, 1, 1], "reveal", ["reveal_two"], 0),
        ([5, 1, 7, 1], "reveal", ["reveal_one"], 0),
        ([1, 1, 7, 1], None, None, 1),
        ([1, 1, 1, 1], None, ["reveal_one"], 0),
        ([1, 1, 7, 7], None, ["reveal_two"], 0),
    ],
)
def test_challenge_manoeuvre_gives_dice_or_reveals(board, workspace, faces, decision, offered, dice):
    board.lay("hhv")
    board.roll(faces, decision, intention="manoeuvre", modifier=1, chaos=2)
    assert (board.offered, sum(one.dice for one in sheet_of(workspace, board.yse).bonuses)) == (offered, dice)


def test_challenge_peripetie_reveals_and_is_logged(board):
    board.lay("hv")
    board.refuses("hidden card", "peripetie", card=board.cards("v")[0])
    entry = board.do("peripetie", card=board.cards("h")[0], words="The lights go out")
    assert (board.rows, lines_of(BUILT_IN, entry)) == (
        ["vv"],
        ["Péripétie", "A Péripétie shakes up the Challenge.", "The lights go out", "A card is revealed."],
    )


def test_challenge_cards_are_played_and_only_a_bonus_is_a_spark(board, workspace):
    board.lay("hvv")
    hidden, plain, bonus = board.cards("hvv")
    for card in (hidden, bonus):
        board.do("name_card", card=card, bonus=True)
    board.refuses("visible", "play_card", card=hidden)
    board.refuses("visible", "spark", board.yse, card=hidden)
    board.refuses("Bonus card", "spark", board.yse, card=plain)
    board.do("play_card", card=plain)
    assert board.rows == ["hvv"]
    board.do("play_card", card=plain, discard=True)
    board.do("spark", board.yse, card=bonus)
    assert (board.rows, sheet_of(workspace, board.yse).sparks) == (["h"], 1)


def test_challenge_players_concede_one_by_one(board, workspace):
    for flags in ({"absent": True}, {"npc": True}):
        add(workspace, "impact", "Not playing", Sheet(), board.campaign, **flags)
    board.lay("hv")
    board.do("concede", board.yse)
    board.refuses("still in", "concede", board.yse)
    with pytest.raises(Refusal, match="conceded"):
        board.roll([5])
    assert start_roll(workspace, board.orso, assistants=(board.yse,)).roll.pool.counts["d6"] == 1
    assert (board.challenge.result, board.offered) == ("", None)
    board.do("concede", board.orso)
    assert board.challenge.result == "players_conceded"
    assert [one.sheet.sparks for one in workspace.table(board.campaign).characters] == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("action", "result", "sparks"),
    [("all_concede", "players_conceded", 1), ("yield", "intrigueur_conceded", 0), ("defeat", "defeated", 0)],
)
def test_challenge_other_endings(board, workspace, action, result, sparks):
    board.lay("hv")
    board.do("concede", board.yse)
    board.do(action)
    assert board.challenge.result == result
    assert [sheet_of(workspace, one).sparks for one in (board.yse, board.orso)] == [1, sparks]


def test_challenge_prepared_ahead_edited_set_aside_and_resumed(board):
    board.lay("hv")
    board.do("new", name="Later", hidden=1, visible=0)
    (later,) = board.state.prepared
    board.do("add_card", challenge=later.id, visible=1)
    board.do("turn_card", challenge=later.id, card=later.cards[0].id)
    board.refuses("already under way", "start", challenge=later.id)
    board.play("failure", "reveal_one", "h")
    first = board.challenge
    board.do("put_away")
    board.do("start", challenge=later.id)
    assert (board.challenge.name, board.rows, board.state.prepared) == ("Later", ["vv"], (first,))
    board.do("remove_card", card=later.cards[0].id)
    board.do("delete", challenge=first.id)
    assert (board.rows, board.state.prepared) == (["v"], ())


def test_challenge_limits_are_refused(board):
    board.refuses("one card", "new", hidden=0, visible=0)
    board.refuses("30 cards", "new", hidden=30, visible=1)
    board.lay(*"v" * 8)
    board.refuses("8 rows", "add_row")


@pytest.mark.parametrize(
    ("faces", "result"), [("3 4 5 6 3", "surpassed"), ("66662", "disaster"), ("16666", "disaster")]
)
def test_surpass_with_real_dice(board, faces, result):
    board.lay("hhv")
    assert (board.public.surpass_dice, board.public.surpass_chance) == (5, Fraction(32, 243))
    board.refuses("5 faces", "surpass", faces="3333")
    board.refuses("5 faces", "surpass", faces="")
    board.refuses("cannot show 7", "surpass", faces="33337")
    line = lines_of(BUILT_IN, board.do("surpass", faces=faces))[2]
    assert board.challenge.result == result
    assert f"with real dice, gives [{' '.join(faces.replace(' ', ''))}]." in line


def test_surpass_of_the_largest_challenge_fits_a_pool(board):
    board.lay("h" * 30)
    board.do("surpass")
    faces = board.challenge.surpass.faces
    assert (len(faces), board.challenge.surpass.real) == (60, False)
    assert board.challenge.result == ("disaster" if {1, 2} & set(faces) else "surpassed")


@pytest.mark.parametrize("outcome", MOVES)
def test_competition_moves(board, outcome):
    board.lay("hv", kind="competition")
    board.do("announce", outcome=outcome)
    won = outcome in ("critical", "success", "complication")
    assert board.offered == (["take", "reveal_one"] if won else ["hide"])


@pytest.mark.parametrize(("taken", "seized", "result"), [(2, 1, "won"), (1, 2, "lost"), (1, 1, "draw")])
def test_competition_goes_to_the_larger_pile(board, taken, seized, result):
    board.lay("v" * (taken + 1) + "h" * (seized - 1), kind="competition")
    for _ in range(taken):
        board.play("success", "take", "v")
    board.play("failure", "hide", "v")
    for _ in range(seized):
        assert not board.challenge.result
        board.play("disaster", "seize", "h")
    assert board.challenge.result == result


def test_competition_failed_manoeuvre_keeps_its_die_and_the_intrigueur_moves(board, workspace):
    board.lay("hv", kind="competition")
    board.roll([1, 7], intention="manoeuvre", chaos=1)
    assert (board.offered, sheet_of(workspace, board.yse).bonuses[0].dice) == (["hide"], 1)


def test_linked_row_keeps_its_last_card_until_the_row_below_is_revealed(board):
    board.lay("h", "vv")
    board.play("critical", "discard_two", "v", row=1)
    last = board.cards("v", 1)
    board.refuses("last card", "play_card", card=last[0], discard=True)
    board.do("announce", outcome="success")
    assert board.offered == ["reveal_one"]
    board.do("pass")
    board.play("complication", "bonus_die")
    board.do("announce", outcome="critical")
    board.refuses("last card", "move", move="discard_and_reveal", cards=last + board.cards("h"))
    board.do("move", move="discard_and_reveal", cards=board.cards("h") + last)
    assert (board.rows, board.challenge.result) == (["v", ""], "")
    board.play("success", "discard_one", "v")
    assert board.challenge.result == "won"


def test_linked_lock_can_be_lifted(board):
    board.lay("h", "h")
    board.do("announce", outcome="critical")
    board.refuses("last card", "move", move="discard_hidden", cards=board.cards("h", 1))
    board.do("lock")
    board.do("move", move="discard_hidden", cards=board.cards("h", 1))
    assert board.rows == ["h", ""]


def test_challenge_secrets_stay_out_of_the_public_view_and_of_the_log(board, workspace):
    board.do("new", name="SECRET plan", start=False)
    assert board.public is None
    board.lay("hhv")
    for card, label in zip(board.cards("hhv"), ("SECRET one", "SECRET two", "Fog"), strict=True):
        board.do("name_card", card=card, label=label, bonus=True)
    board.play("critical", "discard_hidden", "h")
    board.do("announce", board.orso, outcome="success")
    board.do("concede", board.orso)
    assert "Orso" in repr(board.public)
    board.flag(board.orso, npc=True)
    assert [(card.label, card.bonus) for card in board.public.rows[0].cards] == [("Fog", True), ("", False)]
    log = [lines_of(BUILT_IN, entry) for entry in workspace.whole_log(LogScope(board.campaign))]
    assert "SECRET" not in repr((board.public, log))
    assert "Orso" not in repr(board.public)


@pytest.mark.parametrize("secret", [True, False])
def test_challenge_move_of_a_secret_roll_is_not_public(board, secret):
    board.lay("hv")
    board.roll([5], secret=secret)
    board.do("put_away")
    board.do("start", challenge=board.state.prepared[0].id)
    assert board.offered
    assert (board.public.turn is None) == secret


@pytest.mark.parametrize("junk", [None, 3, "x", [1], [{"id": 1}], {"a": 1}])
def test_challenge_log_survives_any_imported_patch(junk):
    for part in ("cards", "earned", "rows", "kind", "surpass", "result"):
        assert GAME.explain_state(("challenge", part), junk, junk) == ""
    assert GAME.explain_state(("challenge",), junk, junk) == ""
