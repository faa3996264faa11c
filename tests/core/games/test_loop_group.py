import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from core.games import BUILT_IN
from core.games.loop import GAME
from core.games.loop.group import contest, lead
from core.games.loop.roll import odds
from core.games.loop.sheet import Attributes, Item, KeptDice, Kid, Relationship
from core.games.loop.state import LoopState, SpecialAttribute
from core.games.loop.variant import LOOP
from core.model.documents import Campaign, Character
from core.model.errors import Refusal
from core.model.forms.fields import find
from core.model.kinds import CAMPAIGN
from core.model.log.rolls import Decision
from core.model.marks import without_secrets
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import editing, roster
from core.play.words.log_text import lines_of
from core.public.log import public_entry
from core.public.recap import written_recap
from core.public.table import public_table
from core.rules.table import SOMEONE_ELSE, Table
from core.storage.library import LogScope
from tests.core.games.test_loop_effects import offered, rolled
from tests.helpers import add, do, edit, sheet_of, start_roll, step_of, take


@pytest.fixture
def party(workspace):
    campaign = roster.create_campaign(workspace, "loop", "Summer")
    return campaign, *(add(workspace, "loop", name, Kid(), campaign) for name in ("Ana", "Bo", "Cy"))


def finished(workspace, kid, sixes, secret=False, **options):
    roll = rolled(workspace, kid, sixes, **options)
    roll.set_stake("", secret)
    roll.finish()
    return roll.entry


def left(table):
    pool = lead.current(table)
    return pool.left if pool else 0


def sixes(dice, rerolls):
    six = icepool.d6.map(lambda face: int(face == 6))
    count = dice @ six
    for _ in range(rerolls):
        count = count.map(lambda kept: kept + (dice - kept) @ six)
    return count


@pytest.mark.parametrize(("count", "dice"), [(0, 0), (1, 2), (2, 4), (3, 6), (5, 6)])
def test_inspiring_makes_a_pool_or_costs_a_condition(workspace, party, count, dice):
    campaign, ana, *_ = party
    lone = add(workspace, "loop", "Di", Kid())
    for kid in (ana, lone):
        finished(workspace, kid, count, trait="lead")
        assert len(sheet_of(workspace, kid).conditions) == (count == 0)
    assert left(workspace.table(campaign)) == sheet_of(workspace, lone).lead_dice == dice


def test_lead_dice_go_to_the_others_and_there_is_one_pool(workspace, party):
    campaign, ana, bo, cy = party
    finished(workspace, ana, 2, trait="lead")
    assert len(start_roll(workspace, ana, trait="move", lead_dice=2).display().dice) == 1
    roll = start_roll(workspace, bo, trait="move", lead_dice=3)
    take(roll, "throw", [1, 2, 3, 4])
    assert left(workspace.table(campaign)) == left(public_table(workspace, campaign).table) == 1
    assert "3 dice are taken from the Lead pool." in lines_of(BUILT_IN, roll.entry)
    with pytest.raises(Refusal, match="that many dice"):
        do(workspace, "lead_hand_out", campaign, dice=2)
    do(workspace, "lead_hand_out", campaign, dice=1)
    corrections.cancel(workspace, roll.entry.id)
    assert left(workspace.table(campaign)) == 3
    finished(workspace, cy, 1, trait="lead")
    assert (lead.current(workspace.table(campaign)).leader, left(workspace.table(campaign))) == (cy, 2)


def test_a_roll_spent_on_a_pool_adds_nothing_to_the_trouble(workspace, party):
    campaign, ana, bo, _ = party
    do(workspace, "trouble_start", campaign)
    finished(workspace, ana, 2, trait="lead", use="inspire")
    finished(workspace, bo, 3, trait="lead")
    table = workspace.table(campaign)
    assert ([share.successes for share in table.state.trouble.shares], left(table)) == ([0, 3], 4)


