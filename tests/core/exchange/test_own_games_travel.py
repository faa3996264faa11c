"""A table's own game goes wherever its characters go, and no one is left without it."""

import json
import random
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from core.cli.main import main
from core.exchange.importing import import_file, joining, merged, store
from core.games import BUILT_IN
from core.games.rulebook.building import faults_of
from core.model.definition import OWN_GAME, Definition, FieldDefinition, OutcomeDefinition
from core.model.errors import Refusal
from core.model.forms.fields import walk
from core.model.kinds import CHARACTER, RULEBOOK
from core.play import rulebooks
from core.play.recovery import bin
from core.play.roster import roster
from core.play.roster.creation import create_random
from core.play.roster.unfinished import sections_of
from core.play.rules_preview import preview, rules_changed
from core.play.words.rule_changes import in_one_line, rule_changes
from core.storage.location import FILE_NAME
from tests.core.exchange.support import compared, library_in, send
from tests.core.exchange.table_support import hand_out
from tests.random_games import DREAD, HEIST, campaign_of, edited_game, game_in, with_outcome, with_row

RULES = game_in(HEIST)


@pytest.fixture
def table(workspace):
    campaign = campaign_of(workspace, RULES)
    return campaign, create_random(workspace, OWN_GAME, "Zoé", campaign, seed=1)


@pytest.fixture
def other(tmp_path):
    with library_in(tmp_path / "other") as library:
        yield library


def played_by(workspace, character_id):
    return workspace.game_of(workspace.character(character_id)).definition


def change_rules(workspace, campaign, rules):
    rulebooks.apply_rules(workspace, workspace.campaign(campaign), rules)


def erase(workspace, *ids):
    bin.empty(workspace, [one for one in bin.contents(workspace) if one.header.id in ids])


def damage(workspace, change="body = 'x'"):
    with closing(sqlite3.connect(workspace.library.folder / FILE_NAME)) as file, file:
        file.execute(f"UPDATE rulebooks SET {change}")
    workspace.reload()


@pytest.mark.parametrize("sent", ["character", "campaign", "players"])
def test_the_game_is_inside_each_file(workspace, table, other, tmp_path, sent):
    campaign, hero = table
    path = tmp_path / "sent.cartable"
    if sent == "players":
        hand_out(workspace, hero, path)
    else:
        send(workspace, hero if sent == "character" else campaign, path)
    assert import_file(other, path).notes == ()
    assert played_by(other, hero) == RULES
    assert other.character(hero).sheet == workspace.character(hero).sheet
    assert import_file(other, path).outcome == "identical"


@pytest.mark.parametrize("how", ["leaves", "stays", "goes too", "was in the bin"])
def test_a_character_outlives_its_campaign_with_its_game(workspace, table, how):
    campaign, hero = table
    sheet = workspace.character(hero).sheet
    if how == "leaves":
        roster.move_character(workspace, hero, None)
    elif how == "was in the bin":
        roster.delete(workspace, CHARACTER, hero)
    roster.delete_campaign(workspace, campaign, with_characters=how == "goes too")
    erase(workspace, campaign)
    for item in bin.contents(workspace):
        bin.restore(workspace, item)
    assert played_by(workspace, hero) == RULES and workspace.character(hero).sheet == sheet


def test_a_games_rulebook_is_never_binned_from_under_its_players(workspace, table):
    campaign, hero = table
    with pytest.raises(Refusal, match="“Été” needs this game"):
        roster.delete(workspace, RULEBOOK, workspace.campaign(campaign).rulebook)
    alone = workspace.get(RULEBOOK, import_file(workspace, DREAD).id)
    followers = [create_random(workspace, OWN_GAME, name, rules=alone) for name in ("Ana", "Bo")]
    followers.append(
        create_random(workspace, OWN_GAME, "Cy", roster.create_campaign(workspace, OWN_GAME, "Nuit", alone))
    )
    roster.delete(workspace, CHARACTER, followers[1])
    roster.delete(workspace, RULEBOOK, alone.id)
    erase(workspace, alone.id)
    bin.restore(workspace, bin.contents(workspace)[0])
    assert [played_by(workspace, one) for one in (hero, *followers)] == [RULES, *[alone.rules] * 3]


