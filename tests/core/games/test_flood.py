"""Things from the Flood: what differs from the Loop."""

import json
from fractions import Fraction

import icepool
import pytest
from msgspec.structs import replace

from core.exchange.cartable.reader import read_bytes
from core.games import BUILT_IN
from core.games.flood import GAME
from core.games.flood.sheet import Scar, Teen
from core.games.loop.advice import creation_advice
from core.games.loop.sheet import Attributes, Kid, Relationship, Skills
from core.model.definition import Definition
from core.model.errors import Refusal
from core.model.forms.fields import find
from core.model.log.rolls import Decision
from core.model.text import in_language
from core.play.roster import roster
from core.play.roster.creation import Creation, create_random
from core.play.roster.growing_up import grow_up
from core.play.rulebooks import apply_rules
from core.play.words import sentences
from core.play.words.log_text import lines_of
from tests.helpers import add, do, edit, sheet_of, start_roll, step_of, take

MILD = ("upset", "scared", "exhausted", "injured")


def scarred(count, **more):
    return Teen(scars=tuple(Scar(f"Scar {number}") for number in range(count)), **more)


def play_by(workspace, character_id, **figures):
    apply_rules(workspace, workspace.character(character_id), Definition(id="ours", figures=figures))


def told(workspace, entry, language="en"):
    with in_language(language):
        return " ".join(lines_of(workspace.games, entry)).replace("\u00a0", " ")


@pytest.fixture
def group(workspace):
    campaign = roster.create_campaign(workspace, "flood", "Lake")
    return campaign, *(add(workspace, "flood", name, Teen(), campaign) for name in ("Ana", "Ben"))


def test_teens_are_made_with_14_points_no_luck_and_one_friction(workspace):
    campaign = roster.create_campaign(workspace, "flood", "Lake")
    teens = [sheet_of(workspace, create_random(workspace, "flood", "", campaign, seed=n)) for n in range(3)]
    for teen in (*teens, *GAME.example().sheets.values()):
        assert 14 <= teen.age <= 19 and sum(map(teen.level, ("body", "tech", "heart", "mind"))) == 14
        assert (creation_advice(GAME.variant, teen), teen.luck, teen.hideout) == ([], 0, "")
    assert teens[0].friction and len({teen.friction for teen in teens}) == 1
    assert GAME.variant.key_skills(Teen(type="jock")) == ("force", "move", "lead")


@pytest.mark.parametrize("count", range(1, 6))
def test_the_d6_removes_a_teen_under_the_number_of_scars(workspace, count):
    fatal = []
    for face in range(1, 7):
        one = add(workspace, "flood", "Ana", scarred(count - 1))
        edit(workspace, one, ("conditions",), ("broken",))
        if count > 1:
            do(workspace, "scar_die", actor=one, real=True, face=face)
        with pytest.raises(Refusal, match="No Scar is waiting"):
            do(workspace, "scar_die", actor=one)
        fatal.append(sheet_of(workspace, one).removed)
    assert fatal == [face < count for face in range(1, 7)]
    assert Fraction(GAME.variant.risk(count), 6) == icepool.d6.probability("<", count)


def test_the_sixth_scar_always_removes_and_deletes_nothing(workspace):
    one = add(workspace, "flood", "Ana", scarred(5, conditions=MILD))
    play_by(workspace, one, long_campaign=True)
    assert "leaves play" in told(workspace, do(workspace, "take_condition", actor=one))
    with pytest.raises(Refusal, match="sixth"):
        do(workspace, "rescue", actor=one)
    assert (workspace.character(one).deleted, len(sheet_of(workspace, one).scars)) == (None, 6)


def test_a_one_shot_needs_a_4_and_a_long_campaign_allows_a_rescue(workspace):
    one = add(workspace, "flood", "Ana", Teen(conditions=MILD))
    play_by(workspace, one, one_shot=True, long_campaign=True)
    do(workspace, "take_condition", actor=one)
    do(workspace, "scar_die", actor=one, real=True, face=3)
    assert sheet_of(workspace, one).removed
    do(workspace, "rescue", actor=one)
    assert not sheet_of(workspace, one).removed
    edit(workspace, one, ("conditions",), ())
    edit(workspace, one, ("conditions",), ("broken",))
    assert sheet_of(workspace, one).removed


