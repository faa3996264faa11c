from fractions import Fraction

import pytest

from core.games import BUILT_IN
from core.games.loop import GAME
from core.games.loop.sheet import Item, KeptDice, Kid, Relationship
from core.games.loop.terms import ATTRIBUTES, CONDITIONS, SKILLS
from core.model.forms.fields import find
from core.model.log.rolls import Decision
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import roster
from core.play.words.log_text import lines_of
from core.rules.roll import sum_line
from core.rules.table import SOMEONE_ELSE
from tests.helpers import add, do, reopened, sheet_of, start_roll, take

# The table of effects, by skill and use.
TABLE = {
    ("sneak", ""): "pass find",
    ("force", ""): "pass skip overawe hold snatch knock_out no_damage",
    ("move", ""): "pass impress unseen",
    ("tinker", "make"): "sturdier capable discreet",
    ("tinker", ""): "pass skip fast silent flair",
    ("program", "make"): "effective capable",
    ("program", ""): "pass skip fast unforeseen flair",
    ("calculate", ""): "insight",
    ("contact", ""): "tools heal_own bring_help reachable knows serves",
    ("charm", ""): "lasts bond risks win_over shaken admire",
    ("lead", "comfort"): "heal_theirs heal_own",
    ("investigate", ""): "insight",
    ("comprehend", ""): "more",
    ("empathize", ""): "insight",
}
# What one purchase changes, on the roller's sheet and on the friend's.
CHANGES = {
    "pass": (set(), {"passed"}),
    "heal_own": ({"conditions"}, set()),
    "bond": ({"relationships"}, set()),
    **{effect: ({"kept_dice"}, set()) for effect in ("insight", "more", "serves")},
    **{effect: ({"items"}, set()) for effect in ("sturdier", "capable", "discreet", "effective")},
}


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "Summer")


@pytest.fixture
def ana(workspace, campaign):
    return add(workspace, "loop", "Ana", Kid(conditions=("upset",)), campaign)


@pytest.fixture
def bo(workspace, campaign):
    return add(workspace, "loop", "Bo", Kid(conditions=("scared", "injured")), campaign)


def rolled(workspace, kid, sixes, **options):
    roll = start_roll(workspace, kid, modifier=8, **options)
    take(roll, "throw", [6] * sixes + [1] * (len(roll.display().dice) - sixes))
    return roll


def offered(roll):
    return {one.id: one for one, _ in roll.consequences()}


def buy(roll, *effects, **decisions):
    roll.decide("effects", Decision(picks=effects))
    for key, decision in decisions.items():
        roll.decide(key, decision)
    roll.finish()


def changed(before, after):
    return {name for name in before.__struct_fields__ if getattr(before, name) != getattr(after, name)}


@pytest.mark.parametrize(("skill", "use"), TABLE)
def test_every_effect_is_offered_logged_applied_and_undone(workspace, ana, bo, skill, use):
    before = sheet_of(workspace, ana), sheet_of(workspace, bo)
    for effect in TABLE[skill, use].split():
        roll = rolled(workspace, ana, 2, trait=skill, use=use)
        offers = {offer.id: offer for offer in offered(roll)["effects"].offers}
        assert list(offers) == TABLE[skill, use].split()
        buy(roll, effect)
        assert f"The spare successes buy “{offers[effect].label}”." in lines_of(BUILT_IN, roll.entry)
        own, friends = CHANGES.get(effect, (set(), set()))
        assert changed(before[0], sheet_of(workspace, ana)) == own
        assert changed(before[1], sheet_of(workspace, bo)) == (
            {"conditions"} if use == "comfort" else friends
        )
        workspace.undo()
        assert (sheet_of(workspace, ana), sheet_of(workspace, bo)) == before


def test_only_spare_successes_buy_effects(workspace, ana):
    assert not offered(rolled(workspace, ana, 2, trait="force", needed=2))
    assert not offered(rolled(workspace, ana, 3, trait="body"))
    roll = rolled(workspace, ana, 4, trait="force", needed=2)
    buy(roll, "hold", "made-up", "snatch", "snatch")
    assert "The spare successes buy “Snatch something” 2 times." in lines_of(BUILT_IN, roll.entry)


@pytest.mark.parametrize("skill", ["tinker", "program"])
@pytest.mark.parametrize(("sixes", "bonus"), [(0, None), (1, 1), (2, 2), (3, 3), (6, 3)])
def test_a_made_item_goes_from_one_to_three(workspace, skill, sixes, bonus):
    lone = add(workspace, "loop", "Cy", Kid())
    roll = rolled(workspace, lone, sixes, trait=skill, use="make")
    buy(roll, *["capable"] * 5, made=Decision(words="Decoy"))
    with reopened(workspace) as later:
        assert sheet_of(later, lone).items == ((Item("Decoy", bonus),) if bonus else ())


@pytest.mark.parametrize("skill", ["calculate", "investigate", "empathize"])
@pytest.mark.parametrize(("sixes", "questions", "dice"), [(1, 2, 0), (2, 3, 1), (5, 6, 3), (7, 6, 3)])
def test_a_success_gives_two_questions_and_each_insight_one_more(
    workspace, ana, skill, sixes, questions, dice
):
    roll = rolled(workspace, ana, sixes, trait=skill)
    asked = offered(roll)["questions"].offers
    assert len(asked) == 6
    roll.decide("questions", Decision(picks=tuple(one.id for one in asked)))
    roll.finish()
    assert "".join(lines_of(BUILT_IN, roll.entry)).count("?") == questions
    assert sum(kept.dice for kept in sheet_of(workspace, ana).kept_dice) == dice


