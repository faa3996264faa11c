"""A roll goes to the players with its options, less those that are marked."""

from typing import get_type_hints

import pytest
from msgspec import inspect

from core.games import BUILT_IN
from core.games.impact.sheet import Named, Sheet
from core.model.secrecy import NamesCharacters, Secret
from core.play.rolls import corrections
from core.play.roster import roster
from core.public.entries import public_entries
from tests.helpers import add, start_roll, take


def holds_free_text(described):
    inner = getattr(described, "type", None) or getattr(described, "item_type", None)
    return (
        holds_free_text(inner) if inner else isinstance(described, inspect.StrType) and not described.pattern
    )


@pytest.mark.parametrize("game", BUILT_IN.ids)
def test_every_free_text_among_the_options_is_marked(game):
    options = BUILT_IN[game].rolls.options_type
    hints = get_type_hints(options, include_extras=True)
    texts = {field.name for field in inspect.type_info(options).fields if holds_free_text(field.type)}
    marked = {
        name
        for name in texts
        if any(isinstance(one, Secret | NamesCharacters) for one in getattr(hints[name], "__metadata__", ()))
    }
    assert texts and texts == marked


def test_an_npcs_announced_roll_that_is_shown_does_not_carry_the_traits_it_used(workspace):
    campaign = roster.create_campaign(workspace, "impact", "Ship")
    spy = add(workspace, "impact", "Spy", Sheet(marques=(Named("Traitor"),)), campaign, npc=True)
    rolling = start_roll(workspace, spy, announced=True, marques=("1:Traitor",))
    take(rolling, "announce", choice="success")
    rolling.finish()
    corrections.set_secret(workspace, rolling.entry.id, False)
    (stored,) = public_entries(workspace, [rolling.entry])
    assert "Traitor" in repr(rolling.entry.roll.pool) and "Traitor" not in repr(stored)
    assert stored.who == "Spy"