def test_a_push_that_breaks_shows_its_risk_and_asks_for_the_scar(workspace):
    one = add(workspace, "flood", "Ana", scarred(2, conditions=MILD), agreement="feminine")
    roll = start_roll(workspace, one, trait="body")
    take(roll, "throw", [1])
    assert roll.odds()[0].bars[-1].chance == icepool.d6.probability("<", 3)
    assert "33.3" in str(step_of(roll, "push").warning)
    take(roll, "push", [1], "broken")
    assert [option.label for option in step_of(roll, "scar").choices] == ["Scar 0", "Scar 1"]
    roll.decide("scar", Decision(words="Nightmares"))
    roll.finish()
    assert sheet_of(workspace, one).scars[2] == Scar("Nightmares", risk=2)
    assert "est marquée par une Séquelle et la nomme « Nightmares »" in told(workspace, roll.entry, "fr")
    assert 1 <= do(workspace, "scar_die", actor=one).effects[0].after[2]["die"] <= 6


def test_a_deadly_trouble_breaks_at_once(workspace):
    one = add(workspace, "flood", "Ana", Teen())
    roll = start_roll(workspace, one, trait="body", deadly=True)
    take(roll, "throw", [1])
    roll.decide("scar:condition", Decision(words="Cold"))
    roll.finish()
    assert sheet_of(workspace, one) == Teen(conditions=("broken",), scars=(Scar("Cold"),), was_broken=True)


def test_shame_and_a_scar_each_add_a_success_and_only_an_accepted_scar_is_erased(workspace):
    one = add(workspace, "flood", "Ana", scarred(2, attributes=Attributes(body=3)))
    roll = start_roll(workspace, one, trait="body", needed=3)
    bars = {str(bar.label): bar.chance for bar in roll.odds()[0].bars}
    sixes = 3 @ icepool.d6.map(lambda face: int(face == 6))
    assert bars["With a Scar alone"] == bars["With Shame alone"] == sixes.probability(">=", 2)
    assert bars["With Shame and a Scar"] == sixes.probability(">=", 1)
    take(roll, "throw", [6, 1, 1])
    assert [step.id for step in roll.steps()] == ["push", "pride", "scar"]
    take(roll, "pride")
    take(roll, "scar", choice="1:Scar 1")
    assert (roll.display().outcome, str(step_of(roll, "scar").unavailable)) == (
        "success",
        "One Scar per roll.",
    )
    roll.finish()
    assert "faces their Shame and accepts the Scar “Scar 1”" in told(workspace, roll.entry)
    do(workspace, "erase_scars", actor=one)
    assert sheet_of(workspace, one).scars == (Scar("Scar 0"),)


def test_force_spares_no_side_damage(workspace):
    roll = start_roll(workspace, add(workspace, "flood", "Ana", Teen(skills=Skills(force=1))), trait="force")
    take(roll, "throw", [6, 6])
    offers = [offer.id for offer in roll.consequences()[0][0].offers]
    assert offers == ["pass", "skip", "overawe", "hold", "snatch", "knock_out"]


def test_under_half_of_a_threat_everyone_is_broken_scarred_and_earns_xp(workspace, group):
    campaign, *teens = group
    do(workspace, "trouble_start", campaign, factor=3)
    for one in teens:
        do(workspace, "trouble_tell", campaign, one, successes=1)
    do(workspace, "trouble_end", campaign)
    assert [sheet_of(workspace, one).conditions for one in teens] == [("broken",)] * 2
    assert "recover together" in told(workspace, do(workspace, "hideout_scene", campaign))
    do(workspace, "end_session", campaign)
    do(workspace, "new_session", campaign)
    assert [sheet_of(workspace, one) for one in teens] == [Teen(scars=(Scar(),), xp=2)] * 2


def test_at_half_of_a_threat_the_fewest_sixes_pay_first(workspace, group):
    campaign, ana, ben = group
    do(workspace, "trouble_start", campaign, factor=3)
    do(workspace, "trouble_tell", campaign, ana, successes=2)
    do(workspace, "trouble_tell", campaign, ben, successes=1)
    with pytest.raises(Refusal, match="pays first"):
        do(workspace, "trouble_buy", campaign, ana)
    for one in (ben, ana):
        do(workspace, "trouble_buy", campaign, one)
    assert workspace.campaign(campaign).state.trouble.total == 5


def test_the_friction_reaches_every_sheet(workspace, group):
    campaign, *teens = group
    do(workspace, "friction", campaign, friction="Who told?")
    assert {sheet_of(workspace, one).friction for one in teens} == {"Who told?"}
    assert find(GAME.sheet_sections(Teen()), ("hideout",)).hidden