@pytest.mark.parametrize(("dice", "rival"), [(1, 1), (3, 5), (7, 2), (4, 0), (0, 3)])
@pytest.mark.parametrize(("ahead", "rerolls"), [(0, (0, 0)), (0, (1, 1)), (1, (2, 0)), (-2, (0, 1))])
def test_contest_odds_equal_icepool(dice, rival, ahead, rerolls):
    margin = sixes(dice, rerolls[0]) + ahead - sixes(rival, rerolls[1])
    expected = {
        key: margin.probability(sign, 0) for key, sign in (("win", ">"), ("tie", "=="), ("lose", "<"))
    }
    assert odds.contest(6, dice, rival, ahead, *rerolls) == expected


def test_a_contest_shows_its_odds_before_each_roll(workspace, party):
    _, ana, bo, _ = party
    edit(workspace, bo, ("attributes", "body"), 3)
    win = start_roll(workspace, ana, trait="force", rival=bo).odds()[0].bars[0]
    assert (win.chance, win.other) == tuple((sixes(1, n) > sixes(3, n)).probability(True) for n in (0, 1))
    finished(workspace, ana, 1, trait="force", rival=bo)
    answer = start_roll(workspace, bo, trait="force")
    chances = [sixes(3, 0).probability(sign, 1) for sign in (">", "==", "<")]
    assert [bar.chance for bar in answer.odds()[0].bars] == chances
    assert step_of(answer, "throw").chance == chances[0]


def test_the_first_to_roll_can_still_push_and_a_tie_is_bought_off(workspace, party):
    campaign, ana, bo, cy = party

    def standing():
        table = workspace.table(campaign)
        return str(contest.explanation(LOOP, table, contest.current(table)))

    first = finished(workspace, ana, 1, trait="force", rival=bo)
    assert standing() == "Bo has yet to roll."
    do(workspace, "contest_tell", actor=bo, successes=2)
    assert standing() == "Bo wins."
    with pytest.raises(Refusal, match="tied"):
        do(workspace, "contest_buy", actor=ana)
    corrections.reopen(workspace, first.id)
    again = ActiveRoll.resume(workspace, first.id)
    take(again, "push", [6, 1, 1, 1, 1, 1, 1, 1], "upset")
    again.finish()
    assert standing().startswith("A tie.")
    do(workspace, "contest_buy", actor=bo, condition="injured")
    assert standing().startswith("Bo wins") and sheet_of(workspace, bo).conditions == ("injured",)
    for kid in (bo, cy):
        with pytest.raises(Refusal):
            do(workspace, "contest_buy", actor=kid)
    workspace.undo()
    assert standing().startswith("A tie.") and sheet_of(workspace, bo).conditions == ()


@pytest.mark.parametrize(
    ("theirs", "bought", "they_buy", "verdict"),
    [
        (1, (), 0, "You win, 2 to 1."),
        (3, ("upset",), 0, "You lose, 2 to 3."),
        (2, ("upset", "scared"), 1, "You win, 4 to 3."),
        (2, ("upset",), 1, "A tie, 3 to 3: something interrupts you."),
    ],
)
def test_a_lone_kids_contest(workspace, theirs, bought, they_buy, verdict):
    lone = add(workspace, "loop", "Di", Kid())
    roll = rolled(workspace, lone, 2, trait="force", rival=SOMEONE_ELSE)
    roll.decide("rival", Decision(choice=str(theirs)))
    roll.decide("bought", Decision(picks=bought))
    roll.decide("rival_bought", Decision(choice=str(they_buy)))
    assert str(offered(roll)["verdict"].label) == verdict
    roll.finish()
    assert verdict in lines_of(BUILT_IN, roll.entry)
    assert sheet_of(workspace, lone).conditions == (bought if theirs == 2 else ())


