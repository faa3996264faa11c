"""What a secret roll, or an NPC's, does to the players waits until the GM applies it."""

import pytest
from msgspec.structs import replace

from core.exchange.importing import import_file
from core.games import BUILT_IN
from core.games.impact.sheet import Bonus, Named, Sheet
from core.games.loop.sheet import Kid
from core.model.errors import Refusal
from core.model.forms.fields import find
from core.play.log import waiting
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from core.play.rolls.amending import Amendment
from core.play.roster import editing, roster
from core.play.table import clocks
from core.play.words.log_text import lines_of
from core.public.log import public_entry
from core.public.screen import screen_view
from core.public.table import public_table
from tests.core.exchange.support import library_in, send
from tests.helpers import add, do, edit, reopened, sheet_of, start_roll, step_of, take


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "Lake")


@pytest.fixture
def maja(workspace, campaign):
    return add(workspace, "loop", "Maja", Kid(luck=3), campaign)


def failed(workspace, character, secret=True, **options):
    rolling = start_roll(workspace, character, **options)
    rolling.set_stake("", secret)
    take(rolling, "throw", [1] * rolling.roll.pool.dice)
    return rolling


def reroll(rolling, step, choice=""):
    take(rolling, step, [1] * rolling.roll.pool.dice, choice)


def luck_and_conditions(workspace, kid):
    return sheet_of(workspace, kid).luck, sheet_of(workspace, kid).conditions


def test_costs_and_consequences_wait_then_are_applied_as_one_undo(workspace, campaign, maja):
    before = screen_view(workspace, campaign)
    rolling = failed(workspace, maja, threat=True)
    reroll(rolling, "luck")
    reroll(rolling, "push", "upset")
    rolling.finish()
    assert screen_view(workspace, campaign) == before
    with reopened(workspace) as later:
        assert "Waiting: " in lines_of(BUILT_IN, later.entry(rolling.entry.id))[-2]
    assert corrections.apply_waiting(workspace, rolling.entry.id) == []
    # The failure's condition is another than the one taken to push.
    assert luck_and_conditions(workspace, maja) == (2, ("upset", "scared"))
    assert not rolling.entry.waiting and public_entry(workspace, rolling.entry) is None
    workspace.undo()
    assert screen_view(workspace, campaign) == before and rolling.entry.waiting and rolling.entry.counts


def test_what_waits_is_applied_to_the_sheet_as_it_is_then_and_can_be_cancelled(workspace, maja):
    rolling = failed(workspace, maja, threat=True)
    reroll(rolling, "luck")
    rolling.finish()
    edit(workspace, maja, ("luck",), 2)
    do(workspace, "take_condition", actor=maja, condition="injured")
    corrections.apply_waiting(workspace, rolling.entry.id)
    assert luck_and_conditions(workspace, maja) == (1, ("upset", "injured"))
    corrections.cancel(workspace, rolling.entry.id)
    assert luck_and_conditions(workspace, maja) == (2, ("injured",))


def test_what_no_longer_fits_is_named(workspace, maja):
    rolling = failed(workspace, maja, threat=True)
    rolling.finish()
    do(workspace, "take_condition", actor=maja, condition="upset")
    (left,) = corrections.apply_waiting(workspace, rolling.entry.id)
    assert str(left) == "Maja is now upset." and sheet_of(workspace, maja).conditions == ("upset",)


def test_an_npcs_own_condition_is_taken_at_once_and_the_helpers_waits(workspace, campaign, maja):
    guard = add(workspace, "loop", "Guard", Kid(), campaign, npc=True)
    rolling = failed(workspace, guard, secret=False, threat=True, helper=maja)
    rolling.finish()
    assert (sheet_of(workspace, guard).conditions, sheet_of(workspace, maja).conditions) == (("upset",), ())
    corrections.set_secret(workspace, rolling.entry.id, False)
    assert sheet_of(workspace, maja).conditions == ("upset",)
    assert "Maja is now upset." in str(public_entry(workspace, rolling.entry).lines())