def test_kept_dice_serve_once_and_come_back_with_a_cancelled_roll(workspace):
    lone = add(workspace, "loop", "Cy", Kid())
    buy(rolled(workspace, lone, 3, trait="comprehend"), "more", "more", kept=Decision(words="The dam"))
    roll = start_roll(workspace, lone, trait="move", kept="1:The dam")
    take(roll, "throw", [1, 2, 3])
    assert sheet_of(workspace, lone).kept_dice == ()
    corrections.cancel(workspace, roll.entry.id)
    assert sheet_of(workspace, lone).kept_dice == (KeptDice("The dam", 2),)


def test_a_passed_success_counts_in_the_friends_next_roll(workspace, ana, bo):
    buy(rolled(workspace, ana, 2, trait="move"), "pass")
    roll = start_roll(workspace, bo, trait="move", needed=2)
    assert roll.odds()[0].bars[0].chance == Fraction(1, 6)
    take(roll, "throw", [6])
    assert (roll.display().outcome, sheet_of(workspace, bo).passed) == ("success", 0)


def test_a_passed_success_mends_a_failed_roll_and_lapses_with_the_scene(workspace, campaign, ana, bo):
    failed = rolled(workspace, bo, 0, trait="move")
    failed.finish()
    buy(rolled(workspace, ana, 3, trait="move"), "pass", "pass")
    corrections.reopen(workspace, failed.entry.id)
    again = ActiveRoll.resume(workspace, failed.entry.id)
    take(again, "passed")
    assert (again.display().outcome, sheet_of(workspace, bo).passed) == ("success", 1)
    do(workspace, "new_scene", campaign)
    assert sheet_of(workspace, bo).passed == 0


def test_comfort_heals_the_chosen_condition_and_effects_heal_more(workspace, ana, bo):
    buy(rolled(workspace, ana, 1, trait="lead", use="comfort", patient=bo, ailment="injured"))
    assert sheet_of(workspace, bo).conditions == ("scared",)
    workspace.undo()
    buy(rolled(workspace, ana, 3, trait="lead", use="comfort", patient=bo), "heal_theirs", "heal_own")
    assert sheet_of(workspace, ana).conditions == sheet_of(workspace, bo).conditions == ()


def test_failing_to_comfort_gives_that_same_condition(workspace, ana, bo):
    buy(rolled(workspace, ana, 0, trait="lead", use="comfort", patient=bo, ailment="injured"))
    assert sheet_of(workspace, ana).conditions == ("upset", "injured")
    assert sheet_of(workspace, bo).conditions == ("scared", "injured")


def test_a_broken_kid_cannot_be_comforted(workspace, campaign, ana):
    add(workspace, "loop", "Cy", Kid(conditions=("upset", "broken")), campaign)
    form = start_roll(workspace, ana, trait="lead", use="comfort").form()
    assert [option.id for option in find(form, ("patient",)).options] == [SOMEONE_ELSE]
    assert "broken" not in [option.id for option in find(form, ("ailment",)).options]


def test_a_lasting_bond_is_a_relationship(workspace, ana):
    buy(rolled(workspace, ana, 2, trait="charm"), "bond", **{"bond:0": Decision(words="The guard")})
    assert sheet_of(workspace, ana).relationships == (Relationship("The guard", "A lasting bond"),)


def test_the_item_tied_to_the_skill_is_suggested_and_can_be_declined(workspace):
    items = (Item("Socks", 1, "sneak"), Item("Cape", 2, "sneak"), Item("Crowbar", 1, "force"))
    roll = start_roll(workspace, add(workspace, "loop", "Cy", Kid(items=items)))

    def choose(key, value):
        roll.choose(find(roll.form(), (key,)), value)
        return roll.options.item

    assert roll.options.item == "1:Cape"
    assert (choose("item", ""), choose("modifier", 1)) == ("", "")
    assert (choose("trait", "force"), choose("trait", "charm")) == ("1:Crowbar", "")


def test_the_odds_leave_out_what_is_spent(workspace):
    def bars(**sheet):
        roll = start_roll(workspace, add(workspace, "loop", "Cy", Kid(**sheet)), trait="force", modifier=1)
        return {str(bar.label): bar.chance for bar in roll.odds()[0].bars}

    fresh = bars()
    assert fresh["An effect or more, on the first throw"] == Fraction(1, 36)
    assert fresh.keys() - bars(luck=0).keys() == {"With two rerolls"}
    assert fresh.keys() - bars(pride_used=True).keys() == {"With Pride alone"}


def test_every_trait_and_condition_is_explained(workspace, ana):
    sections, traits = GAME.sheet_sections(Kid()), find(start_roll(workspace, ana).form(), ("trait",))
    hints = [find(sections, ("attributes", key)).hint for key in ATTRIBUTES]
    hints += [find(sections, ("skills", key)).hint for key in SKILLS]
    assert {str(option.hint) for option in traits.options} == set(map(str, hints))
    hints += [option.hint for option in find(GAME.card(Kid()), ("conditions",)).options]
    assert len({str(hint) for hint in hints if hint}) == len(ATTRIBUTES | SKILLS | CONDITIONS)


def test_a_name_that_ends_in_a_number_is_set_apart_from_its_dice():
    line = sum_line([("Tech", 4), ("Commodore 64", 2), ("R2", -1)])
    assert str(line).replace("\u00a0", " ") == "Tech 4 + Commodore 64 (2) − R2 (1)"
