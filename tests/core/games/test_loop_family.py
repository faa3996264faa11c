"""Variants of the Loop, supplied through a library. Their figures are in `tests/loop_variants.py`."""

from contextlib import closing
from random import Random

import icepool
import pytest
from msgspec.structs import asdict, replace

from core.exchange.cartable import writer
from core.exchange.cartable.format import FileContents
from core.exchange.cartable.reader import read_bytes
from core.games import BUILT_IN, Games
from core.games.loop import GAME, make_game
from core.games.loop.roll import odds
from core.games.loop.sheet import Attributes, Kid, Skills
from core.games.loop.variant import LOOP
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import find
from core.model.text import in_language
from core.play.roster import editing, roster
from core.play.roster.creation import random_sheet
from core.play.words.log_text import lines_of
from core.rules.dice import random_source
from core.rules.table import Table
from core.storage.library import Library
from core.workspace import Workspace
from tests.helpers import add, do, reopened, sheet_of, start_roll, step_of, take
from tests.loop_variants import FAMILY, SCOUTS, with_family

MILD = ("upset", "scared", "exhausted", "injured", "+lost")
SCOUT = Kid(age=10, luck=6, attributes=Attributes(body=3), skills=Skills(sneak=1), added_skills={"+swim": 2})


def edit(workspace, character_id, path, value):
    character = workspace.character(character_id)
    field = find(workspace.game_of(character).sheet_sections(character.sheet), path)
    editing.edit_sheet(workspace, character_id, field, value)


def told(games, entry):
    return " | ".join(lines_of(games, entry)).replace("\u00a0", " ")


def successes(dice, success_from, rerolls):
    hit = icepool.d6.map(lambda face: int(face >= success_from))
    total = dice @ hit
    for _ in range(rerolls):
        total = total.map(lambda kept: kept + (dice - kept) @ hit)
    return total


@with_family
def test_a_variants_sheet_is_edited_stored_and_exported(workspace):
    one = add(workspace, "scouts", "Ana")
    assert (sheet_of(workspace, one).age, sheet_of(workspace, one).luck) == (11, 5)
    for path, value in {("age",): 9, ("type",): "+ranger", ("added_skills", "+swim"): 4}.items():
        edit(workspace, one, path, value)
    edit(workspace, one, ("conditions",), ("+lost", "upset"))
    expected = Kid(
        in_creation=True,
        age=9,
        luck=7,
        type="+ranger",
        added_skills={"+swim": 4},
        conditions=("upset", "+lost"),
    )
    with reopened(workspace) as later:
        character = later.character(one)
    assert character.sheet == expected
    file = writer.encode(FileContents(characters=(character,)))
    assert read_bytes(FAMILY, file).characters[0].sheet == expected
    sections = FAMILY["scouts"].sheet_sections(expected)
    swim = find(sections, ("added_skills", "+swim"))
    assert (swim.label, swim.badge, str(swim.action.label)) == ("Swim", "★", "3 d")
    assert find(sections, ("skills", "program")) is None
    assert "8 skill points left" in str(find(sections, ("advice",)).value)


@with_family
def test_a_variant_has_its_own_price_for_a_skill(workspace):
    one = add(workspace, "scouts", "Ana", Kid(xp=7))
    assert "now has 1 in Swim" in told(FAMILY, do(workspace, "train", actor=one, skill="+swim"))
    assert "now has 2 in Swim" in told(FAMILY, do(workspace, "train", actor=one, skill="+swim"))
    assert sheet_of(workspace, one).xp == 1
    with pytest.raises(Refusal, match="costs 3 XP"):
        do(workspace, "train", actor=one, skill="+swim")


def test_the_guide_draws_within_a_variants_figures():
    def drawn(game):
        return [random_sheet(game, game.new_sheet(), (), Random(seed)) for seed in range(40)]

    keys = {"+ranger": ("+swim", "move", "lead"), "jock": ("force", "move", "sneak")}
    scouts = drawn(FAMILY["scouts"])
    for kid in scouts:
        levels = asdict(kid.skills) | kid.added_skills
        assert (sum(levels.values()), levels["program"], kid.luck) == (12, 0, 16 - kid.age)
        assert all(level <= (4 if skill in keys[kid.type] else 2) for skill, level in levels.items())
    assert {kid.age for kid in scouts} == {8, 9, 10, 11}
    assert max(kid.added_skills["+swim"] for kid in scouts) == 4
    stoics = drawn(FAMILY["stoics"])
    assert {sum(asdict(kid.attributes).values()) for kid in stoics} == {14}
    assert {kid.age for kid in stoics} == set(range(14, 20))