def test_a_public_roll_does_not_tell_what_a_secret_rival_rolled(workspace, party):
    campaign, ana, bo, _ = party
    seen = []
    for hidden in (0, 2, 3):
        finished(workspace, ana, hidden, secret=True, trait="force", rival=bo)
        answer = finished(workspace, bo, 2, trait="force")
        table = public_table(workspace, campaign).table
        standing = contest.explanation(LOOP, table, contest.current(table))
        seen.append((*public_entry(workspace, answer).lines(), str(standing)))
    assert len(set(seen)) == 1 and seen[0][-1] == "Ana has yet to roll."


def test_the_public_state_names_no_secret_roll_even_once_it_is_applied(workspace, party):
    campaign, ana, bo, cy = party
    finished(workspace, cy, 2, trait="lead")
    first = finished(workspace, ana, 1, secret=True, trait="force", rival=bo, lead_dice=1)
    corrections.apply_waiting(workspace, first.id)
    finished(workspace, bo, 2, trait="force")
    public = public_table(workspace, campaign).table
    assert ([one.character for one in public.state.scores], left(public)) == ([bo], 3)
    assert first.id not in str(public.state)


MOVES = st.tuples(
    st.sampled_from(["inspire", "hand_out", "contest"]), st.permutations("abc"), st.integers(1, 3)
)


@settings(max_examples=80, derandomize=True, deadline=None)
# Dice handed to a secret roll never reach the state before the GM applies it: see `test_waiting`.
@given(st.lists(MOVES, max_size=6), MOVES.filter(lambda move: move[0] != "hand_out"))
def test_no_secret_roll_changes_what_players_see(public_moves, secret_move):
    def play(table, move, entry):
        kind, (actor, rival, _), count = move
        table = replace(table, actor_id=actor, entry_id=entry)
        if kind == "contest":
            return contest.add_roll(table, rival, count)
        return (
            lead.inspire(table, 2 * count)
            if kind == "inspire"
            else lead.hand_out(table, min(count, left(table)))
        )

    kids = tuple(Character(id=name, game="loop", sheet=Kid()) for name in "abc")
    table = Table(Campaign(id="summer", game="loop", state=LoopState()), kids)
    for number, move in enumerate(public_moves):
        table = play(table, move, str(number))
    after = play(table, secret_move, "secret")
    public = without_secrets(after.state, lambda entry: entry != "secret")
    assert public == without_secrets(table.state, lambda entry: True)


def test_a_contest_left_unanswered_ends_with_the_scene(workspace, party):
    campaign, ana, bo, _ = party
    finished(workspace, ana, 1, trait="force", rival=bo)
    assert start_roll(workspace, bo).options.rival == ana
    do(workspace, "new_scene", campaign)
    assert start_roll(workspace, bo).options.rival == ""


def test_switching_the_roller_drops_a_rival_that_makes_no_sense(workspace, party):
    _, ana, bo, cy = party
    roll = start_roll(workspace, ana, trait="force", rival=bo)
    assert [roll.successor(kid).options.rival for kid in (cy, bo, None)] == [bo, "", ""]


def test_npcs_set_the_successes_or_give_dice(workspace, party):
    campaign, ana, *_ = party
    rows = find(GAME.settings(LoopState()), ("special_attributes",))
    editing.edit_document(workspace, CAMPAIGN, campaign, rows, (SpecialAttribute("Watchful", 3),), ("state",))
    roll = start_roll(workspace, ana, trait="sneak", npc_dice=2)
    special = find(roll.form(), ("special",))
    roll.choose(special, next(one.id for one in special.options if "Watchful" in str(one.label)))
    take(roll, "throw", [6, 6, 1])
    assert str(roll.display().detail) == "2 successes of 3"
    assert "Watchful" not in repr(public_table(workspace, campaign))