def test_a_character_of_another_game_neither_joins_nor_helps_unasked(workspace, table, other, tmp_path):
    campaign, hero = table
    stranger = create_random(other, OWN_GAME, "Ana", campaign_of(other, game_in(DREAD)), seed=2)
    imported = import_file(workspace, send(other, stranger, tmp_path / "ana.cartable"))
    assert joining(workspace, [imported], workspace.campaign(campaign)).is_empty
    assert roster.other_game_at(workspace, stranger, campaign).definition == RULES
    roster.move_character(workspace, hero, None)
    assert roster.other_game_at(workspace, hero, campaign) is None
    assert [one.id for one in workspace.table(None, hero).characters] == [hero]


@pytest.mark.parametrize(
    "change", ["body = 'x'", "id = 'elsewhere'", "body = replace(body, 'highest', 'highst')"]
)
def test_a_lost_game_is_told_keeps_its_values_and_comes_back_from_a_file(
    workspace, table, other, tmp_path, change
):
    campaign, hero = table
    import_file(other, send(workspace, campaign, tmp_path / "good.cartable"))
    assert not rulebooks.rules_trouble(workspace, workspace.campaign(campaign))
    damage(workspace, change)
    assert "“Été” is missing or damaged" in str(
        rulebooks.rules_trouble(workspace, workspace.campaign(campaign))
    )
    character = workspace.character(hero)
    shown = [str(one.shown()) for one in walk(sections_of(workspace.game_of(character), character))]
    assert character.sheet.own["vice"].text in shown
    notes = import_file(other, send(workspace, campaign, tmp_path / "bare.cartable")).notes
    assert "lacks the rules" in str(notes[0]) and played_by(other, hero) == RULES
    import_file(workspace, send(other, campaign, tmp_path / "good.cartable"))
    assert played_by(workspace, hero) == RULES


def test_damaged_house_rules_are_told_but_not_those_that_were_given_up(workspace):
    campaign = campaign_of(
        workspace, replace(Definition(id="ours", based_on="loop"), figures={"luck_base": 16})
    )
    rulebooks.back_to_the_book(workspace, workspace.campaign(campaign))
    assert not rulebooks.rules_trouble(workspace, workspace.campaign(campaign))
    workspace.undo()
    damage(workspace)
    assert "so the book’s apply" in str(rulebooks.rules_trouble(workspace, workspace.campaign(campaign)))


def flagged(rules, key):
    flags = (*rules.rolls[0].flags, OutcomeDefinition(id=key, condition="count(pool = 1)"))
    return replace(rules, rolls=with_row(rules.rolls, "action", flags=flags))


def test_two_sides_that_edit_other_rolls_and_outcomes_both_get_theirs(workspace, table, other, tmp_path):
    campaign, hero = table
    import_file(other, send(workspace, campaign, tmp_path / "first.cartable"))

    def here(rules):
        return flagged(with_outcome(rules, "action", "partial", condition="result >= 3"), "here")

    def there(rules):
        rules = with_outcome(rules, "resist", "resisted", effects=("stress += 1",))
        return flagged(with_outcome(rules, "action", "success", name="Done"), "there")

    change_rules(workspace, campaign, here(RULES))
    change_rules(other, campaign, there(RULES))
    for source, target in ((other, workspace), (workspace, other)):
        import_file(target, send(source, campaign, tmp_path / "next.cartable"), merge=True)
    assert played_by(workspace, hero) == played_by(other, hero) in (there(here(RULES)), here(there(RULES)))


def test_the_preview_tells_a_change_that_no_sheet_shows(workspace, table):
    draft = with_outcome(RULES, "action", "partial", condition="result >= 3")
    told = rules_changed(workspace, workspace.campaign(table[0]), draft)
    assert list(map(str, told)) == ["Action, At a cost, Applies if: Result ≥ 4 → Result ≥ 3"]


def test_the_preview_tells_effects_in_words(workspace, table):
    draft = with_outcome(RULES, "action", "partial", effects=("stress += 1", "tick(harm)"))
    (told,) = rules_changed(workspace, workspace.campaign(table[0]), draft)
    assert str(told) == "Action, At a cost, Effects: — → +1 Stress, a box to tick in Harm"


