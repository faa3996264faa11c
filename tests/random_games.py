"""Two small games of a table's own, and random edits of any such game."""

from msgspec.structs import replace

from core.games import BUILT_IN
from core.games.rulebook.building import faults_of
from core.games.rulebook.toml_file import from_toml
from core.model.definition import OWN_GAME, FieldDefinition, OutcomeDefinition
from core.play import rulebooks
from core.play.roster import roster
from tests.helpers import ROOT

HEIST, DREAD = (ROOT / "tests" / "core" / "own" / f"{name}.toml" for name in ("heist", "dread"))
_TRACK = FieldDefinition(id="track", name="Track", kind="counter", max=5, card=True)


def game_in(path):
    return from_toml(path.read_text("utf-8"), BUILT_IN)


def campaign_of(workspace, rules, name="Été"):
    campaign = roster.create_campaign(workspace, rules.game, name)
    rulebooks.apply_rules(workspace, workspace.campaign(campaign), rules)
    return campaign


def with_row(rows, key, **changes):
    return tuple(replace(one, **changes) if one.id == key else one for one in rows)


def with_outcome(rules, roll_id, outcome_id, **changes):
    roll = next(one for one in rules.rolls if one.id == roll_id)
    outcomes = with_row(roll.outcomes, outcome_id, **changes)
    return replace(rules, rolls=with_row(rules.rolls, roll_id, outcomes=outcomes))


def _rename_field(dice, rules):
    field = dice.choice(rules.fields)
    return replace(rules, fields=with_row(rules.fields, field.id, name=f"Field {dice.randrange(99)}"))


def _move_a_bound(dice, rules):
    field = dice.choice([one for one in rules.fields if one.max is not None])
    return replace(rules, fields=with_row(rules.fields, field.id, max=dice.randint(1, 6)))


def _add_or_drop_field(dice, rules):
    field = dice.choice((_TRACK, dice.choice(rules.fields)))
    others = tuple(one for one in rules.fields if one.id != field.id)
    return replace(rules, fields=others if others != rules.fields else (*others, field))


def _change_outcome(dice, rules):
    roll = dice.choice(rules.rolls)
    outcome, group = dice.choice(roll.outcomes), roll.dice[0].id
    test = outcome.condition and f"sum({group}) >= {dice.randint(2, 12)}"
    return with_outcome(rules, roll.id, outcome.id, name=f"Outcome {dice.randrange(99)}", condition=test)


def _change_dice(dice, rules):
    roll = dice.choice(rules.rolls)
    groups = with_row(roll.dice, roll.dice[0].id, sides=dice.choice((4, 6, 8)), faces=())
    flag = OutcomeDefinition(id="odd", name="Odd", condition=f"mod(sum({groups[0].id}), 2)")
    flags = () if roll.flags else (flag,)
    return replace(rules, rolls=with_row(rules.rolls, roll.id, dice=groups, flags=flags))


def edited_game(dice, rules, times=3):
    """A game that can be played: an edit that is refused is not made."""
    edits = (_rename_field, _move_a_bound, _add_or_drop_field, _change_outcome, _change_outcome, _change_dice)
    for edit in dice.choices(edits, k=times):
        if not faults_of(BUILT_IN[OWN_GAME], after := edit(dice, rules)):
            rules = after
    return rules