@with_family
def test_fives_succeed_and_a_roll_is_pushed_twice(workspace):
    one = add(workspace, "scouts", "Ana", SCOUT)
    roll = start_roll(workspace, one, trait="+swim", needed=3)
    assert [bar.chance for bar in roll.odds()[0].bars[:4]] == [
        successes(5, 5, rerolls).probability(">=", 3) for rerolls in range(4)
    ]
    assert step_of(roll, "throw").dice[0].tally == ""
    take(roll, "throw", [5, 4, 1, 2, 3])
    assert step_of(roll, "push").chance == successes(4, 5, 0).probability(">=", 2)
    take(roll, "push", [1, 6, 1, 1], "+lost")
    take(roll, "push", [4, 4, 4], "upset")
    assert str(step_of(roll, "push").unavailable) == "A roll is pushed 2 times at most."
    take(roll, "luck", [1, 1, 5])
    shown = roll.display()
    assert [(face.value, face.lit) for face in shown.dice] == [
        (5, True),
        (1, False),
        (6, True),
        (1, False),
        (5, True),
    ]
    assert (shown.outcome, list(map(str, shown.tags))) == ("success", ["5 dice", "Pushed", "Pushed", "Luck"])
    with reopened(workspace) as later:
        assert (sheet_of(later, one).conditions, sheet_of(later, one).luck) == (("upset", "+lost"), 5)


@with_family
def test_broken_does_what_the_variant_says(workspace):
    one = add(workspace, "scouts", "Ana", replace(SCOUT, conditions=MILD))
    roll = start_roll(workspace, one, trait="body", modifier=5)
    # One push is all that this Scout can pay for, and there is Luck.
    assert [str(bar.label) for bar in roll.odds()[0].bars[2:]] == ["With two rerolls", "With Oath alone"]
    take(roll, "throw", [1, 1, 1])
    take(roll, "push", [1, 1, 1], "broken")
    assert str(step_of(roll, "push").unavailable) == "A Broken Scout cannot."
    roll.finish()
    assert sheet_of(workspace, one).iconic_lost
    roll = start_roll(workspace, one, trait="+swim", modifier=4)
    take(roll, "throw", [5, 1])
    assert roll.display().outcome == "success" and "− Broken 2 = 2 dice" in told(FAMILY, roll.entry)


@with_family
def test_a_variant_can_do_without_pushing_and_luck(workspace):
    one = add(workspace, "stoics", "Ana", Kid(age=14, luck=1))
    assert find(FAMILY["stoics"].sheet_sections(Kid()), ("luck",)) is None
    roll = start_roll(workspace, one, trait="body")
    assert [str(bar.label) for bar in roll.odds()[0].bars] == ["On the first throw", "With Pride alone"]
    take(roll, "throw", [5])
    assert [step.id for step in roll.steps()] == ["pride"]
    roll.finish()
    do(workspace, "birthday", actor=one)
    do(workspace, "new_session", actor=one)
    assert sheet_of(workspace, one) == Kid(age=15, luck=1)


@with_family
def test_a_trouble_takes_the_variants_threat(workspace):
    campaign = roster.create_campaign(workspace, "scouts", "Camp")
    add(workspace, "scouts", "Ana", SCOUT, campaign)
    with pytest.raises(Refusal, match="not one of the choices"):
        do(workspace, "trouble_start", campaign, factor=2)
    assert "The threat is 5." in told(FAMILY, do(workspace, "trouble_start", campaign, factor=5))
    assert "The Scouts fail to overcome the Extended Trouble." in told(
        FAMILY, do(workspace, "trouble_end", campaign)
    )


