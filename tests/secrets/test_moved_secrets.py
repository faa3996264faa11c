"""A secret value stays secret under other rules, until it is typed again or its own rules are edited."""

import pytest
from msgspec.structs import replace

from core.exchange.importing import import_file, joining
from core.model.changes import Change, patches_between
from core.model.definition import OWN_GAME, FieldDefinition, ModifierDefinition
from core.model.forms.fields import find
from core.model.own_values import OwnValue
from core.play import rulebooks
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import editing, roster
from core.play.words.log_text import lines_of
from core.public.characters import public_character
from core.public.log import public_entry
from core.rules.dice import random_source
from gui.printing.content import of_character
from tests.core.exchange.support import library_in, send
from tests.core.own.support import game_with
from tests.random_games import campaign_of

VOW = FieldDefinition(id="vow", kind="text", secret=True)
PUBLIC = replace(VOW, secret=False)


def give(workspace, campaign_id, *fields):
    campaign = workspace.campaign(campaign_id)
    rulebooks.apply_rules(workspace, campaign, replace(rulebooks.by_the_book(campaign), fields=fields))


def field_of(workspace, hero, key="text"):
    character = workspace.character(hero)
    return find(workspace.game_of(character).sheet_sections(character.sheet), ("own", "vow", key))


def seen(workspace, hero):
    return public_character(workspace, workspace.character(hero)).sheet.own["vow"].text


@pytest.fixture(params=["loop", OWN_GAME])
def moved(request, workspace):
    """One who wrote a secret vow, then moved to a campaign where vows are public."""
    first, second = (roster.create_campaign(workspace, request.param, name) for name in "AB")
    give(workspace, first, VOW)
    give(workspace, second, PUBLIC)
    hero = roster.create_character(workspace, request.param, "Zoé", first)
    editing.edit_sheet(workspace, hero, field_of(workspace, hero), "Revenge")
    roster.move_character(workspace, hero, second)
    return hero, second


def test_a_move_keeps_it_secret_and_so_do_other_edits(workspace, moved):
    hero, campaign = moved
    assert seen(workspace, hero) is None
    give(workspace, campaign, PUBLIC, FieldDefinition(id="luck", kind="box"))
    assert seen(workspace, hero) is None
    assert (field_of(workspace, hero).value, field_of(workspace, hero).icon) == ("Revenge", "eye-off")


def test_typing_it_again_makes_it_public(workspace, moved):
    hero, _ = moved
    editing.edit_sheet(workspace, hero, field_of(workspace, hero), "Peace")
    assert seen(workspace, hero) == "Peace"


def test_typing_a_number_does_not_tell_the_words_kept_beside_it(workspace, moved):
    hero, campaign = moved
    give(workspace, campaign, replace(PUBLIC, kind="number"))
    editing.edit_sheet(workspace, hero, field_of(workspace, hero, "number"), 3)
    assert seen(workspace, hero) is None


def test_editing_the_rules_makes_it_public(workspace, moved):
    hero, campaign = moved
    give(workspace, campaign, VOW)
    editing.edit_sheet(workspace, hero, field_of(workspace, hero), "Peace")
    assert seen(workspace, hero) is None
    give(workspace, campaign, PUBLIC)
    assert seen(workspace, hero) == "Peace"


def test_an_import_into_a_campaign_keeps_it_secret(workspace, tmp_path):
    with library_in(tmp_path / "other") as other:
        home = roster.create_campaign(other, "loop", "A")
        give(other, home, VOW)
        hero = roster.create_character(other, "loop", "Zoé", home)
        editing.edit_sheet(other, hero, field_of(other, hero), "Revenge")
        send(other, hero, tmp_path / "hero.cartable")
    campaign = roster.create_campaign(workspace, "loop", "B")
    give(workspace, campaign, PUBLIC)
    imported = import_file(workspace, tmp_path / "hero.cartable")
    workspace.apply(joining(workspace, [imported], workspace.campaign(campaign)))
    assert (workspace.character(hero).campaign, seen(workspace, hero)) == (campaign, None)