def test_ticking_secret_on_an_open_roll_takes_back_its_costs_and_unticking_pays_them(workspace, maja):
    rolling = failed(workspace, maja, secret=False)
    reroll(rolling, "luck")
    for secret, luck in ((True, 3), (False, 2), (True, 3), (False, 2)):
        rolling.set_stake("", secret)
        assert sheet_of(workspace, maja).luck == luck
        assert rolling.table.sheet.luck == 2
    rolling.finish()
    workspace.undo()
    assert rolling.entry.undone and sheet_of(workspace, maja).luck == 3


@pytest.mark.parametrize(("next_scene", "hidden"), [(False, (3, ())), (True, (2, ("upset",)))])
def test_hiding_a_finished_roll_takes_back_what_it_did_in_this_scene(
    workspace, campaign, maja, next_scene, hidden
):
    rolling = failed(workspace, maja, secret=False, threat=True)
    reroll(rolling, "luck")
    rolling.finish()
    if next_scene:
        do(workspace, "new_scene", campaign)
    corrections.set_secret(workspace, rolling.entry.id, True)
    assert luck_and_conditions(workspace, maja) == hidden
    corrections.set_secret(workspace, rolling.entry.id, False)
    assert luck_and_conditions(workspace, maja) == (2, ("upset",))


@pytest.mark.parametrize("how", ["cancel", "undo"])
def test_a_roll_that_no_longer_counts_has_nothing_to_apply(workspace, maja, how):
    rolling = failed(workspace, maja, threat=True)
    reroll(rolling, "luck")
    rolling.finish()
    corrections.cancel(workspace, rolling.entry.id) if how == "cancel" else workspace.undo()
    corrections.set_secret(workspace, rolling.entry.id, False)
    assert not rolling.entry.waiting and luck_and_conditions(workspace, maja) == (3, ())


def test_a_reopened_roll_gives_its_consequences_once(workspace, maja):
    rolling = failed(workspace, maja, threat=True)
    reroll(rolling, "luck")
    rolling.finish()
    corrections.reopen(workspace, rolling.entry.id)
    assert not rolling.entry.waiting_effects
    ActiveRoll.resume(workspace, rolling.entry.id).finish()
    corrections.apply_waiting(workspace, rolling.entry.id)
    assert luck_and_conditions(workspace, maja) == (2, ("upset",))


def test_correcting_a_secret_roll_keeps_its_costs_waiting(workspace, maja):
    rolling = failed(workspace, maja, threat=True)
    reroll(rolling, "luck")
    rolling.finish()
    amendment = Amendment(workspace, rolling.entry.id)
    amendment.apply({amendment.typed_dice()[-1]: "6"})
    ActiveRoll.resume(workspace, rolling.entry.id).finish()
    assert luck_and_conditions(workspace, maja) == (3, ())
    corrections.apply_waiting(workspace, rolling.entry.id)
    assert luck_and_conditions(workspace, maja) == (2, ())


def test_waiting_changes_travel_in_the_gms_file(workspace, campaign, maja, tmp_path):
    rolling = failed(workspace, maja, threat=True)
    rolling.finish()
    with library_in(tmp_path / "other") as other:
        import_file(other, send(workspace, campaign, tmp_path / "lake.cartable"))
        assert sheet_of(other, maja).conditions == ()
        corrections.apply_waiting(other, rolling.entry.id)
        assert sheet_of(other, maja).conditions == ("upset",)


def test_a_lone_characters_roll_never_waits(workspace):
    kid = add(workspace, "loop", "Maja", Kid())
    failed(workspace, kid, threat=True).finish()
    assert sheet_of(workspace, kid).conditions == ("upset",)


