"""Every trait, level, condition, intention and kind of die says what it is for."""

import pytest

from core.games import BUILT_IN
from core.model.forms.fields import Picker, Rating, walk
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import roster

# Options of the roll whose choices are the game's own terms.
TERMS = {
    "flood": {"trait", "needed"},
    "loop": {"trait", "needed"},
    "brigades": {"base", "tool", "obstacle"},
    "impact": {"intention", "danger", "sparks"},
}
# Values of a sheet that are the game's own terms, besides its ratings.
EXPLAINED = ("bases", "fatigue", "forme", "liberte", "conditions", "luck", "sparks")
# With these, a roll holds every kind of die.
ALL_DICE = {
    "flood": ({}, 1),
    "loop": ({}, 1),
    "brigades": ({"four_r": True, "fatigue": True}, 4),
    "impact": ({"trame": True, "wound": 1}, 4),
}


@pytest.mark.parametrize("game_id", BUILT_IN.ids)
def test_every_rating_and_base_is_explained(game_id):
    game = BUILT_IN[game_id]
    for sheet in game.example().sheets.values():
        fields = list(walk((*game.sheet_sections(sheet), *game.card(sheet))))
        traits = [one for one in fields if isinstance(one, Rating) or one.path[0] in EXPLAINED]
        assert traits
        assert [one.path for one in traits if not (one.hint or one.children or one.hidden)] == []


@pytest.mark.parametrize("game_id", BUILT_IN.ids)
def test_every_term_offered_in_a_roll_is_explained(workspace, game_id):
    roster.add_examples(workspace)
    campaign = next(one.id for one in workspace.campaigns() if one.game == game_id)
    form = ActiveRoll(workspace, game_id, campaign, workspace.members(campaign)[0].id).form()
    pickers = [one for one in walk(form) if isinstance(one, Picker) and one.path[0] in TERMS[game_id]]
    assert len(pickers) == len(TERMS[game_id])
    assert [
        (one.path, option.id) for one in pickers for option in one.options if option.id and not option.hint
    ] == []


@pytest.mark.parametrize("game_id", BUILT_IN.ids)
def test_every_kind_of_die_is_explained(workspace, game_id):
    options, kinds = ALL_DICE[game_id]
    rolling = ActiveRoll(workspace, game_id, preset=options)
    for _ in ("before the throw", "after it"):
        hints = {str(face.hint) for face in rolling.display().dice}
        assert len(hints - {""}) == len(hints) == kinds
        if not rolling.entry:
            rolling.take(next(step.id for step in rolling.steps() if step.primary))


@pytest.mark.parametrize(("game_id", "first"), [("loop", "throw"), ("brigades", "d10s")])
def test_every_step_that_is_a_choice_is_explained_and_has_a_key(workspace, game_id, first):
    rolling = ActiveRoll(workspace, game_id)
    rolling.take(first)
    offered = [step for step in rolling.steps() if not step.primary]
    assert offered and all(step.hint and step.id in rolling.rules.step_keys for step in offered)