def test_a_long_formula_is_cut_only_where_it_is_the_same():
    old = "Strength + Agility + Willpower + Equipment + Help - Wounds - Weariness - Darkness - Cold"
    new = old.replace("Agility", "Wits").replace("Help", "Luck")
    assert str(in_one_line(("Dice", old, new))) == (
        "Dice: Strength + Agility + Willpower + Equipment + Help - Wounds - Wear…"
        " → Strength + Wits + Willpower + Equipment + Luck - Wounds - Wear…"
    )


def test_the_preview_tells_that_a_field_comes_back_with_its_value(workspace, table):
    campaign, hero = table
    character = workspace.character(hero)
    game = workspace.game_of(character)
    vice = next(one for one in RULES.fields if one.id == "vice")
    shown = next(one for one in walk(game.sheet_sections(character.sheet)) if "vice" in one.path)
    others = tuple(one for one in RULES.fields if one is not vice)
    change_rules(workspace, campaign, replace(RULES, fields=others))
    luck = FieldDefinition(id="luck", name="Luck", kind="counter", start="prowl + tinker + sway")
    (sheet,) = preview(workspace, workspace.campaign(campaign), replace(RULES, fields=(*RULES.fields, luck)))
    assert {f"Vice: comes back, with its value ({shown.value})", "Luck: added"} <= set(map(str, sheet.lines))


def test_a_change_to_a_roll_is_put_into_words():
    after = with_outcome(RULES, "action", "partial", condition="result >= 3")
    outcomes = after.rolls[0].outcomes
    after = replace(
        after, rolls=with_row(after.rolls, "action", outcomes=(outcomes[1], outcomes[0], *outcomes[2:]))
    )
    assert [tuple(map(str, one)) for one in rule_changes(BUILT_IN[OWN_GAME].house_rules, RULES, after)] == [
        ("Action, At a cost, Applies if", "Result ≥ 4", "Result ≥ 3"),
        (
            "Action, Outcomes",
            "Critical, Success, At a cost, Failure",
            "Success, Critical, At a cost, Failure",
        ),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_no_merge_gives_a_game_that_cannot_be_played(workspace, table, other, tmp_path, seed):
    (campaign, hero), dice = table, random.Random(seed)
    track = FieldDefinition(id="alarm", kind="counter")
    change_rules(workspace, campaign, shared := replace(RULES, fields=(*RULES.fields, track)))
    import_file(other, send(workspace, campaign, tmp_path / "first.cartable"))
    # One side drops a field that the other starts to use.
    sides = [RULES, with_outcome(shared, "resist", "resisted", effects=("alarm += 1",))]
    dice.shuffle(sides)
    for _ in range(2):
        for library, rules in zip((workspace, other), sides, strict=True):
            change_rules(library, campaign, edited_game(dice, rules))
        comparison = compared(workspace, send(other, campaign, tmp_path / "next.cartable").read_bytes())
        store(
            workspace, merged(workspace, comparison, [one for one in comparison.lines if dice.random() < 0.7])
        )
        sides = [one.rulebook_of(one.campaign(campaign)).rules for one in (workspace, other)]
        assert not faults_of(BUILT_IN[OWN_GAME], sides[0]) and played_by(workspace, hero) == sides[0]


def test_the_commands_import_a_game_make_a_character_and_write_it_again(tmp_path, capsys):
    def run(*words, code=0):
        assert main(["--data-dir", str(tmp_path / "library"), *map(str, words)]) == code
        return "".join(capsys.readouterr())

    run("import", HEIST)
    made = json.loads(run("new", "heist", "--json"))
    assert made["game"] == "heist" and made["name"] and json.loads(run("list", "--json")) == [made]
    assert "The game’s rules · Heist" in run("list")
    assert "The games are: loop, brigades, impact, flood, heist." in run("new", "own", code=2)
    run("export", "heist", tmp_path / "out.toml")
    assert game_in(tmp_path / "out.toml") == RULES
    run("export", made["id"], tmp_path / "out.md")
    assert "Heist" in (tmp_path / "out.md").read_text("utf-8")
