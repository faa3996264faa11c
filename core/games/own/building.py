"""From the definition of a table's own game to the `Game` that plays it."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from itertools import islice

from msgspec.structs import replace

from core.games.own import checks, creation, sheet_fields
from core.games.own.colours import accents
from core.games.rulebook.building import MOST_FAULTS
from core.games.rulebook.events import Action, action_id, calling_for
from core.games.rulebook.faults import InvalidRules
from core.games.rulebook.own_fields import OwnFields, name_of
from core.games.rulebook.wrapping import following_the_table, with_own_fields
from core.model.definition import Definition, shown
from core.model.text import excerpt, join, tr
from core.model.values import plain
from core.rules.game import AnyGame


def build(blank: AnyGame, definition: Definition) -> AnyGame:
    """Raises `InvalidRules`, with each fault and its path."""
    if faults := list(islice(checks.faults(definition), MOST_FAULTS)):
        raise InvalidRules(faults, plain(definition))
    fields = OwnFields(checks.without_rolls_in_events(definition))
    return following_the_table(fields, partial(_made, blank, definition))


def _made(blank: AnyGame, definition: Definition, fields: OwnFields) -> AnyGame:
    game = with_own_fields(blank, fields)
    return replace(
        game,
        title=excerpt(name_of(definition), 80) if isinstance(definition.name, str) else name_of(definition),
        pitch=shown(definition.pitch),
        accent=accents(definition.colour) if definition.colour else blank.accent,
        sheet_sections=lambda sheet: (
            *sheet_fields.sections(fields, sheet),
            *blank.sheet_sections(sheet),
        ),
        summary=partial(sheet_fields.summary, fields),
        headline=partial(sheet_fields.summary, fields),
        load_guide=partial(creation.guide, fields),
        play_aids=lambda table: import_module(".play_aids", __package__).play_aids(definition),
        write_page=lambda: import_module(".rules_page", __package__).page(definition),
        load_actions=lambda: tuple(_actions(definition, game.actions)),
        load_rolls=lambda: import_module(".roll.roll_rules", __package__).roll_rules(fields),
    )


def _actions(definition: Definition, actions: tuple[Action, ...]) -> Iterator[Action]:
    """Those actions, with the rolls that events call for."""
    names = {one.id: name_of(one) for one in definition.rolls}
    events = {action_id(one): one.effects for one in definition.events}
    for action in actions:
        opened = filter(None, map(checks.roll_opened_by, events.get(action.id, ())))
        ids = [one.target.id for one in opened]
        hint = tr("Then roll: {roll}", roll=join((names[key] for key in ids), ", "))
        yield calling_for(replace(action, hint=hint), ids) if ids else action
