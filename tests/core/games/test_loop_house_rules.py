"""House rules in the Loop's family."""

from random import Random
from string import Template

import icepool
import pytest
from msgspec.structs import replace

import resources
from core.games import BUILT_IN
from core.games.loop.sheet import Attributes, Item, Kid, Skills
from core.games.loop.terms import OWN_TYPE
from core.games.rulebook.building import house_of
from core.model.definition import Added, Definition, EventDefinition, FieldDefinition, ModifierDefinition
from core.model.documents import Character
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import find
from core.model.log.rolls import Roll
from core.model.text import in_language
from core.play.roster import editing, roster
from core.play.roster.creation import random_sheet
from core.play.roster.unfinished import sections_of
from core.play.rulebooks import apply_rules
from core.play.words.log_text import lines_of
from core.rules.dice import random_source
from core.rules.table import Table
from tests.helpers import add, do, sheet_of, start_roll, step_of, take

FAMILY = ["loop", "flood"]
SWIM = {"skill": (Added(id="swim", name="Swim", attribute="body"),)}
LOST = {"condition": (Added(id="lost", name="Lost"),)}
MILD = ("upset", "scared", "exhausted", "injured")


def rules(added=None, hidden=(), renamed=None, game="loop", **figures):
    return Definition(
        id="ours", based_on=game, figures=figures, added=added or {}, hidden=hidden, renamed=renamed or {}
    )


def play_by(workspace, character_id, *added, **changes):
    apply_rules(
        workspace, workspace.rules_holder(workspace.character(character_id)), rules(*added, **changes)
    )


def field_of(workspace, character_id, *path):
    character = workspace.character(character_id)
    return find(workspace.game_of(character).sheet_sections(character.sheet), path)


def edit(workspace, character_id, path, value):
    editing.edit_sheet(workspace, character_id, field_of(workspace, character_id, *path), value)


def successes(dice, success_from, rerolls):
    hit = icepool.d6.map(lambda face: int(face >= success_from))
    total = dice @ hit
    for _ in range(rerolls):
        total = total.map(lambda kept: kept + (dice - kept) @ hit)
    return total


def test_a_thirteenth_skill_is_rolled_and_kept_while_the_rules_lack_it(workspace):
    one = add(workspace, "loop", "Ana", Kid(attributes=Attributes(body=2)))
    play_by(workspace, one, SWIM)
    edit(workspace, one, ("added_skills", "+swim"), 3)
    roll = start_roll(workspace, one, trait="+swim")
    take(roll, "throw", [6, 1, 1, 1, 1])
    roll.finish()
    told = lines_of(workspace.games, roll.entry)
    play_by(workspace, one)
    edit(workspace, one, ("xp",), 1)
    assert str(field_of(workspace, one, "dropped_skills").value) == "Swim\u00a03"
    assert lines_of(workspace.games, workspace.entry(roll.entry.id)) == told
    play_by(workspace, one, SWIM)
    assert field_of(workspace, one, "added_skills", "+swim").value == 3


def test_a_sixth_condition_comes_before_broken_and_counts_only_under_its_rules(workspace):
    one = add(workspace, "loop", "Ana", Kid(attributes=Attributes(body=5), skills=Skills(3), conditions=MILD))
    play_by(workspace, one, LOST)
    do(workspace, "take_condition", actor=one)
    assert sheet_of(workspace, one).conditions == (*MILD, "+lost")
    assert start_roll(workspace, one, trait="sneak").roll.pool.dice == 3
    play_by(workspace, one)
    assert start_roll(workspace, one, trait="sneak").roll.pool.dice == 4
    assert str(field_of(workspace, one, "conditions").shown()).endswith("Lost (no effect)")


def test_going_back_from_16_to_15_loses_no_luck(workspace):
    one = add(workspace, "loop", "Ana", Kid(age=12))
    play_by(workspace, one, luck_base=16)
    do(workspace, "new_session", actor=one)
    play_by(workspace, one)
    edit(workspace, one, ("xp",), 1)
    assert str(field_of(workspace, one, "luck").advice) == "Only 3 can be spent."
    play_by(workspace, one, luck_base=16)
    assert (sheet_of(workspace, one).luck, field_of(workspace, one, "luck").advice) == (4, "")