def test_a_kid_grows_into_a_teen_and_stays(workspace):
    kid = Kid(type="geek", skills=Skills(program=4), relationships=(Relationship("Ben", "Friend"),), xp=3)
    young = add(workspace, "loop", "Ana", kid, portrait="ab" * 32, agreement="feminine")
    teen = workspace.character(grow_up(workspace, young))
    assert (teen.game, teen.name, teen.portrait, teen.agreement) == ("flood", "Ana", "ab" * 32, "feminine")
    assert teen.sheet == replace(GAME.new_sheet(), relationships=kid.relationships)
    assert sheet_of(workspace, young) == kid


def test_drawing_everything_leaves_a_grown_kid_its_ties(workspace):
    kid = Kid(relationships=(Relationship("Ben", "Friend"),), anchor="Gran")
    creation = Creation(workspace, grow_up(workspace, add(workspace, "loop", "Ana", kid)), seed=1)
    drawn = set()
    for _ in range(4):
        creation.draw_all()
        (ben,) = (teen := creation.character.sheet).relationships
        assert (ben.name, ben.bond, teen.anchor) == ("Ben", "Friend", "Gran")
        drawn.add(teen.problem)
    assert len(drawn) > 1


def test_a_foundry_teen_comes_in():
    system = {"body": 4, "tech": 3, "heart": 3, "mind": 4, "age": "17", "type": "wolf", "scars": [1]}
    system |= {"shame": "I lied", "shameCheck": True, "friction": "Friction", "broken": True}
    items = [
        {"type": "scar", "name": "Limp", "system": {"description": "Left leg", "accepted": True}},
        {"type": "scar", "name": "Fear", "system": {"accpted": True}},
    ]
    actor = {"name": "Ana", "type": "teen", "system": system, "items": items}
    contents = read_bytes(BUILT_IN, json.dumps(actor).encode())
    assert (contents.main.game, list(contents.notes)) == ("flood", [])
    assert contents.main.sheet == Teen(
        type="wolf",
        age=17,
        attributes=Attributes(4, 3, 3, 4),
        conditions=("broken",),
        pride="I lied",
        pride_used=True,
        scars=(Scar("Limp — Left leg", accepted=True), Scar("Fear")),
    )


def test_a_teen_who_left_play_no_longer_counts_in_the_group(workspace, group):
    campaign, ana, ben = group
    gone = add(workspace, "flood", "Cleo", scarred(2, removed=True), campaign)
    assert [one.id for one in workspace.table(campaign, ana).others] == [ben]
    do(workspace, "trouble_start", campaign, factor=3)
    assert workspace.campaign(campaign).state.trouble.threat == 6
    edit(workspace, ben, ("removed",), True)
    do(workspace, "trouble_tell", campaign, ana, successes=0)
    do(workspace, "trouble_end", campaign)
    do(workspace, "end_session", campaign)
    sheets = [sheet_of(workspace, one) for one in (ana, ben, gone)]
    assert [(one.broken, one.xp) for one in sheets] == [(True, 2), (False, 0), (False, 0)]


def test_what_happens_to_a_crowd_is_told_once(workspace, group):
    campaign, *_ = group
    for name in ("Cleo", "Dan"):
        add(workspace, "flood", name, Teen(), campaign, agreement="feminine")
    add(workspace, "flood", "Eve", Teen(was_broken=True), campaign)
    entry = do(workspace, "end_session", campaign)
    assert told(workspace, entry).endswith("Ana, Ben, Cleo and Dan: each earns 1 XP. Eve earns 2 XP.")
    assert "Ana, Ben, Cleo et Dan : chaque personnage gagne 1 XP." in told(workspace, entry, "fr")


def test_a_lost_trouble_reads_in_order_and_names_who_rolled(workspace, group):
    campaign, ana, ben = group
    do(workspace, "trouble_start", campaign, factor=3)
    assert told(workspace, do(workspace, "trouble_tell", campaign, ana, successes=1)).startswith("Ana ")
    do(workspace, "trouble_tell", campaign, ben, successes=0)
    assert "Extended Trouble. Ana is now Broken" in told(workspace, do(workspace, "trouble_end", campaign))


def test_the_recap_tells_of_a_scar_s_d6(workspace):
    one = add(workspace, "flood", "Ana", Teen(scars=(Scar("Cold"), Scar("Dark", risk=1))))
    entry = do(workspace, "scar_die", actor=one, real=True, face=1)
    assert "leaves play" in str(sentences.told(workspace.games, entry).story)
