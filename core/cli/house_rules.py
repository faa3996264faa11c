"""For `odds` and `roll`: the house rules that an id or a file names, and the values given to their fields."""

from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path

from core.cli.opening import opened
from core.exchange.cartable.reader import read_file
from core.exchange.cartable.rules import TOML
from core.games import BUILT_IN
from core.games.rulebook.building import build
from core.games.rulebook.own_fields import NUMBERS, OwnFields, choices_of, sizes_of
from core.games.rulebook.values import Values
from core.model.definition import MAX_NUMBER, Definition
from core.model.documents import Rulebook
from core.model.errors import Refusal
from core.model.forms.answers import Answer
from core.model.text import excerpt, tr
from core.model.values import MAX_ROWS
from core.play.rulebooks import find_rulebook, rulebooks
from core.rules.game import AnyGame, QuickKey
from core.storage.location import FILE_NAME, data_folder


def named_rules(arguments: Namespace) -> Rulebook:
    """Those of a TOML file, or those of that id in the library."""
    path = Path(arguments.game)
    if path.suffix.lower() == TOML:
        try:
            contents = read_file(BUILT_IN, path)
        except Refusal as refusal:
            raise Refusal(tr("{field}: {cause}", field=path.name, cause=refusal.reason)) from None
        assert contents.rulebook
        return contents.rulebook
    known = list(BUILT_IN.ids)
    # A mistyped name must not create a library.
    if (data_folder(arguments.data_dir) / FILE_NAME).exists():
        with opened(arguments) as workspace:
            if found := find_rulebook(workspace, arguments.game):
                return found
            known += [one.rules.id for one in rulebooks(workspace)]
    raise Refusal(
        tr(
            "Unknown game “{game}”. The games are: {known}.",
            game=excerpt(arguments.game),
            known=", ".join(known),
        )
    )


def field_keys(definition: Definition) -> tuple[QuickKey, ...]:
    """A key for each name that its formulas can read. A formula is no bound, nor is a missing `max`."""
    fields = OwnFields(definition)
    values, keys = Values(fields), []
    for name, field in fields.by_name.items():
        allowed: range | tuple[int, ...] = range(-MAX_NUMBER, MAX_NUMBER + 1)
        if field.kind in ("box", "boxes"):
            allowed = range(len(field.choices) + 1 if (field.kind, field.id) == ("boxes", name) else 2)
        elif field.kind == "die":
            allowed = sizes_of(field)
        elif field.kind == "list":
            allowed = range(MAX_ROWS + 1)
        elif field.kind in NUMBERS:
            least = -MAX_NUMBER if isinstance(field.min, str) else values.bounds(field)[0]
            allowed = range(least, (field.max if isinstance(field.max, int) else MAX_NUMBER) + 1)
        words = {one.id: one.value for one in choices_of(field) if field.kind == "choice"}
        keys.append(QuickKey(name, allowed, words=words))
    return tuple(keys)


def with_values(book: AnyGame, definition: Definition, given: Mapping[str, Answer]) -> AnyGame:
    """The game under those rules, whose modifiers read the values given to `field_keys`."""
    return build(book, definition, {name: value for name, value in given.items() if isinstance(value, int)})