@pytest.mark.parametrize("success_from", [2, 4, 5])
def test_odds_equal_icepool(success_from):
    quick = make_game(replace(SCOUTS, success_from=success_from)).rolls.quick
    assert {key.name: key.allowed for key in quick.keys}["rerolls"] == range(4)
    for dice, rerolls in ((1, 3), (3, 0), (4, 2), (7, 1)):
        own = successes(dice, success_from, rerolls)
        for needed, pride in ((1, 0), (2, 1), (3, 0)):
            keys = Answers({"dice": dice, "needed": needed, "rerolls": rerolls, "pride": pride})
            assert quick.odds(keys)["success"] == (own + pride).probability(">=", needed)
        margin = own - successes(3, success_from, 1)
        assert odds.contest(success_from, dice, 3, 0, rerolls, 1) == {
            key: margin.probability(test, 0) for key, test in (("win", ">"), ("tie", "=="), ("lose", "<"))
        }


def test_no_text_of_a_variant_keeps_the_loops_words():
    game = FAMILY["scouts"]
    kid = game.new_sheet()
    described = (game.sheet_sections(kid), game.card(kid), game.actions, game.guide.steps(kid, ()))
    described += (game.play_aids(Table()), game.settings(game.state_type()), game.load_at_table().glance(kid))

    def texts(value):
        if isinstance(value, tuple):
            return [text for one in value for text in texts(one)]
        if hasattr(value, "__struct_fields__") and type(value).__module__ != "core.model.text":
            return texts(tuple(asdict(value).values()))
        return [] if isinstance(value, str) or callable(value) else [str(value)]

    for language, words in {"en": ("Kid", "Pride", "a 6"), "fr": ("Enfant", "Fierté", "les 6")}.items():
        with in_language(language):
            said = texts(described)
        assert [text for text in said if any(word in text for word in words)] == []
        assert any("Oath" in text for text in said) and any("5+" in text for text in said)


def test_changing_the_variant_changes_no_past_roll_and_loses_no_value(folder):
    house = Games(make_game(replace(SCOUTS, id="loop", kid=LOOP.kid, kids=LOOP.kids, pride=LOOP.pride)))
    with closing(Library(folder, games=house)) as library:
        workspace = Workspace(library)
        one = add(workspace, "loop", "Ana", replace(SCOUT, type="+ranger", conditions=("+lost",)))
        entries = []
        for trait, faces in (("+swim", [5, 1, 1, 1]), ("sneak", [4, 5, 5])):
            roll = start_roll(workspace, one, trait=trait)
            take(roll, "throw", faces)
            roll.finish()
            entries.append(roll.entry)
    before = [told(house, entry) for entry in entries]
    assert "Body 3 + Swim 2 − Lost 1" in before[0] and "Stalk" in before[1]
    with closing(Library(folder)) as library:
        workspace = Workspace(library)
        stored = [workspace.entry(entry.id) for entry in entries]
        assert [told(BUILT_IN, entry) for entry in stored] == before
        assert [GAME.rolls.read(entry.roll).outcome for entry in stored] == ["success", "success"]
        edit(workspace, one, ("conditions",), ("+lost", "scared"))
        kid = sheet_of(workspace, one)
        assert (kid.type, kid.added_skills, kid.conditions) == ("+ranger", {"+swim": 2}, ("scared", "+lost"))
        assert len(start_roll(workspace, one, trait="sneak").display().dice) == 3


def test_the_loops_seeded_rolls_and_kids_never_change():
    keys = Answers({"dice": 3, "needed": 2, "rerolls": 2, "pride": 1})
    rolls = [GAME.rolls.quick.roll(keys, random_source(seed)) for seed in range(4)]
    assert ["".join(map(str, roll.faces("d6"))) for roll in rolls] == [
        "441354434",
        "251314446",
        "11132663",
        "255235465",
    ]
    kid = random_sheet(GAME, GAME.new_sheet(), (), Random(5))
    assert (kid.type, kid.age, kid.attributes, kid.skills) == (
        "show_off",
        12,
        Attributes(body=2, tech=2, heart=4, mind=4),
        Skills(sneak=1, move=3, tinker=3, program=1, charm=1, investigate=1),
    )


@with_family
def test_the_examples_leave_out_a_variant_that_has_none(workspace):
    roster.add_examples(workspace)
    assert {one.game for one in workspace.campaigns()} == set(BUILT_IN.ids)