def test_a_named_bonus_waits_in_its_scene_and_ends_with_it(workspace):
    campaign = roster.create_campaign(workspace, "impact", "Ship")
    orso = add(workspace, "impact", "Orso", Sheet(), campaign)
    spy = add(workspace, "impact", "Spy", Sheet(), campaign, npc=True)
    rolling = start_roll(workspace, spy, intention="manoeuvre")
    take(rolling, "throw", [5])
    ((manoeuvre, decision),) = rolling.consequences()
    rolling.decide(manoeuvre.id, replace(decision, choice=orso, words="The captain lies"))
    rolling.finish()
    assert sheet_of(workspace, orso).bonuses == ()
    assert "captain" not in repr(public_entry(workspace, do(workspace, "new_scene", campaign)))
    assert not rolling.entry.waiting
    workspace.undo()
    corrections.apply_waiting(workspace, rolling.entry.id)
    assert [(one.dice, one.origin) for one in sheet_of(workspace, orso).bonuses] == [(2, "The captain lies")]


@pytest.mark.parametrize(("secret_clock", "at_once"), [(True, 1), (False, 0)])
def test_a_public_clock_waits_and_a_secret_one_does_not(workspace, secret_clock, at_once):
    campaign = roster.create_campaign(workspace, "brigades", "Paris")
    clock = replace(editing.new_clock(), secret=secret_clock, side="opposition")
    editing.put_clock(workspace, campaign, clock)
    rolling = start_roll(workspace, add(workspace, "brigades", "Nadia", campaign=campaign))
    rolling.set_stake("", True)
    take(rolling, "all", [50])
    price, decision = next(one for one in rolling.consequences() if one[0].id == "clock")
    rolling.decide(price.id, replace(decision, ticked=True))
    rolling.finish()
    assert workspace.campaign(campaign).clocks[0].filled == at_once
    clocks.move_clock(workspace, campaign, clock.id, at_once + 2)
    corrections.apply_waiting(workspace, rolling.entry.id)
    assert workspace.campaign(campaign).clocks[0].filled == 3


def thrown(workspace, character, faces, secret=False, step="throw", **options):
    rolling = start_roll(workspace, character, **options)
    rolling.set_stake("", secret)
    take(rolling, step, faces)
    rolling.finish()
    return rolling


@pytest.mark.parametrize("secret", [False, True])
def test_luck_that_waits_cannot_be_spent_again_and_each_point_is_paid(workspace, campaign, maja, secret):
    edit(workspace, maja, ("luck",), 2)
    rolls = []
    for hidden in (True, secret):
        rolls.append(failed(workspace, maja, hidden))
        reroll(rolls[-1], "luck")
        rolls[-1].finish()
    assert sheet_of(workspace, maja).luck == (2 if secret else 1)
    if not secret:
        assert "Maja is down to 1 Luck point." in str(public_entry(workspace, rolls[1].entry).lines())
    with reopened(workspace) as later:
        assert step_of(failed(later, maja, secret), "luck").unavailable
    for rolling in rolls:
        assert corrections.apply_waiting(workspace, rolling.entry.id) == []
    assert sheet_of(workspace, maja).luck == 0


def test_a_condition_that_waits_stays_out_of_a_public_pool_and_cannot_pay_for_a_push(workspace, maja):
    secret = failed(workspace, maja)
    reroll(secret, "push", "upset")
    secret.finish()
    public = failed(workspace, maja, secret=False)
    assert public.roll.pool == secret.roll.pool
    with pytest.raises(Refusal):
        reroll(public, "push", "upset")


def test_a_spark_a_card_and_kept_dice_that_wait_are_not_offered_again(workspace):
    campaign = roster.create_campaign(workspace, "impact", "Ship")
    sheet = Sheet(sparks=1, hand=(Named("Opportunité"),), bonuses=(Bonus(dice=2, scope="next"),))
    orso = add(workspace, "impact", "Orso", sheet, campaign)
    spending = {"sparks": ("star",), "opportunity": "hand"}
    secret = thrown(workspace, orso, [1] * 6, secret=True, **spending)
    public = thrown(workspace, orso, [1], **spending)
    assert sheet_of(workspace, orso) == sheet and not public.entry.costs
    amendment = Amendment(workspace, public.entry.id)
    with pytest.raises(Refusal):
        amendment.choose(find(amendment.fields(), ("sparks",)), ("star",))
    corrections.cancel(workspace, secret.entry.id)
    assert start_roll(workspace, orso, **spending).roll.pool == secret.roll.pool


