"""A secret value stays secret under other rules, until it is typed again or its own rules are edited."""

import pytest
from msgspec.structs import replace

from core.model.definition import OWN_GAME, FieldDefinition
from core.model.forms.fields import find
from core.play import rulebooks
from core.play.roster import editing, roster
from core.public.characters import public_character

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