@pytest.mark.parametrize("read", ["doom", "dread"])
def test_a_roll_under_the_new_rules_does_not_tell_it(workspace, read):
    def game(secret):
        return game_with(
            [
                {"id": "doom", "kind": "number", "secret": secret},
                {"id": "dread", "kind": "computed", "value": "doom + 1"},
            ],
            dice=[{"id": "d", "sides": 6}],
            value=[{"id": "total", "value": f"sum(d) + {read}"}],
        )

    hero = roster.create_character(workspace, OWN_GAME, "Zoé", campaign_of(workspace, game(True)))
    character, campaign = workspace.character(hero), campaign_of(workspace, game(False))
    doom = find(workspace.game_of(character).sheet_sections(character.sheet), ("own", "doom", "number"))
    editing.edit_sheet(workspace, hero, doom, 7731)
    roster.move_character(workspace, hero, campaign)
    rolling = ActiveRoll(workspace, OWN_GAME, campaign, hero)
    rolling.take("throw", source=random_source(1))
    assert "773" in " ".join(lines_of(workspace.games, rolling.entry))
    assert "773" not in " ".join(public_entry(workspace, rolling.entry).lines())


def test_a_house_modifier_does_not_tell_it_until_it_is_typed_again(workspace):
    doom = FieldDefinition(id="vow", kind="number")
    first, second = (roster.create_campaign(workspace, "loop", name) for name in "AB")
    give(workspace, first, replace(doom, secret=True))
    campaign, modifier = workspace.campaign(second), ModifierDefinition(name="Doom", value="vow")
    rules = replace(rulebooks.by_the_book(campaign), fields=(doom,), modifiers=(modifier,))
    rulebooks.apply_rules(workspace, campaign, rules)
    hero = roster.create_character(workspace, "loop", "Zoé", first)
    editing.edit_sheet(workspace, hero, field_of(workspace, hero, "number"), 7)
    roster.move_character(workspace, hero, second)
    assert ActiveRoll(workspace, "loop", second, hero).roll.pool.dice == 1
    editing.edit_sheet(workspace, hero, field_of(workspace, hero, "number"), 6)
    assert ActiveRoll(workspace, "loop", second, hero).roll.pool.dice == 7


def test_a_roll_does_not_tell_a_shared_value_that_is_still_secret(workspace):
    game = game_with(
        [{"id": "doom", "kind": "number", "shared": True}],
        dice=[{"id": "d", "sides": 6}],
        value=[{"id": "total", "value": "sum(d) + doom"}],
    )
    campaign = workspace.campaign(campaign_of(workspace, game))
    state = replace(campaign.state, own={"doom": OwnValue(number=7731, secret=True)})
    workspace.apply(Change("", patches_between(campaign, replace(campaign, state=state))))
    hero = roster.create_character(workspace, OWN_GAME, "Zoé", campaign.id)
    rolling = ActiveRoll(workspace, OWN_GAME, campaign.id, hero)
    rolling.take("throw", source=random_source(1))
    assert "773" in " ".join(lines_of(workspace.games, rolling.entry))
    assert "773" not in " ".join(public_entry(workspace, rolling.entry).lines())


def test_paper_gives_no_number_that_a_shared_secret_bears_on(workspace):
    game = game_with(
        [
            {"id": "doom", "kind": "number", "shared": True, "secret": True},
            {"id": "dread", "kind": "computed", "value": "doom + 1"},
        ],
        dice=[{"id": "d", "sides": 6}],
    )
    campaign = workspace.campaign(campaign_of(workspace, game))
    state = replace(campaign.state, own={"doom": OwnValue(number=7731, secret=True)})
    workspace.apply(Change("", patches_between(campaign, replace(campaign, state=state))))
    hero = workspace.character(roster.create_character(workspace, OWN_GAME, "Zoé", campaign.id))
    printed = find(of_character(workspace, hero).sections, ("own", "dread", "computed"))
    assert str(printed.shown()) == "depends on the table"