def test_a_cost_that_has_been_given_back_since_no_longer_waits(workspace):
    campaign = roster.create_campaign(workspace, "brigades", "Paris")
    nadia = add(workspace, "brigades", "Nadia", campaign=campaign)
    secret = thrown(workspace, nadia, [2, 2, 30], secret=True, step="all", four_r=True, fatigue=True)
    assert not start_roll(workspace, nadia, four_r=True).options.four_r
    do(workspace, "new_scene", campaign)
    assert start_roll(workspace, nadia, four_r=True).options.four_r
    workspace.undo()
    assert not start_roll(workspace, nadia, four_r=True).options.four_r
    workspace.redo()
    corrections.apply_waiting(workspace, secret.entry.id)
    assert (sheet_of(workspace, nadia).four_r_used, sheet_of(workspace, nadia).fatigue) == (False, 12)


def test_luck_spent_in_secret_is_not_taken_from_the_next_game_session(workspace, campaign, maja):
    secret = failed(workspace, maja)
    reroll(secret, "luck")
    secret.finish()
    do(workspace, "end_session", campaign)
    failed(workspace, maja, secret=False).finish()
    refilled = sheet_of(workspace, maja).luck
    corrections.apply_waiting(workspace, secret.entry.id)
    assert sheet_of(workspace, maja).luck == refilled


def test_what_waits_is_told_from_the_sheet_as_it_is_now(workspace, maja):
    secret = failed(workspace, maja)
    reroll(secret, "luck")
    secret.finish()
    edit(workspace, maja, ("luck",), 2)
    assert "Maja is down to 1 Luck point." in str(
        lines_of(BUILT_IN, waiting.as_of_now(workspace, secret.entry))
    )


def test_the_move_that_a_secret_roll_earned_is_as_secret_as_the_roll(workspace):
    campaign = roster.create_campaign(workspace, "impact", "Ship")
    orso = add(workspace, "impact", "Orso", Sheet(), campaign)
    do(workspace, "challenge_new", campaign, deck="")
    secret = thrown(workspace, orso, [5], secret=True)
    card = workspace.campaign(campaign).state.challenge.at("visible")[0]
    move = do(workspace, "challenge_move", campaign, orso, move="discard_one", cards=(card.id,))
    assert public_entry(workspace, move) is None
    corrections.set_secret(workspace, secret.entry.id, False)
    assert public_entry(workspace, move).who == "Orso"


def test_the_fatigue_die_that_a_secret_roll_threw_is_not_thrown_again(workspace):
    campaign = roster.create_campaign(workspace, "brigades", "Paris")
    nadia = add(workspace, "brigades", "Nadia", campaign=campaign)
    secret = thrown(workspace, nadia, [2, 30], secret=True, step="all", fatigue=True)
    public = thrown(workspace, nadia, [2, 30], step="all", fatigue=True)
    assert [one.roll.thrown("fatigue")[0].sides for one in (secret, public)] == [20, 12]
    corrections.apply_waiting(workspace, secret.entry.id)
    assert sheet_of(workspace, nadia).fatigue == 10


def test_pride_that_waits_cannot_be_used_again(workspace, campaign):
    kid = add(workspace, "loop", "Maja", Kid(pride="I never give up"), campaign)
    secret = failed(workspace, kid)
    take(secret, "pride")
    secret.finish()
    assert step_of(failed(workspace, kid, secret=False), "pride").unavailable


