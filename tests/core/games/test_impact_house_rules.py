"""IMPACT under house rules: each figure has its effect, and no change of rules loses a value."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from core.cli.dice_commands import read_keys
from core.games import BUILT_IN
from core.games.impact import GAME, wounds
from core.games.impact.challenge import view
from core.games.impact.decks import piles
from core.games.impact.sheet import Bonus, LightWound, Sheet, Wound
from core.games.rulebook.building import faults_of, house_of
from core.games.rulebook.rules_page import rules_page
from core.model.definition import Definition, ModifierDefinition
from core.model.errors import Refusal
from core.model.forms.fields import find
from core.model.text import in_language
from core.play import rulebooks
from core.play.roster import roster
from core.play.words.log_text import lines_of
from core.public.table import public_table
from core.rules.dice import ListedFaces, random_source
from core.rules.table import Table
from tests.core.games.test_impact import FACES, ending, hurts, played, pool_of
from tests.core.games.test_impact_odds import icepool_odds
from tests.helpers import add, do, edit, reopened, sheet_of, start_roll, take

LEVELS = ("contusion", "light", "serious", "critical", "out")


def rules(hidden=(), renamed=(), modifiers=(), **figures):
    listed = tuple(ModifierDefinition(name=name, value=value) for name, value in modifiers)
    return Definition(
        id="ours", based_on="impact", figures=figures, hidden=hidden, renamed=dict(renamed), modifiers=listed
    )


def under(**changes):
    return BUILT_IN.under("impact", rules(**changes))


def keys(game, **pool):
    return read_keys(game, [f"{key}={value}" for key, value in pool.items()])


def on_paper(game):
    aids = game.play_aids(Table())
    return "\n".join(" ".join(map(str, line)) for aid in aids for line in (*aid.rows, aid.sentences))


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "impact", "Lower Town")


@pytest.fixture
def maya(workspace, campaign):
    return add(workspace, "impact", "Maya", Sheet(), campaign)


@pytest.fixture
def house(workspace, campaign):
    def play_by(**changes):
        rulebooks.apply_rules(workspace, workspace.campaign(campaign), rules(**changes))
        return workspace.game_of(workspace.campaign(campaign))

    return play_by


def test_odds_under_random_settings_equal_icepools():
    chance = Random(21)
    for success_from, twist_from in product(range(2, 7), range(2, 9)):
        game = under(success_from=success_from, twist_from=twist_from)
        pool = {"d6": chance.randint(1, 8)} | {
            die: chance.randint(0, most) for die, most in (("star", 2), ("wound", 2), ("twist", 9))
        }
        expected = icepool_odds(**pool, success_from=success_from, twist_from=twist_from)
        assert game.rolls.quick.odds(keys(game, **pool)) == expected


@pytest.mark.parametrize(("success_from", "twist_from"), [(3, 8), (6, 4)])
def test_reading_every_throw_gives_those_odds(success_from, twist_from):
    game = under(success_from=success_from, twist_from=twist_from)
    pool, throws = keys(game, d6=2, twist=2), list(product(*(range(1, 1 + sides) for sides in (6, 6, 8, 8))))
    seen = Counter(game.rolls.expected(game.rolls.quick.roll(pool, ListedFaces(one)))[0] for one in throws)
    shares = {outcome: Fraction(count, len(throws)) for outcome, count in seen.items()}
    assert shares == icepool_odds(2, 0, 0, 2, success_from, twist_from)


def test_an_empty_rulebook_gives_the_books_results():
    game, hurt = under(), Sheet(light=(LightWound(id="a"),), serious=(Wound(id="b"),))
    pool = keys(game, d6=3, star=1, wound=1, twist=3)
    for seed in range(100):
        ours, books = (
            one.rolls.read(one.rolls.quick.roll(pool, random_source(seed))) for one in (game, GAME)
        )
        assert ours == books
    assert game.rolls.quick.odds(pool) == GAME.rolls.quick.odds(pool)
    assert game.sheet_sections(hurt) == GAME.sheet_sections(hurt)
    assert (rules_page(game), on_paper(game)) == (rules_page(GAME), on_paper(GAME))
    assert piles.deck(game.variant, Table(), "impact") == piles.deck(GAME.variant, Table(), "impact")


def test_the_faces_are_read_and_told_by_the_rules_of_the_time(workspace, maya, house):
    def told(entry):
        return list(map(str, lines_of(workspace.games, entry)))

    before = played(workspace, maya, [4, 6], chaos=1).entry
    words = told(before)
    game = house(success_from=4, twist_from=6)
    after = played(workspace, maya, [4, 6], chaos=1)
    assert (after.display().outcome, [face.lit for face in after.display().dice]) == (
        "complication",
        [True] * 2,
    )
    assert "succeeds on 4 to 6" in str(after.display().dice[0].hint)
    assert "a 4 to 6 succeeds" in on_paper(game) and "D8 on 6 to 8" in on_paper(game)
    assert "succeeds on 4 to 6" in rules_page(game) and "shows 6 to 8" in rules_page(game)
    assert told(before) == words != told(after.entry)


@pytest.mark.parametrize("danger", ["minimal", "low", "normal", "high"])
@pytest.mark.parametrize("column", ["complication", "failure", "disaster"])
def test_each_cell_of_the_danger_table_deals_its_wound(workspace, maya, house, danger, column):
    key = f"danger_{danger}_{column}"
    usual = next(one.usual for one in GAME.house_rules.figures if one.id == key)
    level = "serious" if usual != "serious" else "light"
    house(**{key: level})
    faced = {"danger": "low", "intention": "resist"} if danger == "minimal" else {"danger": danger}
    ending(workspace, maya, column, **faced)
    assert hurts(sheet_of(workspace, maya)) == [level]


def test_another_danger_table_holds_everywhere(workspace, campaign, maya, house):
    game = house(danger_low_complication="light", danger_low_failure="none", danger_low_disaster="out")
    rolling, chances = start_roll(workspace, maya, danger="low", chaos=2), icepool_odds(1, 0, 0, 2)
    assert {str(bar.label): bar.chance for bar in rolling.odds()[1].bars} == {
        "Light wound": chances["complication"],
        "Out of play": chances["disaster"],
    }
    hint = "A scuffle, a short fall.\nSuccess » Complication: Light wound\nDisaster: Out of play"
    for fields in (rolling.form(), game.people.fields(workspace.table(campaign), game.people.values_type())):
        assert str(find(fields, ("danger",)).options[1].hint) == hint
    assert "LOW Light wound — Out of play" in on_paper(game)
    assert "| LOW | *Light* | *Nothing* | *Out of play* |" in rules_page(game)
    played(workspace, maya, FACES["opportunity"], danger="low", chaos=2)
    assert hurts(sheet_of(workspace, maya)) == []
    announced = start_roll(workspace, maya, danger="low", announced=True)
    take(announced, "announce", choice="complication")
    announced.finish()
    assert hurts(sheet_of(workspace, maya)) == ["light"]


def test_wounds_fill_the_slots_of_the_rules(workspace, maya, house):
    house(light_slots=3, serious_slots=2, critical_slots=2)
    worst = []
    for _ in range(8):
        do(workspace, "take_wound", actor=maya, level="light")
        worst.append(wounds.worst(sheet_of(workspace, maya)))
    assert worst == ["light"] * 3 + ["serious"] * 2 + ["critical"] * 2 + ["out"]


def test_wounds_beyond_the_slots_stay_with_advice(workspace, campaign, maya, house):
    def slots():
        character = workspace.character(maya)
        return find(workspace.game_of(character).sheet_sections(character.sheet), ("light",))

    house(light_slots=4)
    for name in "ABCD":
        do(workspace, "take_wound", actor=maya, level="light", words=name)
    rulebooks.back_to_the_book(workspace, workspace.campaign(campaign))
    assert str(slots().advice) == "These rules give 2 slots. The other wounds stay until they heal."
    edit(workspace, maya, ("light", 3, "name"), "Z")
    do(workspace, "take_wound", actor=maya, level="light", words="E")
    edit(workspace, maya, ("light",), slots().value[1:])
    house(light_slots=4)
    with reopened(workspace) as again:
        sheet = sheet_of(again, maya)
    assert [[one.name for one in level] for level in (sheet.light, sheet.serious)] == [list("BCZ"), ["E"]]
    assert (slots().advice, slots().most) == ("", 4)


def test_no_change_of_slots_loses_a_wound_or_worsens_one():
    def levels(sheet):
        return {one.id: at for at, level in enumerate(LEVELS[1:4]) for one in getattr(sheet, level)}

    chance = Random(3)
    for _ in range(60):
        sheet = Sheet()
        for _ in range(12):
            game = under(**{f"{level}_slots": chance.choice((1, 2, 6)) for level in LEVELS[1:4]})
            before = levels(sheet)
            assert game.settle(sheet, sheet) == sheet
            reworked = levels(wounds.reworked(game.variant, sheet))
            assert all(reworked[key] <= at for key, at in before.items())
            sheet = wounds.take_wound(game.variant, sheet, chance.choice(LEVELS[1:4]))
            assert before.items() <= levels(sheet).items()


def test_the_most_chaos(workspace, maya, house):
    factors = ("threat", "unstable", "time", "outnumbered", "visibility", "unknown")
    assert "0 to 5 D8" in on_paper(house(most_chaos=5))
    assert pool_of(workspace, maya, by_factors=True, factors=factors)[3] == 5
    played(workspace, maya, [1] * 6, chaos=5)
    house(most_chaos=2)
    # The scene remembers a chaos of 5.
    chaos = find(start_roll(workspace, maya).form(), ("chaos",))
    assert (chaos.value, [one.id for one in chaos.options], pool_of(workspace, maya)[3]) == (2, [0, 1, 2], 2)


def test_modifiers_are_named_and_leave_one_d6(workspace, maya, house):
    game = house(modifiers=(("Blessed", 3), ("Weary", -1)))
    assert pool_of(workspace, maya)[0] == 3
    assert re.search("Blessed.*Weary", str(start_roll(workspace, maya).display().breakdown))
    assert "Blessed (3), Weary (−1)" in on_paper(game)
    assert game.rolls.quick.odds(keys(game, d6=2)) == icepool_odds(4, 0, 0, 0)
    assert game.rolls.prepare(Table(), game.rolls.options_type(d6=2)).counts["d6"] == 4
    game = house(modifiers=(("Cursed", -1000),))
    assert pool_of(workspace, maya)[0] == 1
    assert game.rolls.quick.odds(keys(game, d6=2)) == icepool_odds(1, 0, 0, 0)


def test_intentions_are_renamed_and_hidden(workspace, maya, house):
    game = house(renamed={"manoeuvre": "Scheme"}, hidden=("resist",))
    rolling = start_roll(workspace, maya, intention="manoeuvre")
    assert [str(one.label) for one in find(rolling.form(), ("intention",)).options] == ["Act", "Scheme"]
    assert rolling.display().subject == "Scheme"
    assert "Scheme" in on_paper(game) and "Resist" not in on_paper(game)
    assert "| Scheme |" in rules_page(game)
    assert start_roll(workspace, maya, intention="resist").options.intention == "act"
    with pytest.raises(Refusal, match="“Resist” is not used"):
        game.rolls.prepare(Table(), replace(rolling.options, intention="resist"))
    assert [fault.path for fault in faults_of(GAME, rules(hidden=("act",)))] == [("hide",)]


@pytest.mark.parametrize(("outcome", "move"), [("success", "reveal_two"), ("critical", "reveal_one")])
def test_a_manoeuvre_reveals_the_cards_that_it_was_promised(workspace, campaign, maya, house, outcome, move):
    house(strong_reveals=1, other_reveals=2, renamed={"manoeuvre": "Scheme"})
    do(workspace, "challenge_new", campaign, hidden=4, visible=0)
    do(workspace, "challenge_announce", campaign, maya, outcome=outcome, intention="manoeuvre")
    game, table = house(renamed={"manoeuvre": "Scheme"}), public_table(workspace, campaign).table
    turn = view.of_challenge(game.variant, table, table.state.challenge).turn
    assert [one.id for one in turn.moves] == [move] and "Scheme" in str(turn.heading)


@pytest.mark.parametrize("drops", [True, False])
def test_a_new_scene_can_keep_bonuses(workspace, campaign, house, drops):
    maya = add(workspace, "impact", "Maya", Sheet(bonuses=(Bonus(id="a"),)), campaign)
    house(scene_drops_bonuses=drops)
    do(workspace, "new_scene", campaign)
    assert len(sheet_of(workspace, maya).bonuses) == (0 if drops else 1)


def test_the_impact_deck_starts_as_the_rules_say_and_then_keeps_its_cards(workspace, campaign, maya, house):
    def kinds(game):
        return Counter(
            card.kind for card in piles.deck(game.variant, workspace.table(campaign), "impact").cards
        )

    counts = {"complication": 1, "opportunity": 2, "seed": 3, "texture": 4, "joker": 5}
    assert kinds(house(**{f"{kind}_cards": count for kind, count in counts.items()})) == counts
    do(workspace, "cards_draw", campaign, maya)
    assert kinds(house()) == counts


def test_a_deck_edited_into_the_books_stays_so(workspace, campaign, house):
    game = house(joker_cards=3)
    lines = "8 × Complication\n8 × Opportunity\n6 × Seed\n6 × Texture\n2 × Joker"
    do(workspace, "cards_edit", campaign, deck="impact", lines=lines)
    assert len(piles.pile(game.variant, workspace.table(campaign), "impact")) == 30


def test_a_random_character_has_what_the_rules_suggest():
    game = under(starting_reactions=6, starting_objectives=1, starting_traits=5)
    sheet, chance = game.new_sheet(), Random(1)
    for question in game.guide.questions(sheet, ()):
        sheet = question.draw(sheet, chance) if question.draw else sheet
    lists = (sheet.reactions, sheet.objectives, sheet.empreintes, sheet.marques, sheet.backpack)
    assert list(map(len, lists)) == [6, 1, 5, 5, 5]


@pytest.mark.parametrize("code", ["en", "fr"])
def test_the_rules_page_follows_every_figure(code):
    with in_language(code):
        book = rules_page(GAME)
        assert "$" not in book
        for figure in GAME.house_rules.figures:
            values = [one.id for one in figure.options] or [figure.least, figure.most]
            other = False if figure.usual is True else next(one for one in values if one != figure.usual)
            assert book not in rules_page(under(**{figure.id: other})), figure.id


def test_sample_odds_follow_the_figures():
    def chances(**figures):
        return [bar.chance for bar in GAME.house_rules.sample_odds(house_of(GAME, rules(**figures)))]

    assert chances(success_from=4)[:3] == [Fraction(1, 2), Fraction(7, 8), Fraction(31, 32)]
    assert chances(most_chaos=5, twist_from=8)[3] == icepool_odds(3, 0, 0, 5, twist_from=8)["disaster"]
    assert chances(danger_low_disaster="light")[4] == 0 < chances()[4]
    book = icepool_odds(3, 0, 0, 2)
    assert chances()[7] == book["disaster"]
    assert (
        chances(danger_normal_failure="critical")[7]
        == book["disaster"] + book["failure"] + book["opportunity"]
    )
