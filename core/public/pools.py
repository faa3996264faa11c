"""A pool and its exact odds, worked out from what its player knows."""

from core.model.errors import Refusal
from core.model.forms.answers import Preset
from core.model.forms.fields import walk
from core.model.log.rolls import Roll
from core.model.own_values import own_of
from core.model.text import tr
from core.model.values import plain_fields, set_at, typed
from core.play.rolls.choices import allowed_value
from core.rules.game import AnyGame, AnyTable
from core.rules.roll import Odds, RollDisplay


def pool_odds(game: AnyGame, table: AnyTable, preset: Preset) -> tuple[RollDisplay, tuple[Odds, ...]]:
    """Of the roll that a sheet's button opens, with no other choice. `table` has no secret of the GM's.

    Refuses a roll that cannot be made, or that reads such a secret.
    """
    rules = game.rolls
    options = typed(plain_fields(rules.options_type()) | plain_fields(preset), rules.options_type)
    for field in walk(rules.form(table, options)):
        if (value := allowed_value(field)) is not None:
            options = set_at(options, field.path, value)
    roll = Roll(options, rules.prepare(table, options))
    secret = {key for key, value in own_of(table.state).items() if value.secret}
    if table.campaign and game.definition:
        secret |= {one.id for one in game.definition.fields if one.shared and one.secret}
    if rules.for_players(roll, secret):
        raise Refusal(tr("The odds depend on something that only {gm} knows.", gm=game.gm))
    return rules.read(roll), rules.odds(table, roll)