@pytest.mark.parametrize("action", ["cards_play", "cards_give"])
def test_a_card_that_a_secret_roll_played_cannot_be_played_or_given(workspace, action):
    campaign = roster.create_campaign(workspace, "impact", "Ship")
    orso = add(workspace, "impact", "Orso", Sheet(hand=(Named("Opportunité"), Named("Graine"))), campaign)
    played, other = sheet_of(workspace, orso).whole_hand
    thrown(workspace, orso, [1] * 3, secret=True, opportunity="hand")
    with pytest.raises(Refusal, match="secret roll"):
        do(workspace, action, campaign, orso, card=played.id)
    do(workspace, action, campaign, orso, card=other.id)
    assert sheet_of(workspace, orso).whole_hand == (played,)


@pytest.mark.parametrize("npc", [False, True])
def test_lead_dice_taken_in_secret_leave_the_public_count_once_applied(workspace, campaign, maja, npc):
    def public_count():
        return public_table(workspace, campaign).table.state.lead_pools[-1].left

    leader = add(workspace, "loop", "Inès", Kid(), campaign)
    taker = add(workspace, "loop", "Guard", Kid(), campaign, npc=npc)
    thrown(workspace, leader, [6, 6], trait="lead", modifier=1)
    secret = thrown(workspace, taker, [1] * 3, secret=not npc, lead_dice=2)
    assert public_count() == 4
    with pytest.raises(Refusal):
        do(workspace, "lead_hand_out", campaign, dice=3)
    thrown(workspace, maja, [1] * 2, lead_dice=1)
    assert public_count() == 3
    assert corrections.apply_waiting(workspace, secret.entry.id) == []
    assert public_count() == workspace.campaign(campaign).state.lead_pools[-1].left == 1


@pytest.mark.parametrize(
    ("trait", "pick", "field", "action", "lasts"),
    [
        ("sneak", "pass", "passed", "new_scene", False),
        ("contact", "serves", "kept_dice", "new_scene", True),
        ("contact", "serves", "kept_dice", "new_mystery", False),
        ("contact", "heal_own", "conditions", "new_scene", True),
        ("contact", "heal_own", "conditions", "new_mystery", False),
    ],
)
def test_an_effect_waits_until_a_reset_covers_it(
    workspace, campaign, maja, trait, pick, field, action, lasts
):
    roller = add(workspace, "loop", "Bo", Kid(conditions=("upset",)), campaign)
    secret = start_roll(workspace, roller, trait=trait, modifier=2)
    secret.set_stake("", True)
    take(secret, "throw", [6, 6])
    secret.decide("effects", replace(secret.consequences()[0][1], picks=(pick,)))
    secret.finish()
    assert [patch.path for patch in secret.entry.waiting] == [("sheet", field)]
    with reopened(workspace) as later:
        do(later, action, campaign)
        assert bool(later.entry(secret.entry.id).waiting) == lasts


def test_a_rest_heals_a_waiting_condition_that_was_also_taken_in_public(workspace, campaign, maja):
    secret = failed(workspace, maja, threat=True)
    secret.finish()
    do(workspace, "take_condition", actor=maja, condition="upset")
    do(workspace, "anchor_scene", campaign, kid=maja)
    assert not secret.entry.waiting


@pytest.mark.parametrize("npc", [False, True])
def test_a_hidden_rolls_danger_is_not_proposed_for_a_public_one(workspace, npc):
    campaign = roster.create_campaign(workspace, "impact", "Ship")
    orso = add(workspace, "impact", "Orso", Sheet(), campaign)
    spy = add(workspace, "impact", "Spy", Sheet(), campaign, npc=npc)
    low, high = "low", "high"
    thrown(workspace, orso, [5], danger=low)
    if npc:
        assert start_roll(workspace, spy, danger=high).successor(orso).options.danger == low
    secret = thrown(workspace, spy, [5], secret=not npc, danger=high)
    assert start_roll(workspace, orso).options.danger == secret.successor(orso).options.danger == low


def test_a_secret_rolls_skill_is_not_proposed_for_the_next(workspace, maja):
    failed(workspace, maja, secret=False, trait="move").finish()
    failed(workspace, maja, trait="charm").finish()
    assert start_roll(workspace, maja).options.trait == "move"
