"""Random values for a game's fields, and random answers to its actions."""

import sys
from contextlib import suppress
from functools import cache

from msgspec import Struct

from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Chips, Choice, Number, Rows, TextBox, Toggle, walk
from tests.secrets.places import records

ANSWERED = TextBox | Number | Toggle | Choice | Chips


def random_value(dice, field, write):
    """`write` gives the words for a text. None for a field that takes no value."""
    if field.disabled:
        return None
    if isinstance(field, TextBox):
        return write()
    if isinstance(field, Number):
        return max(field.least, min(field.most, field.value + dice.randint(-1, 2)))
    if isinstance(field, Toggle):
        return not field.value
    if isinstance(field, Rows):
        return (*field.value, field.blank)
    offered = [one.id for one in getattr(field, "options", ()) if not one.disabled]
    if offered and isinstance(field, Chips):
        return tuple(dice.sample(offered, dice.randint(1, max(1, min(len(offered), field.most, 2)))))
    return dice.choice(offered) if offered else None


@cache
def _constants(game_id):
    """The game's own named things, as the moves of a Challenge, and the keys of its tables of terms."""
    modules = [one for name, one in sys.modules.items() if name.startswith(f"core.games.{game_id}")]
    values = [value for module in modules for value in vars(module).values()]
    tables = [
        (name.lower(), key)
        for module in modules
        for name, table in vars(module).items()
        if name.isupper() and isinstance(table, dict)
        for key in table
        if isinstance(key, str)
    ]
    named = [
        (type(one).__name__.lower(), one.id)
        for one in values
        if isinstance(one, Struct) and hasattr(one, "id")
    ]
    return sorted({*tables, *named})


class _Guesses(Answers):
    """Makes up what a panel would have preset, as the card that was clicked, when the action reads it."""

    def __init__(self, dice, things, given=None):
        super().__init__(given)
        self.dice, self.things, self.consulted = dice, things, False

    def _thing(self, key):
        stem = key.removesuffix("s")
        likely = [one for name, one in self.things if stem in name]
        return self.dice.choice(likely or [one for _, one in self.things])

    def read(self, key, expected, default):
        self.consulted = True
        if key not in self._given and self.dice.random() < 0.7:
            if expected is str:
                self._given[key] = self._thing(key)
            elif expected is int:
                self._given[key] = self.dice.randint(0, 2)
            elif expected == tuple[str, ...]:
                self._given[key] = tuple(self._thing(key) for _ in range(self.dice.randint(1, 2)))
        self._given.setdefault(key, None)
        return super().read(key, expected, default)

    def one_of(self, key, allowed, default=None):
        allowed = list(allowed)
        if self._given.get(key) is None and allowed:
            self._given[key] = self.dice.choice(allowed)
        return super().one_of(key, allowed, default)


def accepted_answers(dice, table, action, write, tries=12, preset=None):
    """Answers with which the action runs, or None."""
    game_id = table.campaign.game
    here = records((table.campaign.state, table.actor.sheet if table.actor else ()))
    things = [(type(one).__name__.lower(), one.id) for one in here if hasattr(one, "id")]
    things += [*_constants(game_id), *(("character", one.id) for one in table.characters)]
    for _ in range(tries):
        guesses = _Guesses(dice, things, dict(preset or {}))
        # A guess can be a key that no panel would give.
        with suppress(Refusal, LookupError):
            return _try_answers(dice, table, action, guesses, write)
        if not guesses.consulted:
            break
    return None


def _try_answers(dice, table, action, guesses, write):
    def questions(answers):
        return [
            one for one in walk(action.ask(table, answers) if action.ask else ()) if isinstance(one, ANSWERED)
        ]

    asked = {one.path[0] for one in questions(guesses)}
    given = {key: value for key, value in guesses._given.items() if key not in asked}
    # One answer can bring another question.
    while question := next((one for one in questions(Answers(given)) if one.path[0] not in given), None):
        value = random_value(dice, question, write) if dice.random() < 0.6 else None
        given[question.path[0]] = question.value if value is None else value
    guesses._given = given
    action.run(table, guesses)
    return {key: value for key, value in guesses._given.items() if value is not None}