def test_skills_and_conditions_are_renamed_and_hidden_and_a_type_is_added():
    swimmer = Added(id="otter", name="Otter", key_skills=("swim", "move", "program"))
    changes = rules(SWIM | {"type": (swimmer,)}, ("program", "upset"), {"move": "Dash", "scared": "Spooked"})
    game, kid = BUILT_IN.under("loop", changes), Kid(type="+otter", skills=Skills(program=2))
    sections = game.sheet_sections(kid)
    assert game.variant.key_skills(kid) == ("+swim", "move")
    assert (find(sections, ("skills", "move")).label, find(sections, ("skills", "program"))) == ("Dash", None)
    assert str(find(sections, ("dropped_skills",)).value) == "Program\u00a02"
    conditions = [str(one.label) for one in find(sections, ("conditions",)).options]
    assert conditions == ["Spooked", "Exhausted", "Injured", "Broken"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (rules(youngest=17), "youngest.*above the oldest"),
        (rules(attribute_points=3), "attribute_points.*one point at least"),
        (rules(hidden=MILD), "hide.*one condition at least"),
        (rules({"skill": (Added(id="move", name="Jog"),)}), "already has this id"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(changes, cause):
    with pytest.raises(Refusal, match=cause):
        BUILT_IN.under("loop", changes)


def test_our_rulings_on_a_roll_can_be_changed(workspace):
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    one = add(workspace, "loop", "Ana", Kid(items=(Item("Rope", 1), Item("Lamp", 2))), campaign)
    other = add(workspace, "loop", "Ben", Kid(), campaign)
    turned = {"luck_on_success": False, "resources_in_contests": False, "helper_pays": True}
    play_by(workspace, one, items_per_roll=2, least_dice=0, **turned)
    assert start_roll(workspace, one, trait="body", modifier=-2).roll.pool.dice == 0
    roll = start_roll(workspace, one, trait="body", item="1:Rope", more_items=("1:Lamp",), helper=other)
    take(roll, "throw", [6, 1, 1, 1, 1])
    assert str(step_of(roll, "luck").unavailable) == "Luck rerolls only a roll that is failing."
    take(roll, "push", [1, 1, 1, 1], "scared")
    roll.finish()
    assert sheet_of(workspace, other).conditions == ("upset",)
    roll = start_roll(workspace, one, trait="body", modifier=1, rival=other)
    take(roll, "throw", [1])
    assert [step.id for step in roll.steps()] == ["push"]


@pytest.mark.parametrize("enough", [True, False])
def test_exactly_half_of_a_threat(workspace, enough):
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    one = add(workspace, "loop", "Ana", Kid(), campaign)
    play_by(workspace, one, half_is_enough=enough, threat_high=6)
    do(workspace, "trouble_start", campaign, factor=6)
    do(workspace, "trouble_tell", campaign, one, successes=3)
    if enough:
        do(workspace, "trouble_buy", campaign, one)
    else:
        with pytest.raises(Refusal, match="are bought once"):
            do(workspace, "trouble_buy", campaign, one)
    assert workspace.campaign(campaign).state.trouble.bought == enough


@pytest.mark.parametrize("game_id", FAMILY)
def test_odds_under_random_settings_equal_icepool(game_id):
    chance, book = Random(1), BUILT_IN[game_id]
    for _ in range(40):
        hit, pushes, least = chance.randint(2, 6), chance.randint(0, 3), chance.randint(0, 2)
        bonus, body, needed = chance.randint(-4, 3), chance.randint(1, 5), chance.randint(1, 3)
        house = house_of(book, rules(game=game_id, success_from=hit, pushes=pushes, least_dice=least))
        game = book.house_rules.make(replace(house, modifiers=lambda table, bonus=bonus: (("Fog", bonus),)))
        dice, sheet = max(least, body + bonus), game.sheet_type(attributes=Attributes(body=body), luck=0)
        table = Table(characters=(Character(id="a", game=game_id, sheet=sheet),), actor_id="a")
        options = game.rolls.options_type(trait="body", needed=needed)
        roll = Roll(options, game.rolls.prepare(table, options))
        assert [bar.chance for bar in game.rolls.odds(table, roll)[0].bars[: pushes + 1]] == [
            successes(dice, hit, count).probability(">=", needed) for count in range(pushes + 1)
        ]
        assert ("Fog" in str(game.rolls.read(roll).breakdown)) == bool(bonus)
        assert str(find(game.sheet_sections(sheet), ("attributes", "body")).action.label) == f"{dice} d"
        free = {key.name: chance.randint(0, 1) for key in game.rolls.quick.keys[3:]}
        keys = Answers({"dice": body, "needed": needed, "rerolls": pushes, **free})
        total = successes(dice, hit, pushes) + sum(free.values())
        assert game.rolls.quick.odds(keys)["success"] == total.probability(">=", needed)


@pytest.mark.parametrize("game_id", FAMILY)
def test_an_empty_rulebook_gives_the_books_results(game_id):
    def results(game, seed):
        sheet = random_sheet(game, game.new_sheet(), (), Random(seed))
        keys = Answers({key.name: key.allowed[-1] for key in game.rolls.quick.keys} | {"dice": seed})
        roll = game.rolls.quick.roll(keys, random_source(seed))
        return sheet, game.sheet_sections(sheet), roll, game.rolls.read(roll), game.rolls.quick.odds(keys)

    for seed in range(6):
        assert results(BUILT_IN.under(game_id, rules(game=game_id)), seed) == results(BUILT_IN[game_id], seed)


@pytest.mark.parametrize("game_id", FAMILY)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_rules_page_follows_every_figure(game_id, language):
    template = Template((resources.FOLDER / "rules" / language / f"{game_id}.md").read_text(encoding="utf-8"))

    def page(**figures):
        with in_language(language):
            return template.substitute(BUILT_IN.under(game_id, rules(game=game_id, **figures)).page_values())

    usual = page(luck_base=20)
    for figure in BUILT_IN[game_id].house_rules.figures:
        moved = figure.usual + (1 if figure.usual < figure.most else -1)
        other = not figure.usual if isinstance(figure.usual, bool) else moved
        assert page(**{"luck_base": 20, figure.id: 9 if figure.id == "attribute_points" else other}) != usual


@pytest.mark.parametrize("game_id", FAMILY)
@pytest.mark.parametrize(("count", "words"), [(1, "One per roll."), (3, "Up to 3 per roll.")])
def test_the_hint_on_items_says_how_many_count(game_id, count, words):
    game = BUILT_IN.under(game_id, rules(game=game_id, items_per_roll=count))
    assert str(game.variant.hints["items"]).endswith(words)


def test_a_key_skill_that_the_rules_hide_can_be_swapped_for_another(workspace):
    one = add(workspace, "loop", "Ana", Kid(type=OWN_TYPE, own_key_skills=("program", "move", "lead")))
    play_by(workspace, one, hidden=("program",))
    chips = field_of(workspace, one, "own_key_skills")
    # It still takes one of the three places, so it needs a chip to be unticked by.
    assert str(chips.shown()) == "Program (no effect), Move, Lead"
    edit(workspace, one, ("own_key_skills",), ("move", "lead", "charm"))
    assert "program" not in [option.id for option in field_of(workspace, one, "own_key_skills").options]


def test_a_sheets_dice_count_a_modifier_over_a_shared_field(workspace):
    campaign = roster.create_campaign(workspace, "loop", "Winter")
    one = add(workspace, "loop", "Ana", Kid(attributes=Attributes(body=4)), campaign)
    doomed = replace(
        rules(),
        fields=(FieldDefinition(id="doom", kind="counter", max=6, shared=True),),
        events=(EventDefinition(id="omen", effects=("doom += 2",)),),
        modifiers=(ModifierDefinition(name="Doom", value="0 - doom"),),
    )
    apply_rules(workspace, workspace.campaign(campaign), doomed)
    do(workspace, "+omen", campaign)
    kid = workspace.character(one)
    sections = sections_of(workspace.game_of(kid), kid, workspace.campaign(campaign).state)
    assert str(find(sections, ("attributes", "body")).action.label) == "2 d"