def test_each_yes_earns_one_xp(workspace, party):
    campaign, *kids = party
    do(workspace, "end_session", campaign, risk=True, learned=True)
    assert [sheet_of(workspace, kid).xp for kid in kids] == [3, 3, 3]
    do(
        workspace,
        "end_session",
        campaign,
        same=False,
        learned=True,
        pride_kids=(kids[0],),
        present_kids=kids[:2],
    )
    assert [sheet_of(workspace, kid).xp for kid in kids] == [6, 5, 4]
    lone = add(workspace, "loop", "Di", Kid())
    do(workspace, "end_session", actor=lone, trouble=True)
    assert sheet_of(workspace, lone).xp == 2


@pytest.mark.parametrize("alone", [True, False])
def test_between_mysteries(workspace, party, alone):
    campaign = None if alone else party[0]
    before = Kid(
        attributes=Attributes(heart=2),
        iconic_item="Bike",
        items=(Item("Rope"), Item("Robot arm", 3)),
        kept_dice=(KeptDice("The dam"),),
        passed=1,
        relationships=(Relationship("Bo", "A stranger"),),
    )
    kid = add(workspace, "loop", "Di", before, campaign)
    finished(workspace, kid, 1, trait="lead")
    answers = {"problem": "Debts", "drive": "Fame", "keep": 1, "bond:0": "A friend"}
    do(
        workspace,
        "new_mystery",
        campaign,
        kid if alone else None,
        **{f"{kid}:{k}": v for k, v in answers.items()},
    )
    assert sheet_of(workspace, kid) == Kid(
        attributes=before.attributes,
        iconic_item="Robot arm",
        problem="Debts",
        drive="Fame",
        relationships=(Relationship("Bo", "A friend"),),
    )
    assert alone or left(workspace.table(campaign)) == 0
    workspace.undo()
    assert sheet_of(workspace, kid).items == before.items


def test_the_hideout_reaches_every_sheet_that_shares_it(workspace, party):
    campaign, *kids = party
    edit(workspace, kids[0], ("hideout",), "The barn")
    edit(workspace, kids[1], ("hideout",), "My own attic")
    do(workspace, "hideout", campaign, hideout="The mill")
    assert [sheet_of(workspace, kid).hideout for kid in kids] == ["The mill", "My own attic", "The mill"]
    assert workspace.campaign(campaign).state.hideout == "The mill"


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize("ending", ["new_scene", "new_session"])
def test_a_contest_that_time_ends_is_told_in_its_own_scene(workspace, party, secret, ending):
    campaign, ana, bo, _ = party
    finished(workspace, ana, 2, secret, trait="force", rival=bo)
    do(workspace, "contest_tell", actor=bo, successes=1)
    assert "Ana beats Bo, 2–1." in lines_of(BUILT_IN, do(workspace, ending, campaign))
    assert "beats" not in written_recap(workspace, LogScope(campaign), 2).text
    page = written_recap(workspace, LogScope(campaign), 1)
    assert ("Ana beats Bo, 2–1." in page.text) != secret and page.text.count("Scene") <= 1


@pytest.mark.parametrize(
    ("theirs", "secret", "told"),
    [
        (1, False, ["Ana beats Bo, 2–1."]),
        (3, False, ["Bo beats Ana, 3–2."]),
        (2, False, ["The contest ends in a tie, 2–2."]),
        (1, True, ["Ana beats Bo, 2–1."]),
        (2, True, ["The contest ends in a tie, 2–2."]),
        (None, False, ["The contest is over."]),
    ],
)
def test_the_end_of_a_contest_names_the_winner_and_the_loser(workspace, party, theirs, secret, told):
    campaign, ana, bo, _ = party
    finished(workspace, ana, 2, secret, trait="force", rival=bo)
    if theirs is not None:
        do(workspace, "contest_tell", actor=bo, successes=theirs)
    ended = do(workspace, "contest_end", campaign)
    assert lines_of(BUILT_IN, ended) == ["End of the contest", *told]
    assert public_entry(workspace, ended).lines() == [
        "End of the contest",
        *(["The contest is over."] if secret else told),
    ]
