"""A valid but odd game is told everywhere without an exception, and its texts stay texts."""

import pytest

from core.games.rulebook.rules_page import rules_page
from core.model.definition import OWN_GAME, Definition
from core.model.forms.fields import walk
from core.model.markdown.display import for_reading
from core.model.values import plain, typed
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster.creation import create_random
from core.play.rules_form.draft import Draft
from core.play.rules_form.parts import parts_of
from core.play.rules_form.trying import Trying, sheet_preview
from core.play.rules_preview import rules_changed
from core.play.table.actions import ActionRun
from core.play.words.log_text import lines_of
from core.rules.dice import random_source
from core.storage.library import LogScope
from tests.core.play.test_game_editor import described
from tests.own_game_support import EVERY_KEY, own_campaign

MARKUP = "{0}{x}$y${z}%s<b>[[p]]*q*|\\1"


def renamed(data, name):
    if isinstance(data, dict):
        named = {key: renamed(one, name) for key, one in data.items()}
        return named | {"name": name} if "id" in data else named
    return [renamed(one, name) for one in data] if isinstance(data, list) else data


NAMES = (MARKUP, "", " ", "7", "-", "et", "si", "Max (1)", "a\nb", "x" * 2000, "½", "ß")
ODD = {
    "nothing": {"id": "odd"},
    "no rolls": {"id": "odd", "field": [{"id": "a", "kind": "dots"}], "event": [{"id": "e"}]},
    "an empty roll": {"id": "odd", "roll": [{"id": "r"}], "section": [{"id": "s", "points": 3}]},
    "no dice": {
        "id": "odd",
        "field": [
            {"id": "a", "kind": "text", "roll": "r"},
            {"id": "b", "kind": "boxes", "choices": [{"id": "c"}], "roll": "r"},
        ],
        "roll": [
            {
                "id": "r",
                "step": [{"id": "s"}],
                "flag": [{"id": "f"}],
                "outcome": [{"id": "y", "if": "trait + s"}, {"id": "n", "tone": "bad"}],
            }
        ],
    },
    **{f"named {name[:9]!r}": renamed(plain(EVERY_KEY), name) for name in NAMES},
}


def told_everywhere(workspace, definition):
    """By place, the words that it shows."""
    campaign = own_campaign(workspace, definition)
    hero = create_random(workspace, OWN_GAME, "Zoé", campaign, seed=1)
    game, sheet = workspace.game_at(OWN_GAME, campaign), workspace.character(hero).sheet
    rolling = ActiveRoll(workspace, OWN_GAME, campaign, hero)
    form = [one.label for one in walk(rolling.form())]
    rolling.odds()
    rolling.take(rolling.steps()[0].id, source=random_source(1))
    steps = [one.label for one in rolling.steps()]
    rolling.finish()
    for action in game.actions:
        ActionRun(workspace, OWN_GAME, action.id, campaign).run()
    draft = Draft(workspace, workspace.campaign(campaign))
    parts = [described(draft, index)[1] for index in range(len(parts_of(draft)))]
    sheet_preview(draft)
    for roll in definition.rolls or (definition,):
        Trying().tried(definition, roll.id)
    aids = game.play_aids(workspace.table(actor_id=hero))
    return {
        "sheet": [one.label for one in walk(game.sheet_sections(sheet))],
        "roll": form + steps,
        "log": [line for one in workspace.log(LogScope(campaign)) for line in lines_of(workspace.games, one)],
        "editor": [one.label for cards in parts for one in walk(cards)],
        "changes": rules_changed(workspace, draft.holder, Definition(id="blank")),
        "paper": [line for one in aids for line in one.sentences],
        "page": [
            "".join(span.text for span in getattr(block, "spans", ()))
            for block in for_reading(rules_page(game))
        ],
    }


@pytest.mark.parametrize("odd", ODD)
def test_it_is_told_everywhere(workspace, odd):
    told = told_everywhere(workspace, typed(ODD[odd], Definition))
    for place, texts in told.items():
        words = " ".join(map(str, texts)).replace("\u2060", "")
        assert (MARKUP in words) == (ODD[odd].get("name") == MARKUP), place


@pytest.mark.parametrize("name", NAMES, ids=lambda name: repr(name[:9]))
def test_a_formula_typed_as_it_is_shown_stays_the_same(workspace, name):
    definition = typed(renamed(plain(EVERY_KEY), name), Definition)
    draft = Draft(workspace, workspace.campaign(own_campaign(workspace, definition)))
    wording = described(draft, 2)[0].wording
    for key in wording.names:
        for formula in (f"if({key}, 1 - {key}, max({key}-1, 2)) >= 7 and not {key}", f"friend.{key} += 1"):
            assert wording.stored(wording.shown(formula)) == formula
